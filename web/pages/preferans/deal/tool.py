"""One deal with open cards: what every legal card leads to, and the play so far."""

import random
from collections import deque
from contextlib import suppress
from functools import partial, reduce
from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.core.jobs import Job, converted
from cardprob.preferans import Deal, Game, Hand, Reading, read_card
from cardprob.preferans.solver.deal import Outcomes, deal_out
from cardprob.preferans.solver.misere.guessing import Guessing
from cardprob.preferans.notation import read_game, read_play, read_seat, read_so_far
from cardprob.preferans.rules.pack import PACK, SUITS, TALON, TRICKS
from web.pages.inputs import Values
from web.pages.preferans.base import PreferansPage, PreferansTool
from web.pages.tool import Host
from web.report import Report
from web.settings import Setting, read_switch
from web.view import Form, Sheet, View

_KOVALEVSKAYA = {"declarer": "T987.8.987.98", "left": "AK.QJT.A.AKQT", "right": "QJ.97.KQJT.J7"}
_HER_GAME = {"game": "misere", "seat": "2"}
_MOST_TAKEN_BACK = 100


class Question(NamedTuple):
    deal: Deal
    hidden: bool  # The discard of a misère.


class Answer(NamedTuple):
    outcomes: Outcomes
    guessing: Guessing | None = None


class DealTool(PreferansTool[Question, Answer]):
    wanted = TRICKS
    hands = _KOVALEVSKAYA
    settings = {
        "game": Setting(_HER_GAME["game"], read_game),
        "seat": Setting(_HER_GAME["seat"], read_seat),
        "play": Setting("", read_play),
        "hidden": Setting("0", read_switch),
    }

    def __init__(self, host: Host, link: Values) -> None:
        super().__init__(host, link)
        self._editing = ""  # Whose cards are in the picker.
        self._earlier: deque[dict[str, str]] = deque(maxlen=_MOST_TAKEN_BACK)
        with suppress(InputError):  # `read` reports a fault of the hands.
            self._keep_legal_play(self._unplayed())

    def read(self) -> Question:
        deal = reduce(Deal.after, self.setting("play"), self._unplayed())
        return Question(deal, self._may_hide(deal) and self.values["hidden"] == "1")

    def job(self, question: Question) -> Job[Answer]:
        return converted(question.deal.outcomes(), Answer)

    def follow_up(self, question: Question, answer: Answer) -> Job[Answer] | None:
        if not question.hidden or answer.guessing:
            return None
        return converted(question.deal.guessing(), partial(Answer, answer.outcomes))

    def view(self, question: Question, answer: Answer | None) -> View:
        (deal, hidden), (outcomes, guessing) = question, answer or (None, None)
        low_cards = Hand({card for name in self.hands for card in self.reading(name).low_cards})
        table = self.render(
            "deal/table.html",
            deal=deal,
            outcomes=outcomes,
            hidden=hidden,
            guessing=guessing,
            may_hide=self._may_hide(deal),
            twelve=Hand(PACK) - deal.hands[1] - deal.hands[2],
            suits=SUITS,
            low_cards=low_cards,
        )
        return View(Sheet(table), report=_report(self.words, deal, answer) if answer else None)

    def form(self, _fault: InputError | None) -> Form:
        above = self.render("deal/hands.html", names=list(self.hands), editing=self._editing)
        below = self.render(
            "deal/form.html",
            games=[(game, self.words.game(game)) for game in Game],
            game=self.setting("game"),
            seat=self.setting("seat"),
            changed=bool(self._earlier),
            can_deal=self._can_deal(),
        )
        if not self._editing:
            return Form(below, above=above)
        own = self.reading(self._editing)
        dealt = (card for name in self.hands for card in self.reading(name).cards)
        marks = {card: "taken" for card in dealt if card not in own.cards}
        marks |= dict.fromkeys(own.discard, "discard")
        return Form(below, self.picker(self._editing, marks), above)

    def complaint(self, fault: InputError) -> str:
        return self.render("deal/fault.html", fault=fault)

    @property
    def link(self) -> dict[str, str]:
        return {**super().link, "game": self.values["game"], "seat": self.values["seat"]}

    def picked(self, reading: Reading) -> Hand:
        return reading.cards - reading.discard

    def clear(self) -> None:
        """Only the hand in the picker, with the play. It can be taken back."""
        self.act("hand", "")

    def act(self, name: str, value: str) -> None:
        if name in ("card", "best", "undo"):
            self._move(name, value)
        elif name == "hidden":
            super().act(name, value)
        elif name == "edit":
            self._editing = "" if value == self._editing else value
        elif name == "take_back":
            self.values = self._earlier.pop() if self._earlier else self.values
            self.respell()
        else:
            self._earlier.append(dict(self.values))
            self._change(name, value)
            self.values["play"] = ""

    def _move(self, name: str, value: str) -> None:
        if self.question is None:
            return
        deal, answer = self.question.deal, self.runner.answer
        best = answer.outcomes.best if answer else None
        if answer and answer.guessing and answer.guessing.safe_cards:
            best = answer.guessing.safe_cards[-1]
        played = deal.played[: -int(value)] if name == "undo" else deal.played
        if card := read_card(value) if name == "card" else best if name == "best" else None:
            with suppress(InputError):  # A second tap on a card that has just gone.
                played = deal.after(card).played
        self.values["play"] = ".".join(map(str, played))

    def _change(self, name: str, value: str) -> None:
        if name == "hand" and self._editing:
            self.values[self._editing] = value
            # A card that is picked for one hand leaves the others.
            taken = self.reading(self._editing).cards
            for other in self.hands:
                held = self.reading(other)
                if other != self._editing and {*taken} & {*held.cards}:
                    self._write(other, self.picked(held) - taken, held.discard - taken)
        elif name == "shuffle" and self._can_deal():
            self._deal_out()
        elif name == "example":
            self.values |= _KOVALEVSKAYA | _HER_GAME
            self.respell()
        elif name in self.settings:
            self.values[name] = value

    @staticmethod
    def _may_hide(deal: Deal) -> bool:
        return deal.game is Game.MISERE and len(deal.hands[0]) == TRICKS

    def _can_deal(self) -> bool:
        """Dealing would throw away a hand that cannot be read, or that has too many cards."""
        try:
            readings = self._readings()
        except InputError:
            return False
        return all(len(self.picked(reading)) <= TRICKS for reading in readings)

    def _deal_out(self) -> None:
        """Fill the short hands, or else deal anew. A hand typed with its discard always stays."""
        readings = self._readings()
        hands = [self.picked(reading) for reading in readings]
        if all(len(hand) == TRICKS for hand in hands):
            hands = [self.picked(reading) if reading.discard else Hand() for reading in readings]
        discard = Hand(card for reading in readings for card in reading.discard)
        dealt = deal_out(hands, random.Random(), discard)
        for name, reading, hand in zip(self.hands, readings, dealt, strict=True):
            if hand != self.picked(reading):
                self._write(name, hand, reading.discard)

    def _write(self, name: str, kept: Hand, discard: Hand) -> None:
        whole = discard if len(discard) == TALON else Hand()
        self.values[name] = self.words.reading(Reading(kept | whole, whole, Hand()))

    def _unplayed(self) -> Deal:
        hands = tuple(map(self.picked, self._readings()))
        return Deal(hands, self.setting("game"), self.setting("seat"))

    def _keep_legal_play(self, deal: Deal) -> None:
        """The play of a link stands as far as it is legal."""
        try:
            for card in self.setting("play"):
                deal = deal.after(card)
        except InputError as fault:
            self.link_faults.append(("play", fault))
            self.values["play"] = ".".join(map(str, deal.played))

    def _readings(self) -> list[Reading]:
        readings = [read_so_far(self.values[name]) for name in self.hands]
        Hand(card for reading in readings for card in reading.cards)  # Refuses a repeated card.
        if (n := sum(len(reading.discard) for reading in readings)) > TALON:
            raise InputError("The discard is two cards; this one has {n}.", n=n)
        return readings


def _report(words: PreferansPage, deal: Deal, answer: Answer) -> Report:
    outcomes, guessing = answer
    lines = [f"{words.player(n)}: {words.hand(hand)}" for n, hand in enumerate(deal.hands)]
    lines.append(f"{words.game(deal.game)}, {words.seat(deal.seat)}")
    if deal.played:
        lines.append(words.say("Played: {cards}", cards=" ".join(map(words.card, deal.played))))
    if guessing:
        lines += [*words.suspicions(guessing), words.catches_legend()]
        return Report(lines, [words.catches_table(guessing)] if guessing.after else [])
    rows = [[words.card(card), str(tricks)] for card, tricks in outcomes.after.items()]
    table = [[words.say("Card"), words.say("Declarer’s tricks")], *rows]
    return Report([*lines, words.open_result(outcomes.tricks)], [table] if rows else [])
