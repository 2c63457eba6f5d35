"""What one bet is worth, to make or to call. Values are in chips, relative to folding."""

from dataclasses import dataclass

from cardprob.core.arguments import check_fields
from cardprob.core.errors import InputError


@dataclass(frozen=True)
class Decision:
    """`pot` is without the bet. `implied` is won on top, later, if the call wins.

    >>> Decision(pot=80, bet=20).equity_to_call
    0.16666666666666666
    """

    pot: float
    bet: float
    equity: float = 0  # At a showdown.
    folds: float = 0  # How often the opponent folds to our bet.
    implied: float = 0

    def __post_init__(self) -> None:
        check_fields(self)
        if self.implied < 0:
            raise InputError("What is won later cannot be below 0.")
        if self.bet <= 0 or self.pot < 0:
            raise InputError(
                "The bet must be above 0, and a pot that includes it cannot be smaller."
            )
        if not (0 <= self.equity <= 1 and 0 <= self.folds <= 1):
            raise InputError("A chance must be from 0 to 100%.")

    @property
    def values(self) -> dict[str, float]:
        """A call faces the opponent's bet. In the last three nobody has bet yet."""
        return {
            "fold": 0,
            "call": self._called + self.equity * self.implied,
            "check": self.equity * self.pot,
            "bluff": self.folds * self.pot - (1 - self.folds) * self.bet,
            "semi_bluff": self.folds * self.pot + (1 - self.folds) * self._called,
        }

    @property
    def equity_to_call(self) -> float:
        """The pot odds."""
        return self.bet / (self.pot + 2 * self.bet)

    @property
    def implied_to_call(self) -> float | None:
        """What must be won later for a call to break even; None if no sum would do."""
        return max(-self._called / self.equity, 0) if self.equity else None

    @property
    def folds_to_bluff(self) -> float:
        return self.bet / (self.pot + self.bet)

    @property
    def folds_to_semi_bluff(self) -> float:
        return self._folds_for(0)

    @property
    def folds_to_beat_a_check(self) -> float:
        return self._folds_for(self.values["check"])

    @property
    def fold_equity(self) -> float:
        """What the opponent's folds add to our bet."""
        return self.values["semi_bluff"] - self._called

    @property
    def _called(self) -> float:
        return self.equity * (self.pot + 2 * self.bet) - self.bet

    def _folds_for(self, value: float) -> float:
        return (value - self._called) / (self.pot - self._called) if value > self._called else 0
