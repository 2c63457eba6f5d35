"""Builds an event by tapping. Its only product is the event's text, which can be typed as well."""

from collections.abc import Iterable
from typing import Any

from cardprob.core.cards import Card, Suit
from cardprob.core.errors import InputError
from cardprob.core.logic import And, Not, Or
from cardprob.preferans import Hand, read_card, read_event
from cardprob.preferans.odds import (
    LONGEST,
    Breaks,
    Event,
    Exactly,
    Guarded,
    Has,
    Holds,
    Length,
    Statement,
    Together,
    Who,
    read_condition,
)
from cardprob.preferans.rules import SUITS
from web.pages.preferans.base import PreferansPage, PreferansTool

_READY_MADE = [
    "as dealt neither has any suit >= 6",
    "as dealt neither has any suit >= 5",
    *(f"as dealt {who} has {suit} >= 4" for who in ("left", "right") for suit in SUITS),
]


def toggled(cards: Iterable[Card], card: str) -> Hand:
    return Hand({*cards} ^ {read_card(card)})


class Editor:
    """Edits `tool.values[name]`. Its controls are named "name.part"."""

    def __init__(
        self, tool: PreferansTool[Any, Any], name: str, *, ready_made: bool = False
    ) -> None:
        self._tool, self._name, self._ready_made = tool, name, ready_made
        self._draft = {"kind": "length", "who": "left", "suit": "s", "relation": "≥", "n": "4"}
        self._draft |= {"small": "1", "guard": "1,2", "split": "", "not": "0"}
        self._cards = Hand()
        self._hidden = Hand()

    def act(self, name: str, value: str) -> bool:
        """Was the control one of this editor's?"""
        owner, _, part = name.partition(".")
        if owner != self._name or not part:
            return False
        event = self._event()
        if part == "card":
            self._cards = toggled(self._cards, value)
        elif part == "add":
            self._add(self._statement(), And if value == "and" else Or)
            self._cards = Hand()
        elif part == "ready":
            self._add(read_event(_READY_MADE[int(value)]), And)
        elif part == "remove" and isinstance(event, And | Or):
            terms = tuple(term for index, term in enumerate(event.terms) if str(index) != value)
            self._write(type(event)(terms) if len(terms) > 1 else terms[0])
        elif part == "remove":
            self._write(None)
        else:
            self._draft[part] = value
        return True

    def worded(self) -> str:
        """In the page's words, or as typed if it cannot be read."""
        event = self._event()
        return self._tool.words.event(event) if event else self._tool.values[self._name]

    def html(self, hidden: Hand, fault: InputError | None) -> str:
        words, event = self._tool.words, self._event()
        self._hidden, self._cards = hidden, Hand(card for card in self._cards if card in hidden)
        terms = event.terms if isinstance(event, And | Or) else [] if event is None else [event]
        statement = self._statement()
        return self._tool.render(
            "editor.html",
            name=self._name,
            fault=fault,
            terms=[words.event(term) for term in terms],
            joint=words.say("or") if isinstance(event, Or) else words.say("and"),
            draft=self._draft,
            preview=statement and words.event(statement),
            hidden=hidden,
            chosen=self._cards,
            defenders=[(who, words.who(who)) for who in Who],
            suits=[(suit, suit.symbol) for suit in SUITS],
            splits=[(split, _split_name(words, split)) for split in self._splits()],
            ready_made=[*enumerate(_ready_made_names(words))] if self._ready_made else [],
        )

    def _add(self, more: Event | None, join: type[And[Statement] | Or[Statement]]) -> None:
        event, typed = self._event(), self._tool.values[self._name].strip()
        if more is None:
            return
        if event is not None:
            more = join((*(event.terms if isinstance(event, join) else [event]), more))
        self._write(more)
        if typed and event is None:  # A text that cannot be read yet is not thrown away.
            word = self._tool.words.say("and") if join is And else self._tool.words.say("or")
            self._tool.values[self._name] = f"{typed} {word} {self._tool.values[self._name]}"

    def _event(self) -> Event | None:
        try:
            return read_condition(self._tool.values[self._name])
        except InputError:
            return None

    def _write(self, event: Event | None) -> None:
        self._tool.values[self._name] = "" if event is None else self._tool.words.event(event)

    def _splits(self) -> list[str]:
        missing = len(self._hidden.holding(self._suit() or Suit.SPADES))
        either_way = [f"{missing - n}-{n}" for n in range(missing // 2 + 1)]
        return either_way + [f"{missing - n}:{n}" for n in range(missing + 1)]

    def _suit(self) -> Suit | None:
        return Suit(self._draft["suit"]) if self._draft["suit"] else None

    def _statement(self) -> Event | None:
        """The draft, if it is complete."""
        kind = self._draft["kind"]
        statement = self._of_a_suit(kind) if kind in ("length", "split") else self._of_cards(kind)
        return Not(statement) if statement and self._draft["not"] == "1" else statement

    def _of_a_suit(self, kind: str) -> Event:
        draft = self._draft
        if kind == "split":
            split = draft["split"] if draft["split"] in self._splits() else self._splits()[0]
            return Breaks(self._suit() or Suit.SPADES, int(split[0]), int(split[2]), ":" in split)
        n = int(draft["n"])
        least, most = {"≥": (n, LONGEST), "=": (n, n), "≤": (0, n)}[draft["relation"]]
        return Has(Who(draft["who"]), Length(self._suit(), least, most))

    def _of_cards(self, kind: str) -> Event | None:
        draft, cards = self._draft, self._cards
        suits = {card.suit for card in cards}
        if kind in ("together", "apart"):
            return Together(cards, kind == "together") if len(cards) > 1 else None
        if kind == "holds":
            return Has(Who(draft["who"]), Holds(cards)) if cards else None
        if len(suits) != 1:
            return None
        if kind == "exactly":
            return Has(Who(draft["who"]), Exactly(suits.pop(), cards, int(draft["small"])))
        lengths = {max(int(n), len(cards)) for n in draft["guard"].split(",")}
        return Guarded(cards, frozenset(lengths))


def _split_name(words: PreferansPage, split: str) -> str:
    if ":" in split:
        return words.say("left {left}, right {right}", left=split[0], right=split[2])
    return words.say("{split}, either way", split=split)


def _ready_made_names(words: PreferansPage) -> list[str]:
    return [
        words.say("Both passed: neither has a six-card suit"),
        words.say("Both passed: neither has even a five-card suit"),
        *(words.say("Left bid {suit}: four or more", suit=suit) for suit in SUITS),
        *(words.say("Right bid {suit}: four or more", suit=suit) for suit in SUITS),
    ]
