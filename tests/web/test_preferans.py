"""The preferans tools answer for what is on the screen, and for nothing left over."""

import pytest

from cardprob.preferans import Hand, read_hand
from tests.web.visits import answered, visit

CLEAR = ("clear", "")


@pytest.mark.parametrize(
    ("hand", "remark"),
    [
        ("AKQJT987.A..7 (8h Kc)", "With your discard of ♣K ♥8, the best is 10♠"),
        ("AKQJT987.AK.. (9h 8h)", "No discard is better than yours."),
        ("KQJT987.AK..7 (As 8h)", "With your discard of ♠A ♥8, the best is 10♠"),
    ],
)
def test_the_players_discard_is_judged_in_his_own_cards(hand, remark):
    app, text = answered("seat=2&bid=10s", ("hand", hand))
    assert remark in text
    assert remark in "\n".join(app.page.view.report.lines)


@pytest.mark.parametrize(
    ("query", "cleared"),
    [
        ("hand=AKQ.AKQ.AQ7.AQ7&seat=2&bid=misere&given=s+3-2", "hand=&seat=2"),
        ("tool=layouts", "tool=layouts&hand=&event="),
        (
            "tool=layouts&given=d+3-2&left_played=J...&right_played=.7..&by_side=1",
            "tool=layouts&hand=&event=&by_side=1",
        ),
        ("tool=talon", "tool=talon&hand=&wanted="),
        ("tool=poker-hands", "tool=poker-hands&cards="),
    ],
)
def test_clear_forgets_all_that_belonged_to_the_hand(query, cleared):
    app, _ = visit(query, CLEAR)
    assert app.link == f"?{cleared}&lang=en"
    assert visit(app.link)[0].link == app.link


def test_the_hand_after_clear_gets_the_figure_of_a_fresh_page():
    asked = ("hand", "AKQ.AKQ.AKJ.AKQ"), ("event", "Qd singleton or doubleton")
    before = "tool=layouts&given=left+has+h+at+least+4&right_played=J..."
    assert "33.28%" in visit(before, CLEAR, *asked)[1]


def test_clear_reaches_the_other_tabs_that_have_the_hand():
    query = "tool=layouts&event=s+3-2&given=d+3-2&left_played=J..."
    app, _ = visit(
        query, ("tool", "talon"), ("tool", "advice"), CLEAR, ("hand", "A..."), ("tool", "layouts")
    )
    assert app.link == "?tool=layouts&hand=A...&event=&lang=en"
    app.act("tool", "talon")
    assert read_hand(app.tool.values["hand"]) != Hand()


def test_cards_played_and_the_examples_event_do_not_pass_to_a_hand_from_another_tab():
    there_and_back = ("tool", "advice"), ("ask", "hand=K87.A97.987.K87"), ("tool", "layouts")
    app, _ = visit("tool=layouts&left_played=J...&given=s+2-2", *there_and_back)
    assert app.link == "?tool=layouts&hand=K87.A97.987.K87&event=&lang=en"
    assert "event=s+3-2" in visit("tool=layouts&event=s+3-2", *there_and_back)[0].link


@pytest.mark.slow
@pytest.mark.parametrize(
    ("query", "is_played_out"),
    [
        ("hand=AKQJT987.AKQ.7.", False),
        ("hand=AKQJT987.AKQ.7.&whisted_ten=1", True),  # They may whist it to their cost.
        ("hand=AKQJT987.A87.7.", True),  # It can fail, and they may misguess.
    ],
)
def test_only_a_sure_ten_in_open_play_needs_no_worth_in_real_play(query, is_played_out):
    assert ("who cannot see your cards" in answered(f"{query}&bid=10s")[1]) == is_played_out


@pytest.mark.slow
def test_a_misere_is_advised_as_a_mix_beside_the_open_figure():
    _, text = answered("hand=J7.J7.A.KQJT987&seat=2&bid=misere")
    assert "Throw ♦A and one of ♠J ♣J, at random." in text
    assert "you would get through in 47.9%" in text
