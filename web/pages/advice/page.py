"""Ties the controls to the question, and the answer to the screen."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.preferans import Hand
from cardprob.preferans.contracts import MISERE, TRICK_CONTRACTS, Seat
from cardprob.preferans.pack import PACK, TALON, TRICKS
from cardprob.preferans.scoring import CONVENTIONS, convention_of
from cardprob.wording.preferans import option_names
from web.pages.advice.answer import Answer
from web.pages.advice.enquiry import Asked, Enquiry
from web.pages.advice.examples import EXAMPLES, Example, example_names
from web.pages.advice.question import Question, from_link, to_link
from web.runtime.workers import Pool
from web.widgets.picker import CardPicker
from web.widgets.view import View, column
from web.words import PageWords

_WANTED = TRICKS + TALON


class AdvicePage:
    def __init__(
        self, link: Mapping[str, str], words: PageWords, pool: Pool, changed: Callable[[], None]
    ) -> None:
        self._question, self._link_faults = from_link(link)
        self._changed = changed
        self._cards = Hand()  # The last that could be read: a slip of the pen does not wipe them.
        self._enquiry = Enquiry(pool, self._show_answer)
        self._picker = CardPicker(PACK, _WANTED, self._tapped, self._typed)
        self._form = View(self._set, "form")
        self.answer = Answer(self._enquiry, self._show_answer)
        self.columns = [column("question", self._picker, self._form), self.answer.layout]
        self.translate(words)

    @property
    def link(self) -> dict[str, str]:
        return to_link(self._question)

    @property
    def state(self) -> str:
        if self._enquiry.failed or isinstance(self._question.reading, InputError):
            return "error"
        return "working" if self._enquiry.working else "done"

    def translate(self, words: PageWords) -> None:
        question, reading = self._question, self._question.reading
        if not isinstance(reading, InputError) and not (reading.discard or reading.low_cards):
            question = replace(question, text=words.hand(reading.cards) if reading.cards else "")
        self._words = words
        self._picker.translate(words)
        self._show_question(question)

    def _tapped(self, cards: list[Card]) -> None:
        self._typed(self._words.hand(Hand(cards)) if cards else "")

    def _typed(self, text: str) -> None:
        self._edit(replace(self._question, text=text))

    def _set(self, name: str, value: str) -> None:
        if name == "example":
            hand, seat, bid = EXAMPLES[int(value)]
            self._edit(replace(self._question, text=self._words.hand(hand), seat=seat, bid=bid))
        else:
            self._edit(self._question.with_setting(name, value))

    def _edit(self, question: Question) -> None:
        self._link_faults = []
        self._show_question(question)

    def _show_question(self, question: Question) -> None:
        self._question = question
        reading, asked, problem = question.reading, None, ""
        if isinstance(reading, InputError):
            problem = self._words.error(reading)
        else:
            self._cards = reading.cards
            if len(reading.cards) == _WANTED:
                asked = Asked(reading.cards, question.seat, question.bid, question.rules)
        self._enquiry.ask(asked)
        self._picker.set_hand(self._cards, question.text, problem)
        self._show_form()
        self._show_answer()

    def _show_form(self) -> None:
        question, words = self._question, self._words
        rules = question.rules
        effective = {**vars(rules), **convention_of(rules)._asdict()}
        current = Example(self._cards, question.seat, question.bid)
        misere_at = [contract.level for contract in TRICK_CONTRACTS].index(9)
        self._form.html = words.render(
            "pages/advice/form.html",
            question=question,
            seats=list(Seat),
            bids=[*TRICK_CONTRACTS[:misere_at], MISERE, *TRICK_CONTRACTS[misere_at:]],
            conventions=CONVENTIONS,
            options=[(name, label, effective[name]) for name, label in option_names(words).items()],
            examples=example_names(words),
            example=EXAMPLES.index(current) if current in EXAMPLES else None,
            faults=self._link_faults,
        )

    def _show_answer(self) -> None:
        reading, advice = self._question.reading, self._enquiry.advice
        if isinstance(reading, InputError):
            card = reading.facts.get("card")
            self._picker.mark({card: "fault"} if isinstance(card, Card) else {})
            self.answer.show(self._words, None, missing=0)
        else:
            self._picker.mark(dict.fromkeys(advice.best.discard if advice else (), "discard"))
            self.answer.show(self._words, reading, missing=_WANTED - len(reading.cards))
        self._changed()
