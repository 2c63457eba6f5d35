"""`review`: who went wrong in the recorded deals, and what it cost."""

from argparse import Namespace
from dataclasses import replace

from cardprob.cli.arguments import AddCommand, whole_number
from cardprob.cli.figures import whists_json
from cardprob.cli.files import read_file
from cardprob.cli.preferans.analysis import score_json
from cardprob.cli.preferans.house import add_jobs, jobs_of
from cardprob.cli.streams import warn
from cardprob.cli.terminal import Report, laid_out, report, run, table
from cardprob.core.estimates import Estimate
from cardprob.preferans import Seat, State, read_evening, review, review_evening, write_act
from cardprob.preferans.notation import MOST_BYTES, Refused, sound
from cardprob.preferans.study import Decision, EveningReview, Performance, Review
from cardprob.wording.language import Language
from cardprob.wording.preferans.tables import TableWords


def add_commands(add: AddCommand, language: Language) -> None:
    say = language.say
    command = add("review", say("who went wrong in a recorded deal, and what it cost"))
    command.set_defaults(run=_review)
    command.add_argument("file", help=say("a record of one deal or several; - for standard input"))
    command.add_argument("--deal", help=say("review only the deal with this number"))
    add_jobs(command, language)


def _review(arguments: Namespace, words: TableWords) -> Report:
    def caption(_: object) -> str:
        return words.say("Looking for mistakes…")

    jobs = jobs_of(arguments)
    evening = read_evening(read_file(arguments.file, MOST_BYTES))
    asked = evening.deals
    if arguments.deal is not None:
        asked = (asked[whole_number(arguments.deal, "--deal", len(asked)) - 1],)
    if all(isinstance(deal, Refused) for deal in asked):
        sound(asked[0])
    deals, skipped, paragraphs = [], [], [[evening.title] if evening.title else []]
    reviews = {}
    for number, deal in enumerate(asked, start=1):
        if isinstance(deal, Refused):
            warn(words.say("Deal {n} is skipped. {fault}", n=number, fault=deal.fault))
            skipped.append({"deal": number, "fault": words.error(deal.fault)})
            continue
        answer = reviews[number - 1] = run(review(deal), jobs, caption)
        deals.append(_json(deal, answer))
        paragraphs += _paragraphs(words, deal, answer)
    facts = deals[0] if len(asked) == 1 else {"deals": deals, "skipped": skipped}
    named = [_with_names(words, deal) if isinstance(deal, State) else deal for deal in asked]
    whole = run(review_evening(named, reviews=reviews), jobs, caption)
    facts["players"] = [*map(_player_json, whole.players)]
    paragraphs += _evening_paragraphs(words, whole) if asked[1:] else []
    return report(facts, *paragraphs, [words.review_model()])


def _with_names(words: TableWords, deal: State) -> State:
    """A player who has no name goes by that of his seat."""
    seats = range(1, max(len(deal.names), len(Seat)) + 1)
    return replace(deal, names=tuple(words.name_at(deal, seat) for seat in seats))


def _evening_paragraphs(words: TableWords, whole: EveningReview) -> list[list[str]]:
    return [
        [words.best_player(whole)],
        laid_out(words, words.performances_table(whole)),
        [*map(words.costly_moment, whole.moments)],
        [words.evening_model()],
    ]


def _player_json(player: Performance) -> dict[str, object]:
    return {
        "name": player.name,
        **_cost_json(player.cost),
        "kinds": {kind: _cost_json(cost) for kind, cost in player.costs.items()},
        "mistakes": player.mistakes,
        "judged": player.judged,
        "result": player.result,
        "cards": whists_json(player.cards),
    }


def _cost_json(cost: Estimate) -> dict[str, object]:
    return {"cost": cost.value, "margin": cost.margin}


def _paragraphs(words: TableWords, record: State, answer: Review) -> list[list[str]]:
    decisions = words.cells(words.decisions_table(record, answer))
    return [
        [*words.record_heading(record), *filter(None, [record.comment_at(0)])],
        [words.review_verdict(record, answer)],
        [table(decisions, left=4), *words.unjudged(answer)] if decisions[1:] else [],
        [f"{words.act(d.made)}: {d.comment}" for d in answer.decisions if d.comment],
        laid_out(words, words.totals_table(record, answer)),
        laid_out(words, words.score_table(record, answer.score)) if answer.score else [],
    ]


def _json(record: State, answer: Review) -> dict[str, object]:
    totals = [(seat, answer.total(seat)) for seat in Seat]
    return {
        "title": record.title,
        "names": record.names,
        "decisions": [*map(_decision_json, answer.decisions)],
        "totals": [{"seat": seat, "cost": t.value, "margin": t.margin} for seat, t in totals],
        "course": answer.course,
        "score": score_json(answer.score),
    }


def _decision_json(decision: Decision) -> dict[str, object]:
    cost, regret = decision.cost, decision.regret
    return {
        "seat": decision.seat,
        "kind": decision.kind,
        "made": write_act(decision.made),
        "best": write_act(decision.best) if cost else None,
        "cost": cost and cost.value,
        "margin": cost and cost.margin,
        "basis": decision.option and decision.option.basis,
        "mistake": decision.is_mistake,
        "forced": decision.forced,
        "open_best": regret and write_act(regret.best),
        "open_cost": regret and regret.cost,
        "comment": decision.comment,
    }
