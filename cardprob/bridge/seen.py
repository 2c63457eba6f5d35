"""The cards in sight, and the holdings that the others can make."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from cardprob.bridge.conditions.statements import Masks
from cardprob.bridge.measures import LENGTH
from cardprob.bridge.pack import SUITS, THIRTEEN, WHOLE_SUIT, Hand, Seat, check_size, mask_of


@dataclass(frozen=True)
class Seen:
    masks: Mapping[Seat, tuple[int, ...]]

    @classmethod
    def of(cls, hands: Mapping[Seat, Hand]) -> "Seen":
        Hand(card for hand in hands.values() for card in check_size(hand))
        held = {seat: hands.get(seat, Hand()) for seat in Seat}
        return cls({seat: tuple(mask_of(held[seat].holding(s)) for s in SUITS) for seat in Seat})

    @property
    def unseen(self) -> list[int]:
        return [WHOLE_SUIT - sum(suit) for suit in zip(*self.masks.values(), strict=True)]

    @property
    def places(self) -> dict[Seat, int]:
        """The vacant places of each hand that has any."""
        sizes = {seat: sum(map(int.bit_count, masks)) for seat, masks in self.masks.items()}
        return {seat: THIRTEEN - size for seat, size in sizes.items() if size < THIRTEEN}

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


@lru_cache(maxsize=16)
def draws(unseen: int) -> Masks:
    """Every holding that can be made of these cards, the shortest first."""
    masks = np.arange(WHOLE_SUIT + 1, dtype=np.uint16)
    masks = masks[masks & np.uint16(WHOLE_SUIT - unseen) == 0]
    return np.asarray(masks[np.argsort(LENGTH.table[masks], kind="stable")])
