"""Every check and test, the quick ones first."""

import os
import subprocess
import sys
import sysconfig
import time
from pathlib import Path
from tempfile import TemporaryFile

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

    # The run under Pyodide takes the other core meanwhile.
    with TemporaryFile() as log:
        command = under_pyodide(
            "pytest", *_PYODIDE_OPTIONS, "cardprob", "tests/core", "tests/preferans"
        )
        pyodide = subprocess.Popen(command, cwd=ROOT, stdout=log, stderr=log)
        try:
            _check("pytest", *_PYTEST, "--ignore=tests/browser")
            print("\n== pytest under Pyodide", flush=True)
            pyodide.wait()
        finally:
            pyodide.kill()
        log.seek(0)
        print(log.read().decode(), flush=True)
    if pyodide.returncode:
        sys.exit("Failed: pytest under Pyodide.")

    _check("browser tests", *_PYTEST, "tests/browser")
    print(f"\nAll checks passed in {time.monotonic() - started:.0f} s.")


def under_pyodide(module: str, *arguments: str) -> list[str | Path]:
    folders = (packages.precompiled() / "packages", Path(sysconfig.get_path("purelib")))
    return ["node", Path(__file__).with_name("under_pyodide.js"), *folders, module, *arguments]


def _check(name: str, *command: str | Path) -> None:
    print(f"\n== {name}", flush=True)
    run(*command, failure=f"Failed: {name}.")
