"""Outs, pot odds, and the worth of each way to play."""

from dataclasses import replace
from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.core.jobs import Job
from cardprob.core.numbers import read_sure_chance, read_whole
from cardprob.poker import Decision, Hand, Kind, Range, find_outs, hits, prospects, read_hand
from cardprob.poker.facing_a_bet import Prospects
from cardprob.poker.outs import TARGETS
from cardprob.poker.pack import FLOP, NO_CARDS, RIVER
from cardprob.poker.pots.table import Held
from cardprob.poker.range_notation import read_opponent, read_player
from cardprob.poker.sums import read_sum
from cardprob.wording.language import Table
from web.pages.poker.base import PokerTool, Slot, read_sum_or_blank
from web.report import Report
from web.settings import Setting, one_of, read_switch
from web.view import Curves, Form, Sheet, View


class _Cards(NamedTuple):
    ours: Hand
    board: Hand
    against: Hand | Range | None


class _Draw(NamedTuple):
    outs: int
    unseen: int
    to_come: int

    def chance(self, cards: int) -> float:
        return hits(self.outs, self.unseen, min(cards, self.to_come)).at_least(1).value


# Where our chance comes from. The sums are no part of it, so typing them restarts no count.
Question = _Cards | _Draw | float


class OddsTool(PokerTool[Question, Prospects]):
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
        source = self._source()
        return None if self.blank("pot", "bet") else source

    def job(self, question: Question) -> Job[Prospects] | None:
        return prospects(*question) if isinstance(question, _Cards) else None

    def view(self, question: Question, found: Prospects | None) -> View:
        words, is_all_in, spot = self.words, bool(self.setting("all_in")), self._decision()
        draw: _Draw | None = None
        lines: list[str] = []
        notes: list[str] = []
        if isinstance(question, _Cards):
            if not found:
                return self.waiting()
            if found.sampled:
                return View(Sheet(self.render("odds/early.html", spot=spot, chance=found.sampled)))
            chances = found.next_card, found.all_cards
            draw, lines = self._outs(question)
            notes = [words.opponent(found, question.board)]
        elif isinstance(question, _Draw):
            draw, chances = question, (question.chance(1), question.chance(question.to_come))
        else:
            chances = question, question
        one_card, all_in = (replace(spot, equity=chance) for chance in chances)
        spot = all_in if is_all_in else one_card
        notes += words.cards_bought(one_card, all_in, is_all_in=is_all_in)
        hitting: list[Table] = [words.hitting_table(*draw), words.hits_table(*draw)] if draw else []
        worth = [words.values_table(spot), words.break_even_table(spot)]
        ends = [replace(spot, folds=folds).values for folds in (0, 1)]
        curves = [[values[name] for values in ends] for name in ("semi_bluff", "bluff", "check")]
        basis = [words.pot_odds(spot), words.decision_basis(spot), *lines, *notes]
        return View(
            Sheet(
                self.render("odds/verdict.html", spot=spot, notes=notes),
                self.render("odds/values.html", spot=spot, tables=worth),
                Curves([0, 100], curves, lambda x: f"{x:.0f}%", words.amount),
            ),
            Sheet(self.render("odds/outs.html", lines=lines, tables=hitting) if draw else ""),
            report=Report([words.call_or_fold(spot), *basis], [*worth, *hitting[:1]]),
        )

    def form(self, fault: InputError | None) -> Form:
        as_range = self.is_range("against") if self.editing == "against" else None
        counts_kinds = self.is_range("against") or self.blank("against")
        below = self.render(
            "odds/form.html", targets=TARGETS, as_range=as_range, counts_kinds=counts_kinds
        )
        return self.slots_form(below, fault, self.render("odds/above.html"))

    def prompt(self) -> str:
        return self.render("odds/prompt.html", has_chance=self._source() is not None)

    def slots(self) -> dict[str, Slot]:
        say = self.words.say
        slots = {
            "ours": Slot(say("Our hand"), 2),
            "board": Slot(say("Board"), RIVER),
            "against": Slot(say("His hand"), 0 if self.is_range("against") else 2),
        }
        return slots if self.values["from"] == "cards" else {}

    def held(self, name: str) -> Held:
        return read_player(self.values[name]) if name == "against" else super().held(name)

    def _source(self) -> Question | None:
        """None until enough is entered."""
        if self.values["from"] == "outs":
            return _Draw(*self.numbers("outs", "unseen", "cards"))
        if self.values["from"] == "equity":
            return float(*self.numbers("equity"))
        ours, board = read_hand(self.values["ours"]), read_hand(self.values["board"])
        against = read_opponent(self.values["against"])
        half_given = isinstance(against, Hand) and len(against) == 1
        if len(ours) < 2 or 0 < len(board) < FLOP or half_given:
            return None
        return _Cards(ours, board, against)

    def _outs(self, cards: _Cards) -> tuple[_Draw | None, list[str]]:
        """There are outs on the flop and the turn."""
        if not FLOP <= len(cards.board) < RIVER:
            return None, []
        against = cards.against if isinstance(cards.against, Hand) else NO_CARDS
        at_least = Kind(self.values["at_least"])
        outs = find_outs(cards.ours, cards.board, at_least=at_least, against=against)
        return _Draw(outs.count, outs.unseen, outs.to_come), self.words.outs(outs)

    def _decision(self) -> Decision:
        (pot, bet, implied), (folds,) = self.sums("pot", "bet", "implied"), self.numbers("folds")
        return Decision(pot - bet * bool(self.setting("with_bet")), bet, 0, folds, implied)
