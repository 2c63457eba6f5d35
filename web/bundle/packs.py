"""What the workers need: Pyodide, and the packs that downloads.js fetches."""

import gzip
import io
import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from hatchling.build import build_wheel

from web.bundle import bytecode, packages
from web.bundle.bytecode import Files, files_under
from web.bundle.environment import NODE_MODULES, ROOT
from web.tools import URGENT_MODULES

_PYODIDE = NODE_MODULES / "pyodide"
# What a compute worker needs; the app's worker gets the rest as well.
_CORE = ("numpy", "chardet", "lazy_loader", "web/__init__.py", "web/runtime/")
# The first advice needs no network, so its weights are fetched last, while Python starts.
_WEIGHTS = "cardprob/preferans/engine/network/weights.npz"
LATE_PACK = "network"


def wheel() -> tuple[str, bytes]:
    with TemporaryDirectory() as folder:
        name = build_wheel(folder)
        return name, Path(folder, name).read_bytes()


def files(own_wheel: tuple[str, bytes], scripts: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    for name in ("pyodide", "pyodide.asm"):  # Not every host knows what .mjs is.
        yield f"pyodide/{name}.js", (_PYODIDE / f"{name}.mjs").read_bytes()

    compiled = packages.precompiled()
    library = _only(_files_in(own_wheel[1]), lambda name: not name.startswith("cardprob/cli/"))
    weights = library.pop(_WEIGHTS)
    own = bytecode.compiled(library | app())
    page = _only(own, lambda name: name.startswith("web/"))
    python = files_under(compiled / "packages") | page
    contents = {
        "wasm": (_PYODIDE / "pyodide.asm.wasm").read_bytes(),
        "stdlib": (compiled / "python_stdlib.zip").read_bytes(),
        "core": _archive(_only(python, lambda name: name.startswith(_CORE))),
        "app": _archive(_only(python, lambda name: not name.startswith(_CORE))),
        "wheel": _archive(_only(own, lambda name: name not in page)),
        LATE_PACK: _archive({_WEIGHTS: weights}),
    }
    packs = {name: gzip.compress(raw, compresslevel=6, mtime=0) for name, raw in contents.items()}
    yield from ((f"{name}.bin", pack) for name, pack in packs.items())

    yield "workbooks.zip", packages.wheel_of("python_calamine").read_bytes()

    lock = json.loads((_PYODIDE / "pyodide-lock.json").read_bytes())
    sizes = {name: len(pack) for name, pack in packs.items() if name != LATE_PACK}
    listing = constants(
        PACKS=sizes,
        WHEEL=own_wheel[0],
        LOCK={**lock, "packages": {}},
        SCRIPTS=scripts,
        URGENT_MODULES=URGENT_MODULES,
    )
    yield "packs.js", listing.replace("const", "export const").encode()


def constants(**values: object) -> str:
    return "".join(f"const {name} = {json.dumps(value)};\n" for name, value in values.items())


def app() -> Files:
    return {
        f"web/{name}": content
        for name, content in files_under(ROOT / "web").items()
        if not name.startswith(("bundle/", "shell/")) and not name.endswith((".po", ".pyc"))
        if not name.startswith("runtime/") or name.endswith(".py")
    }


def _only(files: Files, is_wanted: Callable[[str], bool]) -> Files:
    return {name: content for name, content in files.items() if is_wanted(name)}


def _archive(files: Files) -> bytes:
    """A zip with no compression or dates: python.js can unpack it, and builds come out equal."""
    stored = io.BytesIO()
    with ZipFile(stored, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content)
    return stored.getvalue()


def _files_in(zipped: bytes) -> Files:
    with ZipFile(io.BytesIO(zipped)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
