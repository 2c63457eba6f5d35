"""Compiles the catalogues whenever the package is built, so that git holds only their text."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_NO_DATE = datetime.fromtimestamp(0, UTC)


def compile_catalogues(folder: Path) -> None:
    for source in folder.rglob("*.po"):
        with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
            catalogue = read_po(text)
            catalogue.creation_date = _NO_DATE  # Else it is now, and no two builds are equal.
            write_mo(compiled, catalogue)


class Catalogues(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:  # noqa: ARG002
        compile_catalogues(Path(self.root, "cardprob", "locale"))
