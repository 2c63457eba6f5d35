"""The tool's texts, each read as far as it can be; and what can be counted at once."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cardprob.bridge import Hand, Known, Seat, read_condition
from cardprob.bridge.charts import Chart, chart_of
from cardprob.bridge.conditions.statements import Condition, Suitless
from cardprob.bridge.notation import read_hands, read_seats
from cardprob.core.errors import InputError
from cardprob.core.estimates import Share
from cardprob.core.logic import leaves

SEATS = {seat.name.lower(): seat for seat in Seat}


@dataclass
class Texts:
    """Each part is filled in as far as the texts allow. `faults` are by the name of a text."""

    hands: dict[str, Hand] = field(default_factory=dict)
    low_cards: Hand = field(default_factory=Hand)
    faults: dict[str, InputError] = field(default_factory=dict)
    known: Known | None = None
    event: Condition | None = None
    share: Share | None = None
    chart: Chart | None = None

    @classmethod
    def read(cls, values: Mapping[str, str]) -> "Texts":
        texts = cls()
        texts._read_hands(values)
        given, texts.event = (texts._read_condition(values, n) for n in ("given", "event"))
        if not texts.faults:
            hidden = read_seats(values["hide"])
            seen = {SEATS[n]: hand for n, hand in texts.hands.items() if SEATS[n] not in hidden}
            low_cards = Hand(c for hand in seen.values() for c in hand if c in texts.low_cards)
            texts._count(seen, given, low_cards)
        return texts

    def _read_hands(self, values: Mapping[str, str]) -> None:
        for name, seat in SEATS.items():
            try:
                self.hands[name] = read_hands({name: values[name]})[name].cards
                Known({seat: self.hands[name]})
            except InputError as error:
                self.faults[name] = error
        try:
            readings = read_hands({name: values[name] for name in self.hands})
        except InputError as error:
            self.faults.setdefault("hands", error)
            return
        self.hands = {name: reading.cards for name, reading in readings.items()}
        self.low_cards = Hand(card for reading in readings.values() for card in reading.low_cards)

    def _read_condition(self, values: Mapping[str, str], name: str) -> Condition | None:
        try:
            return read_condition(values[name]) if values[name].strip() else None
        except InputError as error:
            self.faults[name] = error
            return None

    def _count(self, seen: dict[Seat, Hand], given: Condition | None, low_cards: Hand) -> None:
        try:
            known = Known(seen, given, low_cards)
            if self.event and (share := known.chance(self.event)):
                self.share, self.chart = share, chart_of(known, self.event)
            self.known = known
        except InputError as error:
            quoted = error.facts.get("text")
            is_asked = self.event and any(
                isinstance(each, Suitless) and each.text == quoted for each in leaves(self.event)
            )
            self.faults["event" if is_asked else "given"] = error
