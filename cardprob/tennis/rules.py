"""The format of a match, and a score within it. In every pair A comes first, as 0, and B is 1."""

from dataclasses import dataclass
from enum import StrEnum

from cardprob.core.arguments import check_fields
from cardprob.core.errors import InputError

A, B = 0, 1
GAME, SET, TIEBREAK, LONG_TIEBREAK = 4, 6, 7, 10  # What each is played to.
MOST_GAMES = 5000

Pair = tuple[int, int]


class FinalSet(StrEnum):
    TIEBREAK = "tiebreak"
    LONG_TIEBREAK = "tiebreak10"  # To 10, at six all.
    ADVANTAGE = "advantage"
    MATCH_TIEBREAK = "match_tiebreak"  # To 10, in place of the set. It counts as one game.


@dataclass(frozen=True)
class Format:
    best_of: int = 3
    final_set: FinalSet = FinalSet.TIEBREAK
    no_ad: bool = False

    def __post_init__(self) -> None:
        check_fields(self)
        if self.best_of not in (3, 5):
            raise InputError("A match is the best of 3 or of 5 sets.")

    @property
    def sets_to_win(self) -> int:
        return self.best_of // 2 + 1

    def ending(self, sets: Pair) -> FinalSet:
        """How the set that follows these is settled."""
        return self.final_set if sum(sets) == self.best_of - 1 else FinalSet.TIEBREAK


@dataclass(frozen=True)
class Score:
    """`server` serves the next point; None is a toss. `earlier` are the games of finished sets."""

    sets: Pair = (0, 0)
    games: Pair = (0, 0)
    points: Pair = (0, 0)
    server: int | None = A
    earlier: Pair = (0, 0)

    @property
    def lacks_games(self) -> bool:
        """Whether the finished sets were given as a count, without their games."""
        return any(self.sets) and not any(self.earlier)

    @property
    def has_begun(self) -> bool:
        return any((*self.sets, *self.games, *self.points))

    def check(self, rules: Format) -> None:
        ending = rules.ending(self.sets)
        if min(*self.sets, *self.games, *self.points) < 0 or max(self.sets) >= rules.sets_to_win:
            raise InputError(
                "With sets at {a}-{b} the match is over.", a=self.sets[A], b=self.sets[B]
            )
        if is_over(self.games, ending) or sum(self.games) > MOST_GAMES:
            raise InputError(
                "With games at {a}-{b} the set is over.", a=self.games[A], b=self.games[B]
            )
        check_points(self.points, played_to(self.games, ending), no_ad=rules.no_ad)

    def openers(self, rules: Format) -> list[int]:
        """Who may have served the first point of this game: in a tiebreak, the points tell."""
        in_tiebreak = played_to(self.games, rules.ending(self.sets)) != GAME
        servers = [A, B] if self.server is None else [self.server]
        return [
            tiebreak_server(each, sum(self.points)) if in_tiebreak else each for each in servers
        ]


def check_points(points: Pair, target: int, *, no_ad: bool) -> None:
    lead = 0 if no_ad and target == GAME else 2
    if max(points) >= target and abs(points[A] - points[B]) >= lead:
        raise InputError("With those points the game is over.")


def played_to(games: Pair, ending: FinalSet) -> int:
    """The points that win the next game."""
    if ending is FinalSet.MATCH_TIEBREAK:
        return LONG_TIEBREAK
    if games != (SET, SET) or ending is FinalSet.ADVANTAGE:
        return GAME
    return TIEBREAK if ending is FinalSet.TIEBREAK else LONG_TIEBREAK


def is_over(games: Pair, ending: FinalSet) -> bool:
    most = max(games)
    if ending is FinalSet.MATCH_TIEBREAK:
        return most > 0
    clear = most >= SET and abs(games[A] - games[B]) >= 2
    return clear or (most > SET and ending is not FinalSet.ADVANTAGE)


def tiebreak_server(first: int, played: int) -> int:
    """
    >>> "".join("AB"[tiebreak_server(A, played)] for played in range(13))
    'ABBAABBAABBAA'
    """
    return first ^ (played + 1) // 2 % 2


def won_by(player: int, score: Pair) -> Pair:
    return (score[A], score[B] + 1) if player else (score[A] + 1, score[B])


def endless_match() -> InputError:
    return InputError(
        "The match could go on for ever, or for over {n} games: the serve decides almost every "
        "one.",
        n=MOST_GAMES,
    )
