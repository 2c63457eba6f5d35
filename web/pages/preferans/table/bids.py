"""The worth of the bids as a chart, as marks on the talon's cards, and as a report."""

from cardprob.preferans.declarer import BidWorth
from cardprob.preferans.engine import Bidding
from cardprob.preferans.rules import MISERE
from cardprob.wording.language import Table
from web.pages.preferans.base import PreferansPage
from web.report import Report
from web.view import Gain, Gains, Marks

_SHALLOWEST = 30  # Whists. The chart shows losses at least this deep.


def in_rows(bidding: Bidding) -> list[BidWorth]:
    """Misère comes last, so that the others fall in one run."""
    return sorted(bidding.bids, key=lambda worth: worth.bid == MISERE)


def gains(words: PreferansPage, bidding: Bidding) -> Gains:
    bars = [
        Gain(
            key=str(worth.bid),
            name=words.contract(worth.bid),
            group=str(worth.bid.level or words.contract(worth.bid)),
            value=worth.value,
            estimate=worth.whists,
            chosen=worth is bidding.chosen,
        )
        for worth in in_rows(bidding)
    ]
    values = [bar.value for bar in bars]
    # The first loss shows whole, and the hopeless bids do not flatten the rest.
    first_loss = next((-value for value in values if value < 0), 0)
    floor = -max(_SHALLOWEST, 1.5 * first_loss, *values)
    return Gains("bid", bars, floor, lambda whists: words.number(whists, signed=bool(whists)))


def marks(bidding: Bidding) -> Marks:
    outs = bidding.outs if bidding.chosen.bid == MISERE else ()
    return dict.fromkeys(bidding.helpers, "helps") | dict.fromkeys(outs, "clears")


def bidding_report(words: PreferansPage, bidding: Bidding) -> Report:
    say, chosen = words.say, bidding.chosen
    lines = [
        *words.known_hands(bidding.state),
        *words.story(bidding.state),
        *([] if bidding.progress == 1 else [say("The count is not finished.")]),
        words.recommendation(bidding),
        words.bidding_verdict(bidding),
        words.bid_prospects(chosen),
        *(words.outs(bidding) if chosen.bid == MISERE else [words.endings(bidding)]),
        words.bidding_basis(chosen),
    ]
    bids = [[say("Bid"), say("Whists"), "±", say("Chance")]]
    for worth in bidding.bids:
        whists, _, margin = words.worth(worth).partition("±")
        chance = words.percent(worth.chance) if worth.chance else ""
        sureness = margin.strip() or (say("exact") if worth.whists else say("a guess"))
        bids.append([words.contract(worth.bid), whists.strip(), sureness, chance])
    return Report(lines, [words.choices_table(bidding), bids], lambda: [_talons(words, bidding)])


def _talons(words: PreferansPage, bidding: Bidding) -> Table:
    rows = [
        [words.cards(plan.talon), words.cards(plan.discard), words.declared(plan.contract)]
        for plan in bidding.talons
        if plan.chance
    ]
    return [[words.say("Talon"), words.say("Discard"), words.say("Contract")], *rows]
