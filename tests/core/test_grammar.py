"""Preferans and bridge read amounts and joining words alike."""

import subprocess
import sys

import pytest

from cardprob import InputError, bridge, preferans
from cardprob.core.logic import And, Or, leaves

AMOUNTS = {
    (4, 8): ">= 4; 4+; at least four; no fewer than 4; 4 or more; more than 3; over 3; минимум 4; "
    "не менее четырёх; 4 и больше; больше чем 3; более трёх",
    (0, 3): "< 4; less than 4; fewer than four; under 4; at most 3; no more than 3; 3 or fewer; "
    "3 or less; up to 3; меньше 4; менее четырех; не больше трёх; максимум 3; 3 или меньше",
    (2, 3): "2 to 3; between two and three; from 2 to 3; от 2 до 3",
    (2, 2): "= 2; exactly two; ровно 2",
}


@pytest.mark.parametrize("order", ["♥ {}", "{} hearts"])
@pytest.mark.parametrize(
    ("amount", "bounds"), [(each, b) for b, texts in AMOUNTS.items() for each in texts.split("; ")]
)
def test_an_amount_means_the_same_in_both_games(order, amount, bounds):
    text = order.format(amount)
    for read in (bridge.read_condition(text), preferans.read_event(f"left has {text}").traits):
        assert (read.least, min(read.most, 8)) == bounds


@pytest.mark.parametrize(
    "read", [bridge.read_condition, lambda text: preferans.read_event(f"left has {text}").traits]
)
def test_joining_words(read):
    assert read("4 hearts or more, and ♠K") == read("4+ hearts && ♠K")
    assert read("♠K and 2 hearts, or ♦Q") == Or((And((read("♠K"), read("2 hearts"))), read("♦Q")))
    assert [each.least for each in leaves(read("4 пики или больше 2 червей"))] == [4, 3]
    for text in ("♦K, ♥K or ♠K", "♦K, ♥K, or ♠K", "♠K or 2 hearts, and ♦Q"):
        with pytest.raises(InputError, match="comma"):
            read(text)


@pytest.mark.parametrize(
    ("idiom", "plainly"),
    [
        ("left has ♦K, ♥ >= 4 or 2 clubs", "left has (♦K and ♥ >= 4) or 2 clubs"),
        ("left has a spade", "left has ♠ >= 1"),
        ("left has A spade", "left has ♠A"),
        ("left has a spade singleton", "left has ♠ = 1"),
        ("у левого бланк в пиках", "left has ♠ = 1"),
        ("у левого бланк В пик", "left has ♠J singleton"),
        ("left has ♦K a doubleton", "left has ♦K doubleton"),
        ("left has 2-3 spades", "left has ♠ 2 to 3"),
        ("left has no more than 3 any suit", "left has not any suit > 3"),
    ],
)
def test_small_words_in_preferans_are_not_cards(idiom, plainly):
    assert preferans.read_event(idiom) == preferans.read_event(plainly)


@pytest.mark.parametrize("text", ["left has red king", "у левого чёрный туз", "у левого в пиках"])
def test_preferans_does_not_guess_a_card(text):
    with pytest.raises(InputError):
        preferans.read_event(text)


@pytest.mark.slow  # Pyodide starts no processes.
def test_no_grammar_is_compiled_on_import():
    program = """
import re
compiled, compile = [], re.compile
re.compile = lambda pattern, *flags: compiled.append(pattern) or compile(pattern, *flags)
from cardprob import bridge, preferans
bridge.read_condition, preferans.read_event
assert not any("at least" in str(pattern) for pattern in compiled)
bridge.read_condition("balanced")
assert any("at least" in str(pattern) for pattern in compiled)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
