import pytest

from cardprob import InputError
from cardprob.poker.sums import per_hundred, read_sum, read_sums

TYPED = {
    100: "100|$100|100$|$ 100|100 $|US$100|100 USD|€100|100 евро|£100|100₽|100 руб.|100р|100 Рублей"
    "|100bb|100 BB|100 бб|100 chips|100 фишек|＄100|$100.00|100,00\xa0€|$100 USD",
    1500: "$1,500|1 500 ₽|1.500,00 €|$1,500.00|1.5k|1,5к|$1.5K|1,5 тыс. руб.|1,500 chips",
    1100: "1.1k",
    2_000_000: "2M|2 млн|$2,000,000",
    0.25: "$0.25|$.25|0,25 €",
    -5: "-$5|$-5|−5bb",
}


@pytest.mark.parametrize("amount", TYPED)
def test_a_sum_as_people_type_it(amount):
    texts = TYPED[amount].split("|")
    assert {text: read_sum(text) for text in texts} == dict.fromkeys(texts, amount)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "not a number") for text in ("$", "$5€", "$1/$2", "50%", "5 cents", "-$-5")),
        ("€1.500", "point may mark thousands"),
        ("1,500bb", "comma may mark thousands"),
        ("9999999m", "too large"),
    ],
)
def test_an_unclear_sum_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_sum(text)


def test_the_sums_of_a_question_share_a_unit():
    assert read_sums("100 руб", "20₽", "0") == [100, 20, 0]
    with pytest.raises(InputError, match="different units"):
        read_sums("$100", "0", "5bb")


def test_a_rate_may_say_that_it_is_per_hundred_but_a_fraction_is_no_rate():
    assert read_sum(per_hundred("5 bb/100")) == 5
    assert per_hundred("5/100") == "5/100"
