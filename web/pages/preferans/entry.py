"""Enters a record by tapping. Its only product is the record, which can be typed as well."""

from cardprob.core.errors import InputError
from cardprob.preferans import Hand, Rules, Seat, read_card, read_contract
from cardprob.preferans.rules.acts import CONCESSION, Act, Declaration, Kind
from cardprob.preferans.notation import read_so_far
from cardprob.preferans.rules.pack import NO_CARDS, PACK, TALON, TRICKS
from cardprob.preferans.notation.records import Record
from cardprob.preferans.engine.situation import Situation
from cardprob.preferans.rules.whisting import Whist, open_whists
from web.pages.preferans.editor import toggled
from web.settings import fault_of
from web.view import Picker


class Dealing:
    """Three hands, one after another."""

    def __init__(self) -> None:
        self.texts, self.seat = ["", "", ""], Seat.FIRST

    def write(self, text: str) -> None:
        self.texts[self.seat - 1] = text
        if self._is_whole(self.seat):
            self.seat = next((seat for seat in Seat if not self._is_whole(seat)), self.seat)

    def record(self, rules: Rules) -> Record | None:
        if not all(map(self._is_whole, Seat)):
            return None
        hands = tuple(map(self._cards, Seat))
        return Record(hands, tuple(Hand({*PACK}.difference(*hands))), rules)

    def picker(self) -> Picker:
        text, cards = self.texts[self.seat - 1], self._cards(self.seat)
        taken = self._elsewhere(self.seat)
        marks = {card: "fault" if card in cards else "taken" for card in taken}
        clashes = (InputError("{card} appears twice.", card=c) for c in cards if c in taken)
        return Picker(
            cards, TRICKS, text, fault_of(read_so_far, text) or next(clashes, None), marks
        )

    def _cards(self, seat: Seat) -> Hand:
        text = self.texts[seat - 1]
        return NO_CARDS if fault_of(read_so_far, text) else read_so_far(text).cards

    def _elsewhere(self, seat: Seat) -> Hand:
        return Hand({card for other in Seat if other is not seat for card in self._cards(other)})

    def _is_whole(self, seat: Seat) -> bool:
        return len(self._cards(seat) - self._elsewhere(seat)) == len(self._cards(seat)) == TRICKS


class Choosing:
    """One act by tapping. A declaration takes three taps, so its discard waits here."""

    def __init__(self) -> None:
        self.discard = NO_CARDS

    def offer(self, seen: Situation, kind: Kind) -> dict[str, object]:
        """For choose.html."""
        words: list[Act] = []
        if kind is Kind.CALL:
            words = [None, *seen.auction.open_bids]
        elif kind is Kind.WHIST:
            words = [*open_whists(seen.rules, seen.declared[1], seen.whists)]
        elif kind is Kind.DECLARATION and len(self.discard) == TALON:
            words = [*seen.contracts]
        elif kind is Kind.DECLARATION and seen.rules.concede:
            words = [CONCESSION]
        return {"kind": kind, "offered": words, "discard": self.discard, "seen": seen}

    def throw(self, card: str) -> None:
        chosen = toggled(self.discard, card)
        self.discard = chosen if len(chosen) <= TALON else toggled((), card)

    def act(self, kind: Kind, text: str) -> Act:
        discard, self.discard = self.discard, NO_CARDS
        if kind is Kind.CARD:
            return read_card(text)
        if kind is Kind.WHIST:
            return Whist(text) if text in [*Whist] else None
        if kind is Kind.DECLARATION:
            return CONCESSION if text == "concede" else Declaration(discard, read_contract(text))
        return None if text == "pass" else read_contract(text)
