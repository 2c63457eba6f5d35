"""The one sentence on the cloth: what to do next, what the engine thinks, or how the deal ended."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Any

from cardprob.preferans import Analysis, Declaration, Kind, Seat, State, Whist
from cardprob.preferans.engine import is_forced
from cardprob.preferans.rules import MISERE, Act
from cardprob.preferans.study import Review, is_advised, is_mistake
from cardprob.wording.preferans.deal import capitalised
from cardprob.wording.preferans.why import why_not
from web.pages.preferans.base import PreferansPage
from web.pages.preferans.felt.choosing import Choosing, Panel
from web.pages.preferans.felt.hints import (
    Hint,
    advice_hint,
    analysis_hint,
    clean_lead_hint,
    open_hint,
    short_whists,
)
from web.pages.preferans.felt.staging import wants_talon
from web.pages.preferans.table.sitting import Mode, Sitting, last_decision, next_act
from web.pages.preferans.table.work import Task, Tasks, advice_task, decision_task

_DEALS = attrgetter("deals")
_is_advised = lru_cache(maxsize=8)(is_advised)  # The cloth is drawn many times.


@dataclass(frozen=True)
class Narration:
    """`found` gives a task's latest answer, or None."""

    words: PreferansPage
    sitting: Sitting
    choosing: Choosing
    tasks: Tasks
    found: Callable[[Task | None], Any]
    shows_figures: bool

    def hint(self) -> Hint:
        if asked := self._asked_for():
            return Hint(asked)
        if not self.sitting.moment.turn:
            hint = Hint(self._result())
        else:
            hint = (self.shows_figures and self._figures()) or Hint(self._prompt())
        if not (blame := self.coaching()):
            return hint
        sequel = self._prompt() if self.sitting.moment.turn else hint.sentence
        return hint._replace(sentence=f"{blame} {sequel}", tone="wrong", is_exact=None)

    def coaching(self) -> str:
        """Nothing, unless his last decision was a mistake."""
        analysis, last = self.found(self.tasks.coaching), last_decision(self.sitting)
        return self._blame(analysis, last[1]) if analysis and last else ""

    @cached_property
    def review(self) -> Review | None:
        """With what the moments that he has opened have added to it."""
        review: Review | None = self.found(self.tasks.review)
        for each in review.decisions if review else ():
            own: Analysis | None = each.analysis and self.found(decision_task(each))
            if review and own and each.analysis and own.progress == 1:
                review = review.with_analysis(each.number, max(own, each.analysis, key=_DEALS))
        return review

    def _asked_for(self) -> str:
        """Something that the reader must tap before the deal can go on."""
        say, moment = self.words.say, self.sitting.moment
        if self.choosing.panel is Panel.CLAIM:
            return say("Tap how many tricks each player takes in the whole deal.")
        if moment.turn and moment.awaits_talon and self.choosing.panel is not Panel.TALON:
            return say("Tap the card of the talon that is turned for this trick.")
        if wants_talon(moment) or self.choosing.panel is Panel.TALON:
            if self.choosing.picked:
                return say("Now tap the second card of the talon.")
            return say("Tap the two cards of the talon.")
        return ""

    def _figures(self) -> Hint | None:
        words, found, tasks = self.words, self.found, self.tasks
        if advice := found(tasks.advice):
            return advice_hint(words, advice, self.sitting.moment)
        if clean := self._clean_lead():
            return clean
        if outcomes := found(tasks.outcomes):
            return open_hint(words, outcomes)
        if not ((analysis := self.analysis()) and analysis.choices):
            return None
        hint = analysis_hint(words, analysis)
        if (guessing := found(tasks.guessing)) and guessing.guesses_now:
            hint = hint._replace(sentence=f"{words.dilemma(guessing)} {hint.sentence}")
        for made in next_act(self.sitting) if self.sitting.mode is Mode.STUDY else ():
            return self._judged(hint, analysis, made)
        return hint

    def _clean_lead(self) -> Hint | None:
        moment, seat = self.sitting.moment, self.sitting.seat
        if moment.played or moment.contract != MISERE or not self.tasks.analysis:
            return None
        advice = self.found(advice_task(moment.until(len(moment.acts) - 1), seat, None))
        return clean_lead_hint(self.words, advice, moment) if advice else None

    def analysis(self) -> Analysis | None:
        """Of this moment. Until it has its own, the review's will do."""
        own: Analysis | None = self.found(self.tasks.analysis or self.tasks.bids)
        if not ((review := self.review) and self.tasks.analysis and next_act(self.sitting)):
            return own
        at = self.sitting.at
        known = next((d.analysis for d in review.decisions if len(d.state.acts) == at), None)
        return own if own and (not known or own.deals >= known.deals) else known

    def _judged(self, hint: Hint, analysis: Analysis, made: Act) -> Hint:
        """With a word on what the player really did."""
        say, option, moment = self.words.say, analysis.of(made), self.sitting.moment
        if not option:
            return hint
        facts = {"player": self._on_turn(), "made": self.words.act(made)}
        if is_forced(moment):
            return Hint(say("{player}: {made}, with nothing to decide.", **facts))
        if blame := self._blame(analysis, made):
            sentence = f"{facts['player']}: {blame} {why_not(analysis, made, self.words)}"
            return hint._replace(sentence=sentence.strip(), tone="wrong")
        if option.equals == analysis.choices[0].equals:
            praise = say("{player}: {made} is the best choice.", **facts)
        elif is_mistake(option.loss):
            praise = say("{player}: {made} follows the advice for twelve cards.", **facts)
        else:
            best = self.words.acts(analysis.choices[0].equals)
            praise = say("{player}: {made} is about as good as {best}.", best=best, **facts)
        return hint._replace(sentence=praise, tone="right")

    def _blame(self, analysis: Analysis, made: Act) -> str:
        """As in the review, a declaration that follows the advice for twelve cards gets none."""
        words, option = self.words, analysis.of(made)
        if not (option and is_mistake(option.loss)):
            return ""
        if isinstance(made, Declaration) and _is_advised(analysis.state, made):
            return ""
        blame = words.say_n(
            "{made} is a mistake that costs about {cost} whist; better is {best}.",
            "{made} is a mistake that costs about {cost} whists; better is {best}.",
            max(round(option.loss.value), 1),
            made=words.act(made),
            cost=short_whists(words, option.loss.value),
            best=words.acts(analysis.choices[0].equals),
        )
        return blame if self.sitting.mode is Mode.STUDY else capitalised(blame)

    def _prompt(self) -> str:
        say, sitting, moment = self.words.say, self.sitting, self.sitting.moment
        assert moment.turn
        kind, player = moment.turn.kind, self._on_turn()
        if sitting.is_readers_turn and sitting.mode is not Mode.STUDY:
            return self._own_prompt(moment, kind)
        if sitting.mode is Mode.PLAY:
            if not sitting.is_at_end:
                return say("This is an earlier moment. Tap » to go back to the game.")
            if moment.lies_open and moment.lone_whister and self._has_passed():
                return say("You have passed, so the whister plays your cards too.")
            return say("{player} is thinking…", player=player)
        if (
            kind is Kind.DECLARATION
            and sitting.mode is Mode.STUDY
            and moment.held(moment.turn.seat)
        ):
            return say("{player}: tap two cards to discard, and then the contract.", player=player)
        return {
            Kind.CALL: say("{player}: tap the call that is made.", player=player),
            Kind.DECLARATION: say("{player}: tap the contract that is named.", player=player),
            Kind.WHIST: say("{player}: whist or pass?", player=player),
            Kind.OPENING: say("{player}: open or closed play?", player=player),
            Kind.CARD: say("{player}: tap the card that falls.", player=player),
        }[kind]

    def _has_passed(self) -> bool:
        sitting, moment = self.sitting, self.sitting.moment
        return not sitting.sits_out and sitting.seat not in (moment.declarer, moment.lone_whister)

    def _own_prompt(self, moment: State, kind: Kind) -> str:
        say = self.words.say
        if kind is Kind.CARD and moment.to_play is not self.sitting.seat:
            return say("You play for your partner too. Choose his card.")
        if kind is Kind.DECLARATION and self.choosing.picked[1:]:
            return say("Now name the contract.")
        if kind is Kind.WHIST:
            declarer, contract = moment.declared
            if Whist.HALF in moment.whists:
                return say("Your partner takes half. Do you whist after all?")
            facts = {"player": self._name(declarer), "contract": contract}
            return say("{player} plays {contract}. Do you whist?", **facts)
        return {
            Kind.CALL: say("It is your call."),
            Kind.DECLARATION: say("The talon is yours. Tap two cards to discard."),
            Kind.OPENING: say("Do you play open or closed?"),
            Kind.CARD: say("It is your turn.") if moment.table.laid else say("It is your lead."),
        }[kind]

    def _on_turn(self) -> str:
        moment = self.sitting.moment
        assert moment.turn
        return self._name(moment.to_play if moment.turn.kind is Kind.CARD else moment.turn.seat)

    def _name(self, seat: Seat) -> str:
        return capitalised(self.words.name_at(self.sitting.record, seat))

    def _result(self) -> str:
        words, sitting, moment = self.words, self.sitting, self.sitting.moment
        assert moment.score
        if sitting.mode is not Mode.STUDY:
            net = words.balance(moment.score.net[sitting.seat - 1])
            sequel = words.say("Your result in whists: {net}.", net=net) * (not sitting.sits_out)
        elif sitting.line:
            sequel = ""
        elif self.review:
            sequel = words.review_verdict(sitting.record, self.review)
        else:
            sequel = words.say("Looking for mistakes…")
        return f"{outcome(words, moment)} {sequel}".strip()


def outcome(words: PreferansPage, deal: State) -> str:
    """How a finished deal ended."""
    assert deal.score
    if deal.is_all_pass:
        return words.say("The all-pass is over.")
    if deal.declaration == Declaration(deal.discard, None):
        return words.say("Declarer concedes three down.")
    declarer, contract = deal.declared
    if not deal.score.tricks and "half" in deal.whists:
        return words.say("After a half-whist, {contract} scores without play.", contract=contract)
    if not deal.score.tricks:
        return words.say("Nobody whists, so {contract} is not played.", contract=contract)
    down = contract.undertricks(deal.score.tricks[declarer - 1])
    if contract == MISERE and down:
        return words.say_n(
            "The misère is caught, with {n} trick.", "The misère is caught, with {n} tricks.", down
        )
    if down:
        return words.say_n(
            "{contract} goes down by {n} trick.",
            "{contract} goes down by {n} tricks.",
            down,
            contract=contract,
        )
    if contract == MISERE:
        return words.say("The misère is made.")
    return words.say("{contract} is made.", contract=contract)
