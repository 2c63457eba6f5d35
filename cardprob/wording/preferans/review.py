"""A deal's review, in players' words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardprob.core.cards import Card
from cardprob.preferans import Contract, Game, Seat
from cardprob.wording.language import Table
from cardprob.wording.preferans.unseen import UnseenWords

if TYPE_CHECKING:
    from cardprob.preferans.rules.acts import Act, Kind
    from cardprob.preferans.notation.records import Record
    from cardprob.preferans.notation.records.result import Result
    from cardprob.preferans.study.ranking import Ranking
    from cardprob.preferans.study.reviewing import Decision, Review
    from cardprob.preferans.engine.situation import Situation


class ReviewWords(UnseenWords):
    def name_at(self, record: Record, seat: int) -> str:
        """Seat 4 is the dealer's."""
        if name := "".join(record.names[seat - 1 : seat]):
            return name
        return self.say("dealer") if seat > len(Seat) else self.seat(Seat(seat))

    def act(self, act: Act) -> str:
        if isinstance(act, Card):
            return self.card(act)
        if isinstance(act, Contract):
            return self.contract(act)
        if act is None or isinstance(act, str):
            return self.whist(act or "pass")
        if act.contract is None:
            return self.say("concede three down")
        facts = {"contract": act.contract, "discard": self.cards(act.discard)}
        return self.say("{contract} discarding {discard}", **facts)

    def acts(self, equals: Sequence[Act]) -> str:
        cards = [act for act in equals if isinstance(act, Card)]
        return self.choice_name(cards) if cards else self.act(equals[0])

    def stage(self, kind: Kind, cards_played: int) -> str:
        return {
            "call": self.say("bidding"),
            "declaration": self.say("declaration"),
            "whist": self.say("whist"),
            "card": self.say("trick {n}", n=cards_played // len(Seat) + 1),
        }[kind]

    def moment(self, decision: Decision) -> str:
        return self.stage(decision.kind, len(decision.situation.played))

    def record_heading(self, record: Record) -> list[str]:
        hands = [f"{self.name_at(record, s)}: {self.hand(record.hands[s - 1])}" for s in Seat]
        talon = self.say("Talon: {cards}", cards=" ".join(map(self.card, record.talon)))
        return [*filter(None, [record.title, record.date]), *hands, talon, self.rules(record.rules)]

    def story(self, seen: Situation) -> list[str]:
        """What all have seen and heard so far, but for the cards played."""
        say, told = self.say, [self.rules(seen.rules)]
        if seen.auction.calls:
            told.append(say("Bidding: {calls}", calls=", ".join(map(self.act, seen.auction.calls))))
        if talon := seen.turned or seen.talon:
            told.append(say("Talon: {cards}", cards=" ".join(map(self.card, talon))))
        if seen.discard:
            told.append(say("Discard: {cards}", cards=self.cards(seen.discard)))
        if seen.declarer and seen.contract:
            plays = self.who_plays(seen.declarer, seen.contract)
            told.append(plays[0].upper() + plays[1:])
        if seen.whists:
            told.append(say("The defenders: {calls}", calls=", ".join(map(self.act, seen.whists))))
        return told

    def on_the_table(self, seen: Situation) -> list[str]:
        table = seen.table
        taken = " : ".join(str(table.winners.count(seat - 1)) for seat in Seat)
        cards = " ".join(map(self.card, table.trick))
        told = [self.say("Tricks: {taken}", taken=taken)] * bool(table.winners)
        return told + [self.say("On the table: {cards}", cards=cards)] * bool(cards)

    def asking(self, kind: Kind, seen: Situation) -> str:
        seat, table = self.seat(seen.seat), seen.table
        if kind == "card" and table.turn != seen.seat - 1:
            return self.say(
                "You are hand {seat}. What does your partner play?", seat=int(seen.seat)
            )
        question = {
            "call": self.say("What do you call?"),
            "declaration": self.say("What do you discard and declare?"),
            "whist": self.say("Do you whist?"),
            "card": self.say("Which card do you play?")
            if table.laid
            else self.say("What do you lead?"),
        }[kind]
        return f"{seat.capitalize()}. {question}"

    def goal(self, game: Game, tricks: int, *, declares: bool) -> str:
        if declares:
            aim = self.say_n("Play, and take {n} trick.", "Play, and take {n} tricks.", tricks)
        else:
            aim = self.say_n(
                "Defend, so that he takes {n} trick.",
                "Defend, so that he takes {n} tricks.",
                tricks,
            )
        return f"{self.game(game).capitalize()}. {aim}"

    def review_verdict(self, record: Record, review: Review) -> str:
        if not review.mistakes:
            if review.progress < 1:
                return self.say("Looking for mistakes…")
            if not review.decisions:
                return self.say("Nobody has done anything yet.")
            return self.say("No mistake was found.")
        worst = max(review.mistakes, key=lambda each: each.cost.value if each.cost else 0)
        return self.say(
            "The dearest mistake ({player}, {stage}): {made} instead of {best}, {cost} whists.",
            player=self.name_at(record, worst.seat),
            stage=self.moment(worst),
            made=self.act(worst.made),
            best=self.act(worst.best),
            cost=self.cost(worst),
        )

    def cost(self, decision: Decision) -> str:
        if decision.cost is None:
            return "…"
        return self.net(decision.cost, signed=False) if decision.cost.value > 0 else "—"

    def open_cost(self, decision: Decision) -> str:
        regret = decision.regret
        if regret and regret.cost:
            return f"{self.number(regret.cost, 1)} ({self.act(regret.best)})"
        return "—" if regret else ""

    def judgement(self, decision: Decision) -> str:
        if decision.is_mistake:
            return self.say("mistake")
        return self.say("bad luck") if decision.is_unlucky else ""

    def decisions_table(self, record: Record, review: Review) -> Table:
        say = self.say
        heading = [say("Moment"), say("Player"), say("Made"), say("Best"), say("Cost")]
        rows = [
            [
                *(self.moment(each), self.name_at(record, each.seat), self.act(each.made)),
                *(self.act(each.best), self.cost(each), self.open_cost(each), self.judgement(each)),
            ]
            for each in review.decisions
            if not each.forced
        ]
        return [[*heading, say("With open cards"), ""], *rows]

    def choices_table(self, ranking: Ranking) -> Table:
        rows = [[self.acts(worth.choice), *self.figures(worth)] for worth in ranking]
        return [[self.say("Choice"), self.say("Whists"), self.say("Loses")], *rows]

    def totals_table(self, record: Record, review: Review) -> Table:
        rows = [
            [
                self.name_at(record, seat),
                str(sum(each.seat == seat for each in review.mistakes)),
                self.net(review.total(seat), signed=False),
            ]
            for seat in Seat
        ]
        return [[self.say("Player"), self.say("Mistakes"), self.say("They cost")], *rows]

    def score_table(self, record: Record, score: Result) -> Table:
        columns = {
            self.say("Tricks"): [*map(str, score.tricks)],
            self.say("Pool"): [*map(self._written, score.pool)],
            self.say("Mountain"): [*map(self._written, score.mountain)],
            self.say("Whists"): [*map(self._written, score.whists)],
            self.say("Net"): [self.number(net, 1, signed=True) for net in score.net],
        }
        columns = {name: cells for name, cells in columns.items() if cells}
        names = [self.name_at(record, seat + 1) for seat in range(len(score.net))]
        return [["", *columns], *map(list, zip(names, *columns.values(), strict=True))]

    def review_model(self) -> str:
        return self.say(
            "A cost is in whists, against the best choice from what that player could know; ± is "
            "its 95% interval. Only a cost beyond its ±, and of half a whist or more, is a "
            "mistake. Bad luck is a sound choice that lost as the cards lay."
        )

    def _written(self, points: float) -> str:
        return self.number(points, 0 if points.is_integer() else 1) if points else "—"
