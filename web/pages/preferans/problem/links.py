"""A problem as a link. A closed one holds no card that its reader may not see."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import replace

from cardprob.core.errors import InputError
from cardprob.preferans import Hand, read_contract, read_records
from cardprob.preferans.rules.acts import Kind
from cardprob.preferans.notation.calls import read_auction, write_auction
from cardprob.preferans.rules.contracts import MISERE
from cardprob.preferans.notation import read_cards, read_play, read_seat
from cardprob.preferans.rules.pack import NO_CARDS
from cardprob.preferans.notation.records import Record, write_record
from cardprob.preferans.notation.house import read_house
from cardprob.preferans.notation.house import write_house
from cardprob.preferans.study.ranking import kind_in
from cardprob.preferans.engine.situation import Situation, winning_bid
from cardprob.preferans.engine.unseen.cards import legal_groups
from cardprob.preferans.notation.whists import read_whists
from cardprob.preferans.rules.whisting import speaker
from web.pages.inputs import Values
from web.settings import Setting


def read_note(text: str) -> str:
    """The author's comment gives the answer away, so it is not to be read in the address."""
    try:
        return urlsafe_b64decode(text + "==").decode()
    except ValueError:
        raise InputError("The author’s comment is damaged.") from None


def _cards(text: str) -> Hand:
    return read_cards(text).cards if text else NO_CARDS


SEEN = {
    "cards": Setting("", _cards),
    "seat": Setting("1", read_seat),
    "house": Setting("sochi, 3 players", read_house),
    "auction": Setting("", str),
    "declarer": Setting("", lambda text: read_seat(text) if text else None),
    "talon": Setting("", read_play),
    "discard": Setting("", _cards),
    "contract": Setting("", lambda text: read_contract(text) if text else None),
    "whists": Setting("", read_whists),
    "shown": Setting("", _cards),
    "play": Setting("", read_play),
}


def closed_link(seen: Situation, comment: str) -> dict[str, str]:
    texts = {
        "cards": seen.hand,
        "seat": int(seen.seat),
        "house": write_house(seen.rules),
        "auction": write_auction(seen.auction),
        "declarer": seen.declarer and int(seen.declarer),
        "talon": ".".join(map(str, seen.turned or seen.talon)),
        "discard": seen.discard,
        "contract": MISERE if seen.contracts == (MISERE,) else seen.contract,
        "whists": ".".join(seen.whists),
        "shown": seen.shown,
        "play": ".".join(map(str, seen.played)),
    }
    link = {name: str(text) for name, text in texts.items() if text}
    return {name: text for name, text in link.items() if text != SEEN[name].default} | _note(
        comment
    )


def open_link(moment: Record, comment: str) -> dict[str, str]:
    return {"record": write_record(replace(moment, comments=(), title=""))} | _note(comment)


def situation_in(values: Values) -> Situation:
    read = {name: setting.read(values[name]) for name, setting in SEEN.items()}
    rules, declarer, contract = read["house"], read["declarer"], read["contract"]
    auction = read_auction(read["auction"], rules)
    declarer = declarer or (auction.winner and auction.winner.seat)
    awaits_discard = contract == MISERE and declarer is read["seat"] and not read["discard"]
    return Situation(
        read["seat"],
        read["cards"],
        rules,
        auction=auction,
        won=winning_bid(auction, declarer, contract, rules) if declarer else None,
        talon=Hand(read["talon"] if declarer else ()),
        discard=read["discard"],
        contract=None if awaits_discard else contract,
        played=read["play"],
        turned=() if declarer else read["talon"],
        whists=read["whists"],
        shown=read["shown"],
    )


def asked_in(values: Values) -> Situation:
    seen = situation_in(values)
    kind = kind_in(seen)
    is_his_turn = {
        Kind.CALL: seen.auction.turn is seen.seat,
        Kind.DECLARATION: seen.declarer is seen.seat,
        Kind.WHIST: speaker(seen.declarer or seen.seat, len(seen.whists)) is seen.seat,
        Kind.CARD: bool(legal_groups(seen)),
    }
    if not is_his_turn[kind]:
        raise InputError("In this link it is not the reader’s turn, so there is nothing to ask.")
    return seen


def open_record_in(values: Values) -> Record:
    record = read_records(values["record"])[0]
    if not (record.contract and record.turn and record.turn.kind is Kind.CARD):
        raise InputError("An open-card problem stops where a card of a contract is due.")
    return record


def _note(comment: str) -> dict[str, str]:
    return {"comment": urlsafe_b64encode(comment.encode()).decode().rstrip("=")} if comment else {}
