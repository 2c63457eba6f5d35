"""`all-pass`: the tricks of a deal that nobody bid, and the card to play."""

from argparse import Namespace

from cardprob.cli.arguments import MOST_JOBS, AddCommand, whole_number
from cardprob.cli.figures import with_margins
from cardprob.cli.preferans.house import add_circumstances, add_rules, rules_of
from cardprob.cli.terminal import Report, laid_out, report, run
from cardprob.core.errors import InputError
from cardprob.preferans import value_all_pass
from cardprob.preferans.engine.all_pass import AllPass
from cardprob.preferans.engine.all_pass.sampling import MOST_DEALS, USUAL_DEALS
from cardprob.preferans.notation import read_cards, read_play, read_seat, read_turned
from cardprob.preferans.odds.events import read_condition
from cardprob.wording.language import Language
from cardprob.wording.preferans.tables import TableWords


def add_commands(add: AddCommand, language: Language) -> None:
    say = language.say
    command = add("all-pass", say("the tricks of an all-pass, and the card to play"))
    command.set_defaults(run=_all_pass)
    command.add_argument("hand", nargs="+", help=say("ten cards as dealt, as in A97.J87.Q8.K7"))
    command.add_argument("--talon", default="", help=say("its cards as turned, as in “Ks 7d”"))
    command.add_argument(
        "--play", default="", help=say("the players’ cards so far, as in “As Qs 9s”")
    )
    command.add_argument("--deals", default=str(USUAL_DEALS), help=say("how many deals to play"))
    add_circumstances(command, language)
    add_rules(command, language)


def _all_pass(arguments: Namespace, words: TableWords) -> Report:
    given, reading = read_condition(arguments.given), read_cards(" ".join(arguments.hand))
    if reading.discard:
        raise InputError("An all-pass has no discard. Give the ten cards as dealt.")
    hand, seat, rules = reading.cards, read_seat(arguments.seat), rules_of(arguments)
    talon, played = read_turned(arguments.talon), read_play(arguments.play)
    deals = whole_number(arguments.deals, "--deals", MOST_DEALS)
    answer = run(
        value_all_pass(
            hand, seat, rules=rules, talon=talon, played=played, given=given, deals=deals
        ),
        whole_number(arguments.jobs, "--jobs", MOST_JOBS),
        words.all_pass_verdict,
    )

    question = ", ".join([words.hand(hand), words.seat(seat), words.rules(rules)])
    provisos = [*words.turned(talon), *words.low_cards(reading.low_cards), *words.given(given)]
    over = answer.tricks.exact
    return report(
        {"hand": hand, "seat": seat, "low_cards": reading.low_cards, **_json(answer)},
        [question, words.all_pass_rules(rules), *provisos],
        [words.all_pass_verdict(answer), *words.all_pass_rivals(answer)],
        [] if over else [words.all_pass_prospects(answer)],
        laid_out(words, words.all_pass_cards(answer)),
        [] if over else laid_out(words, words.all_pass_tricks(answer)),
        words.all_pass_model(answer),
    )


def _json(answer: AllPass) -> dict[str, object]:
    tricks = answer.tricks
    return {
        **with_margins(
            chances=[*map(tricks.chance_of, range(len(tricks.counts)))], means=answer.means
        ),
        "mean": tricks.mean().value,
        "mean_margin": tricks.mean().margin,
        "whists": answer.whists.value,
        "margin": answer.whists.margin,
        "exact": tricks.exact,
        "deals": tricks.total,
        "cards": [
            {
                "card": worth.card,
                **with_margins(mean=worth.tricks.mean()),
                "whists": worth.whists.value,
                "margin": worth.whists.margin,
                "too_close": worth.card in answer.too_close,
            }
            for worth in answer.cards
        ],
    }
