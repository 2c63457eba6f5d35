"""The first plays of a plan that wins given layouts."""

from collections.abc import Generator
from enum import Enum, auto
from typing import NamedTuple

from cardprob.bridge.pack import Seat
from cardprob.bridge.suits import positions as p
from cardprob.bridge.suits.cards import Ranks, SuitCards
from cardprob.bridge.suits.search import Search
from cardprob.core.cards import Rank

_SEATS = (Seat.NORTH, Seat.SOUTH)
_DEEPEST = 3  # Higher cards that a finesse may miss, as with the 9 from A J 9. More is a duck.


class Finesse(Enum):
    DIRECT = auto()  # Third hand holds back a higher card, as with A Q.
    INDIRECT = auto()  # Towards an honour that has none above it, as with K x.


class Reply(NamedTuple):
    """Second hand plays one of some equal cards, or none; third hand's card; and what follows."""

    second: Ranks
    third: Rank | None
    sequels: "tuple[tuple[Ranks, Play | None], ...]"  # By fourth hand's card.
    finesse: Finesse | None


class Play(NamedTuple):
    """A trick of a plan. Cards after which the plan wins no layout are left out."""

    seat: Seat
    lead: Rank
    replies: tuple[Reply, ...]


def first_plays(
    search: Search, suit: SuitCards, position: p.Position, won: p.Layouts, tricks: int
) -> Generator[None, None, Play | None]:
    """The first tricks of a plan that wins these layouts, with the lowest cards that will do."""
    if not won or position.need <= p.winners(position):
        return None
    for lead in p.leads(position):
        seconds = list(p.playable(position, lead.second, won))
        answers = []
        for second, where in seconds:
            answers.append((yield from _third(search, position, lead, second, where)))
        if None not in answers:
            break
    replies = []
    for (second, where), third in zip(seconds, answers, strict=True):
        assert third is not None
        sequels = []
        for fourth, then in p.playable(position, 1 - lead.second, where if tricks > 1 else 0):
            trick = p.Trick(lead, second, third, fourth)
            before = p.origins(position.runs, *trick.by_side)
            later = sum(1 << n for n, layout in enumerate(before) if layout & then)
            play = yield from first_plays(
                search, suit.after(trick), p.after(position, trick), later, tricks - 1
            )
            sequels.append((suit.run(fourth), play))
        cards = suit.run(second), suit.card(1 - lead.hand, third)
        replies.append(Reply(*cards, tuple(sequels), _finesse(position, lead, second, third)))
    card = suit.card(*lead)
    assert card
    return Play(_SEATS[lead.hand], card, tuple(replies))


def _finesse(position: p.Position, lead: p.Lead, second: int, third: int) -> Finesse | None:
    """Second hand plays low, and declarer's card wins if the higher ones are on that side."""
    played, hand = max(lead.card, third), position.hands[1 - lead.hand]
    if not (p.NOTHING < second < played and 0 < sum(position.runs[played:]) <= _DEEPEST):
        return None
    if max(hand, default=p.NOTHING) > played:
        return Finesse.DIRECT
    has_no_equal = sum(each.count(played) for each in position.hands) == 1
    return Finesse.INDIRECT if third > lead.card and has_no_equal and hand[1:] else None


def _third(
    search: Search, position: p.Position, lead: p.Lead, second: int, won: p.Layouts
) -> Generator[None, None, int | None]:
    """Third hand's lowest card that keeps all these layouts, but he covers if he can."""
    cards = p.thirds(position, lead)
    covers = [card for card in cards if card > second >= lead.card]
    for third in dict.fromkeys([*covers, *cards]):
        for fourth, then in p.playable(position, 1 - lead.second, won):
            front = yield from search.after_trick(position, p.Trick(lead, second, third, fourth))
            if not any(kept & then == then for kept in front):
                break
        else:
            return third
    return None
