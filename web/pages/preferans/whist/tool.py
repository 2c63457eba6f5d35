"""A defender's ten cards and the contract in; the worth of each call out."""

from cardprob.core.errors import InputError
from cardprob.core.jobs import Job
from cardprob.preferans.rules.whisting import is_checked
from cardprob.preferans.engine.situation import Situation
from cardprob.preferans.engine.unseen.trials import USUAL_DEALS
from cardprob.preferans.engine.unseen.whists import Whisting, before_the_whist, whists_in
from cardprob.preferans.rules.whisting import Whist, has_choice, open_whists, speaker
from web.pages.preferans.contract import CONTRACT, ContractTool
from web.report import Report
from web.settings import Setting, one_of
from web.view import Form, Sheet, View


class WhistTool(ContractTool[Situation, Whisting]):
    settings = {**CONTRACT, "partner": Setting("", one_of(["", *Whist]))}
    cleared = {"partner": ""}

    def read(self) -> Situation | None:
        if not (reading := self.whole_hand()) or not self.has_cards:
            return None
        return before_the_whist(reading.cards, partner=self._partner, **self.known())

    def job(self, situation: Situation) -> Job[Whisting]:
        return whists_in(situation, USUAL_DEALS)

    def view(self, situation: Situation, answer: Whisting | None) -> View:
        if answer is None:
            return self.waiting()
        words, forecast, (declarer, contract) = self.words, answer.forecast, situation.declared
        verdict = self.render(
            "whist/verdict.html",
            answer=answer,
            situation=situation,
            low_cards=self.reading().low_cards,
            plays="play" in self.host.tools,
        )
        lines = [
            f"{words.hand(situation.hand)}; {words.seat(situation.seat)}",
            f"{words.who_plays(declarer, contract)}; {words.rules(situation.rules)}",
            words.say("Talon: {cards}", cards=words.cards(situation.talon)),
            *words.given(situation.given),
            words.whist_verdict(answer),
            *words.doubts(answer),
            *words.outlook(forecast),
            words.deals_basis(forecast),
        ]
        return View(
            Sheet(verdict),
            Sheet(self.render("forecast.html", forecast=forecast)),
            report=Report(lines, [words.calls_table(answer), words.shares_table(forecast)]),
        )

    def form(self, fault: InputError | None) -> Form:
        own = self.render("whist/form.html", calls=self._partners_calls, chosen=self._partner or "")
        return self.contract_form(fault, own)

    def leads_to(self, tool: str) -> dict[str, str] | None:
        if tool != "play" or len(self.reading().cards) != self.size:
            return None
        link = {name: text for name, text in self.link.items() if name != "partner"}
        if self._partner in (Whist.PASS, Whist.HALF):
            link["whists"] = "whist.pass" if self._speaks_first else "pass.whist"
        return link

    @property
    def _speaks_first(self) -> bool:
        return self.setting("seat") is speaker(self.setting("declarer"), 0)

    @property
    def _partners_calls(self) -> list[str]:
        """The empty one is for a partner who has yet to speak."""
        rules, contract = self.rules, self.setting("contract")
        if self.declares or is_checked(rules, contract) or not has_choice(rules, contract):
            return []
        if self._speaks_first:
            return ["", *[Whist.HALF] * (Whist.HALF in open_whists(rules, contract, [Whist.PASS]))]
        return [Whist.PASS, Whist.WHIST]

    @property
    def _partner(self) -> Whist | None:
        calls, chosen = self._partners_calls, self.values["partner"]
        call = chosen if chosen in calls else next(iter(calls), "")
        return Whist(call) if call else None
