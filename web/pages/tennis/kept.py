"""The player's own ratings, as the browser keeps them. The text is a stored format."""

import json
import zlib
from base64 import b64decode, b64encode
from dataclasses import astuple, replace
from functools import lru_cache
from typing import Any, NamedTuple

from cardprob.core.errors import InputError
from cardprob.core.estimates import Estimate
from cardprob.tennis import read_ratings
from cardprob.tennis.ratings.forecast import Ratings
from cardprob.tennis.ratings.trial import Band, Bets, Calibration, Replay, Rivals
from web.memory import LONGEST_FILE, Memory

_KEY = "tennis-ratings"


class Kept(NamedTuple):
    name: str  # Of the file that they came from.
    ratings: Ratings
    fits: bool  # If not, they last only until the page is closed.


def keep(memory: Memory, name: str, saved: str, ratings: Ratings) -> None:
    """`saved` is the ratings as a file, which lacks their trial."""
    trial = ratings.calibration, ratings.rivals, ratings.replay
    text = json.dumps({"name": name, "saved": saved, "trial": trial}, default=astuple)
    memory.files[_KEY] = b64encode(zlib.compress(text.encode())).decode()


def forget(memory: Memory) -> None:
    memory.files.pop(_KEY, None)


def kept(memory: Memory) -> Kept | None:
    return _unpacked(memory.files.get(_KEY, ""))


@lru_cache(maxsize=1)
def _unpacked(packed: str) -> Kept | None:
    try:
        parts = json.loads(zlib.decompress(b64decode(packed)))
        calibration, rivals, replay = parts["trial"]
        ratings = replace(
            read_ratings(parts["saved"]).ranked(),
            calibration=calibration and _calibration(*calibration),
            rivals=rivals and Rivals(_calibration(*rivals[0]), Estimate(*rivals[1]), rivals[2]),
            replay=replay and _replay(*replay),
        )
        return Kept(parts["name"], ratings, len(packed) <= LONGEST_FILE)
    except (zlib.error, InputError, ValueError, TypeError, LookupError):
        return None


def _calibration(bands: list[Any], brier: float) -> Calibration:
    return Calibration([Band(n, forecast, Estimate(*won)) for n, forecast, won in bands], brier)


def _replay(matches: int, flagged: Any, unchecked: Any, briers: Any = None) -> Replay:  # noqa: ANN401
    bets = (each and _bets(*each) for each in (flagged, unchecked))
    return Replay(matches, next(bets), next(bets), briers)


def _bets(bets: int, claimed: float, returned: list[float]) -> Bets:
    return Bets(bets, claimed, Estimate(*returned))
