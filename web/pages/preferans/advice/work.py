"""The advice's question, and its jobs: first the ranking, then the reasons for single choices."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cardprob.core.jobs import Job, converted
from cardprob.preferans import Advice, Choice, Contract, Hand, Rules, Seat, advise, explain
from cardprob.preferans.declarer import Explanation, Twelve, listed_with, with_exact_tricks
from cardprob.preferans.engine import with_practical_worth
from cardprob.preferans.odds import Event
from cardprob.preferans.rules import MISERE, TRICKS


@dataclass(frozen=True)
class Question:
    hand: Hand
    seat: Seat
    bid: Contract
    rules: Rules
    given: Event | None
    # These are only remarked on, so a change to them does not restart the count.
    own_discard: Hand = field(compare=False)
    low_cards: Hand = field(compare=False)


class Answer(NamedTuple):
    advice: Advice
    explanations: Mapping[str, Explanation]  # By the key of a choice.

    @property
    def progress(self) -> float:
        return self.advice.progress


def key(choice: Choice) -> str:
    """Names a choice while its figures, its lead and its place in the list change."""
    return f"{choice.contract}_{choice.discard}"


def own_choice(question: Question, advice: Advice) -> Choice | None:
    """The best choice with the discard that the player wrote in brackets, in his cards."""
    listed = listed_with(advice, question.hand, question.own_discard)
    return listed and replace(listed, discard=question.own_discard)


def rank_choices(question: Question) -> Job[Answer]:
    """The worth against defenders who cannot see comes last, so nothing exact waits for it."""
    hand, seat, bid = question.hand, question.seat, question.bid
    job = advise(
        hand, seat, bid=bid, rules=question.rules, given=question.given, open_cards=bid != MISERE
    )
    return converted(job, lambda advice: Answer(advice, {}))


def value_in_practice(question: Question, answer: Answer) -> Job[Answer] | None:
    if answer.advice.practical or question.bid == MISERE or _is_sure_ten(question, answer.advice):
        return None
    twelve = Twelve(question.hand, question.seat, question.bid, question.rules, question.given)
    job = with_practical_worth(answer.advice, twelve)
    return converted(job, lambda advice: answer._replace(advice=advice))


def _is_sure_ten(question: Question, advice: Advice) -> bool:
    """A ten that is not whisted is played open, so a sure one has its exact worth in real play."""
    best = advice.best
    is_open_ten = best.contract.level == TRICKS and not question.rules.whisted_ten
    return is_open_ten and best.exact and best.chance.value == 1


def explain_next(question: Question, answer: Answer, opened: str) -> Job[Answer] | None:
    """The choices that the player looks at are solved in all layouts, and explained.

    A misère whose best choice was left sampled would take minutes, so there he must open one.
    """
    advice, explanations = answer
    watched = [choice for choice in advice.choices if key(choice) == opened]
    if advice.best.exact or question.bid != MISERE:
        own = listed_with(advice, question.hand, question.own_discard)
        watched += filter(None, [advice.best, own])
    choice = next((choice for choice in watched if key(choice) not in explanations), None)
    if choice is None:
        return None

    def with_explanation(found: Explanation) -> Answer:
        exact = with_exact_tricks(advice, choice, found.tricks, question.rules)
        return Answer(exact, {**explanations, key(choice): found})

    kept, seat, given = question.hand - choice.discard, question.seat, question.given
    job = explain(kept, choice.discard, choice.contract, seat, lead=choice.lead, given=given)
    return converted(job, with_explanation)
