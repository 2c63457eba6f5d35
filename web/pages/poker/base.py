"""What the poker tools have in common: slots for cards and ranges, one of which is being edited."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import ClassVar, NamedTuple

import numpy as np

from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.core.jobs import Answer
from cardprob.poker import Hand, Range, read_hand, read_range
from cardprob.poker.pack import FLOP, PACK
from cardprob.poker.pots.table import Held
from cardprob.poker.range_notation import read_player
from cardprob.poker.ranges import CLASS_OF, CLASSES
from cardprob.poker.sums import read_sum, read_sums
from cardprob.wording.poker.strategies import PokerWords
from web.pages.inputs import Values
from web.pages.tool import Host, Question, Tool
from web.view import Form, Picker, marked
from web.words import PageWords

_CLASS_SIZES = np.bincount(CLASS_OF)


def read_sum_or_blank(text: str) -> float | None:
    """A sum that is not yet entered is asked for, and is no fault."""
    return read_sum(text) if text.strip() else None


class Slot(NamedTuple):
    label: str
    wanted: int  # Cards. A slot that wants none holds a range.


class PokerPage(PageWords, PokerWords):
    def card_hint(self) -> str:
        return self.say("or type: Ah Kh")


class PokerTool(Tool[Question, Answer]):
    game = "poker"
    pack: ClassVar[Sequence[Card]] = PACK
    _chosen, _brush = "", "1"  # The slot last tapped, and the weight that a tap gives.

    def __init__(self, host: Host, link: Values) -> None:
        self._as_range: dict[str, bool] = {}
        super().__init__(host, link)
        # A phone has no room for both the grid and the answer, so the grid waits for a tap.
        self._is_folded = not self.blank(
            *(n for n, slot in self.slots().items() if not slot.wanted)
        )

    @property
    def words(self) -> PokerPage:
        return PokerPage.of(self.host.words.code)

    @property
    def omaha(self) -> bool:
        """A range is then typed, and has no grid."""
        return False

    def spell(self, cards: Iterable[Card]) -> str:
        return str(Hand(cards))

    def slots(self) -> Mapping[str, Slot]:
        return {}

    @property
    def editing(self) -> str:
        slots = self.slots()
        return self._chosen if self._chosen in slots else next(iter(slots), "")

    @property
    def whole_hands(self) -> str:
        """Ranges are left out, or Back would stop at every stroke on the grid."""
        if self.question is None:
            return ""
        slots = {name: slot for name, slot in self.slots().items() if name != "dead"}
        hands = {name: held for name in slots if isinstance(held := self.held(name), Hand)}
        if any(0 < len(hand) < min(slots[name].wanted, FLOP) for name, hand in hands.items()):
            return ""
        return repr(hands)

    def clear(self) -> None:
        super().clear()
        self._chosen, self._is_folded = "", False

    def act(self, name: str, value: str) -> None:
        if name == "edit":
            self._chosen, self._is_folded = value, value == self.editing and not self._is_folded
        elif name == "hand":
            self.values[self.editing] = value
        elif name == "as_range":
            self._as_range[self.editing], self._is_folded = value == "1", False
        elif name == "brush":
            self._brush = value
        elif name == "cell":
            self._paint([CLASSES.index(cell) for cell in value.split()])
        elif name == "best":
            self.values[self.editing] = f"{value}%" if int(value) else ""
        else:
            super().act(name, value)

    def blank(self, *names: str) -> bool:
        return not all(self.values[name].strip() for name in names)

    def sums(self, *names: str) -> list[float]:
        return read_sums(*(self.values[name] for name in names))

    def held(self, name: str) -> Held:
        """By default a slot holds cards."""
        return read_hand(self.values[name])

    def is_range(self, name: str) -> bool:
        """Whether a player's slot is edited as a range. That does not change while he types."""
        if name not in self._as_range:
            try:
                is_hand = isinstance(self.held(name), Hand)
                self._as_range[name] = bool(self.values[name]) and not is_hand
            except InputError:
                self._as_range[name] = True
        return self._as_range[name]

    def slots_form(self, below: str, fault: InputError | None, above: str = "") -> Form:
        """The slots, with the picker or the grid for the one that is being edited."""
        slots, name, found = self.slots(), self.editing, {}
        own_fault = None
        for each in slots:
            try:
                found[each] = self.held(each)
            except InputError as error:
                own_fault = error if each == name else own_fault
        picker = holdings = None
        if slots and slots[name].wanted:
            cards = own if isinstance(own := found.get(name), Hand) else Hand()
            dealt = (card for held in found.values() if isinstance(held, Hand) for card in held)
            marks = {card: "taken" for card in dealt if card not in cards} | marked(fault)
            picker = Picker(cards, slots[name].wanted, self.values[name], own_fault, marks)
        elif slots and not self.omaha:
            holdings = self._range()
        shares = (holdings.by_class() / _CLASS_SIZES).tolist() if holdings else []
        above = self.render(
            "slots.html",
            above=above,
            slots=slots,
            editing=name,
            found=found,
            fault=own_fault,
            holdings=holdings,
            patterns=bool(slots) and not (picker or holdings),
            cells=zip(CLASSES, shares, strict=False),
            brush=self._brush,
            folded=self._is_folded and holdings is not None,
        )
        return Form(below, picker, above)

    def _range(self) -> Range:
        with suppress(InputError):
            held = read_player(self.values[self.editing])
            if isinstance(held, Range):
                return held
            if isinstance(held, Hand) and len(held) == 2:
                return Range.only(held)
        return read_range("")

    def _paint(self, cells: list[int]) -> None:
        """A stroke that starts on a painted cell wipes. An unreadable text is left alone."""
        with suppress(InputError):
            read_player(self.values[self.editing])
            weights, brush = self._range().weights, float(self._brush)
            wipes = (weights[cells[0] == CLASS_OF] == brush).all()
            painted = np.where(np.isin(CLASS_OF, cells), 0 if wipes else brush, weights)
            self.values[self.editing] = str(Range.of(painted))
