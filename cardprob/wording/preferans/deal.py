"""A deal in players' words: its acts, what has happened so far, and the score."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardprob.core.cards import Card
from cardprob.preferans import Contract, Game, Seat
from cardprob.wording.language import VOID, Table
from cardprob.wording.preferans.play import PreferansWords

if TYPE_CHECKING:
    from cardprob.preferans import Kind, Rules, Score, State
    from cardprob.preferans.rules import Act, Auction


class DealWords(PreferansWords):
    def name_at(self, state: State, seat: int) -> str:
        """The player's name, or else his seat's. Seat 4 is the dealer's."""
        if name := "".join(state.names[seat - 1 : seat]):
            return name
        return self.say("dealer") if seat > len(Seat) else self.seat(Seat(seat))

    def act(self, act: Act) -> str:
        if isinstance(act, Card):
            return self.card(act)
        if isinstance(act, Contract):
            return self.contract(act)
        if act is None or isinstance(act, str):
            return {
                "pass": self.say("pass"),
                "whist": self.say("whist"),
                "half": self.say("half-whist"),
                "open": self.say("open"),
                "closed": self.say("closed"),
            }[act or "pass"]
        if act.contract is None:
            return self.say("concede three down")
        if not act.discard:
            return self.contract(act.contract)
        facts = {"contract": act.contract, "discard": self.cards(act.discard)}
        return self.say("{contract} discarding {discard}", **facts)

    def acts(self, equals: Sequence[Act]) -> str:
        """Acts that can make no difference: all such cards, as in ♠K/Q, or one of any others."""
        if cards := [act for act in equals if isinstance(act, Card)]:
            return cards[0].suit.symbol + "/".join(self.rank(card.rank) for card in cards)
        return self.act(equals[-1])

    def listed(self, cards: Sequence[Card | None]) -> str:
        """Those that are known, in their order."""
        return " ".join(map(self.card, filter(None, cards)))

    def auction(self, auction: Auction) -> str:
        return ", ".join(map(self.act, auction.calls))

    def who_plays(self, declarer: Seat, contract: Contract) -> str:
        return self.say("{seat} plays {contract}", seat=self.seat(declarer), contract=contract)

    def stage(self, kind: Kind, cards_played: int) -> str:
        return {
            "call": self.say("bidding"),
            "declaration": self.say("declaration"),
            "whist": self.say("whist"),
            "opening": self.say("whist"),
            "card": self.say("trick {n}", n=cards_played // len(Seat) + 1),
        }[kind]

    def known_hands(self, state: State) -> list[str]:
        """Each as it was dealt, after its player's name."""
        hands = zip(Seat, state.hands, strict=True)
        return [f"{self.name_at(state, seat)}: {self.hand(hand)}" for seat, hand in hands if hand]

    def record_heading(self, record: State) -> list[str]:
        heading = [*filter(None, [record.title, record.date]), *self.known_hands(record)]
        return [*heading, *self._talon(record.talon), self.rules(record.rules)]

    def story(self, seen: State) -> list[str]:
        """What has been seen and heard so far, but for the cards played."""
        told = [self.rules(seen.rules)]
        if seen.auction.calls:
            told.append(self.say("Bidding: {calls}", calls=self.auction(seen.auction)))
        told += self._talon(seen.talon if seen.declarer else seen.turned)
        if seen.discard:
            told.append(self.say("Discard: {cards}", cards=self.cards(seen.discard)))
        if seen.contract:
            told.append(capitalised(self.who_plays(*seen.declared)))
        if seen.whists:
            calls = ", ".join(self.act(act) for act in (*seen.whists, seen.opening) if act)
            told.append(self.say("The defenders: {calls}", calls=calls))
        return told

    def on_the_table(self, seen: State) -> list[str]:
        """The tricks taken so far, and the one under way."""
        taken = enumerate(seen.tricks, start=1)
        named = ", ".join(f"{self.name_at(seen, seat)} {n}" for seat, n in taken if n)
        told = [self.say("Tricks: {taken}", taken=named)] if named else []
        cards = self.listed(seen.table.trick)
        return told + ([self.say("On the table: {cards}", cards=cards)] if cards else [])

    def asking(self, kind: Kind, seen: State) -> str:
        """The question to the player on turn."""
        assert seen.turn
        seat = seen.turn.seat
        if kind == "card" and seen.to_play is not seat:
            return self.say("You are hand {seat}. What does your partner play?", seat=int(seat))
        question = {
            "call": self.say("What do you call?"),
            "declaration": self.say("What do you discard and declare?"),
            "whist": self.say("Do you whist?"),
            "opening": self.say("Do you play open or closed?"),
            "card": self.say("Which card do you play?")
            if seen.table.laid
            else self.say("What do you lead?"),
        }[kind]
        return f"{capitalised(self.seat(seat))}. {question}"

    def goal(self, game: Game, tricks: int, *, declares: bool) -> str:
        """The task of a problem with open cards."""
        if declares:
            aim = self.say_n("Play, and take {n} trick.", "Play, and take {n} tricks.", tricks)
        else:
            aim = self.say_n(
                "Defend, so that he takes {n} trick.",
                "Defend, so that he takes {n} tricks.",
                tricks,
            )
        return f"{capitalised(self.game(game))}. {aim}"

    def turned(self, talon: Sequence[Card]) -> list[str]:
        """Says in which order the talon's cards were read."""
        if len(talon) > 1:
            return [
                self.say("The talon shows {first}, then {second}.", first=talon[0], second=talon[1])
            ]
        return [self.say("The talon shows {card} first.", card=card) for card in talon]

    def all_pass_rules(self, rules: Rules) -> str:
        from cardprob.preferans.rules import convention_of  # Quick commands need no rules.

        convention = convention_of(rules)
        if convention.talon_sets_suit:
            return self.say(
                "The price of a trick is {n}, and the talon sets the suit of the first two.",
                n=convention.trick_price,
            )
        return self.say(
            "The price of a trick is {n}, and the talon stays closed.", n=convention.trick_price
        )

    def balance(self, whists: float, digits: int = 1) -> str:
        """A gain or a loss, with its sign. What rounds to zero is neither, and has no sign."""
        return self.number(whists, digits, signed=bool(round(whists, digits)))

    def score_table(self, state: State, score: Score) -> Table:
        columns = {
            self.say("Tricks"): [*map(str, score.tricks)],
            self.say("Pool"): [*map(self._entry, score.pool)],
            self.say("Mountain"): [*map(self._entry, score.mountain)],
            self.say("Whists"): [*map(self._entry, score.whists)],
            self.say("Net"): [self.balance(net) for net in score.net],
        }
        columns = {name: cells for name, cells in columns.items() if cells}
        names = [self.name_at(state, seat + 1) for seat in range(len(score.net))]
        return [["", *columns], *map(list, zip(names, *columns.values(), strict=True))]

    def _talon(self, cards: Sequence[Card | None]) -> list[str]:
        return [self.say("Talon: {cards}", cards=self.listed(cards))] if any(cards) else []

    def _entry(self, points: float) -> str:
        return self.figure(points) if points else VOID


def capitalised(text: str) -> str:
    """With a capital first letter. Unlike `str.capitalize`, it leaves “NT” and names alone."""
    return text[:1].upper() + text[1:]
