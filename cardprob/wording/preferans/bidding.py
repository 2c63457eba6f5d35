"""The worth of bids in players' words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardprob.preferans import Contract, Game, Seat
from cardprob.preferans.rules.contracts import TRICK_CONTRACTS
from cardprob.wording.preferans.play import PreferansWords

if TYPE_CHECKING:
    from cardprob.core.estimates import Estimate
    from cardprob.preferans import Rules
    from cardprob.preferans.rules.auction import Auction, Call
    from cardprob.preferans.engine.bidding import Bidding, BidWorth, CallAdvice, CallWorth

_RARE = 0.02  # A contract that he names less often is left out of the sentence.


class BiddingWords(PreferansWords):
    def worth(self, worth: BidWorth) -> str:
        """A guess is marked with ≈."""
        if worth.whists is None:
            return "≈" + self.number(worth.guess, signed=True)
        return self.with_margin(worth.whists, 0 if worth.whists.margin >= 5 else 1, signed=True)

    def call(self, call: Call) -> str:
        return self.contract(call) if call else self.say("pass")

    def auction(self, auction: Auction) -> str:
        return ", ".join(map(self.call, auction.calls))

    def of_seat(self, seat: Seat) -> str:
        """As in "the call of …", which takes another case in Russian."""
        names = self.say("the first hand"), self.say("the second hand"), self.say("the third hand")
        return names[seat - 1]

    def heard(self, auction: Auction, seat: Seat) -> list[str]:
        if auction.calls:
            return [self.say("The calls so far: {calls}.", calls=self.auction(auction))]
        unknown = self.say("No calls are given, so the earlier hands may have bid or passed.")
        return [] if seat is Seat.FIRST else [unknown]

    def call_verdict(self, advice: CallAdvice, auction: Auction) -> str:
        """One sentence: what to call."""
        call, up_to = advice.best.call, advice.best.up_to
        if call is None:
            return self.say("Pass.")
        if call.game is Game.MISERE:
            return self.say("Call misère.")
        bid = self.say("“here” ({bid})", bid=call) if call in auction.calls else call
        if auction.after(call).turn is None:
            return self.say("Bid {bid}.", bid=bid)
        if up_to == call:
            return self.say("Bid {bid}, and no higher.", bid=bid)
        return self.say("Bid {bid}, and go on up to {limit}.", bid=bid, limit=up_to)

    def call_name(self, worth: CallWorth) -> str:
        if worth.call and worth.call != worth.up_to:
            return self.say("{bid} up to {limit}", bid=worth.call, limit=worth.up_to)
        return self.call(worth.call)

    def call_whists(self, advice: CallAdvice, whists: Estimate) -> str:
        if advice.guessed:
            return "≈" + self.number(whists.value, signed=True)
        return self.with_margin(whists, 1, signed=True)

    def after_passing(self, advice: CallAdvice) -> str:
        """What a pass is worth, and why."""
        whists = self.call_whists(advice, advice.passing.whists)
        if not advice.defending:
            return self.say("A pass is worth {whists} whists, in an all-pass.", whists=whists)
        if not advice.all_pass:
            return self.say("A pass is worth {whists} whists, in defence.", whists=whists)
        return self.say(
            "A pass is worth {whists} whists. In {chance} of deals an all-pass follows "
            "({all_pass}), and in the rest you defend ({defending}).",
            whists=whists,
            chance=self.percent(advice.all_pass.chance),
            all_pass=self.call_whists(advice, advice.all_pass.whists),
            defending=self.call_whists(advice, advice.defending.whists),
        )

    def close_calls(self, advice: CallAdvice) -> list[str]:
        close = "" if advice.guessed else ", ".join(map(self.call_name, advice.too_close))
        return [self.say("Too close to call: {list}.", list=close)] if close else []

    def call_worths(self, advice: CallAdvice) -> list[list[str]]:
        return [
            [self.say("Your call"), self.say("Whists"), self.say("Wins the bidding")],
            *(
                [
                    self.call_name(worth),
                    self.call_whists(advice, worth.whists),
                    self.percent(worth.wins) if worth.call else "—",
                ]
                for worth in advice.calls
            ),
        ]

    def call_model(self) -> str:
        return self.say(
            "A call’s whists are for the whole deal, whoever wins it. The others hold hands that "
            "fit their calls, and bid on by a model of a sound player; all-passes are simulated."
        )

    def bidding_verdict(self, bidding: Bidding) -> str:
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

    def endings(self, bidding: Bidding) -> str:
        """The contracts that he ends up in."""
        named = [
            f"{self.declared(contract)} {self.percent(bidding.share(chance), 0)}"
            for contract, chance in bidding.contracts.items()
            if chance >= _RARE
        ]
        return self.say("After the talon: {list}.", list=", ".join(named))

    def outs(self, bidding: Bidding) -> list[str]:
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

    def conceding_bid(self, bidding: Bidding, rules: Rules) -> list[str]:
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
            self.call_model(),
        ]
