"""Ten cards and the calls so far in; the call, and the worth of every bid, out."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from cardprob.core.errors import InputError
from cardprob.core.jobs import Job
from cardprob.preferans import Contract, Hand
from cardprob.preferans.rules.auction import Auction
from cardprob.preferans.engine.bidding import Bidding
from cardprob.preferans.odds.events.conditions import after_talon
from cardprob.preferans.engine.bidding.study import Study
from cardprob.preferans.declarer.bids.turn import bids_left, chosen_bid, open_to_call
from cardprob.preferans.notation.calls import read_auction, write_auction
from cardprob.preferans.rules.contracts import MISERE, Seat
from cardprob.preferans.odds.events import read_condition
from cardprob.preferans.rules.pack import NO_CARDS, PACK, TALON, TRICKS
from cardprob.preferans.engine.situation import Situation
from web.links import read_link, write_link
from web.pages.inputs import Values
from web.pages.preferans.bidding.examples import EXAMPLE_HAND, examples
from web.pages.preferans.bidding.figures import bidding_report, gains, in_rows, marks
from web.pages.preferans.editor import Editor, toggled
from web.pages.preferans.remembered import BID, RULES, SEAT
from web.pages.preferans.scored import ScoredTool
from web.pages.tool import Host
from web.settings import Setting
from web.view import NO_MARKS, Form, Sheet, View


@dataclass(frozen=True)
class Question:
    situation: Situation
    bid: Contract
    low_cards: Hand = field(compare=False)  # Only remarked on.


class BiddingTool(ScoredTool[Question, Bidding]):
    wanted = TRICKS
    hands = {"hand": EXAMPLE_HAND}
    events = {"given": ""}
    fields = {"auction": Setting("", str)}  # It is read with the rules.
    settings = {"seat": SEAT, "bid": BID, **RULES}
    shared = tuple(RULES)
    cleared = {"given": "", "auction": "", "bid": BID.default}

    _ten = ""
    _study: Study | None = None  # It outlives the jobs, of which there is one for each bid.

    def __init__(self, host: Host, link: Values) -> None:
        self._given = Editor(self, "given", ready_made=True)
        self._talon = NO_CARDS  # The first of its two cards, until the second is tapped.
        super().__init__(host, link)
        self._folded = bool(self.values["auction"])

    def read(self) -> Question | None:
        reading, given = self.whole_hand(), read_condition(self.values["given"])
        if not reading:
            return None
        if reading.discard:
            raise InputError("The bidding comes before the discard. Give the ten cards as dealt.")
        seat, auction = self.setting("seat"), read_auction(self.values["auction"], self.rules)
        if auction.calls and auction.turn is not seat:
            return None
        situation = Situation(seat, reading.cards, self.rules, given, auction)
        bid = self.bid if self.bid in bids_left(situation) else None
        return Question(situation, chosen_bid(situation, bid), reading.low_cards)

    def job(self, question: Question) -> Job[Bidding]:
        if not self._study or self._study.situation != question.situation:
            self._study, self._talon = Study(question.situation), NO_CARDS
        return self._study.sharpen(question.bid)

    def view(self, question: Question, answer: Bidding | None) -> View:
        """Until a newly chosen bid has an answer of its own, the table of the last one stands."""
        known = answer or (self._study and self._study.latest)
        if not known:
            return self.waiting()
        bidding = replace(known, chosen=known.at(question.bid))
        marked = marks(answer) if answer else NO_MARKS
        facts = {"question": question, "bidding": bidding, "answer": answer, "misere": MISERE}
        talons = [plan.talon for plan in known.talons if plan.chance]
        chosen = self.render(
            "bidding/chosen.html",
            marks=marked,
            talon=self._talon,
            possible={card for talon in talons if not self._talon - talon for card in talon},
            advises="advice" in self.host.tools,
            **facts,
        )
        return View(
            Sheet(
                self.render("bidding/verdict.html", **facts),
                self.render("bidding/bids.html", worths=in_rows(bidding), **facts),
            ),
            Sheet(chosen),
            gains=gains(self.words, bidding),
            report=bidding_report(self.words, question.situation, answer) if answer else None,
            marks=marked,
        )

    def form(self, fault: InputError | None) -> Form:
        """Once calls are tapped the pack folds away, to leave a phone's screen to the answer."""
        cards = self.reading().cards
        unseen = Hand(PACK) - cards
        folded = self._folded and len(cards) == TRICKS and not self._has_won
        below = self.render(
            "bidding/form.html",
            folded=cards if folded else None,
            seat=self.setting("seat"),
            examples=[(write_link(link), name) for name, link in examples(self.words).items()],
            calls_form=self._calls_form(),
            rules_form=self.rules_form(),
            given=self._given.worded(),
            editor=self._given.html(
                unseen, None if self._calls_fault else self.condition_fault(fault)
            ),
        )
        return Form(below, None if folded else self.picker())

    def prompt(self) -> str:
        """A player may well add the talon in the pack itself."""
        extra = len(self.reading().cards) - TRICKS
        if not extra and (auction := self._auction):
            return self.render("bidding/turn.html", tools=self.host.tools, **self._turn(auction))
        if "advice" not in self.host.tools or not 0 < extra <= TALON:
            return super().prompt()
        usual = None if self._so_far()["auction"] else super().prompt()
        return self.render("bidding/prompt.html", usual=usual, whole=extra == TALON)

    def complaint(self, fault: InputError) -> str:
        if self._calls_fault and self.whole_hands:
            return self.render("bidding/fault.html", fault=self._calls_fault)
        return super().complaint(fault)

    @property
    def link(self) -> dict[str, str]:
        link = {"hand": "", "seat": self.values["seat"], **super().link}
        auction = self._auction
        return link | ({"auction": write_auction(auction)} if auction and auction.calls else {})

    def respell(self) -> None:
        super().respell()
        if auction := self._auction:
            self.values["auction"] = self.words.auction(auction)

    def act(self, name: str, value: str) -> None:
        self._note_the_ten()
        if name == "ask":
            self.values |= read_link(value)
            self.respell()
        elif name == "talon":
            self._talon = toggled(self._talon, value)
            if len(self._talon) == TALON:
                self._advise()
        elif name == "advise":
            self._advise()
        elif name in ("call", "uncall"):
            self._call(value if name == "call" else None)
            self._folded = True
        elif name == "fold":
            self._folded = False
        elif not self._given.act(name, value):
            self._talon = self._talon if name == "bid" else NO_CARDS
            self._folded &= name != "hand"
            super().act(name, value)

    def leads_to(self, tool: str) -> dict[str, str] | None:
        cards, auction = self.reading().cards, self._auction
        if len(cards) != TRICKS:
            return None
        link = {"hand": str(cards), "seat": self.values["seat"]}
        won = auction.winner if auction else None
        if tool == "advice":
            return link | self._so_far() | ({"bid": str(won.contract)} if won else {})
        if tool not in ("whist", "play"):
            return link if tool == "all-pass" else None
        if not (auction and won):
            return link | {"declarer": str(self.setting("seat") % len(Seat) + 1)}
        contract = {"declarer": str(int(won.seat)), "contract": str(won.contract)}
        return link | contract | {"auction": write_auction(auction)}

    def _note_the_ten(self) -> None:
        """If he adds the talon in the pack, this tells which two cards it was."""
        if len(cards := self.reading().cards) == TRICKS:
            self._ten = str(cards)

    def _so_far(self) -> dict[str, str]:
        """What the advice does not need, but passes on to the play."""
        self._note_the_ten()
        auction = self._auction
        calls = write_auction(auction) if auction and self._has_won else ""
        return {"ten": self._ten, "auction": calls}

    def leave(self) -> None:
        self._talon = NO_CARDS
        super().leave()

    @property
    def _auction(self) -> Auction | None:
        """None if the calls cannot be read."""
        with suppress(InputError):
            return read_auction(self.values["auction"], self.rules)
        return None

    @property
    def _has_won(self) -> bool:
        auction = self._auction
        return bool(auction and auction.winner and auction.winner.seat is self.setting("seat"))

    @property
    def _calls_fault(self) -> InputError | None:
        """Also where they leave him nothing to decide."""
        try:
            auction = read_auction(self.values["auction"], self.rules)
            if auction.turn is self.setting("seat"):
                open_to_call(auction)
        except InputError as fault:
            return fault
        return None

    def _turn(self, auction: Auction | None) -> dict[str, object]:
        turn = auction and auction.turn
        whose = self.words.of_seat(turn) if turn else ""
        return {"auction": auction, "seat": self.setting("seat"), "whose": whose}

    def _calls_form(self) -> str:
        facts = {"fault": self._calls_fault, "unfolded": bool(self.values["auction"])}
        return self.render("bidding/calls.html", **facts, **self._turn(self._auction))

    def _call(self, call: str | None) -> None:
        """None takes the last call back."""
        if auction := self._auction:
            calls = write_auction(auction).split()
            text = " ".join([*calls, call] if call else calls[:-1])
            with suppress(InputError):  # A second tap on a bid that has just been made.
                self.values["auction"] = self.words.auction(read_auction(text, self.rules))

    def _advise(self) -> None:
        """The rules go along by themselves."""
        twelve = self.reading().cards | self._talon
        link = {name: self.values[name] for name in ("seat", "bid", "given")}
        if (auction := self._auction) and auction.winner:
            link["bid"] = str(auction.winner.contract)
        elif self.question and self.question.bid != self.bid:
            link["bid"] = str(self.question.bid)
        with suppress(InputError):  # The advice will name the fault.
            if given := read_condition(link["given"]):
                rest = after_talon(given, twelve)
                link["given"] = self.words.event(rest) if rest else ""
        self.host.go("advice", {"hand": str(twelve), **link, **self._so_far()})
