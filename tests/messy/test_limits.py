"""The limits that docs/webmaster.md states."""

import pytest

from cardprob import InputError, bridge, poker, preferans, tennis
from tests.messy.readers import READERS

FILES = ("results", "ratings", "fixtures")
LONGER = {"player": 30_000, "bets": 2000, "record": 5_000_000, "deal record": 1000}
LONGER["evening"] = LONGER["deal record"]  # Of one line.


@pytest.mark.parametrize("name", [name for name in READERS if name not in FILES])
def test_a_text_that_is_too_long_is_refused_unread(name):
    read, _ = READERS[name]
    with pytest.raises(InputError, match=f"longer than {LONGER.get(name, 500)} "):
        read("7" * (LONGER.get(name, 500) + 1))


@pytest.mark.parametrize(
    ("read", "statement"), [(preferans.read_event, "s 3-2"), (bridge.read_condition, "balanced")]
)
@pytest.mark.parametrize(("before", "after"), [("(", ")"), ("not ", "")])
def test_twelve_levels_of_nesting(read, statement, before, after):
    read(before * 12 + statement + after * 12)
    with pytest.raises(InputError, match="deeper than 12"):
        read(before * 13 + statement + after * 13)


def test_too_many_fixtures_or_players():
    with pytest.raises(InputError, match="more than 5000 rows"):
        tennis.price_fixtures("player_a,player_b,point_a,point_b\n" + "X,Y,60,60\n" * 5001)
    with pytest.raises(InputError, match="two to nine"):
        poker.equity([poker.read_range("random")] * 10)
