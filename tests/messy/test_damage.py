"""Sound texts, damaged at random, end in a value or in our own error."""

import random

import pytest

from cardprob import InputError
from tests.messy.links import FORMER, damaged_link, open_link
from tests.messy.readers import READERS, damaged
from web.tools import TOOLS


@pytest.mark.parametrize("name", READERS)
def test_no_damage_gives_a_traceback(name):
    (read, texts), rng, refused = READERS[name], random.Random(0), 0
    for text in texts:
        read(text)
    for _ in range(200):
        try:
            read(damaged(rng, rng.choice(texts)))
        except InputError as error:
            refused += bool(str(error))
    assert 0 < refused < 200


@pytest.mark.parametrize("tool", [*TOOLS, *FORMER])
@pytest.mark.slow
def test_no_link_stops_the_page(tool, caplog):
    rng = random.Random(0)
    complaints = [open_link(damaged_link(rng, tool)) for _ in range(8)]
    assert any(complaints)
    assert not caplog.records
