"""What the player at the terminal's table is told. It is given only his view of the deal."""

from cardprob.cli.terminal import table
from cardprob.core.cards import Card
from cardprob.preferans import Hand, Seat, State
from cardprob.preferans.rules import PACK
from cardprob.wording.preferans.deal import capitalised
from cardprob.wording.preferans.tables import TableWords


def news(words: TableWords, before: State, after: State) -> list[str]:
    """One act, and what it has brought about."""
    assert before.turn
    if after.acts == before.acts:  # He has only laid his discard aside.
        return []
    act = after.acts[-1]
    actor = before.to_play if isinstance(act, Card) else before.turn.seat
    told = [f"{words.name_at(after, actor)}: {words.act(act)}"]
    if after.is_all_pass and not before.is_all_pass:
        told += ["", words.say("All three have passed."), words.all_pass_rules(after.rules)]
    if after.declarer and not before.declarer:
        told.append(words.say("Talon: {cards}", cards=words.listed(after.talon)))
    if after.lone_whister and after.lies_open and not before.lies_open:
        told.append(words.say("The whister plays both defenders’ cards."))
    if len(winners := after.table.winners) > len(before.table.winners):
        winner = words.name_at(after, winners[-1] + 1)
        told.append("    " + words.say("Trick {n}: {player}", n=len(winners), player=winner))
    turned = after.turned[len(before.turned) :]
    return told + [words.say("The talon shows {card}.", card=card) for card in turned]


def position(words: TableWords, view: State, seat: Seat) -> list[str]:
    """The contract, the tricks, and the cards that he sees, with his own last."""
    standing = []
    if view.contract:
        declarer = words.name_at(view, view.declared[0])
        standing.append(f"{capitalised(words.contract(view.contract))} ({declarer})")
    standing += words.on_the_table(view)
    seats = [Seat((seat + step) % len(Seat) + 1) for step in range(len(Seat))]
    hands = {words.name_at(view, each): held for each in seats if (held := view.held(each))}
    if view.lies_open and view.declarer not in (None, seat):
        name = words.say("{player}, with the discard", player=words.name_at(view, view.declared[0]))
        defence = [card for hand in view.hands for card in hand or ()]
        hands = {name: Hand({*PACK}.difference(defence, view.played)), **hands}
    rows = [[f"{name}:", words.hand(hand)] for name, hand in hands.items()]
    return [*filter(None, [". ".join(standing)]), table(rows, left=2)]
