"""What the cloth says of the reader's answer."""

from cardprob.preferans import Analysis, Deal
from cardprob.preferans.rules import Act
from cardprob.preferans.study import Attempt, is_mistake
from cardprob.wording.preferans.why import why, why_not
from web.pages.preferans.base import PreferansPage
from web.pages.preferans.felt.hints import Hint, analysis_hint


def closed_verdict(words: PreferansPage, analysis: Analysis, made: Act) -> Hint:
    option, best = analysis.of(made), analysis.choices[0]
    assert option
    facts = {"made": words.act(made), "best": words.acts(best.equals)}
    if is_wrong := is_mistake(option.loss):
        cost = words.net(option.loss, signed=False)
        verdict = words.say(
            "Better is {best}. Your {made} loses {cost} whists.", cost=cost, **facts
        )
    elif option.equals == best.equals or option.loss.exact:
        verdict = words.say("Right: {made}.", **facts)
    else:
        verdict = words.say("Good: {made} cannot be told from the best, {best}.", **facts)
    reason = why_not(analysis, made, words) if is_wrong else why(analysis, words)
    sentence, marks = f"{verdict} {reason}".strip(), analysis_hint(words, analysis).marks
    return Hint(sentence, marks, tone="wrong" if is_wrong else "right")


def is_over(attempt: Attempt | None) -> bool:
    return bool(attempt and (attempt.slips or not attempt.deal.legal))


def open_verdict(words: PreferansPage, start: Deal, attempt: Attempt | None) -> Hint:
    if not attempt:
        return Hint(words.say("Counting…"))
    for slip in attempt.slips[:1]:
        sentence = words.say_n(
            "Better is {best}. Your {made} gives away {n} trick.",
            "Better is {best}. Your {made} gives away {n} tricks.",
            slip.tricks,
            best=", ".join(map(words.card, slip.better)),
            made=slip.card,
        )
        return Hint(sentence, tone="wrong")
    if is_over(attempt):
        return Hint(words.say("Solved: you lost nothing."), tone="right")
    return Hint(words.goal(start.game, attempt.target, declares=not start.turn))
