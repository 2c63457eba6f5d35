"""Links are stored by their users. A link here must open the same question in every release."""

import re

import pytest

from cardprob.preferans import Rules
from tests.web.visits import visit

EVERY_OPTION = (
    "half_whist=0&stalingrad=1&whisted_ten=1&dealer_consolation=0"
    "&responsible_whist=1&greedy_whist=1&always_whist=1"
)


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("hand=AKQ.AKQ.AQ7.AQ7&seat=1", "Rules: Sochi, three players"),
        (
            "hand=AKQ.AKQ.AQ.AQ(..7.7)&seat=3&given=left+has+h+at+least+4&bid=8nt",
            "Given that left has 4+ hearts.",
        ),
        ("hand=Ax.K..&seat=2&bid=misere", "Pick 9 more cards."),
        (f"hand=&seat=1&rules=rostov&players=4&{EVERY_OPTION}", "Rules: Rostov, four players"),
        (
            "tool=layouts&hand=AKQ.AKQ.AKJ.AKQ&event=Qd+singleton+or+doubleton",
            "Layouts, out of 184,75661,490",
        ),
        (
            "tool=layouts&hand=AKQ.AKQ.AKJ.AKQ&event=&given=left+has+Qd&suits=sd&by_side=1&right_played=J...",
            "given that left has ♦Q; right has played ♠J. Layouts in all: 48,620.",
        ),
        (
            "holding=AQ9&versus=&rules=rostov&tools=holdings,advice&theme=dark&accent=8a1538&start=now",
            "exactly Odds over all 184,756 layouts RU EN Holdings Declaring A holding",
        ),
        ("tool=holdings&holding=AQ9&versus=", "74,360 (40.25%)"),
        ("tool=talon&hand=KJ987.J987.A.&wanted=AQ.A..", "♠AQ ♣A60 (25.97%)3 (1.30%)"),
        ("tool=tables&missing=4&vacant=3,1&by_side=1", "3:14100%"),
    ],
)
def test_a_link_opens_its_question_and_is_written_back_the_same(query, shown):
    app, text = visit(query)
    assert shown in text
    assert not app.tool.link_faults
    assert sorted(app.link[1:].split("&")) == sorted(f"{query}&lang=en".split("&"))


def test_house_options():
    assert visit(EVERY_OPTION)[0].tool.rules == Rules(
        half_whist=False,
        stalingrad=True,
        whisted_ten=True,
        dealer_consolation=False,
        responsible_whist=True,
        greedy_whist=True,
        always_whist=True,
    )
    app, _ = visit("greedy_whist=0&stalingrad=1", ("rules", "leningrad"))
    assert app.tool.rules == Rules("leningrad", stalingrad=True)


@pytest.mark.parametrize(
    ("query", "bad", "kept"),
    [
        (
            "hand=AKK&seat=9&bid=7h&players=5&stalingrad=yes&utm=x",
            ["seat", "players", "stalingrad"],
            "hand=AKK&seat=1&bid=7h",
        ),
        ("tool=tables&missing=9&vacant=1", ["missing", "vacant"], "tool=tables&lang"),
        ("tool=chess&seat=2", ["tool"], "seat=2"),
        (
            "tools=advice,chess&theme=dark&accent=red&start=soon&lang=de",
            ["lang", "tools", "accent", "start"],
            "seat=1&theme=dark&lang=en",
        ),
    ],
)
def test_a_bad_part_is_named_and_the_rest_is_kept(query, bad, kept):
    app, text = visit(query)
    assert re.findall("The link’s “(.*?)”", text) == bad
    assert kept in app.link


def test_the_hand_and_what_is_known_go_along_to_the_splits():
    app, _ = visit("hand=AKJ87.K98.K7.AK&given=s+3-0", ("tool", "talon"), ("tool", "layouts"))
    assert app.link == "?tool=layouts&hand=AKJ87.K98.K7.AK&event=&given=s+3-0&lang=en"


def test_a_condition_of_mid_play_stays_with_its_played_cards():
    query = "tool=layouts&given=s+2-2&left_played=J..."
    assert "given" not in visit(query, ("tool", "advice"))[0].link
    assert "given=s+2-2" in visit(query, ("tool", "advice"), ("tool", "layouts"))[0].link


def test_every_kind_of_statement_can_be_tapped_in():
    taps = (
        "relation:≤ n:3 add:and  kind:split suit:d split:3:2 add:and"
        "  kind:holds who:right card:Js add:and  kind:exactly card:Kh add:and"
        "  kind:guarded card:Kd not:1 add:and"
        "  not:0 kind:apart card:Kd card:Kh add:and  remove:1  kind:together card:Jc card:Tc add:or"
    )
    app, _ = visit("tool=layouts&event=", *(f"event.{tap}".split(":", 1) for tap in taps.split()))
    assert app.tool.values["event"] == (
        "(left has at most 3 spades and right has ♠J and (right has exactly ♥Kx)"
        " and not (♦K singleton or doubleton) and ♦K ♥K apart) or ♣J10 in one hand"
    )


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_range_of_lengths_keeps_both_its_ends_in_the_page_and_in_its_link(language):
    app, _ = visit("tool=layouts&hand=AKQ.AKQ.AKJ.AKQ&event=left+has+2-3+spades", language=language)
    for shown in (app, visit(app.link)[0]):
        assert "128700" in re.sub(r"[\s,]", "", shown.page.view.second.head)


def test_the_working_waits_until_it_is_asked_for():
    query = "tool=layouts&hand=AKQ.AKQ.AKJ.AKQ&event=Qd+singleton+or+doubleton"
    assert "51,480" not in visit(query)[1]
    app, text = visit(query, ("working", "1"))
    assert "51,480" in text
    assert app.page.view.trace.checkpoints


def test_tapping_keeps_a_text_that_cannot_be_read_yet():
    app, _ = visit("tool=layouts&event=left+has+Zd", ("event.add", "and"))
    assert app.tool.values["event"] == "left has Zd and left has 4+ spades"


def test_a_long_event_survives_its_link():
    event = "|".join(["l h>3"] * 60)
    assert visit(visit(f"tool=layouts&event={event}")[0].link)[0].state == "done"


def test_a_clubs_rules_reach_the_advice_from_any_tool():
    app, _ = visit("tools=talon,advice&rules=rostov&stalingrad=1", ("tool", "advice"))
    assert app.tool.rules == Rules("rostov", stalingrad=True)


def test_back_returns_from_a_tool_or_a_whole_hand_but_not_from_each_tap():
    taps = [("hand", hand) for hand in ("AKQ.AKQ.AQ7.AQ", "AKQ.AKQ.AQ7.A", "AKQ.AKQ.AQ7.A98")]
    assert visit("", *taps, ("seat", "2"))[0].place == 1
    assert visit("", *taps[:1], ("tool", "tables"), ("by_side", "1"))[0].place == 2


def test_back_returns_from_a_whole_poker_hand_but_not_from_each_tap():
    taps = [("hand", cards) for cards in ("Ah", "", "Qs", "QsQd")]
    assert visit("tool=poker-equity", *taps)[0].place == 1
    assert visit("tool=poker-equity", ("edit", "p2"), ("cell", "72o"))[0].place == 0
