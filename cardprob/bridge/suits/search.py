"""Which sets of layouts can one plan win?

A plan wins a layout only if it wins against every defence there. So a position has no single value.
It has a front: the sets of layouts that some plan wins and no other plan improves on. Where
declarer chooses, fronts are pooled. Where a defender does, declarer may answer each card with
another plan, and wins the layouts that none of the cards playable in them spoils.
"""

from collections.abc import Generator, Iterable

from cardprob.bridge.suits.positions import (
    Layouts,
    Lead,
    Position,
    Trick,
    after,
    allowing,
    leads,
    members,
    origins,
    playable,
    possible,
    thirds,
    winners,
)

MOST_WORK = 60_000_000  # Comparisons of two sets: some seconds.

Front = list[Layouts]
Steps = Generator[None, None, Front]

_WORK_PER_POSITION = 2_000  # In comparisons.


class TooMuchWorkError(Exception):
    pass


class Search:
    """Its methods are generators, which pause at each new position."""

    def __init__(self, most_work: int = MOST_WORK) -> None:
        self._fronts: dict[Position, Front] = {}
        self._work_left = most_work

    def front(self, position: Position) -> Steps:
        if position not in self._fronts:
            self._fronts[position] = yield from self._new_front(position)
        return self._fronts[position]

    def after_trick(self, position: Position, trick: Trick) -> Steps:
        """The front that follows a trick, as layouts of the position before it."""
        before = origins(position.runs, *trick.by_side)
        later = yield from self.front(after(position, trick))
        return [sum(before[n] for n in members(won)) for won in later]

    def _after_lead(self, position: Position, lead: Lead) -> Steps:
        front = [possible(position.runs, position.void)]
        for second, where in playable(position, lead.second, front[0]):
            pooled = []
            for third in thirds(position, lead):
                pooled += yield from self._after_third(position, lead, second, third)
            front = self._against(front, self._best(pooled), where)
        return front

    def _after_third(self, position: Position, lead: Lead, second: int, third: int) -> Steps:
        front = [
            possible(position.runs, position.void) & allowing(position.runs, lead.second, second)
        ]
        for fourth, where in playable(position, 1 - lead.second, front[0]):
            answers = yield from self.after_trick(position, Trick(lead, second, third, fourth))
            front = self._against(front, answers, where)
        return front

    def _new_front(self, position: Position) -> Steps:
        everything = possible(position.runs, position.void)
        if position.need > max(map(len, position.hands)):
            return [0]
        if position.need <= winners(position):
            return [everything]
        yield
        self.spend(_WORK_PER_POSITION)
        pooled: Front = []
        for lead in leads(position):
            pooled += yield from self._after_lead(position, lead)
            if everything in pooled:
                break
        return self._best(pooled)

    def _against(self, front: Front, answers: Front, where: Layouts) -> Front:
        """The front, once a card that can be played in the layouts `where` is met by these."""
        if where in answers:
            return front
        self.spend(len(front) * len(answers))
        return self._best(won & (answer | ~where) for won in front for answer in answers)

    def _best(self, sets: Iterable[Layouts]) -> Front:
        front: Front = []
        for won in sorted(set(sets), key=int.bit_count, reverse=True):
            self.spend(len(front))
            if not any(won & better == won for better in front):
                front.append(won)
        return front

    def spend(self, work: int) -> None:
        self._work_left -= work
        if self._work_left < 0:
            raise TooMuchWorkError
