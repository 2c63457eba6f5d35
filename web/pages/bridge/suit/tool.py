"""The best plan in one suit."""

from contextlib import suppress
from typing import NamedTuple

from cardprob.bridge import best_plans, read_holdings, read_vacant
from cardprob.bridge.notation import low_ranks, read_holding
from cardprob.bridge.pack import RANKS, THIRTEEN
from cardprob.bridge.suits.cards import Ranks
from cardprob.bridge.suits.plans import Plan, Plans, refusal
from cardprob.core.cards import Rank
from cardprob.core.errors import InputError
from cardprob.core.jobs import Job
from web.pages.bridge.base import VacantTool
from web.report import Report
from web.settings import Setting, one_of
from web.view import Bar, Form, Sheet, View

_MOST_BARS = 5


class Question(NamedTuple):
    holdings: tuple[Ranks, Ranks]
    vacant: tuple[int, int]


class SuitTool(VacantTool[Question, Plans]):
    hands = {"north": "AJ9", "south": "432"}
    events = {"vacant": ""}
    settings = {"tricks": Setting("", one_of(["", *map(str, range(1, THIRTEEN + 1))]))}

    def read(self) -> Question | None:
        holdings = read_holdings(self.values["north"], self.values["south"])
        vacant = read_vacant(self.values["vacant"])
        return Question(holdings, vacant) if any(holdings) else None

    def job(self, question: Question) -> Job[Plans]:
        return best_plans(*question.holdings, vacant=question.vacant)

    def view(self, question: Question, found: Plans | None) -> View:
        words, (holdings, vacant), found = self.words, question, found or Plans({}, (), 0)
        tricks = int(self.values["tricks"] or 0)
        chosen = tricks and tricks <= max(map(len, holdings))
        plan = found.plans.get(tricks) if chosen else found.boldest
        if plan and not chosen and not plan.share.count and self.runner.working:
            plan = None  # A lower target is still to come.
        facts = {"plan": plan, "found": found, "holdings": holdings}
        refused = [refusal(n) for n in found.refused if not chosen or n == tricks]
        remarks = words.low_ranks(low_ranks(self.values["north"], self.values["south"]))
        return View(
            Sheet(
                self.render("suit/verdict.html", refused=refused, remarks=remarks, **facts),
                self.render("suit/targets.html", vacant=vacant, **facts),
            ),
            Sheet(self.render("suit/layouts.html", **facts) if plan and plan.share.count else ""),
            bars=self._bars(found, plan),
            report=self._report(question, found, plan, remarks) if plan else None,
        )

    def form(self, _fault: InputError | None) -> Form:
        held = dict(zip(self.hands, self._holdings(), strict=True))
        vacant, fault = self.vacant()
        return Form(
            self.render("suit/form.html", ranks=RANKS, held=held, vacant=vacant, vacant_fault=fault)
        )

    def prompt(self) -> str:
        return self.words.render("pages/tap_cards.html")

    def plain(self, text: str) -> str:
        return "".join(rank.letter for rank in ranks) if (ranks := _named(text)) else text

    def respell(self) -> None:
        for name in self.hands:
            if ranks := _named(self.values[name]):
                self.values[name] = self.words.ranks(ranks)

    def act(self, name: str, value: str) -> None:
        side, _, tapped = name.partition(".")
        if side in self.hands and tapped:
            rank = Rank(int(value))
            for each, held in zip(self.hands, self._holdings(), strict=True):
                cards = {*held} ^ {rank} if each == side else {*held} - {rank}
                if cards != {*held} or rank in cards:
                    self.values[each] = (
                        self.words.ranks(sorted(cards, reverse=True)) if cards else ""
                    )
        else:
            super().act(name, value)
        if side in self.hands:
            self.values["tricks"] = ""

    def _holdings(self) -> tuple[Ranks, Ranks]:
        """As far as they can be read."""
        north, south = (self.values[name] for name in self.hands)
        try:
            return read_holdings(north, south)
        except InputError:
            return _named(north), _named(south)

    def _report(self, question: Question, found: Plans, plan: Plan, remarks: list[str]) -> Report:
        words = self.words
        lines = [
            " / ".join(map(words.ranks, question.holdings)),
            words.target(plan),
            words.first_round(plan),
            *(f"{case}: {way}" for case, way in words.second_round(plan)),
            words.vacant_places(question.vacant),
            words.suit_model(),
            *remarks,
        ]
        heading = [[words.say("The layouts that it wins")]]
        return Report(
            lines,
            [words.targets_table(found)],
            lambda: [heading, words.layouts_table(plan, won=True)],
        )

    def _bars(self, found: Plans, chosen: Plan | None) -> list[Bar]:
        chances = [
            (n, plan.share.chance) for n, plan in sorted(found.plans.items()) if plan.share.count
        ]
        return [
            Bar(
                f"{n}+",
                chance,
                self.words.percent(chance),
                stressed=bool(chosen and n == chosen.tricks),
            )
            for n, chance in chances[-_MOST_BARS:]
        ]


def _named(text: str) -> Ranks:
    """The cards of a holding, unless it has an x or a fault."""
    with suppress(InputError):
        if not read_holding(text).small:
            return read_holdings(text, "")[0]
    return ()
