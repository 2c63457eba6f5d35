"""The cards in sight, and the holdings that the others can make."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from cardprob.bridge.conditions.statements import Condition, Masks, Seats, quantities_in
from cardprob.bridge.measures import LENGTH, Kind
from cardprob.bridge.pack import SUITS, THIRTEEN, WHOLE_SUIT, Hand, Seat, check_size, mask_of
from cardprob.core.cards import Rank
from cardprob.core.errors import InputError

_SMALL = mask_of(rank for rank in Rank if rank <= Rank.NINE)
_WITHOUT_POINTS = mask_of(rank for rank in Rank if rank <= Rank.TEN)


@dataclass(frozen=True)
class Seen:
    masks: Mapping[Seat, tuple[int, ...]]
    low_masks: tuple[int, ...]  # In each suit, the cards that stand for an x.
    pooled: Seats = ()  # Partners who count as one hand: the first draws for both.

    @classmethod
    def of(cls, hands: Mapping[Seat, Hand], low_cards: Hand) -> "Seen":
        in_sight = Hand(card for hand in hands.values() for card in check_size(hand))
        for card in low_cards - in_sight:
            raise InputError("{card} stands for an x, but is in no hand.", card=card)
        return cls({seat: _masks(hands.get(seat, Hand())) for seat in Seat}, _masks(low_cards))

    @property
    def interchangeable(self) -> list[int]:
        """In each suit, the cards that its x's may be: themselves and the unseen small cards."""
        found = []
        for index, (low, unseen) in enumerate(zip(self.low_masks, self.unseen, strict=True)):
            cards = low | unseen & _SMALL
            in_one_hand = any(masks[index] & cards == cards for masks in self.masks.values())
            found.append(cards if low and not in_one_hand else 0)
        return found

    def depends_on_low_cards(self, condition: Condition) -> bool:
        """Can it matter to the condition which cards the x's are?"""
        suits = {s: cards for s, cards in zip(SUITS, self.interchangeable, strict=True) if cards}
        measures = (each.measure for each in quantities_in(condition))
        return any(
            cards & mask_of(measure.ranks) not in (0, cards)
            if measure.kind is Kind.CARDS
            else cards & ~_WITHOUT_POINTS
            for measure in measures
            for suit, cards in suits.items()
            if suit in measure.suits
        )

    @property
    def unseen(self) -> list[int]:
        return [WHOLE_SUIT - sum(suit) for suit in zip(*self.masks.values(), strict=True)]

    @property
    def places(self) -> dict[Seat, int]:
        """The vacant places of each hand that has any."""
        sizes = {seat: sum(map(int.bit_count, masks)) for seat, masks in self.masks.items()}
        places = {seat: THIRTEEN - size for seat, size in sizes.items() if size < THIRTEEN}
        for partner in self.pooled[1:]:
            places[self.pooled[0]] += places.pop(partner)
        return places

    def holdings(self, seat: Seat, drawn: list[Masks]) -> dict[Seat, list[Masks]]:
        """All that is settled once a seat has drawn its unseen cards of each suit."""
        others = [other for other in self.places if other is not seat]
        more = {seat: drawn}
        if len(others) == 1:
            more[others[0]] = [
                rest ^ np.uint16(all_) for rest, all_ in zip(drawn, self.unseen, strict=True)
            ]
        nothing = [np.zeros(1, dtype=np.uint16)] * len(SUITS)
        return {
            each: [
                new | np.uint16(old)
                for new, old in zip(more.get(each, nothing), masks, strict=True)
            ]
            for each, masks in self.masks.items()
            if each in more or each not in self.places
        }


def _masks(hand: Hand) -> tuple[int, ...]:
    return tuple(mask_of(hand.holding(suit)) for suit in SUITS)


@lru_cache(maxsize=16)
def draws(unseen: int) -> Masks:
    """Every holding that can be made of these cards, the shortest first."""
    masks = np.arange(WHOLE_SUIT + 1, dtype=np.uint16)
    masks = masks[masks & np.uint16(WHOLE_SUIT - unseen) == 0]
    masks = masks[np.argsort(LENGTH.table[masks], kind="stable")]
    masks.flags.writeable = False  # Every caller gets this same array.
    return np.asarray(masks)
