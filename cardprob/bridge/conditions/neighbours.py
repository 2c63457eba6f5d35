"""When may "and" be left out? Not where the two phrases could be halves of one that we don't know.

"Balanced 15-17" is two statements. "A king doubleton" is not "a king, and a doubleton".
"""

import re
from collections.abc import Sequence

from cardprob.bridge.conditions.statements import Amount
from cardprob.bridge.conditions.topics import Phrase, Topic
from cardprob.bridge.measures import LENGTH, Kind, Measure
from cardprob.core.errors import InputError
from cardprob.core.grammar.amounts import NO_LIMIT
from cardprob.core.grammar.parser import Sign
from cardprob.core.logic import leaves

_POINTS = Measure(Kind.POINTS)
_FIT_SIZES, _HOLDING_SIZES, _SHORT_SUITS = range(7, 11), range(1, 6), range(4)


def check_apart(before: Sequence[Phrase], phrase: Phrase) -> None:
    """Refuses a phrase that cannot stand next to the last one with no word between."""
    last = before[-1]
    if not last.topic:
        return
    # "Not 15-17 balanced" denies the two together.
    denied = len(before) > 1 and before[-2].meaning is Sign.NOT
    denies_both = denied and _measure(last) == _POINTS and phrase.topic is Topic.SHAPE
    if denies_both or _may_qualify(last, phrase) or _may_qualify(phrase, last):
        raise InputError(
            "“{first}” and “{second}” may be one statement or two. "
            "Put “and” between them, or say it another way.",
            first=last.text,
            second=phrase.text,
        )


def check_whose_lengths(one: Phrase, other: Phrase) -> None:
    """In "a 5-3 major fit or 4-4" the second is more likely a fit than one hand's shape."""
    for fit, pattern in ((one, other), (other, one)):
        if fit.topic is Topic.FIT and re.search(r"\d-\d", fit.text) and _is_pattern(pattern):
            raise InputError(
                "“{text}” may be a fit or one hand's shape. Write as in “a 5-3 or 4-4 major fit”, "
                "or name the hand.",
                text=pattern.text,
            )


def may_be_denied_too(denied: Phrase, joint: Phrase, phrase: Phrase) -> bool:
    """In "no ♠K ♥Q" or "doesn't have 4 spades or 4 hearts", the denial may be meant for both."""
    if phrase.denial:
        return False
    is_alike = phrase.topic is denied.topic and _measure(phrase) == _measure(denied)
    if joint.meaning is Sign.OR:
        is_alike |= phrase.topic is denied.topic and _measure(phrase) in (None, LENGTH)
        is_alike |= denied.denial.lower() not in ("no", "нет")
    elif phrase.topic is not Topic.AMOUNT or not _measure(phrase):
        is_alike = False
    return is_alike or (denied.names_cards and phrase.names_cards)


def may_reach_over_or(phrases: Sequence[Phrase], joint: int) -> bool:
    """Is this a left-out "and" as in "balanced 15-17 or 20-22", where both may be balanced?"""
    if phrases[joint].text:
        return False
    for step in (1, -1):
        places = (joint + step * n for n in (-1, 1, 2, 3, 4))
        shared, near, sign, far, beyond = (phrases[min(n, len(phrases) - 1)] for n in places)
        is_lone = sign.meaning is Sign.OR and beyond.meaning is not Sign.AND
        alike = near.seats == far.seats == shared.seats and _measure(near) == _measure(far)
        # After the alternatives, only "15-17 or 20-22 balanced" is commonly said.
        kinds = (_POINTS, LENGTH) if step == 1 else (_POINTS,)
        may_share = _measure(near) in kinds and _measure(near) != _measure(shared)
        if is_lone and alike and may_share:
            return True
    return False


def _may_qualify(phrase: Phrase, other: Phrase) -> bool:
    """Can the phrase be a detail of the other, such as its size or its suit?"""
    if other.topic is Topic.SHORTNESS:
        measure = _measure(phrase)
        is_honour = measure is not None and len(measure.ranks) == 1 and _bounds(phrase)[0] == 1
        return is_honour or _is_bare(phrase, _SHORT_SUITS)
    if other.topic is Topic.HOLDING:
        return _is_bare(phrase, _HOLDING_SIZES) or phrase.topic is Topic.SHORTNESS
    if other.topic is Topic.FIT:
        suits = {amount.measure.suit for amount in leaves(other.meaning)}
        is_its_suit = _measure(phrase) == LENGTH and len(suits) > 1
        return _is_bare(phrase, _FIT_SIZES) or _is_pattern(phrase) or is_its_suit
    return phrase.topic is Topic.BARE_RANGE and _measure(other) == _POINTS


def _measure(phrase: Phrase) -> Measure | None:
    """What the phrase counts. All lengths are alike here."""
    if not isinstance(phrase.meaning, Amount) or phrase.topic is Topic.FIT:
        return None
    measure = phrase.meaning.measure
    return LENGTH if measure == Measure(Kind.CARDS, measure.suit) else measure


def _bounds(phrase: Phrase) -> tuple[int, int]:
    assert isinstance(phrase.meaning, Amount)
    return phrase.meaning.least, phrase.meaning.most


def _is_bare(phrase: Phrase, likely: range) -> bool:
    """Is it a range with no unit, whose numbers could count something other than points?"""
    return phrase.topic is Topic.BARE_RANGE and all(
        n in likely or n == NO_LIMIT for n in _bounds(phrase)
    )


def _is_pattern(phrase: Phrase) -> bool:
    return phrase.topic is Topic.SHAPE and phrase.text.count("-") == 1 and phrase.text[0].isdigit()
