"""The form for an evening's players and terms, which both begins an evening and changes one."""

from dataclasses import dataclass, field, replace
from datetime import date
from typing import Self

from cardprob.preferans import Rules, Sheet, Terms
from cardprob.preferans.notation import read_lowest_bids, read_pool, read_prices, write_steps
from cardprob.preferans.rules import CONVENTIONS

PRICES = ("1", "2", "1-2-3", "1-2-4", "2-4-6", "2-4-8")
LOWEST_BIDS = ("6", "6-7", "6-7-8")
_USUAL = {"title": "", "pool": "10", "prices": "", "lowest": "6", "any_ends": "0"}


@dataclass
class Setup:
    """`texts` are by the names of the controls. The players' are "name0" to "name3"."""

    is_new: bool = True
    texts: dict[str, str] = field(default_factory=lambda: dict(_USUAL))

    @classmethod
    def of(cls, sheet: Sheet) -> Self:
        terms = sheet.terms
        texts = {
            "title": sheet.title,
            "pool": str(terms.pool or ""),
            "prices": write_steps(terms.prices),
            "lowest": write_steps(terms.lowest_bids),
            "any_ends": str(int(terms.any_contract_ends_run)),
        }
        return cls(False, texts | {f"name{n}": name for n, name in enumerate(sheet.players)})

    def prices(self, rules: Rules) -> str:
        """Until he chooses, a new evening has the convention's own price."""
        usual = str(CONVENTIONS[rules.convention].trick_price) if self.is_new else ""
        return self.texts["prices"] or usual

    def sheet(self, rules: Rules, old: Sheet | None) -> Sheet:
        texts, prices = self.texts, self.prices(rules)
        names = tuple(texts.get(f"name{n}", "") for n in range(rules.players))
        terms = Terms(
            read_pool(texts["pool"]) if texts["pool"].strip() else None,
            read_prices(prices) if prices else (),
            read_lowest_bids(texts["lowest"]) if texts["lowest"] else (),
            texts["any_ends"] == "1",
        )
        if self.is_new or not (old and old.deals):
            return Sheet(names, rules, terms, title=texts["title"], date=date.today().isoformat())
        return replace(old.with_rules(rules, terms).renamed(names), title=texts["title"])
