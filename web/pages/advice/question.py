"""What the player asks, and the link that holds it. Links are a stored format: see docs/page.md."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.preferans import Contract, Reading, Rules, Seat, read_contract
from cardprob.preferans.contracts import LOWEST_BID
from cardprob.preferans.notation import read_seat, read_so_far
from cardprob.preferans.scoring import HOUSE_OPTIONS, read_rules

FIRST_EXAMPLE = "AKQ.AKQ.AQ7.AQ7"
SETTINGS = ("seat", "bid", "rules", "players", *HOUSE_OPTIONS)


class LinkFault(NamedTuple):
    parameter: str
    error: InputError


@dataclass(frozen=True)
class Question:
    text: str = FIRST_EXAMPLE
    seat: Seat = Seat.FIRST
    bid: Contract = LOWEST_BID
    rules: Rules = Rules()  # noqa: RUF009

    @property
    def reading(self) -> Reading | InputError:
        try:
            return read_so_far(self.text)
        except InputError as error:
            return error

    def with_setting(self, name: str, value: str) -> "Question":
        """Controls and links name the settings alike."""
        rules = self.rules
        if name == "seat":
            return replace(self, seat=read_seat(value))
        if name == "bid":
            return replace(self, bid=read_contract(value))
        if name in HOUSE_OPTIONS:
            if value not in ("0", "1"):
                raise InputError("“{text}” is neither 0 nor 1.", text=value)
            options = {**_changed_options(rules), name: value == "1"}
            return replace(self, rules=read_rules(rules.convention, str(rules.players), options))
        if name == "players":
            return replace(self, rules=read_rules(rules.convention, value, _changed_options(rules)))
        # A convention brings its own kind of whist.
        usual = replace(rules, responsible_whist=None, greedy_whist=None)
        return replace(self, rules=read_rules(value, str(rules.players), _changed_options(usual)))


def from_link(link: Mapping[str, str]) -> tuple[Question, list[LinkFault]]:
    """A bad setting keeps its default and is reported; the rest of the link still counts."""
    question, faults = Question(link.get("hand", FIRST_EXAMPLE)), []
    for name in SETTINGS:
        try:
            question = question.with_setting(name, link[name]) if name in link else question
        except InputError as error:
            faults.append(LinkFault(name, error))
    return question, faults


def to_link(question: Question) -> dict[str, str]:
    """The hand and seat, and whatever else is not the default."""
    link = {"hand": _plain_spelling(question), "seat": str(question.seat)}
    rules, usual = question.rules, Question()
    if question.bid != usual.bid:
        link["bid"] = str(question.bid)
    if rules.convention != usual.rules.convention:
        link["rules"] = rules.convention
    if rules.players != usual.rules.players:
        link["players"] = str(rules.players)
    return link | {name: str(int(on)) for name, on in _changed_options(rules).items()}


def _plain_spelling(question: Question) -> str:
    """The text stays as typed where dots would lose something: a fault to mend, or an x."""
    reading = question.reading
    if isinstance(reading, InputError) or reading.low_cards:
        return question.text
    if reading.discard:
        return f"{reading.cards - reading.discard}({reading.discard})"
    return str(reading.cards) if reading.cards else ""


def _changed_options(rules: Rules) -> dict[str, bool]:
    options = {name: getattr(rules, name) for name in HOUSE_OPTIONS}
    return {name: on for name, on in options.items() if on != getattr(Rules(), name)}
