"""Cards to tap, and a text field that holds the same hand."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import param
from panel.custom import JSComponent

from cardprob.core.cards import Card
from cardprob.wording.language import Language
from web.widgets.view import styled


class CardPicker(JSComponent):
    """The browser shows each edit at once and numbers it.

    `hand` answers with the other half (the text for a tap, the cards for typing) and that number,
    so an answer that a later edit has overtaken is ignored instead of undoing it.
    """

    faces = param.List()
    labels = param.Dict(default={})
    hand = param.Dict(default={})
    marks = param.Dict(default={})

    _esm = Path(__file__).with_name("picker.js").read_text(encoding="utf-8")

    def __init__(
        self,
        pack: Sequence[Card],
        tapped: Callable[[list[Card]], None],
        typed: Callable[[str], None],
    ) -> None:
        super().__init__(**styled("controls", "picker"))  # type: ignore[no-untyped-call]
        self._pack = {str(card): card for card in pack}
        self._tapped, self._typed = tapped, typed
        self._edit = 0

    def translate(self, words: Language) -> None:
        self.faces = [
            {"card": name, "rank": words.rank(card.rank), "suit": card.suit.symbol}
            for name, card in self._pack.items()
        ]
        self.labels = {
            "cards": words.say("Your cards"),
            "text": words.say("The hand as text"),
            "hint": words.say("or type: AKQ; AKQ; AQ7; AQ7"),
            "clear": words.say("Clear"),
            "discard": words.say("discard"),
        }

    def set_hand(self, cards: Iterable[Card], wanted: int, text: str, problem: str) -> None:
        names = [str(card) for card in cards]
        self.hand = {
            "edit": self._edit,
            "cards": names,
            "wanted": wanted,
            "text": text,
            "problem": problem,
        }

    def mark(self, marks: Mapping[Card, str]) -> None:
        """Point at cards: each as a "discard", a "fault", or "taken" by another hand."""
        self.marks = {str(card): mark for card, mark in marks.items()}

    def _handle_msg(self, data: dict[str, Any]) -> None:
        self._edit = data["edit"]
        if "text" in data:
            self._typed(data["text"])
        else:
            self._tapped([self._pack[name] for name in data["cards"]])
