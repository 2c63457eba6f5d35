"""Every check and test. They run side by side, so that no core waits for another."""

import os
import subprocess
import sys
import sysconfig
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from subprocess import PIPE, STDOUT

from web.bundle import chromium, packages, site
from web.bundle.environment import ROOT

Command = Sequence[str | Path]

_TOOLS = Path(sysconfig.get_path("scripts"))
_STATIC: dict[str, Command] = {
    "ruff": [_TOOLS / "ruff", "check"],
    "ruff format": [_TOOLS / "ruff", "format", "--check"],
    "mypy": [_TOOLS / "mypy"],
    "mypy for Windows": [_TOOLS / "mypy", "--platform=win32", "--cache-dir=.mypy_cache/win32"],
    "import rules": [_TOOLS / "lint-imports", "--no-logo"],
}
# Idle BLAS threads spin on cores that other checks need. And tests start Python hundreds of times,
# so bytecode is worth keeping.
_THRIFTY = {"OPENBLAS_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": ""}
_PYTEST = (sys.executable, "-m", "pytest", "--quiet")
_NOT_SLOW = ("-m", "not slow")
_PYODIDE_OPTIONS = ("-q", "--capture=sys", "-pno:cacheprovider", "-pno:faulthandler", *_NOT_SLOW)

_LIBRARY = (
    "cardprob",
    "tests/core",
    "tests/preferans",
    "tests/bridge",
    "tests/poker",
    "tests/tennis",
)
_BROWSER, _PREFERANS = "tests/browser", "tests/preferans"
# These start the page anew for each test. The other browser tests share one page.
_STARTS = [f"{_BROWSER}/test_{name}.py" for name in ("embedding", "failures", "offline", "start")]
# Long searches. They are not marked slow, since Pyodide is to run them.
_NOT_QUICK = (
    "tests/bridge/test_suits.py",
    "tests/preferans/solver/test_one_suit.py",
    "tests/preferans/solver/test_proofs.py",
    "tests/preferans/test_advice.py",
    "tests/preferans/test_odds.py",
)


def run_all() -> None:
    started = time.monotonic()
    chromium.install()
    _side_by_side(_STATIC, meanwhile=site.build)
    _side_by_side(
        {
            "preferans tests": [*_PYTEST, _PREFERANS],
            "other tests": [*_PYTEST, *_without(_BROWSER, _PREFERANS)],
            "pytest under Pyodide": under_pyodide("pytest", *_PYODIDE_OPTIONS, *_LIBRARY),
            "browser tests of the tools": [*_PYTEST, _BROWSER, *_without(*_STARTS)],
            "browser tests of the start": [*_PYTEST, *_STARTS],
        }
    )
    print(f"\nAll checks passed in {time.monotonic() - started:.0f} s.")


def run_quick() -> None:
    started, pytest = time.monotonic(), [*_PYTEST, *_NOT_SLOW, *_without(*_NOT_QUICK)]
    tests = {
        "quick tests of the library": [*pytest, *_LIBRARY],
        "other quick tests": [*pytest, *_without(_BROWSER, *_LIBRARY), "tests"],
    }
    _side_by_side({**_STATIC, **tests})
    print(f"\nThe quick checks passed in {time.monotonic() - started:.0f} s.")


def under_pyodide(module: str, *arguments: str) -> list[str | Path]:
    folders = (packages.precompiled() / "packages", Path(sysconfig.get_path("purelib")))
    return ["node", Path(__file__).with_name("under_pyodide.js"), *folders, module, *arguments]


def _without(*paths: str) -> list[str]:
    return [f"--ignore={path}" for path in paths]


def _side_by_side(
    commands: Mapping[str, Command], meanwhile: Callable[[], object] = lambda: None
) -> None:
    """Each one's output is printed whole, as it ends."""
    print(f"\nRunning: {', '.join(commands)}.", flush=True)
    failed = []
    with ThreadPoolExecutor(len(commands)) as threads:
        names = {threads.submit(_quietly, command): name for name, command in commands.items()}
        meanwhile()
        for finished in as_completed(names):
            print(f"\n== {names[finished]}\n{finished.result().stdout}", end="", flush=True)
            if finished.result().returncode:
                failed.append(names[finished])
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}.")


def _quietly(command: Command) -> subprocess.CompletedProcess[str]:
    environment = os.environ | _THRIFTY
    return subprocess.run(
        command, cwd=ROOT, env=environment, stdout=PIPE, stderr=STDOUT, encoding="utf-8"
    )
