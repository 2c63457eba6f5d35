"""Events in words, and what is counted about them. The words read back as the same event."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import astuple
from functools import partial
from typing import TYPE_CHECKING, Any

from cardprob.core.cards import Card, Rank, Suit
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
    simplified,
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
        'left has (exactly ♥Kx and at most 3 spades) or ♦ not 3-2'
        """
        event = simplified(event)
        return self._has(event) if isinstance(event, Has) else self._tree(event, self._statement)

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
        if isinstance(tree, Not):
            return self._denial(tree.term, leaf)
        if inside and isinstance(tree, Guarded) and f" {self.say('or')} " in leaf(tree):
            return f"({leaf(tree)})"
        if not isinstance(tree, And | Or):
            return leaf(tree)
        word = self.say("and") if isinstance(tree, And) else self.say("or")
        text = f" {word} ".join(self._term(tree.terms, n, leaf) for n in range(len(tree.terms)))
        return f"({text})" if inside else text

    def _denial(self, denied: Tree[Any], leaf: Callable[[Any], str]) -> str:
        if isinstance(denied, Breaks):
            return self.say("{suit} not {split}", suit=denied.suit, split=_split(denied))
        if isinstance(denied, Length) and not denied.suit:
            without_article = re.sub("^a(?:ny)? ", "", self._length(denied, denied=True))
            return self.say("no {card}", card=without_article)
        return self._not(denied, leaf)

    def _not(self, denied: Tree[Any], leaf: Callable[[Any], str]) -> str:
        if isinstance(denied, Holds) and len(denied.cards) == 1:
            return self.say("no {card}", card=self.lot(denied.cards))
        return self.say("not {statement}", statement=self._tree(denied, leaf, inside=True))

    def _term(self, terms: Sequence[Tree[Any]], n: int, leaf: Callable[[Any], str]) -> str:
        """One of a series, set off from a neighbour that would be heard as covering it."""
        text = self._tree(terms[n], leaf, inside=True)
        if n and isinstance(terms[n], Holds) and self._starts_with_no(terms[n - 1]):
            return self.say("has {cards}", cards=text)
        guards_follow = terms[n + 1 :] and all(isinstance(s, Guarded) for s in leaves(terms[n + 1]))
        return f"({text})" if guards_follow and _ends_with_a_defender(terms[n]) else text

    def _starts_with_no(self, term: Tree[Any]) -> bool:
        return isinstance(term, Not) or (isinstance(term, Length) and not term.most)

    def _has(self, has: Has, *, inside: bool = False) -> str:
        trait = partial(self._trait, denied=has.who is Who.NEITHER)
        inside |= has.who is Who.NEITHER
        return f"{self.who(has.who)} {self._tree(has.traits, trait, inside=inside)}"

    def _statement(self, statement: Statement) -> str:
        if isinstance(statement, AsDealt):
            inner = self._tree(statement.event, self._statement, inside=True)
            return self.say("as dealt {statement}", statement=inner)
        if isinstance(statement, Has):
            return self._has(statement, inside=True)
        if isinstance(statement, Breaks):
            return f"{statement.suit.symbol} {_split(statement)}"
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
            return self._length(trait, denied=denied)
        cards = (self.lot(trait.cards) or trait.suit.symbol) + "x" * trait.small
        return self.say("exactly {cards}", cards=cards)

    def _length(self, length: Length, *, denied: bool) -> str:
        """What is `denied` follows a "no" or a "neither", and in Russian is in the genitive."""
        say, suit = self.say, length.suit
        if not length.most and denied:
            return say("a void in {suit}", suit=suit) if suit else say("any void")
        if not length.most:
            return (
                say("no {card}", card=self._cards_of(suit, 0, "").strip())
                if suit
                else say("a void")
            )
        amount = self._amount(length)
        last = length.least if length.most == LONGEST else length.most
        if suit:
            return self._cards_of(suit, 0 if denied and last > 1 else last, amount)
        forms = self.say_n(
            "a suit of {amount} card", "a suit of {amount} cards", last, amount=amount
        )
        return _form(forms, denied)

    def _amount(self, length: Length) -> str:
        least, most = length.least, length.most
        if least == most:
            return self.say("exactly {n}", n=least)
        if most == LONGEST:
            return f"{least}+"
        return f"{least}–{most}" if least else self.say("at most {n}", n=most)

    def _cards_of(self, suit: Suit, n: int, amount: str) -> str:
        say_n = partial(self.say_n, amount=amount)
        return {
            Suit.SPADES: say_n("{amount} spade", "{amount} spades", n),
            Suit.CLUBS: say_n("{amount} club", "{amount} clubs", n),
            Suit.DIAMONDS: say_n("{amount} diamond", "{amount} diamonds", n),
            Suit.HEARTS: say_n("{amount} heart", "{amount} hearts", n),
        }[suit]

    def _guards(self, guarded: Guarded) -> str:
        lengths, cards = sorted(guarded.lengths), list(guarded.cards)
        few_guards = {
            (1, 2, 3): self.say("with at most 2 guards"),
            (1, 2, 3, 4): self.say("with at most 3 guards"),
            (1, 2, 3, 4, 5): self.say("with at most 4 guards"),
        }.get(tuple(lengths))
        return _form(few_guards, _gender(cards)) if few_guards else self._each_length(guarded)

    def _each_length(self, guarded: Guarded) -> str:
        lengths, cards = sorted(guarded.lengths), list(guarded.cards)
        longer = LONGEST in lengths and len(lengths) > 1
        while longer and len(lengths) > 1 and lengths[-2] == lengths[-1] - 1:
            lengths.pop()
        names = [self.guard(None if n == len(cards) > 1 else n, _gender(cards)) for n in lengths]
        word = self.say("or")
        return f" {word} ".join([*names, *([self.say("longer")] if longer else [])])

    def guard(self, length: int | None, form: int = 1) -> str:
        forms = {
            None: self.say("bare"),
            1: self.say("singleton"),
            2: self.say("doubleton"),
            3: self.say("third"),
            4: self.say("fourth"),
            5: self.say("fifth"),
            6: self.say("sixth"),
        }.get(length, self.say("bare"))
        return _form(forms, form)


class _Formal(EventWords):
    """Events word for word as they were built, in the fixed spelling of links and JSON."""

    def event(self, event: Event) -> str:
        return self._tree(event, self._statement)

    def _denial(self, denied: Tree[Any], leaf: Callable[[Any], str]) -> str:
        return self._not(denied, leaf)

    def _starts_with_no(self, term: Tree[Any]) -> bool:
        return isinstance(term, Not)

    def _length(self, length: Length, *, denied: bool) -> str:
        least, most = length.least, length.most
        suit = length.suit.symbol if length.suit else "a suit" if denied else "any suit"
        if least == most:
            return f"{suit} exactly {least}"
        if not least:
            return f"{suit} at most {most}"
        return f"{suit} at least {least}" if most == LONGEST else f"{suit} from {least} to {most}"

    def _guards(self, guarded: Guarded) -> str:
        return self._each_length(guarded)


def _form(forms: str, n: int) -> str:
    """A translation may give several forms, parted by bars."""
    spellings = forms.split("|")
    return spellings[min(n, len(spellings) - 1)]


def _gender(cards: Sequence[Card]) -> int:
    """Russian has a form for a king, for a queen or a number, and for several cards."""
    return 2 if len(cards) > 1 else 0 if cards[0].rank in (Rank.ACE, Rank.KING, Rank.JACK) else 1


def _split(breaks: Breaks) -> str:
    return f"{breaks.first}{':' if breaks.by_side else '-'}{breaks.second}"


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
    return re.sub(r"([♠♣♦♥])(\w*)", lambda m: m[2] + letters[m[1]], _Formal("en").event(event))
