"""Reads the calls of an auction, and single acts."""

import re

from cardprob.core.arguments import argument
from cardprob.core.errors import InputError
from cardprob.core.text import tidy, word
from cardprob.preferans.notation.whists import read_whist, take_opening
from cardprob.preferans.notation.words import (
    GAME_SPELLINGS,
    read_card,
    read_contract,
    read_loose_cards,
)
from cardprob.preferans.rules.acts import CONCESSION, Act, Declaration, Kind
from cardprob.preferans.rules.auction import Auction, Call
from cardprob.preferans.rules.contracts import BIDS
from cardprob.preferans.rules.house import Rules, lowest_bid
from cardprob.preferans.rules.state import State

_PASS = r"pass|p|пасс?|п"
CONCEDED = r"conceded?|без тр[её]х|без 3"
_REPEAT = r"here|здесь"
_COUNTED = ("раз", "два", "три", "четыре")  # The lowest bids, as they are called at the table.
_GAMES = word(*reversed(GAME_SPELLINGS.values()))  # “б/к” must be tried before “б”.
_CALL = re.compile(rf"\d+\s*-?\s*{_GAMES}|[^\s,.;/→>-]+", re.IGNORECASE)


def read_auction(text: str, rules: Rules = Rules()) -> Auction:  # noqa: B008
    """The calls from first hand on. An empty text has none.

    >>> print(*read_auction("6 пик, 6♣, пас, здесь").calls)
    6s 6c None 6c
    """
    text = tidy(text)
    # A dash may part two calls. Anywhere else it could stand for a pass.
    if re.search(r"(^|[-,;])\s*-|-\s*($|[,;])", text):
        raise InputError("A dash is not a call. Write a pass as “pass”.")
    auction = Auction((), rules)
    for spelling in _CALL.findall(text):
        auction = auction.after(_call(spelling, auction))
    return auction


def write_auction(auction: Auction) -> str:
    """
    >>> write_auction(read_auction("пас раз"))
    'pass 6s'
    """
    return " ".join(str(call or "pass") for call in auction.calls)


def _call(text: str, auction: Auction) -> Call:
    if re.fullmatch(_PASS, text, re.IGNORECASE):
        return None
    if re.fullmatch(_REPEAT, text, re.IGNORECASE):
        if not (bids := [call for call in auction.calls if call]):
            raise InputError("“{text}” repeats a bid, but nobody has bid yet.", text=text)
        return bids[-1]
    if text.lower() in _COUNTED:
        return BIDS[BIDS.index(lowest_bid(auction.rules)) + _COUNTED.index(text.lower())]
    try:
        return read_contract(text)
    except InputError:
        raise InputError(
            "“{text}” is not a call. Write it as 6s, 8nt, misere or pass.", text=text
        ) from None


def read_act(text: str, state: State) -> Act:
    """The act that is due in this deal, in any spelling of a record or of JSON.

    >>> from cardprob.preferans import State
    >>> print(read_act("6♠", State()))
    6s
    """
    if not (turn := argument("state", state, State).turn):
        raise InputError("Nothing more can be played in this deal.")
    word = tidy(text).lower()
    if turn.kind is Kind.CALL:
        return _call(word, state.auction)
    if turn.kind is Kind.DECLARATION:
        contract, _, discard = word.partition(" ")
        if re.fullmatch(CONCEDED, word):
            return CONCESSION
        return Declaration(read_loose_cards(discard.strip("?")), read_contract(contract))
    if turn.kind is Kind.OPENING:
        opening, rest = take_opening(word)
        if rest or not opening:
            raise InputError("“{text}” is not a way to play. Choose open or closed.", text=text)
        return opening
    return read_whist(text) if turn.kind is Kind.WHIST else read_card(text)
