"""A list of fixtures."""

from cardprob.core.estimates import exactly
from cardprob.tennis.consensus import Consensus
from cardprob.tennis.files.fixtures import Priced, PriceList
from cardprob.wording.language import Cell, Table
from cardprob.wording.spreadsheet import UserText
from cardprob.wording.tennis.prices import is_forecast
from cardprob.wording.tennis.ratings import RatingWords, listed


class TennisWords(RatingWords):
    def fixtures_table(self, rows: list[Priced]) -> Table:
        say, others = self.say, any(row.fixture.others for row in rows)
        heading = [
            "A",
            "B",
            say("Bet"),
            say("Chance"),
            say("Push"),
            say("Fair odds"),
            *self.value_heading(),
        ]
        rated = any(row.fixture.match.serves.matchup for row in rows)
        heading += [say("Mean of models"), say("Models that agree")] * others
        heading += [say("Serve offset")] * rated
        forecast = any(isinstance(row.price, Consensus) for row in rows)
        further = [say("Surface"), *self.model_names()[1:], say("Safe edge"), say("No rating")]
        differences = any(is_forecast(row.price) for row in rows)
        table: list[list[Cell]] = [
            [*heading, *further * forecast, *self.difference_heading() * differences]
        ]
        for row in rows:
            fixture, price = row
            ours = (
                self.bet(price.offer.bet),
                self.chance(price),
                self.brief(price.push),
                self.odds(price.fair_odds),
            )
            agree = say("{n} of {total}", n=row.agreeing, total=len(fixture.others))
            theirs = [self.percent(exactly(row.mean), 2), agree] if fixture.others else ["", ""]
            matchup = fixture.match.serves.matchup
            offset = [self.figure(round(matchup.offset, 2)) if matchup else ""]
            names = map(UserText, fixture.names)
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

    def fixtures_warnings(self, found: PriceList) -> list[str]:
        unused = self.say("These columns were not used: {list}.", list=", ".join(found.unused))
        unread = [row.fixture.row for row in found.rows if row.fixture.surface is None]
        return [
            *self.untested([row.price for row in found.rows]),
            *self._unrated(found.rows),
            *[self.unread("surface", unread)] * bool(unread),
            *self.impossible(found.impossible),
            *[unused] * bool(found.unused),
        ]

    def _unrated(self, rows: list[Priced]) -> list[str]:
        names = [*dict.fromkeys(name for row in rows for name in row.fixture.unrated)]
        sentence = self.say(
            "No rating: {names} (rows {rows}). Such a player is priced as a newcomer, and his "
            "match is never flagged. Check the spelling.",
            names=listed(names),
            rows=listed([row.fixture.row for row in rows if row.fixture.unrated]),
        )
        return [sentence] if names else []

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
            self.say("The first server is by toss."),
            *[chances] * any(not isinstance(price, Consensus) for price in prices),
            *[models] * any(row.fixture.others for row in rows),
        ]
