"""Several files of results as one history, in which a match that two of them have counts once.

The files may name a player differently, as “Petra Aldren” and “Aldren P.”, and may date a match by
its own day or by its tournament's first.
"""

from collections import Counter, defaultdict
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from cardprob.tennis.files.source import Source
from cardprob.tennis.names import Roster, parse_name
from cardprob.tennis.outlook import Array
from cardprob.tennis.ratings.history import History
from cardprob.tennis.surfaces import ANY_SURFACE

_EARLIEST, _LATEST = -3, 16  # The days of a match, from the date of its tournament.
_UNKNOWN, _NEARLY_ALL = -1, 0.9


class Joined(NamedTuple):
    history: History  # In order of date.
    names: list[str]
    shared: int  # Rows whose match was already in another file.


class _Match(NamedTuple):
    place: int
    day: int
    by_tournament: bool
    players: list[int]
    games: list[int]
    points: list[float]


def join(sources: Sequence[Source]) -> Generator[None, None, Joined]:
    # Files with serve figures have the full names, which the others are then matched to.
    first, *others = sorted(sources, key=lambda source: not source.matches.counted.any())
    whole = _Whole(first)
    for source in others:
        whole.add(source)
        yield
    shared = sum(len(source.matches) for source in sources) - len(whole.matches)
    return Joined(whole.matches[np.argsort(whole.matches.days, kind="stable")], whole.names, shared)


class _Whole:
    def __init__(self, first: Source) -> None:
        self.matches, self.names = first.matches, [*first.names]
        self._by_tournament = np.full(len(first.matches), first.by_tournament)
        self._numbers = {parse_name(name).key: n for n, name in enumerate(self.names)}

    def add(self, source: Source) -> None:
        new, numbers = source.matches, self._by_name(source)
        twins: dict[int, int] = {}
        for _ in range(2):  # The matches that are paired show who else is the same player.
            twins = self._twins(source, numbers)
            numbers = self._by_matches(new, twins, numbers)
        for n, name in enumerate(source.names):
            if numbers[n] == _UNKNOWN:
                numbers[n] = len(self.names)
                self.names.append(name)
            self._numbers[parse_name(name).key] = numbers[n]
        ours, theirs = (np.array([*side], np.intp) for side in (twins.values(), twins))
        _fill_in(self.matches, ours, new[theirs])
        rest = new[np.delete(np.arange(len(new)), theirs)]
        rest = replace(rest, players=np.array(numbers)[rest.players])
        self.matches = self.matches + rest
        self._by_tournament = np.append(
            self._by_tournament, np.full(len(rest), source.by_tournament)
        )

    def _by_name(self, source: Source) -> list[int]:
        """Each name's player: the one who has it, or the only one whom it may be short for."""
        roster, names = Roster(self.names), [*map(parse_name, source.names)]
        numbers = [self._numbers.get(name.key, _UNKNOWN) for name in names]
        taken = {*numbers}  # A file that has both “Lee” and “Ann Lee” means two players.
        for n, name in enumerate(names):
            if numbers[n] == _UNKNOWN and len(fitting := roster.fitting(source.names[n])) == 1:
                known = parse_name(fitting[0])
                is_reordered = sorted(known.words) == sorted(name.words) and not name.is_short
                number = self._numbers[known.key]
                if (known.is_short != name.is_short or is_reordered) and number not in taken:
                    numbers[n] = number
        return _without_clashes(source.matches.players, numbers)

    def _by_matches(self, new: History, twins: dict[int, int], numbers: list[int]) -> list[int]:
        """A name stands for the player who is in its place in nearly all of its paired matches."""
        names, players = new.players[[*twins]], self.matches.players[[*twins.values()]]
        votes = Counter(zip(names.ravel().tolist(), players.ravel().tolist(), strict=True))
        cast, found = np.bincount(names.ravel()), [*numbers]
        for (name, player), n in votes.items():
            if n >= _NEARLY_ALL * cast[name]:
                found[name] = player
        return _without_clashes(new.players, found)

    def _twins(self, source: Source, numbers: list[int]) -> dict[int, int]:
        """For each of the file's matches that is already known, its place.

        The surest are paired first. Two players' meetings are paired in order of date.
        """
        pairs = []
        for old, new, other in self._with_a_player_in_common(source, numbers):
            name = new.players[other]
            doubt = self._doubt(old, new, old.players[other], numbers[name], source.names[name])
            if doubt is not None and _dates_fit(old, new):
                pairs.append(
                    (doubt, old.games != new.games, new.day, old.day, new.place, old.place)
                )
        twins, claimed = dict[int, int](), set()
        for *_, theirs, ours in sorted(pairs):
            if theirs not in twins and ours not in claimed:
                twins[theirs] = ours
                claimed.add(ours)
        return twins

    def _with_a_player_in_common(
        self, source: Source, numbers: list[int]
    ) -> Iterator[tuple[_Match, _Match, int]]:
        """A known match and one of the file's at about its time, and the other player's side."""
        days, known = source.matches.days, defaultdict(list)
        near = (
            self.matches.days.clip(days.min() - _LATEST, days.max() + _LATEST) == self.matches.days
        )
        for old in _listed(self.matches, np.flatnonzero(near), self._by_tournament):
            for side, player in enumerate(old.players):
                known[side, player, old.day // _LATEST].append(old)
        dating = np.full(len(days), source.by_tournament)
        for new in _listed(source.matches, np.arange(len(days)), dating):
            for (side, name), shift in product(enumerate(new.players), (-1, 0, 1)):
                for old in known.get((side, numbers[name], new.day // _LATEST + shift), ()):
                    yield old, new, 1 - side

    def _doubt(self, old: _Match, new: _Match, player: int, number: int, name: str) -> int | None:
        """How weak the signs are that our `player` is their `name`, who is taken for `number`.

        None if he is not, or if the matches differ.
        """
        if old.points[0] and new.points[0]:
            return 0 if old.points == new.points and number in (player, _UNKNOWN) else None
        if player == number:
            return 0
        same_score = old.games == new.games
        if not same_score and old.games[0] and new.games[0]:
            return None
        ours, theirs = parse_name(self.names[player]), parse_name(name)
        if ours.is_short == theirs.is_short:
            return None
        if {*ours.words} & {*theirs.words}:
            return 1
        is_unplaced = number == _UNKNOWN or self.names[number] == name
        return 2 if same_score and new.games[0] and is_unplaced else None


def _listed(matches: History, places: Array, by_tournament: Array) -> Iterator[_Match]:
    points = np.hstack([matches.served, matches.won])
    columns = matches.days, by_tournament, matches.players, matches.games, points
    return map(_Match, places.tolist(), *(column[places].tolist() for column in columns))


def _dates_fit(old: _Match, new: _Match) -> bool:
    gap = new.day - old.day
    if old.by_tournament != new.by_tournament:
        return _EARLIEST <= (gap if old.by_tournament else -gap) <= _LATEST
    # A file with serve figures may have its tournaments' dates in a column that is named `date`.
    if old.points[0] and not new.points[0] and new.games[0] and old.games == new.games:
        return _EARLIEST <= gap <= _LATEST
    return abs(gap) <= 1


def _without_clashes(players: Array, numbers: list[int]) -> list[int]:
    """Two names that have met each other are not both of one player."""
    found = np.array(numbers)
    found[players[found[players[:, 0]] == found[players[:, 1]]]] = _UNKNOWN
    return [*found.tolist()]


def _fill_in(matches: History, places: Array, twins: History) -> None:
    """What a match lacks is taken from its other row."""
    for name in ("served", "won", "games", "long_sets", "odds", "facts"):
        ours = getattr(matches, name)
        known = ours[places] > 0 if name == "facts" else ours[places].any(axis=1, keepdims=True)
        ours[places] = np.where(known, ours[places], getattr(twins, name))
    surfaces = matches.surfaces[places]
    matches.surfaces[places] = np.where(surfaces == ANY_SURFACE, twins.surfaces, surfaces)
    matches.best_of[places] = np.maximum(matches.best_of[places], twins.best_of)
    matches.finished[places] &= twins.finished
