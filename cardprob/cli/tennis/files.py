"""The commands about files: rate, fixtures and sample."""

from argparse import Namespace
from collections.abc import Iterator

from cardprob.cli.arguments import LAST_SEED, AddCommand, whole_number
from cardprob.cli.figures import with_margins
from cardprob.cli.files import check_not_input, read_file, write_csv
from cardprob.cli.tennis.match import price_json
from cardprob.cli.terminal import Report, laid_out, report, run, table
from cardprob.core.errors import InputError
from cardprob.core.numbers import read_percent
from cardprob.tennis import price_fixtures, rate, read_ratings
from cardprob.tennis.files.dates import ORDERS
from cardprob.tennis.files.sheet import MOST_BYTES
from cardprob.tennis.files.source import MOST_MATCHES
from cardprob.tennis.inputs import read_offset
from cardprob.tennis.ratings.forecast import Ratings
from cardprob.tennis.ratings.sample import simulated_season
from cardprob.tennis.ratings.trial import Bets, Calibration, Replay
from cardprob.wording.language import Language
from cardprob.wording.tennis.files import TennisWords


def add_commands(add: AddCommand, language: Language) -> None:
    say = language.say
    rating = add("rate", say("the ratings of players, from files of results"))
    rating.set_defaults(run=_rate)
    rating.add_argument(
        "--dates", choices=ORDERS, default="auto", help=say("what comes first in 01/02/2024")
    )
    rating.add_argument(
        "files", nargs="+", help=say("CSV, .csv.gz or a workbook; - for standard input")
    )
    rating.add_argument(
        "--bookmaker", default="", help=say("whose odds to use, as in B365, PS, Avg or Max")
    )
    rating.add_argument("--top", default="20", help=say("how many"))

    fixtures = add("fixtures", say("the prices of a file of fixtures"))
    fixtures.set_defaults(run=_fixtures)
    fixtures.add_argument("--ratings", help=say("a file of ratings; then give names"))
    fixtures.add_argument(
        "--threshold", default="8", help=say("the least edge that is worth a bet, in per cent")
    )
    fixtures.add_argument(
        "--offset",
        default="",
        help=say("what serving is worth, for rows of ratings that do not say"),
    )
    fixtures.add_argument("file", help=say("CSV, .csv.gz or a workbook; - for standard input"))
    for command in (rating, fixtures):
        command.add_argument("--details", action="store_true", help=say("show all the figures"))
        command.add_argument("--csv", help=say("save the table to this file"))

    sample = add("sample", say("a simulated season, as a file of results"))
    sample.set_defaults(run=_sample)
    sample.add_argument("--seed", default="0", help=say("the same seed gives the same matches"))


def _rate(arguments: Namespace, words: TennisWords) -> Report:
    check_not_input(arguments.csv, *arguments.files)
    _check_one_input(*arguments.files)
    top = whole_number(arguments.top, "--top", MOST_MATCHES)
    files = [read_file(name, MOST_BYTES) for name in arguments.files]
    found = rate(files, day_first=ORDERS[arguments.dates], bookmaker=arguments.bookmaker).result()
    ratings = found.ratings
    if arguments.csv:
        write_csv(arguments.csv, words.exported(ratings), words)
    left_out = [*words.left_out(found), *words.passed_over(found)]
    facts = {
        "remarks": [*left_out, *words.lack_of_odds(ratings)],
        "matches": found.matches,
        "repeated": found.repeated,
        "skipped": found.skipped,
        "results_only": found.results_only,
        "files": [
            {"skipped": each.skipped, "bookmaker": each.bookmaker or None} for each in found.files
        ],
        "k": ratings.k,
        "offset": ratings.offset,
        "players": [
            {
                "name": player.name,
                "serve": player.serve._asdict(),
                "return": player.returning._asdict(),
                "matches": player.matches,
                "barely_known": player.barely_known,
            }
            for player in ratings.players
        ],
        **_calibration_json(ratings.calibration),
        "elo": _calibration_json(ratings.rivals.elo) if ratings.rivals else None,
        "replay": _replay_json(ratings.replay) if ratings.replay else None,
    }
    best = ratings.players[:top]
    return report(
        facts,
        [words.strongest(ratings), *words.rated(found)],
        [*laid_out(words, words.ratings_table(ratings, best)), words.ratings_legend(ratings, best)],
        [*words.trial(ratings), *words.whose_odds(found), *words.against_odds(ratings)],
        left_out,
        *(_details(ratings, words) if arguments.details else [[words.more_figures()]]),
    )


def _details(ratings: Ratings, words: TennisWords) -> Iterator[list[str]]:
    yield [words.worth_of_serve(ratings.k * ratings.offset), *words.calibration(ratings)]
    yield from (laid_out(words, rows) for rows in words.calibration_tables(ratings))
    if replay := ratings.replay:
        yield [*words.replay(replay), *laid_out(words, words.replay_table(replay))]


def _check_one_input(*names: str | None) -> None:
    if names.count("-") > 1:
        raise InputError("Only one of the files can come from standard input.")


def _calibration_json(calibration: Calibration | None) -> dict[str, object]:
    return {
        "brier": calibration and calibration.brier,
        "calibration": [
            {"matches": n, "forecast": forecast, **with_margins(won=won)}
            for n, forecast, won in (calibration.bands if calibration else ())
        ],
    }


def _replay_json(replay: Replay) -> dict[str, object]:
    def settled(bets: Bets | None) -> dict[str, object]:
        return {
            "bets": bets.bets if bets else 0,
            "edge": bets and bets.claimed,
            "return": bets and bets.returned.value,
            "margin": bets and bets.returned.margin,
        }

    unchecked, (ours, theirs) = settled(replay.unchecked), replay.briers or (None, None)
    return {
        "matches": replay.matches,
        **settled(replay.flagged),
        "unchecked": unchecked,
        "brier": ours,
        "bookmaker_brier": theirs,
    }


def _fixtures(arguments: Namespace, words: TennisWords) -> Report:
    check_not_input(arguments.csv, arguments.file, arguments.ratings)
    _check_one_input(arguments.file, arguments.ratings)
    ratings = read_ratings(read_file(arguments.ratings, MOST_BYTES)) if arguments.ratings else None
    threshold, offset = read_percent(arguments.threshold), read_offset(arguments.offset)
    job = price_fixtures(
        read_file(arguments.file, MOST_BYTES), ratings, threshold=threshold, offset=offset
    )
    found = run(job, 1, lambda so_far: words.number(len(so_far.rows)))
    rows, remarks = found.rows, words.fixtures_warnings(found, ratings)
    if arguments.csv:
        write_csv(arguments.csv, words.fixtures_table(rows), words)
    facts = [
        {
            "players": row.fixture.names,
            "rated_as": row.fixture.rated_as,
            **price_json(row.price),
            "mean": row.mean,
            "agreeing": row.agreeing,
            "models": len(row.fixture.others),
            "unrated": row.fixture.unrated,
        }
        for row in rows
    ]
    if arguments.details:
        listed, notes = words.fixtures_table(rows), words.fixtures_legend(rows, threshold)
    else:
        listed, notes = words.short_table(rows), [words.more_figures()]
    return report(
        {
            "fixtures": facts,
            "unused": found.unused,
            "skipped": [bad.row for bad in found.impossible],
            "remarks": remarks,
        },
        [words.fixtures_verdict(rows)],
        [table(words.cells(listed), left=2 + arguments.details)],
        remarks,
        notes,
    )


def _sample(arguments: Namespace, _words: TennisWords) -> Report:
    text = simulated_season(seed=whole_number(arguments.seed, "--seed", LAST_SEED, least=0)).text
    return Report({"csv": text}, text.rstrip())
