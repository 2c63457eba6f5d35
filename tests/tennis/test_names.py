import pytest

from cardprob.core.errors import InputError
from cardprob.tennis import price_fixtures, rate, read_offers, read_ratings
from cardprob.tennis.names import Roster
from cardprob.wording.tennis.files import TennisWords
from tests.tennis.test_ratings import EXPORTED
from tests.tennis.test_sources import NAMED

FULL = ["Petra Aldren", "Juan Luis del Roso", "Rita Balda Agort", "Karla Plenk", "Krista Plenk"]
FULL += ["Zofia Swiderek", "Noël Đorvić", "Chris Oconner", "Yen Hsun Lao", "Ann Martin"]
FULL += ["Martin Klose", "Иванов Пётр", "Jo Wil Tsanga", "Alex Bogor Jr"]
SHORT = ["Aldren P.", "Del Roso J.L.", "Plenk Ka.", "Plenk Kr.", "Balda Agort R.", "O'Conner C."]


@pytest.mark.parametrize(
    ("roster", "typed", "place"),
    [
        *(
            (FULL, text, 0)
            for text in (
                "Aldren P.",
                "aldren",
                "P. Aldren",
                "ALDREN, Petra",
                "Aldren P",
                "P Aldren",
            )
        ),
        *((FULL, text, 1) for text in ("Del Roso J.L.", "del Roso J. L.", "Del Roso", "Roso J.")),
        *((FULL, text, 2) for text in ("Balda R.", "Balda-Agort R.", "Rita Balda", "Agort")),
        (FULL, "Plenk Kr.", 4),
        (FULL, "Zofia Świderek", 5),
        (FULL, "Djorvic N.", 6),
        (FULL, "O Conner C.", 7),
        (FULL, "O'Conner", 7),
        (FULL, "Lao Y.H.", 8),
        (FULL, "Martin", 9),
        (FULL, "иванов п.", 11),
        (FULL, "Петр Иванов", 11),
        (FULL, "Tsanga J.-W.", 12),
        (FULL, "Bogor Jr. A.", 13),
        (FULL, "Bogor A.", 13),
        *((SHORT, text, 0) for text in ("Petra Aldren", "Aldren", "P. Aldren", "Aldren Petra")),
        (SHORT, "Juan Luis del Roso", 1),
        (SHORT, "Del Roso J.", 1),
        (SHORT, "Krista Plenk", 3),
        (SHORT, "Balda R.", 4),
        (SHORT, "Chris O'Conner", 5),
    ],
)
def test_a_name_finds_the_only_player_who_fits(roster, typed, place):
    assert Roster(roster).one(typed) == roster[place]


@pytest.mark.parametrize(
    ("roster", "typed", "suggested"),
    [
        (FULL, "Plenk K.", ("Karla Plenk", "Krista Plenk")),
        (SHORT, "Plenk", ("Plenk Ka.", "Plenk Kr.")),
        (FULL, "Aldren T.", ("Petra Aldren",)),
        (FULL, "Paula Aldren", ("Petra Aldren",)),
        (SHORT, "Tilde Aldren", ("Aldren P.",)),
        (SHORT, "Del Monte J.", ("Del Roso J.L.",)),
        (FULL, "Aldrin", ("Petra Aldren",)),
        (FULL, "Swi", ("Zofia Swiderek",)),
        (FULL, "Nobody", ()),
    ],
)
def test_any_other_name_is_not_guessed(roster, typed, suggested):
    with pytest.raises(InputError) as refusal:
        Roster(roster).one(typed)
    assert refusal.value.suggested == suggested


def test_saved_players_who_differ_only_by_an_accent_stay_apart():
    ratings = read_ratings(EXPORTED.replace("Иванов", "Noël").replace("'=Петров", "Noel"))
    assert ratings.serves("noël", "noel") == read_ratings(EXPORTED).serves("Иванов", "=Петров")


def test_fixtures_by_short_names():
    rows = "Petra Aldren,Tilde Borsk", "Aldren P.,borsk", "Van Torr,Borsk", "Aldrin,Borsk"
    ratings = rate(NAMED).result().ratings
    file = "\n".join(["player_a,player_b", *rows, "Aldren,Petra Aldren"])
    found = price_fixtures(file, ratings).result()
    full, short, _ = found.rows
    assert (short.price, short.fixture.rated_as) == (full.price, full.fixture.names)
    said = " ".join(TennisWords("en").fixtures_warnings(found, ratings))
    assert "Row 4: “Van Torr” fits several players" in said
    assert "“Aldrin” has no rating. Did you mean Petra Aldren?" in said
    assert "Row 6: “Petra Aldren” cannot play himself" in said


def test_a_bet_may_name_its_player():
    named = "Aldren 1.85; Aldren ML -200; Aldren @ 1.5; muscat -2.5; Muscat T. +3,5 по 2; "
    named += "Aldren to win -200; победа Aldren; фора Muscat (0)"
    plain = "A @ 1.85; A @ 1.5; A @ 1.5; B -2.5; B +3.5 @ 2; A @ 1.5; A; B 0"
    assert read_offers(named, ["Petra Aldren", "Tilde Muscat"]) == read_offers(plain)
    for text in ("Aldren @ 2", "Borsk @ 2", "Petra 1.5", "Petra -1.25"):
        with pytest.raises(InputError, match="not a bet on this match"):
            read_offers(text, ["Petra Aldren", "Mona Aldren"])
