"""The whist and the cards of a contract, in players' words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from cardprob.core.cards import Card, Rank
from cardprob.preferans import Contract, Game, Seat
from cardprob.wording.language import Table
from cardprob.wording.preferans.play import PreferansWords

if TYPE_CHECKING:
    from cardprob.core.estimates import Estimate
    from cardprob.preferans.engine.unseen.cards import Playing
    from cardprob.preferans.engine.unseen.trials import Forecast, Worth
    from cardprob.preferans.engine.unseen.whists import Whisting

_SEEN = 0.005  # A smaller chance gets no row.


class UnseenWords(PreferansWords):
    def whist(self, call: str) -> str:
        names = {"whist": self.say("whist"), "half": self.say("half"), "pass": self.say("pass")}
        return names[call]

    def who_plays(self, declarer: Seat, contract: Contract) -> str:
        return self.say("{seat} plays {contract}", seat=self.seat(declarer), contract=contract)

    def net(self, whists: Estimate, *, signed: bool = True) -> str:
        return self.with_margin(whists, 1, signed=signed)

    def whist_verdict(self, answer: Whisting) -> str:
        if len(answer.calls) == 1:
            return self.say("By these rules you have no choice: you play.")
        return {
            "whist": self.say("Whist."),
            "half": self.say("Take half."),
            "pass": self.say("Pass."),
        }[answer.best.choice]

    def card_verdict(self, answer: Playing) -> str:
        if not answer.turn:
            tricks = round(answer.forecast.mean.value)
            return self.say("The deal is over. Declarer’s tricks: {n}.", n=tricks)
        if not answer.cards:
            return self.say("On turn: {seat}.", seat=self.seat(answer.turn))
        return self.say("Play {cards}.", cards=self.choice_name(answer.cards[0].choice))

    def choice_name(self, choice: str | Sequence[Card]) -> str:
        if isinstance(choice, str):
            return self.whist(choice)
        return choice[0].suit.symbol + "/".join(self.rank(card.rank) for card in choice)

    def doubts(self, answer: Whisting | Playing) -> list[str]:
        """The choices that may be as good, and a warning about an odd contract."""
        sentences, close = [], answer.too_close
        names = "; ".join(self.choice_name(worth.choice) for worth in close)
        if close and close[0].loss.exact:
            sentences.append(self.say("Exactly as good: {list}.", list=names))
        elif close and answer.progress == 1:
            sentences.append(self.say("Too close to call: {list}.", list=names))
        if answer.forecast.odd:
            sentences.append(
                self.say(
                    "Hardly any hand would bid and declare so. Check the contract and the cards: "
                    "the figures suppose a very loose declarer."
                )
            )
        return sentences

    def calls_table(self, answer: Whisting) -> Table:
        heading = [self.say("Your call"), self.say("Whists"), self.say("Loses")]
        return [heading, *map(self._row, answer.calls)]

    def cards_table(self, answer: Playing) -> Table:
        heading = [self.say("Card"), self.say("Whists"), self.say("Loses"), self.say("He is set")]
        rows = ([*self._row(w), self.percent(answer.downs[w.choice], 0)] for w in answer.cards)
        return [heading, *rows]

    def outlook(self, forecast: Forecast) -> list[str]:
        sentences = [
            self.say("Declarer’s tricks on average: {mean}.", mean=self.worth_in_tricks(forecast)),
            self.say("The contract fails: {chance}.", chance=self.percent(forecast.down)),
        ]
        if forecast.short.high:
            short = self.percent(forecast.short)
            sentences.append(self.say("The defence falls short: {chance}.", chance=short))
        return sentences

    def hidden_discard(self, contract: Contract) -> list[str]:
        sentence = self.say(
            "The defenders do not see the discard, and take each sensible one to be as likely. "
            "With their cards open, ± allows for one of them being twice as likely."
        )
        return [sentence] if contract.game is Game.MISERE else []

    def worth_in_tricks(self, forecast: Forecast) -> str:
        return self.with_margin(forecast.mean, 2)

    def shares_table(self, forecast: Forecast) -> Table:
        last = len(forecast.chances) - 1
        rows = [
            [str(last - n), str(n), self.percent(chance)]
            for n, chance in enumerate(forecast.chances)
            if chance.value
        ]
        return [
            [self.say("The defence’s tricks"), self.say("Declarer’s"), self.say("Chance")],
            *rows[::-1],
        ]

    def trumps_table(self, forecast: Forecast) -> Table:
        rows = [[str(n), self.percent(p)] for n, p in enumerate(forecast.trumps) if p.value > _SEEN]
        return [[self.say("His trumps"), self.say("Chance")], *rows]

    def honours_table(self, forecast: Forecast) -> Table:
        held = forecast.holds.items()
        rows = [[self.card(card), self.percent(p)] for card, p in held if card.rank > Rank.TEN]
        return [[self.say("He holds"), self.say("Chance")], *rows]

    def deals_basis(self, forecast: Forecast) -> str:
        if forecast.mean.exact:
            return self.say("Exact for the model. Deals that fit: {n}.", n=forecast.deals)
        if forecast.supposed:
            return self.say("Every case is solved, and ± comes from the guess at the discard.")
        return self.say(
            "Deals solved: {n}; a figure with ± has its 95% interval.", n=forecast.deals
        )

    def unseen_model(self) -> str:
        return self.say(
            "Unseen hands are weighed by how likely their owners were to bid, declare and whist "
            "as they did. Each deal is then played with open cards, as if every later guess, on "
            "both sides, were right."
        )

    def division_model(self) -> str:
        return self.say(
            "Two whisters divide their tricks by each playing the lowest card that costs the pair "
            "nothing. A partner who has yet to speak whists if he counts his share in honours."
        )

    def pair_model(self) -> str:
        return self.say("A defender’s whists are the pair’s mean, unless he whists alone.")

    def figures(self, worth: Worth[Any]) -> list[str]:
        loses = worth.loss.value or not worth.loss.exact
        return [self.net(worth.whists), self.net(worth.loss, signed=False) if loses else "—"]

    def _row(self, worth: Worth[Any]) -> list[str]:
        return [self.choice_name(worth.choice), *self.figures(worth)]
