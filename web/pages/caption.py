"""How a link's question is shown before Python has started. Each game lists its tools' captions."""

from collections.abc import Mapping
from typing import Literal, NamedTuple


class Caption(NamedTuple):
    """One line: a label, and the link's text of this name. An empty text gets no line."""

    name: str
    label: str
    # Ranks are as "AQ8", cards as "AhKh", and a hand has dots between its suits, in this order.
    # A question is a heading: the name of the text, or else the label.
    kind: Literal["text", "question", "ranks", "cards", "♠♣♦♥", "♠♥♦♣"] = "text"
    when: Mapping[str, tuple[str, ...]] | None = None  # Shown only if a setting is one of these.
    names: Mapping[str, str] | None = None  # What to show for each word of the text.
    beside: str = ""  # Shown only if the link has this text too.
    key: str = ""  # In a text of lines such as "talon: Ah 7h", the lines to show.


Captions = Mapping[str, list[Caption]]  # By the tool's name in links.
