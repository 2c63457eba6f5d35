"""One match, from two names, ratings or chances to its distributions and prices."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.core.numbers import (
    read_count,
    read_large,
    read_number,
    read_percent,
    read_sure_chance,
    read_whole,
)
from cardprob.tennis import FinalSet, Match, Serves, read_offers
from cardprob.tennis.bets import Price
from cardprob.tennis.chain import USUAL_OFFSET
from cardprob.tennis.files.sheet import one_line
from cardprob.tennis.inputs import SOURCES, read_match, read_offset, read_rated
from cardprob.tennis.names import UnknownNameError
from cardprob.tennis.notation import SERVERS, USUAL_BETS
from cardprob.tennis.prices import with_one_sample
from cardprob.tennis.surfaces import SURFACES
from cardprob.wording.language import LANGUAGES
from cardprob.wording.tennis.match import is_exact, winner_prices
from web.pages.inputs import Values
from web.pages.tennis.base import TennisPage, TennisTool
from web.pages.tennis.carried import match_link, read_review
from web.pages.tennis.kept import kept
from web.pages.tool import Host
from web.report import Report
from web.settings import Setting, one_of, read_switch
from web.view import Bar, Form, Sheet, View

_RATINGS = {"serve_a": "1560", "return_a": "1510", "serve_b": "1540", "return_b": "1495"}
_DEVIATIONS = ("serve_rd_a", "return_rd_a", "serve_rd_b", "return_rd_b", "form")
_TYPED, _RATED = ("player_a", "player_b"), ("name_a", "name_b")
_OF_FORECAST = (*_RATED, "review", "shift")
_MOST_NAMES, _LOWEST_BAR = 8, 0.001


class _Prices(NamedTuple):
    prices: Sequence[Price] = ()
    remarks: Sequence[str] = ()  # Of the bets that have no price, or cannot be judged.
    legend: Sequence[str] = ()
    fault: InputError | None = None


class MatchTool(TennisTool[Match, None]):
    """A forecast's figures are kept among the values, so its link opens without the ratings.

    The names that they are for are `name_a` and `name_b`. What was typed is in `player_a` and
    `player_b`, which for any other source are only labels.
    """

    shared = ("surface",)
    fields = {
        **dict.fromkeys(_TYPED, Setting("", one_line)),
        **{name: Setting(usual, read_large) for name, usual in _RATINGS.items()},
        **dict.fromkeys(_DEVIATIONS, Setting("0", read_number)),
        "scale": Setting("250", read_large),
        "offset": Setting(str(USUAL_OFFSET), read_offset),
        "shift": Setting("0", read_number),
        "point_a": Setting("65%", read_sure_chance),
        "point_b": Setting("62%", read_sure_chance),
        "hold_a": Setting("83%", read_sure_chance),
        "hold_b": Setting("78%", read_sure_chance),
        **dict.fromkeys(("sets", "games", "points"), Setting("", str)),
        "momentum": Setting("0", read_percent),
        "matches": Setting("3000", read_count),
        "seed": Setting("0", read_whole),
        "bets": Setting(USUAL_BETS, str),
        "threshold": Setting("8", read_percent),
    }
    settings = {
        "from": Setting("ratings", one_of(("players", *SOURCES))),
        **dict.fromkeys(_RATED, Setting("", one_line)),
        "surface": Setting("", one_of(("", *SURFACES))),
        "review": Setting("", read_review),
        "best_of": Setting("3", one_of(("3", "5"))),
        "final_set": Setting("tiebreak", one_of([*FinalSet])),
        "no_ad": Setting("0", read_switch),
        "server": Setting("A", one_of(SERVERS)),
        "view": Setting("margin", one_of(("sets", "margin", "total"))),
    }
    subjects = tuple(sorted({*fields, *settings} - {*shared}))

    def __init__(self, host: Host, link: Values) -> None:
        super().__init__(host, link)
        self._own = kept(host.memory)
        self._unknown: tuple[str, UnknownNameError] | None = None  # A field, and its fault.
        self._is_untouched = not self.is_own_question(self.link)
        if self._is_untouched:
            self._name(self.words.made_up_names())
        if self._is_untouched or (self.values["from"] == "players" and not all(self._rated)):
            self.values["server"] = link.get("server", "toss")  # As in a file of fixtures.
        if all(self._rated) and self.values["from"] in ("ratings", "players"):
            self.values["from"] = "players"
            self._name(self._rated)
        else:
            self._follow_ratings()

    @property
    def link(self) -> dict[str, str]:
        typed = _TYPED if all(self._rated) else ()
        return {name: text for name, text in super().link.items() if name not in typed}

    def respell(self) -> None:
        if self._has_made_up_names:
            self._name(self.words.made_up_names())

    def ask(self) -> None:
        if (own := kept(self.host.memory)) is not self._own:
            self._own = own
            self._follow_ratings()
        super().ask()

    def read(self) -> Match | None:
        if self.values["from"] == "players" and not all(self._rated):
            return None
        no_ad = bool(self.setting("no_ad"))
        return read_match(self._serves(no_ad=no_ad), self.values, no_ad=no_ad)

    def view(self, match: Match, _answer: None) -> View:
        words, charted, names = self.words, self.values["view"], self.words.players(self._names)
        match, (prices, unpriced, legend, fault) = self._priced(match)
        verdict, remarks = words.verdict(match, names), words.games_not_given(match)
        judged = [(*words.judged(p, names), p.flagged) for p in prices if p.offer.odds]
        lines = words.lines_table(prices, names)
        tables = {
            "models": words.models_table(prices, names),
            "edges": words.edges_table(prices, names),
            "summary": words.summary_table(match, names),
            "chain": words.chain_table(match, names),
        }
        notes = [
            *words.other_models(match, names),
            *words.assumed(match, names),
            *words.basis(match),
        ]
        head = self.render(
            "match/verdict.html",
            verdict=verdict,
            winners=zip(names, winner_prices(match), strict=True),
            remarks=remarks,
            exact=is_exact(match),
            made_up=self._has_made_up_names,
        ) + self.render(
            "match/prices.html",
            example=f"{self._names[0] or 'A'} @ {words.figure(1.7)}",
            typed="" if self.values["bets"] == USUAL_BETS else self.values["bets"],
            fault=fault,
            judged=judged,
            remarks=unpriced,
            lines=lines,
            key=[words.shows(charted, names), *words.chart_key(match)],
        )
        foot = self.render(
            "match/tables.html",
            compared=words.compared_table(charted, match),
            tables={name: rows for name, rows in tables.items() if rows[1:]},
            notes=[*notes, *legend],
        )
        answer = [verdict, words.fair_odds(match, names), *(" ".join(each[:2]) for each in judged)]
        report = Report(
            [*answer, *remarks, *unpriced, *notes, *legend],
            [rows for rows in (lines, *tables.values()) if rows[1:]],
            lambda: [words.compared_table(view, match) for view in words.views()],
        )
        bars = self._bars(charted, match)
        return View(Sheet(head, foot), bars=bars, report=report, faulty=fault is not None)

    def form(self, _fault: InputError | None) -> Form:
        facts = {
            "names": self.words.players(self._names),
            "own": self._own,
            "has_forecast": all(self._rated),
            "unknown": self._unknown,
        }
        return Form(self.render("match/form.html", **facts))

    def prompt(self) -> str:
        return self.render("match/prompt.html", own=self._own, tools=self.host.tools)

    def act(self, name: str, value: str) -> None:
        self._is_untouched = False
        # The usual offset is 100 only at the usual scale. An empty one follows any scale.
        if name == "scale" and not self.link.keys() & {"scale", "offset"}:
            self.values["offset"] = ""
        if (name, value) == ("from", "players") and self._has_made_up_names:
            self._reset(*_TYPED)
        super().act(name, value if name != "bets" or value.strip() else USUAL_BETS)
        if name == "from":
            self._reset(*_OF_FORECAST)
        if name in ("from", "surface", *_TYPED):
            self._look_up()

    @property
    def _rated(self) -> list[str]:
        return [self.setting(name) for name in _RATED]

    @property
    def _names(self) -> list[str]:
        is_forecast = self.values["from"] == "players" and all(self._rated)
        return self._rated if is_forecast else self.numbers(*_TYPED)

    @property
    def _has_made_up_names(self) -> bool:
        examples = (TennisPage.of(code).made_up_names()[: len(_TYPED)] for code in LANGUAGES)
        return self.values["from"] != "players" and [self.values[n] for n in _TYPED] in examples

    def _name(self, names: Iterable[str]) -> None:
        self.values |= zip(_TYPED, names, strict=False)

    def _follow_ratings(self) -> None:
        """With ratings of his own, the player has no use for the example."""
        if self._is_untouched and self._own:
            self.values["from"] = "players"
            self._name(player.name for player in self._own.ratings.players)
        self._look_up()

    def _look_up(self) -> None:
        """Takes the figures of the two who are named from the ratings that the browser keeps."""
        self._unknown = None
        if self.values["from"] != "players" or not self._own:
            return
        self._reset(*_OF_FORECAST, *_RATINGS, *_DEVIATIONS, "scale", "offset")
        ratings, found = self._own.ratings, list[str]()
        for field, name in zip(_TYPED, self.numbers(*_TYPED), strict=True):
            try:
                found += [ratings.named(name).name] if name else []
            except UnknownNameError as fault:
                self._unknown = self._unknown or (field, fault)
        if len({*found}) == len(_TYPED):
            surface = self.values["surface"] if ratings.knows_surfaces else ""
            self.values |= match_link(ratings, found, surface)

    def _reset(self, *names: str) -> None:
        usual = {**self.fields, **self.settings}
        self.values |= {name: usual[name].default for name in names}

    def _serves(self, *, no_ad: bool) -> Serves:
        values, source = self.values, self.values["from"]
        if source in ("players", "ratings"):
            kinds = ("serve", "return", "serve_rd", "return_rd")
            a, b = ([values[f"{kind}_{side}"] for kind in kinds] for side in "ab")
            (shift,), review = self.numbers("shift"), self.setting("review")
            matchup = read_rated(a, b, values)._replace(shift=shift, review=review)
            return matchup._replace(is_forecast=bool(review) or source == "players").serves()
        a, b = self.numbers(*(f"{source.removesuffix('s')}_{side}" for side in "ab"))
        return Serves.from_holds(a, b, no_ad=no_ad) if source == "holds" else Serves(a, b)

    def _priced(self, match: Match) -> tuple[Match, _Prices]:
        """A close bet may call for a larger sample of the match."""
        words = self.words
        try:
            offers, (threshold,) = (
                read_offers(self.values["bets"], self._names),
                self.numbers("threshold"),
            )
            possible = [offer for offer in offers if offer.bet.can_be_priced(match.score)]
            match = with_one_sample(match, possible, threshold)
            prices = match.prices(possible, threshold=threshold)
        except InputError as fault:
            return match, _Prices(fault=fault)
        remarks = [
            *words.not_priced(match, offers, words.players(self._names)),
            *words.untested(prices),
        ]
        return match, _Prices(prices, remarks, words.price_legend(prices, threshold))

    def _bars(self, view: str, match: Match) -> list[Bar]:
        rows = self.words.compared(view, match)
        heights = [max(chance.value for chance in chances) for _, chances in rows]
        seen = [n for n, height in enumerate(heights) if height >= _LOWEST_BAR] or [0]
        rows = rows[seen[0] : seen[-1] + 1]
        every = -(-len(rows) // _MOST_NAMES)
        label = self.words.rough if match.outlook().trials else self.words.percent
        return [
            Bar(
                name if n % every == 0 else "",
                chance,
                label(chance) if every == 1 else "",
                stressed=name > name[::-1] if view == "sets" else name.startswith("+"),
                sampled=drawn[0] if drawn else None,
            )
            for n, (name, (chance, *drawn)) in enumerate(rows)
        ]
