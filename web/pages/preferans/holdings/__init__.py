"""The tricks of a holding in one suit, and of a second beside it."""

from cardprob.core.cards import Rank
from cardprob.preferans import holding_odds, read_holding
from cardprob.preferans.pack import RANKS
from web.pages.preferans.tool import PreferansTool
from web.report import Report
from web.settings import Setting
from web.widgets.chart import Bar

_MOST_LEVELS = 3


def _read(text: str) -> tuple[Rank, ...]:
    return read_holding(text) if text else ()


class HoldingsTool(PreferansTool):
    pack = ()
    settings = {"holding": Setting("AQ8", _read), "versus": Setting("KJ9", _read)}

    @property
    def link(self) -> dict[str, str]:
        return dict(self.values)

    def act(self, name: str, value: str) -> None:
        held = {*self.setting(name)} ^ {Rank(int(value))}
        self.values[name] = "".join(rank.letter for rank in RANKS if rank in held)

    def draw(self) -> None:
        held = {name: self.setting(name) for name in self.settings}
        holdings = [holding for holding in held.values() if holding]
        self.screen.form.html = self.render("holdings/form.html", ranks=RANKS, held=held)
        means = [holding_odds(holding).mean().value for holding in holdings]
        rows = self.words.holdings_table(holdings) if holdings else []
        self.report = Report([self.words.holding_model()], [rows]) if rows else None
        self.screen.first.show(
            self.render("holdings/verdict.html", holdings=holdings, means=means),
            self.render("holdings/table.html", rows=rows) if holdings else "",
        )
        self.screen.bars.show(self._bars(holdings))

    def _bars(self, holdings: list[tuple[Rank, ...]]) -> list[Bar]:
        odds = [holding_odds(holding) for holding in holdings]
        most = max((n for each in odds for n, count in enumerate(each.counts) if count), default=0)
        levels = range(max(most - _MOST_LEVELS + 1, 1), most + 1)
        return [
            Bar(f"{n}+", chance, self.words.percent(chance), stressed=not index)
            for n in levels
            for index, chance in enumerate(each.at_least(n) for each in odds)
        ]
