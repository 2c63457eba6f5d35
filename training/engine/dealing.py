"""The rules and the cards that the network practises on."""

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.engine.network.observation import LEARNED_OPTIONS
from cardprob.preferans.engine.network.ranks import CARDS, LENGTHS, PLACE_AMONG, by_suit
from cardprob.preferans.rules.house import BY_CONVENTION, CONVENTIONS, Rules
from cardprob.preferans.rules.masks import BITS, Masks
from cardprob.preferans.rules.pack import PACK, RANKS, TRICKS
from cardprob.preferans.rules.tables import NONE, PLAYERS, Small, Tables

_USUAL_RULES, _CHANGED_OPTION, _RAISED_PRICE = 0.4, 0.15, 0.35  # Shares.
_PRICES = (1, 2, 2, 2, 3, 3, 4, 4, 4, 6, 6, 8, 12, 16, 32)
_RARE_HANDS, _MOST_TRIES = 0.2, 40

# By holding: how many ranks its cards stand above the safe 7, 9, jack and king; and its high cards.
_FROM_BELOW = LENGTHS[:, None] - 1 - PLACE_AMONG.astype(np.int64)
_HOLES = (CARDS * np.maximum(np.arange(len(RANKS))[::-1] - 2 * _FROM_BELOW, 0)).max(axis=1) ** 0.6
_TOPS = (CARDS * 0.55 ** (np.arange(len(RANKS)) - PLACE_AMONG)).sum(axis=1)


def some_rules(rng: np.random.Generator) -> Rules:
    """Sochi of three most often, and otherwise any convention with a few house options changed."""
    if rng.random() < _USUAL_RULES:
        return Rules()
    name = [*CONVENTIONS][rng.integers(len(CONVENTIONS))]
    options = {
        option: not getattr(CONVENTIONS[name] if option in BY_CONVENTION else Rules(), option)
        for option in LEARNED_OPTIONS
        if rng.random() < _CHANGED_OPTION
    }
    price = int(rng.choice(_PRICES)) if rng.random() < _RAISED_PRICE else None
    return Rules(name, int(rng.integers(3, 5)), trick_price=price, **options)


def holes(hands: Masks) -> NDArray[np.float64]:
    """A rough measure of how far each hand is from a clean misère."""
    return np.asarray(_HOLES[by_suit(hands)].sum(axis=-1))


def shuffled(rules: Rules, count: int, rng: np.random.Generator) -> Tables:
    return _dealt(rules, _packs(count, rng))


def practice_deals(rules: Rules, count: int, rng: np.random.Generator) -> tuple[Tables, Small]:
    """Deals of which some favour one player, and who that is.

    Misères and high contracts are rare and dear, so he gets the lowest or the strongest of many
    hands. The other cards are still at random, and so all that he learns is true.
    """
    packs, rare = _packs(count, rng), int(count * _RARE_HANDS)
    tries = _packs(rare * _MOST_TRIES, rng).reshape(rare, _MOST_TRIES, len(PACK))
    hands = tries[..., :TRICKS].sum(axis=2, dtype=np.uint32)
    is_misere = rng.random((rare, 1)) < 0.55
    merits = np.where(is_misere, -holes(hands), _TOPS[by_suit(hands)].sum(axis=2))
    packs[:rare] = tries[np.arange(rare), merits.argmax(axis=1)]

    favoured = np.full(count, NONE, dtype=np.int8)
    favoured[:rare] = rng.integers(PLAYERS, size=rare)
    tables = _dealt(rules, packs)
    places = (np.arange(PLAYERS) - favoured[:, None]) % PLAYERS
    tables.hands[:] = np.take_along_axis(tables.hands, places, axis=1)
    return tables, favoured


def _packs(count: int, rng: np.random.Generator) -> Masks:
    return rng.permuted(np.tile(BITS, (count, 1)), axis=1)


def _dealt(rules: Rules, packs: Masks) -> Tables:
    hands = packs[:, : PLAYERS * TRICKS].reshape(-1, PLAYERS, TRICKS).sum(axis=2, dtype=np.uint32)
    return Tables.dealt(rules, hands, packs[:, PLAYERS * TRICKS :])
