"""Events in words, and what is counted about them. The words read back as the same event."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import astuple
from functools import partial
from typing import TYPE_CHECKING, Any

from cardprob.core.cards import Card, Rank
from cardprob.core.estimates import Estimate, Share
from cardprob.core.logic import And, Not, Or, Tree, leaves
from cardprob.preferans import Hand
from cardprob.preferans.odds import (
    LONGEST,
    AsDealt,
    Breaks,
    Event,
    Guarded,
    Has,
    Holds,
    Length,
    Statement,
    Trait,
    Who,
)
from cardprob.preferans.rules import SUITS
from cardprob.wording.preferans.play import PreferansWords

if TYPE_CHECKING:
    from cardprob.core.simulation import Checkpoint
    from cardprob.core.working import Row
    from cardprob.preferans import Known, Reading
    from cardprob.preferans.declarer import Account, Cause


class EventWords(PreferansWords):
    def event(self, event: Event) -> str:
        """
        >>> from cardprob.preferans import read_event
        >>> EventWords("en").event(read_event("l Kxh & s<4 | !d 3-2"))
        'left has (exactly ♥Kx and ♠ ≤ 3) or not ♦ 3-2'
        """
        return self._tree(event, self._statement)

    def who(self, who: Who) -> str:
        return {
            Who.LEFT: self.say("left has"),
            Who.RIGHT: self.say("right has"),
            Who.EITHER: self.say("someone has"),
            Who.EACH: self.say("each has"),
            Who.NEITHER: self.say("neither has"),
        }[who]

    def lot(self, cards: Hand | Sequence[Card]) -> str:
        """Cards suit by suit, as in ♦KJ ♥7."""
        hand = Hand(cards)
        held = [suit for suit in SUITS if hand.holding(suit)]
        return " ".join(suit.symbol + "".join(map(self.rank, hand.holding(suit))) for suit in held)

    def conditions(self, known: Known) -> str:
        """What a figure is conditional on."""
        facts = [] if known.given is None else [self.event(known.given)]
        if known.left_played:
            facts.append(self.say("left has played {cards}", cards=self.lot(known.left_played)))
        if known.right_played:
            facts.append(self.say("right has played {cards}", cards=self.lot(known.right_played)))
        if not facts:
            return self.say("Exact, with nothing known of the defenders' cards.")
        return self.say("Exact, given that {facts}.", facts="; ".join(facts))

    def provisos(self, reading: Reading, given: Event | None) -> list[str]:
        """What an answer rests on, besides the cards as they were written."""
        return [*self.low_cards(reading.low_cards), *self.given(given)]

    def given(self, given: Event | None) -> list[str]:
        """Says what is given, if anything is."""
        return [] if given is None else [self.say("Given that {facts}.", facts=self.event(given))]

    def case(self, row: Row) -> str:
        """What the left defender holds in a row of the working."""
        parts = []
        for cards, taken in row.picks:
            if taken == len(cards):
                parts.append(self.lot(cards))
            elif taken:
                parts.append(self.say("{n} of {cards}", n=taken, cards=self.lot(cards)))
        if row.pool.taken:
            parts.append(
                self.say("{n} of the other {pool}", n=row.pool.taken, pool=len(row.pool.cards))
            )
        absent = [card for cards, taken in row.picks if not taken for card in cards]
        without = [self.say("without {cards}", cards=self.lot(absent))] if absent else []
        return "; ".join(filter(None, [" + ".join(parts), *without]))

    def formula(self, row: Row) -> str:
        factors = [f"C({len(p.cards)}, {p.taken})" for p in (*row.picks, row.pool) if p.ways > 1]
        return " × ".join([*(factors or ["1"]), *(["2"] if row.mirrored else [])])

    def working_table(self, rows: Sequence[Row]) -> list[list[str | int]]:
        heading = [self.say("Left holds"), self.say("Ways"), self.say("Layouts")]
        cases: list[list[str | int]] = [[self.case(r), self.formula(r), r.layouts] for r in rows]
        return [[*heading], *cases, [self.say("In all"), "", sum(row.layouts for row in rows)]]

    def mirrors(self) -> str:
        return self.say("× 2 adds the same case with the defenders changed over.")

    def account(self, account: Account, *, down: bool) -> str:
        share = self.share(account.share)
        if down:
            return self.say("Layouts that beat the contract: {share}.", share=share)
        return self.say("Layouts with an overtrick: {share}.", share=share)

    def reason(self, reason: Cause, *, down: bool) -> str:
        facts = {
            "share": self.percent(reason.share.chance),
            "rate": self.percent(Share(reason.hits, reason.share.count).chance),
        }
        if reason.hits == reason.share.count and down:
            return self.say("{share} of layouts, always down", **facts)
        if reason.hits == reason.share.count:
            return self.say("{share} of layouts, always an overtrick", **facts)
        if down:
            return self.say("{share} of layouts, down in {rate} of them", **facts)
        return self.say("{share} of layouts, an overtrick in {rate} of them", **facts)

    def remainder(self, account: Account) -> str:
        if not account.unexplained:
            return self.say("That accounts for all of them.")
        rest = Share(account.unexplained, account.share.total)
        return self.say("Left unexplained: {share}.", share=self.share(rest))

    def simulated(self, checkpoints: Sequence[Checkpoint]) -> str:
        if not checkpoints:
            return self.say("The condition is too rare for a check by random deals.")
        deals, chance = checkpoints[-1]
        scaled = Estimate(*(100 * figure for figure in astuple(chance)))
        figure = self.with_margin(scaled, 2) + "%"
        return self.say("A check by random deals, {n} of them: {chance}.", n=deals, chance=figure)

    def player(self, player: int) -> str:
        return (self.say("Declarer"), self.say("Left"), self.say("Right"))[player]

    def holding_model(self) -> str:
        return self.say(
            "Exact, for the suit alone: you lead every round, with open cards. "
            "Nobody ruffs or is thrown in, and none of the suit is in the discard."
        )

    def _tree(self, tree: Tree[Any], leaf: Callable[[Any], str], *, inside: bool = False) -> str:
        if isinstance(tree, Not) and isinstance(tree.term, Holds) and len(tree.term.cards) == 1:
            return self.say("no {card}", card=self.lot(tree.term.cards))
        if isinstance(tree, Not):
            return self.say("not {statement}", statement=self._tree(tree.term, leaf, inside=True))
        if inside and isinstance(tree, Guarded) and len(tree.lengths) > 1:
            return f"({leaf(tree)})"  # It has an "or" of its own.
        if not isinstance(tree, And | Or):
            return leaf(tree)
        word = self.say("and") if isinstance(tree, And) else self.say("or")
        text = f" {word} ".join(self._term(tree.terms, n, leaf) for n in range(len(tree.terms)))
        return f"({text})" if inside else text

    def _term(self, terms: Sequence[Tree[Any]], n: int, leaf: Callable[[Any], str]) -> str:
        """One of a series, set off from a neighbour that would be heard as covering it."""
        text = self._tree(terms[n], leaf, inside=True)
        if n and isinstance(terms[n], Holds) and isinstance(terms[n - 1], Not):
            return self.say("has {cards}", cards=text)
        guards_follow = terms[n + 1 :] and all(isinstance(s, Guarded) for s in leaves(terms[n + 1]))
        return f"({text})" if guards_follow and _ends_with_a_defender(terms[n]) else text

    def _statement(self, statement: Statement) -> str:
        if isinstance(statement, AsDealt):
            inner = self._tree(statement.event, self._statement, inside=True)
            return self.say("as dealt {statement}", statement=inner)
        if isinstance(statement, Has):
            trait = partial(self._trait, denied=statement.who is Who.NEITHER)
            return f"{self.who(statement.who)} {self._tree(statement.traits, trait, inside=True)}"
        if isinstance(statement, Breaks):
            how = ":" if statement.by_side else "-"
            return f"{statement.suit.symbol} {statement.first}{how}{statement.second}"
        if isinstance(statement, Guarded):
            return self._trait(statement)
        cards = self.lot(statement.cards)
        if statement.together:
            return self.say("{cards} in one hand", cards=cards)
        return self.say("{cards} apart", cards=cards)

    def _trait(self, trait: Trait, *, denied: bool = False) -> str:
        if isinstance(trait, Guarded):
            return f"{self.lot(trait.cards)} {self._guards(trait)}"
        if isinstance(trait, Holds):
            return self.lot(trait.cards)
        if isinstance(trait, Length):
            some_suit = self.say("a suit") if denied else self.say("any suit")
            suit = trait.suit.symbol if trait.suit else some_suit
            if trait.least == trait.most:
                return f"{suit} = {trait.least}"
            return f"{suit} ≥ {trait.least}" if trait.least else f"{suit} ≤ {trait.most}"
        cards = (self.lot(trait.cards) or trait.suit.symbol) + "x" * trait.small
        return self.say("exactly {cards}", cards=cards)

    def _guards(self, guarded: Guarded) -> str:
        lengths, cards = sorted(guarded.lengths), list(guarded.cards)
        longer = LONGEST in lengths and len(lengths) > 1
        while longer and len(lengths) > 1 and lengths[-2] == lengths[-1] - 1:
            lengths.pop()
        # Russian has a form for a king, for a queen or a number, and for several cards.
        form = (
            2 if len(cards) > 1 else 0 if cards[0].rank in (Rank.ACE, Rank.KING, Rank.JACK) else 1
        )
        names = [self.guard(None if n == len(cards) > 1 else n, form) for n in lengths]
        word = self.say("or")
        return f" {word} ".join([*names, *([self.say("longer")] if longer else [])])

    def guard(self, length: int | None, form: int = 1) -> str:
        """A translation may give several forms, parted by bars."""
        forms = {
            None: self.say("bare"),
            1: self.say("singleton"),
            2: self.say("doubleton"),
            3: self.say("third"),
            4: self.say("fourth"),
            5: self.say("fifth"),
            6: self.say("sixth"),
        }.get(length, self.say("bare"))
        spellings = forms.split("|")
        return spellings[min(form, len(spellings) - 1)]


def _ends_with_a_defender(event: Event) -> bool:
    if isinstance(event, Not | AsDealt):
        return _ends_with_a_defender(event.term if isinstance(event, Not) else event.event)
    return isinstance(event, Has)


def plain_text(event: Event) -> str:
    """An event in plain Latin letters, for links and JSON.

    >>> from cardprob.preferans import read_event
    >>> plain_text(read_event("♦В10 голые или у левого ♥ ≥ 4"))
    'J10d bare or left has h at least 4'
    """
    letters = {suit.symbol: suit.value for suit in SUITS}
    text = re.sub(r"([♠♣♦♥])(\w*)", lambda m: m[2] + letters[m[1]], EventWords("en").event(event))
    return text.replace("≥", "at least").replace("≤", "at most").replace("=", "exactly")
