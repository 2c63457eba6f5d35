"""The cards are tapped in as they fall, and each of the player's own gets its worth."""

from dataclasses import replace

from cardprob.core.errors import InputError
from cardprob.core.jobs import Job
from cardprob.preferans import Hand, Seat, read_card
from cardprob.preferans.notation import read_cards, read_play
from cardprob.preferans.rules.pack import NO_CARDS, PACK, TALON, TRICKS, TWELVE
from cardprob.preferans.notation.records import write_record
from cardprob.preferans.notation.records.record import recorded
from cardprob.preferans.engine.situation import Situation
from cardprob.preferans.engine.unseen.cards import Playing, before_a_card, cards_in, legal_groups
from cardprob.preferans.engine.unseen.trials import USUAL_DEALS
from cardprob.preferans.rules.whisting import has_choice
from cardprob.preferans.notation.whists import read_whists
from web.pages.preferans.contract import CONTRACT, PAIR, ContractTool
from web.pages.preferans.editor import toggled
from web.report import Report
from web.settings import Setting
from web.view import Form, Sheet, View


class PlayTool(ContractTool[Situation, Playing]):
    settings = {
        **CONTRACT,
        "discard": PAIR,
        "whists": Setting("", read_whists),
        "shown": Setting("", lambda text: read_cards(text).cards if text else NO_CARDS),
        "play": Setting("", read_play),
    }
    cleared = dict.fromkeys(("discard", "whists", "shown", "play"), "")

    _refusal: InputError | None = None  # Of the last card tapped.

    @property
    def pair(self) -> str:
        return "discard" if self.declares else "talon"

    @property
    def size(self) -> int:
        return TWELVE if self.declares else TRICKS

    def read(self) -> Situation | None:
        if not (reading := self.whole_hand()) or not self.has_cards:
            return None
        if reading.low_cards:
            raise InputError("In the play every card is named: write no x.")
        known, shown = self.known(), self.setting("shown")
        if len(known["talon"]) < TALON:
            known["talon"] = NO_CARDS  # Declarer needs it only for the review.
        return before_a_card(
            reading.cards,
            discard=self.setting("discard") if self.declares else NO_CARDS,
            shown=shown if len(shown) >= TRICKS else NO_CARDS,
            whists=self.setting("whists") if has_choice(self.rules, known["contract"]) else (),
            played=self.setting("play"),
            **known,
        )

    def job(self, situation: Situation) -> Job[Playing]:
        return cards_in(situation, USUAL_DEALS)

    def view(self, situation: Situation, answer: Playing | None) -> View:
        words, (declarer, contract) = self.words, situation.declared
        turn, is_over = Seat(situation.table.turn + 1), len(situation.table.winners) == TRICKS
        own = Hand(card for group in legal_groups(situation) for card in group)
        theirs = situation.shown_by(turn) or situation.unseen | (situation.talon - situation.hand)
        table = self.render(
            "play/table.html",
            situation=situation,
            answer=answer,
            turn=None if is_over else turn,
            cards=situation.held if turn is situation.seat else theirs - Hand(situation.played),
            legal=own,
            worths={card: w for w in answer.cards for card in w.choice} if answer else {},
            refusal=self._refusal,
            reviews="review" in self.host.tools,
            is_whole=_is_whole(situation),
            has_choice=has_choice(situation.rules, contract),
            talon=self.setting("talon"),
        )
        if answer is None:
            return View(Sheet(table))
        lines = [
            f"{words.hand(situation.held)}; {words.seat(situation.seat)}",
            f"{words.who_plays(declarer, contract)}; {words.rules(situation.rules)}",
            words.say("Played: {cards}", cards=" ".join(map(words.card, situation.played)) or "—"),
            *words.given(situation.given),
            words.card_verdict(answer),
            *words.outlook(answer.forecast),
            words.deals_basis(answer.forecast),
        ]
        forecast = "" if is_over else self.render("forecast.html", forecast=answer.forecast)
        tables = [words.cards_table(answer)] if answer.cards else []
        return View(Sheet(table), Sheet(forecast), report=Report(lines, tables))

    def form(self, fault: InputError | None) -> Form:
        seat, declarer = self.setting("seat"), self.setting("declarer")
        own = self.render(
            "play/form.html",
            has_choice=has_choice(self.rules, self.setting("contract")),
            open_seat=Situation.open_seat(seat, declarer),
            shown=self.setting("shown"),
            others=Hand(PACK) - self.reading().cards - self.setting("talon"),
        )
        return self.contract_form(fault, own)

    def complaint(self, fault: InputError) -> str:
        """A change to the question may have made a card impossible, and it can be taken back."""
        return self.render("play/fault.html", usual=super().complaint(fault))

    def act(self, name: str, value: str) -> None:
        played, self._refusal = self.setting("play"), None
        if name == "card" and self.question:
            try:
                played = replace(self.question, played=(*played, read_card(value))).played
            except InputError as refusal:
                self._refusal = refusal
        elif name == "undo":
            played = played[:-1]
        elif name == "shown":
            self.values[name] = str(toggled(self.setting(name), value))
        else:
            super().act(name, value)
        self.values["play"] = ".".join(map(str, played))

    def leads_to(self, tool: str) -> dict[str, str] | None:
        seen = self.question
        if tool == "review" and seen and len(seen.table.winners) == TRICKS and _is_whole(seen):
            return {"record": write_record(recorded(seen))}
        return None


def _is_whole(seen: Situation) -> bool:
    """A record needs the talon and the defenders' calls, which the play can do without."""
    return bool(seen.talon and (seen.whists or not has_choice(seen.rules, seen.declared[1])))
