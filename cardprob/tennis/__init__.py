"""Tennis: from ratings to the whole distribution of a match, and the prices that follow.

The names in `__all__` are the public ones.
"""

from typing import TYPE_CHECKING

from cardprob.core.lazy import lazy_names

if TYPE_CHECKING:
    from cardprob.tennis.chain import Player as Player
    from cardprob.tennis.chain import Serves as Serves
    from cardprob.tennis.chain import hold as hold
    from cardprob.tennis.files.exported import read_ratings as read_ratings
    from cardprob.tennis.files.fixtures import price_fixtures as price_fixtures
    from cardprob.tennis.files.results import rate as rate
    from cardprob.tennis.notation import read_offers as read_offers
    from cardprob.tennis.notation import read_score as read_score
    from cardprob.tennis.prices import Match as Match
    from cardprob.tennis.ratings.glicko import Rating as Rating
    from cardprob.tennis.ratings.glicko import glicko2 as glicko2
    from cardprob.tennis.rules import FinalSet as FinalSet
    from cardprob.tennis.rules import Format as Format
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {
            ".chain": "Player Serves hold",
            ".files.exported": "read_ratings",
            ".files.fixtures": "price_fixtures",
            ".files.results": "rate",
            ".notation": "read_offers read_score",
            ".prices": "Match",
            ".ratings.glicko": "Rating glicko2",
            ".rules": "FinalSet Format",
        },
    )
