"""Hands and conditions, in spellings that read back."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from cardprob.bridge.charts import Chart
from cardprob.bridge.conditions.scripts.reading import is_script
from cardprob.bridge.conditions.statements import (
    Amount,
    Condition,
    Formula,
    Operation,
    Quantity,
    Seats,
    Shape,
    Statement,
    Suitless,
)
from cardprob.bridge.known import Known, Sample, depends_on_low_cards, spelt_out
from cardprob.bridge.measures import Kind, Measure
from cardprob.bridge.pack import RANKS, SUITS, THEY, THIRTEEN, WE, Hand, Seat
from cardprob.bridge.records import Board, Boards, Skipped, clashing_numbers
from cardprob.core.cards import Suit
from cardprob.core.estimates import Share
from cardprob.core.grammar.amounts import NO_LIMIT
from cardprob.core.logic import And, Not, Or, leaves
from cardprob.wording.language import VOID, Language

_MOST_CLASHES, _LONGEST_HEADLINE = 5, 200
_LENGTHS = {Measure(Kind.CARDS, suit) for suit in SUITS}
_UNITS = (
    *map(Measure, (Kind.POINTS, Kind.CONTROLS, Kind.LOSERS, Kind.LOOSE_LOSERS)),
    *(Measure(Kind.CARDS, None, frozenset([rank])) for rank in RANKS[:4]),
)


class ConditionWords(Language):
    def seat(self, *seats: Seat) -> str:
        return {
            (Seat.NORTH,): self.say("North"),
            (Seat.EAST,): self.say("East"),
            (Seat.SOUTH,): self.say("South"),
            (Seat.WEST,): self.say("West"),
            (Seat.NORTH, Seat.SOUTH): self.say("North-South"),
            (Seat.EAST, Seat.WEST): self.say("East-West"),
        }[seats]

    def hands(self, hands: Mapping[Seat, Hand]) -> list[str]:
        return [f"{self.seat(seat)}: {self.hand(hands[seat])}" for seat in Seat if hands.get(seat)]

    def known_hands(self, known: Known) -> list[str]:
        return [
            f"{self.seat(seat)}: {self.hand_with_x(hand, known.low_cards)}"
            for seat in Seat
            if (hand := known.hands.get(seat))
        ]

    def hand_with_x(self, hand: Hand, low_cards: Hand) -> str:
        def holding(suit: Suit) -> str:
            named = (hand - low_cards).holding(suit)
            return "".join(map(self.rank, named)) + "x" * (len(hand.holding(suit)) - len(named))

        return " ".join(suit.symbol + (holding(suit) or VOID) for suit in SUITS)

    def assumptions(self, known: Known, event: Condition) -> list[str]:
        """What was taken for granted in reading the question."""
        guessed = self._guessed_suits(known, event)
        return [*guessed, *self._short_hands(known), *self._low_cards(known, event)]

    def _guessed_suits(self, known: Known, event: Condition) -> list[str]:
        typed: Condition = And((event, known.given or And(())))
        added = {*leaves(spelt_out(known, typed))} - {*leaves(typed)}
        seats = {each.seats for each in added if isinstance(each, Shape) and each.longest}
        return [
            self.say(
                "No suit was named, so the longest suit of that hand is taken ({seat}), or any of "
                "them if several are equal. For another, add it: “in spades”.",
                seat=self.seat(seat),
            )
            for seat in Seat
            if (seat,) in seats
        ]

    def _short_hands(self, known: Known) -> list[str]:
        return [
            self.say(
                "{seat}: the hand is given in part, {n} of 13 cards. "
                "The rest may be any unseen cards.",
                seat=self.seat(seat),
                n=len(hand),
            )
            for seat in Seat
            if (hand := known.hands.get(seat)) and len(hand) < THIRTEEN
        ]

    def _low_cards(self, known: Known, event: Condition) -> list[str]:
        if depends_on_low_cards(known, event):
            return [
                self.say(
                    "The answer depends on which small cards the x's are, so each is dealt at "
                    "random from the nine down. Name those cards if you know them."
                )
            ]
        if known.low_cards:
            return [self.say("Each x is any small card. Here it does not matter which.")]
        return []

    def record_remarks(self, boards: Boards, most: int | None = None) -> list[str]:
        """The boards that were skipped, up to `most` of them, and the numbers that clash."""
        skipped = [self._skipped(board) for board in boards.skipped[:most]]
        if more := len(boards.skipped) - len(skipped):
            skipped.append(self.say("More boards that are skipped: {n}.", n=more))
        clashes = [
            self.say(
                "Different deals have the board number {number}: see places {places} in the list.",
                number=_printable(number) or "?",
                places=", ".join(map(str, places)),
            )
            for number, places in [*clashing_numbers(boards).items()][:_MOST_CLASHES]
        ]
        return skipped + clashes

    def _skipped(self, board: Skipped) -> str:
        if number := _printable(board.number or ""):
            return self.say("Board {number} is skipped. {fault}", number=number, fault=board.fault)
        return self.say("Deal {n} is skipped. {fault}", n=board.place, fault=board.fault)

    def board(self, board: Board) -> str:
        """Its place in the file, and its own number if it has one that is safe to print."""
        number = _printable(board.number or "")
        facts = [self.say("board {number}", number=number)] * bool(number)
        facts += [self.say("dealer {seat}", seat=self.seat(board.dealer))] if board.dealer else []
        return f"{board.place}. {', '.join(facts)}".strip()

    def condition(self, condition: Condition) -> str:
        """
        >>> from cardprob.bridge import read_condition
        >>> ConditionWords("en").condition(read_condition("balanced 15-17 or we have 8+ spades"))
        '(North has a balanced hand and 15–17 points) or North-South have 8+ ♠'
        """
        if isinstance(condition, Not):
            return self.say("not ({statement})", statement=self.condition(condition.term))
        if isinstance(condition, And | Or):
            joint = self.say("and") if isinstance(condition, And) else self.say("or")
            pairs = zip([None, *condition.terms], condition.terms, strict=False)
            return f" {joint} ".join(self._term(term, before) for before, term in pairs)
        return " ".join(filter(None, self._statement(condition)))

    def reading(self, known: Known, event: Condition) -> str:
        return self.say("Read as: {facts}.", facts=self.condition(spelt_out(known, event)))

    def given(self, known: Known) -> list[str]:
        if known.given is None:
            return []
        return [self.say("Known: {facts}.", facts=self.condition(spelt_out(known, known.given)))]

    def question(self, typed: str) -> str:
        """The player's own words, fit for a headline."""
        text = " ".join("".join(c if c.isprintable() else " " for c in typed).split())
        if len(text) > _LONGEST_HEADLINE:
            text = text[: _LONGEST_HEADLINE - 1] + "…"
        return text if is_script(typed) else text[:1].upper() + text[1:]

    def answer(self, typed: str, figure: str) -> str:
        question = self.question(typed).rstrip(".")
        return f"{question} {figure}" if question.endswith("?") else f"{question}: {figure}"

    def measure(self, measure: Measure) -> str:
        if measure == Measure(Kind.CARDS, measure.suit) and measure.suit:
            return measure.suit.symbol
        unit = self._units().get(replace(measure, suit=None)) or self._ranks(measure)
        return self._in_its_suit(unit, measure)

    def chart_title(self, chart: Chart) -> str:
        what = " ".join(map(self.measure, chart.measures))
        if len(chart.measures) > 1:
            what = self.say("the longest suit of {suits}", suits=what)
        elif chart.measures[0] in _LENGTHS:
            what = self.say("the length of {suit}", suit=what)
        return f"{self.seat(*chart.seats)}: {what}"

    def counted_cases(self, share: Share) -> str:
        return self.say(
            "Exact: {n} of {total} equally likely cases.",
            n=share.count,
            total=share.total,
        )

    def sampled(self, sample: Sample, seed: int) -> str:
        return self.say(
            "An estimate from {n} random deals that agree with what is known, out of {tried} dealt "
            "in shuffle {seed}. The true chance is within the margin 19 times in 20.",
            n=sample.accepted,
            tried=sample.tried,
            seed=str(seed),
        )

    def _term(self, term: Condition, before: Condition | None) -> str:
        """One of a series. The subject is not repeated, unless the one before has a "no"."""
        if isinstance(term, And | Or):
            return f"({self.condition(term)})"
        if isinstance(term, Amount | Shape) and isinstance(before, Amount | Shape):
            (who, what), denies = (
                self._statement(term),
                isinstance(before, Amount) and not before.most,
            )
            if who == self._statement(before)[0] and not denies:
                return what
        return self.condition(term)

    def _statement(self, statement: Statement | Suitless) -> tuple[str, str]:
        """Who has, and what. A statement in `dealer`'s syntax has its seats inside it."""
        match statement:
            case Suitless():
                return self._who_has(statement.amount.seats), statement.text
            case Amount():
                return self._who_has(statement.seats), self._amount(statement)
            case Shape(is_listed=True):
                return "", f"shape({statement.seats[0].name.lower()}, {statement.name})"
            case Shape():
                return self._who_has(statement.seats), self._shape(statement)
            case Formula(Operation(">", (Quantity(seats, one), Quantity(same, other)))) if (
                seats == same and {one, other} <= _LENGTHS
            ):
                said = self.say("more {one} than {other}", one=one.suit, other=other.suit)
                return self._who_has(seats), said
        return "", statement.text

    def _who_has(self, seats: Seats) -> str:
        return {
            (Seat.NORTH,): self.say("North has"),
            (Seat.EAST,): self.say("East has"),
            (Seat.SOUTH,): self.say("South has"),
            (Seat.WEST,): self.say("West has"),
            WE: self.say("North-South have"),
            THEY: self.say("East-West have"),
        }[seats]

    def _amount(self, amount: Amount) -> str:
        measure, bounds = amount.measure, self._bounds(amount.least, amount.most)
        if measure.suit and amount.is_about_cards:
            cards = measure.suit.symbol + self._ranks(measure)
            return cards if amount.least else self.say("no {cards}", cards=cards)
        if measure in _LENGTHS:
            suit = self.measure(measure)
            return f"{bounds} {suit}" if amount.most else self.say("no {cards}", cards=suit)
        last = amount.least if amount.most == NO_LIMIT else amount.most
        if counted := self._counted_units(bounds, last).get(replace(measure, suit=None)):
            return self._in_its_suit(counted, measure)
        facts = {"amount": bounds, "cards": self._ranks(measure)}
        if measure.suit:
            return self.say("{amount} of {suit}{cards}", suit=measure.suit, **facts)
        return self.say("{amount} of {cards} in all suits", **facts)

    def _bounds(self, least: int, most: int) -> str:
        if least == most:
            return self.say("exactly {n}", n=least) if least else "0"
        return f"{least}+" if most == NO_LIMIT else f"{least}–{most}"

    def _ranks(self, measure: Measure) -> str:
        return self.ranks([rank for rank in RANKS if rank in measure.ranks])

    def _in_its_suit(self, text: str, measure: Measure) -> str:
        return self.say("{unit} in {suit}", unit=text, suit=measure.suit) if measure.suit else text

    def _units(self) -> dict[Measure, str]:
        say = self.say
        names = say("points"), say("controls"), say("losers"), say("loose losers")
        honours = say("aces"), say("kings"), say("queens"), say("jacks")
        return dict(zip(_UNITS, (*names, *honours), strict=True))

    def _counted_units(self, amount: str, n: int) -> dict[Measure, str]:
        """Each after an amount, in the form that its last number `n` takes."""
        say_n = partial(self.say_n, amount=amount)
        names = (
            say_n("{amount} point", "{amount} points", n),
            say_n("{amount} control", "{amount} controls", n),
            say_n("{amount} loser", "{amount} losers", n),
            say_n("{amount} loose loser", "{amount} loose losers", n),
            say_n("{amount} ace", "{amount} aces", n),
            say_n("{amount} king", "{amount} kings", n),
            say_n("{amount} queen", "{amount} queens", n),
            say_n("{amount} jack", "{amount} jacks", n),
        )
        return dict(zip(_UNITS, names, strict=True))

    def _shape(self, shape: Shape) -> str:
        if shape.opens:
            return self.say("the shape for 1{suit}", suit=shape.opens)
        if shape.longest:
            return self.say("the longest suit {suit}", suit=shape.longest)
        name = {
            "balanced": self.say("a balanced hand"),
            "semi-balanced": self.say("a semi-balanced hand"),
            "longest": self.say("a longest suit of"),
            "shortest": self.say("a shortest suit of"),
            "0-x-x-x": self.say("a void"),
            "1-x-x-x": self.say("a singleton"),
        }.get(shape.name, shape.name)
        return f"{name} {self._bounds(*shape.bounds)}" if shape.bounds else name


def _printable(number: str) -> str:
    return number[:12] if number.isalnum() else ""
