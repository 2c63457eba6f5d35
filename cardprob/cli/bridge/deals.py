"""The commands about whole deals: chance, deal and read."""

from argparse import Namespace
from collections.abc import Mapping

from cardprob.bridge import Hand, Known, Seat, read_boards, read_condition, write_pbn
from cardprob.bridge.known import ENOUGH_DEALS, Sample
from cardprob.bridge.notation import read_hands, read_seats
from cardprob.bridge.records import LONGEST_RECORD, find_board
from cardprob.cli.arguments import LAST_SEED, MOST_JOBS, AddCommand, whole_number
from cardprob.cli.files import read_file
from cardprob.cli.streams import warn
from cardprob.cli.terminal import Report, report, run
from cardprob.core.encodings import decode
from cardprob.core.errors import InputError
from cardprob.core.jobs import Job
from cardprob.wording.bridge.tables import BridgeWords
from cardprob.wording.language import Language

_MOST_DEALS, _MOST_KEPT = 1_000_000, 100_000
_WIDEST_CHARACTER = 4  # Bytes.


def add_commands(add: AddCommand, language: Language) -> None:
    say = language.say
    record = say("a PBN or LIN file; - for standard input")
    chance = add("chance", say("the chance of any condition"))
    chance.set_defaults(run=_chance)
    chance.add_argument("event", nargs="+", help=say("as in “we have 8+ spades”"))
    chance.add_argument(
        "--deals", default=str(ENOUGH_DEALS), help=say("the size of a sample, if one is needed")
    )

    deal = add("deal", say("random deals that meet a condition, as PBN"))
    deal.set_defaults(run=_deal)
    deal.add_argument("--deals", default="16", help=say("how many"))

    for command in (chance, deal):
        command.add_argument("--given", help=say("what is known, as in “North balanced 15-17”"))
        for seat in Seat:
            command.add_argument(
                f"--{seat.name.lower()}", help=say("cards known to be in that hand")
            )
        command.add_argument("--file", help=record)
        command.add_argument(
            "--board", help=say("the number of a board in the file; else the first")
        )
        command.add_argument("--hide", default="", help=say("hands to leave unseen, as in EW"))
        command.add_argument("--seed", default="0", help=say("the same seed gives the same deals"))
        command.add_argument("--jobs", default="1", help=say("how many processes to use"))

    read = add("read", say("the deals of a PBN or LIN file"))
    read.set_defaults(run=_read)
    read.add_argument("file", help=record)


def _record(name: str) -> str:
    return decode(read_file(name, _WIDEST_CHARACTER * LONGEST_RECORD))


def _known(arguments: Namespace, words: BridgeWords) -> tuple[Known, list[str]]:
    texts, heading = {}, []
    if arguments.file:
        board = find_board(_record(arguments.file), arguments.board)
        heading = [words.board(board)]
        texts = {seat: str(hand) for seat, hand in board.hands.items()}
    elif arguments.board is not None:
        raise InputError("--board needs a --file to take the board from.")
    texts |= {s: text for s in Seat if (text := getattr(arguments, s.name.lower())) is not None}
    hidden = read_seats(arguments.hide)
    readings = read_hands({seat: text for seat, text in texts.items() if seat not in hidden})
    hands = {seat: reading.cards for seat, reading in readings.items()}
    low_cards = Hand(card for reading in readings.values() for card in reading.low_cards)
    given = None if arguments.given is None else read_condition(arguments.given)
    known = Known(hands, given, low_cards)
    return known, [*heading, *words.known_hands(known)]


def _sample(job: Job[Sample], arguments: Namespace, words: BridgeWords) -> Sample:
    jobs = whole_number(arguments.jobs, "--jobs", MOST_JOBS)
    return run(job, jobs, lambda so_far: words.number(so_far.accepted))


def _seed(arguments: Namespace) -> int:
    return whole_number(arguments.seed, "--seed", LAST_SEED, least=0)


def _chance(arguments: Namespace, words: BridgeWords) -> Report:
    (known, heading), typed = _known(arguments, words), " ".join(arguments.event)
    event = read_condition(typed)
    size, seed = whole_number(arguments.deals, "--deals", _MOST_DEALS, least=100), _seed(arguments)
    if share := known.chance(event):
        chance, count, total = share.chance, share.count, share.total
        figure, basis = words.fine_percent(chance), words.counted_cases(share)
    else:
        sample = _sample(known.sample(event, size=size, seed=seed), arguments, words)
        if not sample.chance:
            raise sample.shortage
        chance, count, total = sample.chance, sample.hits, sample.accepted
        figure, basis = words.fine_percent(chance), words.sampled(sample, seed)
    facts = {"probability": chance.value, "low": chance.low, "high": chance.high}
    return report(
        {**facts, "exact": bool(share), "count": count, "total": total},
        [words.answer(typed, figure)],
        heading,
        [words.reading(known, event), *words.given(known), *words.assumptions(known, event), basis],
    )


def _deal(arguments: Namespace, words: BridgeWords) -> Report:
    known, size = _known(arguments, words)[0], whole_number(arguments.deals, "--deals", _MOST_KEPT)
    sample = _sample(known.sample(size=size, keep=size, seed=_seed(arguments)), arguments, words)
    if len(sample.deals) < size:
        raise sample.shortage
    return Report({"deals": [*map(_hands_json, sample.deals)]}, write_pbn(sample.deals).rstrip())


def _read(arguments: Namespace, words: BridgeWords) -> Report:
    boards = read_boards(_record(arguments.file))
    for remark in words.record_remarks(boards):
        warn(remark)
    if not arguments.json:
        return report({}, *([words.board(board), *words.hands(board.hands)] for board in boards))
    facts = [
        {"number": b.number, "dealer": b.dealer, "hands": _hands_json(b.hands)} for b in boards
    ]
    skipped = [
        {"place": place, "number": number, "fault": words.error(fault)}
        for place, number, fault in boards.skipped
    ]
    return report({"boards": facts, "skipped": skipped})


def _hands_json(hands: Mapping[Seat, Hand]) -> dict[str, str]:
    return {seat.value: str(hands[seat]) for seat in Seat}
