"""The page's download, start and memory, beside the same app built the plain way. Linux only.

Given the folder of another build, such as an earlier release, it is set beside that instead.
"""

import json
import os
import re
import shutil
import sys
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
ROUNDS = 4
PATIENCE = 300_000
_NO_WHEEL_FOR_PYODIDE = ("markupsafe", "pyyaml")
_LIVE_ADVICE = """document.body && !document.getElementById('preview') && window.Bokeh &&
    [...Bokeh.documents.at(-1).all_models].some((m) => m.data?.html?.includes('id="verdict"'))"""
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


def seconds_until(page, condition):
    """Since the page was asked for."""
    check = f"() => ({condition}) && performance.now()"
    return page.wait_for_function(check, polling=25, timeout=PATIENCE).json_value() / 1000


def visit(playwright, profile, host, name):
    """Seconds to the first advice and to the live page with it, and the megabytes sent by then."""
    with launch(playwright, profile) as browser:
        page = browser.pages[0]
        time.sleep(2)
        host.sent.clear()
        page.goto(f"{host.url}{name}/{LINK}", wait_until="commit")
        advice = seconds_until(page, f"document.querySelector('#verdict') || {_LIVE_ADVICE}")
        megabytes = sum(host.sent.values()) / 1e6
        live = seconds_until(page, _LIVE_ADVICE)
        seconds_until(page, "document.documentElement.dataset.state === 'done'")
        time.sleep(2)  # For what it keeps to reach the disk.
        return advice, live, megabytes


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


def compare_starts(playwright, root, host):
    """The builds take turns, so that a busy machine slows both."""
    runs = {(name, kind): [] for name in ("ours", "other") for kind in ("first", "later")}
    for number in range(ROUNDS):
        for (name, kind), figures in runs.items():
            figures.append(visit(playwright, root / f"{name}-{number}", host, name))
            print(name, kind, *(f"{figure:.2f}" for figure in figures[-1]), flush=True)
    medians = {run: [*map(median, zip(*runs[run], strict=True))] for run in runs}
    print(f"\n{'Medians':14}{'advice, s':>11}{'live, s':>9}{'MB':>7}")
    for run, figures in medians.items():
        print("{:14}{:11.1f}{:9.1f}{:7.2f}".format(" ".join(run), *figures))
    for kind in ("first", "later"):
        share = medians["ours", kind][0] / medians["other", kind][0]
        print(f"A {kind} visit takes {share:.2f} of the other's time to the first advice.")


def main():
    with TemporaryDirectory() as temporary, sync_playwright() as playwright:
        root = Path(temporary)
        shutil.copytree(DIST, root / "ours")
        if sys.argv[1:]:
            shutil.copytree(sys.argv[1], root / "other")
        else:
            build_plain(root / "other")
        for path in root.rglob("*.*"):
            if path.is_file():
                gzipped(path)
        with Host(root, compress=True, types=_TYPES) as host:
            compare_starts(playwright, root, host)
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
