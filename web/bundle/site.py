"""Puts the static site together: a few files at fixed names, and a folder named for its content.

That name keeps a browser's cache from mixing the files of two builds.
"""

import base64
import hashlib
import json
import shutil
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from markupsafe import Markup

from cardprob.wording.language import LANGUAGES
from web.bundle import artwork, licences, packages, packs, preview
from web.bundle.environment import NODE_MODULES, ROOT
from web.tools import DEFAULT_TOOL, TOOLS, Heading, headings
from web.words import PageWords

DIST = ROOT / "dist"

_WEB = ROOT / "web"
_INLINE = ("first-paint.js", "reload.js")
_NOT_MODULES = (*_INLINE, "sw.js", "embed.js")
_MODULES = [
    *(path for path in sorted(_WEB.glob("shell/*.js")) if path.name not in _NOT_MODULES),
    *sorted(_WEB.glob("widgets/*.js")),
]
# In the order of loading. Panel's script refers to Bokeh's widgets and tables.
_SCRIPTS = {
    "es-module-shims.js": ("panel", r"panel/dist/bundled/reactiveesm/.*/es-module-shims\.min\.js"),
    "bokeh.js": ("bokeh", r".*/bokeh\.min\.js"),
    "bokeh-widgets.js": ("bokeh", r".*/bokeh-widgets\.min\.js"),
    "bokeh-tables.js": ("bokeh", r".*/bokeh-tables\.min\.js"),
    "panel.js": ("panel", r"panel/dist/panel\.min\.js"),
}


def build() -> Path:
    wheel = packs.wheel()
    assets = dict([*packs.files(wheel, ["morphdom.js", *_SCRIPTS]), *_scripts(), *artwork.files()])
    for_the_club = dict([wheel, _shell("embed.js"), _shell("club.html")])
    shutil.rmtree(DIST, ignore_errors=True)
    for name, content in {**for_the_club, **_site(assets)}.items():
        (DIST / name).parent.mkdir(parents=True, exist_ok=True)
        (DIST / name).write_bytes(content)
    return DIST


def pack(site: Path, path: Path = ROOT / "cardprob-site.zip") -> Path:
    """With no dates, so that equal sites give equal files."""
    with ZipFile(path, "w") as archive:
        for file in sorted(file for file in site.rglob("*") if file.is_file()):
            entry = ZipInfo(file.relative_to(site).as_posix())
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, file.read_bytes(), ZIP_DEFLATED)
    return path


def _site(assets: Mapping[str, bytes]) -> dict[str, bytes]:
    folder = f"assets-{_version(assets)}"
    hashed = {f"{folder}/{name}": content for name, content in assets.items()}
    hashed["manifest.json"] = _manifest(folder)
    pages = {"index.html": _index(folder, assets), "licences.html": _licences(folder)}
    # Hosts may rewrite pages, so those are not held to a hash.
    files = {"licences.html": "", **{name: _integrity(content) for name, content in hashed.items()}}
    listing = packs.constants(VERSION=_version(hashed | pages), ASSETS=folder, FILES=files)
    return {**hashed, **pages, "sw.js": listing.encode() + _shell("sw.js")[1]}


def _index(folder: str, assets: Mapping[str, bytes]) -> bytes:
    awaited = {name for name in assets if name.endswith(".bin")} - {f"{packs.LATE_PACK}.bin"}
    index = PageWords.of("ru").render(
        "shell/index.html",
        assets=folder,
        heading=_heading(),
        modules=[*(path.name for path in _MODULES), "packs.js", "failures.js", "spawn.js"],
        packs=round(sum(len(assets[name]) for name in awaited) / 1e6),
        megabytes=round(sum(len(zlib.compress(content, 1)) for content in assets.values()) / 1e6),
        languages=[PageWords.of(language) for language in LANGUAGES],
        inline={name: Markup(_shell(name)[1].decode()) for name in _INLINE},
        **preview.facts(),
    )
    return index.encode()


def _heading() -> Heading:
    return headings(PageWords.of("ru"))[TOOLS[DEFAULT_TOOL].game]


def _licences(folder: str) -> bytes:
    page = PageWords.of("en").render(
        "shell/licences.html", assets=folder, notices=licences.notices()
    )
    return page.encode()


def _manifest(folder: str) -> bytes:
    icons = [
        {"src": f"{folder}/icon-{n}.png", "sizes": f"{n}x{n}", "purpose": "any maskable"}
        for n in artwork.ICON_SIZES
    ]
    manifest = {
        "name": _heading().title,
        "short_name": _heading().name,
        "lang": "ru",
        "start_url": ".",
        "display": "standalone",
        "theme_color": artwork.FELT,
        "background_color": artwork.PAPER,
        "icons": icons,
    }
    return json.dumps(manifest, indent=2).encode()


def _scripts() -> Iterator[tuple[str, bytes]]:
    own = [*_MODULES, *_WEB.glob("runtime/*.js"), _WEB / "shell/icon.svg", _WEB / "styles/page.css"]
    yield from ((path.name, path.read_bytes()) for path in own)
    yield "preview.css", preview.styles().encode()
    yield "morphdom.js", (NODE_MODULES / "morphdom/dist/morphdom-umd.min.js").read_bytes()
    for name, source in _SCRIPTS.items():
        ((_, content),) = packages.files_of(*source)
        yield name, content
    sheets = r"panel/dist/(css/(listpanel|loading)|bundled/theme/(default|native))\.css"
    for path, content in packages.files_of("panel", sheets):
        yield path.replace("panel/", f"panel/{packages.version('panel')}/"), content


def _shell(name: str) -> tuple[str, bytes]:
    return name, (_WEB / "shell" / name).read_bytes()


def _integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def _version(files: Mapping[str, bytes]) -> str:
    listing = "".join(name + _integrity(files[name]) for name in sorted(files))
    return hashlib.sha256(listing.encode()).hexdigest()[:12]
