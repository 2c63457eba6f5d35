"""The search for a misère whose discard is hidden: can one defence meet every need of a doubt?

It is the open search with a `Doubt` in place of the one need. Only declarer's turns differ.
"""

import gc
from collections.abc import Callable, Sequence
from functools import cache
from math import inf

from cardprob.preferans.solver.search.boxes import (
    LEADERS,
    NO,
    ONLY,
    SIDE,
    VERDICT,
    YES,
    Proof,
)
from cardprob.preferans.solver.search.choices import Menu, Turn, card_of, narrow
from cardprob.preferans.solver.search.doubts import Doubt, Doubts, Option, Suspicion
from cardprob.preferans.solver.search.owners import DECLARER
from cardprob.preferans.solver.search.proving import Proofs, Search
from cardprob.preferans.solver.search.states import NO_CARD, Move, Role, State, anywhere
from cardprob.preferans.solver.search.turns import Laid, Turns

# One thing that declarer may do: the suit and menu that rank it, its turn, and the doubt after it.
_Way = tuple[int, Menu, Turn, Doubt]
_PROOFS_A_WAY = 8  # In memory. Each doubt has its own ways, and they outweigh the proofs.


class TooHardError(Exception):
    """A search has made all the proofs that it was allowed. Those that it made stay true."""


class HiddenSearch(Proofs):
    def __init__(self, open_cards: Search, most_proofs: int) -> None:
        super().__init__()
        self._open, self._most_ways = open_cards, most_proofs // _PROOFS_A_WAY
        self._position: list[State] = []
        self.limit = inf  # Of the proofs that it and the open search have made.
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._proofs, self.size = {}, 0
        self._doubts = Doubts()
        self._turns = _HiddenTurns(self._position, self._after_trick)

    def prove(
        self,
        position: Sequence[State],
        leader: int,
        suspicions: Sequence[Suspicion],
        trick: Sequence[Laid],
    ) -> Proof:
        """The position still holds the `trick`, but the suspicions leave his card of it out."""
        if self._turns.ways > self._most_ways:
            self._start_afresh()
            gc.collect()  # The old turns refer to each other.
        self._position[:] = position
        his = [card.suit for n, card in enumerate(trick) if (leader + n) % 3 == DECLARER]
        lengths = (state.lengths[DECLARER] - his.count(s) for s, state in enumerate(position))
        doubt = self._doubts.of(tuple(lengths), suspicions)
        if not (trick and doubt.suspicions):
            return self._from_lead(leader, doubt)
        holders = [state.holders for state in position]
        return self._turns.imposed(leader, holders, trick)(leader, doubt)

    def _after_trick(self, leader: int, doubt: Doubt) -> Proof:
        return self._from_lead(leader, doubt.after_trick if leader == DECLARER else doubt)

    def _from_lead(self, leader: int, doubt: Doubt) -> Proof:
        position = self._position
        if not doubt.suspicions:
            return anywhere(position, SIDE[leader], YES)
        if gone := doubt.known_gone:
            return self._without(gone, leader)
        if len(doubt.suspicions) == 1:
            return self._open.prove(position, leader, doubt.suspicions[0].need)

        a, b, c, d = position
        key = doubt, a.key, b.key, c.key, d.key, leader == DECLARER
        known = self._proofs.get(key, ())
        w, x, y, z, lead = a.bit, b.bit, c.bit, d.bit, ONLY[leader]
        for box in known:
            if box[3] & z and box[2] & y and box[1] & x and box[0] & w and box[LEADERS] & lead:
                return [*box]

        if self.made + self._open.made > self.limit:
            raise TooHardError
        # What fails with open cards fails with hidden ones.
        for single in doubt.singly:
            proof = self._from_lead(leader, single)
            if proof[VERDICT] == NO:
                break
        else:
            turn = self._turns.opening(leader, a.holders, b.holders, c.holders, d.holders)
            proof = turn(leader, doubt)
            proof[LEADERS] = lead
        return [*self._keep(key, known, tuple(proof))]

    def _without(self, gone: Option, leader: int) -> Proof:
        position, (suit, cards, doubt) = self._position, gone
        before = position[suit]
        step = before.family.step(DECLARER, Role.THROWN, cards)
        position[suit] = Move(*step.moves(before)[0]).after
        proof = self._from_lead(leader, doubt)
        position[suit] = before
        proof[suit] = step.some[proof[suit]]
        return proof


class _HiddenTurns(Turns):
    def __init__(self, position: list[State], next_trick: Turn) -> None:
        super().__init__(None, position, next_trick, misere=True)
        self.ways = 0

    def _opening(self, leader: int, *holders: int) -> Turn:
        if leader != DECLARER:
            return super()._opening(leader, *holders)
        return self._any(lambda doubt: [self._leading(o, holders[o.suit]) for o in doubt.options])

    def _leading(self, option: Option, holders: int) -> _Way:
        role, then = self._replies(DECLARER, option.suit, holders, 0)
        return self._way(option, role, then, self._order.lead, 0)

    def _reply(self, player: int, suit: int | None, role: Role, then: Turn) -> Turn:
        if player != DECLARER:
            return super()._reply(player, suit, role, then)
        order = self._order
        discard = self._any(
            lambda doubt: [self._way(o, Role.THROWN, then, order.discard) for o in doubt.options]
        )
        if suit is None:
            return discard

        def ways(doubt: Doubt) -> list[_Way]:
            own = [self._way(o, role, then, order.follow) for o in doubt.options if o.suit == suit]
            if not (void := doubt.if_void(suit)).suspicions:
                return own
            # If his card would have been the last to count, the trick is decided without it.
            _, menu, passing, _ = self._way(
                Option(suit, NO_CARD, void), Role.DECIDES, discard, lambda *_: 100
            )
            return [(suit, menu, passing if role is Role.DECIDES else discard, void), *own]

        return self._any(ways)

    def _way(
        self, option: Option, role: Role, then: Turn, promise: Callable[..., int], *context: int
    ) -> _Way:
        self.ways += 1
        menu = self._menu(DECLARER, role, option.cards, promise, *context)
        return option.suit, menu, card_of(option.suit, menu, NO, then, self._position), option.after

    def _any(self, ways_of: Callable[[Doubt], list[_Way]]) -> Turn:
        """Declarer gets through if any of his ways does, with any discard that allows it."""
        position, ways_for = self._position, cache(ways_of)

        def rank(way: _Way) -> int:
            first: int = way[1][position[way[0]]][0]
            return first

        def turn(winner: int, doubt: Doubt) -> Proof:
            ways = ways_for(doubt)
            refutations = None
            for _, _, play, after in sorted(ways, key=rank) if len(ways) > 1 else ways:
                proof = play(winner, after)
                if proof[VERDICT] == NO:
                    break
                if refutations:
                    narrow(proof, refutations)
                refutations = proof
            return proof

        return turn
