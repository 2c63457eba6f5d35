"""What the user docs have shown keeps working: names, flags, JSON keys and link parameters."""

from pathlib import Path

import pytest

from tests.promises import surface

_LINES = Path(__file__).with_name("documented.txt").read_text(encoding="utf-8").splitlines()
DOCUMENTED = {head: names.split() for head, _, names in (line.partition(" =") for line in _LINES)}
OFFERED = {
    "python": surface.python_names,
    "flags": surface.flags,
    "json": surface.json_keys,
    "link": surface.link_parameters,
}


@pytest.mark.parametrize(
    "head",
    [pytest.param(head, marks=[pytest.mark.slow] * head.startswith("json")) for head in DOCUMENTED],
)
def test_all_that_is_documented_is_there(head):
    kind, *place = head.split()
    assert set(DOCUMENTED[head]) - set(OFFERED[kind](*place)) == set()
