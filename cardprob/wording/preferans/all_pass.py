"""The all-pass in players' words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardprob.wording.preferans.play import PreferansWords

if TYPE_CHECKING:
    from collections.abc import Sequence

    from cardprob.core.cards import Card
    from cardprob.preferans import Rules
    from cardprob.preferans.engine.all_pass import AllPass


class AllPassWords(PreferansWords):
    def all_pass_verdict(self, answer: AllPass) -> str:
        """The card to play or, off his turn, what the hand is in for."""
        if best := answer.best:
            if len(answer.cards) == 1:
                return self.say("Play {card}: you have no other choice.", card=best[0])
            if len(best) > 1:
                return self.say("Play any of {cards}: they are equals.", cards=self._listed(best))
            return self.say("Play {card}.", card=best[0])
        facts = {"whists": self.with_margin(answer.whists, 1, signed=True)}
        if answer.tricks.exact:
            taken = round(answer.tricks.mean().value)
            return self.say(
                "The deal is over. Your tricks: {n}; whists: {whists}.", n=taken, **facts
            )
        return self.say("This all-pass is worth {whists} whists to you.", **facts)

    def all_pass_rivals(self, answer: AllPass) -> list[str]:
        close = answer.too_close
        return [self.say("Too close to call: {list}.", list=self._listed(close))] if close else []

    def all_pass_prospects(self, answer: AllPass) -> str:
        return self.say(
            "Tricks on average: {mean}. No trick: {chance}. Whists: {whists}.",
            mean=self.with_margin(answer.tricks.mean(), 2),
            chance=self.fine_percent(answer.tricks.chance_of(0)),
            whists=self.with_margin(answer.whists, 1, signed=True),
        )

    def all_pass_cards(self, answer: AllPass) -> list[list[str]]:
        return [
            [self.say("Card"), self.say("Tricks"), self.say("Whists"), self.say("Loss")],
            *(
                [
                    self.card(worth.card),
                    self.with_margin(worth.tricks.mean(), 2),
                    self.with_margin(worth.whists, 1, signed=True),
                    "—" if worth.loss.exact else self.with_margin(worth.loss, 1),
                ]
                for worth in answer.cards
            ),
        ]

    def all_pass_tricks(self, answer: AllPass) -> list[list[str]]:
        tricks = answer.tricks
        return [
            [self.say("Tricks"), self.say("Exactly"), self.say("At most")],
            *(
                [
                    str(n),
                    self.fine_percent(tricks.chance_of(n)),
                    self.fine_percent(tricks.at_most(n)),
                ]
                for n, count in enumerate(tricks.counts)
                if count
            ),
        ]

    def turned(self, talon: Sequence[Card]) -> list[str]:
        """Says in which order the talon's cards were read."""
        if len(talon) > 1:
            return [
                self.say("The talon shows {first}, then {second}.", first=talon[0], second=talon[1])
            ]
        return [self.say("The talon shows {card} first.", card=card) for card in talon]

    def all_pass_rules(self, rules: Rules) -> str:
        from cardprob.preferans.rules.house import convention_of  # Quick commands need no scoring.

        convention = convention_of(rules)
        if convention.talon_sets_suit:
            return self.say(
                "The price of a trick is {n}, and the talon sets the suit of the first two.",
                n=convention.trick_price,
            )
        return self.say(
            "The price of a trick is {n}, and the talon stays closed.", n=convention.trick_price
        )

    def all_pass_model(self, answer: AllPass) -> list[str]:
        basis = self.say(
            "Deals played: {n}; ± is the 95% interval of that sample.", n=answer.tricks.total
        )
        model = self.say(
            "This is a simulation. All three play one policy, learned by self-play, that sees only "
            "its own cards and the table. The others hold hands with which they would have passed "
            "and played as they did."
        )
        return [] if answer.tricks.exact else [model, basis]

    def _listed(self, cards: Sequence[Card]) -> str:
        return " ".join(map(self.card, cards))
