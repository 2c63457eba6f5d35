"""What a club player would do without a second thought. A problem is a place where that loses."""

from collections.abc import Sequence

from cardprob.core.cards import Card, Rank, Suit
from cardprob.preferans.rules.acts import Act, Declaration, Kind
from cardprob.preferans.rules.contracts import LEVELS, MISERE, Contract, Game, Seat
from cardprob.preferans.rules.pack import SUITS, TALON, Hand
from cardprob.preferans.rules.state import State
from cardprob.preferans.rules.whisting import Opening, Whist, duty_of

_LONG = 3  # A suit's cards beyond so many are counted as tricks.


def natural_act(state: State) -> Act:
    """For the player on turn, whose cards must be known."""
    assert state.turn
    kind, hand = state.turn.kind, state.held(state.turn.seat) or Hand()
    trump = max(SUITS, key=lambda suit: (len(hand.holding(suit)), hand.holding(suit)))
    counted = _honours(hand) + max(len(hand.holding(trump)) - _LONG, 0)
    if kind is Kind.CALL:
        lowest = next((bid for bid in state.auction.open_bids if bid != MISERE), None)
        return lowest if lowest and counted + 1 >= lowest.level else None  # One for the talon.
    if kind is Kind.DECLARATION:
        return _declaration(state, hand, trump, counted)
    if kind is Kind.WHIST:
        return Whist.WHIST if 2 * _honours(hand) >= duty_of(state.declared[1]) else Whist.PASS
    if kind is Kind.OPENING:
        return Opening.OPEN
    return _card(state, [act for act in state.legal_acts() if isinstance(act, Card)])


def _honours(hand: Hand) -> float:
    """A top card is a trick, and a guarded one with one card above it is half a trick."""
    tricks = 0.0
    for holding in map(hand.holding, SUITS):
        for place, rank in enumerate(holding[:_LONG]):
            above = Rank.ACE - rank - place
            tricks += (above == 0) + (above == 1 and len(holding) > place + 1) / 2
    return tricks


def _declaration(state: State, twelve: Hand, trump: Suit, counted: float) -> Declaration:
    """The long suit for the tricks that he counts, without his two lowest side cards."""
    if state.contracts == (MISERE,):
        return Declaration(Hand(sorted(twelve, key=lambda card: -card.rank)[:TALON]), MISERE)
    wanted = Contract(min(max(int(counted), LEVELS[0]), LEVELS[-1]), Game(trump))
    in_suit = (c for c in state.contracts if c.game is wanted.game and c.level >= wanted.level)
    lowest = sorted(twelve, key=lambda card: (card.suit is trump, card.rank))
    return Declaration(Hand(lowest[:TALON]), next(in_suit, state.contracts[0]))


def _card(state: State, legal: Sequence[Card]) -> Card:
    """He leads his highest card and wins as cheaply as he can or, to avoid tricks, the opposite."""
    table, legal = state.table, sorted(legal, key=lambda card: card.rank)
    avoids_tricks = state.contract in (None, MISERE)
    if not table.laid:
        return legal[0] if avoids_tricks else legal[-1]

    def height(card: Card) -> tuple[bool, bool, int]:
        return card.suit is table.trump, card.suit is table.laid[0].suit, card.rank

    mark = max(map(height, table.trick or table.laid))
    higher, lower = ([c for c in legal if (height(c) > mark) == wins] for wins in (True, False))
    if avoids_tricks:
        return lower[-1] if lower else legal[0]
    winner = (table.leader + [*map(height, table.trick)].index(mark)) % len(Seat) + 1
    partner_wins = state.declarer not in (state.to_play, winner)
    return higher[0] if higher and not partner_wins else legal[0]
