"""The engine's analysis in players' words: the best act, the other choices, and what follows."""

from __future__ import annotations

from math import ceil, floor
from typing import TYPE_CHECKING

from cardprob.core.cards import Card, Rank
from cardprob.preferans import Contract, Game
from cardprob.preferans.rules import MISERE
from cardprob.wording.language import VOID, Table
from cardprob.wording.preferans.deal import DealWords

if TYPE_CHECKING:
    from cardprob.core.distributions import Distribution
    from cardprob.core.estimates import Estimate
    from cardprob.preferans import Analysis, Declaration, Option
    from cardprob.preferans.engine import Forecast
    from cardprob.preferans.rules import Auction

_SEEN = 0.005  # A smaller chance gets no row.
_ROUGH = 5  # Whists. A figure with a wider margin loses its decimal.


class AnalysisWords(DealWords):
    def net(self, whists: Estimate, *, signed: bool = True) -> str:
        """Whists, rounded to what their margin allows."""
        return self.with_margin(whists, 0 if whists.margin >= _ROUGH else 1, signed=signed)

    def option_name(self, option: Option) -> str:
        if option.up_to not in (None, option.act):
            return self.say("{bid} up to {limit}", bid=option.act, limit=option.up_to)
        return self.acts(option.equals)

    def recommendation(self, analysis: Analysis) -> str:
        """One sentence: what to do or, off his turn, how the deal stands."""
        if not (best := analysis.best):
            return self._standing(analysis)
        if isinstance(act := best.act, Card):
            state, cards = analysis.state, self.acts(best.equals)
            follows = state.table.trick or state.table.turned
            indifference = self._indifference(analysis) if analysis.choices[1:] else ""
            if state.to_play is not analysis.seat:
                lead = self.say("Lead your partner’s {cards}.", cards=cards)
                play = self.say("Play your partner’s {cards}.", cards=cards) if follows else lead
                return f"{play} {indifference}" if indifference and analysis.distinct[1:] else play
            if indifference:
                return indifference
            if analysis.distinct[1:] or best.equals[1:]:
                if follows:
                    return self.say("Play {cards}.", cards=cards)
                return self.say("Lead {card}.", card=cards)
            return self.say("Play {card}: you have no other choice.", card=act)
        if isinstance(act, Contract):
            return self._bid(act, best.up_to, analysis.state.auction)
        if act is not None and not isinstance(act, str):
            return self._declaration(act)
        if act == "whist" and not analysis.choices[1:]:
            return self.say("By these rules you have no choice: you play.")
        return {
            "pass": self.say("Pass."),
            "whist": self.say("Whist."),
            "half": self.say("Half-whist."),
            "open": self.say("Play with open cards."),
            "closed": self.say("Play with closed cards."),
        }[act or "pass"]

    def doubts(self, analysis: Analysis) -> list[str]:
        """The choices that may be as good, and a warning about an odd contract."""
        close = analysis.too_close
        tied = "; ".join(self.option_name(each) for each in close if each.loss.exact)
        near = "; ".join(self.option_name(each) for each in close if not each.loss.exact)
        sentences = [self.say("Exactly as good: {list}.", list=tied)] if tied else []
        if near and analysis.progress == 1:
            sentences.append(self.say("May be as good: {list}.", list=near))
        if analysis.forecast and analysis.forecast.odd:
            sentences.append(
                self.say(
                    "Hardly any hand would bid and declare so. Check the contract and the cards: "
                    "the figures suppose a very loose declarer."
                )
            )
        return sentences

    def figures(self, option: Option) -> list[str]:
        """Its whists and its loss. The network's estimates are marked with ≈."""
        mark, loss = "≈" if option.basis == "network" else "", option.loss
        loses = mark + self.loss(loss) if loss.value or not loss.exact else VOID
        return [mark + self.net(option.whists), loses]

    def loss(self, loss: Estimate) -> str:
        """A lopsided interval is written out where its ± would make a sure loss look doubtful.

        >>> from cardprob.core.estimates import Estimate
        >>> AnalysisWords("en").loss(Estimate(6, 1.26, 13.6))
        '6.0 (1.2–14)'
        """
        if loss.low <= 0 or loss.margin < loss.value:
            return self.net(loss, signed=False)
        low, high = self.number(floor(10 * loss.low) / 10, 1), self.number(ceil(loss.high), 0)
        return f"{self.number(loss.value, 1)} ({low}–{high})"

    def choices_table(self, analysis: Analysis) -> Table:
        """The choices that are worth a thought, in those columns that any of them fills."""
        say = self.say
        heading = [say("Choice"), say("Whists"), say("Loses"), say("Wins the bidding")]
        heading += [self._failure(analysis), say("Your tricks")]
        columns = zip(heading, *map(self._row, analysis.distinct), strict=True)
        filled = ([cell or VOID for cell in column] for column in columns if any(column[1:]))
        return [*map(list, zip(*filled, strict=True))]

    def outlook(self, analysis: Analysis) -> list[str]:
        """What is likely to follow: in a contract, in an all-pass, or after a pass."""
        if not analysis.kind:
            return []
        if forecast := analysis.forecast:
            mean, down = self.with_margin(forecast.mean, 2), self.percent(forecast.down)
            short = self.say(
                "The defence falls short: {chance}.", chance=self.percent(forecast.short)
            )
            return [
                self.say("Declarer’s tricks on average: {mean}.", mean=mean),
                f"{self._failure(analysis)}: {down}.",
                *([short] if forecast.short.high else []),
            ]
        if tricks := analysis.tricks:
            mean, clean = self.with_margin(tricks.mean(), 2), self.fine_percent(tricks.chance_of(0))
            facts = {"mean": mean, "chance": clean}
            return [self.say("Your tricks on average: {mean}. No trick: {chance}.", **facts)]
        return self._after_passing(analysis)

    def forecast_tables(self, analysis: Analysis) -> list[Table]:
        """The chance of each number of tricks, and declarer's likely cards."""
        if not analysis.kind:
            return []
        if forecast := analysis.forecast:
            hidden = self.trumps_table(forecast), self.honours_table(forecast)
            return [self.shares_table(forecast), *(hidden if forecast.holds else ())]
        return [self.all_pass_tricks(analysis.tricks)] if analysis.tricks else []

    def shares_table(self, forecast: Forecast) -> Table:
        last = len(forecast.chances) - 1
        rows = [
            [str(last - n), str(n), self.percent(chance)]
            for n, chance in enumerate(forecast.chances)
            if chance.value > (0 if forecast.deals else _SEEN)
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

    def all_pass_tricks(self, tricks: Distribution) -> Table:
        rows = (
            [str(n), self.fine_percent(tricks.chance_of(n)), self.fine_percent(tricks.at_most(n))]
            for n, count in enumerate(tricks.counts)
            if count
        )
        return [[self.say("Tricks"), self.say("Exactly"), self.say("At most")], *rows]

    def method(self, analysis: Analysis) -> str:
        """Where the figures come from: whether they are exact, sampled, or the network's."""
        if analysis.basis == "network":
            return self.say(
                "These are the network’s estimates, with no deal played out. ± is the error that "
                "95% of its estimates stay within."
            )
        if analysis.basis == "guesses":
            return self.say(
                "Every case is solved. The defenders do not see the discard, and take each "
                "sensible one to be as likely; ± allows for one of them being twice as likely."
            )
        if analysis.whists.exact and all(option.whists.exact for option in analysis.distinct):
            return self.say("The figures are exact.")
        sample = self.say(
            "Estimated from deals that fit all that you have seen and heard: {n}. "
            "± is the 95% interval; a figure without it is exact.",
            n=analysis.deals,
        )
        if analysis.basis == "solver":
            play = self.say("Each deal is solved with open cards.")
        else:
            play = self.say("The network plays each deal out, and no player sees hidden cards.")
        return f"{sample} {play}"

    def _row(self, option: Option) -> list[str]:
        return [
            self.option_name(option),
            *self.figures(option),
            self.percent(option.wins) if option.act and option.wins else "",
            self.percent(option.down, 0) if option.down else "",
            self.with_margin(option.tricks.mean(), 2) if option.tricks else "",
        ]

    def _indifference(self, analysis: Analysis) -> str:
        """Nothing, unless all his cards are known to be worth the same."""
        best, state = analysis.choices[0], analysis.state
        others = [each for each in analysis.choices if each.act not in best.equals]
        if not all(each.loss.exact and not each.loss.value for each in others):
            return ""
        is_safe = best.down is not None and best.down.exact and not best.down.value
        if is_safe and state.contract == MISERE:
            return self.say("Any card will do: the misère can no longer be caught.")
        return self.say("Any card will do.")

    def _standing(self, analysis: Analysis) -> str:
        state, whists = analysis.state, self.net(analysis.whists)
        if not state.turn:
            return self.say("The deal is over. Your whists: {whists}.", whists=whists)
        worth = self.say("The deal is worth {whists} whists to you.", whists=whists)
        if state.awaits_talon:
            return worth
        on_turn = state.to_play if state.turn.kind == "card" else state.turn.seat
        return " ".join([self.say("On turn: {seat}.", seat=self.name_at(state, on_turn)), worth])

    def _bid(self, bid: Contract, up_to: Contract | None, auction: Auction) -> str:
        if bid.game is Game.MISERE:
            return self.say("Call misère.")
        name = self.say("“here” ({bid})", bid=bid) if bid in auction.calls else bid
        if up_to is None or auction.after(bid).turn is None:
            return self.say("Bid {bid}.", bid=name)
        if up_to == bid:
            return self.say("Bid {bid}, and no higher.", bid=name)
        return self.say("Bid {bid}, and go on up to {limit}.", bid=name, limit=up_to)

    def _declaration(self, declaration: Declaration) -> str:
        if not declaration.contract:
            return self.say("Concede three down, without play.")
        return self.declaring(declaration.discard, declaration.contract)

    def _failure(self, analysis: Analysis) -> str:
        declares = analysis.seat is analysis.state.declarer
        return self.say("You go down") if declares else self.say("Declarer goes down")

    def _after_passing(self, analysis: Analysis) -> list[str]:
        all_pass, defending = analysis.all_pass, analysis.defending
        if not (all_pass and defending):
            return []
        sentence = self.say(
            "If you pass, an all-pass follows in {chance} of deals ({all_pass} whists), and in "
            "the rest you defend ({defending}).",
            chance=self.percent(all_pass.chance),
            all_pass=self.net(all_pass.whists),
            defending=self.net(defending.whists),
        )
        return [sentence]
