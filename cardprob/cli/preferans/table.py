"""`table`: one deal against the engine, in a terminal."""

import random
from argparse import Namespace
from dataclasses import dataclass, replace

from cardprob.cli.arguments import LAST_SEED, AddCommand, whole_number
from cardprob.cli.dialogue import Dialogue
from cardprob.cli.preferans.analysis import advice, score_json
from cardprob.cli.preferans.commentary import news, position
from cardprob.cli.preferans.house import add_rules, rules_of
from cardprob.cli.preferans.moves import Request, after_typed, prompt, request_of
from cardprob.cli.terminal import Report, laid_out, report, run
from cardprob.core.errors import InputError
from cardprob.preferans import Seat, State, Strength, analyse, choose_act, write_record
from cardprob.preferans.engine import is_forced
from cardprob.preferans.notation import read_seat
from cardprob.wording.language import Language
from cardprob.wording.preferans.tables import TableWords

_RANDOM_DEALS = 999_999  # A number that is short enough to tell a friend.


def add_commands(add: AddCommand, language: Language) -> None:
    say = language.say
    command = add("table", say("play a deal against the engine"))
    command.set_defaults(run=_table)
    command.add_argument("--deal", help=say("the deal’s number; by default a random one"))
    command.add_argument("--seat", help=say("your hand: 1, 2 or 3; by default the deal picks it"))
    command.add_argument(
        "--strength",
        choices=[*map(str, Strength)],
        default="club",
        help=say("how well the others play"),
    )
    command.add_argument("--hints", action="store_true", help=say("show the best act at each turn"))
    add_rules(command, language)


def _table(arguments: Namespace, words: TableWords) -> Report:
    number = random.randint(1, _RANDOM_DEALS)
    if arguments.deal is not None:
        number = whole_number(arguments.deal, "--deal", LAST_SEED, least=0)
    seat = Seat(number % len(Seat) + 1) if arguments.seat is None else read_seat(arguments.seat)
    rules, strength = rules_of(arguments), Strength(arguments.strength)
    from_him = words.say("You"), words.say("West"), words.say("East")
    names = tuple(from_him[(each - seat) % len(Seat)] for each in Seat)
    title = words.say("Deal {number}", number=str(number))
    state = replace(State.dealt(number, rules), names=names, title=title)

    dialogue = Dialogue(aside=arguments.json)
    dialogue.tell(f"{title}: {words.seat(seat)}, {words.rules(rules)}.", _how_to_play(words))
    state = _Game(words, dialogue, seat, strength, number, arguments.hints).played(state)

    score = None if state.turn else state.score
    record = write_record(state if score else state.view(seat), russian=words.code == "ru")
    facts = {"deal": number, "seat": seat, "record": record, "score": score_json(score)}
    if not score:
        flags = f"--deal {number} --seat {int(seat)}"
        left = words.say("You have left the table. The same cards: {flags}", flags=flags)
        return report(facts, ["", left])
    review = words.say("Save this record, and “cardprob preferans review FILE” finds the mistakes:")
    return report(
        facts,
        ["", *laid_out(words, words.score_table(state, score))],
        [review],
        [record.rstrip()],
    )


def _how_to_play(words: TableWords) -> str:
    return words.say(
        "Type a call or a card, such as 6s, pass or Ah. “?” gives a hint, “back” takes your last "
        "act back, and “quit” leaves."
    )


@dataclass(frozen=True)
class _Game:
    """The player at his seat. All that he is told comes from his own view of the deal."""

    words: TableWords
    dialogue: Dialogue
    seat: Seat
    strength: Strength
    seed: int
    hints: bool

    def played(self, state: State) -> State:
        """The deal at its end, or at the moment when he leaves."""
        earlier: list[State] = []  # The moments at which he chose.
        while state.turn:
            if state.turn.seat is not self.seat:
                then = state.after(choose_act(state, self.strength, seed=self.seed).result().act)
            elif is_forced(state):
                then = state.after(state.legal_acts()[-1])
            elif (answer := self._asked(state, may_go_back=bool(earlier))) is Request.QUIT:
                break
            elif isinstance(answer, State):
                earlier.append(state)
                then = answer
            else:
                self.dialogue.tell(self.words.say("Taken back."))
                state = earlier.pop()
                continue
            self.dialogue.tell(*news(self.words, state.view(self.seat), then.view(self.seat)))
            state = then
        return state

    def _asked(self, state: State, *, may_go_back: bool) -> State | Request:
        """The deal after his act; or else his wish to go back or to leave."""
        words, tell, view = self.words, self.dialogue.tell, state.view(self.seat)
        tell("", *position(words, view, self.seat))
        if self.hints and not view.laid_aside:
            tell(*self._hint(view, in_full=False))
        while (text := self.dialogue.ask(prompt(words, view))) is not None:
            request = request_of(text)
            if request is Request.HINT:
                tell(*self._hint(view, in_full=True))
            elif request is Request.HELP:
                tell(_how_to_play(words))
            elif request is Request.BACK and not may_go_back:
                tell(words.say("There is nothing to take back."))
            elif request:
                return request
            else:
                try:
                    after_typed(text, view)  # Its errors cannot give away a hidden card.
                    return after_typed(text, state)
                except InputError as error:
                    tell(words.error(error))
        return Request.QUIT

    def _hint(self, view: State, *, in_full: bool) -> list[str]:
        words = self.words
        analysis = run(analyse(view, seat=self.seat), 1, words.recommendation)
        hint = words.say("Hint: {advice}", advice=" ".join(advice(words, analysis)))
        if not in_full:
            return [hint]
        return [hint, *laid_out(words, words.choices_table(analysis)), words.method(analysis)]
