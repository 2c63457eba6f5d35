"""A file of fixtures, and its table of prices."""

import re
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean
from typing import NamedTuple

from cardprob.core.arguments import checked
from cardprob.core.errors import InputError
from cardprob.core.jobs import Job, Round, Rounds
from cardprob.core.numbers import read_chance, read_sure_chance, read_whole, with_lost_pluses
from cardprob.tennis.bets import USUAL_THRESHOLD, Offer, Price
from cardprob.tennis.chain import USUAL_K, Player, Serves
from cardprob.tennis.consensus import Consensus
from cardprob.tennis.files.extras import surface_in
from cardprob.tennis.files.faults import BadRow, WithBadRows, in_row, refuse_if_many
from cardprob.tennis.files.sheet import File, Sheet, column_key, is_empty, read_name
from cardprob.tennis.names import UnknownNameError
from cardprob.tennis.notation import agreed_odds, check_thousands, read_offers
from cardprob.tennis.prices import Match
from cardprob.tennis.ratings.forecast import Ratings
from cardprob.tennis.rules import FinalSet, Format, Score
from cardprob.tennis.surfaces import ANY_SURFACE

MOST_FIXTURES = 5000
_NAMES, _POINTS, _HOLDS = ("player_a", "player_b"), ("point_a", "point_b"), ("hold_a", "hold_b")
_RATINGS = ("serve_a", "return_a", "serve_b", "return_b")
_DEVIATIONS = ("serve_rd_a", "return_rd_a", "serve_rd_b", "return_rd_b")
_OTHERS = ("scale", "offset", "form", "best_of", "final_set", "no_ad", "bet", "odds")
_TOTALS = re.compile(r"(totals?|sum|average|mean|итого?|всего|среднее):?", re.IGNORECASE)
_SWITCHES = {"0": False, "1": True, "false": False, "true": True, "no": False, "yes": True}
_ROWS_PER_PART, _PARTS_PER_ROUND = 20, 4


class Fixture(NamedTuple):
    row: int
    names: tuple[str, str]
    match: Match
    offer: Offer
    others: tuple[float, ...]  # Other models' chances for the same bet.
    surface: int | None = ANY_SURFACE  # None if its cell could not be read.
    rated_as: tuple[str, str] | None = None  # If the chances come from ratings.

    @property
    def shown(self) -> tuple[str, str]:
        """The names in full, where the ratings have them."""
        return self.rated_as or self.names

    @property
    def unrated(self) -> tuple[str, ...]:
        matchup = self.match.serves.matchup
        return matchup.review.unrated if matchup and matchup.review else ()


class Priced(NamedTuple):
    fixture: Fixture
    price: Price

    @property
    def mean(self) -> float:
        """Of our chance and the others'."""
        return fmean([self.price.win.value, *self.fixture.others])

    @property
    def agreeing(self) -> int:
        """How many other models give the same flag, or with no odds are on our side of 50%."""
        price, odds = self.price, self.fixture.offer.odds
        if odds is None:
            return sum((other > 0.5) == (price.win.value > 0.5) for other in self.fixture.others)
        return sum(
            price.is_enough(price.edge_at(other)) == price.tempting for other in self.fixture.others
        )


class _PriceList(NamedTuple):
    rows: list[Priced]
    progress: float
    unused: tuple[str, ...] = ()  # Columns.


class PriceList(_PriceList, WithBadRows):
    pass


@checked
def price_fixtures(
    file: File,
    ratings: Ratings | None = None,
    *,
    threshold: float = USUAL_THRESHOLD,
    offset: float | None = None,
) -> Job[PriceList]:
    """A row that gives no strengths takes them from `ratings`. The first server is by toss.

    `offset` is for the rows that give ratings and no offset of their own. Without it, equal
    ratings win 60% of the points on serve.
    """
    sheet = Sheet(file, [_NAMES], MOST_FIXTURES)
    models = [
        name for name in sheet.header if re.match("(model|модель)(?!.*odds)", column_key(name))
    ]
    columns, fixtures = [*_NAMES, *_POINTS, *_HOLDS, *_RATINGS, *_DEVIATIONS, *_OTHERS, *models], []
    if ratings and ratings.knows_surfaces:
        columns.append("surface")
    used = set(map(column_key, columns))
    unused = tuple(
        read_name(name) for name in sheet.header if name.strip() and column_key(name) not in used
    )
    impossible: list[BadRow] = []
    for row, given in _filled_cells(sheet, columns, impossible):
        with in_row(row, impossible):
            names = read_name(given.get("player_a", "")), read_name(given.get("player_b", ""))
            if _TOTALS.fullmatch("".join(names)) and not all(names):
                raise InputError("It is a row of totals, not a match.")
            rated_as = None
            if ratings and not given.keys() & {*_POINTS, *_HOLDS, *_RATINGS}:
                surface, rated_as = surface_in(given.get("surface", "")), _in_full(ratings, names)
                serves = ratings.matchup(
                    *rated_as, ANY_SURFACE if surface is None else surface
                ).serves()
            else:
                serves, surface = _serves(sheet, given, offset), ANY_SURFACE
            match = Match(serves, _format(given), Score(server=None))
            others = tuple(read_sure_chance(given[name]) for name in models if name in given)
            offer = _offer(sheet, given, rated_as or names)
            fixtures.append(Fixture(row, names, match, offer, others, surface, rated_as))
    _refuse_if_misread(impossible, len(fixtures))
    if not fixtures:
        raise InputError("The file has no rows under its header.")
    if ratings and all(each.unrated == each.names for each in fixtures):
        problem = ratings.roster.refusal(fixtures[0].names[0])
        raise InputError("No player in the file has a rating. {problem}", problem=problem)
    groups = (fixtures[n : n + _ROWS_PER_PART] for n in range(0, len(fixtures), _ROWS_PER_PART))
    parts = [_Pricing(group, threshold) for group in groups]
    return Job(partial(_rounds, unused, impossible, parts))


def _filled_cells(
    sheet: Sheet, columns: Sequence[str], impossible: list[BadRow]
) -> list[tuple[int, dict[str, str]]]:
    """Each row's number, and by column those of its cells that are not empty."""
    rows = [
        (row, {name: cell for name, cell in zip(columns, cells, strict=True) if not is_empty(cell)})
        for row, cells in sheet.rows(columns, impossible)
    ]
    priced = [given for _, given in rows if "odds" in given]
    for given, odds in zip(priced, with_lost_pluses([g["odds"] for g in priced]), strict=True):
        given["odds"] = odds
    return rows


def _refuse_if_misread(bad_rows: Sequence[BadRow], good: int) -> None:
    """An unrated player is no sign of a wrong column, unless nothing else is left."""
    faulty = [bad for bad in bad_rows if not (good and isinstance(bad.cause, UnknownNameError))]
    refuse_if_many(faulty, good + len(bad_rows) - len(faulty))


def _format(given: Mapping[str, str]) -> Format:
    ending, no_ad = (
        given.get("final_set", FinalSet.TIEBREAK).lower(),
        given.get("no_ad", "0").lower(),
    )
    for text, choices in (ending, [*FinalSet]), (no_ad, [*_SWITCHES]):
        if text not in choices:
            raise InputError("“{text}” is not one of: {list}.", text=text, list=", ".join(choices))
    return Format(read_whole(given.get("best_of", "3")), FinalSet(ending), _SWITCHES[no_ad])


def _in_full(ratings: Ratings, names: tuple[str, str]) -> tuple[str, str]:
    if not all(names):
        raise InputError("A player's name is missing.")
    a, b = (rated.name if (rated := ratings.find(name)) else name for name in names)
    return a, b


def _serves(sheet: Sheet, given: Mapping[str, str], offset: float | None) -> Serves:
    kinds = [kind for kind in (_POINTS, _HOLDS, _RATINGS) if given.keys() & kind]
    if len(kinds) != 1 or given.keys() & kinds[0] != set(kinds[0]):
        raise InputError(
            "Give exactly one of: point_a and point_b; hold_a and hold_b; serve_a, return_a, "
            "serve_b and return_b. Or give a file of ratings."
        )
    if kinds[0] != _RATINGS:
        a, b = (read_chance(given[name]) for name in kinds[0])
        return (
            Serves(a, b)
            if kinds[0] == _POINTS
            else Serves.from_holds(a, b, no_ad=_format(given).no_ad)
        )
    figures, deviations = (
        [sheet.number(given.get(name, "0")) for name in kind] for kind in (_RATINGS, _DEVIATIONS)
    )
    scale = sheet.number(given["scale"]) if "scale" in given else 1 / USUAL_K
    check_thousands((given[name] for name in _RATINGS), scale)
    return Serves.from_ratings(
        Player(*figures[:2], *deviations[:2]),
        Player(*figures[2:], *deviations[2:]),
        k=scale and 1 / scale,
        offset=sheet.number(given["offset"]) if "offset" in given else offset,
        form=sheet.number(given.get("form", "0")),
    )


def _offer(sheet: Sheet, given: Mapping[str, str], names: tuple[str, str]) -> Offer:
    offers = read_offers(given.get("bet", "A").removeprefix("'"), names)
    if len(offers) != 1:
        raise InputError("A row has one bet.")
    bet, odds = offers[0]
    quotes = odds, sheet.odds(given["odds"]) if "odds" in given else None
    return Offer(bet, agreed_odds([quote for quote in quotes if quote is not None]))


@dataclass(frozen=True)
class _Pricing:
    fixtures: Sequence[Fixture]
    threshold: float

    def steps(self) -> Generator[None, None, tuple[list[Priced], list[BadRow]]]:
        rows, impossible = [], list[BadRow]()
        for fixture in self.fixtures:
            with in_row(fixture.row, impossible):
                (price,) = fixture.match.prices([fixture.offer], threshold=self.threshold)
                if isinstance(price, Consensus):
                    price = replace(price, outside=fixture.others)
                rows.append(Priced(fixture, price))
            yield
        return rows, impossible


def _rounds(
    unused: tuple[str, ...], impossible: list[BadRow], parts: Sequence[_Pricing]
) -> Rounds[PriceList]:
    rows: list[Priced] = []
    start = 0
    while start < len(parts):
        # The first rows come soon. Later rounds are longer, since each is drawn anew on the page.
        end = start + _PARTS_PER_ROUND + start // 2
        so_far = PriceList(rows, start / len(parts), unused).noting(impossible)
        for priced, bad in (yield Round(so_far, parts[start:end])):
            rows, impossible = rows + priced, impossible + bad
        start = end
    found = PriceList(rows, 1, unused).noting(impossible)
    _refuse_if_misread(found.impossible, len(rows))
    yield Round(found)
