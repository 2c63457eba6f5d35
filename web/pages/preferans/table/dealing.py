"""Hands that are being tapped or typed in: one to follow a deal, three to study one."""

from dataclasses import dataclass, field, replace

from cardprob.core.errors import InputError
from cardprob.preferans import Hand, Rules, Seat, State
from cardprob.preferans.notation import read_so_far
from cardprob.preferans.rules import NO_CARDS, TRICKS
from web.pages.preferans.table.sitting import Mode, Sitting
from web.settings import fault_of
from web.view import Picker


@dataclass
class Dealing:
    """`seat` is the hand in the picker. With `amended`, it is one hand of a deal under way."""

    mode: Mode
    seat: Seat
    texts: dict[Seat, str] = field(default_factory=dict)
    amended: Sitting | None = None

    @property
    def is_of_three(self) -> bool:
        return self.mode is Mode.STUDY and not self.amended

    @property
    def asks_seat(self) -> bool:
        """No hand of the deal is known yet."""
        return not (self.amended and any(self.amended.record.hands))

    @property
    def hands(self) -> tuple[Hand, ...]:
        return tuple(map(self._cards, Seat))

    @property
    def is_ending(self) -> bool:
        """Three sound hands of one size, with fewer than ten cards."""
        sizes = {len(hand) for hand in self.hands}
        is_sound = self.is_of_three and not any(map(self._fault, Seat))
        return is_sound and len(sizes) == 1 and 0 < min(sizes) < TRICKS

    def write(self, text: str) -> None:
        self.texts[self.seat] = text
        if self.is_of_three and self._is_whole(self.seat):
            self.seat = next((seat for seat in Seat if not self._is_whole(seat)), self.seat)

    def choose(self, seat: Seat) -> None:
        """Another of the three hands; or, for one hand, another seat for the same cards."""
        if not self.is_of_three:
            self.texts = {seat: self.texts.get(self.seat, "")}
        self.seat = seat

    def sitting(self, rules: Rules) -> Sitting | None:
        """The deal, once the hands are whole."""
        wanted = [*Seat] if self.is_of_three else [self.seat]
        if not all(map(self._is_whole, wanted)):
            return None
        start = self.amended or Sitting(State(rules=rules), self.mode, wanted[0])
        start = replace(start, seat=wanted[0]) if self.asks_seat else start
        hands = self._other_hands() | {seat: self._cards(seat) for seat in wanted}
        return start.changed(hands=tuple(map(hands.get, Seat)))

    def picker(self) -> Picker:
        cards = self._cards(self.seat)
        marks = {card: "fault" if card in cards else "taken" for card in self._taken(self.seat)}
        return Picker(cards, TRICKS, self.texts.get(self.seat, ""), self._fault(self.seat), marks)

    def _cards(self, seat: Seat) -> Hand:
        text = self.texts.get(seat, "")
        return NO_CARDS if fault_of(read_so_far, text) else read_so_far(text).cards

    def _taken(self, seat: Seat) -> Hand:
        """The cards that are known to be elsewhere."""
        others = [other for other in Seat if other is not seat]
        if not self.amended:
            return Hand({card for other in others for card in self._cards(other)})
        record, hands = self.amended.record, self._other_hands()
        known = (card for other in others for card in hands.get(other) or record.played_by(other))
        return Hand({*known, *filter(None, record.talon)})

    def _other_hands(self) -> dict[Seat, Hand | None]:
        """If every card has a place, one more hand must give way: the last that is not his own."""
        if not self.amended:
            return {}
        hands = dict(zip(Seat, self.amended.record.hands, strict=True))
        if all(hands.values()):
            del hands[max({*Seat} - {self.seat, self.amended.seat})]
        return hands

    def _fault(self, seat: Seat) -> InputError | None:
        text = self.texts.get(seat, "")
        if fault := fault_of(read_so_far, text):
            return fault
        if read_so_far(text).low_cards:
            return InputError("At the table every card is named: write no x.")
        twice = (card for card in self._cards(seat) if card in self._taken(seat))
        return next((InputError("{card} appears twice.", card=card) for card in twice), None)

    def _is_whole(self, seat: Seat) -> bool:
        return len(self._cards(seat)) == TRICKS and not self._fault(seat)
