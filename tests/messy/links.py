"""Links with damaged values."""

from tests.messy.readers import NOISE, damaged
from tests.web.visits import markup, visit
from web.links import write_link
from web.tools import TOOLS

_MARKUP = '"><img src=x>'


def parameters(tool):
    """Each that the tool takes from a link, with its usual value."""
    kind = TOOLS[tool].load()
    settings = {**kind.fields, **kind.settings}
    return {**kind.hands, **kind.events} | {name: s.default for name, s in settings.items()}


def damaged_link(rng, tool):
    link = parameters(tool)
    for name in rng.sample(sorted(link), min(len(link), rng.randint(1, 2))):
        link[name] = rng.choice([damaged(rng, link[name]), rng.choice(NOISE), "", _MARKUP])
    return write_link({"tool": tool, **link, "lang": rng.choice(["ru", "en"])})


def open_link(query):
    """Whether the page has a complaint about it."""
    app, _ = visit(query, language=query[-2:])
    assert _MARKUP not in markup(app)
    return app.state == "error" or bool(app.tool.link_faults)
