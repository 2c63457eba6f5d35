"""Hands and conditions, in spellings that read back."""

from collections.abc import Mapping, Sequence

from cardprob.bridge.charts import Chart
from cardprob.bridge.conditions.statements import Amount, Condition, Shape
from cardprob.bridge.known import Known, Sample, depends_on_low_cards
from cardprob.bridge.measures import Kind, Measure
from cardprob.bridge.pack import RANKS, SUITS, THIRTEEN, Hand, Seat
from cardprob.bridge.records import Board, Boards, Skipped, clashing_numbers
from cardprob.core.cards import Rank, Suit
from cardprob.core.grammar.amounts import NO_LIMIT
from cardprob.core.logic import And, Not, Or
from cardprob.wording.language import VOID, Language

_MOST_CLASHES = 5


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
        return [*self._short_hands(known), *self._low_cards(known, event)]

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
        '(North: balanced and North: points 15–17) or North-South: ♠ ≥ 8'
        """
        if isinstance(condition, Not):
            return self.say("not ({statement})", statement=self.condition(condition.term))
        if isinstance(condition, And | Or):
            joint = self.say("and") if isinstance(condition, And) else self.say("or")
            return f" {joint} ".join(
                f"({self.condition(term)})" if isinstance(term, And | Or) else self.condition(term)
                for term in condition.terms
            )
        said = self._shape(condition) if isinstance(condition, Shape) else self._amount(condition)
        return f"{self.seat(*condition.seats)}: {said}"

    def measure(self, measure: Measure) -> str:
        unit = {
            Kind.POINTS: self.say("points"),
            Kind.CONTROLS: self.say("controls"),
            Kind.LOSERS: self.say("losers"),
            Kind.LOOSE_LOSERS: self.say("loose losers"),
        }.get(measure.kind) or {
            Rank.ACE: self.say("aces"),
            Rank.KING: self.say("kings"),
            Rank.QUEEN: self.say("queens"),
            Rank.JACK: self.say("jacks"),
        }[max(measure.ranks)]
        if not measure.suit:
            return unit
        if measure == Measure(Kind.CARDS, measure.suit):
            return measure.suit.symbol
        return self.say("{unit} in {suit}", unit=unit, suit=measure.suit)

    def chart_title(self, chart: Chart) -> str:
        what = " ".join(map(self.measure, chart.measures))
        if len(chart.measures) > 1:
            what = self.say("the longest suit of {suits}", suits=what)
        return f"{self.seat(*chart.seats)}: {what}"

    def basis(self, given: Condition | None, total: int) -> str:
        """What an exact figure is counted out of."""
        counted = self.say("Exact, over all the hands that can be held: {n}.", n=total)
        return f"{counted} {self._given(given)}"

    def sampled(self, given: Condition | None, sample: Sample, seed: int) -> str:
        dealt = self.say(
            "Monte Carlo with a 95% interval. Deals kept: {n} of {tried}. Seed: {seed}.",
            n=sample.accepted,
            tried=sample.tried,
            seed=str(seed),
        )
        return f"{dealt} {self._given(given)}"

    def _given(self, given: Condition | None) -> str:
        alike = self.say("All deals that agree with what is known are taken as equally likely.")
        if given is None:
            return alike
        return self.say("Given: {facts}.", facts=self.condition(given)) + " " + alike

    def _amount(self, amount: Amount) -> str:
        suit, ranks = amount.measure.suit, amount.measure.ranks
        if suit and amount.is_about_cards:
            cards = suit.symbol + self.ranks([rank for rank in RANKS if rank in ranks])
            return cards if amount.least else self.say("no {cards}", cards=cards)
        return f"{self.measure(amount.measure)} {_bounds((amount.least, amount.most))}"

    def _shape(self, shape: Shape) -> str:
        if shape.opens:
            return self.say("shape for 1{suit}", suit=shape.opens)
        name = {
            "balanced": self.say("balanced"),
            "semi-balanced": self.say("semi-balanced"),
            "longest": self.say("longest suit"),
            "shortest": self.say("shortest suit"),
        }.get(shape.name, shape.name)
        return f"{name} {_bounds(shape.bounds)}" if shape.bounds else name


def _printable(number: str) -> str:
    return number[:12] if number.isalnum() else ""


def _bounds(bounds: Sequence[int]) -> str:
    least, most = bounds
    if least == most:
        return f"= {least}"
    return f"≥ {least}" if most == NO_LIMIT else f"{least}–{most}" if least else f"≤ {most}"
