"""A club's evening in players' words: the score sheet, who played best, and a duplicate match."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardprob.preferans import Game, Kind, Seat, rules
from cardprob.wording.language import VOID, Table
from cardprob.wording.preferans.deal import capitalised
from cardprob.wording.preferans.review import ReviewWords
from cardprob.wording.spreadsheet import UserText

if TYPE_CHECKING:
    from cardprob.core.estimates import Estimate
    from cardprob.preferans import Match, Sheet, State
    from cardprob.preferans.rules import Aid, Row
    from cardprob.preferans.study import EveningReview, Moment, Performance, Standings


class EveningWords(ReviewWords):
    # The score sheet.

    def sheet_terms(self, sheet: Sheet) -> str:
        terms, told = sheet.terms, [self.rules(sheet.rules)]
        if terms.pool:
            told.append(self.say("a pool of {n}", n=terms.pool))
        if terms.prices:
            told.append(self.say("all-passes at {list}", list=_steps(terms.prices)))
        if terms.lowest_bids:
            told.append(self.say("lowest bids {list}", list=_steps(terms.lowest_bids)))
        return ", ".join(told)

    def next_deal(self, sheet: Sheet) -> str:
        """Who deals, and what a run of all-passes has raised; or that the game is over."""
        if sheet.is_finished:
            return self.say("The pool is closed.")
        place = sheet.next
        told = self.say(
            "Deal {n}: {dealer} deals, and {first} is first hand.",
            n=len(sheet.rows) + 1,
            dealer=place.dealer,
            first=place.names[0],
        )
        stakes = self.say(
            "A trick in an all-pass costs {n}, and the bidding starts at {bid}.",
            n=rules.convention_of(place.rules).trick_price,
            bid=rules.lowest_bid(place.rules),
        )
        return f"{told} {stakes}" if place.run else told

    def deal_summary(self, deal: State) -> str:
        """In one line: who played what, who whisted, and how it ended."""
        score = deal.score
        if not deal.won:
            if not score:
                return self.say("Not finished")
            taken = enumerate(score.tricks, start=1)
            return self.say(
                "All-pass at {n}: {taken}",
                n=rules.convention_of(deal.rules).trick_price,
                taken=", ".join(f"{self.name_at(deal, seat)} {n}" for seat, n in taken),
            )
        seat, bid = deal.won
        told = [f"{self.name_at(deal, seat)}: {self.contract(deal.contract or bid)}"]
        if not (score and deal.contract):
            return ", ".join([*told, self.say("conceded") if score else self.say("not finished")])
        if score.tricks:
            told.append(self._ending(deal, score.tricks[seat - 1]))
        return "; ".join([", ".join(told), *self._defence(deal, score.tricks)])

    def row_summary(self, row: Row) -> str:
        if isinstance(row.deal, rules.Refused):
            return self.say("Cannot be read")
        return self.deal_summary(row.deal)

    def row_notes(self, row: Row) -> list[str]:
        """What does not fit in this deal, and the aid that it gave."""
        notes = [*map(self._aid, row.aid)]
        if row.fault and row.nets:
            notes.insert(0, self.say("{fault} The deal counts as written.", fault=row.fault))
        elif row.fault:
            notes.insert(0, self.say("{fault} The deal does not count.", fault=row.fault))
        return notes

    def running(self, totals: Sequence[float]) -> str:
        """A column of the sheet, as in 2.6.10. A fraction is ½, so that it is not read as two."""
        return ".".join(map(self._points, totals))

    def deals_table(self, sheet: Sheet) -> Table:
        """Each deal, and what it was worth to each player."""
        rows = [
            [
                *(str(number), UserText(self.row_summary(row))),
                *(map(self.balance, row.nets) if row.nets else [VOID] * len(sheet.players)),
            ]
            for number, row in enumerate(sheet.rows, start=1)
        ]
        return [["№" if self.code == "ru" else "#", "", *map(UserText, sheet.players)], *rows]

    def settlement_table(self, sheet: Sheet) -> Table:
        say = self.say
        on = (UserText(say("Whists on {name}", name=name)) for name in sheet.players)
        rows = [
            [
                *(UserText(each.name), self.figure(each.pool), self.figure(each.mountain)),
                *(
                    VOID if n == own else self.figure(round(w, 2))
                    for n, w in enumerate(each.whists)
                ),
                self.balance(each.net),
            ]
            for own, each in enumerate(sheet.accounts)
        ]
        return [[say("Player"), say("Pool"), say("Mountain"), *on, say("Net")], *rows]

    # The review.

    def best_player(self, review: EveningReview) -> str:
        if review.progress < 1:
            return self.say("Looking for mistakes…")
        if not (leaders := review.leaders):
            return self.say("No deal has the cards from which the play could be judged.")
        if leaders[1:]:
            names = ", ".join(player.name for player in leaders)
            if not any(player.cost.high for player in leaders):
                return self.say("No mistake was found in the play of: {list}.", list=names)
            return self.say("It is too close to say who played best: {list}.", list=names)
        (best,) = leaders
        if sum(bool(player.judged) for player in review.players) == 1:
            return self._weakness(best)
        if not best.mistakes:
            return self.say("{name} played best: no mistake was found.", name=best.name)
        return self.say(
            "{name} played best, and lost {cost} whists to mistakes.",
            name=best.name,
            cost=self._lost(best.cost),
        )

    def performances_table(self, review: EveningReview) -> Table:
        say, kinds = self.say, self.kinds()
        heading = [say("Player"), say("Result"), say("The cards’ worth"), say("Lost to mistakes")]
        rows = [
            [
                *(UserText(each.name), self.balance(each.result)),
                self.net(each.cards) if each.cards else VOID,
                *(
                    self._lost(cost) if each.judged else VOID
                    for cost in (each.cost, *(each.costs[kind] for kind in kinds))
                ),
            ]
            for each in review.players
        ]
        return [[*heading, *kinds.values()], *rows]

    def kinds(self) -> dict[Kind, str]:
        """The kinds of decision that are judged, as headings."""
        return {
            Kind.CALL: capitalised(self.say("bidding")),
            Kind.DECLARATION: capitalised(self.say("declaration")),
            Kind.WHIST: capitalised(self.say("whist")),
            Kind.CARD: self.say("Card play"),
        }

    def costly_moment(self, moment: Moment) -> str:
        decision = moment.decision
        return self.say(
            "Deal {n}, {player}, {stage}: {made} instead of {best}, {cost} whists.",
            n=moment.deal + 1,
            player=moment.name,
            stage=self.moment(decision),
            made=self.act(decision.made),
            best=self.act(decision.best),
            cost=self.cost(decision),
        )

    def evening_model(self) -> str:
        return self.say(
            "All figures are in whists. The cards’ worth is what the engine gets with the same "
            "cards when it plays every seat, in the finished deals that show all of them. A deal "
            "without cards counts only in the result."
        )

    # The match.

    def match_heading(self, match: Match) -> str:
        opponents = {
            "beginner": self.say("against beginners"),
            "club": self.say("against club players"),
            "master": self.say("against masters"),
        }[match.strength]
        facts = {"number": str(match.number), "opponents": opponents}
        deals = self.say_n(
            "Match {number}: {n} deal {opponents}.",
            "Match {number}: {n} deals {opponents}.",
            match.deals,
            **facts,
        )
        return f"{deals} {self.rules(match.rules)}."

    def standings_table(self, standings: Standings) -> Table:
        """The engine's own result is the last row, once it is known."""
        say, par = self.say, standings.par
        rows: list[list[str]] = [
            [
                *(str(each.place), UserText(each.name), self.balance(each.total)),
                self.balance(each.total - par.total) if par else "…",
            ]
            for each in standings.entries
        ]
        rows += [["", say("The engine"), self.balance(par.total), VOID]] if par else []
        return [[say("Place"), say("Player"), say("Result"), say("Over the engine")], *rows]

    def rejections(self, standings: Standings) -> list[str]:
        return [
            self.say("Text {n} ({name}): {fault}", n=number, name=name, fault=fault)
            if name
            else self.say("Text {n}: {fault}", n=number, fault=fault)
            for number, name, fault in standings.rejected
        ]

    def match_trust(self) -> str:
        return self.say(
            "Each result is checked by playing its deals again. The match trusts the players not "
            "to look at the hidden cards, take advice, or play a deal twice: no check shows that."
        )

    def _ending(self, deal: State, tricks: int) -> str:
        contract = deal.declared[1]
        if contract.game is Game.MISERE and not tricks:
            return self.say("no trick")
        if contract.game is not Game.MISERE and (down := contract.undertricks(tricks)):
            return self.say("down {n}", n=down)
        return self.say_n("{n} trick", "{n} tricks", tricks)

    def _defence(self, deal: State, tricks: Sequence[int]) -> list[str]:
        """Each whister has his tricks, and a lone one the pair's."""
        declarer, contract = deal.declared
        left, right = (Seat((declarer + step) % len(Seat) + 1) for step in range(2))
        if not tricks:
            if "half" in deal.whists:
                return [self.say("half-whist: {name}", name=self.name_at(deal, right))]
            return [self.say("no whist")]
        if contract.game is Game.MISERE:
            return []
        taken = {seat: tricks[seat - 1] for seat in (left, right)}
        taken = {deal.lone_whister: sum(taken.values())} if deal.lone_whister else taken
        named = ", ".join(f"{self.name_at(deal, seat)} {n}" for seat, n in taken.items())
        return [self.say("whist: {taken}", taken=named)]

    def _aid(self, aid: Aid) -> str:
        facts = {"name": aid.helper, "points": self.figure(aid.points)}
        if aid.helped:
            return self.say(
                "Aid: {name} → {other}, {points} in the pool.", other=aid.helped, **facts
            )
        return self.say("{name} writes {points} off the mountain.", **facts)

    def _weakness(self, player: Performance) -> str:
        if not player.mistakes:
            return self.say("No mistake was found.")
        kind = max(player.costs, key=lambda each: player.costs[each].value)
        return self.say(
            "Mistakes cost {cost} whists. The most to gain is here: {kind}.",
            cost=self._lost(player.cost),
            kind=self.kinds()[kind].lower(),
        )

    def _lost(self, cost: Estimate) -> str:
        return self.net(cost, signed=False) if cost.high else "0"

    def _points(self, total: float) -> str:
        whole, twelfths = divmod(round(abs(total) * 12), 12)
        part = {0: "", 3: "¼", 4: "⅓", 6: "½", 8: "⅔", 9: "¾"}.get(twelfths, f" {twelfths}⁄12")
        return "−" * (total < 0) + (f"{whole}{part}" if whole or not part else part.strip())


def _steps(steps: Sequence[int]) -> str:
    return "–".join(map(str, steps))
