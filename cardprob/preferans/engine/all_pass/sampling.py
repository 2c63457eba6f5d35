"""The job: each legal card is played out in the same deals, round after round."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from typing import Annotated

import numpy as np

from cardprob.core.arguments import Between, Natural, checked
from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.core.jobs import Job, Round, Rounds
from cardprob.core.workers import Steps, borrow
from cardprob.preferans.engine.all_pass.answers import AllPass, summed_up
from cardprob.preferans.engine.all_pass.deals import Dealer
from cardprob.preferans.all_pass.policy import trained
from cardprob.preferans.engine.all_pass.tables import CARDS, SEATS, Small, Tables
from cardprob.preferans.rules.auction import Auction
from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.odds.events import Event
from cardprob.preferans.rules.masks import mask_of
from cardprob.preferans.rules.pack import NO_CARDS, PACK, TALON, Hand
from cardprob.preferans.rules.play import playable
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.house import convention_of
from cardprob.preferans.engine.situation import Situation

USUAL_DEALS, MOST_DEALS = 10_000, 1_000_000

_FIRST_DEALS, _MOST_DEALS_A_PART, _PARTS_A_ROUND = 150, 1000, 2
_FEWEST_TRIES, _MOST_TRIES = 1000, 8000  # At a time.
_MOST_TRIES_A_DEAL = 40  # Odd play fits few deals. Then the sample is smaller, and its ± says so.


@checked
def value_all_pass(
    hand: Hand,
    seat: Seat,
    *,
    rules: Rules = Rules(),  # noqa: B008
    talon: Hand | Sequence[Card] = (),
    played: Sequence[Card] = (),
    given: Event | None = None,
    deals: Annotated[int, Between(1, MOST_DEALS)] = USUAL_DEALS,
    seed: Natural = 0,
) -> Job[AllPass]:
    """How many tricks do these ten cards take in an all-pass, and which card is best now?

    `talon` has its cards in the order in which they are turned, and `played` those of the players.

    >>> from cardprob.preferans import read_card, read_hand
    >>> hand, talon = read_hand("J87.A97.Q8.K7"), [read_card("Ks")]
    >>> played = [read_card("Qs"), read_card("9s")]
    >>> job = value_all_pass(hand, Seat.THIRD, talon=talon, played=played, deals=600)
    >>> print(*job.result().best)
    Js
    """
    if isinstance(talon, Hand) and len(talon) > 1:
        raise InputError("A hand has no order. List the talon’s cards as they are turned.")
    situation = passed_out(hand, seat, rules, [*talon], played, given)
    return rank_cards(situation, deals=deals, seed=seed)


def passed_out(
    hand: Hand,
    seat: Seat,
    rules: Rules,
    talon: Sequence[Card] = (),
    played: Sequence[Card] = (),
    given: Event | None = None,
) -> Situation:
    auction = Auction((None,) * SEATS)
    return Situation(seat, hand, rules, given, auction, turned=tuple(talon), played=tuple(played))


def rank_cards(situation: Situation, *, deals: int = USUAL_DEALS, seed: int = 0) -> Job[AllPass]:
    """Plays each of his cards out in up to so many deals. It does not look at a face-down card."""
    seen = replace(situation, turned=face_up(situation))
    Dealer(seen)  # Refuses an impossible condition at once.
    return Job(partial(_rounds, seen, 1 if len(seen.played) == CARDS else deals, seed))


def face_up(situation: Situation) -> tuple[Card, ...]:
    return situation.turned[: len(situation.table.winners) + 1]


def awaits_talon(situation: Situation) -> bool:
    """The next card to be seen is the talon's."""
    sets_suit = convention_of(situation.rules).talon_sets_suit
    return sets_suit and len(situation.turned) <= len(situation.table.winners) < TALON


@dataclass(frozen=True)
class Playing:
    """A part: some deals, each played out after each of the choices."""

    situation: Situation
    choices: Sequence[Hand]
    deals: int
    seed: tuple[int, int]

    def steps(self) -> Steps[Small]:
        """The tricks, by choice, seat and deal."""
        dealer = yield from borrow(_dealer, self.situation)
        rng, dealt = np.random.default_rng(self.seed), []
        tried = kept = 0
        while kept < self.deals and tried < _MOST_TRIES_A_DEAL * self.deals:
            needed = (self.deals - kept) * (tried + 2) // (kept + 1)
            tries = min(max(needed, _FEWEST_TRIES), _MOST_TRIES)
            dealt.append(dealer.deal(tries, rng))
            tried, kept = tried + tries, kept + len(dealt[-1].turn)
            yield None

        count = min(kept, self.deals)
        tables = Tables.joined(dealt).only(np.tile(np.arange(count), len(self.choices)))
        if firsts := [mask_of([next(iter(cards))]) for cards in self.choices if cards]:
            tables = tables.after(np.repeat(firsts, count))
        while tables.played < CARDS:
            tables = tables.after(trained()(tables.sight()))
            yield None
        return tables.tricks.reshape(-1, len(self.choices), count).swapaxes(0, 1)


def _dealer(situation: Situation, _frugal: bool) -> Dealer:
    return Dealer(situation)


def _rounds(situation: Situation, deals: int, seed: int) -> Rounds[AllPass]:
    choices, answer, done = _choices(situation), None, 0
    found: list[Small] = []
    for sizes in _sizes(deals):
        numbered = enumerate(sizes, start=len(found))
        found += yield Round(
            answer, [Playing(situation, choices, n, (seed, i)) for i, n in numbered]
        )
        done += sum(sizes)
        tricks = dict(zip(choices, np.concatenate(found, axis=-1), strict=True))
        answer = summed_up(situation, tricks, done / deals)
    yield Round(answer)


def _sizes(deals: int) -> Iterator[list[int]]:
    """The deals of each round's parts. The first round is small, for a quick first answer."""
    done = 0
    while left := deals - done:
        size = min(max(done, _FIRST_DEALS), _MOST_DEALS_A_PART)
        count = max(_PARTS_A_ROUND, done // (2 * size))
        sizes = [min(size, left - start) for start in range(0, left, size)[:count]]
        done += sum(sizes)
        yield sizes


def _choices(situation: Situation) -> list[Hand]:
    """His legal cards, with equals together. Off his turn there is one choice: no card."""
    table, held = situation.table, list(situation.held)
    if table.turn != situation.seat - 1 or awaits_talon(situation) or not held:
        return [NO_CARDS]
    legal = playable(held, table.laid, None)
    rivals = table.laid if table.dealer_plays else table.trick
    to_beat = [card for card in PACK if card in rivals and card.suit is table.laid[0].suit][:1]
    in_play = {*legal, *situation.unseen, *to_beat}
    live = [card for card in PACK if card in in_play]
    runs = groupby(live, key=lambda card: card in legal and card.suit)
    return [Hand(cards) for suit, cards in runs if suit]
