"""The risk of ruin, and the Kelly stake."""

from functools import lru_cache
from math import expm1

import numpy as np

from cardprob.core.errors import InputError
from cardprob.core.kelly import growth
from cardprob.core.numbers import read_number, read_percent, read_sure_chance, read_whole
from cardprob.poker import Bankroll, kelly
from cardprob.poker.sums import per_hundred, read_sum, read_sums
from web.pages.poker.tool import PokerTool
from web.report import Report
from web.screen import Sheet
from web.settings import Setting
from web.widgets.curves import Drawing

_simulate = lru_cache(maxsize=1)(Bankroll.simulate)
_POINTS = 60


def _read_rate(text: str) -> float:
    return read_sum(per_hundred(text))


class BankrollTool(PokerTool):
    pack = ()
    fields = {
        "bankroll": Setting("2000", read_sum),
        "win_rate": Setting("5", _read_rate),
        "deviation": Setting("80", _read_rate),
        "hands": Setting("100000", read_whole),
        "risk": Setting("5", read_percent),
        "chance": Setting("60%", read_sure_chance),
        "odds": Setting("1", read_number),
    }

    def draw(self) -> None:
        self.screen.form.html, self.unreadable = self.render("bankroll/form.html"), False
        parts = []
        for sheet, answer in (self.screen.first, self._ruin), (self.screen.second, self._kelly):
            try:
                parts.append(answer(sheet))
            except InputError as error:
                sheet.show(self.problem(error))
                sheet.draw(None)
        if parts:
            self.report = Report(
                [x for part in parts for x in part.lines],
                [x for part in parts for x in part.tables],
            )

    def _ruin(self, sheet: Sheet) -> Report:
        rates = (per_hundred(self.values[name]) for name in ("win_rate", "deviation"))
        words, bankroll = self.words, Bankroll(*read_sums(self.values["bankroll"], *rates))
        hands, risk = self.numbers("hands", "risk")
        fan = _simulate(bankroll, hands)
        tables = [words.ruin_table(bankroll, hands, risk, fan), words.fan_table(fan)]
        sheet.show(
            self.render("bankroll/ruin.html", ever=tables[0][1][1]),
            self.render("bankroll/fan.html", tables=tables),
        )
        lowest, low, median, high, highest = fan.percentiles.values()
        sheet.draw(
            Drawing(
                fan.hands, [median], words.amount, words.amount, [(lowest, highest), (low, high)]
            )
        )
        return Report([words.ruin_model()], tables)

    def _kelly(self, sheet: Sheet) -> Report:
        words, (chance, odds) = self.words, self.numbers("chance", "odds")
        verdict, rows = words.kelly_stake(chance, odds), words.kelly_table(chance, odds)
        sheet.show(
            self.render("bankroll/kelly.html", verdict=verdict),
            self.render("bankroll/stakes.html", rows=rows),
        )
        stakes = np.linspace(0, min(2.5 * kelly(chance, odds), 0.99) or 0.2, _POINTS).tolist()
        grown = [100 * expm1(growth(chance, odds, stake)) for stake in stakes]

        def percent(figure: float) -> str:
            return words.figure(figure) + "%"

        sheet.draw(
            Drawing([100 * stake for stake in stakes], [grown, [], [0] * _POINTS], percent, percent)
        )
        return Report([verdict, words.kelly_model()], [rows])
