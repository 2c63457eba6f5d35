"""Figures that were worked out apart from this code, most of them published."""

import json
from fractions import Fraction
from pathlib import Path

ANSWERS = json.loads(Path(__file__).with_name("answers.json").read_text(encoding="utf-8"))


def fraction(share):
    return Fraction(share.count, share.total)
