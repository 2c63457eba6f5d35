"""`analyse`: the acts of whoever is on turn in a record, ranked from only what he may know."""

from argparse import Namespace
from collections.abc import Iterator

from cardprob.cli.arguments import AddCommand
from cardprob.cli.files import input_lines, read_file
from cardprob.cli.preferans.analysis import (
    add_effort,
    analysed,
    analysis_json,
    effort_of,
    option_json,
    paragraphs,
    score_json,
)
from cardprob.cli.preferans.house import add_given, add_jobs, given_of, jobs_of
from cardprob.cli.streams import warn
from cardprob.cli.terminal import Report, report
from cardprob.core.encodings import decode
from cardprob.core.errors import InputError
from cardprob.preferans import Analysis, State, analyse, read_evening
from cardprob.preferans.notation import MOST_BYTES, Refused, is_ruler, lines_of, read_seat, sound
from cardprob.wording.language import Language
from cardprob.wording.preferans.tables import TableWords
from cardprob.wording.preferans.why import why


def add_commands(add: AddCommand, language: Language) -> None:
    say = language.say
    command = add("analyse", say("the best act at the end of a record, and what the others lose"))
    command.set_defaults(run=_analyse)
    command.add_argument("file", help=say("a record of one deal or several; - for standard input"))
    command.add_argument("--seat", help=say("whose view to take; by default the player’s on turn"))
    add_effort(command, language)
    add_given(command, language)
    add_jobs(command, language)


def _analyse(arguments: Namespace, words: TableWords) -> Iterator[Report]:
    """A bad record gets its line of JSON too, so that a program which drives this keeps in step."""
    seat = None if arguments.seat is None else read_seat(arguments.seat)
    asked = {"seat": seat, "given": given_of(arguments), **effort_of(arguments)}
    jobs_of(arguments)  # Refuses a bad flag once, and not for each deal.
    filed = (
        () if arguments.file == "-" else read_evening(read_file(arguments.file, MOST_BYTES)).deals
    )
    refused = number = 0
    for number, deal in enumerate(filed or _streamed(), start=1):
        try:
            analysis = analysed(analyse(sound(deal), **asked), arguments, words)
        except InputError as fault:
            if len(filed) == 1:
                raise
            refused += 1
            warn(words.say("Deal {n} is skipped. {fault}", n=number, fault=fault))
            yield report({"error": words.error(fault)})
            continue
        gap = [""] * (number > 1)
        heading = [*gap, *_heading(words, analysis), *words.given(asked["given"])]
        yield report(_json(words, analysis), heading, *paragraphs(words, analysis))
    if not number:
        raise InputError("There is no deal here. A record begins with the three hands.")
    if refused:
        raise InputError("Deals that were skipped: {n} of {total}.", n=refused, total=number)


def _heading(words: TableWords, analysis: Analysis) -> list[str]:
    seen = analysis.state
    whose = words.say("You are {player}.", player=words.name_at(seen, analysis.seat))
    told = [*words.known_hands(seen), *words.story(seen), *words.on_the_table(seen)]
    return [*filter(None, [seen.title]), whose, *told]


def _json(words: TableWords, analysis: Analysis) -> dict[str, object]:
    return {
        **analysis_json(analysis),
        "choices": [option_json(analysis, option, "act") for option in analysis.choices],
        "why": why(analysis, words),
        "score": None if analysis.kind else score_json(analysis.state.score),
    }


def _streamed() -> Iterator[State | Refused]:
    """The records of standard input, each as soon as its line of dashes has come."""
    rules = ""  # As in a file, a line of rules holds until a later deal names others.
    for section in _sections():
        try:
            text = section.decode() if section.isascii() else decode(section)
            lines = [line for line in lines_of(text) if line and (line.key or line.fault)]
            named = [line.source for line in lines if line.key == "rules" and line.text]
            if any(line.key not in ("title", "rules") for line in lines):
                yield from read_evening(text if named else f"{text}\n{rules}").deals
            rules = [rules, *named][-1]
        except InputError as fault:
            yield Refused(fault, "")


def _sections() -> Iterator[bytes]:
    section = b""
    for line in input_lines(MOST_BYTES):
        if is_ruler(line.decode(errors="replace")):
            yield section
            section = b""
        elif len(section := section + line) > MOST_BYTES:
            raise InputError("Records can be up to {n} kB long.", n=MOST_BYTES // 1000)
    yield section
