"""The tricks of a holding in one suit, and of a second beside it."""

from cardprob.core.cards import Rank
from cardprob.core.errors import InputError
from cardprob.preferans import holding_odds, read_holding
from cardprob.preferans.rules import RANKS
from web.pages.preferans.base import PreferansTool
from web.report import Report
from web.settings import Setting
from web.view import Bar, Form, Sheet, View

Holding = tuple[Rank, ...]

_MOST_LEVELS = 3


def _read(text: str) -> Holding:
    return read_holding(text) if text else ()


class HoldingsTool(PreferansTool[list[Holding], None]):
    pack = ()
    settings = {"holding": Setting("AQ8", _read), "versus": Setting("KJ9", _read)}

    def read(self) -> list[Holding] | None:
        return [*filter(None, map(self.setting, self.settings))] or None

    def view(self, holdings: list[Holding], _answer: None) -> View:
        means = [holding_odds(holding).mean().value for holding in holdings]
        rows = self.words.holdings_table(holdings)
        verdict = self.render("holdings/verdict.html", holdings=holdings, means=means)
        return View(
            Sheet(verdict, self.render("holdings/table.html", rows=rows)),
            bars=self._bars(holdings),
            report=Report([self.words.holding_model()], [rows]),
        )

    def form(self, _fault: InputError | None) -> Form:
        held = {name: self.setting(name) for name in self.settings}
        return Form(self.render("holdings/form.html", ranks=RANKS, held=held))

    def prompt(self) -> str:
        return self.words.render("pages/tap_cards.html")

    @property
    def link(self) -> dict[str, str]:
        return dict(self.values)

    def act(self, name: str, value: str) -> None:
        held = {*self.setting(name)} ^ {Rank(int(value))}
        self.values[name] = "".join(rank.letter for rank in RANKS if rank in held)

    def _bars(self, holdings: list[Holding]) -> list[Bar]:
        odds = [holding_odds(holding) for holding in holdings]
        most = max((n for each in odds for n, count in enumerate(each.counts) if count), default=0)
        levels = range(max(most - _MOST_LEVELS + 1, 1), most + 1)
        return [
            Bar(f"{n}+", chance, self.words.percent(chance), stressed=not index)
            for n in levels
            for index, chance in enumerate(each.at_least(n) for each in odds)
        ]
