"""What a tool wants shown, as plain values. `screen.py` puts them on Panel's components."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.core.estimates import Estimate
from cardprob.core.simulation import Checkpoint
from web.report import Report
from web.words import PageWords

Figures = Sequence[float]
Marks = Mapping[Card, str]  # Each card's mark is a name that picker.css knows, such as "taken".
NO_MARKS: Marks = MappingProxyType({})


class Picker(NamedTuple):
    """The hand that is being entered. `wanted` cards make it whole."""

    cards: Iterable[Card]
    wanted: int
    text: str
    fault: InputError | None = None
    marks: Marks = NO_MARKS


def marked(fault: InputError | None) -> dict[Card, str]:
    """The card that a fault names, if it names one."""
    card = fault.facts.get("card") if fault else None
    return {card: "fault"} if isinstance(card, Card) else {}


class Form(NamedTuple):
    """The controls: markup below the picker, and above it."""

    below: str = ""
    picker: Picker | None = None
    above: str = ""


class Bar(NamedTuple):
    name: str
    chance: Estimate
    label: str
    stressed: bool
    sampled: Estimate | None = None  # Drawn as a dot over an exact bar.

    @property
    def whisker(self) -> Estimate:
        return self.sampled or self.chance

    @property
    def top(self) -> float:
        return max(self.chance.high, self.whisker.high)


class Trace(NamedTuple):
    """An estimate closing in on its exact value."""

    checkpoints: Sequence[Checkpoint] = ()
    exact: float = 0


class Curves(NamedTuple):
    xs: Figures
    lines: Sequence[Figures]  # In the order of the keys: stressed, plain, dashed, dotted.
    name_x: Callable[[float], str]
    name_y: Callable[[float], str]
    bands: Sequence[tuple[Figures, Figures]] = ()
    y_step: float | None = None
    own_xs: Sequence[Figures] = ()  # For each line, if they do not all share `xs`.


class Gain(NamedTuple):
    key: str
    name: str
    group: str
    value: float
    estimate: Estimate | None  # None while the value is only a guess.
    chosen: bool


class Gains(NamedTuple):
    """Bars above and below zero, cut off at `floor`. A tap sets `control` to that bar's key."""

    control: str
    bars: Sequence[Gain]
    floor: float
    name_y: Callable[[float], str]


class Sheet(NamedTuple):
    """A part of the answer: markup above its chart, and below it. With no head it is hidden."""

    head: str = ""
    foot: str = ""
    curves: Curves | None = None


class View(NamedTuple):
    """The answer. The first sheet's chart is the bars or the gains; the second's is the trace."""

    first: Sheet
    second: Sheet = Sheet()
    bars: Sequence[Bar] = ()
    gains: Gains | None = None
    trace: Trace = Trace()
    report: Report | None = None  # To be copied or saved.
    marks: Marks = NO_MARKS  # Cards of the picker that the answer points at.
    faulty: bool = False  # Some of the input could not be used.


class Pack(NamedTuple):
    """The cards on offer in the picker, and how tapped ones become a text."""

    cards: Sequence[Card]
    words: PageWords
    spell: Callable[[Iterable[Card]], str]
    one_hand: bool  # The tool takes no other cards, so deleting these starts a new deal.


class Page(NamedTuple):
    header: str
    pack: Pack
    form: Form
    view: View
    footer: str
