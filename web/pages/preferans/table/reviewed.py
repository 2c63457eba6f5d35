"""The review's chart, and its text to be copied."""

from itertools import accumulate

from cardprob.preferans import Seat, State
from cardprob.preferans.study import Review
from web.pages.preferans.base import PreferansPage
from web.report import Report
from web.view import Curves


def course(words: PreferansPage, record: State, review: Review) -> Curves | None:
    """Declarer's tricks with open cards against his contract; without one, what mistakes cost."""

    def whole(count: float) -> str:
        return words.number(count) if count == int(count) else ""

    if record.contract and review.course[1:]:
        cards = [*range(len(review.course))]
        lines = [review.course, [], [record.contract.level] * len(cards)]
        if {*review.course} == {record.contract.level}:
            return None  # One flat line would say nothing.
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


def review_report(words: PreferansPage, record: State, review: Review) -> Report:
    lines = [*words.record_heading(record), words.review_verdict(record, review)]
    lines += [] if review.progress == 1 else [words.say("The count is not finished.")]
    tables = [words.decisions_table(record, review), words.totals_table(record, review)]
    tables += [words.score_table(record, review.score)] if review.score else []
    return Report([*lines, words.review_model()], tables)
