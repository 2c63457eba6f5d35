"""An evening is written down on the sheet, and none of it is lost."""

import re
from base64 import b64encode
from dataclasses import replace
from html import unescape
from xml.etree import ElementTree

import pytest

from cardprob.preferans import (
    Result,
    Rules,
    Sheet,
    Terms,
    read_contract,
    read_records,
    read_sheet,
    result_of,
    write_sheet,
)
from tests.preferans.dealt import random_deal, random_rules
from tests.web.seated import Seated
from tests.web.test_following import DEAL, tap_in
from tests.web.visits import markup
from web.bundle.environment import ROOT
from web.bundle.preview import LocalPool
from web.links import read_link, write_link
from web.pages.preferans.sheet import links

NAMES = "Anna", "<b>Boris", "=Vera"
SEVEN = Result("Anna", read_contract("7h"), ("<b>Boris",), {"Anna": 7})
SHEET = Sheet(NAMES, terms=Terms(10, (1, 2, 3), (6, 7, 8))).added(SEVEN)
TIMID = "1: AKQJT987.AK..\n2: .QJT987.AKQJ.\n3: ..T987.AKQJT9\nnames: {}\ndeclarer: 1\n"
TIMID += "discard: ...87\ncontract: {}\nwhists: pass pass\n"


def at_sheet(sheet=SHEET, **options):
    return Seated(write_link({"tool": "sheet", "record": write_sheet(sheet)}), **options)


def sheet_of(reader):
    return reader.app.tool.sheet


def all_pass(reader, first=4, second=3):
    reader.tap("score", "next").tap("declarer", "-")
    return reader.tap("taken", f"0 {first}").tap("taken", f"1 {second}").use("write")


def test_an_evening_is_begun_and_a_deal_goes_in_with_six_taps():
    with Seated("tool=sheet") as reader:
        for n, name in enumerate(NAMES):
            reader.use(f"name{n}", name)
        reader.use("prices", "1-2-3").use("lowest", "6-7-8").use("begin")
        reader.tap("score", "next").tap("declarer", 0).tap("contract", "7h")
        reader.tap("defence", "left").tap("taken", "0 7").use("write")
        assert replace(sheet_of(reader), date="") == SHEET
        assert "<b>Boris" not in markup(reader.app)


def test_a_sheet_with_a_name_missing_is_refused_and_the_form_stays():
    with Seated("tool=sheet") as reader:
        reader.use("name0", "Anna").use("name1", "anna").use("name2", "Vera").use("begin")
        assert reader.sentence == "Two players are called Anna."
        assert 'value="Vera"' in reader.cloth


@pytest.mark.parametrize("seed", range(25))
def test_any_result_comes_back_from_its_correction_with_the_same_score(seed):
    rules = random_rules(seed)
    names = (*NAMES, "Gleb")[: rules.players]
    deal = replace(random_deal(seed, rules), names=names)
    with at_sheet(Sheet(names, rules).added(result_of(deal))) as reader:
        assert not re.search('name="write" disabled', reader.use("score", 0).cloth)
        assert sheet_of(reader.use("write")).rows[0].nets == deal.score.net


def test_an_earlier_deal_is_corrected_and_the_later_prices_follow():
    with at_sheet() as reader:
        all_pass(reader)
        before = sheet_of(reader)
        reader.use("score", 0).tap("declarer", "-").tap("taken", "0 5").tap("taken", "1 5")
        assert [d.rules.trick_price for d in sheet_of(reader.use("write")).deals] == [1, 2]
        assert sheet_of(reader.use("undo")) == before
        assert not sheet_of(reader.use("remove", 0).use("remove", 0)).deals


def test_tricks_that_do_not_add_up_are_refused_with_the_cause():
    with at_sheet() as reader:
        assert "add up to ten" in all_pass(reader, 7, 7).sentence
        assert sheet_of(reader) == SHEET


def test_it_survives_a_reload_even_if_nothing_could_be_stored():
    with at_sheet() as reader:
        link, sheet = all_pass(reader).app.link, sheet_of(reader)
        reader.app.note_storing(succeeded=False)
        assert "could not store this evening" in reader.cloth
    for stored in "", reader.app.memory.text:
        with Seated(link, stored=stored) as reloaded:
            assert sheet_of(reloaded) == sheet
    with Seated("tool=sheet", stored=reader.app.memory.text) as later:
        assert sheet_of(later) == sheet


def test_an_old_link_takes_nothing_away_and_another_version_is_offered():
    with at_sheet() as reader, Seated(old := reader.app.link) as friend:
        own, theirs = sheet_of(all_pass(reader)), sheet_of(all_pass(friend, 0, 0))
        assert sheet_of(reader.visit(old)) == own
        assert sheet_of(reader.visit(friend.app.link)) == own
        assert sheet_of(reader.use("other")) == theirs
        assert sheet_of(reader.visit(old)) == own


def test_two_tabs_write_on_the_same_sheet():
    with at_sheet() as one, Seated(one.app.link, stored=one.app.memory.text) as other:
        other.app.remember(all_pass(one).app.memory.text)
        assert len(sheet_of(all_pass(other)).deals) == 3


def test_an_evening_too_long_for_a_link_says_so_and_is_still_stored(monkeypatch):
    monkeypatch.setattr(links, "packed", lambda _: "")
    with at_sheet() as reader:
        assert "too long for a link" in markup(reader.app)
    with (
        Seated(reader.app.link, stored=reader.app.memory.text) as own,
        Seated(reader.app.link) as friend,
    ):
        assert sheet_of(own) == SHEET
        assert "Ask for it as a file." in markup(friend.app)


def test_a_refused_file_replaces_nothing_and_earlier_evenings_are_listed():
    with at_sheet() as reader:
        saved = reader.use("save", "txt").app.download[1]
        assert "Line" in reader.use("file", "a.txt\n" + b64encode(b"first: ZZ").decode()).sentence
        assert sheet_of(reader) == read_sheet(saved) == SHEET
        reader.use("text", saved.replace("Anna", "Olga")).use("read")
        (key,) = re.findall('name="open" value="([^"]*)', markup(reader.app))
        assert sheet_of(reader.use("open", key)) == SHEET
        assert sheet_of(reader.use("forget")) != SHEET
        assert sheet_of(reader.use("undo")) == SHEET


@pytest.mark.parametrize("players", [3, 4])
def test_the_drawing_has_each_running_column(players):
    names = (*NAMES, "Gleb")[:players]
    sheet = Sheet(names, Rules(players=players))
    for _ in range(60):
        sheet = sheet.added(Result(sheet.next.names[0], read_contract("6s")))
    with at_sheet(sheet) as reader:
        picture = ElementTree.fromstring(reader.use("save", "svg").app.download[1])
    texts = ["".join(text.itertext()) for text in picture.iterfind(".//{*}text")]
    last = 120 // players
    assert {*names} <= {*texts}
    assert (
        sum(text.startswith("…") and text.endswith(f".{last - 2}.{last}") for text in texts)
        == players
    )


def test_a_followed_deal_comes_with_all_its_cards_and_only_once():
    with at_sheet() as reader:
        reader.tap("deal", "follow")
        with Seated(reader.app.link, stored=reader.app.memory.text) as reloaded:
            tap_in(reloaded.tap("seat", 2).use("hand", DEAL.hands[1]), DEAL)
            link = reloaded.app.link
            reloaded.tap("write_down").visit(link).tap("write_down")
            _, deal = sheet_of(reloaded).deals
    assert (deal.hands, deal.names) == (DEAL.hands, (*NAMES[1:], NAMES[0]))


def test_the_table_takes_the_seats_and_the_stakes_from_the_sheet():
    with at_sheet() as reader:
        all_pass(reader).use("deal", "beginner")
        record = reader.sitting.record
        assert (record.rules.trick_price, record.rules.bids_from_seven) == (2, True)
        assert record.names[reader.sitting.seat - 1] == "Anna"


def test_the_engine_plays_the_deal_that_he_sits_out():
    sheet = Sheet((*NAMES, "Gleb"), Rules(players=4)).added(Result("Anna", read_contract("6s")))
    with at_sheet(sheet, pool=LocalPool()) as reader:
        reader.use("deal", "club").tap("write_down")
        assert sheet_of(reader).rows[1].nets


def test_the_review_names_the_best_and_each_moment_is_one_tap_from_the_table():
    record = (
        TIMID.format("Anna, Boris, Vera", "6s") + "---\n" + TIMID.format("Boris, Vera, Anna", "10s")
    )
    with Seated(write_link({"tool": "sheet", "record": record}), LocalPool()) as reader:
        page = unescape(markup(reader.use("review", "evening").app))
        assert "Deal 1, Anna, declaration" in page
        assert len(reader.app.page.view.first.curves.lines) == 3
        link = reader.app.link
        assert reader.use("table", "0 0").sitting.moment == read_records(record)[0].until(0)
        assert reader.visit(link).use("problem", "0 0").sentence.endswith("discard and declare?")
        assert "position" in read_link(reader.app.link)


def test_his_games_against_the_engine_are_reviewed_together():
    with Seated("tool=table&deal=5", LocalPool()) as reader:
        reader.tap("panel", "ladder").tap("word", "10nt")
        reader.make(reader.sitting.moment.legal_acts()[0]).tap("finish")
        page = markup(reader.use("tool", "sheet").use("review", "games").app)
        assert "finished on this device: 1." in page
        assert "Deal 1, You, bidding: 10NT instead of" in page


def test_the_webmasters_examples_open():
    guide = (ROOT / "docs/webmaster.md").read_text(encoding="utf-8")
    evening, match = re.findall(r'embed\.js\?(tools=(?:sheet|match)[^"]*)', guide)
    with Seated(evening) as reader:
        assert [account.pool for account in sheet_of(reader).accounts] == [4, 0, 0]
        assert [row.fault for row in sheet_of(reader).rows] == [None, None]
    with Seated(match) as reader:
        assert reader.sentence.startswith("Match 2027: 12 deals")


def test_a_link_holds_sixty_deals_with_all_their_cards():
    sheet = Sheet(NAMES, deals=tuple(map(random_deal, range(60))))
    assert links.packed(write_sheet(sheet))


def test_a_level_score_has_no_sign_and_no_chart():
    unfinished = TIMID.format("A, B, C", "6s").removesuffix("whists: pass pass\n")
    level = markup(at_sheet(read_sheet(f"{unfinished}---\n{unfinished}")).app)
    assert "<b>0</b>" in level
    assert not re.search(r">[+−]0(\.0)?<", level)
    assert "The running score" not in level
    assert "The running score" in markup(at_sheet(SHEET.added(SEVEN)).app)
