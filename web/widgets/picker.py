"""Cards to tap, and a text field that holds the same hand."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import param
from panel.custom import JSComponent

from web.view import Marks, Pack, Picker
from web.widgets.block import styled


class CardPicker(JSComponent):
    """The browser shows each edit at once and numbers it.

    `hand` answers with the other half (the text for a tap, the cards for typing) and that number,
    so an answer that a later edit has overtaken is ignored instead of undoing it.
    """

    html = param.String()
    hand = param.Dict(default={"edit": 0, "cards": [], "wanted": 0, "text": "", "fault": ""})
    marks = param.Dict(default={})

    _esm = Path(__file__).with_name("picker.js").read_text(encoding="utf-8")

    def __init__(self, act: Callable[[str, str], None]) -> None:
        super().__init__(**styled("controls", "picker"))  # type: ignore[no-untyped-call]
        self._act = act
        self._pack: Pack | None = None
        self._edit = 0

    def lay(self, pack: Pack, hand: Picker | None, more_marks: Marks) -> None:
        self.visible = hand is not None
        if hand is None:
            return
        laid, self._pack = self._pack, pack
        if not laid or (laid.cards, laid.words) != (pack.cards, pack.words):
            self.html = self.markup()
        self.hand = {
            "edit": self._edit,
            "cards": [str(card) for card in hand.cards],
            "wanted": hand.wanted,
            "alone": pack.one_hand,
            "text": hand.text,
            "fault": pack.words.error(hand.fault) if hand.fault else "",
        }
        self.marks = {str(card): mark for card, mark in {**hand.marks, **more_marks}.items()}

    def markup(self) -> str:
        if not self._pack:
            return ""
        facts = {"pack": self._pack.cards, "hand": self.hand, "marks": self.marks}
        return self._pack.words.render("widgets/picker.html", **facts)

    def _handle_msg(self, data: dict[str, Any]) -> None:
        self._edit = data["edit"]
        if data["clear"]:
            self._act("clear", "")
        elif self._pack and data.get("cards"):
            tapped = [card for card in self._pack.cards if str(card) in data["cards"]]
            self._act("hand", self._pack.spell(tapped))
        else:
            self._act("hand", data.get("text", ""))
