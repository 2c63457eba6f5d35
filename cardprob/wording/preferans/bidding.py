"""The worth of bids in players' words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardprob.preferans import Contract, Game, Seat
from cardprob.preferans.rules import TRICK_CONTRACTS
from cardprob.wording.preferans.analysis import AnalysisWords

if TYPE_CHECKING:
    from cardprob.preferans import Rules
    from cardprob.preferans.declarer import BidTable, BidWorth
    from cardprob.preferans.rules import Auction

_RARE = 0.02  # A contract that he names less often is left out of the sentence.


class BiddingWords(AnalysisWords):
    def worth(self, worth: BidWorth) -> str:
        """A guess is marked with ≈."""
        if worth.whists is None:
            return "≈" + self.number(worth.guess, signed=True)
        return self.net(worth.whists)

    def heard(self, auction: Auction, seat: Seat) -> list[str]:
        if auction.calls:
            return [self.say("The calls so far: {calls}.", calls=self.auction(auction))]
        unknown = self.say("No calls are given, so the earlier hands are taken to have passed.")
        return [] if seat is Seat.FIRST else [unknown]

    def bidding_verdict(self, bidding: BidTable) -> str:
        """One sentence: how high it pays to win the bidding."""
        limit, misere = bidding.limit, bidding.misere
        lowest = next(worth for worth in bidding.bids if worth is not misere)
        if misere and misere.value > max(lowest.value, 0):
            return self.say("A misère pays best: {whists} whists.", whists=self.worth(misere))
        if limit is None:
            return self.say(
                "No bid pays: even {bid} is worth {whists} whists.",
                bid=lowest.bid,
                whists=self.worth(lowest),
            )
        facts = {"bid": limit.bid, "whists": self.worth(limit)}
        if limit.bid == TRICK_CONTRACTS[-1]:
            return self.say("Every bid pays, even {bid}: {whists} whists.", **facts)
        beyond = bidding.at(TRICK_CONTRACTS[TRICK_CONTRACTS.index(limit.bid) + 1])
        return self.say(
            "Winning the bidding pays up to {bid} ({whists} whists), but not at {next} ({loss}).",
            next=beyond.bid,
            loss=self.worth(beyond),
            **facts,
        )

    def bid_prospects(self, worth: BidWorth) -> str:
        facts = {"bid": worth.bid, "whists": self.worth(worth)}
        if worth.chance is None:
            return self.say("At {bid}: {whists} whists, by a first guess.", **facts)
        facts["chance"] = self.percent(worth.chance)
        if worth.bid.game is Game.MISERE:
            return self.say("Misère: {whists} whists; it gets through in {chance}.", **facts)
        return self.say("At {bid}: {whists} whists; the contract is made in {chance}.", **facts)

    def declared(self, contract: Contract | None) -> str:
        return self.contract(contract) if contract else self.say("conceded")

    def endings(self, bidding: BidTable) -> str:
        """The contracts that he ends up in."""
        named = [
            f"{self.declared(contract)} {self.percent(bidding.share(chance), 0)}"
            for contract, chance in bidding.contracts.items()
            if chance >= _RARE
        ]
        return self.say("After the talon: {list}.", list=", ".join(named))

    def outs(self, bidding: BidTable) -> list[str]:
        """As the books count them."""
        if bidding.clean_chance == 1:
            return [self.say("By the books’ rule, the misère is clean whatever the talon.")]
        either = self.percent(bidding.share(bidding.clean_chance))
        if not bidding.outs:
            if not bidding.clean_chance:
                return [self.say("No talon clears the misère.")]
            return [self.say("Only both talon cards clear the misère: {chance}.", chance=either)]
        sentence = self.say_n(
            "By the books’ rule, {n} card clears the misère: {cards}. "
            "The talon holds it in {chance}.",
            "By the books’ rule, {n} cards clear the misère: {cards}. "
            "The talon holds one of them in {chance}.",
            len(bidding.outs),
            cards=self.cards(bidding.outs),
            chance=self.percent(bidding.share(bidding.outs_chance)),
        )
        if bidding.clean_chance == bidding.outs_chance:
            return [sentence]
        return [sentence, self.say("With pairs that clear it together: {chance}.", chance=either)]

    def conceding_bid(self, bidding: BidTable, rules: Rules) -> list[str]:
        """Mentions the option where it is off, and would often pay at the chosen bid."""
        if rules.concede or bidding.concede_chance < _RARE:
            return []
        return [
            self.say(
                "If your club allows conceding three down, it pays after {chance} of talons.",
                chance=self.rough(bidding.share(bidding.concede_chance)),
            )
        ]

    def bidding_basis(self, worth: BidWorth) -> str:
        if worth.whists is None:
            return self.say("≈ marks a guess by the estimator. Solved deals will replace it.")
        return self.say(
            "Solved deals for {bid}: {n}; ± is the 95% interval.", bid=worth.bid, n=worth.deals
        )

    def bidding_model(self, seat: Seat, rules: Rules) -> list[str]:
        """What the whists assume."""
        play = self.say(
            "For each talon the estimator picks the discard and the contract, and random deals "
            "are solved with them: the cards are open, the defenders know the discard, and both "
            "sides play their best."
        )
        lead = self.say("Your first lead too is made with the cards open, which flatters a misère.")
        return [
            f"{play} {lead}" if seat is Seat.FIRST else play,
            self.whist_model(rules, TRICK_CONTRACTS[0]),
        ]
