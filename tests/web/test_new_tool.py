"""The manual's new tool works, and touches one new folder and one line."""

import re
import shutil
import subprocess
import sys
from math import comb

import pytest

from web.bundle.environment import ROOT

GUIDE = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"^`(web/\S+)`\n\n```\w+\n(.*?)^```", GUIDE, re.DOTALL | re.MULTILINE))
USE = """
import sys
from tests.web.visits import visit
from web.bundle import messages

messages.update()
app, text = visit("", ("tool", "voids"), ("missing", "5"))
print(app.link, text, visit(sys.argv[1])[1])
"""


def sources(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.mark.slow
def test_the_guides_tool(tmp_path):
    for folder in "cardprob", "web", "tests/web":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for file in "hatch_build.py", "tests/__init__.py":
        shutil.copy(ROOT / file, tmp_path / file)
    before = sources(tmp_path)
    for name, text in FILES.items():
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        if name == "web/tools.py":
            text = path.read_text(encoding="utf-8").replace("TOOLS = {\n", "TOOLS = {\n" + text)
        path.write_text(text, encoding="utf-8")
    ((link, promised),) = re.findall(r"\| `(\?.*)` \| `(.*)` \|", GUIDE)

    command = [sys.executable, "-X", "utf8", "-c", USE, link]
    shown = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")

    assert f"{2 * comb(15, 10):,} of {comb(20, 10):,}" in promised
    assert shown.count(promised) == 2
    assert f"{link}&lang=en" in shown
    assert "web/pages/preferans/voids/ru.po: 4 to translate" in shown
    touched = {name for name, _ in sources(tmp_path).items() ^ before.items()}
    assert {name for name in touched if "/voids/" not in name} == {"web/tools.py"}
