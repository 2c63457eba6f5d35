"""An all-pass: the cards are tapped in as they fall, and each of his own gets its worth."""

from dataclasses import dataclass, field, replace
from math import ceil

from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.core.jobs import Job
from cardprob.preferans import Hand, Seat, read_card
from cardprob.preferans.engine.all_pass import AllPass, rank_cards
from cardprob.preferans.engine.all_pass.sampling import awaits_talon, passed_out
from cardprob.preferans.odds.events import read_condition
from cardprob.preferans.notation import read_play
from cardprob.preferans.rules.pack import NO_CARDS, PACK, TRICKS
from cardprob.preferans.rules.play import playable
from cardprob.preferans.engine.situation import Situation
from web.pages.inputs import Values
from web.pages.preferans.editor import Editor
from web.pages.preferans.remembered import RULES, SEAT
from web.pages.preferans.scored import ScoredTool
from web.pages.tool import Host
from web.report import Report
from web.settings import Setting
from web.view import Bar, Form, Sheet, View

_CARDS = Setting("", read_play)


@dataclass(frozen=True)
class Question:
    situation: Situation
    low_cards: Hand = field(compare=False)  # Only remarked on.


class AllPassTool(ScoredTool[Question, AllPass]):
    """Once the play has begun the pack folds away, to leave a phone's screen to the table."""

    wanted = TRICKS
    hands = {"hand": "A97.J87.Q8.K7"}
    events = {"given": ""}
    settings = {"seat": SEAT, "talon": _CARDS, "play": _CARDS, **RULES}
    shared = tuple(RULES)
    cleared = dict.fromkeys(("given", "talon", "play"), "")

    def __init__(self, host: Host, link: Values) -> None:
        self._given = Editor(self, "given")
        self._refusal: InputError | None = None  # Of the last card tapped.
        self._unfolded = False
        super().__init__(host, link)

    def read(self) -> Question | None:
        reading, given = self.whole_hand(), read_condition(self.values["given"])
        if not reading:
            return None
        if reading.discard:
            raise InputError("An all-pass has no discard. Give the ten cards as dealt.")
        seen = self.setting("talon"), self.setting("play")
        situation = passed_out(reading.cards, self.setting("seat"), self.rules, *seen, given)
        return Question(situation, reading.low_cards)

    def job(self, question: Question) -> Job[AllPass]:
        return rank_cards(question.situation)

    def view(self, question: Question, answer: AllPass | None) -> View:
        words, situation = self.words, question.situation
        is_own = situation.table.turn == situation.seat - 1 and not awaits_talon(situation)
        facts = {"question": question, "situation": situation, "answer": answer}
        table = self.render(
            "all_pass/table.html",
            cards=_offered(situation, is_own=is_own),
            is_own=is_own,
            awaits_talon=awaits_talon(situation),
            worths={worth.card: worth for worth in answer.cards} if answer else {},
            begun=self._begun,
            refusal=self._refusal,
            **facts,
        )
        foot = self.render("all_pass/figures.html", **facts)
        if answer is None:
            return View(Sheet(table, foot))
        chances = [] if answer.tricks.exact else map(answer.tricks.chance_of, range(TRICKS + 1))
        bars = [Bar(str(n), p, words.rough(p), not n) for n, p in enumerate(chances) if p.value]
        return View(Sheet(table, foot), bars=bars, report=self._report(situation, answer))

    def form(self, fault: InputError | None) -> Form:
        cards = self.reading().cards
        folded = self._begun and not self._unfolded and len(cards) == TRICKS
        own_fault = self.condition_fault(fault) if self.values["given"] else None
        below = self.render(
            "all_pass/form.html",
            hand=cards,
            folded=folded,
            seat=self.setting("seat"),
            rules=self.rules,
            rules_form=self.rules_form(),
            given=self._given.worded(),
            editor=self._given.html(Hand(PACK) - cards, own_fault),
        )
        return Form(below, None if folded else self.picker())

    def complaint(self, fault: InputError) -> str:
        """A change to the question may have made a card impossible."""
        if self._begun and self.whole_hands:
            return self.render("all_pass/fault.html", fault=fault)
        return super().complaint(fault)

    @property
    def link(self) -> dict[str, str]:
        return {"hand": "", "seat": self.values["seat"], **super().link}

    def act(self, name: str, value: str) -> None:
        talon, played, self._refusal = self.setting("talon"), self.setting("play"), None
        if name == "card" and self.question:
            self._add(self.question.situation, read_card(value))
        elif name == "undo" and len(talon) > ceil(len(played) / len(Seat)):
            self._keep(talon[:-1], played)
        elif name == "undo":
            self._keep(talon, played[:-1])
        elif name == "restart":
            self._keep((), ())
        elif name == "fold":
            self._unfolded = True
        elif not self._given.act(name, value):
            super().act(name, value)
            self._unfolded |= name == "hand"

    @property
    def _begun(self) -> bool:
        return bool(self.values["talon"] or self.values["play"])

    def _add(self, situation: Situation, card: Card) -> None:
        try:
            if awaits_talon(situation):
                situation = replace(situation, turned=(*situation.turned, card))
            else:
                situation = replace(situation, played=(*situation.played, card))
        except InputError as refusal:
            self._refusal = refusal
        self._keep(situation.turned, situation.played)

    def _keep(self, talon: tuple[Card, ...], played: tuple[Card, ...]) -> None:
        self.values |= {"talon": ".".join(map(str, talon)), "play": ".".join(map(str, played))}
        self._unfolded = False

    def _report(self, situation: Situation, answer: AllPass) -> Report:
        words, played = self.words, " ".join(map(self.words.card, situation.played))
        lines = [
            f"{words.hand(situation.hand)}; {words.seat(situation.seat)}",
            f"{words.rules(situation.rules)}. {words.all_pass_rules(situation.rules)}",
            *words.turned(situation.turned),
            *([words.say("Played: {cards}", cards=played)] if played else []),
            *words.given(situation.given),
            *([] if answer.progress == 1 else [words.say("The count is not finished.")]),
            words.all_pass_verdict(answer),
            *words.all_pass_rivals(answer),
            words.all_pass_prospects(answer),
            *words.all_pass_model(answer),
        ]
        cards = [words.all_pass_cards(answer)] if answer.cards else []
        return Report(lines, [*cards, words.all_pass_tricks(answer)])


def _offered(situation: Situation, *, is_own: bool) -> Hand:
    """The cards that may come next."""
    table = situation.table
    if len(table.winners) == TRICKS:
        return NO_CARDS
    if is_own:
        return Hand(playable(list(situation.held), table.laid, None))
    lacked = () if awaits_talon(situation) else table.voids[table.turn]
    return Hand(card for card in situation.unseen if card.suit not in lacked)
