"""What lies on the table, and what each tap does to it."""

from dataclasses import replace
from random import Random

from cardprob.core.cards import Card
from cardprob.preferans import Deal, Hand, Rules, Seat, read_card
from cardprob.preferans.notation import read_game, read_seat
from cardprob.preferans.rules import TALON
from cardprob.preferans.solver import deal_out
from web.pages.preferans.felt.choosing import Choosing, Panel
from web.pages.preferans.felt.staging import wants_talon
from web.pages.preferans.table.dealing import Dealing
from web.pages.preferans.table.ending import Ending
from web.pages.preferans.table.links import Laid, opened
from web.pages.preferans.table.sitting import Mode, Sitting, last_decision, only_card


class Desk:
    """A method `on_NAME` answers the control of that name. It may raise `InputError`."""

    def __init__(self, laid: Laid) -> None:
        self.laid, self.choosing = laid, Choosing()
        self.before: Sitting | None = None  # The deal before a change that erased something.
        self.is_starting = False  # The ways to begin are shown, in place of the deal.
        self.finishes = False  # The engine plays the reader's cards too.
        self.deals = self.versions = 0  # The second also counts each change that Back should undo.

    def begin(self, laid: Laid) -> None:
        """Another deal."""
        self.deals, self.versions = self.deals + 1, self.versions + 1
        self.laid, self.is_starting = Laid(), False
        self.change(laid)

    def change(self, laid: Laid) -> None:
        """The same deal, changed. If that erases anything, there is a way back."""
        old = self.laid.sitting
        erases = bool(laid.sitting and old and laid.sitting.loses_acts_of(old))
        self.versions += erases
        self.laid, self.before = laid, old if erases else None
        self.choosing, self.finishes = Choosing(), False

    def enter(self, dealing: Dealing | None) -> None:
        """Shows the picker in place of the deal, or the deal again."""
        is_blank = self.laid.dealing and self.laid.dealing.amended and self.laid.dealing.asks_seat
        laid = Laid() if is_blank else self.laid
        self.laid, self.is_starting = laid._replace(dealing=dealing), False

    def write(self, text: str, rules: Rules) -> None:
        """The hand in the picker has changed. `rules` are for a new deal."""
        if dealing := self.laid.dealing:
            dealing.write(text)
            if sitting := dealing.sitting(rules):
                (self.change if dealing.amended else self.begin)(Laid(sitting))

    def shuffle(self, rules: Rules) -> None:
        if dealing := self.laid.dealing:
            dealing.texts = dict(
                zip(Seat, map(str, deal_out(dealing.hands, Random())), strict=True)
            )
            self.write(dealing.texts[dealing.seat], rules)

    # Acts.

    def on_card(self, value: str) -> None:
        sitting, ending, _ = self.laid
        if ending:
            self.change(Laid(ending=ending.after(read_card(value))))
        elif sitting and (wants_talon(sitting.moment) or self.choosing.panel is Panel.TALON):
            self._name_talon(sitting, read_card(value))
        else:
            self._move("card", value)

    def on_word(self, value: str) -> None:
        self._move("word", value)

    def on_panel(self, value: str) -> None:
        self.choosing.show(value)

    def on_tricks(self, value: str) -> None:
        sitting = self.laid.sitting
        if not sitting or self.choosing.panel is not Panel.CLAIM:
            return
        if tricks := self.choosing.claim(sitting.moment, *map(int, value.split())):
            self.change(Laid(sitting.holding(sitting.moment.claimed(tricks))))

    def on_finish(self, _value: str) -> None:
        self.finishes = bool(self.laid.sitting and not self.laid.sitting.is_strict)

    # Going back.

    def on_at(self, value: str) -> None:
        sitting, ending, _ = self.laid
        if sitting and value == "back" and sitting.moment.claim:
            self.change(Laid(sitting.holding(replace(sitting.record, claim=()))))
            return
        now = len(sitting.moment.acts) if sitting else ending.at if ending else 0
        at = now - 1 if value == "back" else now + 1 if value == "forward" else int(value)
        self.change(Laid(sitting and sitting.going_to(at), ending and ending.going_to(at)))

    def on_restore(self, _value: str) -> None:
        if self.before:
            self.change(Laid(self.before.holding(self.before.record)))
            self.before = None

    def on_take_back(self, _value: str) -> None:
        if (
            (sitting := self.laid.sitting)
            and not sitting.is_strict
            and (last := last_decision(sitting))
        ):
            self.change(Laid(sitting.holding(last[0])))

    # From one mode to another.

    def on_new(self, value: str) -> None:
        self.enter(None)
        self.is_starting = value == "1"

    def on_review(self, _value: str) -> None:
        if (sitting := self.laid.sitting) and not sitting.record.turn:
            self.versions += 1
            self.change(Laid(replace(sitting, mode=Mode.STUDY, at=None)))

    def on_play_on(self, _value: str) -> None:
        if (sitting := self.laid.sitting) and (turn := sitting.moment.turn):
            self.begin(Laid(opened(replace(sitting.moment, comments=()), turn.seat, Mode.PLAY)))

    # Entering hands.

    def on_enter(self, value: str) -> None:
        if sitting := self.laid.sitting:
            seat, record = read_seat(value), sitting.record
            cards = record.hands[seat - 1] or Hand({*record.played_by(seat)} - {*record.talon})
            self.enter(Dealing(sitting.mode, seat, {seat: str(cards)} if cards else {}, sitting))

    def on_seat(self, value: str) -> None:
        if self.laid.dealing:
            self.laid.dealing.choose(read_seat(value))

    def on_ending(self, value: str) -> None:
        """The value has the game and declarer's seat."""
        if (dealing := self.laid.dealing) and dealing.is_ending:
            game, seat = read_game(value.split()[0]), read_seat(value.split()[1])
            hands = (dealing.hands * 2)[seat - 1 :][: len(Seat)]
            self.begin(Laid(ending=Ending(Deal(hands, game, seat), 0)))

    def _move(self, name: str, value: str) -> None:
        sitting = self.laid.sitting
        if not sitting or wants_talon(sitting.moment):
            return
        waits = self.finishes or (sitting.is_at_end and only_card(sitting.moment))
        if sitting.mode is Mode.PLAY and (waits or not sitting.is_readers_turn):
            return
        if move := self.choosing.move(sitting.moment, name, value):
            self.change(Laid(sitting.after(move.act)))

    def _name_talon(self, sitting: Sitting, card: Card) -> None:
        """An all-pass turns its cards one at a time: the one that is due, or the one shown."""
        talon, moment = [*sitting.record.talon], sitting.moment
        if moment.is_all_pass:
            talon[len(moment.turned) - (not wants_talon(moment))] = card
            self.change(Laid(sitting.changed(talon=tuple(talon))))
            return
        self.choosing.pick(card)
        if len(self.choosing.picked) == TALON:
            self.change(Laid(sitting.changed(talon=self.choosing.picked)))
