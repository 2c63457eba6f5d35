"""How often a plan comes to each of its second rounds."""

from collections import Counter

from cardprob.bridge.pack import Seat
from cardprob.bridge.suits.cards import Ranks
from cardprob.bridge.suits.plans import Plan


def first_round_counts(plan: Plan) -> Counter[tuple[Ranks, Ranks]]:
    """Of the deals that the plan wins, how many start with each pair of defenders' cards.

    The defence here is the plain one: second hand plays low, and fourth hand wins as cheaply as
    he can. That only orders the cases; the plan itself holds against any defence.
    """
    counts = Counter[tuple[Ranks, Ranks]]()
    if not (play := plan.play):
        return counts
    for west, east, _, share, _ in (layout for layout in plan.layouts if layout.won):
        second, fourth = (west, east) if play.seat is Seat.SOUTH else (east, west)
        reply = next(reply for reply in play.replies if _is_from(second[-1:], reply.second))
        ours = max(play.lead, reply.third or play.lead)
        winners = tuple(rank for rank in fourth if rank > ours > min(second, default=0))
        card = (winners or fourth)[-1:]
        run = next(run for run, _ in reply.sequels if _is_from(card, run))
        counts[reply.second, run] += share.count
    return counts


def _is_from(card: Ranks, run: Ranks) -> bool:
    """Both are empty for a defender who shows out."""
    return card[0] in run if card else not run
