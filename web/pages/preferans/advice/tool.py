"""Ties the controls to the question, and the answer to the screen."""

from collections.abc import Mapping

from cardprob.core.errors import InputError
from cardprob.preferans import Advice, Choice, Game, Hand, Known, Reading, read_contract, read_hand
from cardprob.preferans.contracts import MISERE, TRICK_CONTRACTS
from cardprob.preferans.events import Event, read_condition
from cardprob.preferans.notation import read_seat
from cardprob.preferans.pack import PACK, SUITS, TRICKS
from cardprob.preferans.scoring import CONVENTIONS, HOUSE_OPTIONS, Rules, convention_of, read_rules
from cardprob.wording.preferans.play import option_names
from web.links import read_link, write_link
from web.pages.preferans.advice.enquiry import Asked, Enquiry, key
from web.pages.preferans.advice.examples import examples
from web.pages.preferans.advice.report import advice_report
from web.pages.preferans.editor import Editor
from web.pages.preferans.tool import EXAMPLE_HAND, PreferansPage, PreferansTool
from web.screen import Host
from web.settings import RULES, Setting
from web.widgets.chart import Bar

_FIRST_ROWS, _MORE_ROWS = 8, 25
_FEWEST_BARS = 4
_BIDS = sorted([*TRICK_CONTRACTS, MISERE], key=lambda bid: bid.level or 8.5)


class AdviceTool(PreferansTool):
    hands = {"hand": EXAMPLE_HAND}
    events = {"given": ""}
    settings = {
        "seat": Setting("1", read_seat),
        "bid": Setting("6s", read_contract),
        **RULES,
    }
    shared = ("hand", "given", *RULES)
    cleared = {"given": "", "bid": "6s"}

    def __init__(self, host: Host, link: Mapping[str, str]) -> None:
        self._given = Editor(self, "given", ready_made=True)
        self._enquiry = Enquiry(host.pool, host.redraw)
        self._rows, self._game = _FIRST_ROWS, ""
        self._remembered: Asked | None = None
        super().__init__(host, link)

    @property
    def link(self) -> dict[str, str]:
        return {"hand": "", "seat": self.values["seat"], **super().link}

    @property
    def state(self) -> str:
        return self._enquiry.errand.state or super().state

    @property
    def rules(self) -> Rules:
        return _rules(self.values)

    def act(self, name: str, value: str) -> None:
        if name == "ask":
            link = read_link(value)
            if RULES.keys() & link:  # A recent hand brings all its rules; an example has none.
                self.values |= {name: rule.default for name, rule in RULES.items()}
            self.values |= link
            self.respell()
        elif name == "forget":
            self.host.memory.recent = []
        elif name in RULES:
            self.values[name] = value
            if name == "rules":  # A convention brings its own kind of whist.
                self.values |= {"responsible_whist": "", "greedy_whist": ""}
            self.host.memory.keep_rules(self.values)
        elif name == "open":
            self._enquiry.opened = "" if value == self._enquiry.opened else value
        elif name == "game":
            self._game, self._rows = value, _FIRST_ROWS
        elif name == "more":
            self._rows += _MORE_ROWS
        elif name == "replay":
            self._replay(*value.split())
        elif not self._given.act(name, value):
            super().act(name, value)

    def leave(self) -> None:
        self._enquiry.errand.stop()

    def draw(self) -> None:
        enquiry, reading = self._enquiry, self.pick("hand")
        why = self.words.say("All twelve are needed: your hand with the talon.")
        prompt = self.prompt(reading, why)
        given, problem = self._condition(None if prompt else reading)
        asked = None
        if reading and not prompt and not problem:
            asked = Asked(
                reading.cards, self.setting("seat"), self.setting("bid"), self.rules, given
            )
        if asked != enquiry.asked:
            self._rows, self._game = _FIRST_ROWS, ""
        enquiry.ask(asked, reading.discard if reading else Hand())
        self.unreadable |= problem is not None
        self._remember()
        self._draw_form(reading.cards if reading else Hand(), given, problem)

        advice = None if enquiry.errand.failed else enquiry.advice
        facts = {
            "enquiry": enquiry,
            "advice": advice,
            "suits": SUITS,
            "misere": MISERE,
            "key": key,
            "replays": "deal" in self.host.tools,
        }
        self.screen.first.show(
            prompt or self.render("advice/verdict.html", reading=reading, problem=problem, **facts),
            self.render("advice/tricks.html", **facts) if advice else "",
        )
        self.screen.bars.show(_bars(self.words, advice.best) if advice else [])
        self.screen.second.show(self._ranking(advice, facts) if advice else "")
        if advice:
            self.screen.picker.mark(dict.fromkeys(advice.best.discard, "discard"))
        if advice and asked:
            self.report = advice_report(self.words, asked, advice, enquiry.own)

    def _remember(self) -> None:
        """A hand is kept once it has an answer; one passed on the way to another is not."""
        asked, link = self._enquiry.asked, self.link
        if self._enquiry.advice and asked != self._remembered and link["hand"] != EXAMPLE_HAND:
            self._remembered = asked
            self.host.memory.keep_hand({"bid": self.values["bid"], "given": "", **link})

    def _condition(self, reading: Reading | None) -> tuple[Event | None, InputError | None]:
        try:
            given = read_condition(self.values["given"])
            asked = self._enquiry.asked
            if reading and not (asked and (asked.hand, asked.given) == (reading.cards, given)):
                Known(reading.cards, given)
        except InputError as error:
            return None, error
        return given, None

    def _draw_form(self, cards: Hand, given: Event | None, problem: InputError | None) -> None:
        words, rules = self.words, self.rules
        effective = {**vars(rules), **convention_of(rules)._asdict()}
        self.screen.form.html = self.render(
            "advice/form.html",
            seat=self.setting("seat"),
            bid=self.setting("bid"),
            bids=[(bid, words.contract(bid)) for bid in _BIDS],
            rules=rules,
            conventions=[(name, words.convention(name)) for name in CONVENTIONS],
            options=[(name, label, effective[name]) for name, label in option_names(words).items()],
            examples=[(write_link(link), name) for name, link in examples(words).items()],
            recent=[(write_link(link), _label(words, link)) for link in self.host.memory.recent],
            given=given,
            editor=self._given.html(Hand(PACK) - cards, problem),
        )

    def _ranking(self, advice: Advice, facts: Mapping[str, object]) -> str:
        offered = {choice.contract.game for choice in advice.choices}
        ranked = [
            (place, choice)
            for place, choice in enumerate(advice.choices, start=1)
            if self._game in ("", choice.contract.game)
        ]
        # An opened choice stays in view, even if its exact figure has moved it down.
        name = self._enquiry.opened
        opened = [row for row in ranked[self._rows :] if name and key(row[1]) == name]
        return self.render(
            "advice/choices.html",
            rows=ranked[: self._rows] + opened,
            hidden=max(len(ranked) - self._rows, 0),
            games=[game for game in Game if game in offered],
            chosen_game=self._game,
            **facts,
        )

    def _replay(self, game: str, declarer: str, left: str, right: str, lead: str = "") -> None:
        hands = {"declarer": declarer, "left": left, "right": right}
        self.host.go("deal", {**hands, "game": game, "seat": self.values["seat"], "play": lead})


def _rules(link: Mapping[str, str]) -> Rules:
    texts = {name: link.get(name, rule.default) for name, rule in RULES.items()}
    options = {name: texts[name] == "1" for name in HOUSE_OPTIONS if texts[name]}
    return read_rules(texts["rules"], texts["players"], options)


def _label(words: PreferansPage, link: Mapping[str, str]) -> tuple[str, str]:
    seat, bid = words.seat(read_seat(link["seat"])), words.contract(read_contract(link["bid"]))
    rules = f"; {words.rules(_rules(link))}" if RULES.keys() & link else ""
    return words.hand(read_hand(link["hand"])), f"{seat}, {bid}{rules}"


def _bars(words: PreferansPage, choice: Choice) -> list[Bar]:
    """At least N tricks, or at most N in misère, over the contract and all that can happen."""
    tricks, level, misere = choice.tricks, choice.contract.level, choice.contract == MISERE
    possible = [level, *(n for n, count in enumerate(tricks.counts) if count)]
    high = min(max(*possible, min(possible) + _FEWEST_BARS - 1), TRICKS)
    bars = []
    for n in range(min(*possible, high - _FEWEST_BARS + 1), high + 1):
        chance = tricks.at_most(n) if misere else tricks.at_least(n)
        name = str(n) if n == (0 if misere else TRICKS) else f"≤{n}" if misere else f"{n}+"
        label = words.percent(chance) if chance.exact else words.rough(chance)
        bars.append(Bar(name, chance, label, stressed=n == level))
    return bars
