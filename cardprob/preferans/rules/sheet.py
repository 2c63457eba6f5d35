"""The score sheet of an evening (пуля)."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from cardprob.core.arguments import argument, check_fields
from cardprob.core.errors import InputError
from cardprob.preferans.rules.accounts import Account, Aid, Ledger
from cardprob.preferans.rules.fitting import Place, named, passed_on, seated, under
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.names import plain_title, table_names
from cardprob.preferans.rules.results import Result, deal_of
from cardprob.preferans.rules.state import State
from cardprob.preferans.rules.terms import Terms, rules_in_run, run_after, with_stakes_of

MOST_SHEET_DEALS = 300


class Refused(NamedTuple):
    """A deal that cannot be read: the cause, and its lines as they were written."""

    fault: InputError
    text: str


class Row(NamedTuple):
    """A deal on the sheet, and the accounts after it. Figures by player are in the sheet's order.

    A deal with a `fault` does not fit its `place`. If it still has `nets`, it counts as it was
    written. One that is unfinished has neither.
    """

    place: Place
    deal: State | Refused
    fault: InputError | None
    nets: tuple[float, ...] | None
    aid: tuple[Aid, ...]
    accounts: tuple[Account, ...]


class Columns(NamedTuple):
    """One player's running totals, as they are written one after another: 2, 6, 10."""

    pool: tuple[float, ...]
    mountain: tuple[float, ...]
    whists: tuple[tuple[float, ...], ...]  # On each player in the sheet's order.


@dataclass(frozen=True)
class Sheet:
    """The players in their clockwise order, from the first deal's first hand, and their deals.

    Each deal is fitted to its place. It takes the price and the lowest bid that are due, and a
    result moves to the seats that are due. One that cannot is kept as it is, with a fault, and the
    deal passes on from its seats. Deals are numbered from 0, as in any sequence.

    >>> from cardprob.preferans import read_contract
    >>> sheet = Sheet(["Anna", "Boris", "Vera"], terms=Terms(pool=10, prices=(1, 2, 3)))
    >>> sheet = sheet.added(Result(tricks={"Anna": 0, "Boris": 4, "Vera": 6}))
    >>> sheet.next.names, sheet.next.rules.trick_price
    (('Boris', 'Vera', 'Anna'), 2)
    >>> sheet = sheet.added(Result("Anna", read_contract("7h")))
    >>> sheet.columns("Anna").pool, [round(account.net) for account in sheet.accounts]
    ((1.0, 5.0), [67, -23, -43])
    """

    players: tuple[str, ...]
    rules: Rules = field(default_factory=Rules)
    terms: Terms = field(default_factory=Terms)
    deals: tuple[State | Refused, ...] = ()
    _: KW_ONLY
    title: str = ""
    date: str = ""

    rows: tuple[Row, ...] = field(init=False, repr=False, compare=False)
    next: Place = field(init=False, repr=False, compare=False)
    accounts: tuple[Account, ...] = field(init=False, repr=False, compare=False)  # As of now.

    def __post_init__(self) -> None:
        check_fields(self)
        if len(self.deals) > MOST_SHEET_DEALS:
            raise InputError("A score sheet holds up to {n} deals.", n=MOST_SHEET_DEALS)
        players = table_names(self.players, self.rules.players)
        vars(self).update(players=players, title=plain_title(self.title))
        vars(self).update(date=plain_title(self.date))
        ledger, rows = Ledger(players, self.rules, self.terms.pool), []
        place = self._place(players, run=0)
        for deal in self.deals:
            rows.append(row := self._row(place, deal, ledger))
            place = self.place_after(place, row.deal)
        deals = tuple(row.deal for row in rows)
        vars(self).update(deals=deals, rows=tuple(rows), next=place, accounts=ledger.accounts())

    @property
    def is_finished(self) -> bool:
        """Every pool is closed. A sheet with no agreed pool never is."""
        return all(account.closed for account in self.accounts)

    def place_after(self, place: Place, deal: State | Refused) -> Place:
        """What is due after this deal. One that does not count only passes the deal on."""
        names, _, run = place
        with suppress(InputError):
            if isinstance(deal, State):
                self._check_convention(deal.rules)
                names = named(deal, names).names
                run = run_after(deal, self.terms, run) if deal.score else run
        return self._place(passed_on(names), run)

    def columns(self, name: str) -> Columns:
        if name not in self.players:
            raise InputError("{name} is not at this table.", name=name)
        own = [row.accounts[self.players.index(name)] for row in self.rows]
        whists = (_changes(each.whists[n] for each in own) for n in range(len(self.players)))
        pool, mountain = _changes(a.pool for a in own), _changes(a.mountain for a in own)
        return Columns(pool, mountain, tuple(whists))

    # Each of these gives a new sheet. A result that is impossible in its place is refused.

    def added(self, deal: State | Result) -> "Sheet":
        return self.inserted(len(self.deals), deal)

    def inserted(self, index: int, deal: State | Result) -> "Sheet":
        """With the deal before the one that has this index."""
        is_last = argument("index", index, int) == len(self.deals)
        place = self.next if is_last else self._row_at(index).place
        return self._spliced(index, index, _as_state(deal, place.names, place.rules))

    def replaced(self, index: int, deal: State | Result) -> "Sheet":
        """A result keeps the title and the date of the deal that it corrects."""
        old, place = self._row_at(index).deal, self._row_at(index).place
        if isinstance(deal, Result) and isinstance(old, State):
            rules = self._due(old.rules, place.run) if self._is_house(old.rules) else place.rules
            deal = replace(deal_of(deal, place.names, rules), title=old.title, date=old.date)
        return self._spliced(index, index + 1, _as_state(deal, place.names, place.rules))

    def removed(self, index: int) -> "Sheet":
        self._row_at(index)
        return self._spliced(index, index + 1)

    def renamed(self, players: Sequence[str]) -> "Sheet":
        """With new names for the same players, in the same order."""
        new = dict(zip(self.players, table_names(players, self.rules.players), strict=True))
        deals = (
            replace(deal, names=tuple(new.get(name, name) for name in deal.names))
            if isinstance(deal, State)
            else deal
            for deal in self.deals
        )
        return replace(self, players=tuple(new.values()), deals=tuple(deals))

    def with_rules(self, rules: Rules, terms: Terms | None = None) -> "Sheet":
        """With other rules and terms, for every deal that they allow."""
        blank = Sheet(self.players, rules, terms or self.terms, title=self.title, date=self.date)
        deals = [*self.deals]
        for index, (place, deal, *_) in enumerate(self.rows):
            if isinstance(deal, State):
                own = rules if deal.rules == place.rules else with_stakes_of(deal.rules, rules)
                with suppress(InputError):
                    deals[index] = under(deal, blank._due(own, place.run))
        return replace(blank, deals=tuple(deals))

    # The workings.

    def _row_at(self, index: int) -> Row:
        if argument("index", index, int) not in range(len(self.rows)):
            raise InputError("The sheet has no deal {n}.", n=index + 1)
        return self.rows[index]

    def _spliced(self, start: int, stop: int, *deals: State) -> "Sheet":
        return replace(self, deals=(*self.deals[:start], *deals, *self.deals[stop:]))

    def _due(self, rules: Rules, run: int) -> Rules:
        return rules_in_run(rules, self.terms, run)

    def _is_house(self, rules: Rules) -> bool:
        return with_stakes_of(self.rules, rules) == self.rules

    def _place(self, names: tuple[str, ...], run: int) -> Place:
        return Place(names, self._due(self.rules, run), run)

    def _row(self, place: Place, deal: State | Refused, ledger: Ledger) -> Row:
        if isinstance(deal, Refused):
            return Row(place, deal, deal.fault, None, (), ledger.accounts())
        deal = _with_plain_titles(deal)
        try:
            self._check_convention(deal.rules)
            deal = named(deal, place.names)
        except InputError as fault:
            return Row(place, deal, fault, None, (), ledger.accounts())
        deal, misfit = self._fitted(deal, place)
        if not (score := deal.score):
            return Row(place, deal, misfit, None, (), ledger.accounts())
        nets = tuple(score.net[deal.names.index(name)] for name in self.players)
        return Row(place, deal, misfit, nets, ledger.add(score, deal.names), ledger.accounts())

    def _check_convention(self, rules: Rules) -> None:
        if (rules.convention, rules.players) != (self.rules.convention, self.rules.players):
            raise InputError("Its convention or its number of players is not the sheet’s.")

    def _fitted(self, deal: State, place: Place) -> tuple[State, InputError | None]:
        """The deal as near to its place as it can come, and the first thing that keeps it off."""
        faults = []
        try:
            deal = under(deal, self._due(deal.rules, place.run))
        except InputError as fault:
            faults.append(fault)
        try:
            deal = seated(deal, place.names)
        except InputError as fault:
            faults.append(fault)
        if not self._is_house(deal.rules):
            faults.append(InputError("Its house rules are not the sheet’s."))
        return deal, next(iter(faults), None)


def _with_plain_titles(deal: State) -> State:
    title, date = plain_title(deal.title), plain_title(deal.date)
    is_plain = (title, date) == (deal.title, deal.date)
    return deal if is_plain else replace(deal, title=title, date=date)


def _as_state(deal: State | Result, names: tuple[str, ...], rules: Rules) -> State:
    deal = argument("deal", deal, State | Result)
    return deal_of(deal, names, rules) if isinstance(deal, Result) else deal


def _changes(totals: Iterable[float]) -> tuple[float, ...]:
    return tuple(total for before, total in pairwise([0.0, *totals]) if total != before)
