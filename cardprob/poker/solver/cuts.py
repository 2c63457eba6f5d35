"""How large a tree may be, and the changes that would make a larger one fit."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import chain, islice, product
from math import inf
from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.poker.solver.betting import Rules, TooLargeError, TreeBuilder, written
from cardprob.poker.solver.tree import Buckets, Line, Node

# Nodes times holdings times boards. With buckets the full game is only measured, never stored.
_MOST_CELLS, _MOST_TURN_CELLS, _MOST_MEASURED = 500_000, 4_000_000, 12_000_000
_MOST_TURN_NODES = 2500

USUAL_CARD_BUCKETS = 6, 12, 24
_STACKS_IN_POTS = 20, 10, 5, 3, 2, 1.5, 1


class Cut(NamedTuple):
    """A change in words, and as the texts that the page and the command take, by their names."""

    words: InputError
    texts: dict[str, str]


class Outline(NamedTuple):
    """All that decides the size of a Hold'em game."""

    rules: Rules
    added: Sequence[Line]
    holdings: int  # Of the wider range.
    cards: Sequence[int] = ()  # That may come on the river.
    buckets: Buckets = Buckets()

    def tree(self) -> tuple[Node, list[str]]:
        """The root, and the bets of none of the sizes. A refusal has its `cuts` among its facts."""
        try:
            return self._built()
        except TooLargeError:
            cuts = self._cuts()
        changes = reduce(
            lambda one, other: InputError("{one}; or {other}", one=one, other=other),
            (cut.words for cut in cuts),
        )
        raise InputError(
            "The game is too large for these ranges. To solve it, {changes}.",
            changes=changes,
            cuts=cuts,
        )

    def _built(self) -> tuple[Node, list[str]]:
        streets = [self.rules.betting()] * (2 if self.cards else 1)
        builder = TreeBuilder(streets, self.cards, self._most_nodes())
        return builder.root(self.rules.pot / 2, self.added), builder.added

    def _most_nodes(self) -> int:
        if not self.cards:
            return _MOST_CELLS // self.holdings - 1
        stored = (self.buckets.cards or len(self.cards)) * (self.buckets.holdings or self.holdings)
        measured = len(self.cards) * self.holdings
        return min(_MOST_TURN_CELLS // stored, _MOST_MEASURED // measured, _MOST_TURN_NODES)

    def _fits(self) -> bool:
        try:
            root, _ = self._built()
        except (TooLargeError, InputError):
            return False
        return all(root.known(line) == line for line in self.added)

    def _cuts(self) -> list[Cut]:
        """The mildest of each kind. Each has been tried, and is enough by itself."""
        kinds = self._fewer_bets(), self._shorter_stacks(), self._card_buckets()
        if cuts := [*chain.from_iterable(islice(kind, 1) for kind in kinds)]:
            return cuts
        # One bet of one size always fits, so the added lines are in the way.
        drop = Cut(InputError("remove the added bets and the line"), {"added": "", "line": ""})
        if (bare := self._replace(added=()))._fits():
            return [drop]
        cut = next(bare._fewer_bets())
        both = InputError("{one}, and {other}", one=drop.words, other=cut.words)
        return [Cut(both, drop.texts | cut.texts)]

    def _fewer_bets(self) -> Iterator[Cut]:
        """A raise is kept before a second size."""
        rules, sizes = self.rules, sorted(self.rules.sizes)
        counts = [len(sizes)] if rules.limit else range(1, len(sizes) + 1)
        fewer = product(counts, range(1, rules.bets + 1))
        for count, bets in sorted(fewer, key=lambda cut: (cut[1] > 1, *cut), reverse=True):
            if self._replace(rules=rules._replace(sizes=sizes[:count], bets=bets))._fits():
                kept = " ".join("all-in" if n == inf else f"{100 * n:.12g}%" for n in sizes[:count])
                yield _fewer(kept if count < len(sizes) else "", bets if bets < rules.bets else 0)

    def _shorter_stacks(self) -> Iterator[Cut]:
        for stack in (round(pots * self.rules.pot, 2) for pots in _STACKS_IN_POTS):
            shorter = self._replace(rules=self.rules._replace(stack=stack))
            if 0 < stack < self.rules.stack and shorter._fits():
                words = InputError("take a stack of {stack}", stack=written(stack))
                yield Cut(words, {"stack": written(stack)})

    def _card_buckets(self) -> Iterator[Cut]:
        for count in reversed(USUAL_CARD_BUCKETS) if self.cards else ():
            if self._replace(buckets=self.buckets._replace(cards=count))._fits():
                words = InputError("let similar river cards play alike (groups: {n})", n=count)
                yield Cut(words, {"card_buckets": str(count)})


def _fewer(sizes: str, bets: int) -> Cut:
    """Either may be left as it was."""
    keep = InputError("keep only these bet sizes: {sizes}", sizes=sizes)
    allow = InputError("cut the bets and raises on a street to {n}", n=bets)
    if sizes and bets:
        both = InputError("{one}, and {other}", one=keep, other=allow)
        return Cut(both, {"sizes": sizes, "bets": str(bets)})
    return Cut(keep, {"sizes": sizes}) if sizes else Cut(allow, {"bets": str(bets)})
