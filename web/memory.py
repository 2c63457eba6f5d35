"""What the browser remembers for a player: language, rules, hands and files, as one JSON text."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from cardprob.wording.language import LANGUAGES
from web.settings import Setting

FORMAT = 1
MOST_RECENT = 10
LONGEST_FILE = 1_000_000  # A browser that is asked to store too much stores nothing.


class Remembered(NamedTuple):
    """The link parameters that are kept: the house rules, and the parts of a recent question."""

    rules: Mapping[str, Setting]
    recent: Mapping[str, Setting]

    def unusual_rules(self, values: Mapping[str, str]) -> dict[str, str]:
        usual = self.all_rules({})
        return {name: text for name, text in self.all_rules(values).items() if text != usual[name]}

    def all_rules(self, values: Mapping[str, str]) -> dict[str, str]:
        return {name: values.get(name, rule.default) for name, rule in self.rules.items()}

    def stated_rules(self, values: Mapping[str, str]) -> dict[str, str]:
        """Never empty, since a link with no rule in it opens with the remembered ones."""
        return self.unusual_rules(values) or dict([*self.all_rules({}).items()][:1])


class Memory:
    """Whatever is sound in a damaged text is kept. That of a later release is never overwritten."""

    def __init__(self, remembered: Remembered, text: str = "") -> None:
        self._remembered = remembered
        self.is_stored = True  # Until the browser refuses.
        stored: dict[str, Any] = {}
        with suppress(ValueError, RecursionError):
            stored = _part(json.loads(text), dict)
        self._from_later = text if _part(stored.get("format"), int) > FORMAT else None
        self.language: str = stored["lang"] if stored.get("lang") in LANGUAGES else ""
        self.rules = self._sound_rules(stored.get("rules"))
        self.recent = [*filter(None, map(self._sound_question, _part(stored.get("recent"), list)))]
        files = _part(stored.get("files"), dict).items()
        self.files: dict[str, str] = {name: text for name, text in files if isinstance(text, str)}

    @property
    def text(self) -> str:
        stored: dict[str, object] = {
            "lang": self.language,
            "rules": self.rules,
            "recent": self.recent,
        }
        if files := {name: text for name, text in self.files.items() if len(text) <= LONGEST_FILE}:
            stored["files"] = files
        return self._from_later or json.dumps({"format": FORMAT, **stored})

    def keep_rules(self, values: Mapping[str, str]) -> None:
        self.rules = self._remembered.unusual_rules(values)

    def keep_hand(self, values: Mapping[str, str]) -> None:
        parts = self._remembered.recent.items()
        question = {name: values.get(name, part.default) for name, part in parts}
        others = [old for old in self.recent if old["hand"] != question["hand"]]
        self.recent = [question | self._remembered.stated_rules(values), *others][:MOST_RECENT]

    def _sound_rules(self, stored: object) -> dict[str, str]:
        rules = self._remembered.rules
        return {
            name: value
            for name, value in _part(stored, dict).items()
            if name in rules and isinstance(value, str) and not rules[name].fault(value)
        }

    def _sound_question(self, stored: object) -> dict[str, str] | None:
        parts = self._remembered.recent
        question = {name: _part(_part(stored, dict).get(name), str) for name in parts}
        if any(part.fault(question[name]) for name, part in parts.items()):
            return None
        return question | self._sound_rules(stored)


def _part(stored: object, kind: type) -> Any:  # noqa: ANN401
    return stored if isinstance(stored, kind) else kind()
