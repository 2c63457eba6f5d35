"""Keeps the workers on the latest question, and holds their answer to it and to no other."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import NamedTuple

from cardprob.preferans import Advice, Choice, Contract, Hand, Rules, Seat, advise, trick_odds
from cardprob.preferans.advice.standings import with_exact_tricks
from web.runtime.workers import Pool, answers


class Asked(NamedTuple):
    hand: Hand
    seat: Seat
    bid: Contract
    rules: Rules


def key(choice: Choice) -> str:
    """Names a choice while its figures, its lead and its place in the list change."""
    return f"{choice.contract}_{choice.discard}"


class Enquiry:
    def __init__(self, pool: Pool, changed: Callable[[], None]) -> None:
        self._pool, self._changed = pool, changed
        self._task: asyncio.Task[None] | None = None
        self.asked: Asked | None = None
        self.advice: Advice | None = None
        self.opened = ""
        self.failed = False

    @property
    def working(self) -> bool:
        return self._task is not None

    def ask(self, asked: Asked | None) -> None:
        if asked != self.asked:
            self._stop()
            self.asked, self.advice, self.opened, self.failed = asked, None, "", False
            if asked:
                self._start(self._advise(asked))

    def open(self, choice: str) -> None:
        """An opened choice is solved in all layouts, once the advice is complete."""
        self.opened = choice
        if self.asked and self.advice and self.advice.progress == 1:
            self._stop()
            self._start(self._solve_opened(self.asked))

    async def _advise(self, asked: Asked) -> None:
        job = advise(asked.hand, asked.seat, bid=asked.bid, rules=asked.rules)
        async for advice in answers(job, self._pool):
            self.advice = advice
            self._changed()
        await self._solve_opened(asked)

    async def _solve_opened(self, asked: Asked) -> None:
        advice = self.advice
        choice = advice and next((c for c in advice.choices if key(c) == self.opened), None)
        if advice and choice and not choice.exact:
            kept, game = asked.hand - choice.discard, choice.contract.game
            job = trick_odds(kept, choice.discard, game, asked.seat, lead=choice.lead)
            *_, odds = [odds async for odds in answers(job, self._pool)]
            self.advice = with_exact_tricks(advice, choice, odds.tricks, asked.rules)

    def _start(self, work: Coroutine[None, None, None]) -> None:
        self._task = asyncio.ensure_future(work)
        self._task.add_done_callback(self._finished)

    def _stop(self) -> None:
        if self._task:
            self._task.cancel()
            self._task = None
            self._pool.cancel()

    def _finished(self, task: asyncio.Task[None]) -> None:
        if task is not self._task:
            return
        self._task = None
        if error := task.exception():
            logging.getLogger(__name__).error("The search failed.", exc_info=error)
            self.failed = True
        self._changed()
