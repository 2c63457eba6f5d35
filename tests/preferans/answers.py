"""Answers that were computed without this project's code."""

import json
from pathlib import Path

from cardprob.preferans import Game, Seat, read_card, read_hand, trick_odds

ANSWERS = json.loads(Path(__file__).with_name("answers.json").read_text(encoding="utf-8"))


def name(case):
    return " ".join(str(case[key]) for key in ("hand", "game", "seat", "lead") if key in case)


def job(case, **options):
    hand, discard = read_hand(case["hand"]), read_hand(case["discard"])
    lead = read_card(case["lead"]) if "lead" in case else None
    return trick_odds(hand, discard, Game(case["game"]), Seat(case["seat"]), lead=lead, **options)
