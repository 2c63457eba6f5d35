"""A deal by its result alone, as players tell it: who played what, who whisted, and the tricks."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import reduce
from typing import Annotated

from cardprob.core.arguments import Between, check_fields, checked
from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.preferans.rules.acts import CONCESSION, Declaration
from cardprob.preferans.rules.auction import Bid, bid_or_lowest
from cardprob.preferans.rules.contracts import MISERE, Contract, Seat
from cardprob.preferans.rules.house import Rules, lowest_bid
from cardprob.preferans.rules.names import table_names
from cardprob.preferans.rules.pack import NO_CARDS, TRICKS
from cardprob.preferans.rules.scoring import all_pass_players
from cardprob.preferans.rules.state import State
from cardprob.preferans.rules.whisting import Opening, Whist, has_choice, is_checked, speaker


@dataclass(frozen=True)
class Result:
    """How a deal ended, with the players given by name. With no declarer it is an all-pass.

    `tricks` may leave out whatever follows from the rest. Declarer's are enough against a lone
    whister and in a misère, and a contract that nobody whists needs none.
    """

    declarer: str | None = None
    contract: Contract | None = None  # In a concession, the bid.
    whisters: tuple[str, ...] = ()
    tricks: Mapping[str, Annotated[int, Between(0, TRICKS)]] = field(default_factory=dict)
    _: KW_ONLY
    half: str | None = None  # Who took half. If the other is a whister, he took it over.
    conceded: bool = False
    opening: Opening | None = None
    talon: tuple[Card | None, ...] = (None, None)  # It counts only for the dealer's bonus.

    def __post_init__(self) -> None:
        check_fields(self)
        says_more = self.contract or self.whisters or self.half or self.conceded
        if says_more and not self.declarer:
            raise InputError("Name the declarer.")
        if self.declarer and not self.contract:
            raise InputError("The contract is missing.")


@checked
def deal_of(result: Result, names: Sequence[str], rules: Rules) -> State:
    """The deal with this result. `names` run from first hand on, and end with the dealer of four.

    >>> from cardprob.preferans import read_contract
    >>> result = Result("Boris", read_contract("6s"), ["Anna"], {"Boris": 5})
    >>> deal_of(result, ["Anna", "Boris", "Vera"], Rules()).score.whists
    (12.0, 0.0, 2.0)
    """
    names = table_names(names, rules.players)
    deal = State(talon=result.talon, rules=rules, names=names)
    if result.declarer and result.contract:
        deal = _before_the_play(result, deal, _seat_of(result.declarer, names), result.contract)
    else:
        deal = reduce(State.after, [None] * len(Seat), deal)
    if deal.turn:
        return deal.claimed(_tricks(result, deal))
    if any(result.tricks.values()):
        raise InputError("Nobody whisted, so the deal was not played and has no tricks.")
    return deal


@checked
def result_of(deal: State) -> Result:
    """The result of a deal that is over and has its players' names. `deal_of` turns it back."""
    if not (score := deal.score):
        raise InputError("The deal is not finished.")
    table_names(deal.names, deal.rules.players)
    tricks = dict(zip(deal.names, score.tricks, strict=False))
    if not deal.won:
        return Result(tricks=tricks, talon=deal.talon)
    seat, contract = deal.won.seat, deal.contract or deal.won.contract
    calls = deal.whists
    if not calls and deal.contract and _is_whisted(deal.rules, contract):
        calls = Whist.WHIST, Whist.WHIST
    spoken = [(deal.names[speaker(seat, turn) - 1], call) for turn, call in enumerate(calls)]
    return Result(
        deal.names[seat - 1],
        contract,
        tuple(name for name, call in spoken if call is Whist.WHIST),
        tricks,
        half=next((name for name, call in spoken if call is Whist.HALF), None),
        conceded=not deal.contract,
        opening=deal.opening,
        talon=deal.talon,
    )


def is_result_alone(deal: State) -> bool:
    """It is over, and has no hand, discard, bid or card played that ties it to its seats."""
    has_cards = any(deal.hands) or deal.discard or deal.played
    return bool(deal.score) and not (has_cards or any(deal.auction.calls))


def _is_whisted(rules: Rules, contract: Contract) -> bool:
    return contract != MISERE and not is_checked(rules, contract)


def _seat_of(name: str, names: Sequence[str]) -> Seat:
    if name not in names:
        raise InputError("{name} is not at this table.", name=name)
    if names.index(name) >= len(Seat):
        raise InputError("{name} is the dealer, and sits this deal out.", name=name)
    return Seat(names.index(name) + 1)


def _before_the_play(result: Result, deal: State, seat: Seat, contract: Contract) -> State:
    rules = deal.rules
    bid_or_lowest(contract, rules)
    bid = contract if result.conceded or contract == MISERE else lowest_bid(rules)
    deal = State(talon=deal.talon, rules=rules, names=deal.names, named=Bid(seat, bid))
    if result.conceded:
        return deal.after(CONCESSION)
    deal, calls = deal.after(Declaration(NO_CARDS, contract)), _calls(result, deal.names, seat)
    if has_choice(rules, contract):
        deal = reduce(State.after, calls, deal)
    elif _is_whisted(rules, contract) and len({*calls}) > 1:
        raise InputError("By these rules both defenders play {contract}.", contract=contract)
    return deal.after(result.opening) if result.opening and deal.lone_whister else deal


def _calls(result: Result, names: Sequence[str], declarer: Seat) -> tuple[Whist, ...]:
    said = {_seat_of(name, names): Whist.WHIST for name in result.whisters}
    if result.half:
        said[_seat_of(result.half, names)] = Whist.HALF
    if declarer in said:
        raise InputError("{name} is declarer, and cannot whist.", name=result.declarer)
    left, right = (said.get(speaker(declarer, turn), Whist.PASS) for turn in range(2))
    return (Whist.PASS, right, left) if right is Whist.HALF else (left, right)


def _tricks(result: Result, deal: State) -> list[int]:
    """From first hand on, with those that were left out."""
    players = deal.names[: all_pass_players(deal.rules) if deal.is_all_pass else len(Seat)]
    for name, count in result.tricks.items():
        if count and name not in players:
            _seat_of(name, deal.names)
    rest = TRICKS - sum(result.tricks.values())
    untold = [name for name in players if name not in result.tricks]
    if deal.contract and result.declarer not in untold:
        # Unless both whist, it makes no difference which defender took a trick.
        if deal.lone_whister and untold[1:]:
            untold = [deal.names[deal.lone_whister - 1]]
        elif not _is_whisted(deal.rules, deal.contract):
            untold = untold[:1]
    if rest < 0 or (rest and len(untold) != 1):
        raise InputError("Give each player’s tricks. They must add up to ten.")
    return [result.tricks.get(name, rest if name in untold else 0) for name in players]
