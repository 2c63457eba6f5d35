"""What the whist and the play have in common: a contract, as one seat has seen it come about."""

from typing import Any

from cardprob.core.errors import InputError
from cardprob.core.jobs import Answer
from cardprob.preferans import Hand, Seat, read_contract
from cardprob.preferans.notation.calls import read_auction
from cardprob.preferans.rules.contracts import BIDS
from cardprob.preferans.odds.events import read_condition
from cardprob.preferans.notation import read_loose_cards, read_seat
from cardprob.preferans.rules.pack import PACK, TALON, TRICKS
from web.pages.inputs import Values
from web.pages.preferans.editor import Editor, toggled
from web.pages.preferans.remembered import RULES
from web.pages.preferans.scored import ScoredTool
from web.pages.tool import Host, Question
from web.settings import Setting
from web.view import Form

PAIR = Setting("", read_loose_cards)
CONTRACT = {
    "seat": Setting("2", read_seat),
    "declarer": Setting("1", read_seat),
    "contract": Setting("6s", read_contract),
    "talon": PAIR,
    **RULES,
}
EXAMPLE_TEN, _EXAMPLE_TALON = "K8.AJ97.KT8.8", "...A7"


class ContractTool(ScoredTool[Question, Answer]):
    """Once the cards are all there the pack folds away, to leave a phone's screen to the answer."""

    wanted = TRICKS
    hands = {"hand": EXAMPLE_TEN}
    events = {"given": ""}
    fields = {"auction": Setting("", str)}
    subjects = ("talon", "contract")
    shared = tuple(RULES)

    def __init__(self, host: Host, link: Values) -> None:
        self._given = Editor(self, "given")
        super().__init__(
            host, link if self.is_own_question(link) else {"talon": _EXAMPLE_TALON, **link}
        )
        self._unfolded = False

    @property
    def declares(self) -> bool:
        return bool(self.setting("seat") is self.setting("declarer"))

    @property
    def pair(self) -> str:
        """The two cards that he must name besides his hand."""
        return "talon"

    @property
    def has_cards(self) -> bool:
        return len(self.reading().cards) == self.size and len(self.setting(self.pair)) == TALON

    @property
    def link(self) -> dict[str, str]:
        return {"hand": "", **super().link}

    def known(self) -> dict[str, Any]:
        """As the library takes it."""
        return {
            **{name: self.setting(name) for name in ("seat", "declarer", "contract", "talon")},
            "auction": read_auction(self.values["auction"], self.rules),
            "rules": self.rules,
            "given": read_condition(self.values["given"]),
        }

    def contract_form(self, fault: InputError | None, own: str) -> Form:
        words, cards = self.words, self.reading().cards
        folded = self.has_cards and not self._unfolded
        facts = {name: self.setting(name) for name in ("seat", "declarer", "contract")}
        below = self.render(
            "contract.html",
            own_controls=own,
            hand=cards,
            is_whole=len(cards) == self.size,
            has_cards=self.has_cards,
            folded=folded,
            pair=self.pair,
            chosen=self.setting(self.pair),
            choices=cards if self.pair == "discard" else Hand(PACK) - cards,
            seats=[(int(seat), words.seat(seat)) for seat in Seat],
            contracts=[(bid, words.contract(bid)) for bid in BIDS],
            rules_form=self.rules_form(),
            given=self._given.worded(),
            editor=self._given.html(Hand(PACK) - cards, fault if self.values["given"] else None),
            **facts,
        )
        return Form(below, None if folded else self.picker())

    def prompt(self) -> str:
        if len(self.reading().cards) != self.size:
            return super().prompt()
        return self.render("pair.html", pair=self.pair)

    def act(self, name: str, value: str) -> None:
        if name == "fold":
            self._unfolded = not self._unfolded
        elif name in ("talon", "discard"):
            chosen = toggled(self.setting(name), value)
            self.values[name] = _spelt(chosen if len(chosen) <= TALON else toggled((), value))
            self._unfolded &= len(chosen) != TALON
        elif not self._given.act(name, value):
            super().act(name, value)
            self._unfolded |= name == "hand"
            if name in ("hand", "seat", "declarer"):
                self._drop_misplaced()

    def clear(self) -> None:
        super().clear()
        self.values |= {"given": "", "auction": "", "talon": ""}

    def _drop_misplaced(self) -> None:
        """A card of the talon or the discard that no longer fits the hand could not be untapped."""
        cards = self.reading().cards
        for name in {"talon", "discard"} & self.values.keys():
            if len(cards) == self.size:
                outside = self.setting(name) - cards
                fitting = self.setting(name) - outside if self.declares else outside
                self.values[name] = _spelt(fitting)


def _spelt(cards: Hand) -> str:
    return str(cards) if cards else ""
