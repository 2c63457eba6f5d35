"""Figures worked out apart from this code, in exact fractions or by other programs."""

import json
from pathlib import Path

ANSWERS = json.loads(Path(__file__).with_name("answers.json").read_text(encoding="utf-8"))
