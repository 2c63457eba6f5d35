"""How missing cards are split between West and East."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import comb, prod

from cardprob.bridge.conditions.spellings import NUMBER, SEATS, SUIT, number_named, seats_named
from cardprob.bridge.notation import suit_named
from cardprob.bridge.pack import THIRTEEN, Seat, check_vacant
from cardprob.core import splits
from cardprob.core.arguments import checked
from cardprob.core.cards import Suit
from cardprob.core.errors import InputError
from cardprob.core.estimates import Share
from cardprob.core.text import tidy, word

NOTHING_KNOWN = (THIRTEEN, THIRTEEN)

_DEFENDERS = (Seat.WEST, Seat.EAST)
_KNOWN = rf"(?P<seat>{SEATS})|(?P<n>{NUMBER})(?:\s*(?P<suit>{SUIT}))?|[\s,;:.]|" + word(
    "has|is|had|holds|showed|and|cards?|и|есть|карт[аы]?"
)


@dataclass(frozen=True)
class Split(splits.Split):
    """West's and East's lengths in each suit, in so many combinations of the missing cards."""

    combinations: int
    each: Share | None  # The chance of one combination; None where the two ways round differ.


@checked
def suit_splits(
    missing: Sequence[int], *, vacant: Sequence[int] = NOTHING_KNOWN, by_side: bool = False
) -> list[Split]:
    """The splits of one suit, or of two at once. Unless `by_side`, mirror images are one.

    >>> [(split.lengths, split.share.chance.value) for split in suit_splits([2])]
    [(((2, 0),), 0.48), (((1, 1),), 0.52)]
    """
    if not 1 <= len(missing) <= 2 or not all(0 <= cards <= THIRTEEN for cards in missing):
        raise InputError("Give the missing cards of one or two suits, from 0 to 13 in each.")
    check_vacant(tuple(vacant))
    layouts = splits.by_left_lengths(missing, vacant)
    found = []
    for split in splits.listed(missing, layouts, by_side=by_side):
        lengths, share = split.lengths, split.share
        west, east = zip(*lengths, strict=True)
        ways = prod(map(comb, missing, west))
        sides = [layouts[side] for side in ({west} if by_side else {west, east}) if side in layouts]
        each = Share(sides[0] // ways, share.total) if len(set(sides)) == 1 else None
        found.append(Split(lengths, share, ways * len(sides), each))
    return found


@checked
def card_places(missing: int, *, vacant: Sequence[int] = NOTHING_KNOWN) -> dict[Seat, list[Share]]:
    """For each defender, the chance that one given card is in a holding of his of 1, 2, … cards.

    >>> round(card_places(4)[Seat.WEST][0].chance.value, 4)  # A singleton queen onside.
    0.0622
    """
    found = suit_splits([missing], vacant=vacant, by_side=True)
    places = {seat: [Share(0, found[0].share.total)] * missing for seat in _DEFENDERS}
    for split in found:
        for seat, length in zip(_DEFENDERS, split.lengths[0], strict=True):
            if length:
                count = split.share.count * length // missing
                places[seat][length - 1] = Share(count, split.share.total)
    return places


def read_vacant(text: str) -> tuple[int, int]:
    """West's and East's vacant places, from two numbers or from the cards known to be theirs.

    >>> read_vacant("East has seven spades, West two"), read_vacant("11 6")
    ((11, 6), (11, 6))
    """
    text = tidy(text)
    if two := re.fullmatch(r"([0-9]{1,2})[\s,:-]+([0-9]{1,2})", text):
        check_vacant(vacant := (int(two[1]), int(two[2])))
        return vacant
    places, seat, at = dict(zip(_DEFENDERS, NOTHING_KNOWN, strict=True)), None, 0
    suit, counted = None, Counter[Suit | None]()
    while at < len(text):
        match = re.compile(_KNOWN, re.IGNORECASE).match(text, at)
        if match and match["seat"]:
            seat = seats_named(match["seat"])[0] if len(seats_named(match["seat"])) == 1 else None
        if not match or (match.lastgroup and seat not in places):
            raise InputError(
                "“{text}” is not understood. "
                "Write as in “East has 7 spades, West 2”, or two numbers: 11 6.",
                text=text[at:].split()[0][:30],
            )
        if match["n"] and seat:
            suit = suit_named(match["suit"]) if match["suit"] else suit
            places[seat] -= number_named(match["n"])
            counted[suit] += number_named(match["n"])
            if suit and counted[suit] > THIRTEEN:
                raise InputError("That makes more than 13 cards in {suit}.", suit=suit)
        at = match.end()
    check_vacant(vacant := (places[Seat.WEST], places[Seat.EAST]))
    return vacant
