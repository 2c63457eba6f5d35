"""Cards to tap, and a text field that holds the same hand."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import param
from panel.custom import JSComponent

from cardprob.core.cards import Card
from web.widgets.view import styled
from web.words import PageWords


class CardPicker(JSComponent):
    """The browser shows each edit at once and numbers it.

    `hand` answers with the other half (the text for a tap, the cards for typing) and that number,
    so an answer that a later edit has overtaken is ignored instead of undoing it.
    """

    html = param.String()
    hand = param.Dict(default={"edit": 0, "cards": [], "wanted": 0, "text": "", "problem": ""})
    marks = param.Dict(default={})

    _esm = Path(__file__).with_name("picker.js").read_text(encoding="utf-8")

    def __init__(self, act: Callable[[str, str], None]) -> None:
        super().__init__(**styled("controls", "picker"))  # type: ignore[no-untyped-call]
        self._act = act
        self._laid: tuple[Sequence[Card], PageWords | None] = (), None
        self._spell: Callable[[Iterable[Card]], str] = str
        self._edit = 0

    def lay(
        self, pack: Sequence[Card], words: PageWords, spell: Callable[[Iterable[Card]], str]
    ) -> None:
        self._spell = spell
        if self._laid != (pack, words):
            self._laid = pack, words
            self.html = self.markup()

    def markup(self) -> str:
        pack, words = self._laid
        facts = {"pack": pack, "hand": self.hand, "marks": self.marks}
        return words.render("widgets/picker.html", **facts) if words else ""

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
        cards = [card for card in self._laid[0] if str(card) in data.get("cards", ())]
        if data["clear"]:
            self._act("clear_hand", "")
        else:
            self._act("hand", self._spell(cards) if cards else data.get("text", ""))
