"""Draws the table: the cloth with its controls, and the figures that are folded under it."""

from contextlib import suppress
from functools import cached_property

from cardprob.core.errors import InputError
from cardprob.preferans import Game, Hand, Seat, State, write_record
from cardprob.preferans.notation import MOST_BYTES, Refused
from cardprob.preferans.rules import PACK, SUITS
from web.links import write_link
from web.pages.preferans.felt.hints import Hint, open_hint
from web.pages.preferans.felt.scene import Key
from web.pages.preferans.remembered import REMEMBERED, values_of
from web.pages.preferans.table.base import TableBase
from web.pages.preferans.table.cloth import mistakes_in, scene_of, strip_of
from web.pages.preferans.table.diagram import diagram
from web.pages.preferans.table.figures import ending_view, sitting_view
from web.pages.preferans.table.kept import kept_sitting, kept_texts
from web.pages.preferans.table.narration import Narration
from web.pages.preferans.table.sitting import Mode, Sitting
from web.pages.preferans.table.work import Tasks
from web.view import Form, Sheet, View


class Showing:
    """It changes nothing. `fault` is one that the work has met."""

    def __init__(self, tool: TableBase, fault: InputError | None) -> None:
        self._tool, self._words, self._fault = tool, tool.words, fault
        self._sitting, self._ending, self._dealing = tool.desk.laid
        self._is_starting = tool.desk.is_starting or not (self._sitting or self._ending)

    def form(self) -> Form:
        tool = self._tool
        if dealing := self._dealing:
            facts = {
                "dealing": dealing,
                "seats": Seat,
                "games": Game,
                "rules_form": tool.rules_form(),
            }
            below, above = (
                tool.render(f"table/{name}.html", **facts) for name in ("dealt", "dealing")
            )
            return Form(below, dealing.picker(), above)
        if self._is_starting:
            may_return = bool(self._sitting or self._ending)
            start = tool.render(
                "table/start.html",
                may_return=may_return,
                strengths=self._words.strengths(),
                most_bytes=MOST_BYTES,
                box=tool.box,
            )
            return Form(self._menu(None), above=start)
        return Form(self._menu(self._sitting), above=self._cloth())

    def view(self) -> View:
        tool = self._tool
        if self._dealing or self._is_starting:
            return View(Sheet(tool.render("table/about.html")))
        if self._ending:
            return ending_view(self._words, self._ending.moment, tool.found(self._tasks.outcomes))
        return sitting_view(self._told, tool.render, tool.host, tool.bid)

    def file(self, kind: str) -> tuple[str, str] | None:
        """The record as text, or this moment as a picture."""
        if not self._sitting or _is_secret(self._sitting):
            return None
        record, moment = self._sitting.record, self._sitting.moment
        return f"deal.{kind}", self._text(record) if kind == "txt" else diagram(self._words, moment)

    @cached_property
    def _tasks(self) -> Tasks:
        with suppress(InputError):  # Then it is the fault that is shown.
            return self._tool.tasks
        return Tasks()

    @cached_property
    def _told(self) -> Narration:
        tool, sitting = self._tool, self._sitting
        assert sitting
        shows_figures = sitting.mode is not Mode.PLAY or (
            tool.setting("hints") and not sitting.is_strict
        )
        return Narration(
            self._words, sitting, tool.desk.choosing, self._tasks, tool.found, shows_figures
        )

    def _cloth(self) -> str:
        tool, words, sitting = self._tool, self._words, self._sitting
        if sitting:
            hint = self._or_fault(self._told.hint())
            scene = scene_of(self._told, hint, open_cards=tool.setting("open"))
            steps, at = strip_of(self._told), len(sitting.moment.acts)
        else:
            assert self._ending
            outcomes = tool.found(self._tasks.outcomes)
            hint = open_hint(words, outcomes) if outcomes else Hint(words.say("Counting…"))
            scene = self._ending.scene(words, self._or_fault(hint))
            steps, at = self._ending.steps(words), self._ending.at
        return tool.render(
            "table/cloth.html",
            title=self._title(),
            way_back=self._way_back(),
            switches=self._switches(),
            scene=scene,
            steps=steps,
            at=at,
            browses=True,
            changes_talon=bool(sitting and sitting.mode is Mode.FOLLOW),
            all_suits=SUITS,
        )

    def _or_fault(self, hint: Hint) -> Hint:
        words, runner = self._words, self._tool.runner
        if fault := self._tool.refusal or self._tool.box.fault or self._fault:
            return hint._replace(sentence=words.error(fault), tone="wrong", is_exact=None)
        if runner.failed:
            return Hint(
                words.say("The engine has stopped. Reload the page; the deal is kept."),
                tone="wrong",
            )
        return hint

    def _title(self) -> str:
        say, sitting = self._words.say, self._sitting
        if self._tool.setting("example"):
            return say("An example")
        return self._label(sitting) if sitting else say("An ending")

    def _label(self, sitting: Sitting) -> str:
        say = self._words.say
        if (place := sitting.place_in_match) is not None:
            return say("The match: deal {n} of {total}", n=place, total=sitting.match_deals)
        if sitting.number is not None:
            return say("Deal {number}", number=str(sitting.number))
        modes = {
            Mode.FOLLOW: say("A real deal"),
            Mode.PLAY: say("A game"),
            Mode.STUDY: say("Review"),
        }
        return sitting.record.title or modes[sitting.mode]

    def _way_back(self) -> Key | None:
        """It takes the place of the title."""
        say, sitting = self._words.say, self._sitting
        if sitting and sitting.line:
            return Key("at", str(sitting.at), say("Back to the real deal"))
        if sitting and self._told.coaching():
            return Key("take_back", "", say("Take it back"))
        return Key("restore", "", say("Undo the change")) if self._tool.desk.before else None

    def _switches(self) -> list[Key]:
        say, sitting = self._words.say, self._sitting

        def switch(name: str, label: str) -> Key:
            is_on = self._tool.setting(name)
            return Key(name, str(int(not is_on)), label, is_on=is_on)

        if not sitting or sitting.mode is Mode.FOLLOW or sitting.is_strict:
            return []
        if sitting.mode is Mode.PLAY:
            return [switch("hints", say("Hints"))]
        wrong, now = mistakes_in(self._told.review), len(sitting.moment.acts)
        ahead = sorted({*wrong} - {now}, key=lambda at: (at < now, at))[: not sitting.line]
        return [
            *(Key("at", str(at), say("Mistake") + " ›") for at in ahead),
            switch("open", say("Open cards")),
        ]

    def _menu(self, sitting: Sitting | None) -> str:
        tool = self._tool
        is_secret = bool(sitting and _is_secret(sitting))
        text = self._text(sitting.record) if sitting and not is_secret else ""
        editor = ""
        if sitting and sitting.mode is Mode.FOLLOW:
            unseen = Hand(PACK) - (sitting.record.hands[sitting.seat - 1] or Hand())
            editor = tool.given.html(unseen, self._fault if tool.values["given"] else None)
        return tool.render(
            "table/menu.html",
            sitting=sitting,
            is_secret=is_secret,
            strengths=self._words.strengths(),
            number=tool.number_typed,
            low_cards=tool.low_cards,
            invitation=sitting and self._invitation(sitting),
            rules_form=tool.rules_form(),
            given=tool.given.worded(),
            editor=editor,
            box=tool.box,
            text=text if tool.box.draft is None else tool.box.draft,
            deals=[*map(self._name_in_file, tool.box.deals)],
            kept=self._kept(),
            most_bytes=MOST_BYTES,
            refusal=tool.refusal if not sitting else None,
        )

    def _invitation(self, sitting: Sitting) -> str:
        """A link that deals a friend the same cards, in the same seat and under the same rules."""
        if sitting.number is None or sitting.match_deals:
            return ""
        link = {"tool": "table", "deal": str(sitting.number), "seat": str(int(sitting.seat))}
        rules = REMEMBERED.stated_rules(values_of(sitting.record.rules))
        link |= {"strength": self._tool.values["strength"], **rules}
        return f"{self._tool.host.site}?{write_link(link)}"

    def _text(self, record: State) -> str:
        return write_record(record, russian=self._words.code == "ru")

    def _name_in_file(self, deal: State | Refused) -> str:
        if isinstance(deal, Refused):
            return self._words.say("cannot be read")
        return deal.title or next((self._words.hand(hand) for hand in deal.hands if hand), "")

    def _kept(self) -> list[tuple[str, str, str]]:
        """The link, the reader's cards and the name of each earlier deal."""
        words, own, listed = self._words, self._tool.kept_link, []
        for text in kept_texts(self._tool.host.memory):
            if text != own and (sitting := kept_sitting(text)):
                hand, record = sitting.record.hands[sitting.seat - 1], sitting.record
                stage = (
                    words.stage(record.turn.kind, len(record.played))
                    if record.turn
                    else words.say("finished")
                )
                listed.append(
                    (text, words.hand(hand) if hand else "", f"{self._label(sitting)}, {stage}")
                )
        return listed


def _is_secret(sitting: Sitting) -> bool:
    """A game is under way, so its record would give the other hands away."""
    return sitting.mode is Mode.PLAY and bool(sitting.record.turn)
