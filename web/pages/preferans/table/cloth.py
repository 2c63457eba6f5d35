"""A sitting on the cloth: which cards are shown, and what can be tapped beside the acts."""

from collections.abc import Sequence

from cardprob.preferans import Kind, Seat, State
from cardprob.preferans.study import Review
from cardprob.wording.preferans.deal import capitalised
from web.pages.preferans.felt.choosing import Panel
from web.pages.preferans.felt.hints import Hint
from web.pages.preferans.felt.scene import Key, Scene, Step
from web.pages.preferans.felt.staging import Staging, steps_of
from web.pages.preferans.table.narration import Narration
from web.pages.preferans.table.sitting import Mode, Sitting


def scene_of(told: Narration, hint: Hint, *, open_cards: bool) -> Scene:
    sitting = told.sitting
    return Staging(
        told.words,
        shown(sitting, open_cards=open_cards),
        sitting.seat,
        told.choosing,
        hint,
        may_act=sitting.mode is not Mode.PLAY or (sitting.is_readers_turn and not told.tasks.reply),
        is_playing=sitting.mode is not Mode.STUDY,
        may_enter=sitting.mode is Mode.FOLLOW,
    ).scene(_keys(told))


def shown(sitting: Sitting, *, open_cards: bool) -> State:
    """The moment, without the cards that the reader is not to see."""
    moment = sitting.moment
    if not moment.turn or sitting.mode is Mode.FOLLOW:
        return moment
    if sitting.mode is Mode.PLAY:
        return moment.view(sitting.seat)
    sees_all = open_cards or not moment.hands[moment.turn.seat - 1]
    return moment if sees_all else moment.view(moment.turn.seat)


def strip_of(told: Narration) -> Sequence[Step]:
    sitting = told.sitting
    wrong = mistakes_in(told.review)
    fork = len(sitting.moment.acts) - len(sitting.line)
    return [
        step._replace(is_aside=True)
        if sitting.line and n >= fork
        else step._replace(is_mistake=n in wrong)
        for n, step in enumerate(
            steps_of(told.words, sitting.moment if sitting.line else sitting.record)
        )
    ]


def mistakes_in(review: Review | None) -> list[int]:
    """The number of acts before each."""
    return [len(each.state.acts) for each in review.mistakes] if review else []


def _keys(told: Narration) -> list[Key]:
    say, sitting, moment = told.words.say, told.sitting, told.sitting.moment
    if sitting.mode is Mode.STUDY:
        return _study_keys(told)
    if not moment.turn:
        return [
            Key("review", "", say("Review the deal")),
            _way_on(told),
        ]
    if moment.turn.kind is not Kind.CARD:
        return []
    if sitting.mode is Mode.PLAY:
        may_leave = sitting.is_at_end and not (sitting.is_strict or sitting.sits_out)
        return [Key("finish", "", say("Play the rest for me"))] if may_leave else []
    unknown = [
        s for s in Seat if moment.lies_open and s is not moment.declarer and not moment.hands[s - 1]
    ]
    names = (capitalised(told.words.name_at(moment, seat)) for seat in unknown)
    entries = [
        Key("enter", str(int(seat)), say("{player}: enter the cards", player=name), is_main=True)
        for seat, name in zip(unknown, names, strict=True)
    ]
    return [*entries, Key("panel", Panel.CLAIM, say("Give the result"))]


def _study_keys(told: Narration) -> list[Key]:
    say, sitting, moment = told.words.say, told.sitting, told.sitting.moment
    keys = []
    if moment.turn and all(moment.hands):
        keys.append(Key("play_on", "", say("Play on from here")))
    if moment.turn and moment.turn.kind is Kind.CARD and sitting.is_at_end:
        keys.append(Key("panel", Panel.CLAIM, say("Give the result")))
    if not moment.turn and not sitting.line:
        keys.append(Key("at", "0", say("From the start")))
        if sitting.number is not None or sitting.evening:
            keys.append(_way_on(told))
    return keys


def _way_on(told: Narration) -> Key:
    """From a deal that is over."""
    sitting, say = told.sitting, told.words.say
    if sitting.evening:
        return Key("write_down", "", say("Write it on the sheet"), is_main=True)
    is_last = sitting.place_in_match == sitting.match_deals
    return Key("next", "", say("The match’s result") if is_last else say("Next deal"), is_main=True)
