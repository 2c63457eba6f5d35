"""Prints the table of the players' guides: what some hands are worth opening with."""

from cardprob.preferans import Rules, Seat, analyse, read_auction, read_hand
from cardprob.preferans.engine.questions import seen
from cardprob.wording.preferans.tables import TableWords

DEALS = 1000
HANDS = [
    "KQ9.AJT.KJ.QJ",
    "AJ98.KQT.A9.J",
    "AJ87.K87.A7.8",
    "J9.AKJT.KQJ.Q",
    "AKQ7.A87.987.",
    "K.A9.KJ.AKJT9",
    "A.J8.AKQ98.AK",
    "987.J87.K7.97",
]
TURNS = [(Seat.FIRST, ""), (Seat.SECOND, "6s"), (Seat.THIRD, "pass pass")]


def cell(words, advice):
    """The call, and the whists by which it beats the next."""
    gain = advice.calls[1].loss
    return f"{words.act(advice.best.act)} ({words.with_margin(gain, 0, signed=True)})"


def main():
    table = {
        hand: [
            analyse(seen(hand, seat, Rules(), auction=read_auction(calls)), deals=DEALS).result()
            for seat, calls in TURNS
        ]
        for hand in map(read_hand, HANDS)
    }
    for words in map(TableWords, ("en", "ru")):
        for hand, row in table.items():
            print("|", " | ".join([words.hand(hand), *(cell(words, each) for each in row)]), "|")
        print()


if __name__ == "__main__":
    main()
