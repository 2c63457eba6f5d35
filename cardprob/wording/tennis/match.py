"""One match: its winner, its chain and its distributions."""

from cardprob.core.estimates import Estimate, exactly
from cardprob.tennis import FinalSet, Match, hold
from cardprob.tennis.bets import Bet, Offer, Price
from cardprob.tennis.chain import game, set_scores
from cardprob.tennis.chance import logistic
from cardprob.tennis.consensus import Consensus
from cardprob.tennis.outlook import Outlook, deviation_of
from cardprob.tennis.rules import TIEBREAK, A, B
from cardprob.tennis.surfaces import SURFACES
from cardprob.wording.language import Cell, Table
from cardprob.wording.spreadsheet import UserText
from cardprob.wording.tennis.prices import Names, PriceWords

Rows = list[tuple[str, list[Estimate]]]

_RARE = 0.00005


class MatchWords(PriceWords):
    def final_sets(self) -> dict[FinalSet, str]:
        return {
            FinalSet.TIEBREAK: self.say("Tiebreak to 7"),
            FinalSet.LONG_TIEBREAK: self.say("Tiebreak to 10"),
            FinalSet.ADVANTAGE: self.say("No tiebreak"),
            FinalSet.MATCH_TIEBREAK: self.say("Match tiebreak"),
        }

    def surfaces(self) -> dict[str, str]:
        names = self.say("Hard"), self.say("Clay"), self.say("Grass")
        return dict(zip(SURFACES, names, strict=True))

    def verdict(self, match: Match, names: Names) -> str:
        chance = self.chance(winner_prices(match)[A])
        return self.say("{name} wins the match: {chance}", name=names[A], chance=chance)

    def fair_odds(self, match: Match, names: Names) -> str:
        a, b = (self.odds(price.fair_odds) for price in winner_prices(match))
        return self.say(
            "Fair odds: {a} {odds_a}, {b} {odds_b}.", a=names[A], b=names[B], odds_a=a, odds_b=b
        )

    def other_models(self, match: Match, names: Names) -> list[str]:
        if not isinstance(price := winner_prices(match)[A], Consensus):
            return []
        results, columns = self.other_chances(price)
        sentence = self.say(
            "Judged by wins and losses alone, {name} has {results}; by rank and form, {columns}.",
            name=names[A],
            results=results,
            columns=columns,
        )
        return [sentence]

    def assumed(self, match: Match, names: Names) -> list[str]:
        """Who serves, and for a match that was made from ratings, what serving is worth."""
        if (server := match.score.server) is None:
            serves = self.say("A toss decides who serves.")
        else:
            serves = self.say("{name} serves next.", name=names[server])
        matchup = match.serves.matchup
        return [serves, self.worth_of_serve(matchup.k * matchup.offset)] if matchup else [serves]

    def worth_of_serve(self, logit: float) -> str:
        share = self.percent(exactly(float(logistic(logit))), 0)
        return self.say(
            "Between equal players, the server wins {share} of the points.", share=share
        )

    def more_figures(self) -> str:
        return self.say("Add --details for all the figures.")

    def games_not_given(self, match: Match) -> list[str]:
        sentence = self.say(
            "The sets are given as a count, so their games are not known: the margin and the "
            "total run from this set on. For the whole match, give each set's score, as in 4-6."
        )
        return [sentence] if match.score.lacks_games else []

    def chain_table(self, match: Match, names: Names) -> Table:
        """It ends in the match only if nothing more is assumed, so that a match has one chance."""
        (a, b), no_ad = (match.serves.a, match.serves.b), match.rules.no_ad
        steps = {
            self.say("A point on serve"): (a, b),
            self.say("A game on serve"): (hold(a, no_ad=no_ad), hold(b, no_ad=no_ad)),
        }
        if a * (1 - b) + b * (1 - a):  # Else a tiebreak has no end.
            ends = set_scores(lambda to, n: game(a, b, to, n, no_ad=no_ad), FinalSet.TIEBREAK, A)
            won = (
                game(a, b, TIEBREAK, A, no_ad=no_ad),
                sum(p for (x, y), p in ends.items() if x > y),
            )
            steps |= {
                name: (p, 1 - p)
                for name, p in zip((self.say("A tiebreak"), self.say("A set")), won, strict=True)
            }
        if is_exact(match):
            steps[self.say("The match")] = match.exact().win(A).value, match.exact().win(B).value
        return [
            [self.say("Exact") if is_exact(match) else self.say("On a usual day"), *names],
            *([name, *map(self._percent, p)] for name, p in steps.items()),
        ]

    def views(self) -> dict[str, str]:
        return {
            "sets": self.say("Sets"),
            "margin": self.say("Game margin"),
            "total": self.say("Total games"),
        }

    def compared(self, view: str, match: Match) -> Rows:
        """Each outcome that is not very rare, with its chance in each of the match's outlooks."""
        outlooks = _outlooks(match)
        if view == "sets":
            return [
                (f"{a}-{b}", [each.at((a, b)) for each in outlooks]) for a, b in outlooks[0].sets
            ]
        spreads = [getattr(each, view) for each in outlooks]
        seen = [n for each in spreads for n in each.values[each.shares > (not each.trials) * _RARE]]
        least = int(min(seen, default=spreads[0].least))
        return [
            (self.number(n, signed=view == "margin" and n != 0), [each.at(n) for each in spreads])
            for n in range(least, min(int(max(seen, default=least)), least + 100) + 1)
        ]

    def compared_table(self, view: str, match: Match) -> Table:
        name = self.views()[view]
        heading = [name if view == "sets" else self._of_games(name, match), *self._kinds(match)]
        rows = self.compared(view, match)
        shown = self.percent if _is_forecast(match) and not match.outlook().trials else self.brief
        return [heading, *([name, *map(shown, chances)] for name, chances in rows)]

    def summary_table(self, match: Match, names: Names) -> Table:
        outlooks = _outlooks(match)
        wins = (
            self.chance(winner_prices(match)[A]),
            *(self.brief(each.win()) for each in outlooks[1:]),
        )
        rows: list[list[Cell]] = [
            [self.say("Result"), *self._kinds(match)],
            [self.bet(Bet("A"), names), *wins],
        ]
        lead = UserText(self.say("Mean lead in games: {name}", name=names[A]))
        for view, name in ("margin", lead), ("total", self.say("Mean total of games")):
            spreads = [getattr(each, view) for each in outlooks]
            means = (self.with_margin(spread.mean, 2) for spread in spreads)
            deviations = (self.with_margin(deviation_of(spread), 2) for spread in spreads)
            rows.append([self._of_games(name, match), *means])
            rows.append([self.say("Its usual spread"), *deviations])
        return rows

    def _kinds(self, match: Match) -> list[str]:
        if is_exact(match):
            return [self.say("Exact"), self.say("Simulation")]
        return [self.say("Forecast") if _is_forecast(match) else self.say("Simulation")]

    def shows(self, view: str, names: Names) -> str:
        """What the outcomes of a chart or of its table are."""
        return {
            "sets": self.say("The score in sets, {a} — {b}.", a=names[A], b=names[B]),
            "margin": self.say("How many more games {a} wins than {b}.", a=names[A], b=names[B]),
            "total": self.say("How many games are played in all."),
        }[view]

    def chart_key(self, match: Match) -> list[str]:
        if is_exact(match):
            return [self.say("The dots are a check by simulation.")]
        return [self.say("The whiskers show how far off a bar may be.")] * bool(
            match.outlook().trials
        )

    def _of_games(self, name: str, match: Match) -> str:
        return self.say("{name}, from this set on", name=name) if match.score.lacks_games else name

    def basis(self, match: Match) -> list[str]:
        sampled = _outlooks(match)[-1]
        if is_exact(match):
            model = self.say(
                "Exact figures take points as independent, with known chances. A tiebreak is "
                "one game."
            )
        elif _is_forecast(match):
            model = self.say(
                "The forecast allows for doubt about the ratings, and for good and bad days. The "
                "steps from a point to a set leave these out. A tiebreak is one game."
            )
        else:
            model = self.say(
                "Only the simulation has the doubt about the ratings and the momentum, so the "
                "prices come from it. The steps from a point to a set leave these out. A tiebreak "
                "is one game."
            )
        sample = self.say(
            "Matches simulated: {n}. Each ± is a 95% interval; the standard error of the chance "
            "to win is {error}.",
            n=sampled.trials or 0,
            error=self.number(100 * sampled.standard_error, 2) + "%",
        )
        return [model] if _is_forecast(match) else [model, sample]

    def _percent(self, chance: float) -> str:
        return self.percent(exactly(min(max(chance, 0), 1)), 2)


def winner_prices(match: Match) -> list[Price]:
    return match.prices([Offer(Bet("A")), Offer(Bet("B"))])


def is_exact(match: Match) -> bool:
    return not (match.needs_simulating or _is_forecast(match))


def _is_forecast(match: Match) -> bool:
    return bool(match.serves.matchup and match.serves.matchup.review)


def _outlooks(match: Match) -> list[Outlook]:
    """The one that the prices use, and beside an exact one the simulation that checks it."""
    return [match.exact(), match.simulated()] if is_exact(match) else [match.outlook()]
