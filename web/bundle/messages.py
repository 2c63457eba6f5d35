"""The Russian catalogues. The library has one for each game, and the page one for each folder."""

from collections import defaultdict
from os.path import commonpath
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from hatch_build import CATALOGUE, compile_catalogues, russian
from web.bundle.environment import ROOT
from web.tools import TOOLS

PACKAGES = (ROOT / "cardprob", ROOT / "web")  # The page falls back on the library's catalogue.

_GAMES = {entry.game for entry in TOOLS.values()}
_METHODS = [("**.py", "python"), ("**.html", "jinja2"), ("**.svg", "jinja2")]
_KEYWORDS = {"say": None, "say_n": (1, 2), "InputError": None}
# In place of Babel's, which is full of dates and blanks to fill in.
_HEADER = rb"""msgid ""
msgstr ""
"Language: ru\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=n%10==1 && n%100!=11 ? 0 : "
"n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2;\n"

"""


def compile_all() -> None:
    for package in PACKAGES:
        compile_catalogues(package)


def in_source() -> dict[Path, Catalog]:
    """The messages by catalogue. Each stands once, in the deepest folder that has all its uses."""
    catalogues: dict[Path, Catalog] = defaultdict(Catalog)
    placed: set[str | tuple[str, ...]] = set()
    for package in PACKAGES:
        uses = defaultdict(list)
        for file, _, message, _, _ in extract_from_dir(package, _METHODS, keywords=_KEYWORDS):
            key = message if isinstance(message, str) else tuple(message[:2])
            uses[key].append(_folder(package, Path(file)))
        for entry in TOOLS.values() if package.name == "web" else ():
            uses[entry.title].append(package / entry.folder)
        for key in [key for key in uses if key not in placed]:
            catalogues[Path(commonpath(uses[key]), CATALOGUE)].add(key)
        placed.update(uses)
    return catalogues


def update() -> None:
    known = [russian(package) for package in PACKAGES]
    catalogues = in_source()
    for package in PACKAGES:
        for unused in set(package.rglob(CATALOGUE)) - set(catalogues):
            unused.unlink()
    for file, wanted in catalogues.items():
        catalogue = Catalog(locale="ru")
        for key in [message.id for message in wanted if message.id]:
            catalogue.add(key, next((each[key].string for each in known if key in each), None))
        with file.open("wb") as text:
            text.write(_HEADER)
            write_po(text, catalogue, width=100, omit_header=True)
        if untranslated := sum(not any(m.string or ()) for m in catalogue if m.id):
            print(f"{file.relative_to(ROOT)}: {untranslated} to translate")


def _folder(package: Path, file: Path) -> Path:
    if package.name == "web":
        return package / file.parent
    return package.joinpath(*_GAMES.intersection(file.parts))
