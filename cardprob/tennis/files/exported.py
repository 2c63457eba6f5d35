"""Ratings as a file, to keep and to read back. Its columns are a stored format."""

from cardprob.core.arguments import checked
from cardprob.core.cells import unescaped
from cardprob.core.errors import InputError
from cardprob.core.numbers import read_whole
from cardprob.tennis.files.faults import in_row
from cardprob.tennis.files.results import MOST_MATCHES
from cardprob.tennis.files.sheet import File, Sheet, one_line
from cardprob.tennis.notation import check_thousands
from cardprob.tennis.ratings.fitting import Ratings
from cardprob.tennis.ratings.glicko import Rating
from cardprob.tennis.ratings.season import Rated

COLUMNS = (
    *(
        "player",
        "serve",
        "serve_rd",
        "serve_volatility",
        "return",
        "return_rd",
        "return_volatility",
    ),
    *("matches", "scale", "offset"),  # The scale is 1 / k. The last two are the same in every row.
)


@checked
def read_ratings(file: File) -> Ratings:
    sheet, players, fits = Sheet(file, [COLUMNS], MOST_MATCHES), [], set()
    for row, (name, *cells, matches, scale, offset) in sheet.rows(COLUMNS):
        with in_row(row):
            check_thousands(cells[::3], sheet.number(scale))
            figures = [*map(sheet.number, cells)]
            players.append(
                Rated(
                    one_line(unescaped(name)),
                    Rating(*figures[:3]),
                    Rating(*figures[3:]),
                    read_whole(matches),
                )
            )
            fits.add((sheet.number(scale), sheet.number(offset)))
            if len(fits) > 1 or min(fits)[0] <= 0:
                raise InputError(
                    "The scale must be above 0, and with the offset the same in every row."
                )
    if not players:
        raise InputError("The file has no rows under its header.")
    ((per_logit, advantage),) = fits
    return Ratings(players, 1 / per_logit, advantage)
