"""A Hold'em spot, read from the solver's texts."""

from collections.abc import Sequence
from typing import NamedTuple

from cardprob.poker import Hand, Range, read_hand, read_range, river, turn
from cardprob.poker.pack import RIVER, TURN
from cardprob.poker.solver.betting import Rules
from cardprob.poker.solver.notation import read_lines, read_sizes
from cardprob.poker.solver.tree import Buckets, Game, Line
from cardprob.poker.sums import read_sums
from web.pages.inputs import Values

BOARD_CARDS = {"river": RIVER, "limit": RIVER, "turn": TURN, "limit-turn": TURN}


class Spot(NamedTuple):
    """Unlike the games made from them, two can be compared."""

    first: Range
    second: Range
    board: Hand
    rules: Rules
    added: Sequence[Line]
    buckets: Buckets | None  # None on the river.

    def game(self) -> Game:
        cards, options = (self.first, self.second, self.board), self.rules._asdict()
        if self.buckets is None:
            return river(*cards, **options, added=self.added)
        options["holding_buckets"], options["card_buckets"] = self.buckets
        return turn(*cards, **options, added=self.added)


def read_spot(values: Values) -> Spot | None:
    first, second = (read_range(values[name]) for name in ("first", "second"))
    board, wanted = read_hand(values["board"]), BOARD_CARDS[values["game"]]
    if len(board) < wanted or not (len(first.held) and len(second.held)):
        return None
    if not (rules := read_rules(values)):
        return None
    counts = (values[name] for name in ("holding_buckets", "card_buckets"))
    buckets = Buckets(*(int(text) if text else None for text in counts))
    added = read_lines(values["added"])
    return Spot(first, second, board, rules, added, buckets if wanted == TURN else None)


def read_rules(values: Values) -> Rules | None:
    if not (values["pot"].strip() and values["stack"].strip()):
        return None
    if is_limit(values):
        pot, stack, limit = read_sums(values["pot"], values["stack"], values["limit"])
        return Rules(pot, stack, [1], limit, int(values["bets"]))
    pot, stack = read_sums(values["pot"], values["stack"])
    return Rules(pot, stack, read_sizes(values["sizes"]), None, int(values["bets"]))


def is_limit(values: Values) -> bool:
    return values["game"].startswith("limit")
