"""One match, from ratings or chances to its distributions and prices."""

from collections.abc import Sequence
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
from cardprob.tennis.chain import USUAL_OFFSET
from cardprob.tennis.files.sheet import one_line
from cardprob.tennis.inputs import SOURCES, read_match, read_offset, read_rated
from cardprob.tennis.notation import SERVERS, USUAL_BETS
from cardprob.tennis.prices import with_one_sample
from cardprob.tennis.ratings.forecast import Ratings
from cardprob.tennis.surfaces import SURFACES
from cardprob.wording.language import Table
from cardprob.wording.tennis.match import is_exact
from web.pages.tennis.base import TennisTool
from web.pages.tennis.carried import match_link, read_review
from web.pages.tennis.kept import kept
from web.report import Report
from web.settings import Setting, one_of, read_switch
from web.view import Bar, Form, Sheet, View

_RATINGS = {"serve_a": "1560", "return_a": "1510", "serve_b": "1540", "return_b": "1495"}
_DEVIATIONS = ("serve_rd_a", "return_rd_a", "serve_rd_b", "return_rd_b", "form")
_MOST_NAMES, _LOWEST_BAR = 8, 0.001


class _Prices(NamedTuple):
    tables: Sequence[Table] = ()
    remarks: Sequence[str] = ()  # Of the bets that have no price, or cannot be judged.
    legend: Sequence[str] = ()
    fault: InputError | None = None


class MatchTool(TennisTool[Match, None]):
    fields = {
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
        "bets": Setting(USUAL_BETS, read_offers),
        "threshold": Setting("8", read_percent),
    }
    settings = {
        "from": Setting("ratings", one_of(SOURCES)),
        **dict.fromkeys(("name_a", "name_b"), Setting("", one_line)),
        "surface": Setting("", one_of(("", *SURFACES))),
        "review": Setting("", read_review),
        "best_of": Setting("3", one_of(("3", "5"))),
        "final_set": Setting("tiebreak", one_of([*FinalSet])),
        "no_ad": Setting("0", read_switch),
        "server": Setting("A", one_of(SERVERS)),
        "view": Setting("margin", one_of(("sets", "margin", "total"))),
    }

    def read(self) -> Match:
        no_ad = bool(self.setting("no_ad"))
        return read_match(self._serves(no_ad=no_ad), self.values, no_ad=no_ad)

    def view(self, match: Match, _answer: None) -> View:
        words, charted = self.words, self.values["view"]
        match, prices = self._priced(match)
        names, notes = self._names, words.basis(match)
        verdict = words.verdict(match, *names[:1])
        about = [words.say("A is {a}, and B is {b}.", a=names[0], b=names[1])] if names else []
        about = [*words.other_models(match), *about]
        remarks, notes = words.games_not_given(match), [*words.offset(match), *notes]
        tables = [words.summary_table(match), words.chain_table(match)]
        compared = {name: words.compared_table(name, match) for name in words.views()}
        head = self.render(
            "match/verdict.html",
            verdict=verdict,
            about=about,
            remarks=remarks,
            exact=is_exact(match),
            key=words.chart_key(match),
            forecast=match.serves.matchup and match.serves.matchup.review,
        )
        foot = self.render(
            "match/tables.html", tables=tables, compared=compared[charted], notes=notes
        )
        return View(
            Sheet(head, foot),
            Sheet(self.render("match/prices.html", **prices._asdict())),
            bars=self._bars(charted, match),
            report=Report(
                [verdict, *about, *remarks, *prices.remarks, *notes, *prices.legend],
                [*tables, *prices.tables],
                lambda: [*compared.values()],
            ),
            faulty=prices.fault is not None,
        )

    def form(self, _fault: InputError | None) -> Form:
        ratings = self._own_ratings
        any_surface = bool(ratings and ratings.knows_surfaces)
        return Form(self.render("match/form.html", names=self._names, any_surface=any_surface))

    def act(self, name: str, value: str) -> None:
        if name == "surface":
            if ratings := self._own_ratings:
                self.values |= match_link(ratings, self._names, value)
        elif name == "unnamed":
            self.values |= dict.fromkeys(("name_a", "name_b", "surface", "review"), "")
            self.values["shift"] = "0"
        else:
            # The usual offset is 100 only at the usual scale. An empty one follows any scale.
            if name == "scale" and not self.link.keys() & {"scale", "offset"}:
                self.values["offset"] = ""
            super().act(name, value)

    @property
    def _names(self) -> list[str]:
        names = [self.setting(f"name_{side}") for side in "ab"]
        return names if all(names) and self.values["from"] == "ratings" else []

    @property
    def _own_ratings(self) -> Ratings | None:
        """Those that the browser keeps, if they have both players."""
        own = kept(self.host.memory) if self._names else None
        return own.ratings if own and all(map(own.ratings.find, self._names)) else None

    def _serves(self, *, no_ad: bool) -> Serves:
        values, source = self.values, self.values["from"]
        if source == "ratings":
            kinds = ("serve", "return", "serve_rd", "return_rd")
            a, b = ([values[f"{kind}_{side}"] for kind in kinds] for side in "ab")
            (shift,), review = self.numbers("shift"), self.setting("review")
            matchup = read_rated(a, b, values)._replace(shift=shift, review=review)
            return matchup._replace(is_forecast=bool(review or self._names)).serves()
        a, b = self.numbers(*(f"{source.removesuffix('s')}_{side}" for side in "ab"))
        return Serves.from_holds(a, b, no_ad=no_ad) if source == "holds" else Serves(a, b)

    def _priced(self, match: Match) -> tuple[Match, _Prices]:
        """A close bet may call for a larger sample of the match."""
        words = self.words
        try:
            offers, threshold = self.numbers("bets", "threshold")
            possible = [offer for offer in offers if offer.bet.can_be_priced(match.score)]
            match = with_one_sample(match, possible, threshold)
            prices = match.prices(possible, threshold=threshold)
        except InputError as fault:
            return match, _Prices(fault=fault)
        tables = words.lines_table(prices), words.models_table(prices), *words.edges_tables(prices)
        legend = words.price_legend(prices, threshold)
        remarks = [*words.not_priced(match, offers), *words.untested(prices)]
        return match, _Prices([rows for rows in tables if rows[1:]], remarks, legend)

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
