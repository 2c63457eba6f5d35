"""All tools open alike."""

import re

import pytest

from tests.web.visits import answered, markup
from web.tools import TOOLS


@pytest.mark.parametrize("tool", TOOLS)
def test_a_tool_opens_on_a_worked_example_that_says_how_sure_it_is(tool):
    app, _ = answered(f"tool={tool}")
    expected = "estimate" if tool in ("poker-solver", "tennis-ratings") else "exact"
    assert re.findall(r'class="badge[^>]*>([^<]*)', markup(app)) == [expected]
    assert app.state == "done"
    assert app.page.view.report
