"""One hand out of the whole pack, and the numbers of hands and deals."""

import re
from functools import cache
from typing import NamedTuple

from cardprob.bridge import hand_types, patterns
from cardprob.bridge.pack import ALL_POINTS
from cardprob.bridge.tables import SPREADS, spread_named
from cardprob.core.errors import InputError
from cardprob.wording.language import Table
from web.pages.bridge.base import BridgePage, BridgeTool, spread_bars
from web.report import Report
from web.settings import Setting, one_of, read_switch
from web.view import Bar, Form, Sheet, View

_USUAL_RANGES = {"points": (12, 19), "longest": (5, 13), "shortest": (0, 1), "losers": (0, 7)}
_MOST_BARS = 6


def _read_range(text: str) -> tuple[int, int] | None:
    if not text:
        return None
    match = re.fullmatch("([0-9]{1,2})-([0-9]{1,2})", text)
    if not match or not int(match[1]) <= int(match[2]) <= ALL_POINTS:
        raise InputError("“{text}” is not a range such as 12-19.", text=text)
    return int(match[1]), int(match[2])


class Question(NamedTuple):
    table: str
    loose: bool
    least: int
    most: int


class TablesTool(BridgeTool[Question, None]):
    settings = {
        "table": Setting("points", one_of((*SPREADS, "patterns", "types"))),
        "range": Setting("", _read_range),
        "loose": Setting("0", read_switch),
    }

    def read(self) -> Question:
        return Question(self.values["table"], bool(self.setting("loose")), *self._range)

    def view(self, question: Question, _answer: None) -> View:
        words, (name, loose, least, most) = self.words, question
        if name in SPREADS:
            spread = spread_named(name, loose=loose)
            rows, verdict = words.spread_table("", spread), words.between(name, spread, least, most)
            bars = spread_bars(words, spread, lambda n: least <= n <= most)
        else:
            (rows, bars), verdict = (
                self._shapes(name, loose=loose),
                words.commonest(name, loose=loose),
            )
        definition = words.definition(name, loose=loose)
        totals = [[line] for line in words.totals()]
        return View(
            Sheet(
                self.render("tables/heading.html", verdict=verdict, definition=definition),
                self.render("tables/table.html", rows=rows, wide=name != "types"),
            ),
            Sheet(_totals(words)),
            bars=bars,
            report=Report([verdict, definition], [rows], lambda: [totals, words.deals_table()]),
        )

    def form(self, _fault: InputError | None) -> Form:
        name, loose, least, most = self.read()
        size = max(len(spread_named(name, loose=loose).counts), most + 1) if name in SPREADS else 0
        facts = {"name": name, "ends": (least, most), "choices": range(size), "loose": loose}
        return Form(self.render("tables/form.html", **facts))

    def act(self, name: str, value: str) -> None:
        if name == "table":
            self.values |= {"range": "", "loose": "0"}
        elif name in ("least", "most"):
            # The other end gives way.
            n, (least, most) = int(value), self._range
            ends = (n, max(n, most)) if name == "least" else (min(n, least), n)
            name, value = "range", "{}-{}".format(*ends)
        super().act(name, value)

    @property
    def _range(self) -> tuple[int, int]:
        return self.setting("range") or _USUAL_RANGES.get(self.values["table"], (0, 0))

    def _shapes(self, name: str, *, loose: bool) -> tuple[Table, list[Bar]]:
        words = self.words
        if name == "types":
            types = hand_types(any_second_suit=loose).items()
            shares = {words.hand_type(kind).replace("-", "-\n"): share for kind, share in types}
            rows = words.types_table(loose=loose)
        else:
            shares = {"".join(map(str, p.lengths)): p.share for p in patterns()[:_MOST_BARS]}
            rows = words.patterns_table()
        chances = enumerate((label, share.chance) for label, share in shares.items())
        return rows, [Bar(label, c, words.percent(c), stressed=not n) for n, (label, c) in chances]


@cache
def _totals(words: BridgePage) -> str:
    return words.render("pages/bridge/tables/totals.html")
