import pytest

from cardprob.core.encodings import decode

HEADER = "date,winner,loser,w_served,w_won,l_served,l_won\r\n"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]


def rows(names, count=1):
    return f"2024-01-15,{names},70,48,66,37\r\n" * count


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1251"])
@pytest.mark.parametrize("others", [0, 10, 400])
@pytest.mark.parametrize("names", ["Ли,Ву", "Ян,Bob", "Рублёв А.,ЦИЦИПАС С."])
def test_one_row_of_russian_names_among_latin_ones(names, others, encoding):
    latin = rows("Taylor Fritz,Andy Murray", others)
    text = HEADER + latin + rows(names) + latin * 2
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_western_names_far_into_a_file(encoding):
    latin = rows("Taylor Fritz,Andy Murray", 100)
    text = HEADER + latin + rows("Björn Borg,João Sousa", 40) + latin * 8
    assert decode(text.encode(encoding)) == text


def test_a_charset_that_a_file_names_wrongly_is_ignored():
    text = '%Content-type: text/x-pbn; charset=windows-1252\n[Event "Кубок"]\n'
    assert decode(text.encode("cp1251")) == decode(text.encode()) == text
