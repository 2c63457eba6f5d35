"""A problem as a link. A closed one holds no card that its reader may not see."""

from dataclasses import replace

from cardprob.core.errors import InputError
from cardprob.preferans import Kind, Opening, State, read_cards, read_records, write_record
from cardprob.preferans.engine import is_forced
from cardprob.preferans.notation import read_house, read_play, read_seat
from cardprob.preferans.odds import InfoSet
from web.links import seal
from web.pages.inputs import Values
from web.pages.preferans.facts import seen_in

# The parameters of a closed problem that gives its position fact by fact.
FACTS = (
    "cards",
    "seat",
    "auction",
    "declarer",
    "talon",
    "discard",
    "contract",
    "whists",
    "shown",
    "play",
)


def problem_links(moment: State, comment: str) -> dict[str, dict[str, str]]:
    """Of the "closed" problem that this moment makes and of the "open" one, where it makes them."""
    if not (moment.turn and moment.hands[moment.turn.seat - 1]) or is_forced(moment):
        return {}
    bare = replace(moment, comments=(), title="")
    note = {"comment": seal(comment)} if comment else {}  # It gives the answer away.
    links = {"closed": closed_link(bare.view(moment.turn.seat)) | note}
    if moment.turn.kind is Kind.CARD and moment.contract and moment.discard and all(moment.hands):
        links["open"] = {"record": write_record(bare), **note}
    return links


def closed_link(view: State) -> dict[str, str]:
    """`ask` lets the page put the question before it can read the position."""
    assert view.turn
    is_lead = view.turn.kind is Kind.CARD and not view.table.laid
    ask = {"ask": "lead" if is_lead else view.turn.kind, "seat": str(int(view.turn.seat))}
    return {"position": write_record(view), **ask}


def position_in(values: Values) -> State:
    """What the reader of a closed problem sees."""
    if values["position"]:
        state = read_records(values["position"])[0]
    else:
        hand, played = read_cards(values["cards"]).cards, read_play(values["play"])
        state = seen_in(values, hand, read_house(values["house"]), played)
    seat = read_seat(values["seat"] or "1") if values["seat"] or values["cards"] else None
    if not (info := InfoSet.of(state, seat)).decides:
        raise InputError("In this link it is not the reader’s turn, so there is nothing to ask.")
    return info.state


def open_record_in(values: Values) -> State:
    record = read_records(values["record"])[0]
    if record.turn and record.turn.kind is Kind.OPENING:
        record = record.after(Opening.CLOSED)
    is_known = all(record.hands) and record.discard
    if not (is_known and record.contract and record.turn and record.turn.kind is Kind.CARD):
        raise InputError("An open-card problem stops where a card of a contract is due.")
    return record
