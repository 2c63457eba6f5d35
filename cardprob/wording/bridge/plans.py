"""A plan in one suit: its first two rounds, and the layouts that it wins."""

from collections import defaultdict
from collections.abc import Sequence

from cardprob.bridge.pack import Seat
from cardprob.bridge.suits.cards import Ranks
from cardprob.bridge.suits.plans import Plan, Plans
from cardprob.bridge.suits.plays import Finesse, Play
from cardprob.bridge.suits.second_round import first_round_counts
from cardprob.core.cards import Rank
from cardprob.wording.bridge.conditions import ConditionWords
from cardprob.wording.language import Table

_DEFENDERS = {Seat.SOUTH: (Seat.WEST, Seat.EAST), Seat.NORTH: (Seat.EAST, Seat.WEST)}


class PlanWords(ConditionWords):
    def target(self, plan: Plan) -> str:
        chance = self.percent(plan.share.chance, 2)
        return self.say_n(
            "{n} trick or more: {chance}",
            "{n} tricks or more: {chance}",
            plan.tricks,
            chance=chance,
        )

    def first_round(self, plan: Plan) -> str:
        return self._round(plan.play) if plan.share.count else self.say("No play will do.")

    def second_round(self, plan: Plan) -> list[tuple[str, str]]:
        """What the defenders played to the first, and how to go on. The likeliest way is first.

        Cases in which the target is already lost, or top cards are enough, are left out.
        """
        if not plan.play:
            return []
        cases: dict[str, list[tuple[Ranks, Ranks]]] = defaultdict(list)
        for reply in plan.play.replies:
            for run, play in reply.sequels:
                if play:
                    cases[self._round(play)].append((reply.second, run))
        if not cases:
            return [(self.say("Then"), self._round(None))]
        if len(cases) == 1:
            return [(self.say("Then, unless top cards are now enough"), next(iter(cases)))]
        counts = first_round_counts(plan)
        ways = sorted(cases, key=lambda way: -sum(counts[case] for case in cases[way]))
        return [
            (self._if_played(plan.play.seat, sorted(cases[way], key=lambda c: -counts[c])), way)
            for way in ways
        ]

    def targets_table(self, plans: Plans) -> Table:
        rows = {n: self.percent(plan.share.chance, 2) for n, plan in plans.plans.items()}
        rows |= dict.fromkeys(plans.refused, self.say("too long to count"))
        heading = [self.say("Tricks, at least"), self.say("Chance")]
        return [heading, *((n, rows[n]) for n in sorted(rows, reverse=True))]

    def layouts_table(self, plan: Plan, *, won: bool) -> Table:
        """A row stands for all the combinations that differ from it only in equal cards."""
        heading = [*map(self.seat, _DEFENDERS[Seat.SOUTH]), self.say("Ways"), self.say("Chance")]
        layouts = (layout for layout in plan.layouts if layout.won == won)
        return [
            heading,
            *(
                (self.ranks(west), self.ranks(east), ways, self.fine_percent(share.chance))
                for west, east, ways, share, _ in layouts
            ),
        ]

    def low_ranks(self, ranks: Sequence[Rank]) -> list[str]:
        sentence = self.say(
            "The x's are taken as the lowest cards: {cards}. "
            "A higher spot card can change the answer, so name it if you have one.",
            cards=" ".join(map(self.rank, ranks)),
        )
        return [sentence] if ranks else []

    def suit_model(self) -> str:
        return self.say(
            "Exact for the suit alone: declarer leads every round from either hand, sees only the "
            "cards played, and follows one plan, which the defenders know and play against."
        )

    def _if_played(self, leader: Seat, cases: Sequence[tuple[Ranks, Ranks]]) -> str:
        """Each case is second hand's card and fourth hand's. Cases that agree are joined."""
        second, fourth = _DEFENDERS[leader]
        fourths, seconds = defaultdict(set), defaultdict(list)
        for second_run, fourth_run in cases:
            fourths[second_run].add(fourth_run)
        for second_run, runs in fourths.items():
            seconds[tuple(sorted(runs))].append(second_run)
        pairs = (
            self.say(
                "{second} and {fourth}",
                second=self._plays(second, second_runs),
                fourth=self._plays(fourth, fourth_runs),
            )
            for fourth_runs, second_runs in seconds.items()
        )
        return self.say("If on the first round {cases}", cases="; ".join(pairs))

    def _round(self, play: Play | None) -> str:
        if not play:
            return self.say("Cash your winners.")
        thirds: dict[Rank | None, list[Ranks]] = defaultdict(list)
        for reply in play.replies:
            thirds[reply.third].append(reply.second)
        usual, *others = thirds  # Second hand's lowest card comes first.
        facts = {"seat": self.seat(play.seat), "card": self.rank(play.lead)}
        if usual is None:
            return self.say("{seat} leads the {card}.", **facts)
        partner = self.seat(Seat.NORTH if play.seat is Seat.SOUTH else Seat.SOUTH)
        facts |= {"partner": partner, "third": self.rank(usual)}
        second = _DEFENDERS[play.seat][0]
        unless = "; ".join(
            self.say(
                "the {third} if {case}",
                third=self.rank(third),
                case=self._plays(second, thirds[third]),
            )
            for third in filter(None, others)
        )
        if not (finesse := play.replies[0].finesse):
            way = self.say("{seat} leads the {card}, and {partner} plays the {third}", **facts)
        elif finesse is Finesse.INDIRECT:
            way = self.say(
                "{seat} leads the {card}, and {partner} plays the {third} as an indirect finesse",
                **facts,
            )
        elif usual > play.lead:
            way = self.say("{seat} leads the {card}, and {partner} finesses the {third}", **facts)
        else:
            way = self.say(
                "{seat} leads the {card} for a finesse, and {partner} plays the {third}", **facts
            )
        return f"{way} ({unless})." if unless else f"{way}."

    def _plays(self, seat: Seat, runs: Sequence[Ranks]) -> str:
        ranks = sorted((rank for run in runs for rank in run), reverse=True)
        facts = {"seat": self.seat(seat), "cards": "/".join(map(self.rank, ranks))}
        if not ranks:
            return self.say("{seat} shows out", **facts)
        if () in runs:
            return self.say("{seat} plays {cards} or shows out", **facts)
        return self.say("{seat} plays {cards}", **facts)
