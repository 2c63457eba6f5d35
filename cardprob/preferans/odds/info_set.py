"""All that one seat knows at a moment of a deal: in game theory, his information set."""

from dataclasses import dataclass

from cardprob.core.errors import InputError
from cardprob.preferans.odds.events.statements import Event
from cardprob.preferans.rules.acts import Kind
from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.rules.pack import PACK, Hand
from cardprob.preferans.rules.state import State
from cardprob.preferans.rules.whisting import Whist


@dataclass(frozen=True)
class InfoSet:
    """`state` is his view of the deal, and `given` is what else he knows of the other hands.

    Unless `whists_heard`, the defenders' calls in the state are only assumed, and say nothing of
    their cards. The first defender may ask about his call with a `supposed` one of his partner's.
    """

    state: State
    seat: Seat
    given: Event | None = None
    whists_heard: bool = True
    supposed: Whist | None = None

    def __post_init__(self) -> None:
        if self.state.hands[self.seat - 1] is None:
            raise InputError("The cards of hand {n} are not known.", n=int(self.seat))
        if self.state.declarer and None in self.state.talon:
            raise InputError("Name the two cards of the talon: every player has seen them.")
        if self.declares and self.state.contract and not self.state.discard:
            raise InputError("Declarer’s cards are valued after his discard. Name its two cards.")

    @classmethod
    def of(cls, state: State, seat: Seat | None = None, given: Event | None = None) -> "InfoSet":
        """By default for the player on turn or, if his hand is unknown, the first that is known."""
        on_turn = [state.turn.seat] if state.turn else []
        known = (each for each in (*on_turn, *Seat) if state.hands[each - 1])
        if not (seat := seat or next(known, None)):
            raise InputError("No hand is known, so there is nobody to advise.")
        return cls(state.view(seat), seat, given)

    @property
    def declares(self) -> bool:
        return self.seat is self.state.declarer

    @property
    def sees_defence(self) -> bool:
        """Both defenders' cards are known to him."""
        defenders = (seat for seat in Seat if seat is not self.state.declarer)
        return all(self.state.hands[seat - 1] for seat in defenders)

    @property
    def decides(self) -> bool:
        """He is on turn. Defenders whose cards lie open are both advised on either's card."""
        state = self.state
        if not state.turn or state.awaits_talon or not state.hands[state.turn.seat - 1]:
            return False
        if state.turn.kind is not Kind.CARD:
            return state.turn.seat is self.seat
        defends = state.declarer not in (None, self.seat, state.to_play)
        return state.to_play is self.seat or (defends and self.sees_defence)

    @property
    def talon(self) -> Hand:
        """Those of its cards that he has seen."""
        return Hand(filter(None, self.state.talon))

    @property
    def hand(self) -> Hand:
        """His ten cards as dealt, or all twelve once he has won the talon."""
        return Hand(
            [*(self.state.hands[self.seat - 1] or ()), *(self.talon if self.declares else ())]
        )

    @property
    def held(self) -> Hand:
        """His cards now."""
        return self.hand - self.state.discard - Hand(self.state.played)

    @property
    def unseen(self) -> Hand:
        hands = filter(None, self.state.hands)
        return Hand({*PACK}.difference(*hands, self.talon, self.state.played))
