"""Tennis: from ratings to the whole distribution of a match, and the prices that follow.

The names in `__all__` are the public ones.
"""

from cardprob.tennis.chain import Player, Serves, hold
from cardprob.tennis.files.exported import read_ratings
from cardprob.tennis.files.fixtures import price_fixtures
from cardprob.tennis.files.results import rate
from cardprob.tennis.notation import read_offers, read_score
from cardprob.tennis.prices import Match
from cardprob.tennis.ratings.glicko import Rating, glicko2
from cardprob.tennis.rules import FinalSet, Format

__all__ = [
    "FinalSet",
    "Format",
    "Match",
    "Player",
    "Rating",
    "Serves",
    "glicko2",
    "hold",
    "price_fixtures",
    "rate",
    "read_offers",
    "read_ratings",
    "read_score",
]
