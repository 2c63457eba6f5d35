"""What the project promises about itself."""

import ast
import sys
from importlib import import_module
from importlib.metadata import requires

import pytest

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


RELEASED = {
    "preferans": """Advice Choice Contract Game Hand Odds Reading Rules Seat
        advise read_card read_cards read_contract read_hand trick_odds
        Deal Known Suit explain holding_odds read_event read_holding suit_splits talon_odds""",
    "bridge": """Hand Known Seat best_plans card_places compare_lines deals hand_types longest_suit
        losers patterns points read_boards read_condition read_hand read_holdings read_line
        read_vacant shortest_suit suit_splits write_pbn""",
    "poker": """Bankroll Category Decision Fix Hand Kind Range after_action best_five categories
        equity evaluate find_outs hits kelly kuhn leduc make_up read_hand read_range river solve""",
    "tennis": """FinalSet Format Match Player Rating Serves glicko2 hold price_fixtures rate
        read_offers read_ratings read_score""",
}


@pytest.mark.parametrize(("game", "released"), RELEASED.items(), ids=RELEASED)
def test_released_names_stay(game, released):
    package = import_module(f"cardprob.{game}")
    assert set(released.split()) <= set(package.__all__) & set(vars(package))
