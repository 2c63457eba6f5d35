"""The links of the tabs that the table has replaced open it at the same moment."""

import pytest

from cardprob.preferans import Kind, read_card, write_record
from tests.web.seated import Seated
from tests.web.visits import markup
from web.bundle.preview import LocalPool
from web.links import write_link
from web.pages.preferans.table.example import EXAMPLE
from web.tools import FORMER_TOOLS

TEN = "hand=K8.AJ97.KT8.9"
TWELVE = "hand=AQ97.KQ8.A.AJ97&seat=1"


@pytest.mark.parametrize(
    ("query", "turn", "lines"),
    [
        (
            f"bidding&{TEN}&seat=3&auction=6s+6c&rules=rostov",
            "call 3",
            ["auction: 6s 6c", "rostov"],
        ),
        (f"bidding&{TEN}&seat=2", "call 2", ["auction: pass"]),
        (f"bidding&{TEN}&auction=7s+pass+pass", "declaration 1", ["talon: ? ?"]),
        (
            f"whist&{TEN}&talon=...A7",
            "whist 2",
            ["declarer: first", "contract: 6s", "talon: Ah 7h"],
        ),
        (f"whist&{TEN}&seat=3&contract=7d&talon=...A7", "whist 3", ["7d", "whists: pass"]),
        (f"whist&{TEN}&talon=...A7&partner=half", "whist 2", ["whists: pass half"]),
        (f"whist&{TEN}", "whist 2", ["talon: ? ?"]),
        (f"play&{TEN}&talon=...A7&play=As.8s", "card 3", ["whists: whist whist", "play: As 8s"]),
        (
            f"play&{TEN}&talon=...A7&whists=whist.pass&shown=JT.T.QJ97.KQT",
            "card 1",
            ["third: JT.T.QJ97.KQT", "open"],
        ),
        (f"play&{TEN}&talon=...A7&contract=misere", "card 1", ["contract: misere"]),
        (
            f"play&{TWELVE}&discard=...97&talon=...A7&play=As",
            "card 2",
            ["first: AQ97.KQ8.A.J9", "discard: ...97"],
        ),
        (f"play&{TWELVE}&contract=7s", "declaration 1", ["declarer: first"]),
        (f"all-pass&{TEN}&seat=2&talon=Qs&play=7s", "card 2", ["talon: Qs ?", "play: 7s"]),
        ("deal&play=Kd.7d", "card 3", ["second: T987.8.987.98", "contract: misere", "play: Kd 7d"]),
        ("deal&game=h&seat=1", "card 1", ["first: T987.8.987.98", "contract: 6h"]),
    ],
)
def test_the_moment_is_the_same(query, turn, lines):
    with Seated(f"tool={query}") as reader:
        moment, link = reader.sitting.moment, reader.app.link
        assert not reader.app.tool.link_faults
        assert "{} {:d}".format(*moment.turn) == turn
        assert [line for line in lines if line not in write_record(moment)] == []
    with Seated(link) as reloaded:
        assert reloaded.sitting.moment == moment


@pytest.mark.parametrize("tool", FORMER_TOOLS)
def test_a_link_without_cards_opens_its_example_and_says_so(tool):
    with Seated(f"tools={tool},advice") as reader:
        assert ">An example<" in reader.cloth
        assert reader.app.tools == ["table", "advice"]


def test_a_reviews_moment_does_not_count_the_choice_of_closed_play():
    record = EXAMPLE.replace(" closed", "")
    with Seated(write_link({"tool": "review", "record": record, "at": "7"})) as reader:
        assert reader.sitting.moment.played == (read_card("As"),)


def test_the_play_stands_as_far_as_it_is_legal():
    with Seated("tool=deal&play=Kd.Ac.7d") as reader:
        assert reader.sitting.moment.played == (read_card("Kd"),)
        assert "The link’s “play”" in markup(reader.app)


def test_a_short_hand_opens_the_picker():
    with Seated("tool=bidding&hand=AKQ...&seat=2") as reader:
        assert str(reader.app.page.form.picker.cards) == "AKQ..."


def test_an_ending_says_what_each_x_was():
    with Seated(
        "tool=deal&declarer=Ax...&left=KQ...&right=.Ax..&game=nt&seat=1", LocalPool()
    ) as reader:
        assert "declarer takes 1 trick." in reader.sentence
        assert "Each x was read as the lowest free card: ♠7 ♣7." in markup(reader.app).replace(
            '<span class="red">', ""
        )


def test_a_hidden_discard_is_still_guessed_at():
    link = (
        "tool=deal&declarer=J7.7..KQJT987&left=Q9.KQ8.JT87.A&right=AKT8.AT9.KQ9.&play=Ts&hidden=1"
    )
    with Seated(link, LocalPool()) as reader:
        assert "The defence can catch" in markup(reader.app)


def test_the_chart_of_bids_and_the_helpful_cards_are_under_the_table():
    with Seated("tool=bidding&hand=AKQJT987.A.7.&bid=9s", LocalPool()) as reader:
        view = reader.app.page.view
        assert reader.sitting.moment.turn.kind is Kind.CALL
        assert [bar.key for bar in view.gains.bars if bar.chosen] == ["9s"]
        assert 'data-mark="helps"' in view.first.foot
        assert "Talon,Discard,Contract" in view.report.csv(reader.app.words)
