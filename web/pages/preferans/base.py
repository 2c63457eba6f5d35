"""What the preferans tools have in common: a hand in the picker, and statements about the rest."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar

from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.core.jobs import Answer
from cardprob.preferans import Hand, Reading, Strength, read_event
from cardprob.preferans.notation import read_so_far
from cardprob.preferans.odds import Event
from cardprob.preferans.rules import PACK, SUITS, TWELVE, Act
from cardprob.wording.preferans.events import plain_text
from cardprob.wording.preferans.tables import TableWords
from web.pages.inputs import Values
from web.pages.tool import Question, Tool
from web.settings import fault_of
from web.view import NO_MARKS, Marks, Picker, marked
from web.words import PageWords

EXAMPLE_HAND = "AKQ.AKQ.AQ7.AQ7"


class PreferansPage(PageWords, TableWords):
    def card_hint(self) -> str:
        return self.say("or type: AKQ; AKQ; AQ7; AQ7")

    def strengths(self) -> dict[Strength, str]:
        names = self.say("Beginner"), self.say("Club player"), self.say("Master")
        return dict(zip(Strength, names, strict=True))

    def spoken(self, act: Act) -> str:
        """For a screen reader, which may pass over the sign of a suit."""
        if not isinstance(act, Card):
            return self.act(act)
        say = self.say
        honours = {11: say("jack"), 12: say("queen"), 13: say("king"), 14: say("ace")}
        suits = say("of spades"), say("of clubs"), say("of diamonds"), say("of hearts")
        return f"{honours.get(act.rank, int(act.rank))} {suits[SUITS.index(act.suit)]}"


class PreferansTool(Tool[Question, Answer]):
    game = "preferans"
    pack: ClassVar[Sequence[Card]] = PACK
    wanted: ClassVar[int] = TWELVE
    _last_cards = Hand()

    def is_own_question(self, link: Values) -> bool:
        """The example's statements go with the example's cards, however those are spelt."""
        return any(self.plain(link.get(name, text)) != text for name, text in self.hands.items())

    @property
    def size(self) -> int:
        """The cards that are wanted now."""
        return self.wanted

    def spell(self, cards: Iterable[Card]) -> str:
        return self.words.hand(Hand(cards))

    @property
    def words(self) -> PreferansPage:
        return PreferansPage.of(self.host.words.code)

    def plain(self, text: str) -> str:
        return _spelt(text, _with_dots)

    def linked_texts(self) -> dict[str, str]:
        texts = {name: self.plain(self.values[name]) for name in self.hands}
        for name, example in self.events.items():
            if self.values[name] or example:
                texts[name] = _worded(self.values[name], plain_text)
        return texts

    @property
    def whole_hands(self) -> str:
        try:
            hands = [self.picked(read_so_far(self.values[name])) for name in self.hands]
        except InputError:
            return ""
        return " ".join(map(str, hands)) if all(len(h) == self.size for h in hands) else ""

    def respell(self) -> None:
        for name in self.hands:
            self.values[name] = _spelt(self.values[name], self.words.reading)
        for name in self.events:
            self.values[name] = _worded(self.values[name], self.words.event)

    def picked(self, reading: Reading) -> Hand:
        """The cards that count towards a whole hand."""
        return reading.cards

    def whole_hand(self) -> Reading | None:
        """None while it has too few cards or too many."""
        reading = read_so_far(self.values["hand"])
        return reading if len(reading.cards) == self.size else None

    def reading(self, name: str = "hand") -> Reading:
        """No cards, if the text cannot be read."""
        try:
            return read_so_far(self.values[name])
        except InputError:
            return Reading(Hand(), Hand(), Hand())

    def picker(self, name: str = "hand", marks: Marks = NO_MARKS) -> Picker:
        """While the text has a fault, its last good cards stay picked."""
        if fault := self._fault_in(name):
            marks = marked(fault)
        else:
            self._last_cards = self.picked(self.reading(name))
        return Picker(self._last_cards, self.size, self.values[name], fault, marks)

    def prompt(self) -> str:
        return self.render("prompt.html", held=len(self.reading().cards), wanted=self.size)

    def complaint(self, fault: InputError) -> str:
        """The picker names a fault of the hand."""
        return self.render("unread.html") if self._fault_in("hand") else super().complaint(fault)

    def condition_fault(self, fault: InputError | None) -> InputError | None:
        """A fault that is not the hand's lies in what is known."""
        return None if self._fault_in("hand") else fault

    def _fault_in(self, name: str) -> InputError | None:
        return fault_of(read_so_far, self.values[name]) if name in self.hands else None


def _with_dots(reading: Reading) -> str:
    if reading.discard:
        return f"{reading.cards - reading.discard}({reading.discard})"
    return str(reading.cards)


def _spelt(text: str, spell: Callable[[Reading], str]) -> str:
    """The text stays as typed where spelling it anew would lose something: a fault, or an x."""
    try:
        reading = read_so_far(text)
    except InputError:
        return text
    return text if reading.low_cards else spell(reading) if reading.cards else ""


def _worded(text: str, word: Callable[[Event], str]) -> str:
    """The text stays as typed if it cannot be read, or would grow too long to be read back."""
    try:
        read_event(worded := word(read_event(text)))
    except InputError:
        return text
    return worded
