"""What a denial means in speech, where that is not what it means in logic.

"No ♦K or ♥K" denies each card, and "nobody has four spades" denies five as well.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardprob.core.grammar.parser import Sign, unclear_denial
from cardprob.core.logic import And, Not, Tree
from cardprob.core.text import word
from cardprob.preferans.odds.events.phrases import Phrase, Prefix
from cardprob.preferans.odds.events.spellings import NO
from cardprob.preferans.odds.events.statements import LONGEST, Holds, Length, Trait, Who
from cardprob.preferans.rules.pack import Hand

# The other two, "no … and" and "нет … или", can be heard either way.
_DENIES_THE_NEXT_TOO = "(?:, ?)?or|nor|и|,|,? ?ни"


def in_plain_logic(found: Sequence[Phrase]) -> list[Phrase]:
    return list(_cards_denied(list(_lengths_denied(found))))


def _lengths_denied(found: Sequence[Phrase]) -> Iterator[Phrase]:
    nobody = False
    for index, phrase in enumerate(found):
        meaning, after_no = phrase.meaning, index > 0 and found[index - 1].meaning is Prefix.NO
        if isinstance(meaning, Who):
            nobody = meaning is Who.NEITHER
        if phrase.loose and isinstance(meaning, Length) and meaning.least and (nobody or after_no):
            if after_no and _runs_on(found, index) and found[index + 2].loose:
                raise unclear_denial(found[index + 2])
            yield phrase._replace(meaning=replace(meaning, most=LONGEST))
        else:
            yield phrase


def _cards_denied(found: Sequence[Phrase]) -> Iterator[Phrase]:
    index = 0
    while index < len(found):
        phrase = found[index]
        if phrase.meaning is Prefix.NO and isinstance(found[index + 1].meaning, Holds):
            index += 1
            cards = _cards(found[index])
            while _runs_on(found, index) and _cards(found[index + 2]):
                if not re.fullmatch(_DENIES_THE_NEXT_TOO, found[index + 1].text, re.IGNORECASE):
                    raise unclear_denial(found[index + 2])
                index += 2
                cards = Hand({*cards, *_cards(found[index])})
            phrase = phrase._replace(meaning=_none_of(cards))
        elif phrase.meaning is Prefix.NO:
            phrase = phrase._replace(meaning=Sign.NOT)
        elif _is_no_suit(phrase) and _runs_on(found, index) and _cards(found[index + 2]):
            raise unclear_denial(found[index + 2])
        yield phrase
        index += 1


def _runs_on(found: Sequence[Phrase], index: int) -> bool:
    """Is the phrase joined to another that has no "has" of its own?"""
    return found[index + 1].meaning in (Sign.AND, Sign.OR) and not found[index + 2].affirmed


def _is_no_suit(phrase: Phrase) -> bool:
    return phrase.loose and bool(re.match(word(NO), phrase.text, re.IGNORECASE))


def _cards(phrase: Phrase) -> Hand:
    return phrase.meaning.cards if isinstance(phrase.meaning, Holds) else Hand()


def _none_of(cards: Hand) -> Tree[Trait]:
    terms: tuple[Tree[Trait], ...] = tuple(Not(Holds(Hand([card]))) for card in cards)
    return terms[0] if len(terms) == 1 else And(terms)
