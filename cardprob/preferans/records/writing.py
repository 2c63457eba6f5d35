"""Writes a record, so that reading it gives the same deal."""

from collections.abc import Iterator

from cardprob.preferans.acts import spelt
from cardprob.preferans.calls import write_auction
from cardprob.preferans.records.house import write_house
from cardprob.preferans.records.keys import HANDS
from cardprob.preferans.records.record import Record

_TRICK = 3


def write_record(record: Record) -> str:
    lines, comments = [], list(record.comments)
    for line, acts in _lines(record):
        due = [text for number, text in comments if acts is not None and number <= acts]
        comments = comments[len(due) :]
        lines += [f"{line}  # {due[0]}" if due else line, *(f"# {text}" for text in due[1:])]
    return "\n".join(lines) + "\n"


def _lines(record: Record) -> Iterator[tuple[str, int | None]]:
    """Each with the acts that are done by its end, if a comment may follow it."""
    if record.title:
        yield f"title: {record.title}", None
    if record.names:
        yield f"names: {', '.join(record.names)}", None
    for key, hand in zip(HANDS, record.hands, strict=True):
        yield f"{key}: {hand}", None
    yield f"talon: {' '.join(map(str, record.talon))}", None
    yield f"rules: {write_house(record.rules)}", 0
    if record.calls:
        yield f"auction: {write_auction(record.auction)}", len(record.calls)
    if record.named:
        yield f"declarer: {HANDS[record.named - 1]}", None
    if record.discard:
        yield f"discard: {record.discard}", None
    if record.declaration:
        yield f"contract: {record.contract or spelt(record.declaration)}", len(record.calls) + 1
    done = len(record.acts) - len(record.played)
    if record.whists or record.lies_open:
        yield " ".join(["whists:", *record.whists, *["open"] * record.lies_open]), done
    commented, cards = {number for number, _ in record.comments}, []
    for count, card in enumerate(record.played, start=1):
        cards.append(str(card))
        if count % _TRICK == 0 or count == len(record.played) or done + count in commented:
            yield f"play: {' '.join(cards)}", done + count
            cards = []
