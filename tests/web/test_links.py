"""Links are stored by their users. A link here must open the same question in every release."""

from urllib.parse import parse_qsl

import pytest

from cardprob.preferans import Rules
from web.pages.advice.question import from_link, to_link

EVERY_OPTION = (
    "half_whist=0&stalingrad=1&whisted_ten=1&dealer_consolation=0"
    "&responsible_whist=1&greedy_whist=1&always_whist=1"
)
HOUSE = Rules(
    "rostov",
    4,
    half_whist=False,
    stalingrad=True,
    whisted_ten=True,
    dealer_consolation=False,
    responsible_whist=True,
    greedy_whist=True,
    always_whist=True,
)


def opened(query):
    return from_link(dict(parse_qsl(query, keep_blank_values=True)))


@pytest.mark.parametrize(
    ("query", "meaning"),
    [
        ("hand=AKQ.AKQ.AQ7.AQ7&seat=1", ("AKQ.AKQ.AQ7.AQ7", "...", 1, "6s", Rules())),
        (
            "hand=AKQ.AKQ.AQ.AQ(..7.7)&seat=3&bid=8nt",
            ("AKQ.AKQ.AQ7.AQ7", "..7.7", 3, "8nt", Rules()),
        ),
        ("hand=Ax.K..&seat=2&bid=misere", ("A7.K..", "...", 2, "misere", Rules())),
        (f"hand=&seat=1&rules=rostov&players=4&{EVERY_OPTION}", ("...", "...", 1, "6s", HOUSE)),
    ],
)
def test_a_link_opens_its_question_and_is_written_back_the_same(query, meaning):
    question, faults = opened(query)
    hand, discard = str(question.reading.cards), str(question.reading.discard)
    assert (hand, discard, question.seat, str(question.bid), question.rules) == meaning
    assert not faults
    assert "&".join(map("=".join, to_link(question).items())) == query


def test_a_bad_part_is_named_and_the_rest_is_kept():
    question, faults = opened("hand=AKK&seat=9&bid=7h&players=5&stalingrad=yes&utm_source=club")
    assert [fault.parameter for fault in faults] == ["seat", "players", "stalingrad"]
    assert to_link(question) == {"hand": "AKK", "seat": "1", "bid": "7h"}


def test_a_new_convention_brings_its_own_whist_and_keeps_the_other_options():
    question, _ = opened("greedy_whist=0&stalingrad=1")
    assert question.with_setting("rules", "leningrad").rules == Rules("leningrad", stalingrad=True)
