"""What the commands that play all the layouts out have in common."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from typing import NamedTuple

from cardprob.cli.preferans.house import add_circumstances, given_of
from cardprob.cli.terminal import table
from cardprob.core.cards import Card
from cardprob.core.distributions import Distribution
from cardprob.core.errors import InputError
from cardprob.preferans import Game, Hand, Reading, Seat
from cardprob.preferans.notation import read_card, read_cards, read_loose_cards, read_seat
from cardprob.preferans.odds import Event
from cardprob.preferans.rules import TWELVE
from cardprob.wording.language import Language
from cardprob.wording.preferans.tables import TableWords


def add_asked(command: ArgumentParser, language: Language) -> None:
    say = language.say
    command.add_argument("hand", nargs="+", help=say("the ten cards kept, as in AKQ.AKQ.AQ.AQ"))
    command.add_argument("--discard", default="", help=say("two cards, as in ..7.7 or “7d 7h”"))
    command.add_argument("--lead", help=say("a fixed first lead, as in As"))
    add_circumstances(command, language)


class Asked(NamedTuple):
    """What `tricks` and `explain` both take."""

    reading: Reading
    seat: Seat
    lead: Card | None
    given: Event | None

    @property
    def hand(self) -> Hand:
        return self.reading.cards - self.reading.discard

    def facts(self) -> dict[str, object]:
        cards = {"hand": self.hand, "discard": self.reading.discard}
        return {**cards, "seat": self.seat, "lead": self.lead, "low_cards": self.reading.low_cards}

    def heading(self, words: TableWords, game: str) -> list[str]:
        discard = words.say("discard {cards}", cards=words.cards(self.reading.discard))
        parts = [words.hand(self.hand), discard, game, words.seat(self.seat)]
        parts += [words.say("lead {card}", card=self.lead)] if self.lead else []
        return [", ".join(parts), *words.provisos(self.reading, self.given)]


def read_asked(arguments: Namespace) -> Asked:
    reading = read_cards(text := " ".join(arguments.hand))
    if len(reading.cards) == TWELVE and not reading.discard and not reading.low_cards:
        # All twelve were given, and the discard picks two of them.
        reading = replace(reading, discard=read_loose_cards(arguments.discard))
    else:
        reading = read_cards(text, arguments.discard)
    if not reading.discard:
        raise InputError("Name the two discarded cards: in brackets, or with --discard.")
    lead = None if arguments.lead is None else read_card(arguments.lead)
    return Asked(reading, read_seat(arguments.seat), lead, given_of(arguments))


def tricks_table(words: TableWords, tricks: Distribution, game: Game) -> str:
    return table([words.tricks_heading(game), *words.tricks_rows(tricks, game)])
