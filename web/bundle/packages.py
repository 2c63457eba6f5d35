"""The third-party Python of the site: downloaded by hash, trimmed, and precompiled.

Compiling numpy, Bokeh and Panel from source would take most of a visitor's wait. So the app is run
once under Node, through every tool, and whatever it imported is shipped as bytecode.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

from web.bundle.environment import CACHE, ROOT, digest, once, run

_LOCK = ROOT / "requirements" / "site.txt"
_HERE = Path(__file__).parent

# MarkupSafe and PyYAML have no wheel for Pyodide. Both work without their compiled part.
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64")
_UNUSED = re.compile(
    r"""
      /tests?/ | \.data/ | _tests\.cpython | linux-gnu\.so$
    | \.dist-info/(?!METADATA$) | /LICENSE
    | \.(pyi|pxd|pyx|map|ts|h|c|cpp|a|ipynb|f90)$
    | ^numpy/(f2py|_pyinstaller|random/_examples|testing|polynomial|fft)/ | /lapack_lite\.
    | ^bokeh/(server/static|sampledata|sphinxext)/
    | ^panel/dist/(?!css/(listpanel|loading)\.css|bundled/theme/|assets/.*\.svg$)
    | ^chardet/models/training_metadata
    | ^python_calamine  # It is shipped apart, as its wheel.
    | /labextension/(?!package\.json$)  # pyviz_comms reads that one when imported.
    """,
    re.VERBOSE,
)


def wheels() -> Path:
    def download(folder: Path) -> None:
        print("Downloading the packages of the site…", flush=True)
        run(
            *(sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"),
            *("--no-deps", "--only-binary=:all:", "--python-version=3.14", "--implementation=cp"),
            *(f"--platform={platform}" for platform in _PLATFORMS),
            *("--require-hashes", "-r", _LOCK, "--dest", folder),
            failure="pip could not download the packages of the site; it needs to reach PyPI.",
        )

    return once(CACHE / "wheels", digest([_LOCK]), download)


def names() -> list[str]:
    return sorted(path.name.split("-")[0] for path in wheels().glob("*.whl"))


def version(package: str) -> str:
    return wheel_of(package).name.split("-")[1]


def files_of(package: str, pattern: str) -> Iterator[tuple[str, bytes]]:
    """The files of a wheel whose paths match."""
    with ZipFile(wheel_of(package)) as wheel:
        for path in wheel.namelist():
            if re.fullmatch(pattern, path):
                yield path, wheel.read(path)


def precompiled() -> Path:
    """A folder with `packages/` and `python_stdlib.zip`."""

    def make(folder: Path) -> None:
        downloaded = sorted(wheels().glob("*.whl"))
        print("Precompiling…", flush=True)
        for path in downloaded:
            with ZipFile(path) as wheel:
                used = [name for name in wheel.namelist() if not _UNUSED.search(name)]
                wheel.extractall(folder / "packages", used)
        run("node", _HERE / "precompile.js", folder, failure="The app did not start under Pyodide.")

    # Our own code decides only through its imports what gets compiled.
    source = sorted([*ROOT.glob("cardprob/**/*.py"), *ROOT.glob("web/**/*.py")])
    lines = {line for file in source for line in file.read_text("utf-8").splitlines()}
    imports = sorted(line for line in lines if re.match(r"(import|from) (?!cardprob|web)", line))
    recipe = [
        _LOCK,
        ROOT / "package-lock.json",
        Path(__file__),
        *sorted(_HERE.glob("precompile.*")),
    ]
    return once(CACHE / "precompiled", digest(recipe, *imports), make)


def wheel_of(package: str) -> Path:
    return next(wheels().glob(f"{package}-*.whl"))
