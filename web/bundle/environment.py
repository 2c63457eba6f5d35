"""Sets up the pinned tools. It runs before they exist, so it uses only the standard library."""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / ".cache"
NODE_MODULES = ROOT / "node_modules"

_VENV = ROOT / ".venv"
_PYTHON = _VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
_PIP = (_PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
_OWN_PYTHON = Path(sys.executable).resolve()  # Not its link in an environment that is made anew.
_TOOLS = ROOT / "requirements" / "tools.txt"
_OLDEST_NODE = 20
_INTERRUPTED = 130


def run_inside(module: str, arguments: Sequence[str]) -> int:
    """Run a module in the project's own environment, which is made or renewed first."""
    try:
        _check_prerequisites()
        once(_VENV, digest([_TOOLS], sys.version, str(ROOT)), _install_python_tools)
        metadata = [ROOT / "pyproject.toml", ROOT / "cardprob" / "__init__.py"]  # The version.
        once(_VENV / "project", digest(metadata), _install_project)
        once(NODE_MODULES, digest([ROOT / "package-lock.json"]), _install_node_packages)
        return subprocess.call([_PYTHON, "-m", module, *arguments], cwd=ROOT, env=_environment())
    except KeyboardInterrupt:
        return _INTERRUPTED


def peers() -> Path:
    """A folder with the packages that only a benchmark needs."""
    lock = ROOT / "requirements" / "peers.txt"

    def install(folder: Path) -> None:
        failure = "pip could not install the packages to compare with."
        run(*_PIP, "--require-hashes", "-r", lock, "--target", folder, failure=failure)

    return once(CACHE / "peers", digest([lock], sys.version), install)


def pytorch() -> Path:
    """A folder with the packages that only the engine's training needs."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    packages = project["dependency-groups"]["training"]

    def install(folder: Path) -> None:
        run(*_PIP, *packages, "--target", folder, failure="pip could not install PyTorch.")

    return once(CACHE / "pytorch", digest([], sys.version, *packages), install)


def run(*command: str | Path, failure: str) -> None:
    if subprocess.call(command, cwd=ROOT):
        sys.exit(failure)


def once(folder: Path, key: str, make: Callable[[Path], None]) -> Path:
    """A folder, made anew if the key of its inputs has changed or its making was cut short."""
    stamp = folder / ".made-from"
    if not stamp.exists() or stamp.read_text() != key:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        make(folder)
        stamp.write_text(key)
    return folder


def digest(files: Iterable[Path], *more: str) -> str:
    total = hashlib.sha256("".join(more).encode())
    for file in files:
        total.update(file.name.encode() + file.read_bytes())
    return total.hexdigest()[:12]


def _environment() -> dict[str, str]:
    # Paths on the command line are the caller's, and Windows must read our files as UTF-8.
    return {**os.environ, "CARDPROB_CALLED_FROM": str(Path.cwd()), "PYTHONUTF8": "1"}


def _check_prerequisites() -> None:
    if not importlib.util.find_spec("ensurepip"):
        sys.exit("cardprob needs Python's venv module; on Debian and Ubuntu, install python3-venv.")
    if not shutil.which("node") or not shutil.which("npm"):
        sys.exit(f"cardprob needs Node.js {_OLDEST_NODE} or later, with npm, on the PATH.")
    version = subprocess.check_output(["node", "--version"], text=True).strip()
    if int(version.removeprefix("v").split(".")[0]) < _OLDEST_NODE:
        sys.exit(f"cardprob needs Node.js {_OLDEST_NODE} or later; this is {version}.")


def _install_python_tools(venv: Path) -> None:
    print("Installing the Python tools…", flush=True)
    run(_OWN_PYTHON, "-m", "venv", venv, failure="Python could not make a virtual environment.")
    failure = "pip could not install the pinned tools; it needs to reach PyPI."
    run(*_PIP, "--require-hashes", "-r", _TOOLS, failure=failure)


def _install_project(_stamp: Path) -> None:
    failure = "pip could not install cardprob itself."
    run(*_PIP, "--no-deps", "--no-build-isolation", "--editable", ".", failure=failure)


def _install_node_packages(_folder: Path) -> None:
    print("Installing Pyodide and the fonts…", flush=True)
    run(
        shutil.which("npm") or "npm",
        *("ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"),
        failure="npm could not install the pinned packages; it needs to reach its registry.",
    )
