"""Why the best act is the best, in one sentence of a player's words."""

from cardprob.core.cards import Card
from cardprob.core.estimates import Estimate
from cardprob.preferans import Analysis, Declaration, Opening, Seat
from cardprob.preferans.engine import (
    AfterBid,
    AfterPass,
    AfterWhist,
    Clue,
    Failures,
    HigherContract,
    MeanTricks,
    SuitLength,
    Swings,
)
from cardprob.preferans.rules import MISERE, Act
from cardprob.wording.preferans.deal import DealWords


def why(analysis: Analysis, words: DealWords) -> str:
    """It is empty where the analysis has no reason."""
    if not (reason := analysis.reason) or not analysis.best:
        return ""
    best, rival = analysis.best.equals, reason.rival
    names = {"best": _name(best, rival, words), "rival": _name(rival, best, words)}
    match finding := reason.clue or reason.finding:
        case Clue():
            sentence = words.say(
                "{best} gains on {rival} mostly when {fact}, as happens {often}.",
                **names,
                fact=_fact(finding, analysis, words),
                often=_often(finding.chance, words),
            )
        case Failures():
            sentence = _failures(finding, names, analysis, words)
        case HigherContract(made):
            sentence = words.say(
                "{best} pays more than {rival}, and you make it {often}.",
                **names,
                often=_often(made, words),
            )
        case MeanTricks():
            sentence = _tricks(finding, names, analysis, words)
        case Swings():
            sentence = _swings(finding, names, words)
        case _:
            sentence = _outlook(finding, words)
    return sentence[:1].upper() + sentence[1:]


def why_not(analysis: Analysis, made: Act, words: DealWords) -> str:
    """Empty if the reason sets the best act against a third one, which would only confuse."""
    return why(analysis, words) if analysis.reason and made in analysis.reason.rival else ""


def _name(acts: tuple[Act, ...], other: tuple[Act, ...], words: DealWords) -> str:
    """Of a declaration it leaves out the part that the other act shares, or that matters less."""
    act, rival = acts[-1], other[-1]
    if isinstance(act, Opening):
        return words.say("open play") if act is Opening.OPEN else words.say("closed play")
    if isinstance(act, Declaration) and isinstance(rival, Declaration) and act.contract:
        if act.contract != rival.contract:
            return words.contract(act.contract)
        return words.say("the discard {cards}", cards=words.cards(act.discard))
    return words.acts(acts)


def _often(chance: Estimate, words: DealWords) -> str:
    """Only an exact figure is called a certainty."""
    if chance.exact and chance.value in (0, 1):
        return words.say("in every deal") if chance.value else words.say("in no deal")
    if 0 < (tenths := round(10 * chance.value)) < 10:
        return words.say_n("in {n} deal of 10", "in {n} deals of 10", tenths)
    return words.say("in almost every deal") if tenths else words.say("in hardly any deal")


def _fact(clue: Clue, analysis: Analysis, words: DealWords) -> str:
    what, declarer = _holding(clue.holds, words), analysis.state.declarer
    if clue.seat is declarer:
        # The defenders of a misère know his twelve cards, and guess only at the discard.
        if analysis.state.contract == MISERE and isinstance(clue.holds, Card):
            return words.say("declarer has kept the {card}", card=clue.holds)
        return words.say("declarer has {what}", what=what)
    if declarer not in (None, analysis.seat):
        return words.say("your partner has {what}", what=what)
    if clue.seat == analysis.seat % len(Seat) + 1:
        return words.say("the player on your left has {what}", what=what)
    return words.say("the player on your right has {what}", what=what)


def _holding(holds: Card | SuitLength, words: DealWords) -> str:
    if isinstance(holds, Card):
        return words.say("the {card}", card=holds)
    if holds.or_more and holds.cards == 1:
        return words.say("at least one {suit}", suit=holds.suit)
    if holds.or_more:
        return words.say("at least {n} {suit}", n=holds.cards, suit=holds.suit)
    if holds.cards:
        return words.say("at most {n} {suit}", n=holds.cards, suit=holds.suit)
    return words.say("no {suit}", suit=holds.suit)


def _failures(found: Failures, names: dict[str, str], analysis: Analysis, words: DealWords) -> str:
    facts = names | {"often": _often(found.best, words), "other": _often(found.rival, words)}
    if analysis.seat is analysis.state.declarer:
        if found.best.exact and found.rival.exact:
            return words.say(
                "With {best} you make your contract; with {rival} you go down.", **names
            )
        return words.say("With {best} you go down {often}; with {rival}, {other}.", **facts)
    if analysis.state.contract == MISERE:
        if found.best.exact and found.rival.exact and found.best.value - found.rival.value == 1:
            return words.say("With {best} you catch him; with {rival} he gets away.", **names)
        return words.say("With {best} you catch him {often}; with {rival}, {other}.", **facts)
    return words.say("With {best} declarer goes down {often}; with {rival}, {other}.", **facts)


def _tricks(found: MeanTricks, names: dict[str, str], analysis: Analysis, words: DealWords) -> str:
    facts = names | {"mean": _mean(found.best, words), "other": _mean(found.rival, words)}
    if found.seat is analysis.seat:
        if found.best.exact and found.rival.exact:
            return words.say(
                "With {best} your tricks come to {mean}; with {rival}, to {other}.", **facts
            )
        return words.say(
            "With {best} your tricks come to {mean} on average; with {rival}, to {other}.", **facts
        )
    return words.say(
        "With {best} declarer’s tricks come to {mean} on average; with {rival}, to {other}.",
        **facts,
    )


def _swings(found: Swings, names: dict[str, str], words: DealWords) -> str:
    facts = names | {"often": _often(found.better, words), "other": _often(found.worse, words)}
    if round(10 * found.better.value) > round(10 * found.worse.value):
        return words.say("{best} does better than {rival} {often}, and worse {other}.", **facts)
    return words.say(
        "{best} gains on {rival} only in some deals, but more than it loses in the others.", **names
    )


def _outlook(found: AfterWhist | AfterBid | AfterPass, words: DealWords) -> str:
    if isinstance(found, AfterWhist):
        return words.say(
            "If you whist, the defence falls short of its tricks {often}, and declarer goes "
            "down {other}.",
            often=_often(found.short, words),
            other=_often(found.down, words),
        )
    if isinstance(found, AfterBid):
        return words.say(
            "If you bid {bid} and win the talon, you make your contract {often}.",
            bid=found.bid,
            often=_often(found.made, words),
        )
    return words.say(
        "A pass leads to an all-pass {often}, and your tricks there come to {mean} on average.",
        often=_often(found.all_pass, words),
        mean=_mean(found.tricks, words),
    )


def _mean(tricks: Estimate, words: DealWords) -> str:
    return words.figure(round(tricks.value, 1))
