"""The best set of layouts for the whole suit.

The front of the opening position can hold millions of sets, and only its heaviest is wanted. So the
first trick is not merged into a front. It is a list of choices, one for each thing that the
defenders may do, and each option gives up some layouts. Branch and bound finds the lightest loss.
"""

from collections.abc import Generator, Sequence
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from cardprob.bridge.suits.positions import (
    Layouts,
    Lead,
    Position,
    Trick,
    leads,
    playable,
    possible,
    thirds,
    winners,
)
from cardprob.bridge.suits.search import Search

_WORK_PER_WEIGHING = 25  # In comparisons.


class Option(NamedTuple):
    lost: Layouts  # At the least.
    choices: "Sequence[Choice]" = ()


Choice = Sequence[Option]


def best_layouts(
    search: Search, position: Position, weights: Sequence[int]
) -> Generator[None, None, Layouts]:
    everything = possible(position.runs, None)
    if not winners(position) < position.need <= max(map(len, position.hands)):
        return (yield from search.front(position))[0]
    bound = _Bound(search, weights, everything)
    for lead in leads(position):
        if bound.weight:
            yield from bound.improve(0, (yield from _replies(search, position, lead)))
    return everything & ~bound.lost


def _replies(search: Search, position: Position, lead: Lead) -> Generator[None, None, list[Choice]]:
    """Third hand answers each card of second hand's, and a plan each of fourth hand's."""
    replies: list[Choice] = []
    for second, where in playable(position, lead.second, possible(position.runs, None)):
        options = []
        for third in thirds(position, lead):
            choices = []
            for fourth, then in playable(position, 1 - lead.second, where):
                front = yield from search.after_trick(position, Trick(lead, second, third, fourth))
                choices.append([Option(then & ~won) for won in front])
            options.append(Option(reduce(or_, map(_unavoidable, choices)), choices))
        replies.append(options)
    return replies


def _unavoidable(choice: Choice) -> Layouts:
    return reduce(and_, (option.lost for option in choice))


def _is_free(choice: Choice, lost: Layouts) -> bool:
    """Can it be made with no further loss?"""
    return any(
        option.lost | lost == lost and all(_is_free(each, lost) for each in option.choices)
        for option in choice
    )


class _Bound:
    """The lightest loss found so far."""

    def __init__(self, search: Search, weights: Sequence[int], everything: Layouts) -> None:
        self._search = search
        self._alike = [
            (weight, sum(1 << n for n, other in enumerate(weights) if other == weight))
            for weight in set(weights)
        ]
        self.lost, self.weight = everything, sum(weights)

    def improve(self, lost: Layouts, choices: Sequence[Choice]) -> Generator[None, None, None]:
        yield
        before = None
        while lost != before:
            before, open_choices = lost, []
            for choice in (choice for choice in choices if not _is_free(choice, lost)):
                weighed = sorted(
                    ((self._weigh(lost | o.lost), o) for o in choice), key=lambda pair: pair[0]
                )
                if not (options := [option for weight, option in weighed if weight < self.weight]):
                    return
                lost |= _unavoidable(options)
                open_choices.append((weighed[0][0], options))
            # The choice that loses the most goes first, since it prunes the most.
            choices = [options for _, options in sorted(open_choices, key=lambda pair: -pair[0])]
        if choices:
            for option in choices[0]:
                yield from self.improve(lost | option.lost, [*option.choices, *choices[1:]])
        elif (weight := self._weigh(lost)) < self.weight:
            self.lost, self.weight = lost, weight

    def _weigh(self, lost: Layouts) -> int:
        self._search.spend(_WORK_PER_WEIGHING)
        return sum(weight * (lost & alike).bit_count() for weight, alike in self._alike)
