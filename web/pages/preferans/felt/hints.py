"""An answer as the cloth shows it: a sentence, and a mark on each act."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from cardprob.core.estimates import Estimate
from cardprob.preferans import Advice, Analysis, Declaration, Kind, State
from cardprob.preferans.rules import CONCESSION, MISERE, Act
from cardprob.preferans.solver import Outcomes
from cardprob.preferans.study import LEAST_MISTAKE, is_mistake
from cardprob.wording.preferans.why import why
from web.pages.preferans.base import PreferansPage

_LEAST_SHOWN = 0.05  # Whists.


class Mark(NamedTuple):
    """A few signs under a card or a word, and the same for a screen reader."""

    text: str
    spoken: str
    tone: Literal["best", "close", "worse"]


class Hint(NamedTuple):
    sentence: str
    marks: Mapping[Act, Mark] = MappingProxyType({})
    is_exact: bool | None = None  # None if there are no figures.
    declaration: Declaration | None = None  # One that is offered in a single tap.
    tone: Literal["", "right", "wrong"] = ""


def analysis_hint(words: PreferansPage, analysis: Analysis) -> Hint:
    best, marks = analysis.choices[0], dict[Act, Mark]()
    for option in analysis.choices:
        mark = _best(words) if option.act in best.equals else _loss(words, option.loss)
        marks |= dict.fromkeys(option.equals, mark)
    return Hint(
        f"{words.recommendation(analysis)} {why(analysis, words)}".strip(),
        marks,
        all(option.whists.exact for option in analysis.choices),
        best.act
        if analysis.kind is Kind.DECLARATION and isinstance(best.act, Declaration)
        else None,
    )


def advice_hint(words: PreferansPage, advice: Advice, state: State) -> Hint:
    """The exact advice for twelve cards."""
    best, mix = advice.best, advice.hidden
    if advice.concedes and state.won:
        (sentence,) = words.conceding(advice, state.won.contract, state.rules)
        return Hint(sentence, is_exact=best.exact, declaration=CONCESSION)
    marks: dict[Act, Mark] = {}
    for choice in reversed(advice.choices):
        worth = choice.whists
        loss = Estimate(*(best.whists.value - x for x in (worth.value, worth.high, worth.low)))
        mark = _best(words) if choice is best else _loss(words, loss)
        marks[Declaration(choice.discard, choice.contract)] = mark
    if mix and mix.shares[1:]:
        return Hint(f"{words.mix(mix)} {words.mix_prospects(mix)}", is_exact=mix.whists.exact)
    sentence = f"{words.verdict(best)} {words.prospects(best)}"
    # A misère's figure is for a known discard, until the hidden one has been counted too.
    may_change = best.contract == MISERE and advice.progress < 1
    return Hint(
        sentence, marks, best.exact and not may_change, Declaration(best.discard, best.contract)
    )


def clean_lead_hint(words: PreferansPage, advice: Advice, state: State) -> Hint | None:
    """The lead with which the advice has proved this misère clean. No sample can improve on it."""
    best = advice.best
    is_clean = best.contract == MISERE and best.exact and best.chance.value == 1
    if not (is_clean and best.lead and best.discard == state.discard):
        return None
    sentence = words.say("Lead {card}: then you cannot be caught in any layout.", card=best.lead)
    return Hint(sentence, {best.lead: _best(words)}, is_exact=True)


def open_hint(words: PreferansPage, outcomes: Outcomes) -> Hint:
    """Under each card are declarer's tricks in the whole deal."""
    marks: dict[Act, Mark] = {
        card: Mark(
            str(tricks),
            words.say("declarer’s tricks: {n}", n=tricks),
            "best" if tricks == outcomes.tricks else "worse",
        )
        for card, tricks in outcomes.after.items()
    }
    legend = words.say("Under each card are his tricks after it.") if marks else ""
    return Hint(f"{words.open_result(outcomes.tricks)} {legend}", marks, is_exact=True)


def short_whists(words: PreferansPage, whists: float) -> str:
    return words.number(whists, 1 if abs(whists) < 1 else 0)


def _best(words: PreferansPage) -> Mark:
    return Mark("★", words.say("the best"), "best")


def _loss(words: PreferansPage, loss: Estimate) -> Mark:
    if loss.value < _LEAST_SHOWN:
        return Mark("0", words.say("loses nothing"), "close")
    if loss.low <= 0 and loss.value < LEAST_MISTAKE:
        return Mark("≈0", words.say("loses next to nothing"), "close")
    whists = short_whists(words, loss.value)
    spoken = words.say("loses in whists: {n}", n=whists)
    return Mark(f"−{whists}", spoken, "worse" if is_mistake(loss) else "close")
