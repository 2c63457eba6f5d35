"""A deal's review, in players' words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardprob.preferans import Seat
from cardprob.wording.language import Table
from cardprob.wording.preferans.analysis import AnalysisWords

if TYPE_CHECKING:
    from cardprob.preferans import State
    from cardprob.preferans.study import Decision, Review


class ReviewWords(AnalysisWords):
    def moment(self, decision: Decision) -> str:
        return self.stage(decision.kind, len(decision.state.played))

    def review_verdict(self, record: State, review: Review) -> str:
        if not review.mistakes:
            if review.progress < 1:
                return self.say("Looking for mistakes…")
            if not review.decisions:
                return self.say("Nobody has done anything yet.")
            return self.say("No mistake was found.")
        worst = max(review.mistakes, key=lambda each: each.cost.value if each.cost else 0)
        return self.say(
            "The costliest mistake ({player}, {stage}): {made} instead of {best}, {cost} whists.",
            player=self.name_at(record, worst.seat),
            stage=self.moment(worst),
            made=self.act(worst.made),
            best=self.act(worst.best),
            cost=self.cost(worst),
        )

    def cost(self, decision: Decision) -> str:
        if decision.cost is None:
            return "…" if decision.is_known else "?"
        return self.figures(decision.option)[1] if decision.option and decision.cost.value else "—"

    def open_cost(self, decision: Decision) -> str:
        regret = decision.regret
        if regret and regret.cost:
            return f"{self.number(regret.cost, 1)} ({self.act(regret.best)})"
        return "—" if regret else ""

    def judgement(self, decision: Decision) -> str:
        if decision.is_mistake:
            return self.say("mistake")
        return self.say("bad luck") if decision.is_unlucky else ""

    def decisions_table(self, record: State, review: Review) -> Table:
        say = self.say
        heading = [say("Moment"), say("Player"), say("Made"), say("Best"), say("Cost")]
        rows = [
            [
                *(self.moment(each), self.name_at(record, each.seat), self.act(each.made)),
                *(
                    self.act(each.best) if each.cost else "",
                    self.cost(each),
                    self.open_cost(each),
                    self.judgement(each),
                ),
            ]
            for each in review.decisions
            if not each.forced
        ]
        return [[*heading, say("With open cards"), ""], *rows]

    def totals_table(self, record: State, review: Review) -> Table:
        rows = [
            [
                self.name_at(record, seat),
                str(sum(each.seat == seat for each in review.mistakes)),
                self.net(review.total(seat), signed=False),
            ]
            for seat in Seat
        ]
        return [[self.say("Player"), self.say("Mistakes"), self.say("They cost")], *rows]

    def unjudged(self, review: Review) -> list[str]:
        """Says what ? stands for, if the table has any."""
        sentence = self.say("? marks an act whose player saw cards that the record does not give.")
        return [] if all(each.forced or each.is_known for each in review.decisions) else [sentence]

    def review_model(self) -> str:
        return self.say(
            "A cost is in whists, against the best choice from what that player could know; ± is "
            "its 95% interval, and ≈ marks the network’s estimate. Only a cost beyond its ±, and "
            "of half a whist or more, is a mistake. Bad luck is a sound choice that lost as the "
            "cards lay."
        )
