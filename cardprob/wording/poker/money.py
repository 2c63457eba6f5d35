"""Outs, decisions and bankroll."""

from dataclasses import replace
from math import expm1, isclose

from cardprob.core.estimates import Estimate, exactly
from cardprob.core.kelly import growth, kelly
from cardprob.poker import Bankroll, Decision, Hand, hits
from cardprob.poker.bankroll import PATHS, Fan
from cardprob.poker.facing_a_bet import BLUFFED, PLAYED_PERCENT, Prospects
from cardprob.poker.outs import Outs, rule_of_thumb
from cardprob.wording.language import VOID, Cell, Table
from cardprob.wording.poker.hands import HandWords

KELLY_FRACTIONS = (0.25, 0.5, 1, 1.5, 2)
_FAN_ROWS = 10


class MoneyWords(HandWords):
    def outs(self, outs: Outs) -> list[str]:
        facts = {"n": outs.count, "unseen": outs.unseen}
        if outs.at_least:
            kind = self.kind(outs.at_least).lower()
            count = self.say(
                "Outs to {kind} or better: {n} of {unseen} unseen cards.", kind=kind, **facts
            )
        elif outs.his:
            count = self.say("We are ahead. His outs: {n} of {unseen} unseen cards.", **facts)
        else:
            count = self.say("Outs to take the lead: {n} of {unseen} unseen cards.", **facts)
        return [
            count,
            *(f"{self.kind(kind)}: {self.lot(cards)}" for kind, cards in outs.cards.items()),
        ]

    def showdown(self, equity: float) -> str:
        return self.say(
            "Our exact equity to the river, with all redraws and ties, is {percent}.",
            percent=self._percent(equity),
        )

    def hitting_table(self, outs: int, unseen: int, drawn: int) -> Table:
        """On the flop, the river by itself is there too."""
        cases = [(self.say("The next card"), unseen, 1)] if unseen and drawn else []
        if drawn == 2 and outs < unseen:
            cases.append((self.say("The second, after a miss"), unseen - 1, 1))
        if drawn > 1:
            cases.append((self.say_n("Any of {n} card", "Any of {n} cards", drawn), unseen, drawn))
        rows: list[list[Cell]] = [
            [self.say("To hit"), self.say("Exact"), self.say("Rule of 2 and 4")]
        ]
        for name, left, cards in cases:
            rough = self._percent(rule_of_thumb(outs, cards), 0) if cards <= 2 else VOID
            rows.append([name, self.fine_percent(hits(outs, left, cards).at_least(1)), rough])
        return rows

    def hits_table(self, outs: int, unseen: int, drawn: int) -> Table:
        found = hits(outs, unseen, drawn)
        return [
            [self.say("Outs hit"), self.say("Exactly"), self.say("At least")],
            *(
                [str(n), self.percent(found.chance_of(n), 2), self.percent(found.at_least(n), 2)]
                for n, count in enumerate(found.counts)
                if count
            ),
        ]

    def outs_model(self) -> str:
        return self.say(
            "Exact for that number of outs. Two cards that help only together are left out."
        )

    def pot_odds(self, spot: Decision) -> str:
        return self.say(
            "Calling {bet} to win {pot} needs a chance of {percent}.",
            bet=self.amount(spot.bet),
            pot=self.amount(spot.pot + spot.bet),
            percent=self._percent(spot.equity_to_call),
        )

    def call_or_fold(self, spot: Decision) -> str:
        worth = round(spot.values["call"], 2)
        if worth > 0:
            return self.say("Call: it wins {sum} on average.", sum=self.amount(worth))
        if worth < 0:
            return self.say("Fold: a call loses {sum} on average.", sum=self.amount(-worth))
        return self.say("Call or fold: they are worth the same.")

    def rough_advice(self, spot: Decision, chance: Estimate) -> str:
        """It takes a side only if both ends of the chance's interval agree."""
        if replace(spot, equity=chance.low).values["call"] > 0:
            return self.say("Call.")
        if replace(spot, equity=chance.high).values["call"] < 0:
            return self.say("Fold.")
        return self.say("It is close between a call and a fold.")

    def opponent(self, found: Prospects, board: Hand) -> str:
        """Whom our chance was counted against."""
        if not found.assumed:
            return self.say(
                "Our chance is counted against {held}.", held=self.holder(found.against)
            )
        if not board:
            return self.say(
                "His cards are not given, so he is taken to hold one of the best {played}% of "
                "hands.",
                played=PLAYED_PERCENT,
            )
        return self.say(
            "His cards are not given, so he is taken to play the best {played}% of hands, to bet "
            "with any pair, better hand or draw, and to bluff with {bluffed} of the rest.",
            played=PLAYED_PERCENT,
            bluffed=self._percent(BLUFFED, 0),
        )

    def cards_bought(self, one_card: Decision, all_in: Decision, *, is_all_in: bool) -> list[str]:
        """Which of the two is meant, and what the other would be worth, where they differ."""
        if isclose(one_card.equity, all_in.equity):
            return []
        other = one_card if is_all_in else all_in
        facts = {
            "percent": self._percent(other.equity),
            "sum": self.amount(other.values["call"], signed=True),
        }
        if is_all_in:
            text = self.say(
                "All in, the call buys every card to come. For the next card alone, our chance "
                "would be {percent} and a call worth {sum}.",
                **facts,
            )
        else:
            text = self.say(
                "The call buys only the next card: if we are behind then, we give up. All in, our "
                "chance would be {percent} and a call worth {sum}.",
                **facts,
            )
        return [text]

    def decision_basis(self, spot: Decision) -> str:
        return self.say(
            "The pot is {pot} without the bet and {more} with it. The figures are exact if our "
            "chance is {equity}, he folds {folds} of the time, and nobody bets again. A call "
            "answers his bet; a check or a bluff is what we could do if he had not bet.",
            pot=self.amount(spot.pot),
            more=self.amount(spot.pot + spot.bet),
            equity=self._percent(spot.equity),
            folds=self._as_given(spot.folds),
        )

    def choices(self) -> dict[str, str]:
        say = self.say
        return {
            "fold": say("Fold"),
            "call": say("Call"),
            "check": say("Check"),
            "bluff": say("Bluff"),
            "semi_bluff": say("Semi-bluff"),
        }

    def values_table(self, spot: Decision) -> Table:
        values = spot.values.items()
        return [
            ["", self.say("Wins on average")],
            *([self.choices()[n], self.amount(v, signed=True)] for n, v in values),
        ]

    def break_even_table(self, spot: Decision) -> Table:
        implied = spot.implied_to_call
        return [
            [self.say("What it takes to break even"), ""],
            [self.say("A call: our chance"), self._percent(spot.equity_to_call)],
            [
                self.say("Or this much more won later (implied odds)"),
                VOID if implied is None else self.amount(implied),
            ],
            [self.say("A bluff: how often he must fold"), self._percent(spot.folds_to_bluff)],
            [
                self.say("A semi-bluff: how often he must fold"),
                self._percent(spot.folds_to_semi_bluff),
            ],
            [
                self.say("The same, to do as well as a check"),
                self._percent(spot.folds_to_beat_a_check),
            ],
            [self.say("What his folds add (fold equity)"), self.amount(spot.fold_equity)],
        ]

    def kelly_stake(self, chance: float, odds: float) -> str:
        if not (stake := kelly(chance, odds)):
            return self.say("The bet has no edge: stake nothing.")
        return self.say(
            "With a chance of {chance}, the bankroll grows fastest if you stake {percent} of it "
            "(the Kelly stake).",
            chance=self._as_given(chance),
            percent=self._percent(stake),
        )

    def kelly_table(self, chance: float, odds: float) -> Table:
        rows: list[list[Cell]] = [
            [self.say("Times the Kelly stake"), self.say("Stake"), self.say("Growth per bet")]
        ]
        for fraction in KELLY_FRACTIONS:
            if 0 < (stake := fraction * kelly(chance, odds)) <= 1:
                grown = self.number(100 * expm1(growth(chance, odds, stake)), 3, signed=True)
                rows.append([self.figure(fraction), self._percent(stake), grown + "%"])
        return rows

    def kelly_model(self) -> str:
        return self.say(
            "Exact, if the chance is known and the same bet is repeated. Growth is that of the "
            "long run."
        )

    def ruin(self, bankroll: Bankroll) -> str:
        return self.say(
            "The chance of ever losing the whole bankroll is {percent}.",
            percent=self._percent(bankroll.ruin()),
        )

    def ruin_table(self, bankroll: Bankroll, hands: int, risk: float, fan: Fan) -> Table:
        needed = bankroll.needed(risk)
        return [
            [self.say("Risk of ruin"), ""],
            [self.say("Ever"), self._percent(bankroll.ruin())],
            [
                self.say_n("Within {n} hand", "Within {n} hands", hands),
                self._percent(bankroll.ruin(hands)),
            ],
            [self.say("The same, in {n} random trials", n=PATHS), self.fine_percent(fan.ruined)],
            [
                self.say("Bankroll for a risk of {percent}", percent=self._as_given(risk)),
                self.say("none is enough") if needed is None else self.number(needed),
            ],
        ]

    def fan_table(self, fan: Fan) -> Table:
        steps = range(0, len(fan.hands), len(fan.hands) // _FAN_ROWS)
        paths = [fan.hands, *fan.percentiles.values()]
        heading = [self.say("Hands played"), *(f"{n}%" for n in fan.percentiles)]
        return [heading, *([self.number(path[n]) for path in paths] for n in steps)]

    def fan_meaning(self) -> str:
        return self.say("Each column gives the sum that so many players in 100 stay below.")

    def ruin_model(self) -> str:
        return self.say("Exact if the win rate, the swings and the stakes stay as they are.")

    def _as_given(self, share: float) -> str:
        return self._percent(share, 0 if round(100 * share, 6) % 1 == 0 else 2)

    def _percent(self, share: float, digits: int = 2) -> str:
        return self.percent(exactly(share), digits)
