"""Hands, ranges and equity. In any language, poker players write ranks in Latin letters."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from operator import itemgetter

from cardprob.core.cards import Card, Rank
from cardprob.core.errors import InputError
from cardprob.core.estimates import Estimate, exactly
from cardprob.poker import Category, Hand, Kind, Range, categories, make_up
from cardprob.poker.evaluator import BestFive
from cardprob.poker.kinds import draws
from cardprob.poker.pack import PACK
from cardprob.poker.pots.odds import Equity
from cardprob.poker.pots.table import Held
from cardprob.poker.range_items import read_items
from cardprob.poker.range_notation import Reading, other_readings
from cardprob.wording.language import Cell, Language, Table

_LONGEST_NAME, _MOST_LISTED = 24, 3


class HandWords(Language):
    def rank(self, rank: Rank) -> str:
        return str(rank.value) if rank <= Rank.TEN else rank.letter

    def card(self, card: Card) -> str:
        return self.rank(card.rank) + card.suit.symbol

    def lot(self, cards: Iterable[Card]) -> str:
        return " ".join(map(self.card, cards.from_the_top if isinstance(cards, Hand) else cards))

    def holder(self, player: Held) -> str:
        name = self.lot(player) if isinstance(player, Hand) else str(player)
        return (
            name if len(name) <= _LONGEST_NAME else name[:_LONGEST_NAME].rpartition(",")[0] + ",…"
        )

    def how_read(self, *texts: str) -> list[str]:
        """What a player should know of how these ranges were read. Other texts give nothing."""
        rounded, readings = list[str](), list[Reading]()
        for text in texts:
            with suppress(InputError):
                rounded += [item.rounded for item in read_items(text) if item.rounded]
                readings += other_readings(text)
        notes = [
            self.say(
                "“{name}” was read as {taken}. Some programs read it as {other}; write that if "
                "you meant it.",
                **reading._asdict(),
            )
            for reading in [*dict.fromkeys(readings)][:_MOST_LISTED]
        ]
        if rounded:
            listed = ", ".join(rounded[:_MOST_LISTED]) + ", …" * (len(rounded) > _MOST_LISTED)
            notes.append(self.say("A weight a little over 1 was read as 1: {list}", list=listed))
        return notes

    def seat(self, seat: int) -> str:
        return self.say("Player {seat}", seat=seat + 1)

    def kind(self, kind: Kind | Category) -> str:
        say = self.say
        return {
            "straight_flush": say("Straight flush"),
            "four_of_a_kind": say("Four of a kind"),
            "full_house": say("Full house"),
            "flush": say("Flush"),
            "straight": say("Straight"),
            "three_of_a_kind": say("Three of a kind"),
            "two_pair": say("Two pair"),
            "pair": say("Pair"),
            "high_card": say("High card"),
            "overpair": say("Overpair"),
            "top_pair": say("Top pair"),
            "weak_pair": say("Lower pair"),
            "flush_draw": say("Flush draw"),
            "straight_draw": say("Eight-out straight draw"),
            "gutshot": say("Gutshot"),
            "nothing": say("Nothing"),
        }[kind]

    def best_five(self, best: BestFive) -> str:
        return f"{self.kind(best.category)}: {self.lot(best.cards)}"

    def strength(self, best: BestFive) -> str:
        return self.say(
            "From the best down, it is number {n} of the 7,462 different poker hands.",
            n=7463 - best.strength,
        )

    def categories_table(self, size: int) -> Table:
        counts, total = categories(size), sum(categories(size).values())
        rows: list[list[Cell]] = [
            [self.say_n("{n} card", "{n} cards", size), self.say("Hands"), self.say("Chance")]
        ]
        rows += (
            [self.kind(k), counts[k], self.fine_percent(exactly(counts[k] / total))]
            for k in reversed(Category)
        )
        return [*rows, [self.say("In all"), total, "100%"]]

    def sight(self, board: Hand, dead: Hand) -> list[str]:
        lines = [self.say("Board: {cards}", cards=self.lot(board))] * bool(board)
        return lines + [self.say("Dead: {cards}", cards=self.lot(dead))] * bool(dead)

    def equity_table(self, players: Sequence[Held], found: Equity) -> Table:
        rows: list[list[Cell]] = [["", self.say("Equity"), self.say("Wins"), self.say("Ties")]]
        for seat, (held, odds) in enumerate(zip(players, found.players, strict=True), start=1):
            rows.append(
                [
                    f"{seat}. {self.holder(held)}",
                    *map(self.brief, (odds.equity, odds.win, odds.tie)),
                ]
            )
        return rows

    def equity_basis(self, found: Equity) -> str:
        meaning = self.say(
            "Equity is the average share of the pot if nobody folds: the wins, and a part of each "
            "tie."
        )
        if not found.exact:
            basis = self.say(
                "An estimate from {n} random deals. The ± holds 95 times in 100.",
                n=int(found.outcomes),
            )
        elif found.weighted:
            basis = self.say("Exact: every deal was counted, with the weights of its hands.")
        else:
            basis = self.say("Exact. Deals counted: {n}.", n=int(found.outcomes))
        return f"{basis} {meaning}"

    def endings_table(self, found: Equity, seats: Sequence[int]) -> Table:
        players = [found.players[seat] for seat in seats]
        return [
            [self.say("Ends with"), *map(self.seat, seats)],
            *(
                [self.kind(kind), *(self.brief(p.endings[kind]) for p in players)]
                for kind in reversed(Category)
            ),
        ]

    def next_card_table(self, found: Equity) -> Table:
        after = found.by_next_card
        cards = sorted((card for card in PACK if card in after), key=lambda c: -after[c][0].value)
        heading = [self.say("Next card"), *map(self.seat, range(len(found.players)))]
        return [heading, *([self.card(card), *map(self.brief, after[card])] for card in cards)]

    def combinations(self, holdings: Range, seen: Hand) -> str:
        whole, live = holdings.combinations, holdings.without(seen).combinations
        line = self.say(
            "Combinations: {n}, or {percent} of all 1,326.",
            n=self.amount(whole),
            percent=self.percent(exactly(whole / 1326)),
        )
        blocked = self.say("With the cards in sight: {n}.", n=self.amount(live))
        return f"{line} {blocked}" if seen else line

    def commonest(self, holdings: Range, board: Hand) -> str:
        """The two kinds of hand that the range has most often."""
        counts = sorted(make_up(holdings, board).items(), key=itemgetter(1), reverse=True)
        shares = ((kind, exactly(min(n / holdings.combinations, 1))) for kind, n in counts[:2] if n)
        listed = ", ".join(
            f"{self.kind(kind).lower()} ({self.percent(p, 0)})" for kind, p in shares
        )
        return self.say("His commonest hands: {list}.", list=listed)

    def make_up_table(self, before: Range, board: Hand, after: Range | None = None) -> Table:
        columns = [make_up(each, board) for each in (before, after) if each]
        rows: list[list[Cell]] = [
            ["", self.say("Combos"), self.say("Share"), *[self.say("If he bets")] * bool(after)]
        ]
        for kind, count in columns[0].items():
            shares = (
                self.percent(exactly(min(each[kind] / sum(each.values()), 1))) for each in columns
            )
            rows += [[self.kind(kind), self.amount(count), *shares]] * bool(count)
        return rows

    def draws(self, holdings: Range, board: Hand) -> str:
        found = [
            f"{self.kind(k).lower()} {self.amount(n)}"
            for k, n in draws(holdings, board).items()
            if n
        ]
        once = self.say(
            "Exact. Each hand is listed once, under the best thing that it makes with the board."
        )
        with_pairs = self.say("All draws, with a pair or without: {list}.", list="; ".join(found))
        return f"{once} {with_pairs}" if found else once

    def action_table(self, before: Range, after: Range, equities: Mapping[bool, Estimate]) -> Table:
        """`equities` are ours, by whether he has acted."""
        taken = exactly(min(after.combinations / before.combinations, 1))
        names = {
            False: self.say("Our equity before he bets"),
            True: self.say("Our equity once he has bet"),
        }
        return [
            [self.say("His bet"), ""],
            [self.say("How often he bets"), self.percent(taken, 2)],
            *([names[acted], self.brief(figure)] for acted, figure in equities.items()),
        ]

    def amount(self, value: float, *, signed: bool = False) -> str:
        """Chips or combinations, with no needless decimals."""
        return self.number(
            value,
            0 if round(value, 2) == round(value) else 2,
            signed=signed and round(value, 2) != 0,
        )
