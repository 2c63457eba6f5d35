"""The page's words and templates in one language."""

import re
from functools import cache
from pathlib import Path
from typing import Self

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, ModuleLoader, StrictUndefined
from markupsafe import Markup, escape

from cardprob.wording.language import Language

_WEB = Path(__file__).parent
_COMPILED = "templates"  # On the site they come as modules, in a folder of this name.
_RED_CARDS = re.compile(r"(?:[AKQJ]|\d*)[♦♥](?:/?(?:10|[2-9JQKAВДКТx]))*")


def _coloured(text: object) -> Markup:
    return Markup(_RED_CARDS.sub(r'<span class="red">\g<0></span>', str(escape(text))))


# Escaping is on, so whatever a user typed stays text.
_TEMPLATES = Environment(
    loader=ChoiceLoader([ModuleLoader(_WEB / _COMPILED), FileSystemLoader(_WEB)]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters["coloured"] = _coloured
_TEMPLATES.filters["card"] = lambda card, words: words.card(card)
_TEMPLATES.filters["at"] = lambda key, mapping: mapping[key]
_TEMPLATES.filters["capitalised"] = lambda text: text[:1].upper() + text[1:]
_TEMPLATES.filters["transposed"] = lambda table: [*zip(*table, strict=True)]
_TEMPLATES.filters["pairs"] = lambda values: [(value, value) for value in values]


class PageWords(Language):
    """A game's tools mix this with the game's own words."""

    def __init__(self, code: str) -> None:
        super().__init__(code, _WEB / "locale")

    @classmethod
    @cache
    def of(cls, code: str) -> Self:
        return cls(code)

    def card_hint(self) -> str:
        """How cards are typed in this game."""
        return ""

    def render(self, template: str, /, **facts: object) -> Markup:
        words = {"words": self, "say": self.say, "say_n": self.say_n}
        return Markup(_TEMPLATES.get_template(template).render(**words, **facts))


def compile_templates(web: Path) -> None:
    """For the build: turns the templates in a copy of this package into modules."""
    copy = _TEMPLATES.overlay(loader=FileSystemLoader(web))
    copy.compile_templates(web / _COMPILED, ("html", "svg"), zip=None, ignore_errors=False)
    for name in copy.list_templates(("html", "svg")):
        (web / name).unlink()
