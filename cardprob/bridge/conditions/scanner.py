"""Cuts a condition into signs and statements, and gives each statement its seats."""

import re
from dataclasses import replace

from cardprob.bridge.conditions import spellings as s
from cardprob.bridge.conditions.meanings import misread
from cardprob.bridge.conditions.neighbours import (
    check_apart,
    check_whose_lengths,
    may_be_denied_too,
)
from cardprob.bridge.conditions.phrases import PHRASES, Entry
from cardprob.bridge.conditions.statements import Amount, Condition, Seats
from cardprob.bridge.conditions.topics import Phrase, Topic
from cardprob.bridge.pack import THEY, WE, Seat
from cardprob.core.errors import InputError
from cardprob.core.grammar.amounts import NO_LIMIT
from cardprob.core.grammar.parser import SIGNS, Sign, unclear_denial
from cardprob.core.grammar.phrasebook import Match, named, stumbling_block
from cardprob.core.logic import And, Not, Or
from cardprob.core.text import word

_QUESTION = word(
    r"(?:what(?:['’]s| is| are) )?(?:the |our |my )?(?:chances?|odds|probability|likelihood)"
    r"(?: of(?: finding)?| that| for)?",
    "how (?:often|likely)(?: (?:is it(?: that)?|do(?:es)?))?|do(?:es)?|did",
    r"(?:(?:как(?:ов[аы]?|ая|ой|ие)|с какой) )?(?:вероятность?ю?|шансы?)"
    r"(?: того)?(?:,? что| на| найти| застать)?",
    "как часто",
)
_VERB = word(
    "has|ha(?:ve|ving)|hold(?:s|ing)?|got|['’](?:s|ve)|is|are|am|be(?:ing)?|dealt|will|to|opened|with",
    "can|find|gets?|headed by",
    "есть|будет|бывает|окажется|найд[её](?:тся|м)|имеет|держит|лежит",
)
_FILLER = word("the|an?|any|there|hand|suit|ли|рука|расклад") + "|:"
_LAST_WORD = word("at all|hand|suit|shape|distribution|рука|расклад")
_TOGETHER = word("between (?:us|them)|combined|together|in total|на линии|на двоих|вместе|в сумме")
_JOINT = rf"{s.BUT}|{SIGNS[Sign.AND]}|{SIGNS[Sign.OR]}|\)|$"
_SEAT_AFTER = rf" (?:(?:is|are|лежит|находится) )?(?:with |in |(?=у ))({s.SEATS})(?:['’]s hand)?"
_IF = word("if|when|given|assuming|opposite|after|если|когда|при|после|напротив")
_TRUMPS = word(r"trumps?|козыр\w+")
_POINTS_OF_A_SIDE = 20

_Found = tuple[Match, Entry, Condition]


def scan(text: str) -> list[Phrase]:
    return _Scanner(text).phrases()


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0
        self._found: list[Phrase] = []
        self._seats: Seats = (Seat.NORTH,)
        self._is_seat_named = False
        self._several = ""  # As in "either opponent", while that is the subject.
        self._denied: Phrase | None = None  # The last statement, while its denial may reach on.

    def phrases(self) -> list[Phrase]:
        self._take(_QUESTION)
        while self._statement():
            while self._sign(Sign.CLOSE):
                self._denied = None
            if self._take("$"):
                break
            if but := self._take(s.BUT):
                self._found.append(Phrase(Sign.AND, but[1]))
                self._denied = None
            elif not (self._sign(Sign.OR) or self._sign(Sign.AND)):
                self._found.append(Phrase(Sign.AND, ""))
        return [*self._found, Phrase(Sign.END, "")]

    def _statement(self) -> bool:
        """Reads one, with the words that lead up to it. False if the text ends first."""
        subject, denial, signs = "", "", len(self._found)
        while not (found := self._longest()):
            if several := self._take(word(*s.SEVERAL.values())):
                subject = self._several = several[1]
                signs, self._seats, self._is_seat_named = len(self._found), THEY[:1], True
            elif not denial and (said := self._take(s.DENIAL)):
                denial = said[1]
                self._found.append(Phrase(Sign.NOT, denial))
            elif self._sign(Sign.NOT) or self._sign(Sign.OPEN):
                subject = ""
            elif seat := self._take(s.SEATS):
                self._change_seat(seat[1], subject)
                subject = seat[1]
            elif self._take(_FILLER) or (len(self._seats) > 1 and self._take(_TOGETHER)):
                continue
            elif not self._take(_VERB):
                if rest := self._text[self._at :].strip():
                    raise _unknown(stumbling_block(rest))
                return False
            self._denied = None
        stands_alone = subject and len(self._found) == signs
        if self._several and not (stands_alone or self._seat_after(found[0], subject)):
            raise InputError(
                "After “{text}” only one plain statement can follow. Name the seats instead.",
                text=self._several,
            )
        self._add(found, denial, subject)
        return True

    def _change_seat(self, seat: str, unused_subject: str = "") -> None:
        if unused_subject and (self._several or s.seats_named(seat) != self._seats):
            raise InputError(
                "Nothing is said of “{text}” before “{other}”.", text=unused_subject, other=seat
            )
        self._seats, self._is_seat_named, self._several = s.seats_named(seat), True, ""

    def _longest(self) -> _Found | None:
        return PHRASES.longest(self._text, self._at, lambda entry, m: entry.read(m, self._seats))

    def _is_of_the_side(self, meaning: Condition) -> bool:
        """In "a fit and 25+ points" no seat is named, but so many points are hardly North's."""
        is_many = isinstance(meaning, Amount) and meaning.least >= _POINTS_OF_A_SIDE
        has_fit = any(phrase.topic is Topic.FIT for phrase in self._found)
        return is_many and has_fit and not self._is_seat_named

    def _add(self, found: _Found, denial: str, subject: str) -> None:
        match, entry, meaning = found
        end = match.end()
        if seat := self._seat_after(match, subject):
            self._change_seat(seat[1])
            meaning, end = _meaning(match, entry, self._seats), seat.end()
        elif self._several:
            meaning = self._of_several(match, entry)
        elif self._is_of_the_side(meaning):
            meaning = _meaning(match, entry, WE)
        said = match.groupdict()
        meaning = _as_denied(match, meaning) if denial else meaning
        names_cards = any(map(said.get, ("cards", "honour", "short")))
        denial = denial or said.get("no") or ""
        phrase = Phrase(meaning, match[0].strip(), entry.topic, self._seats, denial, names_cards)
        self._check_neighbours(phrase, has_subject=bool(subject))
        self._found.append(phrase)
        self._at, self._denied = end, phrase if denial else None
        self._take(f"(?:{_LAST_WORD})?")
        if len(self._seats) > 1:
            self._take(_TOGETHER)

    def _of_several(self, match: Match, entry: Entry) -> Condition:
        which, seats = named(self._several, s.SEVERAL)
        each = tuple(_meaning(match, entry, (seat,)) for seat in seats)
        if which is s.Quantifier.NEITHER:
            return Not(Or(tuple(_as_denied(match, meaning) for meaning in each)))
        return And(each) if which is s.Quantifier.EACH else Or(each)

    def _seat_after(self, match: Match, subject: str) -> Match | None:
        """As in "the ♠K is with West". Statements before it must have had a seat of their own."""
        if subject:
            return None
        seat = re.compile(f"{_SEAT_AFTER}(?= ?(?:{_JOINT}))", re.IGNORECASE).match(
            self._text, match.end()
        )
        if seat and not self._is_seat_named and any(phrase.topic for phrase in self._found):
            raise InputError("Put “{text}” before all that is said of that hand.", text=seat[1])
        return seat

    def _check_neighbours(self, phrase: Phrase, *, has_subject: bool) -> None:
        joint = self._found[-1] if self._found else None
        if joint and not joint.text and not has_subject:
            check_apart(self._found[:-1], phrase)
        if self._found[1:] and not has_subject:
            check_whose_lengths(self._found[-2], phrase)
        if joint and self._denied and may_be_denied_too(self._denied, joint, phrase):
            raise unclear_denial(phrase)

    def _sign(self, sign: Sign) -> bool:
        if match := self._take(SIGNS[sign]):
            self._found.append(Phrase(sign, match[1]))
        return bool(match)

    def _take(self, pattern: str) -> Match | None:
        match = re.compile(rf" ?({pattern}) ?", re.IGNORECASE).match(self._text, self._at)
        self._at = match.end() if match else self._at
        return match


def _meaning(match: Match, entry: Entry, seats: Seats) -> Condition:
    if (meaning := entry.read(match, seats)) is None:
        raise misread(match[0])
    return meaning


def _as_denied(match: Match, meaning: Condition) -> Condition:
    """A plain number that is denied means so many or more: “no 4 spades” rules out five too."""
    is_plain = re.fullmatch(r"\w+", match.groupdict().get("range") or "")
    if is_plain and isinstance(meaning, Amount) and meaning.least:
        return replace(meaning, most=NO_LIMIT)
    return meaning


def _unknown(text: str) -> InputError:
    if re.match(_IF, text, re.IGNORECASE):
        return InputError(
            "What follows “{text}” is known, not asked. Move it to what is known.", text=text
        )
    if trumps := re.search(_TRUMPS, text, re.IGNORECASE):
        return InputError("In place of “{text}”, name the suit.", text=trumps[0][:30])
    return misread(text)
