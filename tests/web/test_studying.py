"""A record on the table: its review, any of its moments, side lines, pictures and files."""

import re
from base64 import b64encode
from html import unescape
from xml.etree import ElementTree

import pytest

from cardprob.preferans import Seat, read_records, write_record
from cardprob.preferans.study import Review, reviewing
from cardprob.wording.preferans.analysis import AnalysisWords
from tests.browser.table import TIMID
from tests.preferans.notation.test_records import EVENING, FIRST
from tests.web.seated import Seated
from tests.web.visits import markup
from web.bundle.preview import LocalPool
from web.links import write_link
from web.pages.preferans.table.example import EXAMPLE
from web.pages.preferans.table.reviewed import course

(DEAL,) = read_records(EXAMPLE)


def study(record=EXAMPLE, pool=None, **more):
    return Seated(write_link({"tool": "table", "record": record, **more}), pool)


def as_file(text):
    return "evening.txt\n" + b64encode(text.encode("utf-16")).decode()


def test_three_hands_are_tapped_in_and_then_every_act():
    with Seated("tool=table") as reader:
        reader.tap("start", "study")
        for hand in DEAL.hands:
            reader.use("hand", hand)
        while (record := reader.sitting.record).turn:
            reader.make(DEAL.acts[len(record.acts)])
        assert record.acts == DEAL.acts


def test_a_mistake_is_one_tap_away_and_becomes_a_problem():
    with study(TIMID, LocalPool()) as reader:
        assert "is not played. The costliest mistake (first hand, declaration)" in reader.sentence
        assert "is a mistake" in reader.tap("at", 0).sentence
        assert 'id="switch-at" name="at" value="0"' not in reader.cloth  # It would lead nowhere.
        assert "Count!" in markup(reader.app)
        link = re.search(r'id="problem">.*?data-copy="[^?]*([^"]*)', markup(reader.app), re.DOTALL)[
            1
        ]
        assert "QJT987.AKQJ" not in link
        assert reader.visit(unescape(link)).sentence.endswith("What do you discard and declare?")


def test_a_mistake_is_explained_by_no_third_act():
    with study(TIMID, LocalPool(), at="0") as reader:
        named = set(re.findall(r"\b\d+(?: no trump|NT|[♠♣♦♥])", reader.sentence))
        assert "6♠" in named
        assert len(named) == 2, reader.sentence


def test_a_moment_is_shown_as_its_player_saw_it_or_with_open_cards():
    with study(at="11") as reader:
        assert reader.cloth.count('class="holding open"') == 1
        assert reader.tap("open", 1).cloth.count('class="holding open"') == 3


def test_another_card_opens_a_side_line_and_one_tap_leads_back():
    with study(at="11") as reader:
        real = reader.app.link
        reader.tap("card", "Ac")
        assert (reader.sitting.record, len(reader.sitting.line)) == (DEAL, 1)
        with Seated(reader.tap("card", "Tc").app.link) as reloaded:
            assert reloaded.sitting == reader.sitting
        assert reader.tap("at", 11).app.link == real
        assert reader.tap("card", "7c").sitting.at == 12


def test_back_leads_from_a_side_line_to_the_moment_where_it_began():
    with study(at="11") as reader:
        place = reader.app.place
        assert reader.tap("card", "Ac").app.place == place + 1
        assert reader.tap("card", "Tc").app.place == place + 1
        assert 'name="kept"' not in reader.app.page.form.below


def test_the_closer_look_at_a_moment_joins_the_review(monkeypatch):
    monkeypatch.setattr(reviewing, "suspicion", lambda _: 0)
    with study(TIMID, LocalPool()) as reader:
        assert "≈" in markup(reader.app).partition('id="decisions"')[2].partition("</li>")[0]
        reader.tap("at", 0)
        assert "≈" not in markup(reader.app).partition('id="decisions"')[2].partition("</li>")[0]


def test_a_course_that_never_leaves_the_contract_gets_no_chart():
    words = AnalysisWords("en")
    assert course(words, DEAL, Review((), None, (6, 6, 6), 1)) is None
    assert course(words, DEAL, Review((), None, (7, 7, 7), 1))


def test_the_cards_of_a_trick_lie_in_the_order_of_play():
    for at in (10, 13, 16, 19, 22):
        with study(at=str(at)) as reader:
            lying = re.findall(r'id="fallen-(\w+)"', reader.cloth)
            assert lying == [*map(str, DEAL.until(at).played[-3:])]


def test_the_engine_plays_on_from_any_moment_and_the_record_is_kept():
    with study(at="11") as reader:
        place = reader.app.place
        reader.tap("play_on")
        assert (reader.sitting.mode, reader.sitting.seat) == ("play", Seat.SECOND)
        assert reader.sitting.record == DEAL.until(11)
        assert reader.app.place > place
        kept = re.search('name="kept" value="([^"]*)', reader.app.page.form.below)[1]
        assert reader.use("kept", unescape(kept)).sitting.record == DEAL


def test_every_deal_of_a_file_can_be_chosen_also_after_a_reload():
    with Seated("tool=table") as reader:
        link, stored = reader.use("file", as_file(EVENING)).app.link, reader.app.memory.text
    with Seated(link, stored=stored) as reader:
        reader.use("of_file", 2).use("save", "txt")
        assert read_records(reader.app.download[1]) == read_records(EVENING)[2:]


@pytest.mark.parametrize("typed", [True, False])
def test_a_record_that_is_refused_replaces_nothing(typed):
    broken = FIRST.replace("As 8s", "As 7c")
    with study() as reader:
        link = reader.app.link
        reader.use("text", broken).use("read") if typed else reader.use("file", as_file(broken))
        assert "Line 12" in reader.sentence
        assert reader.app.link == link
        assert ("As 7c" in markup(reader.app)) == typed


def test_a_comment_outlives_going_back():
    with study(FIRST) as reader:
        reader.tap("at", "back").tap("at", 0)
        assert "a comment" in write_record(reader.sitting.record)


def test_names_stay_text_on_the_cloth_and_in_the_diagram():
    with study(FIRST, at="3") as reader:
        reader.use("save", "svg")
        assert "<b>Борис" not in markup(reader.app)
        assert "<b>Борис</b>" in "".join(ElementTree.fromstring(reader.app.download[1]).itertext())


def test_a_diagram_keeps_long_texts_inside_and_shows_both_cards_of_an_all_passes_talon():
    hands = EXAMPLE.partition("auction")[0]
    record = f"title: {'Ш' * 90}\nnames: {'Ж' * 40}, b, c\n{hands}auction: pass pass pass"
    with study(record) as reader:
        picture = ElementTree.fromstring(reader.use("save", "svg").app.download[1])
    lines = ["".join(text.itertext()) for text in picture.iterfind(".//{*}text")]
    assert "Talon: ♥A ♥7" in lines
    assert max(map(len, lines)) <= 50
    assert max(line.count("Ш") for line in lines) == 30
    assert max(line.count("Ж") for line in lines) == 11


def test_three_short_hands_are_solved_as_an_ending():
    with Seated("tool=table", LocalPool()) as reader:
        reader.tap("start", "study")
        for seat, hand in enumerate(["AQ...", "KJ...", "87..."], start=1):
            reader.tap("seat", seat).use("hand", hand)
        assert "declarer takes 1 trick." in reader.use("ending", "nt 1").sentence
        assert "declarer takes 2 tricks." in reader.tap("card", "As").tap("card", "Ks").sentence
        with Seated(reader.app.link) as reloaded:
            assert reloaded.app.tool.desk.laid == reader.app.tool.desk.laid
