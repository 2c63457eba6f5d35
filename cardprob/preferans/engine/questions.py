"""Short ways to ask about one decision without a record: each makes a state and analyses it."""

from collections.abc import Sequence
from dataclasses import replace

from cardprob.core.arguments import Natural, checked
from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.core.estimates import exactly
from cardprob.core.jobs import Job, converted
from cardprob.preferans.engine.analysing import Deals, analyse_info
from cardprob.preferans.engine.analysis import Analysis, Effort, Option
from cardprob.preferans.odds.events.statements import Event
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.rules.acts import Declaration, Kind
from cardprob.preferans.rules.auction import Auction, Bid, winning_bid
from cardprob.preferans.rules.contracts import MISERE, Contract, Seat
from cardprob.preferans.rules.house import Rules, convention_of, lowest_bid
from cardprob.preferans.rules.pack import NO_CARDS, PACK, TALON, TRICKS, TWELVE, Hand, check_twelve
from cardprob.preferans.rules.play import Table
from cardprob.preferans.rules.state import State
from cardprob.preferans.rules.whisting import (
    Opening,
    Whist,
    check_whists,
    has_choice,
    is_checked,
    open_whists,
    speaker,
)


@checked
def value_all_pass(
    hand: Hand,
    seat: Seat,
    *,
    rules: Rules = Rules(),  # noqa: B008
    talon: Hand | Sequence[Card] = (),
    played: Sequence[Card] = (),
    given: Event | None = None,
    effort: Effort = Effort.USUAL,
    deals: Deals | None = None,
    seed: Natural = 0,
) -> Job[Analysis]:
    """How many tricks do these ten cards take in an all-pass, and which card is best now?

    `talon` has its cards in the order in which they are turned, and `played` those of the players.

    >>> from cardprob.preferans import read_card, read_hand
    >>> hand, talon = read_hand("J87.A97.Q8.K7"), [read_card("Ks")]
    >>> played = [read_card("Qs"), read_card("9s")]
    >>> print(*value_all_pass(hand, Seat.THIRD, talon=talon, played=played).result().best)
    Js
    """
    if isinstance(talon, Hand) and len(talon) > 1:
        raise InputError("A hand has no order. List the talon’s cards as they are turned.")
    state = passed_out(hand, seat, rules, [*talon], played)
    return analyse_info(InfoSet.of(state, seat, given), effort, deals=deals, seed=seed)


@checked
def value_whists(
    hand: Hand,
    seat: Seat,
    *,
    declarer: Seat,
    contract: Contract,
    talon: Hand,
    partner: Whist | None = None,
    auction: Auction = Auction(),  # noqa: B008
    rules: Rules = Rules(),  # noqa: B008
    given: Event | None = None,
    effort: Effort = Effort.USUAL,
    deals: Deals | None = None,
    seed: Natural = 0,
) -> Job[Analysis]:
    """What is each call worth to a defender? `partner` is the other's call.

    The first to speak may leave it out, or suppose one. If it is half, he has passed already.

    >>> from cardprob.preferans import read_contract, read_hand
    >>> hand, talon, six = read_hand("KQJ.AK.AK8.AK"), read_hand(".7.7."), read_contract("6s")
    >>> job = value_whists(hand, 3, declarer=1, contract=six, talon=talon, partner="pass", deals=16)
    >>> print(job.result().best.act)
    whist
    """
    info = before_the_whist(hand, seat, declarer, contract, talon, auction, rules, given, partner)
    return analyse_whist(info, effort, deals, seed)


@checked
def value_cards(
    hand: Hand,
    seat: Seat,
    *,
    declarer: Seat,
    contract: Contract,
    talon: Hand = NO_CARDS,
    discard: Hand = NO_CARDS,
    shown: Hand = NO_CARDS,
    whists: tuple[Whist, ...] = (),
    played: tuple[Card, ...] = (),
    auction: Auction = Auction(),  # noqa: B008
    rules: Rules = Rules(),  # noqa: B008
    given: Event | None = None,
    effort: Effort = Effort.USUAL,
    deals: Deals | None = None,
    seed: Natural = 0,
) -> Job[Analysis]:
    """What is each card worth after `played`? Hands may be as dealt, or as they are now.

    Declarer gives his `discard`, and a defender the `talon`. If the defence lies open, `shown` is
    the partner's hand, or for declarer his left's. `whists` are the defenders' calls.

    >>> from cardprob.preferans import read_contract, read_hand
    >>> hand, ten = read_hand("AKQJT987.AK.87."), read_contract("10s")
    >>> job = value_cards(hand, 1, declarer=1, contract=ten, discard=read_hand("..87."))
    >>> print(f"{job.result().best.whists.value:.1f}")
    66.7
    """
    known = declarer, contract, talon, auction, rules, given
    info = before_a_card(hand, seat, *known, discard, shown, whists, played)
    return analyse_info(info, effort, deals=deals, seed=seed)


def analyse_whist(
    info: InfoSet, effort: Effort = Effort.USUAL, deals: int | None = None, seed: int = 0
) -> Job[Analysis]:
    """Where the rules make both defenders play, the whist is his one choice."""
    job = analyse_info(info, effort, deals=deals, seed=seed)
    if has_choice(info.state.rules, info.state.declared[1]):
        return job

    def as_a_whist(found: Analysis) -> Analysis:
        whist, worth = Whist.WHIST, found.whists
        only = Option(act=whist, equals=(whist,), whists=worth, loss=exactly(0), basis=found.basis)
        return replace(found, kind=Kind.WHIST, choices=(only,), reason=None)

    return converted(job, as_a_whist)


def seen(
    hand: Hand,
    seat: Seat,
    rules: Rules,
    *,
    auction: Auction = Auction(),  # noqa: B008
    declarer: Seat | None = None,
    talon: Sequence[Card] = (),
    discard: Hand = NO_CARDS,
    contract: Contract | None = None,
    whists: tuple[Whist, ...] = (),
    shown: Hand = NO_CARDS,
    played: tuple[Card, ...] = (),
) -> State:
    """Any moment of a deal, from the separate facts that one player has seen.

    Declarer's hand may have the talon in it. The play is closed unless a hand is `shown`.
    """
    auction = Auction(auction.calls, rules)
    declarer = declarer or (auction.winner.seat if auction.winner else None)
    if not declarer:
        if auction.turn:
            return State(_only({seat: hand}), rules=rules, acts=auction.calls)
        return passed_out(hand, seat, rules, talon, played)
    if not contract:
        ten = hand - Hand(talon) if seat is declarer else hand
        return _won({seat: ten}, declarer, lowest_bid(rules), Hand(talon), auction, rules)
    hands, taken = seen_hands(hand, seat, declarer, contract, Hand(talon), discard, shown, played)
    state = declared(hands, declarer, Declaration(discard, contract), taken, auction, rules)
    if (played or shown) and not whists:
        whists = _usual_whists(seat, declarer, lies_open=bool(shown))
    return playing(state, whists, played, lies_open=bool(shown))


def passed_out(
    hand: Hand, seat: Seat, rules: Rules, talon: Sequence[Card] = (), played: Sequence[Card] = ()
) -> State:
    """An all-pass, with the talon's cards in the order in which they are turned."""
    if talon and not convention_of(rules).talon_sets_suit:
        raise InputError(
            "The talon stays closed here: it is turned only in an all-pass where it sets the suit."
        )
    _check_talon(hand, talon, whole=False)
    passes = (None,) * len(Seat)
    return State(_only({seat: hand}), (*talon, None, None)[:TALON], rules, (*passes, *played))


def before_the_whist(
    hand: Hand,
    seat: Seat,
    declarer: Seat,
    contract: Contract,
    talon: Hand,
    auction: Auction,
    rules: Rules,
    given: Event | None,
    partner: Whist | None,
) -> InfoSet:
    """What a defender knows when it is his turn to speak."""
    if seat is declarer:
        raise InputError("Declarer does not whist. Give a defender’s seat.")
    if contract == MISERE:
        raise InputError("A misère is not whisted: both defenders play it.")
    hand = hand - talon if len(hand) == TWELVE else hand  # He may have written it after his cards.
    _check_talon(hand, [*talon])
    state = declared({seat: hand}, declarer, Declaration(NO_CARDS, contract), talon, auction, rules)
    if not has_choice(rules, contract):
        if partner and not is_checked(rules, contract):
            check_whists(rules, contract, [partner])
        return InfoSet(state, seat, given)
    if seat is speaker(declarer, 1):
        if not partner:
            raise InputError("Your partner speaks first. Say whether he whists or passes.")
        return InfoSet(state.after(partner), seat, given)
    if partner is Whist.HALF:
        return InfoSet(state.after(Whist.PASS).after(partner), seat, given)
    return InfoSet(state, seat, given, supposed=partner)


def before_a_card(
    hand: Hand,
    seat: Seat,
    declarer: Seat,
    contract: Contract,
    talon: Hand,
    auction: Auction,
    rules: Rules,
    given: Event | None,
    discard: Hand,
    shown: Hand,
    whists: tuple[Whist, ...],
    played: tuple[Card, ...],
) -> InfoSet:
    """Defenders' calls that are not given are assumed, and say nothing of their cards."""
    hands, talon = seen_hands(hand, seat, declarer, contract, talon, discard, shown, played)
    state = declared(hands, declarer, Declaration(discard, contract), talon, auction, rules)
    check_whists(rules, contract, whists)
    if whists and Whist.WHIST not in whists:
        raise InputError("Nobody whists, so the deal is not played.")
    if whists and open_whists(rules, contract, whists):
        raise InputError("Give both defenders’ calls, from declarer’s left.")
    spoken = whists or _usual_whists(seat, declarer, lies_open=bool(shown))
    return InfoSet(playing(state, spoken, played, lies_open=bool(shown)), seat, given, bool(whists))


def seen_hands(
    hand: Hand,
    seat: Seat,
    declarer: Seat,
    contract: Contract,
    talon: Hand,
    discard: Hand,
    shown: Hand,
    played: Sequence[Card],
) -> tuple[dict[Seat, Hand], Hand]:
    """The hands that he knows, as dealt, and the talon. Declarer's is by default his discard."""
    table = Table(contract.game.trump, turn=0).after(*played)

    def as_dealt(cards: Hand, owner: Seat) -> Hand:
        players = zip(played, table.players, strict=True)
        whole = Hand({*cards, *(card for card, player in players if player == owner - 1)})
        return whole if len(cards) < len(whole) == TRICKS else cards

    if seat is not declarer:
        if discard:
            raise InputError("Only declarer knows the discard.")
        hands = {seat: as_dealt(hand, seat)}
        _check_talon(hands[seat], [*talon])
    else:
        if not discard:
            raise InputError("Declarer’s cards are valued after his discard. Name its two cards.")
        if len(discard) != TALON:
            raise InputError("The discard is two cards; this one has {n}.", n=len(discard))
        if len(hand - talon) <= TRICKS:
            hand |= talon - hand - Hand(played)
        if len(hand) == TWELVE and (strays := [*discard - hand, *talon - hand]):
            raise InputError("{card} is not among your twelve cards.", card=strays[0])
        check_twelve(twelve := as_dealt(hand - discard, seat) | discard)
        talon = talon or discard
        hands = {seat: twelve - talon}
        _check_talon(hands[seat], [*talon])
    if shown:
        shown = as_dealt(shown, open_seat(seat, declarer))
        if len(shown) != TRICKS:
            raise InputError("The open hand has ten cards; this one has {n}.", n=len(shown))
        for card in shown - (shown - hands[seat] - talon):
            raise InputError("{card} is in the open hand and elsewhere too.", card=card)
        hands[open_seat(seat, declarer)] = shown
        if seat is declarer:
            hands[speaker(declarer, 1)] = Hand(PACK) - hands[seat] - talon - shown
    return hands, talon


def open_seat(seat: Seat, declarer: Seat) -> Seat:
    """Whose cards are named when the defence lies open: the partner's, or declarer's left's."""
    return next(each for each in (speaker(declarer, 0), speaker(declarer, 1)) if each is not seat)


def declared(
    hands: dict[Seat, Hand],
    declarer: Seat,
    declaration: Declaration,
    talon: Hand,
    auction: Auction,
    rules: Rules,
) -> State:
    """Without the calls, he is taken to have won with the lowest bid, or with a misère."""
    bid = MISERE if declaration.contract == MISERE else lowest_bid(rules)
    return _won(hands, declarer, bid, talon, auction, rules).after(declaration)


def playing(
    state: State, whists: Sequence[Whist], played: Sequence[Card], *, lies_open: bool
) -> State:
    """The deal after the defenders' calls, where the rules ask for any, and these cards."""
    for whist in whists if has_choice(state.rules, state.declared[1]) else ():
        state = state.after(whist)
    if state.turn and state.turn.kind is Kind.OPENING:
        state = state.after(Opening.OPEN if lies_open else Opening.CLOSED)
    agreed_open = lies_open and not state.lies_open
    return replace(state, acts=(*state.acts, *played), agreed_open=agreed_open)


def _won(
    hands: dict[Seat, Hand],
    declarer: Seat,
    bid: Contract,
    talon: Hand,
    auction: Auction,
    rules: Rules,
) -> State:
    """The deal once the bidding is over. `bid` counts only if the calls are not known."""
    if auction.calls:
        winning_bid(auction, declarer, rules)
    named = None if auction.calls else Bid(declarer, bid)
    return State(_only(hands), (*talon, None, None)[:TALON], rules, auction.calls, named=named)


def _usual_whists(seat: Seat, declarer: Seat, *, lies_open: bool) -> tuple[Whist, ...]:
    """Both defenders whist, unless their cards lie open. Then the asker does, if he defends."""
    if not lies_open:
        return Whist.WHIST, Whist.WHIST
    return (Whist.PASS, Whist.WHIST) if seat is speaker(declarer, 1) else (Whist.WHIST, Whist.PASS)


def _only(hands: dict[Seat, Hand]) -> tuple[Hand | None, ...]:
    return tuple(map(hands.get, Seat))


def _check_talon(hand: Hand, talon: Sequence[Card], *, whole: bool = True) -> None:
    if len(talon) > TALON or (whole and 0 < len(talon) < TALON):
        raise InputError("The talon is two cards; this one has {n}.", n=len(talon))
    for card in talon:
        if card in hand:
            raise InputError("{card} is your own card.", card=card)
