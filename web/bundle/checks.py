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


def run_all() -> None:
    started = time.monotonic()
    _check("ruff", _TOOLS / "ruff", "check")
    _check("ruff format", _TOOLS / "ruff", "format", "--check")
    _check("mypy", _TOOLS / "mypy")
    _check("import rules", _TOOLS / "lint-imports", "--no-logo")
    os.environ["CHROMIUM"] = chromium.obtain()
    site.build()

    # The run under Pyodide takes the other core meanwhile.
    libraries: tuple[Path, str] = (
        packages.precompiled() / "packages",
        sysconfig.get_path("purelib"),
    )
    with TemporaryFile() as log:
        command: list[str | Path] = ["node", ROOT / "tests/under_pyodide.js", *libraries]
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


def _check(name: str, *command: str | Path) -> None:
    print(f"\n== {name}", flush=True)
    run(*command, failure=f"Failed: {name}.")
