"""Puts the static site together: index.html, and one folder named after its own content.

The name keeps a browser's cache from mixing the files of two builds.
"""

import gzip
import io
import shutil
import tarfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from fontTools import subset  # type: ignore[import-untyped]
from hatchling.build import build_wheel

from cardprob.preferans.pack import SUITS
from cardprob.wording.language import LANGUAGES
from web.bundle import packages
from web.bundle.environment import NODE_MODULES, ROOT, digest
from web.words import page_words

DIST = ROOT / "dist"

Files = Iterable[tuple[str, bytes]]

_WEB = ROOT / "web"
_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
# What a compute worker needs; the app's worker gets the rest as well.
_CORE = ("numpy", "micropip", "web/__init__.py", "web/runtime/")
# In the order of loading. Panel's script refers to Bokeh's widgets and tables.
_SCRIPTS = {
    "es-module-shims.js": ("panel", r"panel/dist/bundled/reactiveesm/.*/es-module-shims\.min\.js"),
    "bokeh.js": ("bokeh", r".*/bokeh\.min\.js"),
    "bokeh-widgets.js": ("bokeh", r".*/bokeh-widgets\.min\.js"),
    "bokeh-tables.js": ("bokeh", r".*/bokeh-tables\.min\.js"),
    "panel.js": ("panel", r"panel/dist/panel\.min\.js"),
}


def build() -> Path:
    compiled = packages.precompiled()
    shutil.rmtree(DIST, ignore_errors=True)
    assets = DIST / "assets"
    assets.mkdir(parents=True)
    wheel = build_wheel(str(assets))
    files = [*_python(compiled), *_scripts(), *_fonts()]
    for name, content in [*files, ("wheel.js", f'export const WHEEL = "{wheel}";\n'.encode())]:
        (assets / name).parent.mkdir(parents=True, exist_ok=True)
        (assets / name).write_bytes(content)

    version = digest(sorted(path for path in assets.rglob("*") if path.is_file()))
    index = page_words("ru").render(
        "runtime/index.html",
        assets=assets.rename(DIST / f"assets-{version}").name,
        scripts=["morphdom.js", *_SCRIPTS],
        languages=[page_words(language) for language in LANGUAGES],
    )
    (DIST / "index.html").write_text(index, encoding="utf-8")
    return DIST


def pack(site: Path) -> Path:
    return Path(shutil.make_archive(str(ROOT / "cardprob-site"), "zip", site))


def _python(compiled: Path) -> Iterator[tuple[str, bytes]]:
    for name in _PYODIDE:
        yield f"pyodide/{name}", (NODE_MODULES / "pyodide" / name).read_bytes()
    yield "pyodide/python_stdlib.zip", (compiled / "python_stdlib.zip").read_bytes()

    app = [
        (name, content)
        for name, content in _under(ROOT, _WEB)
        if not name.startswith("web/bundle/") and not name.endswith((".po", ".pyc"))
        if not name.startswith("web/runtime/") or name.endswith(".py")
    ]
    files = [*_under(compiled / "packages", compiled / "packages"), *app]
    yield "core.tar.gz", _archive(file for file in files if file[0].startswith(_CORE))
    yield "app.tar.gz", _archive(file for file in files if not file[0].startswith(_CORE))


def _scripts() -> Iterator[tuple[str, bytes]]:
    own = [*_WEB.glob("runtime/*.js"), _WEB / "runtime/icon.svg", _WEB / "styles/page.css"]
    yield from ((path.name, path.read_bytes()) for path in own)
    yield "morphdom.js", (NODE_MODULES / "morphdom/dist/morphdom-umd.min.js").read_bytes()
    for name, source in _SCRIPTS.items():
        ((_, content),) = packages.files_of(*source)
        yield name, content
    sheets = r"panel/dist/(css/(listpanel|loading)|bundled/theme/(default|native))\.css"
    for path, content in packages.files_of("panel", sheets):
        yield path.replace("panel/", f"panel/{packages.version('panel')}/"), content


def _fonts() -> Iterator[tuple[str, bytes]]:
    for script in ("latin", "cyrillic"):
        inter = NODE_MODULES / f"@fontsource-variable/inter/files/inter-{script}-wght-normal.woff2"
        yield f"fonts/inter-{script}.woff2", inter.read_bytes()

    symbols = "@fontsource/noto-sans-symbols-2/files/noto-sans-symbols-2-symbols-400-normal.woff"
    options, suits = subset.Options(flavor="woff"), io.BytesIO()
    font, cutter = subset.load_font(NODE_MODULES / symbols, options), subset.Subsetter(options)
    cutter.populate(text="".join(suit.symbol for suit in SUITS))
    cutter.subset(font)
    subset.save_font(font, suits, options)
    yield "fonts/suits.woff", suits.getvalue()


def _under(base: Path, folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return [(path.relative_to(base).as_posix(), path.read_bytes()) for path in paths]


def _archive(files: Files) -> bytes:
    """Plain ustar with no dates or owners: python.js can unpack it, and builds come out equal."""
    tar = io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, content in files:
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return gzip.compress(tar.getvalue(), compresslevel=6, mtime=0)
