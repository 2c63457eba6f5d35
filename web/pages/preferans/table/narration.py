"""The one sentence on the cloth: what to do next, what the engine thinks, or how the deal ended."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cardprob.preferans import Analysis, Declaration, Kind, Option, Seat, State
from cardprob.preferans.engine import is_forced
from cardprob.preferans.rules import Act
from cardprob.preferans.study import Review, is_mistake
from cardprob.wording.preferans.deal import capitalised
from web.pages.preferans.base import PreferansPage
from web.pages.preferans.felt.choosing import Choosing, Panel
from web.pages.preferans.felt.hints import Hint, advice_hint, analysis_hint, open_hint, short_whists
from web.pages.preferans.felt.staging import wants_talon
from web.pages.preferans.table.sitting import Mode, Sitting, last_decision, next_act
from web.pages.preferans.table.work import Task, Tasks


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
            return Hint(self._review() or self._result())
        hint = (self.shows_figures and self._figures()) or Hint(self._prompt())
        return hint._replace(sentence=blame, tone="wrong") if (blame := self.coaching()) else hint

    def coaching(self) -> str:
        """Nothing, unless his last decision was a mistake."""
        analysis, last = self.found(self.tasks.coaching), last_decision(self.sitting)
        if not (analysis and last and (option := analysis.of(last[1])) and is_mistake(option.loss)):
            return ""
        return self.words.say(
            "{made} was a mistake. It costs about {cost} in whists; better was {best}.",
            **self._compared(analysis, option, last[1]),
        )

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

    def analysis(self) -> Analysis | None:
        """Of this moment. Until it has its own, the review's will do."""
        own: Analysis | None = self.found(self.tasks.analysis or self.tasks.bids)
        review: Review | None = self.found(self.tasks.review)
        if not (review and self.tasks.analysis and next_act(self.sitting)):
            return own
        at = self.sitting.at
        known = next((d.analysis for d in review.decisions if len(d.state.acts) == at), None)
        return own if own and (not known or own.deals >= known.deals) else known

    def _judged(self, hint: Hint, analysis: Analysis, made: Act) -> Hint:
        """With a word on what the player really did."""
        say, option, moment = self.words.say, analysis.of(made), self.sitting.moment
        if not option or is_forced(moment):
            return hint
        facts = {"player": self._on_turn(), **self._compared(analysis, option, made)}
        if is_mistake(option.loss):
            blame = say("{player}: {made} is a mistake that costs about {cost} in whists.", **facts)
            # A reason that sets the best act against a third one would only confuse here.
            explains = analysis.reason and made in analysis.reason.rival
            better = hint.sentence if explains else self.words.recommendation(analysis)
            return hint._replace(sentence=f"{blame} {better}", tone="wrong")
        if option.equals == analysis.choices[0].equals:
            praise = say("{player}: {made} is the best choice.", **facts)
        else:
            praise = say("{player}: {made} is about as good as {best}.", **facts)
        return hint._replace(sentence=praise, tone="right")

    def _compared(self, analysis: Analysis, option: Option, made: Act) -> dict[str, str]:
        words = self.words
        best, cost = words.acts(analysis.choices[0].equals), short_whists(words, option.loss.value)
        return {"made": words.act(made), "best": best, "cost": cost}

    def _prompt(self) -> str:
        say, sitting, moment = self.words.say, self.sitting, self.sitting.moment
        assert moment.turn
        kind, player = moment.turn.kind, self._on_turn()
        if sitting.is_readers_turn and sitting.mode is not Mode.STUDY:
            return self._own_prompt(moment, kind)
        if sitting.mode is Mode.PLAY:
            if not sitting.is_at_end:
                return say("This is an earlier moment. Tap » to go back to the game.")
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

    def _own_prompt(self, moment: State, kind: Kind) -> str:
        say = self.words.say
        if kind is Kind.CARD and moment.to_play is not self.sitting.seat:
            return say("You play for your partner too. Choose his card.")
        if kind is Kind.DECLARATION and self.choosing.picked[1:]:
            return say("Now name the contract.")
        return {
            Kind.CALL: say("It is your call."),
            Kind.DECLARATION: say("The talon is yours. Tap two cards to discard."),
            Kind.WHIST: say("Do you whist?"),
            Kind.OPENING: say("Do you play open or closed?"),
            Kind.CARD: say("It is your turn.") if moment.table.laid else say("It is your lead."),
        }[kind]

    def _on_turn(self) -> str:
        moment = self.sitting.moment
        assert moment.turn
        return self._name(moment.to_play if moment.turn.kind is Kind.CARD else moment.turn.seat)

    def _name(self, seat: Seat) -> str:
        return capitalised(self.words.name_at(self.sitting.record, seat))

    def _review(self) -> str:
        if self.sitting.mode is not Mode.STUDY or self.sitting.line:
            return ""
        if review := self.found(self.tasks.review):
            return self.words.review_verdict(self.sitting.record, review)
        return self.words.say("Looking for mistakes…")

    def _result(self) -> str:
        words, sitting, moment = self.words, self.sitting, self.sitting.moment
        assert moment.score
        net = words.balance(moment.score.net[sitting.seat - 1])
        own = words.say("Your result in whists: {net}.", net=net)
        return outcome(words, moment) + ("" if sitting.mode is Mode.STUDY else f" {own}")


def outcome(words: PreferansPage, deal: State) -> str:
    """How a finished deal ended."""
    assert deal.score
    if deal.is_all_pass:
        return words.say("The all-pass is over.")
    if deal.declaration == Declaration(deal.discard, None):
        return words.say("Declarer concedes three down.")
    declarer, contract = deal.declared
    name = capitalised(words.contract(contract))
    if not deal.score.tricks and "half" in deal.whists:
        return words.say("After a half-whist, {contract} scores without play.", contract=contract)
    if not deal.score.tricks:
        return words.say("Nobody whists, so {contract} is not played.", contract=contract)
    if down := contract.undertricks(deal.score.tricks[declarer - 1]):
        return words.say_n(
            "{contract} goes down by {n} trick.",
            "{contract} goes down by {n} tricks.",
            down,
            contract=name,
        )
    return words.say("{contract} is made.", contract=name)
