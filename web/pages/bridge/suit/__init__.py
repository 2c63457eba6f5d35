"""The best plan in one suit."""

from contextlib import suppress

from cardprob.bridge import best_plans, read_holdings
from cardprob.bridge.notation import low_ranks, read_holding
from cardprob.bridge.pack import RANKS, THIRTEEN
from cardprob.bridge.suits.cards import Ranks
from cardprob.bridge.suits.plans import Plan, Plans, refusal
from cardprob.core.cards import Rank
from cardprob.core.errors import InputError
from web.pages.bridge.tool import VacantTool
from web.report import Report
from web.runtime.workers import Follower
from web.settings import Setting, one_of
from web.widgets.chart import Bar

_MOST_BARS = 5


class SuitTool(VacantTool):
    hands = {"north": "AJ9", "south": "432"}
    events = {"vacant": ""}
    settings = {"tricks": Setting("", one_of(["", *map(str, range(1, THIRTEEN + 1))]))}
    search: Follower[Plans]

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
            for each, held in zip(self.hands, self._holdings()[0], strict=True):
                cards = {*held} ^ {rank} if each == side else {*held} - {rank}
                if cards != {*held} or rank in cards:
                    self.values[each] = (
                        self.words.ranks(sorted(cards, reverse=True)) if cards else ""
                    )
        else:
            super().act(name, value)
        if side in self.hands:
            self.values["tricks"] = ""

    def draw(self) -> None:
        (holdings, fault), (vacant, unclear) = self._holdings(), self.vacant()
        held = dict(zip(self.hands, holdings, strict=True))
        self.screen.form.html = self.render(
            "suit/form.html", ranks=RANKS, held=held, vacant=vacant, unclear=unclear
        )
        problem = fault or unclear
        asked = any(holdings) and not problem
        self.search.follow(
            (holdings, vacant, asked),
            lambda: best_plans(*holdings, vacant=vacant) if asked else None,
        )
        if not self.show_problem(problem or self.search.refusal):
            self._answer(holdings, vacant)

    def _holdings(self) -> tuple[tuple[Ranks, Ranks], InputError | None]:
        north, south = (self.values[name] for name in self.hands)
        try:
            return read_holdings(north, south), None
        except InputError as error:
            return (_named(north), _named(south)), error

    def _answer(self, holdings: tuple[Ranks, Ranks], vacant: tuple[int, int]) -> None:
        words, screen, search = self.words, self.screen, self.search
        found = search.answer or Plans({}, (), 0)
        tricks = int(self.values["tricks"] or 0)
        known = tricks and tricks <= max(map(len, holdings))
        plan = found.plans.get(tricks) if known else found.boldest
        if plan and not known and not plan.share.count and search.state:
            plan = None  # A lower target is still to come.
        facts = {"plan": plan, "found": found, "search": search, "holdings": holdings}
        refused = [refusal(n) for n in found.refused if not known or n == tricks]
        remarks = words.low_ranks(low_ranks(self.values["north"], self.values["south"]))
        screen.first.show(
            self.render("suit/verdict.html", refused=refused, remarks=remarks, **facts),
            self.render("suit/targets.html", vacant=vacant, **facts),
        )
        screen.bars.show(self._bars(found, plan))
        screen.second.show(
            self.render("suit/layouts.html", **facts) if plan and plan.share.count else ""
        )
        if plan:
            steps = [f"{case}: {way}" for case, way in words.second_round(plan)]
            lines = [
                " / ".join(map(words.ranks, holdings)),
                words.target(plan),
                words.first_round(plan),
            ]
            self.report = Report(
                [*lines, *steps, words.vacant_places(vacant), words.suit_model(), *remarks],
                [words.targets_table(found)],
                lambda: [
                    [[words.say("The layouts that it wins")]],
                    words.layouts_table(plan, won=True),
                ],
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
