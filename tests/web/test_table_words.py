"""The table's sentences name what really happens."""

import pytest

from cardprob.preferans import analyse, read_card, read_records
from cardprob.wording.preferans.analysis import AnalysisWords
from tests.web.visits import answered
from web.links import write_link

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
