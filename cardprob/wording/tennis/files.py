"""A list of fixtures."""

from cardprob.core.estimates import exactly
from cardprob.tennis.consensus import Consensus
from cardprob.tennis.files.fixtures import Priced, PriceList
from cardprob.tennis.names import Roster
from cardprob.tennis.ratings.forecast import Ratings
from cardprob.wording.language import Cell, Table
from cardprob.wording.spreadsheet import UserText
from cardprob.wording.tennis.prices import is_forecast
from cardprob.wording.tennis.ratings import RatingWords, listed

_MOST_SUGGESTIONS = 5


class TennisWords(RatingWords):
    def fixtures_verdict(self, rows: list[Priced]) -> str:
        offered = [row.price for row in rows if row.price.offer.odds]
        if not offered:
            return self.say("Matches priced: {n}", n=len(rows))
        worth = sum(price.flagged and not price.too_close for price in offered)
        return self.say("Worth a bet: {n} of {total}", n=worth, total=len(offered))

    def short_table(self, rows: list[Priced]) -> Table:
        say, (odds, *_, verdict) = self.say, self.value_heading()
        table = [[say("Match"), say("Bet"), say("Chance"), say("Fair odds"), odds, verdict]]
        for fixture, price in rows:
            names, (odds, *_, verdict) = self.players(fixture.shown), self.value(price)
            ours = self.bet(price.offer.bet, names), self.chance(price), self.odds(price.fair_odds)
            table.append([UserText(" — ".join(names)), *ours, odds, verdict])
        return table if any(row.price.offer.odds for row in rows) else [row[:-2] for row in table]

    def fixtures_table(self, rows: list[Priced]) -> Table:
        """Every figure of each."""
        say, others = self.say, any(row.fixture.others for row in rows)
        heading = [
            *self.players(),
            say("Bet"),
            say("Chance"),
            say("Stake returned"),
            say("Fair odds"),
            *self.value_heading(),
        ]
        rated = any(row.fixture.match.serves.matchup for row in rows)
        heading += [say("Mean of models"), say("Models that agree")] * others
        heading += [say("Server's bonus")] * rated
        forecast = any(isinstance(row.price, Consensus) for row in rows)
        further = [say("Surface"), *self.model_names()[1:], self.safe_heading(), say("No rating")]
        differences = any(is_forecast(row.price) for row in rows)
        table: list[list[Cell]] = [
            [*heading, *further * forecast, *self.difference_heading() * differences]
        ]
        for row in rows:
            fixture, price = row
            ours = (
                self.bet(price.offer.bet, self.players(fixture.shown)),
                self.chance(price),
                self.brief(price.push),
                self.odds(price.fair_odds),
            )
            agree = say("{n} of {total}", n=row.agreeing, total=len(fixture.others))
            theirs = [self.percent(exactly(row.mean), 2), agree] if fixture.others else ["", ""]
            matchup = fixture.match.serves.matchup
            offset = [self.figure(round(matchup.offset, 2)) if matchup else ""]
            names = map(UserText, fixture.shown)
            cells = [*names, *ours, *self.value(price), *theirs * others, *offset * rated]
            cells += (self._forecast(row) or [""] * len(further)) * forecast
            table.append([*cells, *self.difference(price) * differences])
        return table

    def _forecast(self, row: Priced) -> list[str]:
        fixture, price = row
        if not isinstance(price, Consensus):
            return []
        surfaces = dict(enumerate(self.surfaces().values()))
        return [
            "" if fixture.surface is None else surfaces.get(fixture.surface, ""),
            *self.other_chances(price),
            self.safe_edge(price),
            UserText(", ".join(fixture.unrated)),
        ]

    def fixtures_warnings(self, found: PriceList, ratings: Ratings | None) -> list[str]:
        unused = self.say("These columns were not used: {list}.", list=", ".join(found.unused))
        unread = [row.fixture.row for row in found.rows if row.fixture.surface is None]
        return [
            *self.untested([row.price for row in found.rows]),
            *(self._unrated(found.rows, ratings.roster) if ratings else ()),
            *[self.unread("surface", unread)] * bool(unread),
            *self.impossible(found.impossible),
            *[unused] * bool(found.unused),
        ]

    def _unrated(self, rows: list[Priced], roster: Roster) -> list[str]:
        names = _unrated_names(rows)
        sentence = self.say(
            "No rating: {names} (rows {rows}). Such a player is priced as a newcomer, and we "
            "advise no bet on his match. Check the spelling.",
            names=listed(names),
            rows=listed([row.fixture.row for row in rows if row.fixture.unrated]),
        )
        return [sentence, *self.suggestions(rows, roster).values()] if names else []

    def suggestions(self, rows: list[Priced], roster: Roster) -> dict[str, str]:
        """For the first few names that have no rating, those that are like them."""
        refusals = {name: roster.refusal(name) for name in _unrated_names(rows)[:_MOST_SUGGESTIONS]}
        return {name: self.error(each) for name, each in refusals.items() if each.suggested}

    def fixtures_legend(self, rows: list[Priced], threshold: float) -> list[str]:
        prices = [row.price for row in rows]
        chances = self.say(
            "A chance is exact, or simulated and marked ± if its ratings have deviations."
        )
        models = self.say(
            "The mean is of our chance and your models'. One of yours agrees if it finds the edge, "
            "or not, as ours does; with no odds, if it leans the same way."
        )
        return [
            *self.price_legend(prices, threshold),
            self.say("A toss decides who serves."),
            *[chances] * any(not isinstance(price, Consensus) for price in prices),
            *[models] * any(row.fixture.others for row in rows),
        ]


def _unrated_names(rows: list[Priced]) -> list[str]:
    return [*dict.fromkeys(name for row in rows for name in row.fixture.unrated)]
