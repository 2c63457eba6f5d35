"""What is folded under the table: every figure of the moment, and the review of the deal."""

from collections.abc import Callable
from dataclasses import replace

from cardprob.preferans import Analysis, Contract, Deal, Hand
from cardprob.preferans.rules import MISERE, PACK, TRICKS
from cardprob.preferans.solver import Outcomes
from web.links import write_link
from web.pages.preferans.base import PreferansPage
from web.pages.preferans.problem.links import problem_links
from web.pages.preferans.table.bids import bidding_report, gains, in_rows, marks
from web.pages.preferans.table.diagram import diagram
from web.pages.preferans.table.narration import Narration
from web.pages.preferans.table.reviewed import course, review_report
from web.pages.preferans.table.sitting import Mode, next_act
from web.pages.tool import Host
from web.report import Report
from web.view import Bar, Sheet, View

_LISTED = 6  # Choices of the advice for twelve cards.


def sitting_view(told: Narration, render: Callable[..., str], host: Host, bid: Contract) -> View:
    words, sitting, tasks = told.words, told.sitting, told.tasks
    moment = sitting.moment
    if not told.shows_figures:
        return View(Sheet(render("table/playing.html", sitting=sitting)))
    analysis, advice = told.analysis(), told.found(tasks.advice)
    head = render(
        "table/moment.html",
        sitting=sitting,
        tasks=tasks,
        analysis=analysis,
        advice=advice,
        listed=advice.choices[:_LISTED] if advice else (),
        outcomes=told.found(tasks.outcomes),
        guessing=told.found(tasks.guessing),
        comment=sitting.record.comment_at(len(moment.acts) + len(next_act(sitting)))
        * (not sitting.line),
        advises="advice" in host.tools,
    )
    view = View(
        Sheet(head),
        bars=_bars(words, analysis),
        report=_report(words, analysis) if analysis else None,
    )
    if bidding := told.found(tasks.bids):
        chosen = next((worth for worth in bidding.bids if worth.bid == bid), bidding.chosen)
        bidding = replace(bidding, chosen=chosen)
        facts = {
            "bidding": bidding,
            "misere": MISERE,
            "worths": in_rows(bidding),
            "marks": marks(bidding),
        }
        facts["unseen"] = Hand(PACK) - (moment.hands[bidding.seat - 1] or Hand())
        foot = render("table/bids.html", **facts) + render("table/chosen.html", **facts)
        heading = render("table/bids_heading.html", **facts)
        view = View(
            Sheet(head + heading, foot),
            gains=gains(words, bidding),
            report=bidding_report(words, bidding),
        )
    if sitting.mode is not Mode.STUDY:
        return view
    return _with_review(view, told, render, host)


def ending_view(words: PreferansPage, deal: Deal, outcomes: Outcomes | None) -> View:
    if not outcomes:
        return View(Sheet())
    lines = [f"{words.player(n)}: {words.hand(hand)}" for n, hand in enumerate(deal.left_in_hand)]
    rows = [[words.card(card), str(tricks)] for card, tricks in outcomes.after.items()]
    table = [[words.say("Card"), words.say("Declarer’s tricks")], *rows]
    lines += [words.game(deal.game), words.open_result(outcomes.tricks)]
    return View(Sheet(), report=Report(lines, [table] if rows else []))


def _with_review(view: View, told: Narration, render: Callable[..., str], host: Host) -> View:
    words, sitting = told.words, told.sitting
    record, moment, review = sitting.record, sitting.moment, told.review
    comment = record.comment_at(len(moment.acts) + 1) if next_act(sitting) else ""
    page = {"tools": "problem", "lang": words.code}
    links = {
        kind: "?" + write_link(page | link) for kind, link in problem_links(moment, comment).items()
    }
    curves = course(words, record, review) if review else None
    facts = {"record": record, "review": review, "charted": curves}
    foot = render(
        "table/sharing.html", picture=diagram(words, moment), links=links, site=host.site, **facts
    )
    second = Sheet(render("table/review.html", **facts), foot, curves)
    is_about_moment = bool(moment.turn and view.report)
    report = view.report if is_about_moment or not review else review_report(words, record, review)
    return view._replace(second=second, report=report)


def _bars(words: PreferansPage, analysis: Analysis | None) -> list[Bar]:
    """His tricks in an all-pass."""
    if not (analysis and analysis.tricks) or analysis.tricks.exact:
        return []
    chances = map(analysis.tricks.chance_of, range(TRICKS + 1))
    return [Bar(str(n), p, words.rough(p), not n) for n, p in enumerate(chances) if p.value]


def _report(words: PreferansPage, analysis: Analysis) -> Report:
    state = analysis.state
    lines = [
        *words.known_hands(state),
        *words.story(state),
        *words.on_the_table(state),
        *([] if analysis.progress == 1 else [words.say("The count is not finished.")]),
        words.recommendation(analysis),
        *words.doubts(analysis),
        *words.outlook(analysis),
        words.method(analysis),
    ]
    choices = [words.choices_table(analysis)] if analysis.choices else []
    return Report(lines, choices, lambda: words.forecast_tables(analysis))
