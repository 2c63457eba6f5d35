"""Ready hands. Only the cards are given: the answers are worked out like any other."""

from web.pages.preferans.base import PreferansPage

EXAMPLE_HAND = "AKQJ9.AK.7.87"


def examples(words: PreferansPage) -> dict[str, dict[str, str]]:
    return {
        name: {"hand": hand, "seat": seat, "bid": bid, "given": "", "auction": calls}
        for name, hand, seat, bid, calls in [
            (words.say("Seven sure tricks"), EXAMPLE_HAND, "1", "6s", ""),
            (words.say("Six spades and no higher"), "AKJ98.K87.Q7.", "2", "6s", ""),
            (words.say("Hoping for the talon"), "J.AK7.Q.AKJ98", "1", "8h", ""),
            (words.say("A misère with a hole"), "987.J87.K7.97", "2", "misere", ""),
            (words.say("Better to pass"), "AQ98.K87.A7.7", "3", "6s", "pass pass"),
            (words.say("Over a bid"), "K9.A8.KQJ98.A", "2", "6s", "6s"),
        ]
    }
