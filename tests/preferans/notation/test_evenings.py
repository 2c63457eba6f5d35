"""Files of several deals, as people really type them."""

import pytest

from cardprob import InputError
from cardprob.preferans import Rules, read_evening, read_records
from cardprob.preferans.notation.records.reading import Refused
from cardprob.preferans.notation.records.writing import write_evening, write_record

HANDS = "first: AQ97.KQ8.A.J9\nsecond: K8.AJ97.KT8.8\nthird: JT.T.QJ97.KQT\n"
NUMBERED = "1: AQ97.KQ8.A.J9\n2: K8.AJ97.KT8.8\n3: JT.T.QJ97.KQT\n"
CONTRACT = "declarer: first\ndiscard: ...97\ncontract: 6s\nwhists: whist pass\n"
PLAY = "play: As 8s Ts Kc 7c Tc\n"


@pytest.mark.parametrize("above", ["auction: pass 6s pass\n", "rules: rostov\n", CONTRACT])
def test_keys_above_the_hands_belong_to_them(above):
    assert read_records(f"{HANDS}\n{above}{HANDS}") == read_records(f"{HANDS}---\n{HANDS}{above}")


@pytest.mark.parametrize("between", ["rules: leningrad", "names: A, B, C", "date: 1 May"])
def test_a_heading_that_touches_two_deals_is_refused_at_its_line(between):
    with pytest.raises(InputError, match=r"Line 8: .*above it or to the one below"):
        read_records(f"{HANDS}{CONTRACT}{between}\n{HANDS}")


def test_deals_that_each_end_in_their_rules_need_no_gap():
    first, second = read_records(f"{HANDS}rules: rostov\n{HANDS}rules: leningrad")
    assert (first.rules, second.rules) == (Rules("rostov"), Rules("leningrad"))


@pytest.mark.parametrize("heading", ["Сдача {}", "Deal {}:", "№{}", "Вечер у Анны, стол {}x"])
def test_a_heading_needs_no_key(heading):
    text = "".join(f"{heading.format(n)}\n{HANDS}{CONTRACT}{PLAY}" for n in (1, 2))
    assert [(r.title, len(r.played)) for r in read_records(text)] == [
        (heading.format(n), 6) for n in (1, 2)
    ]


@pytest.mark.parametrize("stray", ["and so on", "Kx 7x Tx"])
def test_stray_words_after_a_deal_are_not_swallowed(stray):
    with pytest.raises(InputError, match="Line 9"):
        read_records(f"{HANDS}{CONTRACT}{PLAY}{stray}")


@pytest.mark.parametrize("ruler", ["---", ""])
def test_an_evening_has_a_title_and_rules_of_its_own(ruler):
    evening = read_evening(f"title: Friday\nrules: leningrad\n{ruler}\ntitle: Deal 1\n{HANDS}")
    (deal,) = evening.deals
    assert (evening.title, deal.title, deal.rules) == ("Friday", "Deal 1", Rules("leningrad"))
    assert read_evening(write_evening(evening)) == evening


@pytest.mark.parametrize(
    "play",
    [
        "play: 1. As 8s Ts\nplay: 2. Kc 7c Tc",
        "play: 1) As 8s Ts 2) Kc 7c Tc",
        "play:\n1: As 8s Ts\n2: Kc 7c Tc",
    ],
)
def test_tricks_may_be_numbered(play):
    assert read_records(HANDS + CONTRACT + play) == read_records(HANDS + CONTRACT + PLAY)


def test_numbered_hands_after_a_play_begin_a_new_deal():
    assert read_records((NUMBERED + CONTRACT + PLAY) * 2) == 2 * read_records(
        HANDS + CONTRACT + PLAY
    )


def test_a_date_is_kept_and_a_name_is_found_in_any_case():
    (deal,) = read_records(f"дата: 1 мая, 19:30\nnames: Anna, Пётр, Vera\n{HANDS}играет: петр")
    assert (deal.date, deal.declarer) == ("1 мая, 19:30", 2)
    assert read_records(write_record(deal, russian=True)) == (deal,)


def test_a_bad_deal_spoils_only_itself():
    bad = "rules: rostov\n" + HANDS.replace("K8.", "K9.")
    evening = read_evening(f"{HANDS}---\n{bad}---\n{HANDS}")
    first, second, third = evening.deals
    assert (first.rules, third.rules) == (Rules(), Rules("rostov"))
    assert "Line 7: 9s appears twice" in str(second.fault)
    assert bad in write_evening(evening)


def test_no_deal_is_scored_by_rules_that_cannot_be_read():
    deals = read_evening(f"rules: rostof\n{HANDS}---\n{HANDS}---\nrules: sochi\n{HANDS}").deals
    assert [isinstance(deal, Refused) for deal in deals] == [True, True, False]


def test_a_misere_without_an_auction_is_one_before_its_discard_too():
    (deal,) = read_records(f"{HANDS}declarer: 1\ndiscard: A..A.\ncontract: misere")
    assert str(deal.until(0).won.contract) == "misere"
    assert read_records(write_record(deal.until(0))) == (deal.until(0),)
