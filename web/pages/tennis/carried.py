"""Two rated players as a link to their match. It holds all the figures, so it opens anywhere."""

from collections.abc import Sequence

from cardprob.core.errors import InputError
from cardprob.core.numbers import read_number
from cardprob.tennis.caution import Caution, Review
from cardprob.tennis.ratings.forecast import Ratings
from cardprob.tennis.surfaces import read_surface

_NO_SURFACE = "_any"


def match_link(ratings: Ratings, names: Sequence[str], surface: str = "") -> dict[str, str]:
    a, b = names
    first, second, k, offset, form, shift, review, *_ = ratings.matchup(a, b, read_surface(surface))
    figures = {"scale": 1 / k, "offset": offset, "form": form, "shift": shift}
    for side, player in ("a", first), ("b", second):
        kinds = ("serve", "return", "serve_rd", "return_rd")
        figures |= zip((f"{kind}_{side}" for kind in kinds), player, strict=True)
    link = {name: f"{figure:z.2f}" for name, figure in figures.items()}
    link |= {"name_a": a, "name_b": b, "surface": surface, "review": _written(review)}
    return link


def _written(review: Review | None) -> str:
    if not review:
        return ""
    figures = *review.shifts, review.stretch, *review.caution
    parts = ["" if figure is None else f"{figure:z.4f}" for figure in figures]
    return "_".join(parts) + _NO_SURFACE * review.lacks_surface


def read_review(text: str) -> Review | None:
    """
    >>> read_review("1.5_-2_1.1_0.2__1").caution
    Caution(miss=0.2, trust=None, overround=1.0)
    """
    match text.removesuffix(_NO_SURFACE).split("_"):
        case [""]:
            return None
        case [results, columns, stretch, miss, trust, overround]:
            share = read_number(trust) if trust else None
            caution = Caution(read_number(miss), share, read_number(overround)).checked()
            shifts = read_number(results), read_number(columns)
            return Review(shifts, caution, read_number(stretch), (), text.endswith(_NO_SURFACE))
    raise InputError("The link is cut short or damaged.")
