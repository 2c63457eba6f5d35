import re
from urllib.parse import unquote

import pytest

from cardprob.bridge import Known, Seat, read_boards, read_condition, read_hand
from tests.bridge.test_notation import HANDS, PBN
from tests.web.visits import answered, markup, visit
from web.links import read_link
from web.pages.bridge.base import BridgePage
from web.pages.bridge.chances.tool import ChancesTool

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
        ("bridge-suit&north=AJ9&vacant=north+3", "“north” is not understood"),
        ("bridge-chances&north=A...&south=A...", "♠A appears twice"),
        ("bridge-chances&west=AKQJT98765432.2..", "has 14"),
        ("bridge-chances&given=41+points", "impossible"),
    ],
)
def test_a_fault_is_named_and_the_link_keeps_what_was_typed(query, cause):
    app, text = visit(f"tool={query}")
    assert cause in text
    assert app.state == "error"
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
    assert "Play for 4-4 or 5-3 in the first suit." in text


def test_a_pasted_deal_fills_the_hands_and_a_broken_one_leaves_them():
    second = PBN.replace("W:", "N:")
    app, text = visit("tool=bridge-chances", ("record", f"{PBN}\n{second}"), ("event", "west ♠K"))
    assert read_link(app.link).items() >= {"north": HANDS["N"], "hide": "EW"}.items()
    assert "Chance50.00%" in text.replace(" ", "")

    actions = ("record", f"{PBN}\n{second}"), ("board", "1"), ("record", PBN.replace("AJ5", "AJ9"))
    app, text = visit("tool=bridge-chances", *actions, ("see.E", "1"))
    assert read_link(app.link).items() >= {"north": HANDS["W"], "hide": "W"}.items()
    assert "Line 5: ♠9 appears twice." in text


def test_a_corrupt_board_is_named_and_the_next_one_opens():
    corrupt = PBN.replace("AJ5", "AJ9").replace('"2"', '"1"')
    app, text = visit("tool=bridge-chances", ("record", f"{corrupt}\n{PBN}"))
    assert read_link(app.link)["north"] == HANDS["N"]
    assert "Board 1 is skipped. Line 5: ♠9 appears twice." in text


def test_a_tapped_statement_applies_to_all_that_was_typed():
    taps = ("draft.who", "ns"), ("draft.what", "♠"), ("draft.least", "8"), ("add", "event")
    app, _ = visit("tool=bridge-chances&event=balanced+or+5+hearts", *taps)
    assert app.tool.values["event"] == "(balanced or 5 hearts) and North-South have 8+ ♠"


def test_the_headline_is_the_players_question_and_stays_text():
    app, text = visit("tool=bridge-chances", ("event", "does partner have  3-card support?"))
    assert "Does partner have 3-card support? Chance71.15% Read as: North has 3+ ♠." in text
    app, text = visit("tool=bridge-chances", ("event", "hcp(north) > 15 // <b>"))
    assert ("hcp(north) > 15 // <b>" in text, "<b>" in app.page.view.first.head) == (True, False)


@pytest.mark.parametrize("name", ["event", "given"])
def test_a_missing_suit_is_marked_in_the_text_that_lacks_it(name):
    app, _ = visit("tool=bridge-chances", (name, "we have 2 of the top 3"))
    assert re.findall(r'id="(\w+)-text"[^>]*aria-invalid="true"', markup(app)) == [name]


def test_the_example_changes_language_and_the_players_words_do_not():
    app, _ = visit("tool=bridge-chances", ("event", "5+ spades"), ("lang", "ru"))
    assert (app.tool.values["given"], app.tool.values["event"]) == (
        "у партнёра равномер 15-17",
        "5+ spades",
    )


def test_clear_leaves_nothing_that_shapes_the_next_answer():
    next_hand = ("hand", "AKQ2.432.432.432"), ("event", "north has ♠J")
    earlier = ("record", PBN), ("given", "north 5+ spades"), ("edit", "west")
    app, text = visit("tool=bridge-chances", *earlier, ("clear", ""), *next_hand)
    assert read_link(app.link).keys() == {"tool", "south", "event", "lang"}
    assert "Chance33.33%" in text.replace(" ", "")


def test_the_examples_statements_go_with_its_hand_and_the_players_stay():
    app, _ = visit("tool=bridge-chances", ("event", "north has ♠J"), ("hand", ""))
    assert (app.tool.values["given"], app.tool.values["event"]) == ("", "north has ♠J")


def test_a_suit_is_not_called_exact_before_it_has_a_plan():
    query = "tool=bridge-suit&north=AJTxx&south=xxxx"
    assert "badge exact" not in markup(visit(query)[0])
    app, text = answered(query)
    assert "badge exact" in markup(app)
    assert "lowest cards: 7 6 5 4 3 2" in text


def test_the_page_says_whether_the_xs_matter():
    query = "tool=bridge-chances&south=AKxxx.AKQ.AKQ.AK&event=north+has+"
    assert "does not matter which" in visit(query + "♠Q")[1]
    assert "depends on which small cards" in visit(query + "♠2")[1]


def test_a_board_number_on_two_deals_is_remarked():
    record = f"{PBN}\n{PBN.replace('W:', 'N:')}"
    assert "board number 2: see places 1, 2" in visit("tool=bridge-chances", ("record", record))[1]


@pytest.mark.parametrize("east", ["A74.4.KJ84.J8432", "A74.4.KJ84.J843"])
def test_a_card_missing_from_a_board_leaves_its_fit_certain(east):
    record = f"N:T65.KT93.95.K65 {east} KJ9.AQJ76.Q6.T97 Q832.85.AT732.AQ"
    _, text = visit("tool=bridge-chances", ("record", record), ("event", "we have 9+ hearts"))
    assert "Chance100%" in text.replace(" ", "")
    _, text = visit("tool=bridge-chances", ("record", record), ("event", "we have 10 hearts"))
    # With ♣2 missing too, either of the two cards may be North's.
    is_forced = east.endswith("2")
    assert ("Chance100%" if is_forced else "Chance50.00%") in text.replace(" ", "")
    assert ("North: the hand is given in part, 12 of 13" in text) != is_forced


@pytest.mark.parametrize(
    ("event", "title"),
    [
        ("a major fit", "North-South: the longest suit of ♠ ♥"),
        ("no fit", "North-South: the longest suit of ♠ ♥ ♦ ♣"),
        ("a 5 card minor", "North: the longest suit of ♦ ♣"),
        ("no spade fit", "North-South: the length of ♠"),
        ("0-5 points or 12+ points", "North: points"),
    ],
)
def test_the_stressed_bars_add_up_to_the_answer(event, title):
    app, text = visit("tool=bridge-chances&south=KJ97.K432.Q83.76", ("event", event))
    share = Known({Seat.SOUTH: read_hand("KJ97.K432.Q83.76")}).chance(read_condition(event))
    stressed = sum(bar.chance.value for bar in app.page.view.bars if bar.stressed)
    assert stressed == pytest.approx(share.chance.value, abs=0.001)
    assert title in text


@pytest.mark.parametrize("event", ["balanced 15-17", "a double fit", "a 4-4 major fit"])
def test_no_chart_shows_only_a_part_of_the_question(event):
    app, text = visit("tool=bridge-chances&south=KJ97.K432.Q83.76", ("event", event))
    assert "Exact" in text
    assert not app.page.view.bars


def test_no_file_is_offered_until_all_its_boards_are_dealt(monkeypatch):
    offers, view = [], ChancesTool.view

    def watched(tool, question, sample):
        shown = view(tool, question, sample)
        link = re.search(r'download="deals.pbn" href="[^,]*,(.*?)"', "".join(shown.second[:2]))
        saved = link and len(read_boards(unquote(link[1])))
        offers.append((len(sample.deals) if sample else 0, saved))
        return shown

    monkeypatch.setattr(ChancesTool, "view", watched)
    answered("tool=bridge-chances&given=we+have+11%2B+spades&deals=500")
    assert any(0 < dealt < 500 for dealt, _ in offers)
    assert {saved for _, saved in offers} == {None, 500}


def test_a_file_of_too_rare_deals_says_how_many_it_has(monkeypatch):
    monkeypatch.setattr("cardprob.bridge.known._MOST_WHOLE_DEALS", 1000)
    app, text = answered("tool=bridge-chances&given=we+have+11%2B+spades&deals=500")
    assert f"Save {len(app.tool.runner.answer.deals)} of 500" in text


def test_the_boards_of_a_record_are_listed_once_until_the_list_changes(monkeypatch):
    listed = []
    monkeypatch.setattr(BridgePage, "board", lambda _, board: listed.append(board) or "")
    actions = ("record", f"{PBN}\n{PBN}"), ("event", "west ♠K"), ("edit", "north")
    answered("tool=bridge-chances", *actions)
    assert len(listed) == 2
    app, _ = visit("tool=bridge-chances", *actions, ("board", "1"), ("lang", "ru"))
    assert '<option value="1" selected>' in markup(app)
    assert "Paste a deal" not in markup(app)


def test_a_number_that_is_in_sight_has_no_chart():
    app, text = answered("tool=bridge-chances&south=KJ975.K4.Q83.762&event=I+have+5+spades")
    assert ("100%" in text, app.page.view.bars) == (True, [])
