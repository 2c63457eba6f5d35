"""The command for one match."""

import re
from argparse import Namespace

from cardprob.cli.arguments import AddCommand
from cardprob.cli.figures import with_margins
from cardprob.cli.files import read_file
from cardprob.cli.terminal import Report, laid_out, report
from cardprob.core.errors import InputError
from cardprob.core.estimates import Estimate
from cardprob.core.numbers import read_chance, read_percent
from cardprob.tennis import FinalSet, Serves, hold, read_offers, read_ratings
from cardprob.tennis.bets import Offer, Price
from cardprob.tennis.consensus import Consensus
from cardprob.tennis.files.sheet import MOST_BYTES
from cardprob.tennis.inputs import SOURCES, read_match, read_rated
from cardprob.tennis.notation import SERVERS, USUAL_BETS
from cardprob.tennis.outlook import Outlook, Spread, deviation_of
from cardprob.tennis.prices import with_one_sample
from cardprob.tennis.rules import A
from cardprob.wording.language import Language
from cardprob.wording.tennis.files import TennisWords
from cardprob.wording.tennis.match import winner_prices

_OF_RATINGS = {"scale": "250", "offset": "", "form": "0"}


def add_commands(add: AddCommand, language: Language) -> None:
    say = language.say
    match = add("match", say("the whole distribution of a match, and its prices"))
    match.set_defaults(run=_match)
    match.add_argument(
        "a",
        help=say("the first player's chance of a point on his serve; or see --from and --ratings"),
    )
    match.add_argument("b", help=say("likewise for the second player"))
    source = match.add_mutually_exclusive_group()
    source.add_argument(
        "--from",
        dest="source",
        choices=SOURCES,
        default="points",
        help=say("ratings are serve/return, as in 1620/1540"),
    )
    source.add_argument("--ratings", help=say("a file of ratings; then give names"))
    match.add_argument("--surface", default="", help=say("hard, clay or grass; with --ratings"))
    match.add_argument(
        "--scale",
        default=_OF_RATINGS["scale"],
        help=say("the rating scale; the larger it is, the less a lead is worth"),
    )
    match.add_argument(
        "--offset",
        default=_OF_RATINGS["offset"],
        help=say("what serving is worth, in rating points; by default 100 at a scale of 250"),
    )
    match.add_argument(
        "--form",
        default=_OF_RATINGS["form"],
        help=say("the deviation of a day's form, in rating points"),
    )
    match.add_argument("--best-of", choices=["3", "5"], default="3", help=say("sets"))
    match.add_argument(
        "--final-set",
        choices=[*map(str, FinalSet)],
        default="tiebreak",
        help=say("how it is settled"),
    )
    match.add_argument("--no-ad", action="store_true", help=say("one point decides at deuce"))
    match.add_argument("--server", choices=SERVERS, help=say("who serves the next point"))
    for flag, example in ("--sets", '"6-4 3-6"'), ("--games", "3-3"), ("--points", "15-30"):
        match.add_argument(flag, default="", help=example)
    match.add_argument("--bets", default=USUAL_BETS, help=say("lines, with odds after an @"))
    match.add_argument(
        "--threshold", default="8", help=say("the least edge that is worth a bet, in per cent")
    )
    match.add_argument(
        "--momentum", default="0", help=say("per cent added to the last game's winner's points")
    )
    match.add_argument("--matches", default="3000", help=say("how many to simulate"))
    match.add_argument("--seed", default="0", help=say("the same seed gives the same matches"))
    match.add_argument("--details", action="store_true", help=say("show all the figures"))


def price_json(price: Price) -> dict[str, object]:
    return {
        "bet": str(price.offer.bet),
        "probability": price.win.value,
        "margin": price.win.margin,
        **with_margins(push=price.push, edge=price.edge),
        "fair_odds": price.fair_odds,
        "odds": price.offer.odds,
        "difference": price.difference,
        "untested": price.untested and price.untested.name.lower(),
        "stake": price.stake,
        "flagged": price.flagged,
        "too_close": price.too_close,
        "matches": price.trials,
        "safe_edge": price.safe_edge if isinstance(price, Consensus) else None,
        "consensus": _consensus_json(price) if isinstance(price, Consensus) else None,
    }


def _consensus_json(price: Consensus) -> dict[str, object]:
    results, columns = price.others
    return {
        "points": price.win.value,
        "results": results,
        "columns": columns,
        "agreed": price.agreed,
    }


def _unpriced_json(offer: Offer) -> dict[str, object]:
    """With the keys of a price, so that the list keeps the order of the bets."""
    return {
        "bet": str(offer.bet),
        **dict.fromkeys(("probability", "margin", "fair_odds", "matches", "difference")),
        **with_margins(push=None, edge=None),
        "odds": offer.odds,
        "stake": 0,
        "flagged": False,
        "too_close": False,
        **dict.fromkeys(("safe_edge", "consensus", "untested")),
    }


def _players(arguments: Namespace) -> tuple[Serves, tuple[str, str]]:
    """Their chances, and their names if they have any."""
    for name, usual in _OF_RATINGS.items():
        if getattr(arguments, name) != usual and arguments.source != "ratings":
            raise InputError("{flag} needs --from ratings.", flag="--" + name)
    if arguments.ratings:
        ratings = read_ratings(read_file(arguments.ratings, MOST_BYTES))
        a, b = (ratings.named(name).name for name in (arguments.a, arguments.b))
        return ratings.serves(a, b, surface=arguments.surface), (a, b)
    if arguments.surface:
        raise InputError("--surface needs --ratings.")
    return _serves(arguments), ("", "")


def _serves(arguments: Namespace) -> Serves:
    a, b = arguments.a, arguments.b
    if arguments.source == "ratings":
        return read_rated(a.split("/"), b.split("/"), vars(arguments)).serves()
    if all(re.fullmatch("[1-9][0-9]{3}(/.*)?", text) for text in (a, b)):
        raise InputError("Ratings need --from ratings, and are written as serve/return.")
    if not re.search("[0-9]", a + b):
        raise InputError("Names need --ratings, with a file that `tennis rate --csv` has saved.")
    chances = read_chance(a), read_chance(b)
    return (
        Serves.from_holds(*chances, no_ad=arguments.no_ad)
        if arguments.source == "holds"
        else Serves(*chances)
    )


def _match(arguments: Namespace, words: TennisWords) -> Report:
    serves, given = _players(arguments)
    # Two rated players who have yet to begin are priced as in a file of fixtures.
    is_fixture = arguments.ratings and not (arguments.sets or arguments.games or arguments.points)
    arguments.server = arguments.server or ("toss" if is_fixture else "A")
    match, names = read_match(serves, vars(arguments), no_ad=arguments.no_ad), words.players(given)
    threshold = read_percent(arguments.threshold)
    offers, points = read_offers(arguments.bets, given), (match.serves.a, match.serves.b)
    possible = [offer for offer in offers if offer.bet.can_be_priced(match.score)]
    match = with_one_sample(match, possible, threshold)
    prices, sampled = match.prices(possible, threshold=threshold), match.simulated()
    priced = {price.offer: price_json(price) for price in prices}
    remarks = [
        *words.games_not_given(match),
        *words.not_priced(match, offers, names),
        *words.untested(prices),
    ]
    facts = {
        **_outlook_json(match.outlook(), winner_prices(match)[A].win),
        "points": points,
        "holds": [hold(point, no_ad=arguments.no_ad) for point in points],
        "simulated": {
            **_outlook_json(sampled, sampled.win()),
            "matches": match.matches,
            "standard_error": sampled.standard_error,
        },
        "prices": [priced.get(offer) or _unpriced_json(offer) for offer in offers],
        "remarks": remarks,
    }
    answer = [
        [words.verdict(match, names), words.fair_odds(match, names)],
        [" ".join(words.judged(price, names)) for price in prices if price.offer.odds],
        remarks,
        laid_out(words, words.lines_table(prices, names)),
    ]
    if not arguments.details:
        return report(facts, *answer, [*words.assumed(match, names), words.more_figures()])
    tables = [
        words.models_table(prices, names),
        words.edges_table(prices, names),
        words.chain_table(match, names),
        words.summary_table(match, names),
    ]
    return report(
        facts,
        *answer,
        *(laid_out(words, table) for table in tables),
        *(
            [words.shows(view, names), *laid_out(words, words.compared_table(view, match))]
            for view in words.views()
        ),
        [*words.other_models(match, names), *words.assumed(match, names), *words.basis(match)],
        words.price_legend(prices, threshold),
    )


def _outlook_json(outlook: Outlook, win: Estimate) -> dict[str, object]:
    return with_margins(
        win=win,
        sets={f"{a}-{b}": chance for (a, b), chance in outlook.sets.items()},
        margin=_by_games(outlook.margin),
        mean_margin=outlook.margin.mean,
        sd_margin=deviation_of(outlook.margin),
        total=_by_games(outlook.total),
        mean_total=outlook.total.mean,
        sd_total=deviation_of(outlook.total),
    )


def _by_games(spread: Spread) -> dict[str, Estimate]:
    return {str(games): spread.at(games) for games in spread.values[spread.shares > 0].tolist()}
