"""Ten cards in; the worth of every bid out."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from cardprob.core.errors import InputError
from cardprob.core.jobs import Job
from cardprob.preferans import Contract, Hand
from cardprob.preferans.bidding import Bidding
from cardprob.preferans.bidding.conditions import after_talon
from cardprob.preferans.bidding.study import Study
from cardprob.preferans.contracts import MISERE
from cardprob.preferans.events import read_condition
from cardprob.preferans.pack import NO_CARDS, PACK, TALON, TRICKS
from cardprob.preferans.situation import Situation
from web.links import read_link, write_link
from web.pages.inputs import Values
from web.pages.preferans.bidding.examples import EXAMPLE_HAND, examples
from web.pages.preferans.bidding.figures import bidding_report, gains, in_rows, marks
from web.pages.preferans.editor import Editor, toggled
from web.pages.preferans.remembered import BID, RULES, SEAT
from web.pages.preferans.scored import ScoredTool
from web.pages.tool import Host
from web.view import NO_MARKS, Form, Sheet, View


@dataclass(frozen=True)
class Question:
    situation: Situation
    bid: Contract
    low_cards: Hand = field(compare=False)  # Only remarked on.


class BiddingTool(ScoredTool[Question, Bidding]):
    wanted = TRICKS
    hands = {"hand": EXAMPLE_HAND}
    events = {"given": ""}
    settings = {"seat": SEAT, "bid": BID, **RULES}
    shared = tuple(RULES)
    cleared = {"given": "", "bid": BID.default}

    _study: Study | None = None  # It outlives the jobs, of which there is one for each bid.

    def __init__(self, host: Host, link: Values) -> None:
        self._given = Editor(self, "given", ready_made=True)
        self._talon = NO_CARDS  # The first of its two cards, until the second is tapped.
        super().__init__(host, link)

    def read(self) -> Question | None:
        reading, given = self.whole_hand(), read_condition(self.values["given"])
        if not reading:
            return None
        if reading.discard:
            raise InputError("The bidding comes before the discard. Give the ten cards as dealt.")
        situation = Situation(self.setting("seat"), reading.cards, self.rules, given)
        return Question(situation, self.setting("bid"), reading.low_cards)

    def job(self, question: Question) -> Job[Bidding]:
        if not self._study or self._study.situation != question.situation:
            self._study, self._talon = Study(question.situation), NO_CARDS
        return self._study.sharpen(question.bid)

    def view(self, question: Question, answer: Bidding | None) -> View:
        """Until a newly chosen bid has an answer of its own, the table of the last one stands."""
        known = answer or (self._study and self._study.latest)
        if not known:
            return self.waiting()
        bidding = replace(known, chosen=known.at(question.bid))
        marked = marks(answer) if answer else NO_MARKS
        facts = {"question": question, "bidding": bidding, "answer": answer, "misere": MISERE}
        talons = [plan.talon for plan in known.talons if plan.chance]
        chosen = self.render(
            "bidding/chosen.html",
            marks=marked,
            talon=self._talon,
            possible={card for talon in talons if not self._talon - talon for card in talon},
            advises="advice" in self.host.tools,
            **facts,
        )
        return View(
            Sheet(
                self.render("bidding/verdict.html", **facts),
                self.render("bidding/bids.html", worths=in_rows(bidding), **facts),
            ),
            Sheet(chosen),
            gains=gains(self.words, bidding),
            report=bidding_report(self.words, question.situation, answer) if answer else None,
            marks=marked,
        )

    def form(self, fault: InputError | None) -> Form:
        unseen = Hand(PACK) - self.reading().cards
        below = self.render(
            "bidding/form.html",
            seat=self.setting("seat"),
            examples=[(write_link(link), name) for name, link in examples(self.words).items()],
            rules_form=self.rules_form(),
            given=self._given.worded(),
            editor=self._given.html(unseen, self.condition_fault(fault)),
        )
        return Form(below, self.picker())

    def prompt(self) -> str:
        """A player may well add the talon in the pack itself."""
        extra = len(self.reading().cards) - TRICKS
        if "advice" not in self.host.tools or not 0 < extra <= TALON:
            return super().prompt()
        return self.render("bidding/prompt.html", usual=super().prompt(), whole=extra == TALON)

    @property
    def link(self) -> dict[str, str]:
        return {"hand": "", "seat": self.values["seat"], **super().link}

    def act(self, name: str, value: str) -> None:
        if name == "ask":
            self.values |= read_link(value)
            self.respell()
        elif name == "talon":
            self._talon = toggled(self._talon, value)
            if len(self._talon) == TALON:
                self._advise()
        elif name == "advise":
            self._advise()
        elif not self._given.act(name, value):
            self._talon = self._talon if name == "bid" else NO_CARDS
            super().act(name, value)

    def leave(self) -> None:
        self._talon = NO_CARDS
        super().leave()

    def _advise(self) -> None:
        """The rules go along by themselves."""
        twelve = self.reading().cards | self._talon
        link = {name: self.values[name] for name in ("seat", "bid", "given")}
        with suppress(InputError):  # The advice will name the fault.
            if given := read_condition(link["given"]):
                rest = after_talon(given, twelve)
                link["given"] = self.words.event(rest) if rest else ""
        self.host.go("advice", {"hand": str(twelve), **link})
