"""Outs, pot odds, and the worth of each way to play."""

from dataclasses import replace

from cardprob.core.errors import InputError
from cardprob.core.numbers import read_number, read_sure_chance, read_whole
from cardprob.poker import Decision, Kind, equity, find_outs, hits, read_hand
from cardprob.poker.outs import TARGETS
from cardprob.poker.pack import FLOP, TURN
from cardprob.wording.language import Table
from web.pages.poker.tool import PokerTool
from web.report import Report
from web.settings import Setting, one_of, read_switch
from web.widgets.curves import Drawing


class OddsTool(PokerTool):
    hands = {"ours": "6h5h", "board": "AhJh9c2s", "against": ""}
    fields = {
        "outs": Setting("9", read_whole),
        "unseen": Setting("47", read_whole),
        "cards": Setting("2", read_whole),
        "equity": Setting("25%", read_sure_chance),
        "pot": Setting("100", read_number),
        "bet": Setting("20", read_number),
        "implied": Setting("0", read_number),
        "folds": Setting("30%", read_sure_chance),
    }
    settings = {
        "from": Setting("cards", one_of(("cards", "outs", "equity"))),
        "at_least": Setting(Kind.TWO_PAIR.value, one_of(TARGETS)),
        "with_bet": Setting("1", read_switch),
        "all_in": Setting("0", read_switch),
    }

    def draw(self) -> None:
        say, problem = self.words.say, None
        self.screen.form.html = self.render("odds/form.html", targets=TARGETS)
        try:
            self.unreadable = False
            self._answer()
        except InputError as error:
            self.show_problem(problem := error)
        slots = {
            "ours": (say("Our hand"), 2),
            "board": (say("Board"), TURN),
            "against": (say("His hand"), 2),
        }
        self.draw_slots(slots if self.values["from"] == "cards" else {}, problem)

    def _answer(self) -> None:
        words, screen, lines, draw = self.words, self.screen, [], None
        share: float | None = None
        if self.values["from"] == "cards":
            ours, board, against = (read_hand(self.values[name]) for name in self.hands)
            if len(ours) < 2 or len(board) < FLOP or len(against) == 1:
                screen.clear_answer(self.render("odds/prompt.html"))
                return
            outs = find_outs(ours, board, at_least=Kind(self.values["at_least"]), against=against)
            lines, draw = words.outs(outs), (outs.count, outs.unseen, outs.to_come)
            if against:
                share = equity([ours, against], board=board).result().players[0].equity.value
                lines.append(words.showdown(share))
        elif self.values["from"] == "outs":
            draw = tuple(self.numbers("outs", "unseen", "cards"))
        spot = self._decision(self._chance(draw) if share is None else share)
        chances: list[Table] = [words.hitting_table(*draw), words.hits_table(*draw)] if draw else []
        worth = [words.values_table(spot), words.break_even_table(spot)]
        screen.first.show(
            self.render("odds/verdict.html", spot=spot),
            self.render("odds/values.html", spot=spot, tables=worth),
        )
        ends = [replace(spot, folds=folds).values for folds in (0, 1)]
        curves = [[values[name] for values in ends] for name in ("semi_bluff", "bluff", "check")]
        screen.first.draw(Drawing([0, 100], curves, lambda x: f"{x:.0f}%", words.amount))
        screen.second.show(
            self.render("odds/outs.html", lines=lines, tables=chances) if draw else ""
        )
        self.report = Report(
            [words.pot_odds(spot), words.decision_basis(spot), *lines], [*worth, *chances[:1]]
        )

    def _chance(self, draw: tuple[int, ...] | None) -> float:
        """A call buys one card, unless it puts a player all in."""
        if not draw:
            return float(*self.numbers("equity"))
        outs, unseen, cards = draw
        return (
            hits(outs, unseen, cards if self.setting("all_in") else min(cards, 1)).at_least(1).value
        )

    def _decision(self, chance: float) -> Decision:
        pot, bet, implied, folds = self.numbers("pot", "bet", "implied", "folds")
        return Decision(pot - bet * bool(self.setting("with_bet")), bet, chance, folds, implied)
