"""How far a forecast may be wrong, and what is left of a chance once that is allowed for."""

from typing import NamedTuple, Self

import numpy as np

from cardprob.core.errors import InputError
from cardprob.core.estimates import Z95
from cardprob.tennis.chance import Chance, logistic, logit


class Caution(NamedTuple):
    """Measured on matches that the model had not seen."""

    miss: float  # How far its forecasts were from what happened, in logits.
    # Where the model and the odds differed, the share of the difference that proved real, at the
    # low end of its interval. None if there were too few odds to tell.
    trust: float | None = None
    overround: float = 1  # The sum of the two chances that those odds implied.

    def checked(self) -> Self:
        """For one that was read from a file or a link."""
        sound = self.miss >= 0, 0 <= (self.trust or 0) <= 1, self.overround >= 1
        if not all(sound):
            name = self._fields[sound.index(False)]
            raise InputError("The figure in the column “{name}” is impossible.", name=name)
        return self

    def interval(self, chance: Chance, doubt: Chance) -> tuple[Chance, Chance]:
        """`doubt` is how far the ratings' deviations move the chance's logit."""
        reach = Z95 * np.hypot(doubt, self.miss)
        return logistic(logit(chance) - reach), logistic(logit(chance) + reach)

    def safe_chance(self, chance: Chance, doubt: Chance, odds: Chance) -> Chance:
        """
        >>> round(float(Caution(0.1, trust=0).safe_chance(0.6, 0.3, odds=2.5)), 3)
        0.4
        """
        if self.trust is None:
            return self.interval(chance, doubt)[0]
        market = logit(1 / (odds * self.overround))
        return np.minimum(logistic(market + self.trust * (logit(chance) - market)), chance)


class Review(NamedTuple):
    """What fitted ratings add to one match, so that a bet on it can be judged."""

    gaps: tuple[float, float]  # By the rating of results, and by the file's other columns.
    caution: Caution
    unrated: tuple[str, ...] = ()  # Names that were taken for newcomers.
