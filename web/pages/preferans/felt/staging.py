"""Lays a moment of a deal out on the cloth."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from cardprob.core.cards import Card
from cardprob.preferans import Contract, Declaration, Hand, Kind, Seat, State, Whist, write_act
from cardprob.preferans.rules import (
    CONCESSION,
    MISERE,
    NO_CARDS,
    PACK,
    SUITS,
    TALON,
    TRICK_CONTRACTS,
    TRICKS,
    Act,
    speaker,
)
from cardprob.wording.language import Table
from cardprob.wording.preferans.deal import capitalised
from web.pages.preferans.base import PreferansPage
from web.pages.preferans.felt.choosing import Choosing, Panel, players_in
from web.pages.preferans.felt.hints import Hint
from web.pages.preferans.felt.scene import (
    Cards,
    Key,
    Keys,
    Pad,
    Place,
    Scene,
    Scored,
    Step,
    in_rows,
)

_TRICK = len(Seat)  # Cards.
_GAMES = len(SUITS) + 1


@dataclass(frozen=True)
class Staging:
    """`state` holds only the cards that are to be shown, and `reader` sits at the near side."""

    words: PreferansPage
    state: State
    reader: Seat
    choosing: Choosing
    hint: Hint
    may_act: bool = True
    is_playing: bool = True  # The reader has that seat, and is not just looking on.
    may_enter: bool = False  # He can add hands and the talon.

    def scene(self, keys: Sequence[Key] = ()) -> Scene:
        """`keys` stand in the middle whenever no word is due."""
        state = self.state
        return Scene(
            [self._place(Seat((self.reader + n - 1) % _TRICK + 1)) for n in range(_TRICK)],
            self._pad(),
            self.hint,
            self._keys() or keys,
            (len(state.played) + _TRICK - 1) // _TRICK,
            self._talon(),
            self._aside(),
            self._news(),
        )

    def name(self, seat: int) -> str:
        if self.is_playing and seat == self.reader and not self.state.names:
            return self.words.say("You")
        name = self.words.name_at(self.state, seat)
        return name if self.state.names else capitalised(name)

    @property
    def wants_talon(self) -> bool:
        return wants_talon(self.state) or self.choosing.panel is Panel.TALON

    # The players.

    def _place(self, seat: Seat) -> Place:
        state, table = self.state, self.state.table
        shown = (len(table.trick) or _TRICK) if state.played and not state.claim else 0
        fallen = dict(zip(table.players[::-1][:shown], state.played[::-1], strict=False))
        has_begun = state.played or state.claim or (state.turn and state.turn.kind is Kind.CARD)
        holds_talon = seat is state.declarer and not state.declaration and not self.wants_talon
        return Place(
            self.name(seat),
            self._role(seat),
            (state.claim or state.tricks)[seat - 1] if has_begun else None,
            self._held(seat) if state.turn else self._kept(seat),
            TRICKS - len(state.played_by(seat)) + TALON * holds_talon,
            seat is self._actor,
            fallen.get(seat - 1),
            shown == _TRICK and not table.trick and table.winners[-1] == seat - 1,
            state.played.index(fallen[seat - 1]) if seat - 1 in fallen else 0,
            int(seat) if self.may_enter else 0,
        )

    def _held(self, seat: Seat) -> Hand | None:
        """Those who catch a misère write down declarer's cards: all that they do not see."""
        state = self.state
        if self.wants_talon and not state.played:
            return state.hands[seat - 1]
        if seat is state.declarer and self._shows_twelve:
            defence = (card for s in Seat if s is not seat for card in state.hands[s - 1] or ())
            return Hand({*PACK}.difference(defence, state.played))
        return state.held(seat)

    @property
    def _shows_twelve(self) -> bool:
        state = self.state
        sees_defence = all(state.hands[seat - 1] for seat in Seat if seat is not state.declarer)
        return bool(state.turn) and state.contract == MISERE and sees_defence and not state.discard

    def _role(self, seat: Seat) -> str:
        words, state = self.words, self.state
        if state.is_all_pass:
            return words.say("all-pass")
        if state.declaration and seat is state.declarer:
            return words.contract(state.contract) if state.contract else words.say("conceded")
        if state.contract and state.declarer:
            # A half that the partner has taken over counts as a pass.
            is_taken_over = Whist.WHIST in state.whists
            whists = [Whist.PASS if w is Whist.HALF and is_taken_over else w for w in state.whists]
            said = (w for n, w in enumerate(whists) if speaker(state.declarer, n) is seat)
            return "".join(map(words.act, [*said][-1:]))
        if state.named and seat is state.declarer:
            return words.say("declarer")
        calls = [turn.call for turn in state.auction.turns if turn.seat is seat]
        return "".join(map(words.act, calls[-1:]))

    def _kept(self, seat: Seat) -> Hand | None:
        """His cards before the lead."""
        held = self.state.held(seat)
        return None if held is None else Hand([*held, *self.state.played_by(seat)])

    @cached_property
    def _actor(self) -> Seat | None:
        """Whose card or word is due."""
        turn = self.state.turn
        return turn and (self.state.to_play if turn.kind is Kind.CARD else turn.seat)

    # The middle of the table.

    def _talon(self) -> Sequence[Card | None]:
        state = self.state
        if state.is_all_pass:
            return state.turned[-1:] if state.turn and len(state.played) <= TALON * _TRICK else ()
        if state.played or state.claim or _talon_is_supposed(state):
            return ()
        return state.talon

    def _aside(self) -> str:
        words, state, told = self.words, self.state, []
        talon = state.turned if state.is_all_pass else [*filter(None, state.talon)]
        if talon and (state.played or state.claim) and not _talon_is_supposed(state):
            told.append(words.say("Talon: {cards}", cards=words.listed(talon)))
        if state.discard:
            told.append(words.say("Discard: {cards}", cards=words.cards(state.discard)))
        elif self._shows_twelve:
            told.append(words.say("Discard unseen"))
        return " · ".join(told)

    def _news(self) -> str:
        """The acts since the reader's own, and who has taken the last trick."""
        state, told = self.state, list[str]()
        for moment, act in [*zip(state.moments(), state.acts, strict=True)][: -_TRICK - 2 : -1]:
            assert moment.turn
            seat = moment.to_play if moment.turn.kind is Kind.CARD else moment.turn.seat
            if seat is self.reader and told:
                break
            told.insert(0, f"{self.name(seat)}: {self.words.spoken(act)}.")
        if state.played and not state.table.trick:
            taker = self.name(state.table.winners[-1] + 1)
            told.append(self.words.say("The trick goes to: {player}.", player=taker))
        return " ".join(told)

    def _keys(self) -> list[Key]:
        say, state, panel = self.words.say, self.state, self.choosing.panel
        if panel in (Panel.CLAIM, Panel.TALON):
            return [Key("panel", panel, say("Cancel"))]
        if not (self.may_act and state.turn) or self.wants_talon or state.turn.kind is Kind.CARD:
            return []
        if state.turn.kind is Kind.DECLARATION:
            return self._declaring_keys()
        if state.turn.kind is not Kind.CALL:
            return [*map(self._word, state.legal_acts())]
        bids = [bid for bid in state.auction.open_bids if bid != MISERE]
        usual = bids[: 1 + (bids[:1] != [] and bids[0] in state.auction.calls)]
        keys = [*map(self._word, [None, *usual, *{MISERE} & {*state.auction.open_bids}])]
        if bids != usual and state.hands[state.turn.seat - 1]:
            keys.append(Key("panel", Panel.LADDER, say("higher…"), is_on=panel is Panel.LADDER))
        return keys

    def _declaring_keys(self) -> list[Key]:
        # A misère needs no ladder, as it is the only contract that he can name.
        misere = [self._contract(MISERE)._replace(is_main=True)] * self._is_misere
        if len(self.choosing.picked) == TALON:
            return [Key("panel", Panel.NONE, self.words.say("Change the discard")), *misere]
        if misere and not self._discards:
            return misere
        keys = (
            [self._word(offered)._replace(is_main=True)]
            if (offered := self.hint.declaration)
            else []
        )
        if offered != CONCESSION and CONCESSION in self.state.legal_acts()[-1:]:
            keys.append(self._word(CONCESSION))
        return keys

    @property
    def _is_misere(self) -> bool:
        return [*self.state.contracts] == [MISERE]

    @property
    def _discards(self) -> bool:
        """The reader taps declarer's discard before the contract."""
        actor, state = self._actor, self.state
        is_his = actor is self.reader or not self.is_playing
        return bool(actor and is_his and state.held(actor) is not None and not state.laid_aside)

    def _contract(self, contract: Contract) -> Key:
        discard = Hand(self.choosing.picked) or self.state.laid_aside
        act = Declaration(discard, contract) if self.state.won else contract
        return Key("word", str(contract), self.words.contract(contract), (act,))

    def _word(self, act: Act) -> Key:
        return Key("word", write_act(act), self.words.act(act), (act,))

    # The near side, where the reader taps.

    def _pad(self) -> Pad:
        words, state, actor = self.words, self.state, self._actor
        if not (state.turn and actor):
            assert state.score
            return Scored("score", words.say("The score"), self._score_table())
        if self.choosing.panel is Panel.CLAIM:
            return self._claim()
        if not self.may_act:
            return self._hand(self.reader)
        if self.wants_talon:
            dealt = {card for hand in state.hands for card in hand or ()}
            free = (
                {*PACK} - dealt - ({*state.talon, *state.played} if state.awaits_talon else set())
            )
            return self._pack(words.say("Cards that may be in the talon"), free)
        is_known = state.held(actor) is not None
        if state.turn.kind is Kind.CARD:
            cards = [act for act in state.legal_acts() if isinstance(act, Card)]
            if is_known:
                return self._hand(actor, cards)
            return self._pack(words.say("Cards that may fall"), cards)
        if state.turn.kind is Kind.DECLARATION:
            if self._discards and (self._is_misere or len(self.choosing.picked) < TALON):
                return self._hand(actor, [*(state.held(actor) or ())])
            if self._is_misere:
                return self._hand(self.reader)
            return self._ladder(words.say("The contract"), state.contracts)
        if state.turn.kind is Kind.CALL and (self.choosing.panel is Panel.LADDER or not is_known):
            return self._ladder(words.say("Every bid that is open"), state.auction.open_bids)
        return self._hand(actor if is_known else self.reader)

    def _hand(self, seat: Seat, legal: Collection[Card] = ()) -> Cards:
        is_readers, offered = seat is self.reader, self.hint.declaration
        own = is_readers and self.is_playing
        return Cards(
            "hand",
            self.words.say("Your cards")
            if own
            else self.words.say("The cards of: {player}", player=self.name(seat)),
            in_rows(self._kept(seat) or self.state.hands[seat - 1] or NO_CARDS, self.state.played),
            legal,
            self.choosing.picked,
            [*offered.discard] if offered else [],
            is_readers,
        )

    def _pack(self, caption: str, cards: Collection[Card]) -> Cards:
        rows = [[c if c in cards else None for c in PACK if c.suit is suit] for suit in SUITS]
        return Cards("pack", caption, rows, cards, self.choosing.picked)

    def _ladder(self, caption: str, contracts: Collection[Contract]) -> Keys:
        keys = [self._contract(each) if each in contracts else None for each in TRICK_CONTRACTS]
        rows = [("", keys[n : n + _GAMES]) for n in range(0, len(keys), _GAMES)]
        return Keys("ladder", caption, rows)

    def _claim(self) -> Keys:
        state, chosen = self.state, self.choosing.tricks
        left = TRICKS - len(state.table.winners)

        def key(player: int, n: int) -> Key | None:
            is_possible = 0 <= n - state.tricks[player] <= left
            value = f"{player} {n}"
            return (
                Key("tricks", value, str(n), is_on=chosen.get(player) == n) if is_possible else None
            )

        players = sorted(range(players_in(state)), key=lambda player: player + 1 != state.declarer)
        rows = [(self.name(p + 1), [key(p, n) for n in range(TRICKS + 1)]) for p in players]
        return Keys("claim", self.words.say("Tricks in the whole deal"), rows)

    def _score_table(self) -> Table:
        assert self.state.score
        heading, *rows = self.words.score_table(self.state, self.state.score)
        return [[*heading], *([self.name(n), *row[1:]] for n, row in enumerate(rows, start=1))]


def wants_talon(state: State) -> bool:
    """The deal cannot go on until the reader has named a card of the talon."""
    is_taken = bool(state.turn and state.won and any(state.hands))
    return (is_taken and None in state.talon) or (bool(state.turn) and state.awaits_talon)


def steps_of(words: PreferansPage, state: State) -> list[Step]:
    """The strip of acts."""
    first_card, steps = len(state.acts) - len(state.played), []
    for number, act in enumerate(state.acts):
        is_new = number > 0 and isinstance(state.acts[number - 1], Declaration)
        begins = is_new or (number >= first_card and not (number - first_card) % _TRICK)
        if isinstance(act, Declaration) and act.contract:
            steps.append(Step(words.contract(act.contract), begins=True))
        else:
            steps.append(Step(words.act(act), begins))
    return steps


def _talon_is_supposed(state: State) -> bool:
    """A declarer who gave only his twelve cards is taken to have thrown the talon."""
    return bool(state.named and state.discard and {*state.discard} == {*state.talon})
