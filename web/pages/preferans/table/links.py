"""What is on the table, to and from a link. docs/webmaster.md lists the parameters."""

from dataclasses import replace
from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.preferans import (
    Deal,
    Rules,
    Seat,
    State,
    read_act,
    read_cards,
    read_records,
    write_act,
    write_record,
)
from cardprob.preferans.notation import HANDS, read_game, read_play, read_seat
from web.links import seal, unseal
from web.pages.inputs import Values
from web.pages.preferans.table.dealing import Dealing
from web.pages.preferans.table.ending import Ending
from web.pages.preferans.table.sitting import Mode, Sitting
from web.settings import one_of, read_count, read_switch

SUBJECTS = ("record", "sealed", "deal", "entering", "ending")
NAMES = (
    *SUBJECTS,
    "mode",
    "seat",
    "at",
    "line",
    "evening",
    "index",
    "sits_out",
    "match_deals",
    *HANDS,
    "game",
    "play",
)


class Laid(NamedTuple):
    """A deal or an ending; and hands that are being entered, which are shown in its place."""

    sitting: Sitting | None = None
    ending: Ending | None = None
    dealing: Dealing | None = None


def link_of(laid: Laid) -> dict[str, str]:
    link: dict[str, object] = {}
    if sitting := laid.sitting:
        link |= {"mode": sitting.mode, "deal": sitting.number, "seat": int(sitting.seat)}
        text = write_record(sitting.record)
        link |= {"sealed": seal(text)} if sitting.mode is Mode.PLAY else {"record": text}
        link |= {"at": sitting.at, "line": ",".join(map(write_act, sitting.line))}
        link |= {"evening": sitting.evening, "index": sitting.index}
        link |= {
            "sits_out": int(sitting.sits_out) or None,
            "match_deals": sitting.match_deals or None,
        }
    if ending := laid.ending:
        deal = ending.deal
        link |= {
            "ending": ",".join(map(str, deal.hands)),
            "game": deal.game,
            "seat": int(deal.seat),
        }
        link |= {"play": ".".join(map(str, deal.played)), "at": ending.at}
    if dealing := laid.dealing:
        link = link if dealing.amended else {"mode": dealing.mode}
        link |= {"entering": int(dealing.seat)}
        link |= {HANDS[seat - 1]: text for seat, text in dealing.texts.items()}
    return {name: str(value) for name, value in link.items() if value not in (None, "")}


def laid_in(link: Values, rules: Rules) -> Laid:
    """`rules` are for a deal that the link gives by its number."""
    sitting = _sitting_in(link, rules)
    if seat := link.get("entering"):
        texts = {each: link[HANDS[each - 1]] for each in Seat if HANDS[each - 1] in link}
        mode = _mode_in(link) or Mode.FOLLOW
        return Laid(sitting, dealing=Dealing(mode, read_seat(seat), texts, sitting))
    return Laid(sitting) if sitting or not link.get("ending") else Laid(ending=_ending_in(link))


def opened(record: State, seat: Seat | None = None, mode: Mode | None = None) -> Sitting:
    """By default a deal with one known hand is followed from that seat, and any other studied."""
    known = [each for each in Seat if record.hands[each - 1]]
    mode = mode or (Mode.FOLLOW if len(known) == 1 and record.turn else Mode.STUDY)
    if mode is Mode.PLAY and len(known) < len(Seat):
        raise InputError("To play against the engine, all three hands must be known.")
    usual = next((each for each in (record.declarer, *known) if each in known), Seat.FIRST)
    if mode is Mode.FOLLOW and (seat or usual) not in known:
        raise InputError("The cards of hand {n} are not known.", n=int(seat or usual))
    return Sitting(record, mode, seat or usual)


def _mode_in(link: Values) -> Mode | None:
    return Mode(one_of([*Mode])(link["mode"])) if link.get("mode") else None


def _sitting_in(link: Values, rules: Rules) -> Sitting | None:
    number, mode = read_count(link.get("deal", "")), _mode_in(link)
    if text := link.get("record") or unseal(link.get("sealed", "")):
        record = read_records(text)[0]
    elif number is not None:
        record, mode = State.dealt(number, rules), mode or Mode.PLAY
    else:
        return None
    seat = read_seat(link["seat"]) if link.get("seat") else None
    awaits_hand = mode is Mode.FOLLOW and link.get("entering") and not any(record.hands)
    sitting = replace(
        Sitting(record, Mode.FOLLOW, seat or Seat.FIRST)
        if awaits_hand
        else opened(record, seat, mode),
        number=number,
        evening=link.get("evening", ""),
        index=read_count(link.get("index", "")),
        sits_out=bool(read_switch(link.get("sits_out", ""))),
        match_deals=read_count(link.get("match_deals", "")) or 0,
    )
    if (at := read_count(link.get("at", ""))) is not None:
        sitting = sitting.going_to(at)
    for text in filter(None, link.get("line", "").split(",")):
        sitting = sitting.after(read_act(text, sitting.moment))
    return sitting


def _ending_in(link: Values) -> Ending:
    hands = tuple(read_cards(text).cards for text in link["ending"].split(","))
    game, seat = read_game(link.get("game", "nt")), read_seat(link.get("seat", "1"))
    deal = Deal(hands, game, seat, read_play(link.get("play", "")))
    at = read_count(link.get("at", ""))
    return Ending(deal, 0).going_to(len(deal.played) if at is None else at)
