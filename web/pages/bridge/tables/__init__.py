"""One hand out of the whole pack, and the numbers of hands and deals."""

import re
from functools import cache

from cardprob.bridge import hand_types, patterns
from cardprob.bridge.pack import ALL_POINTS
from cardprob.bridge.tables import SPREADS, spread_named
from cardprob.core.errors import InputError
from cardprob.wording.language import Table
from web.pages.bridge.tool import BridgePage, BridgeTool, spread_bars
from web.report import Report
from web.settings import Setting, one_of, read_switch
from web.widgets.chart import Bar

_USUAL_RANGES = {"points": (12, 19), "longest": (5, 13), "shortest": (0, 1), "losers": (0, 7)}
_MOST_BARS = 6


def _read_range(text: str) -> tuple[int, int] | None:
    if not text:
        return None
    match = re.fullmatch("([0-9]{1,2})-([0-9]{1,2})", text)
    if not match or not int(match[1]) <= int(match[2]) <= ALL_POINTS:
        raise InputError("“{text}” is not a range such as 12-19.", text=text)
    return int(match[1]), int(match[2])


class TablesTool(BridgeTool):
    settings = {
        "table": Setting("points", one_of((*SPREADS, "patterns", "types"))),
        "range": Setting("", _read_range),
        "loose": Setting("0", read_switch),
    }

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

    def draw(self) -> None:
        words, screen, name = self.words, self.screen, self.values["table"]
        loose, (least, most) = bool(self.setting("loose")), self._range
        title, lines, values = words.table_names()[name], [], range(0)
        if name in SPREADS:
            spread = spread_named(name, loose=loose)
            rows, values = words.spread_table("", spread), range(max(len(spread.counts), most + 1))
            lines.append(words.between(spread, least, most))
            bars = spread_bars(words, spread, lambda n: least <= n <= most)
        else:
            rows, bars = self._shapes(name, loose=loose)
        definition = words.definition(name, loose=loose)
        screen.form.html = self.render(
            "tables/form.html", name=name, ends=(least, most), choices=values, loose=loose
        )
        screen.first.show(
            self.render("tables/heading.html", title=title, lines=lines, definition=definition),
            self.render("tables/table.html", rows=rows, wide=name != "types"),
        )
        screen.bars.show(bars)
        screen.second.show(_totals(words))
        totals = [[line] for line in words.totals()]
        self.report = Report(
            [title, *lines, definition], [rows], lambda: [totals, words.deals_table()]
        )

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
