"""Reads a position from a link that gives it fact by fact, and not as a record."""

from cardprob.core.cards import Card
from cardprob.preferans import (
    Hand,
    Rules,
    State,
    read_auction,
    read_contract,
)
from cardprob.preferans.engine import seen
from cardprob.preferans.notation import (
    read_loose_cards,
    read_play,
    read_seat,
    read_whists,
)
from cardprob.preferans.rules import (
    NO_CARDS,
    TALON,
    TRICKS,
    has_choice,
)
from web.pages.inputs import Values


def seen_in(link: Values, hand: Hand, rules: Rules, played: tuple[Card, ...]) -> State:
    """One player's view, from the separate parameters that such links have."""
    seat, talon = read_seat(link.get("seat") or "1"), link.get("talon", "")
    auction = read_auction(link.get("auction", ""), rules)
    declarer = read_seat(link["declarer"]) if link.get("declarer") else None
    contract = read_contract(link["contract"]) if link.get("contract") else None
    discard, shown = (_cards(link.get(name, "")) for name in ("discard", "shown"))
    is_his = seat is (declarer or (auction.winner and auction.winner.seat))
    cards = [*_cards(talon)] if declarer or auction.winner else read_play(talon)
    if is_his and not discard:  # He has yet to declare. If the talon is not given, any two will do.
        cards, contract, played = cards if cards[1:] else [*hand][-TALON:], None, ()
    is_whisted = contract and has_choice(rules, contract)
    return seen(
        hand,
        seat,
        rules,
        auction=auction,
        declarer=declarer,
        talon=cards if cards[1:] or not contract else (),
        discard=discard if is_his else NO_CARDS,
        contract=contract,
        whists=read_whists(link.get("whists", "")) if is_whisted else (),
        shown=shown if len(shown) >= TRICKS else NO_CARDS,
        played=played,
    )


def _cards(text: str) -> Hand:
    return read_loose_cards(text) if text else NO_CARDS
