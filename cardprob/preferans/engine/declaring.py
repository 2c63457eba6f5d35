"""`advise`: the exact advice for twelve cards, with what the engine can add to it."""

from dataclasses import replace
from functools import partial

from cardprob.core.arguments import Natural, checked
from cardprob.core.jobs import Job, Round, Rounds, relay, showing
from cardprob.preferans.declarer.advice import Advice, Twelve, advise_twelve
from cardprob.preferans.declarer.advice.entrants import Entrants
from cardprob.preferans.odds.events.statements import Event
from cardprob.preferans.rules.auction import Auction, bid_or_lowest, winning_bid
from cardprob.preferans.rules.contracts import MISERE, Contract, Seat
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.pack import Hand

_ALL_BUT_DONE = 0.999  # Of the progress bar.


@checked
def advise(
    hand: Hand,
    seat: Seat,
    *,
    bid: Contract | None = None,
    rules: Rules = Rules(),  # noqa: B008
    given: Event | None = None,
    auction: Auction = Auction(),  # noqa: B008
    seed: Natural = 0,
    open_cards: bool = False,
) -> Job[Advice]:
    """Ranks every discard from twelve cards, with every contract open after `bid`, by net whists.

    The bid is the one that won the `auction`, or else the lowest that the rules allow. The calls
    make some layouts likelier than others, so with them the figures are sampled. Unless
    `open_cards`, it also finds what the best choice is worth against defenders who cannot see his
    cards or, for a misère, the best mix of discards.

    >>> from cardprob.preferans import read_contract, read_hand
    >>> job = advise(read_hand("AKQJT987.AK.87."), Seat.FIRST, bid=read_contract("10s"))
    >>> best = job.result().best
    >>> print(best.discard, best.contract, best.chance.value)
    ..87. 10s 1.0
    """
    if auction.calls:
        bid = winning_bid(auction, seat, rules, bid).contract
    twelve = Twelve.checked(hand, seat, bid_or_lowest(bid, rules), rules, given)
    return Job(partial(_rounds, twelve, auction, seed, open_cards))


def _rounds(twelve: Twelve, auction: Auction, seed: int, open_cards: bool) -> Rounds[Advice]:
    # The network is imported only where it is needed, so that the exact advice never waits for it.
    layouts = None
    if auction.calls and twelve.bid != MISERE:  # Nearly every hand passes over a misère.
        from cardprob.preferans.engine.twelve import likely_layouts

        guessed = None if twelve.given else Entrants(twelve).first_advice()
        layouts = yield from showing(guessed, likely_layouts(twelve, auction, seed))
    advice = yield from relay(advise_twelve(twelve, seed, open_cards, layouts), lambda early: early)
    if not open_cards and twelve.bid != MISERE:
        job = with_practical_worth(advice, twelve, auction, seed)
        advice = yield from showing(
            replace(advice, progress=_ALL_BUT_DONE), relay(job, lambda _: None)
        )
    yield Round(advice)


def with_practical_worth(
    advice: Advice,
    twelve: Twelve,
    auction: Auction = Auction(),  # noqa: B008
    seed: int = 0,
) -> Job[Advice]:
    """The advice, with what its best choice is worth against defenders who cannot see."""

    def rounds() -> Rounds[Advice]:
        from cardprob.preferans.engine.twelve import practical_worth

        worth = yield from practical_worth(twelve, advice.best, auction, seed)
        yield Round(replace(advice, practical=worth))

    return Job(rounds)
