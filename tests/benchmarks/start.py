"""The page's download, start and memory, beside the same app built the plain way. Linux only."""

import json
import os
import re
import shutil
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from playwright.sync_api import sync_playwright

from tests.browser.host import Host, gzipped, launch
from tests.browser.table import FOLLOW
from web.bundle import packages, packs
from web.bundle.environment import NODE_MODULES
from web.bundle.site import DIST

LINK = "?hand=QT9.AKJ7..AKQ97&seat=3"
HARD_LINKS = ["?hand=AJ87.K98.K7.AK9&seat=1", "?hand=K87.A97.987.K87&seat=2&bid=misere"]
ROUNDS = 5
PATIENCE = 300_000
_NO_WHEEL_FOR_PYODIDE = ("markupsafe", "pyyaml")
_TYPES = {".mjs": "text/javascript", ".wasm": "application/wasm"}


def build_plain(folder):
    """Our own page and app, on a runtime with nothing trimmed, precompiled or kept."""
    shutil.copytree(DIST, folder, ignore=shutil.ignore_patterns("sw.js", "*.bin"))
    (assets,) = folder.glob("assets-*")
    shutil.copytree(NODE_MODULES / "pyodide", assets / "stock")
    wheels = {path.name.split("-")[0]: path for path in packages.wheels().glob("*.whl")}
    (wheels["cardprob"],) = DIST.glob("*.whl")
    with ZipFile(assets / "source.zip", "w") as source:
        pure = (packages.files_of(name, r".*\.py") for name in _NO_WHEEL_FOR_PYODIDE)
        for name, content in [*packs.app(), *(file for files in pure for file in files)]:
            source.writestr(name, content)
    names = {
        name: Path(shutil.copy(path, assets)).name
        for name, path in wheels.items()
        if name not in _NO_WHEEL_FOR_PYODIDE
    }
    listing = {
        "micropip": names.pop("micropip"),
        "core": [names.pop("numpy"), names.pop("cardprob")],
    }
    listing["app"] = [*names.values()]
    (assets / "wheels.js").write_text(f"export const WHEELS = {json.dumps(listing)};")
    (assets / "downloads.js").write_text("export const download = async () => ({});")
    shutil.copy(Path(__file__).with_name("plain.js"), assets / "python.js")


def wait(page, state):
    """Returns the seconds since the page was asked for."""
    check = f"document.documentElement.dataset.state === '{state}' && performance.now()"
    return page.wait_for_function(check, polling=25, timeout=PATIENCE).json_value() / 1000


def visit(playwright, profile, url):
    """Seconds to the live page and to the first advice, in a browser that has just started."""
    with launch(playwright, profile) as browser:
        page = browser.pages[0]
        time.sleep(2)
        page.goto(url + LINK, wait_until="commit")
        live = wait(page, "working")
        advice = page.wait_for_function(
            "[...Bokeh.documents[0].all_models].some(m => m.data?.html?.includes('id=\"verdict\"'))"
            " && performance.now()",
            polling=25,
            timeout=PATIENCE,
        )
        seconds = live, advice.json_value() / 1000
        time.sleep(2)  # For what it keeps to reach the disk.
        return seconds


def page_memory():
    """Megabytes in the page's process, with all its workers: our browser's largest renderer."""
    sizes = [0]
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, TypeError):
            if b"--type=renderer" in (process / "cmdline").read_bytes() and _ours(process):
                sizes.append(
                    int(re.search(r"Pss: +(\d+)", (process / "smaps_rollup").read_text())[1])
                )
    return max(sizes) * 1024 / 1e6


def _ours(process):
    parent = int(re.search(r"PPid:\s+(\d+)", (process / "status").read_text())[1])
    return parent == os.getpid() or (parent > 1 and _ours(Path("/proc", str(parent))))


def peak_memory(playwright, profile, url, gigabytes):
    with launch(playwright, profile, has_touch=True, is_mobile=True) as browser:
        page, peak = browser.pages[0], 0
        page.add_init_script(
            f"Object.defineProperty(navigator, 'deviceMemory', {{ value: {gigabytes} }})"
        )
        page.goto(url + HARD_LINKS[0])
        for link in [*HARD_LINKS[1:], ""]:
            while page.get_attribute("html", "data-state") != "done":
                peak = max(peak, page_memory())
                time.sleep(0.1)
            page.evaluate(FOLLOW, link)
        return peak


def main():
    with TemporaryDirectory() as temporary, sync_playwright() as playwright:
        root = Path(temporary)
        shutil.copytree(DIST, root / "ours")
        build_plain(root / "plain")
        for path in root.rglob("*.*"):
            if path.is_file():
                gzipped(path)
        with Host(root, compress=True, types=_TYPES) as host:
            runs = {"ours": [], "plain": []}
            for _ in range(1 + ROUNDS):
                for name, times in runs.items():
                    times.append(visit(playwright, root / f"{name}-profile", f"{host.url}{name}/"))
            print(f"{'':8}{'MB':>6}{'cold live':>11}{'advice':>8}{'warm live':>11}{'advice':>8}")
            warm = {name: [*map(median, zip(*t[1:], strict=True))] for name, t in runs.items()}
            for name, (cold, *_) in runs.items():
                sent = sum(n for path, n in host.sent.items() if path.is_relative_to(root / name))
                figures = "{:11.1f}{:8.1f}{:11.1f}{:8.1f}".format(*cold, *warm[name])
                print(f"{name:8}{sent / 1e6:6.1f}{figures}")
            ratios = [plain / ours for ours, plain in zip(*warm.values(), strict=True)]
            print(
                "A warm start is {:.1f} times faster to the live page, {:.1f} to advice.".format(
                    *ratios
                )
            )
            for gigabytes in (4, 8):
                profile = root / f"phone-{gigabytes}"
                peaks = [
                    peak_memory(playwright, profile, f"{host.url}ours/", gigabytes) for _ in "12"
                ]
                print(
                    "A phone with {} GB: at most {:.0f} MB cold, {:.0f} warm.".format(
                        gigabytes, *peaks
                    )
                )


if __name__ == "__main__":
    main()
