"""Preferans in players' words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardprob.core.cards import Card, Rank
from cardprob.core.distributions import Guessed
from cardprob.preferans import Contract, Game, Seat
from cardprob.wording.language import VOID, Language

if TYPE_CHECKING:
    from cardprob.core.distributions import Distribution
    from cardprob.preferans import Advice, Choice, Hand, Reading, Rules


class PreferansWords(Language):
    def holding(self, ranks: Sequence[Rank]) -> str:
        return " ".join(map(self.rank, ranks)) or VOID

    def reading(self, reading: Reading) -> str:
        kept = self.hand(reading.cards - reading.discard)
        return f"{kept} ({self.cards(reading.discard)})" if reading.discard else kept

    def holding_name(self, ranks: Sequence[Rank]) -> str:
        """What players call a holding, if they have a word for it."""
        honours = tuple(rank for rank in ranks if rank > Rank.TEN)
        names = {
            ((), 0): self.say("void"),
            ((Rank.ACE,), 1): self.say("bare ace"),
            ((Rank.KING,), 1): self.say("bare king"),
            ((Rank.KING,), 2): self.say("guarded king"),
            ((Rank.KING,), 3): self.say("king third"),
            ((Rank.KING, Rank.QUEEN), 2): self.say("marriage"),
            ((Rank.KING, Rank.QUEEN), 3): self.say("marriage third"),
            ((Rank.QUEEN,), 2): self.say("queen doubleton"),
            ((Rank.QUEEN,), 3): self.say("queen third"),
            ((Rank.QUEEN,), 4): self.say("queen fourth"),
            ((Rank.JACK,), 4): self.say("jack fourth"),
        }
        return names.get((honours, len(ranks)), self.say("a singleton") if len(ranks) == 1 else "")

    def game(self, game: Game) -> str:
        if game.trump:
            return self.say("trumps {suit}", suit=game.trump)
        return self.say("misère") if game is Game.MISERE else self.say("no trump")

    def contract(self, contract: Contract) -> str:
        if contract.game.trump:
            return f"{contract.level}{contract.game.trump.symbol}"
        if contract.game is Game.MISERE:
            return self.game(contract.game)
        return self.say("{level}NT", level=contract.level)

    def seat(self, seat: Seat) -> str:
        return (self.say("first hand"), self.say("second hand"), self.say("third hand"))[seat - 1]

    def convention(self, name: str) -> str:
        return {
            "sochi": self.say("Sochi"),
            "leningrad": self.say("Leningrad"),
            "rostov": self.say("Rostov"),
        }[name]

    def rules(self, rules: Rules) -> str:
        players = self.say("three players") if rules.players == 3 else self.say("four players")
        return f"{self.convention(rules.convention)}, {players}"

    def verdict(self, choice: Choice) -> str:
        return self.declaring(choice.discard, choice.contract, choice.lead)

    def declaring(self, discard: Hand, contract: Contract, lead: Card | None = None) -> str:
        name = self.contract(contract)
        if contract.game is Game.NO_TRUMP:
            name = self.say("{level} no trump", level=contract.level)
        facts = {"discard": self.cards(discard), "contract": name, "lead": lead}
        if contract.game is Game.MISERE:
            if lead:
                return self.say("For the misère, discard {discard} and lead {lead}.", **facts)
            return self.say("For the misère, discard {discard}.", **facts)
        if lead:
            return self.say("Discard {discard}, declare {contract}, lead {lead}.", **facts)
        return self.say("Discard {discard} and declare {contract}.", **facts)

    def conceding(self, advice: Advice, bid: Contract, rules: Rules) -> list[str]:
        """Where conceding beats the best choice: the verdict if it is allowed, or else a hint."""
        from cardprob.preferans.rules import concession  # Quick commands need no scoring.

        whists = concession(rules, bid)
        if whists is None or whists <= advice.best.whists.value:
            return []
        facts = {"bid": bid, "whists": self.number(float(whists), 2, signed=True)}
        if rules.concede:
            return [self.say("Concede {bid} three down, without play: {whists} whists.", **facts)]
        return [
            self.say(
                "If your club allows conceding three down, that is cheaper: {whists} whists.",
                **facts,
            )
        ]

    def choice(self, choice: Choice) -> str:
        contract, discard = self.contract(choice.contract), self.cards(choice.discard)
        return self.say("{contract} discarding {discard}", contract=contract, discard=discard)

    def whists(self, choice: Choice) -> str:
        if choice.guessed:
            return "≈" + self.number(choice.whists.value, signed=True)
        return self.with_margin(choice.whists, 2 if choice.exact else 1, signed=True)

    def prospects(self, choice: Choice) -> str:
        facts = {"chance": self.percent(choice.chance), "whists": self.whists(choice)}
        if choice.contract.game is Game.MISERE:
            return self.say("Chance of getting through: {chance}. Whists: {whists}.", **facts)
        return self.say("Chance of making it: {chance}. Whists: {whists}.", **facts)

    def own_discard(self, choice: Choice, best: Choice) -> str:
        if choice.whists == best.whists:
            return self.say("No discard is better than yours.")
        facts = {"discard": self.cards(choice.discard), "contract": self.contract(choice.contract)}
        return self.say(
            "With your discard of {discard}, the best is {contract}: {whists} against {best}.",
            whists=self.whists(choice),
            best=self.whists(best),
            **facts,
        )

    def rivals(self, advice: Advice) -> list[str]:
        """Says which choices are as good as the best, and which may be."""
        sentences = []
        if advice.tied:
            sentences.append(self.say("Exactly as good: {list}.", list=self._some(advice.tied)))
        if close := advice.too_close:
            sentences.append(self.say("Too close to call: {list}.", list=self._some(close)))
        return sentences

    def in_practice(self, advice: Advice) -> list[str]:
        """The best choice's worth when nobody sees the others' cards."""
        if not advice.practical:
            return []
        sentence = self.say(
            "Against defenders who cannot see your cards it is worth {whists} whists, by a sample "
            "of deals that the network played out.",
            whists=self.with_margin(advice.practical, 1, signed=True),
        )
        return [sentence]

    def average(self, tricks: Distribution) -> str:
        return self.say("Tricks on average: {mean}.", mean=self.with_margin(tricks.mean(), 2))

    def tricks_heading(self, game: Game) -> list[str]:
        running = self.say("At most") if game is Game.MISERE else self.say("At least")
        return [self.say("Tricks"), self.say("Layouts"), self.say("Exactly"), running]

    def tricks_rows(self, tricks: Distribution, game: Game) -> list[list[str]]:
        running = tricks.at_most if game is Game.MISERE else tricks.at_least
        return [
            [
                str(n),
                self.number(count),
                self.percent(tricks.chance_of(n)),
                self.percent(running(n)),
            ]
            for n, count in enumerate(tricks.counts)
            if count
        ]

    def margins(self) -> str:
        return self.say("A figure with ±, or a range, is the 95% interval of a sample of layouts.")

    def basis(self, tricks: Distribution) -> str:
        if tricks.exact:
            return self.say("Exact, over all {n} layouts.", n=tricks.total)
        if isinstance(tricks, Guessed):
            return self.say("A first guess by the estimator. Solved layouts will replace it.")
        return self.say("Estimated from a sample of {n}; ± is the 95% interval.", n=tricks.total)

    def play_model(self, seat: Seat, lead: Card | None, *, weighed: bool = False) -> str:
        """What the tricks assume. Layouts are `weighed` if the calls have been allowed for."""
        if weighed:
            layouts = self.say("Layouts are drawn by how well they fit the defenders’ calls.")
        else:
            layouts = self.say("All layouts are equally likely.")
        model = self.say(
            "The cards are open, the defenders know the discard, and both sides play their best."
        )
        if seat is Seat.FIRST and lead:
            opening = self.say("The first lead is blind: the same in every layout.")
        elif lead:
            opening = self.say(
                "Only the layouts in which the leader holds {card} count.", card=lead
            )
        else:
            opening = self.say("The first lead too is made with the cards open.")
        return f"{layouts} {model} {opening}"

    def whist_model(self, rules: Rules, bid: Contract) -> str:
        """What the whists assume."""
        if bid.game is Game.MISERE:
            return self.say("Misère is advised because it was the bid.")
        if rules.always_whist:
            return self.say("The defenders always whist.")
        return self.say("The defenders whist or pass as if they knew the result.")

    def _fact(self, fact: object) -> object:
        return self.contract(fact) if isinstance(fact, Contract) else super()._fact(fact)

    def _some(self, choices: Sequence[Choice], most: int = 3) -> str:
        named = "; ".join(map(self.choice, choices[:most]))
        if len(choices) <= most:
            return named
        return self.say("{list}; and {n} more", list=named, n=len(choices) - most)


def option_names(language: Language) -> dict[str, str]:
    """The house options of `Rules`, as a club would name them."""
    say = language.say
    return {
        "half_whist": say("Half-whist on six and seven"),
        "stalingrad": say("Stalingrad: both must whist 6♠"),
        "whisted_ten": say("The ten is whisted, not checked"),
        "dealer_consolation": say("Consolation to the dealer of four"),
        "responsible_whist": say("Responsible whist"),
        "greedy_whist": say("Greedy whist"),
        "always_whist": say("The defenders always whist"),
        "concede": say("Declarer may concede three down"),
        "bids_from_seven": say("The lowest bid is a seven"),
        "bids_from_eight": say("The lowest bid is an eight"),
        "jumps": say("Jumps in the bidding"),
        "early_repeat": say("“Here” may be said before anyone has passed"),
        "talon_sets_suit": say("In an all-pass the talon sets the suit"),
        "both_whisters_fined": say("Both whisters are fined on an eight or more"),
        "halved_all_pass_pool": say("Leningrad: one pool point for no trick in an all-pass"),
        "talon_bonus": say("The dealer of four writes whists for the talon"),
    }
