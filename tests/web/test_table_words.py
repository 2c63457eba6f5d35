"""The table's sentences name what really happens."""

import re

import pytest

from cardprob.core.estimates import Estimate, exactly
from cardprob.preferans import analyse, read_card, read_records
from cardprob.preferans.study import EveningReview, Performance
from cardprob.wording.preferans.analysis import AnalysisWords
from cardprob.wording.preferans.evening import EveningWords
from tests.web.seated import Seated
from tests.web.visits import answered
from web.bundle.preview import LocalPool
from web.links import write_link
from web.words import _coloured

ENGLISH = AnalysisWords("en")
SIX = "1: AQ97.KQ8.A.AJ\n2: K8.AJ97.KT8.8\n3: JT.T.QJ97.KQT\ndeclarer: 1\ndiscard: ...97\n"
SIX += "contract: 6s\nwhists: {}\n"


@pytest.mark.parametrize(
    ("whists", "told"), [("pass pass", "Nobody whists"), ("pass half pass", "After a half-whist")]
)
def test_a_deal_without_play_says_why(whists, told):
    _, text = answered(
        write_link({"tool": "table", "mode": "follow", "record": SIX.format(whists)})
    )
    assert told in text


def test_the_first_card_of_a_trick_is_a_lead():
    (state,) = read_records(SIX.format("whist whist"))
    assert ENGLISH.recommendation(analyse(state, "quick").result()).startswith("Lead ")
    second = state.after(read_card("Kc"))
    assert ENGLISH.recommendation(analyse(second, "quick").result()).startswith("Play ")


def following(record, pool=None):
    return Seated(write_link({"tool": "table", "record": f"2: ?\n3: ?\n{record}"}), pool)


def test_a_clean_misere_keeps_the_lead_of_its_exact_advice():
    with following(
        "1: 987.987.87.87\nauction: misere pass pass\ntalon: Ad Ah", LocalPool()
    ) as reader:
        lead = re.search(r"lead (\S+)\.", reader.sentence)[1]
        reader.tap(*reader.offered("word")[0])
        assert reader.sentence == f"Exact Lead {lead}: then you cannot be caught in any layout."
        assert "−" not in reader.cloth


def test_his_own_cards_stay_face_up_while_he_names_the_talon():
    with following("1: AQ97.KQ8.A.AJ\nauction: 6s pass pass") as reader:
        assert reader.cloth.count('class="holding open"') == 1


def test_the_talons_card_that_sets_the_suit_is_the_one_that_is_shown_and_corrected():
    with following("1: AQ97.KQ8.A.AJ\nauction: pass pass pass") as reader:
        for card in ("Ks", "As", "8s", "Ts", "7c"):
            reader.tap("card", card)
        assert (
            "7 of clubs" in reader.cloth.partition('id="talon-cards"')[2].partition("</button>")[0]
        )
        reader.tap("panel", "talon").tap("card", "9c")
        assert [*map(str, reader.sitting.record.talon)] == ["Ks", "9c"]


def test_the_review_says_when_some_acts_could_not_be_judged():
    link = {"tool": "table", "mode": "study", "record": SIX.format("pass pass")}
    assert "is not judged" not in answered(write_link(link))[1]
    link["record"] = link["record"].replace("K8.AJ97.KT8.8", "?").replace("JT.T.QJ97.KQT", "?")
    assert "is not judged" in answered(write_link(link))[1]


def test_equal_red_cards_are_red_together():
    assert _coloured("♦Q/J/10.") == '<span class="red">♦Q/J/10</span>.'


@pytest.mark.parametrize(
    ("cost", "told"), [(exactly(0), "No mistake was found"), (Estimate(0, 0, 3), "It is too close")]
)
def test_an_evening_is_too_close_only_if_something_is_in_doubt(cost, told):
    players = (Performance(name, 0, None, cost, {}, 0, 1, 1, 0) for name in ("Anna", "Boris"))
    assert EveningWords("en").best_player(EveningReview((*players,), (), 1)).startswith(told)
