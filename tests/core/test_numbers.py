import pytest

from cardprob.core.errors import InputError
from cardprob.core.numbers import read_chance, read_number, read_percent, read_whole


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("1 234,5", 1234.5),
        ("1\u00a0234", 1234),
        ("1.234", 1.234),
        ("0,125", 0.125),
        (",5", 0.5),
        ("6,5E-01", 0.65),
        ("1.560,5", 1560.5),
        ("–3", -3),
    ],
)
def test_numbers_as_people_type_them(text, number):
    assert read_number(text) == number


def test_a_chance_may_be_a_fraction_but_a_percentage_may_not():
    assert (read_chance("0.5"), read_percent("0.5"), read_chance("1"), read_chance("1%")) == (
        0.5,
        0.005,
        1,
        0.01,
    )


@pytest.mark.parametrize(
    "text", ["", "nan", "inf", "1e99", "1,000", "1.2.3", "12 34", "9" * 400, "--1", "٣"]
)
def test_what_is_no_number_or_could_be_two_is_refused(text):
    with pytest.raises(InputError):
        read_number(text)


@pytest.mark.parametrize(
    ("read", "text"), [(read_chance, "101"), (read_chance, "-1"), (read_whole, "2.5")]
)
def test_a_number_of_the_wrong_kind_is_refused(read, text):
    with pytest.raises(InputError):
        read(text)
