import os
import re
import shutil
import subprocess
import sys
from datetime import date

import pytest

from hatch_build import compile_catalogues
from web.bundle import licences, preview, site
from web.bundle.environment import NODE_MODULES, ROOT, once


def test_a_missing_node_gets_one_sentence(tmp_path):
    result = subprocess.run(
        [sys.executable, ROOT / "build.py"],
        env={"PATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == "cardprob needs Node.js 20 or later, with npm, on the PATH.\n"


def test_a_step_is_repeated_only_if_its_inputs_change_or_it_was_cut_short(tmp_path):
    made = []

    def interrupted(_folder):
        raise KeyboardInterrupt

    for key in ("a", "a", "b"):
        once(tmp_path / "step", key, made.append)
    assert len(made) == 2
    with pytest.raises(KeyboardInterrupt):
        once(tmp_path / "step", "c", interrupted)
    once(tmp_path / "step", "c", made.append)
    assert len(made) == 3


def test_equal_sites_give_equal_archives(tmp_path):
    (tmp_path / "site").mkdir()
    (page := tmp_path / "site" / "index.html").write_text("…", encoding="utf-8")
    first = site.pack(page.parent, tmp_path / "first.zip").read_bytes()
    os.utime(page, (10**9, 10**9))
    assert site.pack(page.parent, tmp_path / "second.zip").read_bytes() == first


def test_every_wheel_of_the_site_has_its_notice():
    notices = {name.split()[0]: text for name, text in licences.notices()}
    pinned = re.findall(r"^([\w-]+)==", (ROOT / "requirements/site.txt").read_text(), re.MULTILINE)
    for name in [*pinned, "Pyodide", "CPython", "morphdom"]:
        assert "copyright" in notices[name.replace("-", "_")].lower(), name


def test_a_compiled_catalogue_does_not_tell_when_it_was_built(tmp_path):
    shutil.copy(ROOT / "web/ru.po", tmp_path)
    compile_catalogues(tmp_path)
    assert f"{date.today().year}-".encode() not in next(tmp_path.rglob("*.mo")).read_bytes()


@pytest.mark.parametrize("script", ["pyodide.mjs", "pyodide.asm.mjs"])
def test_pyodide_keeps_its_guard_for_ios(script):
    """It keeps iPhones and iPads off WebAssembly's garbage collection. 314.0.8 has none."""
    assert "/iPad|iPhone|iPod/" in (NODE_MODULES / "pyodide" / script).read_text(encoding="utf-8")


def test_a_nested_selector_starts_with_an_ampersand_for_older_safari():
    sheet = "/* a, b */ h1, :is(a, b) p { top: 0 } @media print { :host(.app) > a, nav { top: 0 } }"
    assert preview.nested(sheet) == (
        "& h1, & :is(a, b) p{ top: 0 } @media print {&.app > a, & nav{ top: 0 } }"
    )


def test_safari_gets_its_prefix():
    for sheet in (ROOT / "web/styles").glob("*.css"):
        text = sheet.read_text(encoding="utf-8")
        assert text.count(" user-select:") == text.count(" -webkit-user-select:"), sheet
