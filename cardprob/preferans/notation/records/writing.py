"""Writes a record, so that reading it gives the same deal."""

import re
from collections.abc import Iterator

from cardprob.core.arguments import argument
from cardprob.preferans.notation.calls import write_auction
from cardprob.preferans.notation.house import write_house
from cardprob.preferans.notation.records.keys import HANDS, UNKNOWN
from cardprob.preferans.notation.records.reading import Evening, Refused
from cardprob.preferans.rules.acts import write_act
from cardprob.preferans.rules.contracts import MISERE
from cardprob.preferans.rules.house import lowest_bid
from cardprob.preferans.rules.state import State

_TRICK = 3
_AS_GIVEN = ("title", "date", "names", "rules")
_RUSSIAN = {
    "title": "название", "names": "имена", "rules": "правила", "talon": "прикуп",
    "first": "первая", "second": "вторая", "third": "третья", "auction": "торговля",
    "declarer": "играющий", "discard": "снос", "contract": "заказ", "play": "розыгрыш",
    "whists": "висты", "whist": "вист", "half": "полвиста", "pass": "пас", "open": "в светлую",
    "misere": "мизер", "nt": "БК", "concede": "без трёх", "date": "дата", "tricks": "взятки",
    "closed": "в тёмную",
}  # fmt: skip
_WORD = re.compile("[a-z]{2,}")

# A key and its value, with the number of acts that are done by then, if a comment may follow.
_Line = tuple[str, str, int | None]


def write_record(record: State, *, russian: bool = False) -> str:
    """The deal as text that `read_records` reads. What is not known is written as “?”."""
    record = argument("record", record, State)
    lines, comments = [], list(record.comments)
    for key, value, acts in [*_up_to_the_contract(record, russian), *_defence_and_play(record)]:
        line = _in_russian(key, value) if russian else f"{key}: {value}"
        due = [text for number, text in comments if acts is not None and number <= acts]
        comments = comments[len(due) :]
        lines += [f"{line}  # {due[0]}" if due else line, *(f"# {text}" for text in due[1:])]
    return "\n".join(lines) + "\n"


def write_evening(evening: Evening, *, russian: bool = False) -> str:
    """A deal that could not be read stays as it was written."""
    key = _RUSSIAN["title"] if russian else "title"
    title = [f"{key}: {evening.title}\n"] if evening.title else []
    deals = (
        deal.text if isinstance(deal, Refused) else write_record(deal, russian=russian)
        for deal in evening.deals
    )
    return "---\n".join([*title, *deals])


def _in_russian(key: str, value: str) -> str:
    if key not in _AS_GIVEN:
        value = _WORD.sub(lambda word: _RUSSIAN[word[0]], value)
    return f"{_RUSSIAN[key]}: {value}"


def _up_to_the_contract(record: State, russian: bool) -> Iterator[_Line]:
    heading = {"title": record.title, "date": record.date, "names": ", ".join(record.names)}
    yield from ((key, text, None) for key, text in heading.items() if text)
    for key, hand in zip(HANDS, record.hands, strict=True):
        yield key, str(hand or UNKNOWN), None
    yield "talon", " ".join(str(card or UNKNOWN) for card in record.talon), None
    yield "rules", write_house(record.rules, russian=russian), 0
    if record.auction.calls:
        yield "auction", write_auction(record.auction), len(record.auction.calls)
    if record.named:
        seat, bid = record.named
        is_implied = bid == lowest_bid(record.rules) or record.contract == MISERE
        yield "declarer", HANDS[seat - 1] + ("" if is_implied else f", {bid}"), None
    if record.discard or record.contract:
        yield "discard", str(record.discard or UNKNOWN), None
    if record.declaration:
        contract = str(record.contract or write_act(record.declaration))
        yield "contract", contract, len(record.auction.calls) + 1


def _defence_and_play(record: State) -> Iterator[_Line]:
    done = len(record.acts) - len(record.played)
    opening = record.opening or ("open" if record.agreed_open else None)
    if record.whists or opening:
        yield "whists", " ".join([*record.whists, *filter(None, [opening])]), done
    commented, cards = {number for number, _ in record.comments}, []
    for count, card in enumerate(record.played, start=1):
        cards.append(str(card))
        if count % _TRICK == 0 or count == len(record.played) or done + count in commented:
            yield "play", " ".join(cards), done + count
            cards = []
    if record.claim:
        yield "tricks", " ".join(map(str, record.claim)), None
