"""A language: its catalogue, and its way of writing numbers and cards."""

import gettext
import re
from collections.abc import Sequence
from math import ceil, floor, log10
from pathlib import Path

from cardprob.core.cards import Card, Rank, Suit
from cardprob.core.errors import InputError
from cardprob.core.estimates import Estimate, Share
from cardprob.core.hands import Cards
from cardprob.core.splits import Split

LANGUAGES = ("ru", "en")
VOID = "—"
DOMAIN = "cardprob"
CATALOGUES = Path(__file__).parents[1] / "locale"

Cell = str | int | Share
Table = Sequence[Sequence[Cell]]

_RUSSIAN_RANKS = {Rank.ACE: "Т", Rank.KING: "К", Rank.QUEEN: "Д", Rank.JACK: "В"}
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_NO_BREAK_SPACE = "\u00a0"


class RangeText(str):
    """A sampled chance such as "0–3%". A spreadsheet needs it as a figure and a margin."""

    with_margin: str


class Language:
    """`more` names further folders of catalogues, such as the page's."""

    def __init__(self, code: str, *more: Path) -> None:
        if code not in LANGUAGES:
            raise InputError("“{text}” is not a language. Choose ru or en.", text=code)
        self.code = code
        # A chain of our own, because gettext shares the catalogues that it has opened.
        self._catalogue = gettext.NullTranslations()
        for folder in (*more, CATALOGUES):
            self._catalogue.add_fallback(gettext.translation(DOMAIN, folder, [code], fallback=True))

    def say(self, message: str, /, **facts: object) -> str:
        return self._fill(self._catalogue.gettext(message), facts)

    def say_n(self, one: str, many: str, n: int, /, **facts: object) -> str:
        return self._fill(self._catalogue.ngettext(one, many, n), {"n": n, **facts})

    def error(self, error: InputError) -> str:
        """The facts quote the user's text, whose control codes must not reach a terminal."""
        return _CONTROLS.sub("\ufffd", self.say(error.template, **error.facts))

    def rank(self, rank: Rank) -> str:
        if rank <= Rank.TEN:
            return str(rank.value)
        return _RUSSIAN_RANKS[rank] if self.code == "ru" else rank.letter

    def card(self, card: Card) -> str:
        return card.suit.symbol + self.rank(card.rank)

    def cards(self, cards: Cards) -> str:
        return " ".join(map(self.card, cards))

    def ranks(self, ranks: Sequence[Rank]) -> str:
        return "".join(map(self.rank, ranks)) or VOID

    def hand(self, hand: Cards) -> str:
        """A hand in a spelling that reads back.

        >>> from cardprob.preferans import read_hand
        >>> Language("ru").hand(read_hand("AKT..Q7.9"))
        '♠ТК10 ♣— ♦Д7 ♥9'
        """
        return " ".join(suit.symbol + self.ranks(hand.holding(suit)) for suit in hand.ORDER)

    def low_cards(self, cards: Cards) -> list[str]:
        """Says what each x was taken for, if there was any."""
        sentence = self.say(
            "Each x was read as the lowest free card: {cards}. Small cards can change the answer.",
            cards=self.cards(cards),
        )
        return [sentence] if cards else []

    def number(self, value: float, digits: int = 0, *, signed: bool = False) -> str:
        """
        >>> Language("en").number(-184756.04, 1), Language("ru").number(0.25, 2, signed=True)
        ('−184,756.0', '+0,25')
        """
        form = ",d" if isinstance(value, int) and not digits else f"z,.{digits}f"
        text = format(value, "+" + form if signed else form).replace("-", "−")
        if self.code == "ru":
            return text.replace(",", _NO_BREAK_SPACE).replace(".", ",")
        return text

    def figure(self, value: float) -> str:
        """With as many decimals as it has, up to six."""
        return self.number(value, len(f"{value:.6f}".rstrip("0").partition(".")[2]))

    def percent(self, chance: Estimate, digits: int = 1) -> str:
        """A chance. It is never rounded to a certainty, and a sampled one has its margin.

        >>> Language("en").percent(Estimate(0.9999, 0.9999, 0.9999))
        '>99.9%'
        """
        value = 100 * chance.value
        if not chance.exact and not chance.margin < chance.value < 1 - chance.margin:
            return self._range(chance, 0)  # ± would overrun.
        if not chance.exact:
            return self.with_margin(Estimate(value, 100 * chance.low, 100 * chance.high), 0) + "%"
        if value in (0, 100):
            return f"{value:.0f}%"
        nearest = min(max(value, 10**-digits), 100 - 10**-digits)
        sign = "" if nearest == value else "<" if value < nearest else ">"
        return f"{sign}{self.number(nearest, digits)}%"

    def with_margin(self, figure: Estimate, digits: int, *, signed: bool = False) -> str:
        text = self.number(figure.value, digits, signed=signed)
        if figure.exact:
            return text
        margin = self.number(ceil(figure.margin * 10**digits) / 10**digits, digits)
        return _NO_BREAK_SPACE.join((text, "±", margin))

    def fine_percent(self, chance: Estimate) -> str:
        """With as many digits as a rare event needs, or a large sample can bear.

        >>> [Language("en").fine_percent(Estimate(*e)) for e in [[63e-7] * 3, [0.5, 0.497, 0.503]]]
        ['0.00063%', '50.0\\xa0±\\xa00.3%']
        """
        if chance.exact:
            return self.percent(chance, max(2, -floor(log10(chance.value or 1)) - 1))
        digits = max(0, -floor(log10(chance.margin / 2.5)) - 2)
        value, low, high = (100 * x for x in (chance.value, chance.low, chance.high))
        if chance.margin < chance.value < 1 - chance.margin:
            return self.with_margin(Estimate(value, low, high), digits) + "%"
        return self._range(chance, digits)

    def rough(self, chance: Estimate) -> str:
        """For a chart, whose whisker stands for the ±: a phone has no room for it."""
        return f"{'' if chance.exact else '≈'}{100 * chance.value:.0f}%"

    def brief(self, chance: Estimate) -> str:
        return self.percent(chance, 2) if chance.exact else self.fine_percent(chance)

    def share(self, share: Share) -> str:
        percent = self.fine_percent(share.chance)
        return self.say(
            "{n} of {total}, or {percent}", n=share.count, total=share.total, percent=percent
        )

    def counted(self, share: Share) -> tuple[str, str]:
        return self.number(share.count), self.percent(share.chance, 2)

    def split(self, split: Split, *, by_side: bool) -> list[str]:
        return [f"{left}{':' if by_side else '-'}{right}" for left, right in split.lengths]

    def cells(self, table: Table) -> list[list[str]]:
        return [[self._cell(cell) for cell in row] for row in table]

    def _range(self, chance: Estimate, digits: int) -> str:
        percent = Estimate(100 * chance.value, 100 * chance.low, 100 * chance.high)
        ends = floor(percent.low * 10**digits), ceil(percent.high * 10**digits)
        text = RangeText("–".join(self.number(end / 10**digits, digits) for end in ends) + "%")
        text.with_margin = self.with_margin(percent, digits + 1) + "%"
        return text

    def _cell(self, cell: Cell) -> str:
        if isinstance(cell, Share):
            return "{} ({})".format(*self.counted(cell))
        return cell if isinstance(cell, str) else self.number(cell)

    def _fill(self, message: str, facts: dict[str, object]) -> str:
        return message.format(**{name: self._fact(fact) for name, fact in facts.items()})

    def _fact(self, fact: object) -> object:
        if isinstance(fact, Card):
            return self.card(fact)
        if isinstance(fact, InputError):
            return self.error(fact)
        if isinstance(fact, Suit):
            return fact.symbol
        return self.number(fact) if isinstance(fact, int) else fact
