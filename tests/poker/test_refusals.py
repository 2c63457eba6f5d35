"""A refusal names a change, and with that change the question is accepted."""

import random
from math import inf

import pytest

from cardprob.core.errors import InputError
from cardprob.poker import equity, read_hand, read_range, river, turn
from cardprob.poker.solver.notation import read_line, read_sizes

TURN, RIVER = read_hand("Ks9h4h2c"), read_hand("Ks9h4h2c7s")
ANY, NARROW = read_range("random"), (read_range("AA"), read_range("QQ"))
READERS = {"sizes": read_sizes, "bets": int, "stack": float, "card_buckets": int, "added": list}


def refusal_of(work, *arguments, **options):
    with pytest.raises(InputError) as refusal:
        work(*arguments, **options)
    return refusal.value


def accepts_every_cut(make, *spot, **options):
    """Returns the names of what the cuts change."""
    refusal = refusal_of(make, *spot, **options)
    for words, texts in refusal.facts["cuts"]:
        assert str(words) in str(refusal)
        assert all(text in str(words) for text in texts.values())
        make(*spot, **options | {n: READERS[n](t) for n, t in texts.items() if n != "line"})
    return [{*texts} for _, texts in refusal.facts["cuts"]]


@pytest.mark.parametrize("seed", range(6))
def test_every_cut_of_a_game_that_is_too_large_fits(seed):
    pick = random.Random(seed).choice
    held = read_range(pick(["AA", "15%", "40%"]))
    options = {
        "pot": pick([7, 33.5, 100]),
        "stack": pick([3000, 10**6]),
        "sizes": pick([[0.25, 0.335, 1], [0.02, 0.6, 1.5, inf]]),
        "bets": pick([3, 4]),
        "card_buckets": pick([None, 12]),
        "added": pick([[], [("x", "b6.5")]]),
    }
    assert accepts_every_cut(turn, held, held, TURN, **options)


def test_a_change_that_would_not_help_is_not_named():
    deep = {"pot": 10, "stack": 10**5, "bets": 4}
    sizes = [0.2, 0.4, 0.6, 1]
    # Buckets do not make a tree of too many nodes any smaller, and a limit game has no sizes.
    assert {"card_buckets"} not in accepts_every_cut(turn, *NARROW, TURN, **deep, sizes=sizes)
    limit = accepts_every_cut(turn, ANY, ANY, TURN, **deep | {"bets": 3}, limit=5)
    assert limit == [{"bets"}, {"stack"}, {"card_buckets"}]
    assert accepts_every_cut(river, ANY, ANY, RIVER, **deep, sizes=sizes) == [{"bets"}, {"stack"}]


def test_a_cut_keeps_the_line_that_was_asked_for():
    options = {"pot": 10, "stack": 10**4, "sizes": [0.5, 1], "bets": 4}
    deep = [read_line("b10 r40 r130 r400 c Ah")]
    assert accepts_every_cut(turn, *NARROW, TURN, **options | {"sizes": [0.3, 0.5, 1]}, added=deep)
    many = [read_line(f"b{n} r500 r2000 r6000") for n in range(11, 19)]
    options["holding_buckets"] = 40
    assert "added" in accepts_every_cut(turn, ANY, ANY, TURN, **options, added=many)[0]


@pytest.mark.parametrize("line", ["b0", "b999", "b50 r51", "x b33.33 r10000"])
def test_the_least_and_the_most_that_can_be_bet(line):
    def game(line):
        return river(*NARROW, RIVER, pot=100, stack=200.5, added=[line])

    *before, last = line = read_line(line)
    facts = refusal_of(game, line).facts
    for chips in facts["least"], facts["most"]:
        game((*before, last[0] + chips))


def test_the_lines_that_a_refusal_names_exist():
    game = turn(*NARROW, TURN, pot=100, stack=200)
    named = refusal_of(game.at, ("x", "c")).facts["lines"].split(", ")
    named.append(refusal_of(game.at, ("x", "x", "Ks")).facts["example"])
    named.append(refusal_of(game.player_at, ("b50", "c")).facts["example"])
    assert [game.player_at(read_line(line)) for line in named[1:]] == [0, 0, 0, 0]
    assert game.at(read_line(named[0])).player is None
    limit = {"pot": 100, "stack": 200, "limit": 20}
    wager = refusal_of(river, *NARROW, RIVER, **limit, added=[("b20", "r55")]).facts["wager"]
    assert river(*NARROW, RIVER, **limit).player_at(("b20", wager)) == 0


def test_what_cannot_be_counted_is_estimated():
    assert "Turn exact counting off" in str(refusal_of(equity, [ANY] * 4, exact=True))
    assert not next(equity([ANY] * 4).answers()).exact
