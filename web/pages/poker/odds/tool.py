"""Outs, pot odds, and the worth of each way to play."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.core.numbers import read_sure_chance, read_whole
from cardprob.poker import Decision, Hand, Kind, find_outs, hits, read_hand
from cardprob.poker.outs import TARGETS, next_card_equity, showdown_equity
from cardprob.poker.pack import FLOP, TURN
from cardprob.poker.sums import read_sum
from cardprob.wording.language import Table
from web.pages.poker.base import PokerTool, Slot, read_sum_or_blank
from web.report import Report
from web.settings import Setting, one_of, read_switch
from web.view import Curves, Form, Sheet, View


class _Draw(NamedTuple):
    outs: int
    unseen: int
    to_come: int


class _Chances(NamedTuple):
    """Our chance if a call buys only the next card, and if it buys them all."""

    next_card: float
    all_cards: float
    draw: _Draw | None = None
    lines: Sequence[str] = ()


class Question(NamedTuple):
    chances: _Chances
    one_card: Decision
    all_in: Decision
    is_all_in: bool


class OddsTool(PokerTool[Question, None]):
    hands = {"ours": "6h5h", "board": "AhJh9c2s", "against": ""}
    fields = {
        "outs": Setting("9", read_whole),
        "unseen": Setting("47", read_whole),
        "cards": Setting("2", read_whole),
        "equity": Setting("25%", read_sure_chance),
        "pot": Setting("100", read_sum_or_blank),
        "bet": Setting("20", read_sum_or_blank),
        "implied": Setting("0", read_sum),
        "folds": Setting("30%", read_sure_chance),
    }
    settings = {
        "from": Setting("cards", one_of(("cards", "outs", "equity"))),
        "at_least": Setting(Kind.TWO_PAIR.value, one_of(TARGETS)),
        "with_bet": Setting("1", read_switch),
        "all_in": Setting("0", read_switch),
    }
    cleared = {
        "pot": "",
        "bet": "",
        "implied": "0",
        "folds": "0",
        "at_least": Kind.TWO_PAIR.value,
        "all_in": "0",
    }

    def read(self) -> Question | None:
        chances = self._chances()
        if not chances or self.blank("pot", "bet"):
            return None
        one_card, all_in = self._decision(chances.next_card), self._decision(chances.all_cards)
        return Question(chances, one_card, all_in, bool(self.setting("all_in")))

    def view(self, question: Question, _answer: None) -> View:
        words, (chances, one_card, all_in, is_all_in) = self.words, question
        spot, draw, lines = all_in if is_all_in else one_card, chances.draw, chances.lines
        bought = (
            [words.cards_bought(one_card, all_in, is_all_in=is_all_in)]
            if draw and draw.to_come > 1
            else []
        )
        hitting: list[Table] = [words.hitting_table(*draw), words.hits_table(*draw)] if draw else []
        worth = [words.values_table(spot), words.break_even_table(spot)]
        ends = [replace(spot, folds=folds).values for folds in (0, 1)]
        curves = [[values[name] for values in ends] for name in ("semi_bluff", "bluff", "check")]
        basis = [words.pot_odds(spot), words.decision_basis(spot), *lines, *bought]
        return View(
            Sheet(
                self.render("odds/verdict.html", spot=spot, bought=bought),
                self.render("odds/values.html", spot=spot, tables=worth),
                Curves([0, 100], curves, lambda x: f"{x:.0f}%", words.amount),
            ),
            Sheet(self.render("odds/outs.html", lines=lines, tables=hitting) if draw else ""),
            report=Report([*basis, words.call_or_fold(spot)], [*worth, *hitting[:1]]),
        )

    def form(self, fault: InputError | None) -> Form:
        below = self.render("odds/form.html", targets=TARGETS)
        return self.slots_form(below, fault, self.render("odds/above.html"))

    def prompt(self) -> str:
        return self.render("odds/prompt.html", has_chance=bool(self._chances()))

    def slots(self) -> dict[str, Slot]:
        say = self.words.say
        slots = {
            "ours": Slot(say("Our hand"), 2),
            "board": Slot(say("Board"), TURN),
            "against": Slot(say("His hand"), 2),
        }
        return slots if self.values["from"] == "cards" else {}

    def _chances(self) -> _Chances | None:
        """None until enough is entered."""
        if self.values["from"] == "cards":
            return self._from_cards(*(read_hand(self.values[name]) for name in self.hands))
        if self.values["from"] == "outs":
            return _hitting(_Draw(*self.numbers("outs", "unseen", "cards")))
        (chance,) = self.numbers("equity")
        return _Chances(chance, chance)

    def _from_cards(self, ours: Hand, board: Hand, against: Hand) -> _Chances | None:
        if len(ours) < 2 or len(board) < FLOP or len(against) == 1:
            return None
        outs = find_outs(ours, board, at_least=Kind(self.values["at_least"]), against=against)
        draw, lines = _Draw(outs.count, outs.unseen, outs.to_come), self.words.outs(outs)
        if not against:
            return _hitting(draw, lines)
        share = showdown_equity(ours, board, against)
        lines.append(self.words.showdown(share))
        return _Chances(next_card_equity(ours, board, against), share, draw, lines)

    def _decision(self, chance: float) -> Decision:
        (pot, bet, implied), (folds,) = self.sums("pot", "bet", "implied"), self.numbers("folds")
        return Decision(pot - bet * bool(self.setting("with_bet")), bet, chance, folds, implied)


def _hitting(draw: _Draw, lines: Sequence[str] = ()) -> _Chances:
    next_card, all_cards = (
        hits(draw.outs, draw.unseen, cards).at_least(1).value
        for cards in (min(draw.to_come, 1), draw.to_come)
    )
    return _Chances(next_card, all_cards, draw, lines)
