"""How far a forecast may be wrong, and what is left of a chance once that is allowed for."""

from typing import NamedTuple, Self

import numpy as np

from cardprob.core.errors import InputError
from cardprob.core.estimates import Z95
from cardprob.tennis.chance import Chance, logistic, logit

FEWEST_ODDS = 300  # Tried matches, to measure the model against their odds.
ENOUGH_RESULTS = 400  # They give that many, though a file's first fifth is not tried.


class Caution(NamedTuple):
    """Measured on matches that the model had not seen."""

    miss: float  # How far its forecasts were from what happened, in logits.
    # Where the model and the odds differed, the share of the difference that proved real, at the
    # low end of its interval. None if there were too few odds to tell.
    trust: float | None = None
    overround: float = 1  # The sum of the two chances that those odds implied.

    def checked(self) -> Self:
        """For one that was read from a file or a link."""
        sound = self.miss >= 0, 0 <= (self.trust or 0) <= 1, 1 <= self.overround < 2
        if not all(sound):
            name = self._fields[sound.index(False)]
            raise InputError("The figure for “{name}” is impossible.", name=name)
        return self

    def interval(self, chance: Chance, doubt: Chance) -> tuple[Chance, Chance]:
        """`doubt` is how far the ratings' deviations move the chance's logit."""
        reach = Z95 * np.hypot(doubt, self.miss)
        return logistic(logit(chance) - reach), logistic(logit(chance) + reach)

    def implied(self, odds: Chance) -> Chance:
        """The bookmaker's chance, as a logit. A power takes more of his margin off the outsider.

        >>> caution = Caution(0, overround=1.05)
        >>> [round(float(logistic(caution.implied(odds))), 3) for odds in (2 / 1.05, 10)]
        [0.5, 0.084]
        """
        return logit(odds ** (np.log(2) / np.log(self.overround / 2)))

    def safe_chance(self, chance: Chance, odds: Chance) -> Chance:
        """Our chance, drawn towards the odds: a bet tempts most just where the model errs most.

        With no trust, the odds are believed.
        """
        market = self.implied(odds)
        return np.minimum(logistic(market + (self.trust or 0) * (logit(chance) - market)), chance)


class Review(NamedTuple):
    """What fitted ratings add to one match, so that a bet on it can be judged."""

    shifts: tuple[float, float]  # A `Matchup`'s by results alone, and by the file's other columns.
    caution: Caution
    stretch: float = 1  # In five sets, the gap between the players is this many times as wide.
    unrated: tuple[str, ...] = ()  # Names that were taken for newcomers.
    lacks_surface: bool = False  # The ratings tell surfaces apart, and none was given.
