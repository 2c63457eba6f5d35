"""What the commands that ask the engine share: the flags, and one way to print an `Analysis`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import Any

from cardprob.cli.arguments import whole_number
from cardprob.cli.figures import whists_json, with_margins
from cardprob.cli.preferans.house import jobs_of
from cardprob.cli.terminal import laid_out, run
from cardprob.core.estimates import Estimate
from cardprob.core.jobs import Job
from cardprob.preferans import Analysis, Effort, Option, Score, write_act
from cardprob.preferans.engine import MOST_DEALS
from cardprob.wording.language import Language
from cardprob.wording.preferans.tables import TableWords
from cardprob.wording.preferans.why import why


def add_effort(command: ArgumentParser, language: Language) -> None:
    effort = language.say("how long to think; quick is the network alone")
    command.add_argument("--effort", choices=[*map(str, Effort)], default="usual", help=effort)
    command.add_argument("--deals", help=language.say("play so many deals, whatever the effort"))


def effort_of(arguments: Namespace) -> dict[str, Any]:
    deals = arguments.deals
    return {
        "effort": Effort(arguments.effort),
        "deals": None if deals is None else whole_number(deals, "--deals", MOST_DEALS),
    }


def analysed(job: Job[Analysis], arguments: Namespace, words: TableWords) -> Analysis:
    return run(job, jobs_of(arguments), words.recommendation)


def advice(words: TableWords, analysis: Analysis) -> list[str]:
    """What to do, why, and what may be as good."""
    reason = why(analysis, words)
    return [words.recommendation(analysis), *filter(None, [reason]), *words.doubts(analysis)]


def paragraphs(words: TableWords, analysis: Analysis) -> list[Sequence[str]]:
    """The best act, the other choices, what is likely to follow, and the method."""
    score = None if analysis.kind else analysis.state.score
    return [
        advice(words, analysis),
        laid_out(words, words.choices_table(analysis)),
        words.outlook(analysis),
        *(laid_out(words, rows) for rows in words.forecast_tables(analysis)),
        laid_out(words, words.score_table(analysis.state, score)) if score else [],
        [words.method(analysis)],
    ]


def score_json(score: Score | None) -> dict[str, object] | None:
    return {**score._asdict(), "whists": score.whists} if score else None


def option_json(
    analysis: Analysis, option: Option, key: str, **more: Estimate | None
) -> dict[str, object]:
    """`key` is the name for the act. `more` are further figures, which get their `margins`."""
    return {
        key: write_act(option.act),
        **whists_json(option.whists),
        "loss": option.loss.value,
        "loss_margin": option.loss.margin,
        "exact": option.whists.exact,
        "basis": option.basis,
        "equal": [write_act(act) for act in option.equals if act != option.act],
        "too_close": any(option.equals == each.equals for each in analysis.too_close),
        **(with_margins(**more) if more else {}),
    }


def analysis_json(analysis: Analysis) -> dict[str, object]:
    """All but the choices, which each command lists under a key of its own."""
    forecast = analysis.forecast
    return {
        "seat": analysis.seat,
        "kind": analysis.kind,
        **whists_json(analysis.whists),
        "exact": analysis.whists.exact and (not forecast or forecast.mean.exact),
        "basis": analysis.basis,
        "deals": analysis.deals,
        "holds": {},
        **_forecast_json(analysis),
    }


def _forecast_json(analysis: Analysis) -> dict[str, object]:
    if forecast := analysis.forecast:
        mean, figures = (
            forecast.mean,
            with_margins(
                chances=forecast.chances,
                down=forecast.down,
                short=forecast.short,
                trumps=forecast.trumps,
                holds={str(card): chance for card, chance in forecast.holds.items()},
            ),
        )
        figures["odd"] = forecast.odd
    elif tricks := analysis.tricks:
        chances = [*map(tricks.chance_of, range(len(tricks.counts)))]
        mean, figures = tricks.mean(), with_margins(chances=chances, means=analysis.means)
    else:
        return {}
    return {**figures, "mean": mean.value, "mean_margin": mean.margin}
