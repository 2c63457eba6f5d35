"""All tools open alike."""

import re

import pytest

from tests.web.visits import answered, markup
from web.tools import TOOLS

NOT_EXACT = {"poker-solver": "estimate", "tennis-ratings": "estimate"}
ASK_FIRST = "table", "sheet", "match", "problem"  # They wait for the reader's choice.


@pytest.mark.parametrize("tool", [tool for tool in TOOLS if tool not in ASK_FIRST])
@pytest.mark.slow
def test_a_tool_opens_on_a_worked_example_that_says_how_sure_it_is(tool):
    app, _ = answered(f"tool={tool}")
    expected = NOT_EXACT.get(tool, "exact")
    assert re.findall(r'class="badge[^>]*>([^<]*)', markup(app)) == [expected]
    assert app.state == "done"
    assert app.page.view.report
