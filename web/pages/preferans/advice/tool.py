"""Twelve cards in; the discard, the contract, the odds and their reasons out."""

from collections.abc import Mapping

from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.core.jobs import Job
from cardprob.preferans import (
    Advice,
    Choice,
    Declaration,
    Game,
    Hand,
    Known,
    read_contract,
    read_hand,
)
from cardprob.preferans.notation import read_play, read_seat
from cardprob.preferans.odds import read_condition
from cardprob.preferans.rules import MISERE, PACK, SUITS, TRICKS
from web.links import read_link, write_link
from web.pages.inputs import Values
from web.pages.preferans.advice.examples import examples
from web.pages.preferans.advice.report import advice_report
from web.pages.preferans.advice.work import (
    Answer,
    Question,
    explain_next,
    key,
    own_choice,
    rank_choices,
    value_in_practice,
)
from web.pages.preferans.base import EXAMPLE_HAND, PreferansPage
from web.pages.preferans.editor import Editor
from web.pages.preferans.remembered import BID, REMEMBERED, RULES, SEAT, rules_in
from web.pages.preferans.scored import ScoredTool
from web.pages.preferans.table.former import open_contract
from web.pages.preferans.table.kept import with_twelve
from web.pages.preferans.table.links import Laid, link_of
from web.pages.preferans.table.sitting import Mode, Sitting
from web.pages.tool import Host
from web.view import Bar, Form, Sheet, View

_FIRST_ROWS, _MORE_ROWS = 8, 25
_FEWEST_BARS = 4


class AdviceTool(ScoredTool[Question, Answer]):
    hands = {"hand": EXAMPLE_HAND}
    events = {"given": ""}
    settings = {"seat": SEAT, "bid": BID, **RULES}
    shared = ("hand", "given", *RULES)
    cleared = {"given": "", "bid": BID.default}

    def __init__(self, host: Host, link: Values) -> None:
        self._given = Editor(self, "given", ready_made=True)
        self._rows, self._game, self._opened = _FIRST_ROWS, "", ""  # Of the list of choices.
        super().__init__(host, link)

    def read(self) -> Question | None:
        reading, given = self.whole_hand(), read_condition(self.values["given"])
        if not reading:
            return None
        Known(reading.cards, given)  # Refuses a condition that no layout meets.
        seat, bid = self.setting("seat"), self.bid
        return Question(
            reading.cards, seat, bid, self.rules, given, reading.discard, reading.low_cards
        )

    def job(self, question: Question) -> Job[Answer]:
        return rank_choices(question)

    def follow_up(self, question: Question, answer: Answer) -> Job[Answer] | None:
        return explain_next(question, answer, self._opened) or value_in_practice(question, answer)

    def view(self, question: Question, answer: Answer | None) -> View:
        if answer is None:
            return View(Sheet(self.render("advice/verdict.html", question=question, advice=None)))
        advice = answer.advice
        facts = {
            "question": question,
            "advice": advice,
            "explanations": answer.explanations,
            "misere": MISERE,
            "key": key,
            "has_table": "table" in self.host.tools,
        }
        verdict = self.render("advice/verdict.html", own=own_choice(question, advice), **facts)
        return View(
            Sheet(verdict, self.render("advice/tricks.html", **facts)),
            Sheet(self._ranking(advice, facts)),
            bars=_bars(self.words, advice.best),
            report=advice_report(self.words, question, advice),
            marks=dict.fromkeys(_thrown(advice), "discard"),
        )

    def form(self, fault: InputError | None) -> Form:
        words, unseen = self.words, Hand(PACK) - self.reading().cards
        below = self.render(
            "advice/form.html",
            seat=self.setting("seat"),
            bid=self.bid,
            bids=[(bid, words.contract(bid)) for bid in self.open_bids],
            examples=[(write_link(link), name) for name, link in examples(words).items()],
            recent=[(write_link(link), _label(words, link)) for link in self.host.memory.recent],
            rules_form=self.rules_form(),
            given=self._given.worded(),
            editor=self._given.html(unseen, self.condition_fault(fault)),
        )
        return Form(below, self.picker())

    @property
    def link(self) -> dict[str, str]:
        return {"hand": "", "seat": self.values["seat"], **super().link}

    def act(self, name: str, value: str) -> None:
        if name == "ask":
            link = read_link(value)
            # A recent hand brings all its rules; an example has none.
            self.values |= link | (REMEMBERED.all_rules(link) if RULES.keys() & link else {})
            self.respell()
        elif name == "forget":
            self.host.memory.recent = []
        elif name == "open":
            self._opened = "" if value == self._opened else value
        elif name == "game":
            self._game, self._rows = value, _FIRST_ROWS
        elif name == "more":
            self._rows += _MORE_ROWS
        elif name == "play":
            if self.question and self.runner.answer:
                self._play(self.question, self.runner.answer.advice)
        elif name == "replay":
            self._replay(*value.split())
        elif not self._given.act(name, value):
            super().act(name, value)

    def on_first_answer(self) -> None:
        """A hand is kept once it has an answer; one passed on the way to another is not."""
        self._rows, self._game, self._opened = _FIRST_ROWS, "", ""
        if (link := self.link)["hand"] != EXAMPLE_HAND:
            self.host.memory.keep_hand(link)

    def _ranking(self, advice: Advice, facts: Mapping[str, object]) -> str:
        offered = {choice.contract.game for choice in advice.choices}
        ranked = [
            (place, choice)
            for place, choice in enumerate(advice.choices, start=1)
            if self._game in ("", choice.contract.game)
        ]
        # An opened choice stays in view, even if its exact figure has moved it down.
        opened = [row for row in ranked[self._rows :] if key(row[1]) == self._opened]
        return self.render(
            "advice/choices.html",
            rows=ranked[: self._rows] + opened,
            hidden=max(len(ranked) - self._rows, 0),
            games=[game for game in Game if game in offered],
            chosen_game=self._game,
            opened_key=self._opened,
            suits=SUITS,
            **facts,
        )

    def _play(self, question: Question, advice: Advice) -> None:
        """With the choice that he has opened, or else his own discard, or else the best."""
        opened = (choice for choice in advice.choices if key(choice) == self._opened)
        own, mix = next(opened, None) or own_choice(question, advice), advice.hidden
        choice, is_drawn = own or advice.best, bool(mix and mix.shares[1:] and not own)
        sitting = with_twelve(
            self.host.memory,
            question.hand,
            question.seat,
            question.bid,
            question.rules,
            choice.discard,
        )
        if not is_drawn:  # Else he draws his discard by lot, and the table asks which came up.
            sitting = sitting.after(Declaration(choice.discard, choice.contract))
        self.host.go("table", link_of(Laid(sitting)) | {"given": self.values["given"]})

    def _replay(self, contract: str, declarer: str, left: str, right: str, lead: str = "") -> None:
        hands, seat = tuple(map(read_hand, (declarer, left, right))), self.setting("seat")
        record = open_contract(hands, read_contract(contract), seat, self.rules, read_play(lead))
        self.host.go("table", link_of(Laid(Sitting(record, Mode.STUDY, seat))) | {"open": "1"})


def _thrown(advice: Advice) -> list[Card]:
    if advice.hidden:
        return [card for discard, _ in advice.hidden.shares for card in discard]
    return [] if advice.concedes else [*advice.best.discard]


def _label(words: PreferansPage, link: Mapping[str, str]) -> tuple[str, str]:
    seat, bid = words.seat(read_seat(link["seat"])), words.contract(read_contract(link["bid"]))
    rules = f"; {words.rules(rules_in(link))}" if RULES.keys() & link else ""
    return words.hand(read_hand(link["hand"])), f"{seat}, {bid}{rules}"


def _bars(words: PreferansPage, choice: Choice) -> list[Bar]:
    """At least N tricks, or at most N in misère, over the contract and all that can happen."""
    tricks, level, misere = choice.tricks, choice.contract.level, choice.contract == MISERE
    possible = [level, *(n for n, count in enumerate(tricks.counts) if count)]
    high = min(max(*possible, min(possible) + _FEWEST_BARS - 1), TRICKS)
    bars = []
    for n in range(min(*possible, high - _FEWEST_BARS + 1), high + 1):
        chance = tricks.at_most(n) if misere else tricks.at_least(n)
        name = str(n) if n == (0 if misere else TRICKS) else f"≤{n}" if misere else f"{n}+"
        label = words.percent(chance) if chance.exact else words.rough(chance)
        bars.append(Bar(name, chance, label, stressed=n == level))
    return bars
