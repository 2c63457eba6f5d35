"""Names, arguments, flags, JSON keys and link parameters, once released, are there for good."""

import pytest

from tests.promises import surface

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def today():
    return surface.today()


def lacking(promised, kept):
    gaps = {head: set(names) - set(kept.get(head, ())) for head, names in promised.items()}
    return {head: names for head, names in gaps.items() if names or head not in kept}


def test_all_that_was_released_is_still_there(today):
    assert lacking(surface.released(), today) == {}


def test_nothing_becomes_public_unnoticed(today):
    assert lacking(today, surface.released()) == {}, "see tests/promises/surface.py"


def test_no_released_call_needs_a_new_argument(today):
    calls = {head: names for head, names in surface.released().items() if head.endswith("()")}
    for head, names in calls.items():
        assert {name for name in today[head] if not name.endswith("?")} <= set(names), head
