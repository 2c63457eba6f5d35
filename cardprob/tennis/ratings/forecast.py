"""Ratings, and the match that they forecast for two names."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from cardprob.core.arguments import checked
from cardprob.core.cells import unescaped
from cardprob.core.errors import InputError
from cardprob.tennis.caution import Caution, Review
from cardprob.tennis.chain import USUAL_K, Matchup, Player, Serves
from cardprob.tennis.names import Roster, exact_key
from cardprob.tennis.ratings.careers import YEAR, Career, trait_gaps
from cardprob.tennis.ratings.models import Constants
from cardprob.tennis.ratings.season import FORM, Rated
from cardprob.tennis.ratings.trial import Calibration, Replay, Rivals
from cardprob.tennis.surfaces import ANY_SURFACE, read_surface


class Forecaster(NamedTuple):
    """All that a forecast needs besides serve and return. The first release did not save it."""

    careers: Mapping[str, Career]  # By name.
    newcomer: tuple[Player, Career]
    constants: Constants
    caution: Caution


@dataclass(frozen=True)
class Ratings:
    players: list[Rated]
    k: float
    offset: float
    calibration: Calibration | None = None
    forecaster: Forecaster | None = None
    rivals: Rivals | None = None
    replay: Replay | None = None

    @property
    def form(self) -> float:
        return (self.forecaster.constants.form if self.forecaster else FORM) / self.k

    @cached_property
    def knows_surfaces(self) -> bool:
        careers = self.forecaster.careers.values() if self.forecaster else ()
        return any(each.played_hard or each.played_clay or each.played_grass for each in careers)

    @cached_property
    def knows_serves(self) -> bool:
        """Results with no serve figures give a player the same rating for serve and for return."""
        return any(each.serve.rating != each.returning.rating for each in self.players)

    @checked
    def serves(self, a: str, b: str, *, surface: str = "") -> Serves:
        """Both must be rated. A name may be shortened, as long as only one player fits it."""
        a, b = self.named(a).name, self.named(b).name
        if surface.strip() and not self.knows_surfaces:
            raise InputError("These ratings do not tell surfaces apart.")
        return self.matchup(a, b, read_surface(surface)).serves()

    def matchup(self, a: str, b: str, surface: int) -> Matchup:
        """A name with no rating is taken for a newcomer, if the ratings have that level."""
        found = [self.find(name) for name in (a, b)]
        if found[0] and found[0] is found[1]:
            raise InputError("“{name}” cannot play himself.", name=found[0].name)
        if not self.forecaster:
            players = self.named(a).player, self.named(b).player
            return Matchup(*players, self.k, self.offset, self.form, is_forecast=True)
        careers, newcomer, constants, caution = self.forecaster
        (first, own), (second, other) = (
            (rated.player, careers[rated.name]) if rated else newcomer for rated in found
        )
        strengths = np.array([[each.serve + each.returning for each in (first, second)]])
        traits = trait_gaps(USUAL_K * strengths, np.array([[own, other]]), np.array([surface]))
        lead = strengths[0, 0] - strengths[0, 1]
        shift, results, columns = ((constants.gaps(traits)[:, 0] / self.k - lead) / 2).tolist()
        unrated = tuple(name for name, rated in zip((a, b), found, strict=True) if not rated)
        offset = constants.advantages[surface] / self.k
        lacks_surface = self.knows_surfaces and surface == ANY_SURFACE
        review = Review((results, columns), caution, constants.stretch, unrated, lacks_surface)
        return Matchup(first, second, self.k, offset, self.form, shift, review, is_forecast=True)

    def is_absent(self, player: Rated) -> bool:
        """He has not played in the last year of the file."""
        return bool(self.forecaster and self.forecaster.careers[player.name].idle_weeks > YEAR)

    def ranked(self) -> Self:
        """By rating less deviation, but the absent and the barely known after all the others."""

        def place(player: Rated) -> tuple[bool, bool, float, str]:
            strength = sum(
                each.rating - each.deviation for each in (player.serve, player.returning)
            )
            return player.barely_known, self.is_absent(player), -strength, player.name

        return replace(self, players=sorted(self.players, key=place))

    def named(self, name: str) -> Rated:
        """The only player who fits the name. Otherwise the error suggests some."""
        spellings = map(exact_key, (name, unescaped(name), *_older_spellings(name)))
        key = next((key for key in spellings if key in self._by_name), None)
        return self._by_name[key or exact_key(self.roster.one(name))]

    def find(self, name: str) -> Rated | None:
        """None if no player fits the name. If several do, none of them is a safe guess."""
        spellings = name, unescaped(name), *_older_spellings(name)
        return self.named(name) if any(map(self.roster.fitting, spellings)) else None

    @cached_property
    def roster(self) -> Roster:
        return Roster(player.name for player in self.players)

    @cached_property
    def _by_name(self) -> dict[str, Rated]:
        return {exact_key(player.name): player for player in self.players}


def _older_spellings(name: str) -> list[str]:
    """The first release saved a name that looks like a score or a number in another spelling."""
    if not re.fullmatch(r"[+−-]?\d[\d,.:% -]*", name):
        return []
    return [name.translate(str.maketrans("-:", "–∶")), name.replace(",", "").removeprefix("+")]
