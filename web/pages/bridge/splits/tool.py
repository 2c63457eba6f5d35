"""Splits of one or two suits, where a card lies, and two lines side by side."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cardprob.bridge import compare_lines, read_line, read_vacant, suit_splits
from cardprob.bridge.lines import Line
from cardprob.core.errors import InputError
from web.pages.bridge.base import VacantTool, say
from web.pages.splits import split_bars
from web.report import Report
from web.settings import Setting, read_switch
from web.view import Bar, Form, Sheet, View

_LINES = ("first", "second")


def _missing(text: str) -> list[int]:
    if not re.fullmatch(r"[0-9]{1,2}([,. -][0-9]{1,2})?", text):
        raise InputError("“{text}” is not a list of numbers such as 5,3.", text=text)
    suit_splits(missing := [int(number) for number in re.findall("[0-9]+", text)])
    return missing


class Question(NamedTuple):
    missing: list[int]
    vacant: tuple[int, int]
    lines: list[Line]
    by_side: bool


class SplitsTool(VacantTool[Question, None]):
    events = {"vacant": say("East has 7 spades, West 2"), "first": "5-3", "second": "4-2"}
    settings = {"missing": Setting("8,6", _missing), "by_side": Setting("0", read_switch)}
    subjects = ("missing",)

    def read(self) -> Question:
        missing, vacant = self.setting("missing"), read_vacant(self.values["vacant"])
        lines, fault = self._lines(missing)
        if fault:
            raise fault
        return Question(missing, vacant, lines, bool(self.setting("by_side")))

    def view(self, question: Question, _answer: None) -> View:
        words, (missing, vacant, lines, by_side) = self.words, question
        splits = suit_splits(missing, vacant=vacant, by_side=by_side)
        suits = [(n, words.splits_table([n], vacant, by_side=by_side)) for n in missing]
        cards = [(n, words.card_table(n, vacant)) for n in dict.fromkeys(missing) if n]
        joint = words.splits_table(missing, vacant, by_side=by_side) if missing[1:] else None
        legend = words.splits_legend(vacant, by_side=by_side)
        tables = [rows for _, rows in suits]
        facts = {"missing": missing, "suits": suits, "legend": legend}
        if compared := bool(joint) and all(line.west for line in lines):
            one, other = lines
            shares = compare_lines(one, other, vacant=vacant)[:2]
            tables.insert(0, words.lines_table(one, other, vacant))
            verdict = words.better_line(one, other, vacant)
            head = self.render("splits/lines.html", verdict=verdict, lines=lines, shares=shares)
            foot = self.render("splits/comparison.html", rows=tables[0], vacant=vacant)
            bars = self._bars(one, other, vacant)
        else:
            verdict = words.likeliest(missing, vacant, by_side=by_side)
            head = self.render("splits/heading.html", verdict=verdict, missing=missing)
            foot = self.render("splits/suits.html", **facts)
            bars = split_bars(words, splits, by_side=by_side)
        longer = [*filter(None, [joint]), *(rows for _, rows in cards)]
        facts |= {"compared": compared, "joint": joint, "cards": cards}
        return View(
            Sheet(head, foot),
            Sheet(self.render("splits/more.html", **facts) if longer else ""),
            bars=bars,
            report=Report([verdict, *legend], tables, lambda: longer),
        )

    def form(self, _fault: InputError | None) -> Form:
        missing, by_side = self.setting("missing"), bool(self.setting("by_side"))
        offered = [self._offered(line, by_side=by_side) for line in self._lines(missing)[0]]
        vacant, fault = self.vacant()
        below = self.render(
            "splits/form.html",
            missing=missing,
            vacant=vacant,
            vacant_fault=fault,
            by_side=by_side,
            offered=dict(zip(_LINES, offered, strict=True)) if len(missing) == len(_LINES) else {},
        )
        return Form(below)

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

    def _bars(self, first: Line, second: Line, vacant: Sequence[int]) -> list[Bar]:
        say, percent = self.words.say, self.words.percent
        names = say("First line"), say("Second line"), say("Either line")
        shares = compare_lines(first, second, vacant=vacant)
        better = max(share.count for share in shares[:2])
        return [
            Bar(name, share.chance, percent(share.chance), stressed=n < 2 and share.count == better)
            for n, (name, share) in enumerate(zip(names, shares, strict=False))
        ]
