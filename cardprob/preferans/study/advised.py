"""Whether a declaration follows the advice for twelve cards, which the review never blames."""

from cardprob.preferans.declarer.advice.entrants import Entrants, Twelve
from cardprob.preferans.rules.acts import Declaration
from cardprob.preferans.rules.contracts import MISERE, Game
from cardprob.preferans.rules.pack import NO_CARDS, Hand
from cardprob.preferans.rules.state import State
from cardprob.preferans.solver.lines import Line
from cardprob.preferans.solver.misere.hunches import likely_mix
from cardprob.preferans.solver.plans import distinct_discards, same_discard

_AS_GOOD = 1.0  # Whists. The estimator cannot tell closer choices apart.


def twelve_of(moment: State) -> Twelve:
    """The question that declarer faces."""
    assert moment.won
    seat, bid = moment.won
    return Twelve(moment.held(seat) or Hand(), seat, bid, moment.rules)


def is_advised(moment: State, made: Declaration) -> bool:
    """By the estimator: it is about the best against defenders who make no mistake."""
    twelve = twelve_of(moment)
    if made.contract == MISERE:
        line = Line(twelve.hand, NO_CARDS, Game.MISERE, twelve.seat)
        discards = [*likely_mix(line, distinct_discards(twelve.hand)).discards]
    else:
        choices = Entrants(twelve).first_advice().choices
        good = (each for each in choices if each.whists.value >= choices[0].whists.value - _AS_GOOD)
        discards = [each.discard for each in good if each.contract == made.contract]
    return any(same_discard(twelve.hand, discard, made.discard) for discard in discards)
