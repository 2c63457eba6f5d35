"""The gettext catalogues: one for the library and its command, one for the page."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from cardprob.wording.language import DOMAIN
from hatch_build import compile_catalogues
from web.bundle.environment import ROOT

PACKAGES = (ROOT / "cardprob", ROOT / "web")  # The page falls back on the library's catalogue.

_METHODS = [("**.py", "python"), ("**.html", "jinja2")]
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
        compile_catalogues(package / "locale")


def in_source(package: Path) -> Catalog:
    """The messages of a package that no package before it has."""
    earlier = [in_source(other) for other in PACKAGES[: PACKAGES.index(package)]]
    found = Catalog()
    for _, _, message, _, _ in extract_from_dir(package, _METHODS, keywords=_KEYWORDS):
        if not any(message in catalogue for catalogue in earlier):
            found.add(message if isinstance(message, str) else tuple(message[:2]))
    return found


def russian(package: Path) -> Catalog:
    with _russian_file(package).open("rb") as text:
        return read_po(text, locale="ru")


def update() -> None:
    for package in PACKAGES:
        catalogue = russian(package)
        catalogue.update(in_source(package), no_fuzzy_matching=True, update_creation_date=False)
        with _russian_file(package).open("wb") as text:
            text.write(_HEADER)
            write_po(text, catalogue, width=100, ignore_obsolete=True, omit_header=True)
        untranslated = sum(m.fuzzy or not any(m.string or ()) for m in catalogue if m.id)
        print(f"{_russian_file(package).relative_to(ROOT)}: {untranslated} to translate")


def _russian_file(package: Path) -> Path:
    return package / "locale" / "ru" / "LC_MESSAGES" / f"{DOMAIN}.po"
