"""Links with damaged values."""

from tests.messy.readers import NOISE, damaged
from tests.preferans.notation.test_records import FIRST
from tests.web.visits import markup, visit
from web.links import write_link
from web.tools import TOOLS

_MARKUP = '"><img src=x>'
_DEFENCE = {"hand": "K8.AJ97.KT8.8", "seat": "2", "declarer": "1", "talon": "...A7", "given": ""}
_DEFENCE |= {"contract": "6s", "auction": "6s pass pass"}
_OPEN = {"declarer": "T987.8.987.98", "left": "AK.QJT.A.AKQT", "right": "QJ.97.KQJT.J7"}
# Sound links to the tabs that the table has replaced.
FORMER = {
    "bidding": {"hand": "AKQJ9.AK.7.87", "seat": "2", "auction": "6s", "bid": "6c"},
    "whist": _DEFENCE | {"partner": "pass"},
    "play": _DEFENCE | {"whists": "whist.pass", "shown": "JT.T.QJ97.KQT", "play": "As.8s"},
    "all-pass": {"hand": "A97.J87.Q8.K7", "seat": "3", "talon": "Ks", "play": "Qs.Js"},
    "review": {"record": FIRST, "at": "3"},
    "deal": _OPEN | {"game": "misere", "seat": "2", "play": "Kd.7d", "hidden": "1"},
}


def parameters(tool):
    """Each that the tool takes from a link, with its usual value."""
    kind = TOOLS[tool].load()
    settings = {**kind.fields, **kind.settings}
    return {**kind.hands, **kind.events} | {name: s.default for name, s in settings.items()}


def damaged_link(rng, tool):
    link = dict(FORMER.get(tool) or parameters(tool))
    for name in rng.sample(sorted(link), min(len(link), rng.randint(1, 2))):
        link[name] = rng.choice([damaged(rng, link[name]), rng.choice(NOISE), "", _MARKUP])
    return write_link({"tool": tool, **link, "lang": rng.choice(["ru", "en"])})


def open_link(query):
    """Whether the page has a complaint about it."""
    app, _ = visit(query, language=query[-2:])
    assert _MARKUP not in markup(app)
    return app.state == "error" or bool(app.tool.link_faults)
