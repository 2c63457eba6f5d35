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
    "import rules": [_TOOLS / "lint-imports", "--no-logo"],
}
# Idle BLAS threads spin on cores that other checks need. And tests start Python hundreds of times,
# so bytecode is worth keeping.
_THRIFTY = {"OPENBLAS_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": ""}
_PYTEST = (sys.executable, "-m", "pytest", "--quiet")
_PYODIDE_OPTIONS = ("-q", "--capture=sys", "-pno:cacheprovider", "-pno:faulthandler", "-mpyodide")

_BROWSER, _PREFERANS = "tests/browser", "tests/preferans"
_FRONT_ENDS = ("tests/cli", "tests/web")
# These start the page anew for each test. The other browser tests share one page.
_STARTS = [f"{_BROWSER}/test_{name}.py" for name in ("embedding", "failures", "offline", "start")]


def run_all() -> None:
    started = time.monotonic()
    chromium.install()
    _side_by_side(_STATIC, meanwhile=site.build)
    _side_by_side(
        {
            **_tests_in_python(),
            "tests under Pyodide": under_pyodide("pytest", *_PYODIDE_OPTIONS, *_for_pyodide()),
            "browser tests of the tools": [*_PYTEST, _BROWSER, *_without(*_STARTS)],
            "browser tests of the start": [*_PYTEST, *_STARTS],
        }
    )
    print(f"\nAll checks passed in {time.monotonic() - started:.0f} s.")


def run_quick() -> None:
    started = time.monotonic()
    _side_by_side({**_STATIC, **_tests_in_python("-m", "not slow")})
    print(f"\nThe quick checks passed in {time.monotonic() - started:.0f} s.")


def under_pyodide(module: str, *arguments: str) -> list[str | Path]:
    folders = (packages.precompiled() / "packages", Path(sysconfig.get_path("purelib")))
    return ["node", Path(__file__).with_name("under_pyodide.js"), *folders, module, *arguments]


def _tests_in_python(*options: str) -> dict[str, Command]:
    return {
        "tests of preferans": [*_PYTEST, *options, _PREFERANS],
        "tests of the front ends": [*_PYTEST, *options, *_FRONT_ENDS],
        "other tests": [*_PYTEST, *options, *_without(_BROWSER, _PREFERANS, *_FRONT_ENDS)],
    }


def _for_pyodide() -> list[str]:
    """The files that have a test marked for it. Others may import what Pyodide lacks."""
    files = sorted(ROOT.glob("tests/**/test_*.py"))
    marked = (file for file in files if b"mark.pyodide" in file.read_bytes())
    return [file.relative_to(ROOT).as_posix() for file in marked]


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
