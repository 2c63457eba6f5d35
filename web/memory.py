"""What the browser remembers for a player: language, rules and recent hands, as one JSON text."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from cardprob.core.errors import InputError
from cardprob.preferans import read_contract, read_hand
from cardprob.preferans.notation import read_seat
from cardprob.wording.language import LANGUAGES
from web.settings import RULES, USUAL_RULES, house_rules

FORMAT = 1
MOST_RECENT = 10

_RECENT: dict[str, Callable[[str], object]] = {
    "hand": read_hand,
    "seat": read_seat,
    "bid": read_contract,
    "given": str,
}


class Memory:
    """Whatever is sound in a damaged text is kept. That of a later release is never overwritten."""

    def __init__(self, text: str = "") -> None:
        stored: dict[str, Any] = {}
        with suppress(ValueError, RecursionError):
            stored = _part(json.loads(text), dict)
        self._from_later = text if _part(stored.get("format"), int) > FORMAT else None
        self.language: str = stored["lang"] if stored.get("lang") in LANGUAGES else ""
        self.rules = _rules(stored.get("rules"))
        self.recent = [*filter(None, map(_question, _part(stored.get("recent"), list)))]

    @property
    def text(self) -> str:
        stored = {"lang": self.language, "rules": self.rules, "recent": self.recent}
        return self._from_later or json.dumps({"format": FORMAT, **stored})

    def keep_rules(self, values: Mapping[str, str]) -> None:
        self.rules = house_rules(values)

    def keep_hand(self, values: Mapping[str, str]) -> None:
        question = {name: values[name] for name in _RECENT} | USUAL_RULES | house_rules(values)
        others = [old for old in self.recent if old["hand"] != question["hand"]]
        self.recent = [question, *others][:MOST_RECENT]


def _part(stored: object, kind: type) -> Any:  # noqa: ANN401
    return stored if isinstance(stored, kind) else kind()


def _rules(stored: object) -> dict[str, str]:
    return {
        name: value
        for name, value in _part(stored, dict).items()
        if name in RULES and isinstance(value, str) and not RULES[name].fault(value)
    }


def _question(stored: object) -> dict[str, str] | None:
    question = {name: _part(_part(stored, dict).get(name), str) for name in _RECENT}
    try:
        for name, read in _RECENT.items():
            read(question[name])
    except InputError:
        return None
    return question | _rules(stored)
