"""Keeps the workers on the latest question, and holds their answer to it and to no other."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cardprob.preferans import Advice, Choice, Contract, Hand, Rules, Seat, advise, explain
from cardprob.preferans.advice.plans import same_discard
from cardprob.preferans.advice.standings import with_exact_tricks
from cardprob.preferans.events import Event
from cardprob.preferans.reasons import Explanation
from web.runtime.workers import Errand, Pool, answers, result


class Asked(NamedTuple):
    hand: Hand
    seat: Seat
    bid: Contract
    rules: Rules
    given: Event | None


def key(choice: Choice) -> str:
    """Names a choice while its figures, its lead and its place in the list change."""
    return f"{choice.contract}_{choice.discard}"


class Enquiry:
    def __init__(self, pool: Pool, changed: Callable[[], None]) -> None:
        self._pool, self._changed = pool, changed
        self.errand = Errand(pool, changed)
        self.asked: Asked | None = None
        self.advice: Advice | None = None
        self.explanations: dict[str, Explanation] = {}
        self.opened = ""
        self._own_discard = Hand()

    @property
    def own(self) -> Choice | None:
        """The best choice with the discard that the player wrote in brackets, in his cards."""
        listed = self._listed_own()
        return listed and replace(listed, discard=self._own_discard)

    def _listed_own(self) -> Choice | None:
        """Of discards that differ only in touching cards, the advice lists one."""
        if not (self.asked and self.advice and self._own_discard):
            return None
        is_own = partial(same_discard, self.asked.hand, self._own_discard)
        return next((choice for choice in self.advice.choices if is_own(choice.discard)), None)

    def ask(self, asked: Asked | None, own_discard: Hand) -> None:
        if asked != self.asked:
            self.errand.stop()
            self.asked, self.advice, self.explanations, self.opened = asked, None, {}, ""
        self._own_discard = own_discard
        if asked and self.errand.idle and (not self._is_ranked or self._unexplained()):
            self.errand.start(self._work(asked))

    @property
    def _is_ranked(self) -> bool:
        return self.advice is not None and self.advice.progress == 1

    def _unexplained(self) -> Choice | None:
        """The choices that the player looks at are solved in all layouts, and explained."""
        choices = self.advice.choices if self.advice else ()
        watched = [*(c for c in choices if key(c) == self.opened), *choices[:1], self._listed_own()]
        return next((c for c in watched if c and key(c) not in self.explanations), None)

    async def _work(self, asked: Asked) -> None:
        hand, seat, bid, rules, given = asked
        if not self._is_ranked:
            job = advise(hand, seat, bid=bid, rules=rules, given=given)
            async for advice in answers(job, self._pool):
                self.advice = advice
                self._changed()
        while self.advice and (choice := self._unexplained()):
            kept, lead = hand - choice.discard, choice.lead
            why = explain(kept, choice.discard, choice.contract, seat, lead=lead, given=given)
            self.explanations[key(choice)] = found = await result(why, self._pool)
            self.advice = with_exact_tricks(self.advice, choice, found.tricks, rules)
            self._changed()
