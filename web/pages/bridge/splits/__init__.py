"""Splits of one or two suits, where a card lies, and two lines side by side."""

import re
from collections.abc import Sequence

from cardprob.bridge import compare_lines, read_line, suit_splits
from cardprob.bridge.lines import Line
from cardprob.core.errors import InputError
from web.pages.bridge.tool import VacantTool, say
from web.pages.splits import split_bars
from web.report import Report
from web.settings import Setting, read_switch
from web.widgets.chart import Bar

_LINES = ("first", "second")


def _missing(text: str) -> list[int]:
    if not re.fullmatch(r"[0-9]{1,2}([,. -][0-9]{1,2})?", text):
        raise InputError("“{text}” is not a list of numbers such as 5,3.", text=text)
    suit_splits(missing := [int(number) for number in re.findall("[0-9]+", text)])
    return missing


class SplitsTool(VacantTool):
    events = {"vacant": say("East has 7 spades, West 2"), "first": "5-3", "second": "4-2"}
    settings = {"missing": Setting("8,6", _missing), "by_side": Setting("0", read_switch)}
    subjects = ("missing",)

    def act(self, name: str, value: str) -> None:
        missing = self.setting("missing")
        if name.startswith("missing."):
            place = int(name[-1])
            missing[place : place + 1] = [value] if value else []
            self.values |= {"missing": ",".join(map(str, missing)), _LINES[place]: ""}
        elif name in _LINES:
            tapped, line = read_line(value), self._lines(missing)[0][_LINES.index(name)]
            west = line.west - tapped.west if tapped.west <= line.west else line.west | tapped.west
            self.values[name] = str(Line(line.missing, west))
        else:
            super().act(name, value)

    def draw(self) -> None:
        missing, by_side = self.setting("missing"), bool(self.setting("by_side"))
        (vacant, unclear), (lines, fault) = self.vacant(), self._lines(missing)
        offered = [self._offered(line, by_side=by_side) for line in lines]
        self.screen.form.html = self.render(
            "splits/form.html",
            missing=missing,
            vacant=vacant,
            unclear=unclear,
            by_side=by_side,
            offered=dict(zip(_LINES, offered, strict=True)) if len(missing) == len(_LINES) else {},
        )
        problem = unclear or fault
        try:
            if not problem:
                self._answer(missing, vacant, lines, by_side=by_side)
        except InputError as error:
            problem = error
        self.show_problem(problem)

    def _lines(self, missing: Sequence[int]) -> tuple[list[Line], InputError | None]:
        lines, fault = [Line(cards, frozenset()) for cards in missing], None
        for place, (name, cards) in enumerate(zip(_LINES, missing, strict=False)):
            try:
                line = read_line(self.values[name]) if self.values[name] else lines[place]
                if line.missing != cards:
                    raise InputError("“{text}” is not a split of {n}.", text=str(line), n=cards)
                lines[place] = line
            except InputError as error:
                fault = error
        return lines, fault

    def _offered(self, line: Line, *, by_side: bool) -> list[tuple[str, bool]]:
        splits = suit_splits([line.missing], by_side=by_side)
        names = [self.words.split(split, by_side=by_side)[0] for split in splits]
        return [(name, read_line(name).west <= line.west) for name in names]

    def _answer(
        self, missing: Sequence[int], vacant: Sequence[int], lines: Sequence[Line], *, by_side: bool
    ) -> None:
        words, screen = self.words, self.screen
        splits = suit_splits(missing, vacant=vacant, by_side=by_side)
        suits = [(n, words.splits_table([n], vacant, by_side=by_side)) for n in missing]
        cards = [(n, words.card_table(n, vacant)) for n in dict.fromkeys(missing) if n]
        joint = words.splits_table(missing, vacant, by_side=by_side) if missing[1:] else None
        legend = words.splits_legend(vacant, by_side=by_side)
        tables = [rows for _, rows in suits]
        facts = {"missing": missing, "suits": suits, "legend": legend}
        if joint and all(line.west for line in lines):
            first, second = lines
            shares = compare_lines(first, second, vacant=vacant)[:2]
            rows = words.lines_table(first, second, vacant)
            screen.first.show(
                self.render("splits/lines.html", lines=lines, shares=shares),
                self.render("splits/comparison.html", rows=rows, vacant=vacant),
            )
            screen.bars.show(self._bars(first, second, vacant))
            tables, compared = [rows, *tables], True
        else:
            screen.first.show(
                self.render("splits/heading.html", **facts),
                self.render("splits/suits.html", **facts),
            )
            screen.bars.show(split_bars(words, splits, by_side=by_side))
            compared = False
        screen.second.show(
            self.render("splits/more.html", compared=compared, joint=joint, cards=cards, **facts)
            if joint or cards
            else ""
        )
        longer = [*filter(None, [joint]), *(rows for _, rows in cards)]
        self.report = Report(legend, tables, lambda: longer)

    def _bars(self, first: Line, second: Line, vacant: Sequence[int]) -> list[Bar]:
        say, percent = self.words.say, self.words.percent
        names = say("First line"), say("Second line"), say("Either line")
        shares = compare_lines(first, second, vacant=vacant)
        better = max(share.count for share in shares[:2])
        return [
            Bar(name, share.chance, percent(share.chance), stressed=n < 2 and share.count == better)
            for n, (name, share) in enumerate(zip(names, shares, strict=False))
        ]
