"""Answers that were computed without this project's code, and our jobs for the same hands."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

from cardprob.core.distributions import expectation
from cardprob.preferans import (
    Game,
    Rules,
    Seat,
    advise,
    read_card,
    read_contract,
    read_hand,
    trick_odds,
)
from cardprob.preferans.rules.scoring import payoff

ANSWERS = json.loads(Path(__file__).with_name("answers.json").read_text(encoding="utf-8"))


def name(case):
    return " ".join(str(case[key]) for key in ("hand", "game", "seat", "lead") if key in case)


def job(case, **options):
    hand, discard = read_hand(case["hand"]), read_hand(case["discard"])
    lead = read_card(case["lead"]) if "lead" in case else None
    return trick_odds(hand, discard, Game(case["game"]), Seat(case["seat"]), lead=lead, **options)


def twelve(case):
    return read_hand(case["hand"]) | read_hand(case["discard"])


def bid(case):
    return read_contract("misere" if case["game"] == "misere" else "6s")


def advice_job(case, **options):
    return advise(twelve(case), Seat(case["seat"]), bid=bid(case), **options)


@cache
def exact_tricks(hand, seat, discard, game, lead):
    return trick_odds(hand - discard, discard, game, Seat(seat), lead=lead).result().tricks


def solved(case, choice):
    """A choice with exact figures, by this project's solver."""
    line = choice.discard, choice.contract.game, choice.lead
    tricks = choice.tricks if choice.exact else exact_tricks(twelve(case), case["seat"], *line)
    whists = expectation(tricks, payoff(Rules(), choice.contract))
    return replace(choice, tricks=tricks, whists=whists)
