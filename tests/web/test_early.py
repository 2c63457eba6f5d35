"""The answer that a first visit shows before Panel is imported."""

import asyncio
import json

import pytest

from tests.web.visits import visit
from web.early import first_answer


def early(query):
    async def answer():
        opening = {"query": query, "language": "en", "site": "", "stored": ""}
        return await first_answer(json.dumps(opening)), len(asyncio.all_tasks())

    markup, tasks = asyncio.run(answer())
    assert tasks == 1, "a job was left running"
    return markup


def test_it_is_the_answer_that_the_live_page_opens_on():
    query = "tool=holdings&holding=AQ9"
    view = visit(query)[0].page.view
    assert view.first.head in early(query)
    assert view.first.foot in early(query)


def test_an_advice_needs_no_worker():
    assert "♦8 ♦7" in early("hand=AKQJT987.AK.87.&bid=10s").replace(
        '<span class="red">', ""
    ).replace("</span>", "")


def test_a_link_with_a_fault_waits_for_the_page_that_can_name_it():
    assert early("tool=holdings&holding=ZZ") == ""


@pytest.mark.parametrize("query", ["hand=<img src=x>", "tool=layouts&hand=&event=<img src=x>"])
def test_a_links_text_stays_text(query):
    assert "<img" not in early(query)
