"""A misère with the discard hidden, in players' words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardprob.preferans import Hand
from cardprob.preferans.rules import MISERE
from cardprob.wording.preferans.play import PreferansWords

if TYPE_CHECKING:
    from cardprob.preferans import Advice, Mix
    from cardprob.preferans.solver import Guessing


class MisereWords(PreferansWords):
    def mix(self, mix: Mix) -> str:
        lead = [self.say("Lead {card}.", card=mix.lead)] if mix.lead else []
        return " ".join([self._draw(mix), *lead])

    def mix_whists(self, mix: Mix) -> str:
        if not mix.layouts:
            return "≈" + self.number(mix.whists.value, signed=True)
        return self.with_margin(mix.whists, 2 if mix.whists.exact else 1, signed=True)

    def mix_chance(self, mix: Mix) -> str:
        return self.percent(mix.clean) if mix.layouts else self.rough(mix.clean)

    def mix_prospects(self, mix: Mix) -> str:
        facts = {"chance": self.mix_chance(mix), "whists": self.mix_whists(mix)}
        return self.say("Chance of getting through: {chance}. Whists: {whists}.", **facts)

    def mix_reasons(self, advice: Advice) -> list[str]:
        """Why it pays to mix, and how the figure stands to that with open cards."""
        if not (mix := advice.hidden) or not mix.layouts:
            return []
        if len(mix.shares) == 1:
            alone = self.say(
                "No mix of discards was found to do better, so the defenders have nothing to guess."
            )
            return [alone] if advice.progress == 1 else []
        if tenths := round(10 * mix.guesses.value):
            guesses = self.say_n(
                "In {n} layout of 10 the defenders have to guess what you threw.",
                "In {n} layouts of 10 the defenders have to guess what you threw.",
                tenths,
            )
        else:
            guesses = self.say("In a few layouts the defenders have to guess what you threw.")
        between = self.say(
            "If they knew the discard, you would get through in {chance}, for {whists} whists. "
            "The truth lies between the two figures.",
            chance=self.percent(advice.best.chance),
            whists=self.whists(advice.best),
        )
        return [guesses, between]

    def left_sampled(self, advice: Advice) -> list[str]:
        if advice.progress < 1 or advice.best.exact or advice.best.contract != MISERE:
            return []
        return [
            self.say(
                "Counting every layout of this misère could take minutes, so its figures come "
                "from a sample."
            )
        ]

    def hidden_plan(self, advice: Advice) -> list[str]:
        """All about the mix, to stand before the figures with open cards."""
        if not (mix := advice.hidden):
            return []
        reasons = self.mix_reasons(advice)
        return [self.mix(mix), self.mix_prospects(mix), *reasons, "", self.say("With open cards:")]

    def mix_model(self) -> str:
        return self.say(
            "With the discard hidden, the defenders know your twelve cards and your mix, and see "
            "each other’s cards. You are taken to know how they will defend, which flatters you; "
            "open cards flatter them."
        )

    def dilemma(self, guessing: Guessing) -> str:
        if guessing.guesses_now:
            return self.say("The defenders must guess now: no card keeps every chance.")
        if guessing.must_guess:
            return self.say("The defenders will have to guess, but not yet.")
        if len(guessing.suspects) == 1:
            return self.say("Only one sensible discard is left.")
        return self.say("There is nothing to guess: one defence does its best against them all.")

    def suspicions(self, guessing: Guessing) -> list[str]:
        suspects = "; ".join(map(self.cards, guessing.suspects))
        return [
            self.dilemma(guessing),
            self.say("Sensible discards that are still possible: {list}.", list=suspects),
            self.say(
                "Cards that may be in the discard: {cards}.", cards=self.cards(guessing.unseen)
            ),
            self.say("The defence can catch: {list}.", list=self._catches(guessing, guessing.ways)),
        ]

    def catches_table(self, guessing: Guessing) -> list[list[str]]:
        rows = ([self.card(c), self._catches(guessing, ways)] for c, ways in guessing.after.items())
        return [[self.say("Card"), self.say("Catches the discards")], *rows]

    def catches_legend(self) -> str:
        return self.say(
            "Exact, for these discards. Those joined by + are caught by one and the same defence; "
            "“or” is a guess. ×2 is two tricks."
        )

    def _catches(self, guessing: Guessing, ways: Sequence[Sequence[int]]) -> str:
        def caught(way: Sequence[int]) -> str:
            names = (
                self.cards(discard) + (f" ×{tricks}" if tricks > 1 else "")
                for discard, tricks in zip(guessing.suspects, way, strict=True)
                if tricks
            )
            return " + ".join(names) or self.say("nothing")

        return f" {self.say('or')} ".join(map(caught, ways))

    def _draw(self, mix: Mix) -> str:
        discards, shares = zip(*mix.shares, strict=True)
        if len(discards) == 1:
            return self.say("For the misère, discard {discard}.", discard=self.cards(discards[0]))
        if len(set(shares)) > 1:
            drawn = (f"{self.cards(discard)} ({share})" for discard, share in mix.shares)
            return self.say("Draw lots for the discard: {list}.", list="; ".join(drawn))
        every = Hand({card for discard in discards for card in discard})
        always = Hand(card for card in every if all(card in discard for discard in discards))
        if always:
            return self.say(
                "Throw {card} and one of {cards}, at random.",
                card=self.cards(always),
                cards=self.cards(every - always),
            )
        if len(every) == len(discards) == 3:
            return self.say("Throw any two of {cards}, at random.", cards=self.cards(every))
        choices = f" {self.say('or')} ".join(map(self.cards, discards))
        return self.say("Throw {list}, at random.", list=choices)
