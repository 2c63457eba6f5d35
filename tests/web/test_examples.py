"""All tools open alike."""

import re

import pytest

from tests.web.visits import answered, markup
from web.tools import TOOLS

NOT_EXACT = {"bidding": "Monte Carlo", "poker-solver": "estimate", "tennis-ratings": "estimate"}
NOT_EXACT |= dict.fromkeys(("whist", "play", "review"), "Monte Carlo") | {
    "all-pass": "a simulation"
}


# A problem holds its answer back.
@pytest.mark.parametrize("tool", [tool for tool in TOOLS if tool != "problem"])
@pytest.mark.slow
def test_a_tool_opens_on_a_worked_example_that_says_how_sure_it_is(tool):
    app, _ = answered(f"tool={tool}")
    expected = NOT_EXACT.get(tool, "exact")
    assert re.findall(r'class="badge[^>]*>([^<]*)', markup(app)) == [expected]
    assert app.state == "done"
    assert app.page.view.report
