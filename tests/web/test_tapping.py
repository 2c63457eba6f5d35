"""A reader who taps whatever he sees. Nothing may crash, and his link must bring it all back."""

import random
import re
from html import unescape

import pytest

from tests.preferans.dealt import random_deal
from tests.web.seated import Seated
from tests.web.visits import markup
from web.links import write_link
from web.pages.preferans.table.example import EXAMPLE

_BUTTON = re.compile(r'<button [^>]*?name="(\w+)"(?: value="([^"]*)")?(?![^>]* disabled)')
_OFTEN = ("card", "word", "tricks", "declarer", "contract", "defence", "taken", "write", "score")
_EVENING = "evening format: 1\nplayers: A, B, C, D\nrules: leningrad, 4 players\npool: 4\n"
STARTS = [
    {"tool": "table"},
    {"tool": "table", "record": EXAMPLE, "at": "9"},
    {"tool": "bidding", "hand": "K8.AJ97.KT8.9", "seat": "2"},
    {"tool": "all-pass", "players": "4"},
    {"tool": "sheet", "record": _EVENING},
]


def wander(reader, rng, taps):
    for _ in range(taps):
        page = markup(reader.app).removeprefix(reader.app.page.header)
        buttons = [(name, unescape(value)) for name, value in _BUTTON.findall(page)]
        weights = [6 if name in _OFTEN else 1 for name, _ in buttons]
        if reader.app.page.form.picker and rng.random() < 0.7:
            taken = reader.app.page.form.picker.marks
            free = [card for hand in random_deal(rng.randrange(9)).hands for card in hand]
            reader.use("hand", " ".join([str(card) for card in free if card not in taken][:10]))
        else:
            reader.use(*rng.choices(buttons, weights)[0])
        yield


@pytest.mark.parametrize("seed", range(len(STARTS)))
def test_any_taps_leave_a_page_that_its_link_restores(seed):
    with Seated(write_link(STARTS[seed % len(STARTS)])) as reader:
        for count, _ in enumerate(wander(reader, random.Random(seed), 60)):
            if count % 6 == 0:
                with Seated(reader.app.link, stored=reader.app.memory.text) as reloaded:
                    assert not reloaded.app.tool.link_faults
                    assert reloaded.app.link == reader.app.link
