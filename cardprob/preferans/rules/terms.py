"""What the players agree on for a whole evening, beyond the rules of one deal."""

from dataclasses import dataclass, replace
from typing import Annotated

from cardprob.core.arguments import Between, check_fields
from cardprob.core.errors import InputError
from cardprob.preferans.rules.house import TRICK_PRICES, Rules
from cardprob.preferans.rules.state import State

MOST_POOL, MOST_STEPS = 1000, 10
OPENING_LEVELS = range(6, 9)


@dataclass(frozen=True)
class Terms:
    """The agreed pool, and how all-passes in a row raise the stakes.

    `prices` are the points for a trick in the first all-pass of a run, the second and so on, and
    `lowest_bids` are the levels in the same deals. The last figure holds for the rest of the run.
    If there are none, each deal keeps what its own rules say.
    """

    pool: Annotated[int, Between(1, MOST_POOL)] | None = None
    prices: tuple[Annotated[int, Between(TRICK_PRICES[0], TRICK_PRICES[-1])], ...] = ()
    lowest_bids: tuple[Annotated[int, Between(OPENING_LEVELS[0], OPENING_LEVELS[-1])], ...] = ()
    any_contract_ends_run: bool = False  # Otherwise only one that is made does.

    def __post_init__(self) -> None:
        check_fields(self)
        if max(len(self.prices), len(self.lowest_bids)) > MOST_STEPS:
            raise InputError("A run of all-passes has up to {n} steps.", n=MOST_STEPS)


def rules_in_run(rules: Rules, terms: Terms, run: int) -> Rules:
    """The rules of a deal that follows so many all-passes in a row.

    >>> rules = rules_in_run(Rules(), Terms(prices=(1, 2, 4), lowest_bids=(6, 7, 7)), 5)
    >>> rules.trick_price, rules.bids_from_seven
    (4, True)
    """
    if terms.prices:
        rules = replace(rules, trick_price=terms.prices[: run + 1][-1])
    if terms.lowest_bids:
        level = terms.lowest_bids[: run + 1][-1]
        rules = replace(rules, bids_from_seven=level == 7, bids_from_eight=level == 8)
    return rules


def run_after(deal: State, terms: Terms, run: int) -> int:
    """The all-passes in a row after a deal that is over. A contract that fails adds none."""
    assert deal.score
    if not deal.declarer:
        return run + 1
    is_made = deal.score.pool[deal.declarer - 1] > 0
    return 0 if is_made or terms.any_contract_ends_run else run


def with_stakes_of(other: Rules, rules: Rules) -> Rules:
    """The rules, with the other's price of a trick and lowest bid."""
    return replace(
        rules,
        trick_price=other.trick_price,
        bids_from_seven=other.bids_from_seven,
        bids_from_eight=other.bids_from_eight,
    )
