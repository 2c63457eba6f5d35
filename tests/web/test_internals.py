"""The private parts of Panel and Bokeh that the session leans on. See docs/architecture.md."""

import asyncio
import json
import re

import pytest

from tests.web.visits import IdlePool
from web.bundle.environment import ROOT
from web.bundle.preview import LocalPool
from web.session import Session, empty_page


class Page:
    """Stands in for page.js."""

    def __init__(self, query, pool=None):
        empty_page.cache_clear()
        self.sent = []
        opening = {"query": query, "language": "en", "site": "", "stored": "", "palette": {}}
        self.session = Session(json.dumps(opening), pool or IdlePool(), self.sent.append)
        self.screen = empty_page().screen

    def send(self, **message):
        """Returns the one update that comes back."""
        self.sent.clear()
        self.session.receive(json.dumps({**message, "number": 1}))
        (update,) = self.sent
        return json.loads(update)["update"]

    def model(self, component):
        ((model, _),) = component._models.values()
        return model

    def message_from(self, component, data):
        model = {"id": self.model(component).id}
        values = {"type": "map", "entries": [["model", model], ["data", as_map(data)]]}
        event = {"type": "event", "name": "data_event", "values": values}
        sent = {"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}
        return self.send(patch={"events": [sent]})


def as_map(data):
    return {"type": "map", "entries": [*data.items()]}


@pytest.fixture
def page():
    return Page("tool=talon")


def test_a_component_carries_its_script(page):
    for script in "block.js", "picker.js":
        first_lines = (ROOT / "web/widgets" / script).read_text(encoding="utf-8")[:150]
        assert json.dumps(first_lines)[1:-1] in json.loads(page.sent[1])["draw"]


def test_the_answer_goes_to_the_preview_before_the_page_is_drawn():
    first, second, *_ = map(json.loads, Page("tool=holdings&holding=AQ9").sent)
    assert "74,360" in first["early"]
    assert "draw" in second


def test_a_message_from_a_control_reaches_the_tool(page):
    tapped = {"edit": 1, "cards": ["7h", "As"], "clear": False}
    assert "hand=A...7&" in page.message_from(page.screen.picker, tapped)["link"]
    pressed = {"name": "tool", "value": "holdings"}
    assert "tool=holdings" in page.message_from(page.screen.header, pressed)["link"]


def test_a_change_comes_back_as_one_patch(page):
    patch = json.dumps(page.send(act=["hand", "A..."])["patch"])
    assert "Pick 9 more cards." in patch
    assert "<header>" not in patch


def test_a_new_chart_is_sent_whole_and_only_once(page):
    first = json.dumps(page.send(visit="?tool=poker-odds&from=outs")["patch"])
    second = json.dumps(page.send(act=["bet", "50"])["patch"])
    assert '"name": "Figure"' in first
    assert '"name": "Figure"' not in second
    assert "Calling 50" in second


def test_a_tap_on_a_chart_reaches_the_tool():
    async def tap():
        page = Page("tool=bidding&hand=AKQJT987.AK..", LocalPool())
        while '"state": "done"' not in "".join(page.sent[-1:]):
            await asyncio.sleep(0)
        plot = {"id": page.screen.gains.chart.pane.object.id}
        where = {"model": plot, "sx": 0, "sy": 0, "x": 6.9, "y": 1}
        event = {"type": "event", "name": "tap", "values": as_map(where)}
        sent = {"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}
        return page.send(patch={"events": [sent]})

    assert "bid=7c" in asyncio.run(tap())["link"]


def test_the_pages_own_change_is_not_sent_back(page):
    model = page.model(page.screen.footer)
    change = {"kind": "ModelChanged", "model": {"id": model.id}, "attr": "tags", "new": ["seen"]}
    assert page.send(patch={"events": [change]})["patch"] == {"events": []}
    assert model.tags == ["seen"]


def test_the_manual_names_tests_that_exist():
    manual = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    tests = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("tests/*/test_*.py"))
    named = re.findall(r"`(test_\w+)`", manual)
    assert named
    assert [name for name in named if f"def {name}(" not in tests] == []
