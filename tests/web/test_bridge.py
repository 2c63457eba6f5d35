import pytest

from tests.bridge.test_notation import HANDS, PBN
from tests.web.visits import visit
from web.links import read_link

SOUTH = "south=KJ975.K4.Q83.762"


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("bridge-splits&vacant=11,6&first=5-3&second=4-2", "5-342.08%4-246.66%"),
        ("bridge-splits&vacant=&missing=4&by_side=1", "3:146.22%24.87%"),
        ("bridge-tables&range=15-17", "points 15–17: 10.10%"),
        ("bridge-tables&table=losers&loose=1", "The loose count"),
        ("bridge-tables&table=patterns", "13-0-0-0440.00000000063%"),
        (f"bridge-chances&{SOUTH}&given=balanced+15-17&event=we+8%2B+spades", "71.15%"),
        ("bridge-chances&event=balanced+15-17", "30,897,212,184"),
    ],
)
def test_a_link_opens_its_question_and_is_written_back_the_same(query, shown):
    app, text = visit(f"tool={query}")
    assert shown.replace(" ", "") in text.replace(" ", "")
    assert app.link == f"?tool={query}&lang=en"


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("bridge-splits&missing=8,6&vacant=3,4", "14 missing cards do not fit into 7"),
        ("bridge-splits&missing=8,6&first=3-2", "“3-2” is not a split of 8"),
        ("bridge-suit&north=AJ9&south=J2", "J appears twice"),
        ("bridge-suit&north=AJ9&vacant=north+3", "“north” at position 1"),
        ("bridge-chances&north=A...&south=A...", "♠A appears twice"),
        ("bridge-chances&west=AKQJT98765432.2..", "has 14"),
        ("bridge-chances&given=41+points", "impossible"),
    ],
)
def test_a_fault_is_named_and_the_link_keeps_what_was_typed(query, cause):
    app, text = visit(f"tool={query}")
    assert cause in text
    assert app.tool.state == "error"
    assert read_link(f"tool={query}").items() - read_link(app.link).items() <= {("missing", "8,6")}


def test_a_cleared_form_does_not_come_back_as_the_example():
    app, _ = visit("tool=bridge-suit", ("north", ""), ("south", ""))
    assert "Tap the cards." in visit(app.link)[1]


def test_a_tapped_rank_moves_between_the_holdings():
    app, _ = visit(
        "tool=bridge-suit", ("south.rank", "11"), ("north.rank", "10"), ("south.rank", "2")
    )
    assert "north=AT9&south=J43" in app.link


def test_lines_are_tapped_together_from_splits():
    taps = ("first", "4-4"), ("by_side", "1"), ("second", "2:4"), ("vacant.1", "13")
    app, text = visit("tool=bridge-splits", *taps)
    assert "vacant=11,13&first=4-4,5-3&second=4:2" in app.link
    assert "The first line is better." in text


def test_a_pasted_deal_fills_the_hands_and_a_broken_one_leaves_them():
    second = PBN.replace("W:", "N:")
    app, text = visit("tool=bridge-chances", ("record", f"{PBN}\n{second}"), ("event", "west ♠K"))
    assert read_link(app.link).items() >= {"north": HANDS["N"], "hide": "EW"}.items()
    assert "Chance50.00%" in text.replace(" ", "")

    actions = ("record", f"{PBN}\n{second}"), ("board", "1"), ("record", PBN.replace("AJ5", "AJ9"))
    app, text = visit("tool=bridge-chances", *actions, ("see.E", "1"))
    assert read_link(app.link).items() >= {"north": HANDS["W"], "hide": "W"}.items()
    assert "Line 5: ♠9 appears twice." in text


def test_a_tapped_statement_applies_to_all_that_was_typed():
    taps = ("draft.who", "ns"), ("draft.what", "♠"), ("draft.least", "8"), ("add", "event")
    app, _ = visit("tool=bridge-chances&event=balanced+or+5+hearts", *taps)
    assert app.tool.values["event"] == "(balanced or 5 hearts) and North-South: ♠ ≥ 8"


def test_the_example_changes_language_and_the_players_words_do_not():
    app, _ = visit("tool=bridge-chances", ("event", "5+ spades"), ("lang", "ru"))
    assert (app.tool.values["given"], app.tool.values["event"]) == (
        "у партнёра равномер 15-17",
        "5+ spades",
    )
