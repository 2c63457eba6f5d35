"""The score sheet in its traditional form: a square, with a sector in front of each player."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from cardprob.preferans import Sheet
from web.pages.preferans.base import PreferansPage

_SIDE, _BAND = 360, 34
_DIGIT = 7.2  # The width of one, in the drawing's units.
_NAME_LENGTH = 12
_TURNS = {3: (0, 90, 270), 4: (0, 90, 180, 270)}  # Degrees, clockwise from the near side.


class Cell(NamedTuple):
    """A running column, as it lies in the near player's sector. Only its last figure counts."""

    x: float
    y: float
    earlier: str
    last: str


class Sector(NamedTuple):
    turn: int
    name: str
    cells: Sequence[Cell]
    lines: str  # The path.
    is_closed: bool


def drawing(words: PreferansPage, sheet: Sheet) -> Markup:
    """From the middle outwards each player has his mountain, his pool, and his whists."""
    sectors = [_sector(words, sheet, player) for player in range(len(sheet.players))]
    return words.render("pages/preferans/sheet/drawing.svg", sectors=sectors, pool=sheet.terms.pool)


def _sector(words: PreferansPage, sheet: Sheet, player: int) -> Sector:
    players, name = len(sheet.players), sheet.players[player]
    columns, turn = sheet.columns(name), _TURNS[players][player]

    def span(band: int) -> tuple[int, int]:
        """Of three, the two at the sides reach up to the edge."""
        start = 0 if (players, turn) == (3, 90) else band * _BAND
        return start, _SIDE if (players, turn) == (3, 270) else _SIDE - band * _BAND

    def cell(start: float, end: float, band: int, totals: Sequence[float]) -> Cell:
        *earlier, last = words.running(totals).split(".")
        room = (end - start) / _DIGIT - len(last) - 1
        shown = "".join(f"{figure}." for figure in earlier)
        while len(shown) > room and earlier:
            earlier = earlier[1:]
            shown = "…" + "".join(f"{figure}." for figure in earlier)
        return Cell((start + end) / 2, _SIDE - (band - 0.5) * _BAND, shown, last)

    start, end = span(1)
    cuts = [start + (end - start) * n / (players - 1) for n in range(players)]
    # His whists on each player stand on that player's side: first on his left's.
    others = [columns.whists[(player + step) % players] for step in range(1, players)]
    cells = [cell(cuts[n], cuts[n + 1], 1, totals) for n, totals in enumerate(others)]
    cells += [cell(*span(2), 2, columns.pool), cell(*span(3), 3, columns.mountain)]
    lines = [f"M{span(band)[0]} {_SIDE - band * _BAND}H{span(band)[1]}" for band in (1, 2)]
    lines += [f"M{cut:.0f} {_SIDE}v-{_BAND}" for cut in cuts[1:-1]]
    middle = _SIDE // 2
    lines += [f"M{middle} {middle}" + ("H0" if (players, turn) == (3, 90) else f"L0 {_SIDE}")]
    short = name if len(name) <= _NAME_LENGTH else f"{name[: _NAME_LENGTH - 1]}…"
    return Sector(turn, short, cells, "".join(lines), sheet.accounts[player].closed)
