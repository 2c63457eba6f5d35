"""A piece of the page drawn from a template, and the columns that hold such pieces."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import param
from panel.custom import JSComponent
from panel.layout import Column

_STYLES = Path(__file__).parents[1] / "styles"


def styled(*sheets: str) -> dict[str, Any]:
    """Settings that leave a component's size and look to our sheets, inside its shadow root."""
    texts = [(_STYLES / f"{name}.css").read_text(encoding="utf-8") for name in sheets]
    return {"stylesheets": texts, "margin": 0, "sizing_mode": "stretch_width"}


def column(classes: list[str], *children: object) -> Column:
    return Column(*children, css_classes=classes, **styled("layout"))


class Block(JSComponent):
    """Shows `html`, and calls `act(name, value)` when a named control in it is used."""

    html = param.String()

    _esm = Path(__file__).with_name("block.js").read_text(encoding="utf-8")

    def __init__(self, act: Callable[[str, str], None], *sheets: str) -> None:
        super().__init__(**styled("controls", *sheets))  # type: ignore[no-untyped-call]
        self._act = act

    def _handle_msg(self, data: dict[str, str]) -> None:
        self._act(data["name"], data["value"])
