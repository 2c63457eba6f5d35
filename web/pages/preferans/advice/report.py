"""The advice, to be copied or saved."""

from cardprob.preferans import Advice
from cardprob.wording.language import Table
from web.pages.preferans.advice.work import Question, own_choice
from web.pages.preferans.base import PreferansPage
from web.report import Report


def advice_report(words: PreferansPage, question: Question, advice: Advice) -> Report:
    best, game, own = advice.best, advice.best.contract.game, own_choice(question, advice)
    won_at = words.say("won at {bid}", bid=words.contract(question.bid))
    lines = [
        words.hand(question.hand),
        f"{words.rules(question.rules)}; {words.seat(question.seat)}; {won_at}",
        *words.given(question.given),
        *([] if advice.progress == 1 else [words.say("The count is not finished.")]),
        *words.conceding(advice, question.bid, question.rules),
        *words.hidden_plan(advice),
        words.verdict(best),
        words.prospects(best),
        *([words.own_discard(own, best)] if own else []),
        f"{words.basis(best.tricks)} {words.play_model(question.seat, best.lead)}",
    ]
    tricks = [words.tricks_heading(game), *words.tricks_rows(best.tricks, game)]
    return Report(lines, [tricks], lambda: [_choices(words, advice), [[words.margins()]]])


def _choices(words: PreferansPage, advice: Advice) -> Table:
    say = words.say
    rows = [[say("Contract"), say("Discard"), say("Chance"), say("Whists"), "±"]]
    for choice in advice.choices:
        contract, discard = words.contract(choice.contract), words.cards(choice.discard)
        whists, _, margin = words.whists(choice).partition("±")
        chance = words.percent(choice.chance)
        sureness = margin.strip() or (say("a guess") if choice.guessed else say("exact"))
        rows.append([contract, discard, chance, whists.strip(), sureness])
    return rows
