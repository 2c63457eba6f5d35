"""Compiles the catalogues whenever the package is built, so that git holds only their text."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

CATALOGUE = "ru.po"
_NO_DATE = datetime.fromtimestamp(0, UTC)


def russian(package: Path) -> Catalog:
    """The catalogues in all the folders of a package, as one."""
    whole = Catalog(locale="ru", creation_date=_NO_DATE)  # With today's, no two builds are equal.
    for source in sorted(package.rglob(CATALOGUE)):
        with source.open("rb") as text:
            for message in read_po(text, locale="ru"):
                if message.id:
                    whole[message.id] = message
    return whole


def compile_catalogues(package: Path) -> None:
    folder = package / "locale" / "ru" / "LC_MESSAGES"
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "cardprob.mo").open("wb") as compiled:
        write_mo(compiled, russian(package))


class Catalogues(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:  # noqa: ARG002
        compile_catalogues(Path(self.root, "cardprob"))
