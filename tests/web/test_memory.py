"""What a browser has stored must open whole in every release."""

import json
import random
import re
from html import unescape

import pytest

from cardprob.preferans import Rules
from tests.web.visits import answered, markup, visit
from web.memory import MOST_RECENT, Memory
from web.tools import REMEMBERED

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
    memory, hands = Memory(REMEMBERED), [f"{a}.{b}.." for a in "AKQJ" for b in "AKQJ"]
    for hand in [*hands, hands[-2]]:
        memory.keep_hand({"hand": hand, "seat": "1", "bid": "6s", "given": ""})
    kept = [question["hand"] for question in Memory(REMEMBERED, memory.text).recent]
    assert kept == [hands[-2], hands[-1], *hands[-3::-1]][:MOST_RECENT]


def test_the_sound_parts_of_damaged_storage_are_kept():
    damaged = STORED.replace("leningrad", "paris").replace('"7h"', "7")
    memory = Memory(REMEMBERED, damaged)
    assert memory.rules == {"players": "4", "stalingrad": "1"}
    assert memory.recent == FORMAT_1["recent"][1:]


@pytest.mark.parametrize(
    "text", ["{", "null", "[" * 10**5, '{"lang": [], "rules": 1, "recent": [0]}'], ids=len
)
def test_nonsense_is_as_good_as_nothing(text):
    assert Memory(REMEMBERED, text).text == Memory(REMEMBERED).text


def test_no_damage_stops_the_page():
    rng = random.Random(1)
    for _ in range(25):
        at = rng.choice([at for at, letter in enumerate(STORED) if letter.isalnum()])
        damaged = STORED[:at] + rng.choice("x7(<") + STORED[at + 1 :]
        assert "a guess Discard" in visit("", stored=damaged)[1]


def test_the_storage_of_a_later_release_is_left_alone():
    later = json.dumps({**FORMAT_1, "format": 2, "more": True})
    assert visit("", ("players", "3"), stored=later)[0].memory.text == later


@pytest.mark.parametrize("query", ["rules=sochi", "hand=AK...", "tool=talon&rules=sochi"])
@pytest.mark.parametrize("tab", ["tables", "bridge-splits", "advice"])
def test_back_to_any_tab_finds_the_rules_that_the_link_brought(query, tab):
    left = visit(query, ("tool", tab), stored=STORED)[0].link
    assert visit(left, ("tool", "advice"), stored=STORED)[0].tool.rules == Rules()


def test_a_links_rules_replace_those_of_an_advice_that_was_open_before():
    app, _ = visit("", ("visit", "tool=talon&rules=sochi"), ("tool", "advice"), stored=STORED)
    assert app.tool.rules == Rules()


def test_a_link_that_names_the_usual_rules_is_passed_on_with_them():
    assert "rules=sochi" in visit("tool=talon&rules=sochi")[0].link
    assert "rules" not in visit("tool=talon")[0].link


@pytest.mark.parametrize(
    ("asked", "rules"),
    [("", Rules()), ("&rules=rostov&whisted_ten=1", Rules("rostov", whisted_ten=True))],
)
def test_a_recent_hand_comes_back_with_its_rules(asked, rules):
    stored = answered(f"hand=AKQJT987.AK.87.&bid=10s{asked}", stored=STORED)[0].memory.text
    app, _ = visit("", stored=stored)
    new, old, _ = map(unescape, re.findall('<button name="ask" value="(.*?)"', markup(app)))
    assert visit("", ("ask", old), stored=stored)[0].tool.rules == app.tool.rules != rules
    app, text = visit("", ("ask", new), stored=stored)
    assert app.tool.rules == rules
    assert f"first hand, 10♠; {rules.convention.title()}, three players" in text
    assert app.memory.rules == FORMAT_1["rules"]
