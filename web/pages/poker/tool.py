"""What the poker tools have in common: slots for cards and ranges, one of which is being edited."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import ClassVar

import numpy as np

from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.poker import Hand, Range, read_hand, read_range
from cardprob.poker.pack import PACK, Numbers
from cardprob.poker.range_notation import read_player
from cardprob.poker.ranges import CLASS_OF, CLASSES
from cardprob.poker.sums import read_sum, read_sums
from cardprob.wording.poker.strategies import PokerWords
from web.pages.typed import TypedTool
from web.words import PageWords

_CLASS_SIZES = np.bincount(CLASS_OF)


def read_sum_or_blank(text: str) -> float | None:
    """A sum that is not yet entered is asked for, and is no fault."""
    return read_sum(text) if text.strip() else None


class PokerPage(PageWords, PokerWords):
    def card_hint(self) -> str:
        return self.say("or type: Ah Kh")


class PokerTool(TypedTool):
    game = "poker"
    pack: ClassVar[Sequence[Card]] = PACK
    cleared: ClassVar[Mapping[str, str]] = {}  # What else belongs to one hand, as Clear leaves it.
    _editing, _brush = "", "1"

    @property
    def words(self) -> PokerPage:
        return PokerPage.of(self.host.words.code)

    def spell(self, cards: Iterable[Card]) -> str:
        return str(Hand(cards))

    def act(self, name: str, value: str) -> None:
        if name == "clear":
            self.values |= {**dict.fromkeys(self.hands, ""), **self.cleared}
            self._editing = ""
        elif name == "edit":
            self._editing = value
        elif name == "hand":
            self.values[self._editing] = value
        elif name == "brush":
            self._brush = value
        elif name == "cell":
            self._paint(CLASSES.index(value) == CLASS_OF)
        else:
            super().act(name, value)

    def blank(self, *names: str) -> bool:
        return not all(self.values[name].strip() for name in names)

    def sums(self, *names: str) -> list[float]:
        return read_sums(*(self.values[name] for name in names))

    def held(self, name: str) -> Hand | Range:
        """By default a slot holds cards."""
        return read_hand(self.values[name])

    def draw_slots(
        self, slots: Mapping[str, tuple[str, int]], problem: InputError | None = None
    ) -> None:
        """Each has a label and a number of cards; one that wants none holds a range."""
        if self._editing not in slots:
            self._editing = next(iter(slots), "")
        name, picker, found, fault = self._editing, self.screen.picker, {}, None
        for each in slots:
            try:
                found[each] = self.held(each)
            except InputError as error:
                fault = error if each == name else fault
        wanted, own = slots[name][1] if slots else 0, found.get(name)
        picker.visible = bool(wanted)
        if wanted:
            cards = own if isinstance(own, Hand) else Hand()
            picker.set_hand(
                cards, wanted, self.values[name], self.words.error(fault) if fault else ""
            )
            others = (card for held in found.values() if isinstance(held, Hand) for card in held)
            marks = {card: "taken" for card in others if card not in cards}
            if problem and isinstance(card := problem.facts.get("card"), Card):
                marks[card] = "fault"
            picker.mark(marks)
        holdings = self._range() if slots and not wanted else None
        self.screen.above.html = self.render(
            "slots.html",
            slots=slots,
            editing=name,
            found=found,
            fault=fault,
            holdings=holdings,
            cells=zip(CLASSES, (holdings.by_class() / _CLASS_SIZES).tolist(), strict=True)
            if holdings
            else (),
            brush=self._brush,
            extra=f"pages/poker/{type(self).__name__.removesuffix('Tool').lower()}/above.html",
        )

    def _range(self) -> Range:
        with suppress(InputError):
            held = read_player(self.values[self._editing])
            if isinstance(held, Range) or len(held) == 2:
                return held if isinstance(held, Range) else Range.only(held)
        return read_range("")

    def _paint(self, cell: Numbers) -> None:
        """A text that cannot be read is left alone, or a tap would wipe it."""
        with suppress(InputError):
            read_player(self.values[self._editing])
            weights, brush = self._range().weights, float(self._brush)
            painted = np.where(cell, 0 if (weights[cell] == brush).all() else brush, weights)
            self.values[self._editing] = str(Range.of(painted))
