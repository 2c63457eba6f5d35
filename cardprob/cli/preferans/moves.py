"""What the player at the terminal's table is asked, and what he may type in answer."""

import re
from contextlib import suppress
from enum import Enum

from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.preferans import Declaration, Game, Hand, Kind, State, read_act
from cardprob.preferans.notation import read_card, read_contract, read_holding, read_loose_cards
from cardprob.preferans.rules import CONCESSION, MISERE, TALON
from cardprob.wording.preferans.tables import TableWords


class Request(Enum):
    """What he may type that is no act, by its spellings."""

    HINT = r"\?+|hint|совет|подсказка"
    BACK = r"back|undo|назад|отмена"
    HELP = r"|help|помощь|справка"
    QUIT = r"quit|exit|выход"


def request_of(text: str) -> Request | None:
    return next((each for each in Request if re.fullmatch(each.value, text, re.IGNORECASE)), None)


def prompt(words: TableWords, view: State) -> str:
    """What is due, and the choices. A declaration is asked in two steps, as it is made."""
    assert view.turn
    say, kind, acts = words.say, view.turn.kind, view.legal_acts()
    if kind is Kind.CARD:
        legal = Hand(act for act in acts if isinstance(act, Card))
        whose = say("Your card") if view.to_play is view.turn.seat else say("Your partner’s card")
        return whose if legal == view.held(view.to_play) else f"{whose} ({words.cards(legal)})"
    if kind is Kind.DECLARATION and view.laid_aside:
        return say("Your contract ({bid} or higher)", bid=view.contracts[0])
    if kind is Kind.DECLARATION:
        if CONCESSION in acts:
            return say("Your discard (two cards, or “concede”)")
        return say("Your discard (two cards)")
    choices = [*map(words.act, acts)]
    if kind is Kind.CALL and len(bids := [b for b in view.auction.open_bids if b != MISERE]) > 2:
        higher = say("{bid} or higher", bid=bids[0])
        choices = [words.act(None), higher, *[words.game(Game.MISERE)] * (MISERE in acts)]
    due = say("Your choice") if kind is Kind.OPENING else say("Your call")
    return f"{due} ({', '.join(choices)})"


def after_typed(text: str, state: State) -> State:
    """The deal after the act that he has typed, or after the first step of a declaration."""
    assert state.turn
    if state.turn.kind is Kind.CARD:
        return state.after(_card(text, state))
    if state.turn.kind is not Kind.DECLARATION:
        return state.after(read_act(text, state))
    if _concedes(text, state):
        return state.after(CONCESSION)
    if state.laid_aside:
        return state.after(Declaration(state.laid_aside, read_contract(text)))
    if len(discard := read_loose_cards(text)) != TALON:
        raise InputError("The discard is two cards; this one has {n}.", n=len(discard))
    if state.contracts == (MISERE,):
        return state.after(Declaration(discard, MISERE))
    return state.discarding(discard)


def _concedes(text: str, state: State) -> bool:
    with suppress(InputError):
        return read_act(text, state) == CONCESSION
    return False


def _card(text: str, state: State) -> Card:
    """A rank is enough where only one legal card has it."""
    legal = [act for act in state.legal_acts() if isinstance(act, Card)]
    try:
        card = read_card(text)
    except InputError:
        with suppress(InputError):
            ranks = read_holding(text)
            if len(meant := [card for card in legal if (card.rank,) == ranks]) == 1:
                return meant[0]
        raise
    if card not in (state.held(state.to_play) or ()):
        raise InputError("There is no {card} in this hand.", card=card)
    if card not in legal and legal[0].suit is state.table.laid[0].suit:
        raise InputError("You must follow suit: {suit}.", suit=legal[0].suit)
    if card not in legal:
        raise InputError("You must ruff: {suit} are trumps.", suit=legal[0].suit)
    return card
