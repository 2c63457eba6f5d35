"""Ready hands. Only the cards are given: the answers are worked out like any other."""

from web.pages.preferans.base import EXAMPLE_HAND, PreferansPage


def examples(words: PreferansPage) -> dict[str, dict[str, str]]:
    return {
        name: {"hand": hand, "seat": seat, "bid": bid, "given": ""}
        for name, hand, seat, bid in [
            (words.say("Two ace-queens"), EXAMPLE_HAND, "1", "6s"),
            (words.say("The same with a nine"), "AKQ.AKQ.AQ9.AQ7", "1", "6s"),
            (words.say("Seven or eight?"), "QT9.AKJ7..AKQ97", "3", "6s"),
            (words.say("A queen third on the side"), "AKJ97.Q87.AK8.9", "2", "6s"),
            (words.say("A misère with a hole"), "K87.A97.987.K87", "2", "misere"),
        ]
    }
