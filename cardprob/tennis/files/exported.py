"""Ratings as a file, to keep and to read back. Its columns are a stored format.

A row is a player. What is true of them all is repeated in every row, so that the file can be
sorted or cut down in a spreadsheet.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, islice
from operator import call

from cardprob.core.arguments import checked
from cardprob.core.cells import unescaped
from cardprob.core.errors import InputError
from cardprob.core.numbers import read_whole
from cardprob.tennis.caution import Caution
from cardprob.tennis.chain import USUAL_K, Player
from cardprob.tennis.files.faults import in_row
from cardprob.tennis.files.sheet import File, Sheet, is_empty, one_line
from cardprob.tennis.files.source import MOST_MATCHES
from cardprob.tennis.notation import check_thousands
from cardprob.tennis.ratings.careers import Career
from cardprob.tennis.ratings.forecast import Forecaster, Ratings
from cardprob.tennis.ratings.glicko import Rating
from cardprob.tennis.ratings.models import MODELS, Constants
from cardprob.tennis.ratings.season import Rated
from cardprob.tennis.surfaces import ANY_SURFACE, SURFACES

# The first release saved only these. The scale is 1 / k.
_COLUMNS = (
    "player",
    *(kind + part for kind in ("serve", "return") for part in ("", "_rd", "_volatility")),
    *("matches", "scale", "offset"),
)
_FITTED = (
    *(f"offset_{surface}" for surface in SURFACES),
    "form",
    *(f"newcomer_{name}" for name in ("serve", "return", "serve_rd", "return_rd", "results")),
    *(f"weight_{model}_{trait}" for model, traits in MODELS.items() for trait in traits),
    "stretch",
    *Caution._fields,
)
_FORECAST = (*Career._fields, *_FITTED)
# A file that was saved without these has 0 for each, which gives the forecasts that it always gave.
_ADDED = (
    *Career._fields[Career._fields.index("recent_matches") :],
    *(
        f"weight_points_{trait}"
        for trait in ("age", "prime", "wins", "workload", "market", "market_lean")
    ),
)
_COUNTS = ("played", "idle", "rank")
_NO_CAREER = Career._make(0.0 for _ in Career._fields)


def saved_columns(ratings: Ratings) -> list[str]:
    return [*_COLUMNS, *(_FORECAST if ratings.forecaster else ())]


def saved_figures(ratings: Ratings) -> Iterator[tuple[str, list[float | None]]]:
    """Each player's name, and the rest of his row."""
    forecaster = ratings.forecaster
    fitted = _fitted_figures(forecaster, ratings.k) if forecaster else []
    for name, serve, returning, matches in ratings.players:
        career = forecaster.careers[name] if forecaster else ()
        yield name, [*serve, *returning, matches, 1 / ratings.k, ratings.offset, *career, *fitted]


def _fitted_figures(forecaster: Forecaster, k: float) -> list[float | None]:
    _, (player, career), constants, caution = forecaster
    in_points = (logits / k for logits in (*constants.advantages[:ANY_SURFACE], constants.form))
    weights = chain(*constants.weights)
    return [*in_points, *player, career.results, *weights, constants.stretch, *caution]


def holds_ratings(file: File) -> bool:
    try:
        Sheet(file, [_COLUMNS], MOST_MATCHES)
    except InputError:
        return False
    return True


@checked
def read_ratings(file: File) -> Ratings:
    sheet = Sheet(file, [_COLUMNS], MOST_MATCHES)
    columns, number = [*_COLUMNS, *_forecast_columns(sheet)], cache(sheet.number)
    players, careers, scales, fits = [], dict[str, Career](), set(), set()
    readers = [sheet.count if name.startswith(_COUNTS) else number for name in Career._fields]
    read_fitted = cache(lambda *cells: tuple(None if is_empty(c) else number(c) for c in cells))
    forecaster = None
    lacking = [n for n, name in enumerate(columns) if name in _ADDED and _ADDED[-1] not in sheet]
    for row, cells in sheet.rows(columns):
        for n in lacking:
            cells[n] = "0"
        name, *ratings, matches, scale, offset = cells[: len(_COLUMNS)]
        career, fitted = cells[len(_COLUMNS) : -len(_FITTED)], cells[-len(_FITTED) :]
        with in_row(row):
            check_thousands(ratings[::3], number(scale))
            name, figures = one_line(unescaped(name)), [*map(number, ratings)]
            players.append(
                Rated(name, Rating(*figures[:3]), Rating(*figures[3:]), read_whole(matches))
            )
            scales.add((number(scale), number(offset)))
            if len(scales) > 1 or number(scale) <= 0:
                raise InputError(
                    "The scale must be above 0, and with the offset the same in every row."
                )
            k, advantage = 1 / number(scale), number(offset)
            if career:
                careers[name] = Career(*map(call, readers, career)).checked()
                fits.add(fit := read_fitted(*fitted))
                if len(fits) > 1:
                    raise InputError("The fitted constants must be the same in every row.")
                forecaster = forecaster or _forecaster(careers, k, advantage, fit)
    if not players:
        raise InputError("The file has no rows under its header.")
    return Ratings(players, k, advantage, forecaster=forecaster)


def _forecast_columns(sheet: Sheet) -> Sequence[str]:
    """A user may have added a column such as “rank” to a file of the first release."""
    if not any(name in sheet for name in _FITTED if name.startswith("weight_")):
        return ()
    needed = [name for name in _FORECAST if name not in _ADDED or _ADDED[-1] in sheet]
    if missing := [name for name in needed if name not in sheet]:
        raise InputError("No header was found with these columns: {list}.", list=", ".join(missing))
    return _FORECAST


def _forecaster(
    careers: dict[str, Career], k: float, offset: float, fitted: Sequence[float | None]
) -> Forecaster:
    for name, figure in zip(_FITTED, fitted, strict=True):
        if figure is None and name != "trust":
            raise InputError("The column “{name}” is empty.", name=name)
    figures = (figure or 0 for figure in fitted)
    *advantages, form = (k * points for points in islice(figures, ANY_SURFACE + 1))
    newcomer = Player(*islice(figures, 4)), _NO_CAREER._replace(results=next(figures))
    weights = tuple(tuple(islice(figures, len(traits))) for traits in MODELS.values())
    stretch, miss, _, overround = figures
    return Forecaster(
        careers,
        newcomer,
        Constants(k / USUAL_K, (*advantages, k * offset), form, weights, stretch),
        Caution(miss, fitted[-2], overround).checked(),
    )
