"""What stands beside the sheet: its deals, the running score, the settlement, and the review."""

from collections.abc import Callable, Sequence

from cardprob.preferans import Sheet, State
from cardprob.preferans.study import EveningReview
from web.links import write_link
from web.pages.preferans.base import PreferansPage
from web.pages.preferans.problem.links import problem_links
from web.report import Report
from web.view import Curves


def running_score(words: PreferansPage, sheet: Sheet) -> Curves | None:
    players = range(len(sheet.players))
    lines = [[0, *(row.accounts[player].net for row in sheet.rows)] for player in players]
    if not sheet.rows[1:] or not any(map(any, lines)):
        return None

    def deal(number: float) -> str:
        return words.number(number) if number == int(number) else ""

    def whists(net: float) -> str:
        return words.balance(net, 0) if net == int(net) else ""

    return Curves([*range(len(sheet.rows) + 1)], lines, deal, whists)


def sheet_report(words: PreferansPage, sheet: Sheet, review: EveningReview | None) -> Report:
    lines = [*filter(None, [sheet.title, sheet.date]), words.sheet_terms(sheet)]
    tables = [words.settlement_table(sheet)]
    if review:
        lines += [words.best_player(review), *map(words.costly_moment, review.moments)]
        tables.append(words.performances_table(review))
    return Report(lines, tables, lambda: [words.deals_table(sheet)])


def review_markup(
    render: Callable[..., str],
    words: PreferansPage,
    review: EveningReview | None,
    deals: Sequence[object],
    site: str,
) -> str:
    """Each of the costliest moments has its deal's index, and a link to it as a problem."""
    moments = []
    for moment in review.moments if review else ():
        deal = deals[moment.deal]
        assert isinstance(deal, State)
        link = problem_links(deal.until(moment.acts), "").get("closed")
        page = {"tools": "problem", "lang": words.code}
        moments.append((moment, link and f"{site}?{write_link(page | link)}"))
    return render("sheet/review.html", review=review, moments=moments)
