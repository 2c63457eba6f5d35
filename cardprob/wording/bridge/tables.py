"""Whole tables: splits, lines, one hand, and the numbers of deals."""

from collections.abc import Sequence

from cardprob.bridge import tables
from cardprob.bridge.lines import Line, compare_lines
from cardprob.bridge.pack import RANKS, THIRTEEN, Seat
from cardprob.bridge.splits import NOTHING_KNOWN, card_places, suit_splits
from cardprob.bridge.tables import HandType
from cardprob.core.distributions import Distribution
from cardprob.core.errors import InputError
from cardprob.core.estimates import Share
from cardprob.wording.bridge.plans import PlanWords
from cardprob.wording.language import Cell, Table


class BridgeWords(PlanWords):
    def likeliest(self, missing: Sequence[int], vacant: Sequence[int], *, by_side: bool) -> str:
        splits = suit_splits(missing, vacant=vacant, by_side=by_side)
        best = max(splits, key=lambda split: split.share.count)
        return self.say(
            "The likeliest split is {split}: {chance}",
            split=", ".join(self.split(best, by_side=by_side)),
            chance=self._chance(best.share),
        )

    def better_line(self, first: Line, second: Line, vacant: Sequence[int]) -> str:
        one, other, *_ = compare_lines(first, second, vacant=vacant)
        if one == other:
            return self.say("The two lines are equally good.")
        if one.count > other.count:
            return self.say("Play for {splits} in the first suit.", splits=self.line(first))
        return self.say("Play for {splits} in the second suit.", splits=self.line(second))

    def splits_table(
        self, missing: Sequence[int], vacant: Sequence[int], *, by_side: bool
    ) -> Table:
        """With vacant places, the chance without them stands beside it."""
        before = {s.lengths: s.share for s in suit_splits(missing, by_side=by_side)}
        known = tuple(vacant) != NOTHING_KNOWN
        heading = [self.say("Split"), self.say("Ways"), self.say("Each"), self.say("Chance")]
        rows: list[list[Cell]] = [[*heading, *[self.say("Usually")] * known]]
        for split in suit_splits(missing, vacant=vacant, by_side=by_side):
            each = self._chance(split.each) if split.each else "—"
            shares = [split.share, *[before[split.lengths]] * known]
            name = " ".join(self.split(split, by_side=by_side))
            rows.append([name, split.combinations, each, *map(self._chance, shares)])
        return rows

    def splits_legend(self, vacant: Sequence[int], *, by_side: bool) -> list[str]:
        notes = [self.vacant_places(vacant), self.say("“Each” is the chance of one of the ways.")]
        if by_side:
            notes.append(self.say("West's length comes first."))
        else:
            notes.append(self.say("Each row counts its mirror image too."))
            unequal = self.say("A dash means that it differs between the two sides.")
            notes[2:2] = [unequal] * (vacant[0] != vacant[1])
        before = self.say("“Usually” is the chance when nothing is known of the other suits.")
        return notes + [before] * (tuple(vacant) != NOTHING_KNOWN)

    def vacant_places(self, vacant: Sequence[int]) -> str:
        return self.say(
            "Exact. Vacant places, that is, cards not known: West {west}, East {east}.",
            west=vacant[0],
            east=vacant[1],
        )

    def card_table(self, missing: int, vacant: Sequence[int]) -> Table:
        """Where one given card of the suit lies, by the length of the holding that it is in."""
        places = card_places(missing, vacant=vacant)
        west, east = places[Seat.WEST], places[Seat.EAST]
        sums = (Share(sum(each.count for each in side), side[0].total) for side in (west, east))
        pairs = enumerate(zip(west, east, strict=True), start=1)
        return [
            [self.say("Length with that card"), self.seat(Seat.WEST), self.seat(Seat.EAST)],
            *([str(n), *map(self._chance, pair)] for n, pair in pairs),
            [self.say("In all"), *map(self._chance, sums)],
        ]

    def lines_table(self, first: Line, second: Line, vacant: Sequence[int]) -> Table:
        names = [
            self.line(first),
            self.line(second),
            self.say("Either line"),
            self.say("Both lines"),
        ]
        columns = {self.say("Chance"): compare_lines(first, second, vacant=vacant)}
        if tuple(vacant) != NOTHING_KNOWN:
            columns[self.say("Usually")] = compare_lines(first, second)
        rows = zip(names, *columns.values(), strict=True)
        return [[self.say("Line"), *columns], *([n, *map(self._chance, s)] for n, *s in rows)]

    def line(self, line: Line) -> str:
        return str(line).replace(",", f" {self.say('or')} ")

    def table_names(self) -> dict[str, str]:
        return {
            "points": self.say("High-card points"),
            "patterns": self.say("Patterns"),
            "types": self.say("Hand types"),
            "longest": self.say("Longest suit"),
            "shortest": self.say("Shortest suit"),
            "losers": self.say("Losing tricks"),
        }

    def spread_table(self, name: str, spread: Distribution) -> Table:
        bounds = self.say("Or fewer"), self.say("Or more")
        rows: list[list[Cell]] = [[name, self.say("Hands"), self.say("Chance"), *bounds]]
        for n, count in enumerate(spread.counts):
            chances = spread.chance_of(n), spread.at_most(n), spread.at_least(n)
            rounded = (self.percent(chance, 2) for chance in chances)
            rows += [[n, count, *rounded]] * bool(count)
        return rows

    def between(self, table: str, spread: Distribution, least: int, most: int) -> str:
        if least > most:
            raise InputError("The range {least}–{most} runs backwards.", least=least, most=most)
        span = str(least) if least == most else f"{least}–{most}"
        return (
            f"{self.table_names()[table]} {span}: {self.fine_percent(spread.between(least, most))}"
        )

    def commonest(self, table: str, *, loose: bool) -> str:
        """Of the patterns or of the types."""
        if table == "types":
            types = tables.hand_types(any_second_suit=loose)
            kind = max(types, key=lambda each: types[each].count)
            name, share = self.hand_type(kind).lower(), types[kind]
        else:
            lengths, _, share = tables.patterns()[0]
            name = "-".join(map(str, lengths))
        return self.say(
            "The commonest hand is {name}: {chance}", name=name, chance=self._chance(share)
        )

    def patterns_table(self) -> Table:
        return [
            [self.say("Pattern"), self.say("Orders"), self.say("Hands"), self.say("Chance")],
            *(
                ("-".join(map(str, lengths)), orders, share.count, self._chance(share))
                for lengths, orders, share in tables.patterns()
            ),
        ]

    def hand_type(self, kind: HandType) -> str:
        return {
            HandType.BALANCED: self.say("Balanced"),
            HandType.SINGLE_SUITER: self.say("One-suiter"),
            HandType.TWO_SUITER: self.say("Two-suiter"),
            HandType.THREE_SUITER: self.say("Three-suiter"),
        }[kind]

    def types_table(self, *, loose: bool) -> Table:
        shares = tables.hand_types(any_second_suit=loose).items()
        return [
            [self.say("Type"), self.say("Hands"), self.say("Chance")],
            *((self.hand_type(kind), share.count, self._chance(share)) for kind, share in shares),
        ]

    def definition(self, table: str, *, loose: bool) -> str:
        exact = self.say("Exact, over all {n} hands.", n=tables.HANDS)
        both = self.definitions(table)
        return f"{exact} {both.get(loose) or both.get(False, '')}".strip()

    def definitions(self, table: str) -> dict[bool, str]:
        """The strict one, and the loose one if there are two."""
        say = self.say
        others = say(
            "Balanced is 4-3-3-3, 4-4-3-2 or 5-3-3-2, and a three-suiter 4-4-4-1 or 5-4-4-0."
        )
        return {
            "points": {False: say("An ace counts 4, a king 3, a queen 2 and a jack 1.")},
            "patterns": {False: say("“Orders” are the ways to give the four suits those lengths.")},
            "types": {
                False: say("{others} A two-suiter is 5-4, 5-5, 6-5, 6-6 or 7-6.", others=others),
                True: say(
                    "{others} Any other hand with two suits of four or more is a two-suiter.",
                    others=others,
                ),
            },
            "losers": {
                False: say(
                    "The standard count: a suit has up to three losers, and an ace, a king with "
                    "one guard or a queen with two each save one."
                ),
                True: say(
                    "The loose count: a suit has up to three losers, and every ace, king or queen "
                    "saves one, even unguarded."
                ),
            },
        }.get(table, {})

    def totals(self) -> list[str]:
        return [
            self.say("Hands in all: {n}.", n=tables.HANDS),
            self.say("Deals in all: {n}.", n=tables.deals()),
        ]

    def deals_table(self) -> Table:
        rows: list[list[Cell]] = [[self.say("Each suit"), self.say("Different deals")]]
        for small in range(1, THIRTEEN + 1):
            named = RANKS[: THIRTEEN - small]
            rows.append([(self.ranks(named) if named else "") + "x" * small, tables.deals(small)])
        return rows

    def _chance(self, share: Share) -> str:
        return self.fine_percent(share.chance)
