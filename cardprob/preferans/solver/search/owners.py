"""A suit is written as the owners of its remaining cards, from the top.

"DLDRR" is declarer's A Q, with the king on his left and two small cards on his right. Ranks are
forgotten: once the ace has gone, the king plays just as the ace did.
"""

from functools import cache, lru_cache

DECLARER, LEFT, RIGHT = PLAYERS = range(3)  # In the order of play.
DEFENDERS = (LEFT, RIGHT)
LETTERS = "DLR"
HIDDEN = "x"  # In a pattern: a card of one defender or the other.

Owners = str


def without(owners: Owners, place: int) -> Owners:
    return owners[:place] + owners[place + 1 :]


def without_lowest(owners: Owners, player: str) -> Owners:
    place = owners.rfind(player)
    return owners if place < 0 else owners[:place] + owners[place + 1 :]


@cache
def distinct_cards(owners: Owners, player: str) -> tuple[int, ...]:
    """The places of a player's cards from the bottom, with one card for each run of touching ones.

    Cards touch within one hand only: which defender holds the higher of two small cards can
    decide who is thrown in.

    >>> distinct_cards("DDLDRL", "D")
    (3, 0)
    """
    lowest = owners.rfind(player)
    if lowest < 0:
        return ()
    above = owners[:lowest].rstrip(player)
    return (len(above), *distinct_cards(above, player))


@lru_cache(maxsize=4096)
def fill(pattern: str, hidden: Owners) -> Owners:
    """Hand out a pattern's hidden cards.

    >>> fill("DxDxx", "LRR")
    'DLDRR'
    """
    return pattern.replace(HIDDEN, "{}").format(*hidden)
