"""The review's chart, its opened moment, and its text to be copied."""

from itertools import accumulate

from cardprob.preferans import Seat
from cardprob.preferans.rules.acts import Kind
from cardprob.preferans.notation.records import Record
from cardprob.preferans.study.problems import right_choices
from cardprob.preferans.study.ranking import Ranking
from cardprob.preferans.study.reviewing import Review
from cardprob.preferans.engine.unseen.cards import legal_groups
from web.links import write_link
from web.pages.preferans.base import PreferansPage
from web.pages.preferans.diagram import diagram
from web.pages.preferans.problem.links import closed_link, open_link
from web.report import Report
from web.view import Curves


def course(words: PreferansPage, record: Record, review: Review) -> Curves | None:
    """Declarer's tricks with open cards against his contract; without one, what mistakes cost."""

    def whole(count: float) -> str:
        return words.number(count) if count == int(count) else ""

    if record.contract and review.course[1:]:
        cards = [*range(len(review.course))]
        lines = [review.course, [], [record.contract.level] * len(cards)]
        return Curves(cards, lines, whole, words.number, y_step=1)
    if not review.mistakes:
        return None
    costs = [
        [
            d.cost.value if d.is_mistake and d.cost and d.seat is seat else 0
            for d in review.decisions
        ]
        for seat in Seat
    ]
    totals = [[*accumulate(each, initial=0)] for each in costs]
    return Curves([*range(len(totals[0]))], totals, whole, words.number)


def moment_facts(
    words: PreferansPage, record: Record, review: Review, at: int, look: Ranking | None
) -> dict[str, object]:
    moment, decision = record.until(at), (*review.decisions, None)[at]
    assert moment.turn
    seen, comment = (
        moment.seen_by(moment.turn.seat),
        record.comment_at(min(at + 1, len(record.acts))),
    )
    page = {"tools": "problem", "lang": words.code}
    links = {"closed": closed_link(seen, comment)}
    open_solutions = 0
    if moment.turn.kind is Kind.CARD and moment.contract:
        links["open"] = open_link(moment, comment)
        good = decision.regret.good if decision and decision.regret else ()
        open_solutions = sum(group[0] in good for group in legal_groups(seen))
    return {
        "picture": diagram(words, moment),
        "decision": decision,
        "choices": look or (decision.choices if decision else ()),
        "right": right_choices(look) if look else (),
        "open_solutions": open_solutions,
        "links": {kind: "?" + write_link(page | link) for kind, link in links.items()},
    }


def review_report(words: PreferansPage, record: Record, review: Review) -> Report:
    lines = [*words.record_heading(record), words.review_verdict(record, review)]
    lines += [] if review.progress == 1 else [words.say("The count is not finished.")]
    tables = [words.decisions_table(record, review), words.totals_table(record, review)]
    tables += [words.score_table(record, review.score)] if review.score else []
    return Report([*lines, words.review_model()], tables)
