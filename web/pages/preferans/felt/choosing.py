"""Turns taps on the cloth into acts. Most take one tap; a declaration or a claim takes more."""

from dataclasses import dataclass, field
from enum import StrEnum

from cardprob.core.cards import Card
from cardprob.preferans import Declaration, Hand, Kind, Move, State, read_act, read_card
from cardprob.preferans.rules import TALON, TRICKS, all_pass_players


class Panel(StrEnum):
    """What the reader has called up in place of the cards."""

    NONE = ""
    LADDER = "ladder"
    CLAIM = "claim"
    TALON = "talon"


@dataclass
class Choosing:
    """What has been tapped on the way to one act. It is made anew after each."""

    picked: tuple[Card, ...] = ()  # Of the discard, or of the talon.
    panel: Panel = Panel.NONE
    tricks: dict[int, int] = field(default_factory=dict)  # Of a claim, by player from 0.

    def move(self, state: State, name: str, value: str) -> Move | None:
        """The act that a tap on a "card" or a "word" completes, if it does."""
        if not state.turn:
            return None
        if name == "word":
            if state.turn.kind is Kind.CARD:
                return None  # A late tap, and "7s" would be taken for a card.
            act = read_act(value, state)
            if isinstance(act, Declaration) and act.contract and not act.discard:
                act = act._replace(discard=Hand(self.picked) or state.laid_aside)
            return Move(act)
        if state.turn.kind is Kind.DECLARATION:
            self.pick(read_card(value))
        return Move(read_card(value)) if state.turn.kind is Kind.CARD else None

    def pick(self, card: Card) -> None:
        """A second tap puts the card back."""
        others = tuple(each for each in self.picked if each != card)
        self.picked = others if card in self.picked else (*others, card)[-TALON:]

    def show(self, panel: str) -> None:
        self.picked, self.tricks = (), {}
        self.panel = Panel.NONE if panel == self.panel else Panel(panel)

    def claim(self, state: State, player: int, tricks: int) -> tuple[int, ...] | None:
        """Everybody's tricks, once those that are tapped leave no doubt of the rest."""
        self.tricks[player] = tricks
        players = range(players_in(state))
        least = [self.tricks.get(each, state.tricks[each]) for each in players]
        untold = [each for each in players if each not in self.tricks]
        if sum(least) > TRICKS:
            self.tricks = {player: tricks}
        elif sum(least) == TRICKS or len(untold) == 1:
            return tuple(n + (TRICKS - sum(least)) * (p in untold) for p, n in enumerate(least))
        return None


def players_in(state: State) -> int:
    """Those who can take tricks: the dealer of four can in an all-pass."""
    return all_pass_players(state.rules) if state.is_all_pass else len(state.hands)
