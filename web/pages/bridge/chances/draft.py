"""One statement, put together from menus."""

from cardprob.bridge import read_condition
from cardprob.bridge.conditions.spellings import seats_named, unit_named
from cardprob.bridge.conditions.statements import Condition
from cardprob.bridge.measures import Kind, Measure
from cardprob.bridge.pack import SUITS
from cardprob.core.errors import InputError
from web.pages.bridge.base import BridgePage

# The menus' values are pieces of a typed statement.
_SEATS = ("north", "east", "south", "west", "ns", "ew")
_AMOUNTS = {
    "points": unit_named("points"),
    **{suit.symbol: Measure(Kind.CARDS, suit) for suit in SUITS},
    **{unit: unit_named(unit) for unit in ("losers", "controls", "aces")},
}
_SHAPES = ("balanced", "semi-balanced", "unbalanced")


class Draft:
    def __init__(self) -> None:
        self.values = {"who": "north", "what": "points", "least": "12", "most": ""}

    def act(self, name: str, value: str) -> None:
        if name == "what":
            self.values |= {"least": "12" if value == "points" else "1", "most": ""}
        self.values[name] = value
        least, most = int(self.values["least"]), int(self.values["most"] or 99)
        if least > most:
            self.values["most" if name == "least" else "least"] = value

    @property
    def counts(self) -> bool:
        return self.values["what"] in _AMOUNTS

    @property
    def statement(self) -> Condition | None:
        """None for the shape of a partnership."""
        who, what, least, most = self.values.values()
        bounds = f"{least}-{most}" if most else f">= {least}"
        try:
            return read_condition(f"{who} {what} {bounds if self.counts else ''}")
        except InputError:
            return None

    def menus(self, words: BridgePage) -> dict[str, list[tuple[str, str]]]:
        amounts = [(unit, words.measure(measure)) for unit, measure in _AMOUNTS.items()]
        shapes = words.say("balanced"), words.say("semi-balanced"), words.say("unbalanced")
        return {
            "who": [(seat, words.seat(*seats_named(seat))) for seat in _SEATS],
            "what": [*amounts, *zip(_SHAPES, shapes, strict=True)],
        }
