"""A match from texts, under the names that the command's flags and the page's links share."""

from collections.abc import Mapping

from cardprob.core.errors import InputError
from cardprob.core.numbers import (
    read_count,
    read_large,
    read_number,
    read_percent,
    read_whole,
)
from cardprob.tennis.chain import Matchup, Player, Serves, offset_or_usual
from cardprob.tennis.notation import check_thousands, read_score
from cardprob.tennis.prices import Match
from cardprob.tennis.rules import FinalSet, Format

SOURCES = ("points", "holds", "ratings")


def read_match(serves: Serves, texts: Mapping[str, str], *, no_ad: bool) -> Match:
    rules = Format(read_whole(texts["best_of"]), FinalSet(texts["final_set"]), no_ad)
    score = read_score(rules, texts["sets"], texts["games"], texts["points"], texts["server"])
    if (seed := read_whole(texts["seed"])) < 0:
        raise InputError("The seed cannot be negative.")
    return Match(
        serves, rules, score, read_percent(texts["momentum"]), read_count(texts["matches"]), seed
    )


def read_rated(a: list[str], b: list[str], texts: Mapping[str, str]) -> Matchup:
    """Each player's serve and return ratings, and perhaps their deviations. The scale is 1 / k."""
    if {len(a), len(b)} - {2, 4}:
        raise InputError(
            "Write ratings as serve/return, or with their deviations as 1620/1540/30/30."
        )
    first, second = (Player(*map(read_large, texts)) for texts in (a, b))
    scale, form = read_large(texts["scale"]), read_number(texts["form"])
    check_thousands([*a[:2], *b[:2]], scale)
    k = scale and 1 / scale
    return Matchup(first, second, k, offset_or_usual(read_offset(texts["offset"]), k), form)


def read_offset(text: str) -> float | None:
    """A serve offset, or None if it is left empty and the usual one is meant."""
    return read_large(text) if text.strip() else None
