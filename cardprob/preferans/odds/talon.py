"""What the talon may bring to ten cards."""

from collections.abc import Collection
from math import comb

from cardprob.core.arguments import checked
from cardprob.core.cards import Card, Suit
from cardprob.core.distributions import Distribution
from cardprob.core.errors import InputError
from cardprob.preferans.rules.pack import PACK, TALON, Hand, check_ten


@checked
def talon_odds(hand: Hand, wanted: Hand | Suit | Collection[Card]) -> Distribution:
    """The 231 talons by how many wanted cards they hold. A suit stands for all its unseen cards.

    >>> from cardprob.preferans import read_hand
    >>> talon_odds(read_hand("AKQJT987.K.8."), read_hand(".AQ..A")).counts
    (171, 57, 3)
    """
    check_ten(hand)
    unseen = Hand(PACK) - hand
    cards = [card for card in unseen if card.suit is wanted] if isinstance(wanted, Suit) else wanted
    for card in Hand(cards):
        if card in hand:
            raise InputError("{card} is your own card.", card=card)
    others = len(unseen) - len(cards)
    counts = (comb(len(cards), n) * comb(others, TALON - n) for n in range(TALON + 1))
    return Distribution(tuple(counts), exact=True)
