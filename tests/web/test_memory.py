"""What a browser has stored must open whole in every release."""

import json
import random

import pytest

from cardprob.preferans import Rules
from tests.web.visits import visit
from web.memory import MOST_RECENT, Memory

FORMAT_1 = {
    "format": 1,
    "lang": "en",
    "rules": {"rules": "leningrad", "players": "4", "stalingrad": "1"},
    "recent": [
        {"hand": "QT9.AKJ7..AKQ97", "seat": "3", "bid": "7h", "given": "left has c at least 3"},
        {"hand": "AKQ.AKQ.AQ.AQ(..9.7)", "seat": "1", "bid": "6s", "given": ""},
    ],
}
STORED = json.dumps(FORMAT_1)


def test_format_1_opens_whole():
    app, text = visit("", stored=STORED)
    assert app.tool.rules == Rules("leningrad", 4, stalingrad=True)
    assert "♠Q109 ♣AKJ7 ♦— ♥AKQ97 third hand, 7♥" in text
    assert json.loads(app.memory.text) == FORMAT_1


def test_a_link_means_the_same_whatever_is_stored_and_changes_nothing():
    for query, rules in ("hand=AK...", Rules()), ("rules=rostov", Rules("rostov")):
        app, _ = visit(query, stored=STORED)
        assert (app.tool.rules, app.memory.text) == (rules, STORED)


def test_rules_and_language_are_stored_when_chosen():
    app, _ = visit("", ("players", "4"), ("lang", "ru"))
    assert json.loads(app.memory.text) == {
        "format": 1,
        "lang": "ru",
        "rules": {"players": "4"},
        "recent": [],
    }


def test_the_latest_hands_are_kept_once_each():
    memory, hands = Memory(), [f"{a}.{b}.." for a in "AKQJ" for b in "AKQJ"]
    for hand in [*hands, hands[-2]]:
        memory.keep_hand({"hand": hand, "seat": "1", "bid": "6s", "given": ""})
    kept = [question["hand"] for question in Memory(memory.text).recent]
    assert kept == [hands[-2], hands[-1], *hands[-3::-1]][:MOST_RECENT]


def test_the_sound_parts_of_damaged_storage_are_kept():
    damaged = STORED.replace("leningrad", "paris").replace('"7h"', "7")
    memory = Memory(damaged)
    assert memory.rules == {"players": "4", "stalingrad": "1"}
    assert memory.recent == FORMAT_1["recent"][1:]


@pytest.mark.parametrize(
    "text", ["{", "null", "[" * 10**5, '{"lang": [], "rules": 1, "recent": [0]}'], ids=len
)
def test_nonsense_is_as_good_as_nothing(text):
    assert Memory(text).text == Memory().text


def test_no_damage_stops_the_page():
    rng = random.Random(1)
    for _ in range(25):
        at = rng.choice([at for at, letter in enumerate(STORED) if letter.isalnum()])
        damaged = STORED[:at] + rng.choice("x7(<") + STORED[at + 1 :]
        assert "Dealing out the layouts" in visit("", stored=damaged)[1]


def test_the_storage_of_a_later_release_is_left_alone():
    later = json.dumps({**FORMAT_1, "format": 2, "more": True})
    assert visit("", ("players", "3"), stored=later)[0].memory.text == later
