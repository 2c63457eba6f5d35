"""What the project promises about itself."""

import ast
import sys
from importlib.metadata import requires

import cardprob.bridge
import cardprob.preferans
from web.bundle.environment import ROOT


def test_the_library_imports_only_numpy_and_the_standard_library():
    imported = set()
    for path in ROOT.glob("cardprob/**/*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.split(".")[0])
    assert imported - sys.stdlib_module_names == {"cardprob", "numpy"}
    assert [requirement[:5] for requirement in requires("cardprob")] == ["numpy"]


def test_released_names_stay():
    released = """Advice Choice Contract Game Hand Odds Reading Rules Seat
        advise read_card read_cards read_contract read_hand trick_odds
        Deal Known Suit explain holding_odds read_event read_holding suit_splits talon_odds"""
    assert set(released.split()) <= set(cardprob.preferans.__all__) & set(vars(cardprob.preferans))


def test_released_bridge_names_stay():
    released = """Hand Known Seat best_plans card_places compare_lines deals hand_types longest_suit
        losers patterns points read_boards read_condition read_hand read_holdings read_line
        read_vacant shortest_suit suit_splits write_pbn"""
    assert set(released.split()) <= set(cardprob.bridge.__all__) & set(vars(cardprob.bridge))
