import random

import pytest

from cardprob.core.encodings import decode
from cardprob.core.errors import InputError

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


@pytest.mark.pyodide
def test_russian_records_in_windows_1251():
    rng = random.Random(0)
    others = ["Имена: Ира, Юля, Аня", "Прикуп: Дб 7т", "Торговля: 6п пас пас", "Заказ: 6БК"]
    for _ in range(320):
        lines = [
            f"{seat}: " + " ".join("".join(rng.sample([*"ТКДВ987", "10"], n)) for n in (3, 3, 2, 2))
            for seat in ("Первая", "Вторая", "Третья")
        ]
        text = "\r\n".join(lines + rng.sample(others, rng.randrange(5)))
        assert decode(text.encode("cp1251")) == text


@pytest.mark.parametrize("count", [1, 5, 50])
@pytest.mark.parametrize("name", ["Ли", "Я", "Noël", "Đoković", "李"])
def test_a_short_file_in_utf_8(name, count):
    text = "player_a,player_b,point_a,point_b\n" + f"{name},Borsk,65,62\n" * count
    assert decode(text.encode()) == text


@pytest.mark.parametrize("others", [0, 30, 6000])
@pytest.mark.parametrize(
    ("name", "encoding"), [("Noël Varnier", "cp1252"), ("Müller", "cp1252"), ("Ян", "cp1251")]
)
def test_one_name_at_the_very_end(name, encoding, others):
    text = HEADER + rows("Piet Aldren,Tom Borsk", others) + rows(f"Marco Cavetti,{name}")
    assert decode(text.encode(encoding)) == text


def test_an_empty_file_is_an_empty_text_and_a_picture_is_refused():
    assert decode(b"") == ""
    with pytest.raises(InputError, match="not text"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
