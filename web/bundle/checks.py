"""Every check and test, the quick ones first."""

import os
import subprocess
import sys
import sysconfig
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from subprocess import PIPE, STDOUT

from web.bundle import chromium, packages, site
from web.bundle.environment import ROOT, run

_TOOLS = Path(sysconfig.get_path("scripts"))
_PYTEST = (sys.executable, "-m", "pytest", "--quiet")
_PYODIDE_OPTIONS = (
    "-q",
    "--capture=sys",
    "-pno:cacheprovider",
    "-pno:faulthandler",
    "-m",
    "not slow",
)


def run_all() -> None:
    started = time.monotonic()
    _check("ruff", _TOOLS / "ruff", "check")
    _check("ruff format", _TOOLS / "ruff", "format", "--check")
    _check("mypy", _TOOLS / "mypy")
    _check("import rules", _TOOLS / "lint-imports", "--no-logo")
    os.environ["CHROMIUM"] = chromium.obtain()
    site.build()

    library = (
        "cardprob",
        "tests/core",
        "tests/preferans",
        "tests/bridge",
        "tests/poker",
        "tests/tennis",
    )
    beside_the_browser: dict[str, Sequence[str | Path]] = {
        "pytest": [*_PYTEST, "--ignore=tests/browser"],
        "pytest under Pyodide": under_pyodide("pytest", *_PYODIDE_OPTIONS, *library),
    }
    with ThreadPoolExecutor(max_workers=1) as other_core:
        runs = {
            name: other_core.submit(_quietly, line) for name, line in beside_the_browser.items()
        }
        print("\n== browser tests", flush=True)
        failed = ["browser tests"] * bool(subprocess.call([*_PYTEST, "tests/browser"], cwd=ROOT))
        for name, finished in runs.items():
            print(f"\n== {name}\n{finished.result().stdout}", end="", flush=True)
            failed += [name] * bool(finished.result().returncode)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}.")
    print(f"\nAll checks passed in {time.monotonic() - started:.0f} s.")


def under_pyodide(module: str, *arguments: str) -> list[str | Path]:
    folders = (packages.precompiled() / "packages", Path(sysconfig.get_path("purelib")))
    return ["node", Path(__file__).with_name("under_pyodide.js"), *folders, module, *arguments]


def _quietly(command: Sequence[str | Path]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=ROOT, stdout=PIPE, stderr=STDOUT, encoding="utf-8")


def _check(name: str, *command: str | Path) -> None:
    print(f"\n== {name}", flush=True)
    run(*command, failure=f"Failed: {name}.")
