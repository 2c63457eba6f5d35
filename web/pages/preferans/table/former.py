"""Reads the links of the six tabs that the table has replaced, and of closed problems."""

from collections.abc import Callable
from dataclasses import replace

from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.preferans import (
    Contract,
    Deal,
    Declaration,
    Game,
    Hand,
    Opening,
    Rules,
    Seat,
    State,
    Whist,
    read_auction,
    read_records,
)
from cardprob.preferans.engine import declared, passed_out, playing, seen
from cardprob.preferans.notation import (
    read_game,
    read_play,
    read_seat,
    read_so_far,
)
from cardprob.preferans.rules import (
    MISERE,
    NO_CARDS,
    PACK,
    TRICKS,
    Auction,
    lowest_bid,
    speaker,
)
from web.pages.inputs import Values
from web.pages.preferans.facts import seen_in
from web.pages.preferans.table.dealing import Dealing
from web.pages.preferans.table.ending import Ending
from web.pages.preferans.table.example import EXAMPLE
from web.pages.preferans.table.links import Laid, opened
from web.pages.preferans.table.sitting import Mode, Sitting
from web.settings import read_count

_CONTRACT = {"seat": "2", "declarer": "1", "contract": "6s"}
_DEFENCE = {"hand": "K8.AJ97.KT8.8", "talon": "...A7"}
# For each tab: what a link may leave out, and the example of one that names no cards.
_USUAL: dict[str, Values] = {
    "whist": _CONTRACT,
    "play": _CONTRACT,
    "deal": {"game": "misere", "seat": "2"},
}
_EXAMPLES: dict[str, Values] = {
    "bidding": {"hand": "AKQJ9.AK.7.87"},
    "whist": _DEFENCE,
    "play": _DEFENCE,
    "all-pass": {"hand": "A97.J87.Q8.K7"},
    "review": {"record": EXAMPLE},
    "deal": {"declarer": "T987.8.987.98", "left": "AK.QJT.A.AKQT", "right": "QJ.97.KQJT.J7"},
}
TOOLS = tuple(_EXAMPLES)


def _shows_example(tool: str, link: Values) -> bool:
    cards = {"hand", "record", *_EXAMPLES["deal"]} & _EXAMPLES[tool].keys()
    return all(link.get(name, _EXAMPLES[tool][name]) == _EXAMPLES[tool][name] for name in cards)


def low_cards_in(link: Values) -> Hand:
    """The cards that each x of the link was taken for."""
    readings = (read_so_far(link.get(name, "")) for name in ("hand", "left", "right"))
    declarers = read_so_far(link.get("declarer", "")).low_cards if "left" in link else NO_CARDS
    return Hand({*declarers, *(card for reading in readings for card in reading.low_cards)})


def options_in(tool: str, link: Values) -> dict[str, str]:
    """The table's switches, set so that it shows what the tab showed."""
    example = {"example": str(int(_shows_example(tool, link)))}
    if tool == "deal":
        return example | {"open": "0" if link.get("hidden") == "1" else "1"}
    return example | {"bids": str(int(tool == "bidding"))}


def laid_by(tool: str, link: Values, rules: Rules, report: Callable[[InputError], None]) -> Laid:
    """The play stands as far as it is legal, and the fault of the next card is reported."""
    link = {
        **_USUAL.get(tool, {}),
        **(_EXAMPLES[tool] if _shows_example(tool, link) else {}),
        **link,
    }
    played = read_play(link.get("play", ""))

    def laid(cards: tuple[Card, ...]) -> Laid:
        if tool == "review":
            return _review(link)
        return (
            _open_deal(link, rules, cards)
            if tool == "deal"
            else _followed(tool, link, rules, cards)
        )

    try:
        return laid(played)
    except InputError as fault:
        found = laid(())
        report(fault)
    for count in range(1, len(played)):
        try:
            found = laid(played[:count])
        except InputError:
            break
    return found


def open_contract(
    hands: tuple[Hand, ...], contract: Contract, seat: Seat, rules: Rules, played: tuple[Card, ...]
) -> State:
    """From declarer's, left's and right's cards. The other two are the talon and the discard."""
    seats = dict(zip((seat, speaker(seat, 0), speaker(seat, 1)), hands, strict=True))
    rest = Hand({*PACK}.difference(*hands))
    state = declared(seats, seat, Declaration(rest, contract), rest, Auction(), rules)
    return playing(state, (Whist.WHIST, Whist.WHIST), played, lies_open=True)


def _followed(tool: str, link: Values, rules: Rules, played: tuple[Card, ...]) -> Laid:
    hand, seat = read_so_far(link["hand"]).cards, read_seat(link.get("seat") or "1")
    if len(hand) < TRICKS:
        return Laid(dealing=Dealing(Mode.FOLLOW, seat, {seat: link["hand"]}))
    if tool == "all-pass":
        record = passed_out(hand, seat, rules, read_play(link.get("talon", "")), played)
    elif tool == "bidding":
        calls = link.get("auction") or "pass " * (seat - 1)
        record = seen(hand, seat, rules, auction=read_auction(calls, rules))
    elif tool == "whist":
        record = seen_in({**link, "whists": _whists_heard(link, seat)}, hand, rules, ())
    else:
        record = seen_in(
            {"whists": "whist.whist" * (not link.get("shown")), **link}, hand, rules, played
        )
    return Laid(Sitting(record, Mode.FOLLOW, seat))


def _whists_heard(link: Values, seat: Seat) -> str:
    """The second defender's partner has passed, unless the link says more."""
    partner = link.get("partner", "")
    if seat is speaker(read_seat(link["declarer"]), 1):
        return "whist" if partner == "whist" else "pass"
    return "pass.half" if partner == "half" else ""


def _review(link: Values) -> Laid:
    """Its `at` did not count the choice between open and closed play."""
    if not link["record"].strip():
        return Laid()
    sitting = opened(read_records(link["record"])[0], mode=Mode.STUDY)
    if (at := read_count(link.get("at", ""))) is None:
        return Laid(sitting)
    counted = [n for n, act in enumerate(sitting.record.acts) if not isinstance(act, Opening)]
    return Laid(sitting.going_to(counted[at]) if at < len(counted) else sitting)


def _open_deal(link: Values, rules: Rules, played: tuple[Card, ...]) -> Laid:
    game, seat = read_game(link["game"]), read_seat(link["seat"])
    readings = (read_so_far(link.get(name, "")) for name in _EXAMPLES["deal"])
    hands = tuple(reading.cards - reading.discard for reading in readings)
    if len({*map(len, hands)}) > 1 or not hands[0]:
        seats = seat, speaker(seat, 0), speaker(seat, 1)
        texts = {each: str(hand) for each, hand in zip(seats, hands, strict=True) if hand}
        return Laid(dealing=Dealing(Mode.STUDY, seat, texts))
    if len(hands[0]) < TRICKS:
        return Laid(ending=Ending(Deal(hands, game, seat, played), len(played)))
    contract = MISERE if game is Game.MISERE else replace(lowest_bid(rules), game=game)
    return Laid(Sitting(open_contract(hands, contract, seat, rules, played), Mode.STUDY, seat))
