"""Splits for any missing lengths, and the reference tables."""

import re
from functools import cache, partial
from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.preferans import suit_splits
from cardprob.preferans.rules import SUITS, TRICKS
from cardprob.wording.language import Table
from cardprob.wording.preferans.tables import SUIT_PAIRS, two_suit_grid
from web.pages.preferans.base import PreferansPage, PreferansTool
from web.pages.splits import split_bars
from web.report import Report
from web.settings import Setting, read_switch
from web.view import Form, Sheet, View


def _numbers(text: str) -> list[int]:
    if not re.fullmatch(r"[0-9]{1,2}([,. -][0-9]{1,2}){0,3}", text):
        raise InputError("“{text}” is not a list of numbers such as 5,3.", text=text)
    return [int(number) for number in re.findall("[0-9]+", text)]


def _missing(text: str) -> list[int]:
    for number in _numbers(text):
        suit_splits([number])
    return _numbers(text)


def _vacant(text: str) -> list[int]:
    suit_splits([0], vacant=_numbers(text))
    return _numbers(text)


class Question(NamedTuple):
    missing: list[int]
    vacant: list[int]
    by_side: bool


class TablesTool(PreferansTool[Question, None]):
    pack = ()
    settings = {
        "missing": Setting("5,3", _missing),
        "vacant": Setting("10,10", _vacant),
        "by_side": Setting("0", read_switch),
    }

    def read(self) -> Question:
        by_side = bool(self.setting("by_side"))
        return Question(self.setting("missing"), self.setting("vacant"), by_side)

    def view(self, question: Question, _answer: None) -> View:
        words, (missing, vacant, by_side) = self.words, question
        splits = suit_splits(missing, vacant=vacant, by_side=by_side)
        rows = words.splits_table([str(n) for n in missing], splits, by_side=by_side)
        lines = [words.vacant_places(vacant), words.sides(by_side=by_side)]
        total = splits[0].share.total
        heading = self.render("tables/heading.html", missing=missing, vacant=vacant, total=total)
        return View(
            Sheet(heading, self.render("split_tables.html", tables=[rows], by_side=by_side)),
            Sheet(_reference(words)),
            bars=split_bars(words, splits, by_side=by_side),
            report=Report(lines, [rows], partial(_reference_tables, words)),
        )

    def form(self, _fault: InputError | None) -> Form:
        return Form(self.render("tables/form.html", suits=len(SUITS), **self.read()._asdict()))

    def fault_view(self, fault: InputError) -> View:
        return super().fault_view(fault)._replace(second=Sheet(_reference(self.words)))

    def act(self, name: str, value: str) -> None:
        setting, _, place = name.partition(".")
        if place:
            numbers = [str(number) for number in self.setting(setting)]
            numbers[int(place) : int(place) + 1] = [value] if value else []
            value = ",".join(numbers)
        super().act(setting, value)


def _reference_tables(words: PreferansPage) -> list[Table]:
    grids = (words.grid_table(two_suit_grid(*pair)) for pair in SUIT_PAIRS)
    usual, legend = words.vacant_places((TRICKS, TRICKS)), words.grid_legend()
    return [[[usual]], words.one_suit_table(), [[legend]], *grids, words.combinatorics_table()]


@cache
def _reference(words: PreferansPage) -> str:
    grids = [two_suit_grid(*pair) for pair in SUIT_PAIRS]
    return words.render("pages/preferans/tables/reference.html", grids=grids)
