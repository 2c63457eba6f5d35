"""The page's start, memory and storage, beside the same app built the plain way. Linux only.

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
from typing import NamedTuple
from zipfile import ZipFile

from playwright.sync_api import sync_playwright

from tests.browser.host import Host, gzipped, launch
from tests.browser.table import FOLLOW
from web.bundle import packages, packs
from web.bundle.environment import NODE_MODULES
from web.bundle.site import DIST

LINK = "?hand=AKQJT987.AKQ.7.&bid=10s"  # It takes next to no solving, so the wait is the page's.
HARD_LINKS = ["?hand=AJ87.K98.K7.AK9&seat=1", "?hand=K87.A97.987.K87&seat=2&bid=misere"]
ROUNDS = 4
PATIENCE = 300_000
REST = 10  # Seconds after the answer, in which the page puts away what it keeps.
_NO_WHEEL_FOR_PYODIDE = ("markupsafe", "pyyaml")
_DONE = "document.documentElement?.dataset.state === 'done'"
_ADVICE = """document.querySelector('#verdict') || window.Bokeh?.documents?.some((page) =>
    [...page.all_models].some((model) => model.data?.html?.includes('id="verdict"')))"""
_STORED = "navigator.storage.estimate().then(({ usage }) => usage / 1e6)"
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
        for name, content in [*packs.app().items(), *(file for files in pure for file in files)]:
            source.writestr(name, content)
    names = {
        name: Path(shutil.copy(path, assets)).name
        for name, path in wheels.items()
        if name not in _NO_WHEEL_FOR_PYODIDE
    }
    listing = {
        "micropip": names.pop("micropip"),
        "compute": [names[name] for name in ("numpy", "lazy_loader", "cardprob")],
        "app": [*names.values()],
    }
    (assets / "wheels.js").write_text(f"export const WHEELS = {json.dumps(listing)};")
    (assets / "downloads.js").write_text("export const download = async () => ({});")
    shutil.copy(Path(__file__).with_name("plain.js"), assets / "python.js")


def seconds_until(page, condition):
    """Since the page was asked for."""
    check = f"() => ({condition}) && performance.now()"
    return page.wait_for_function(check, polling=25, timeout=PATIENCE).json_value() / 1000


class Visit(NamedTuple):
    advice: float  # Seconds to the first advice.
    done: float  # Seconds to the live page with its finished answer.
    cpu: float  # Seconds of all the browser's processes by then.
    sent: float  # Megabytes, before the first advice.
    stored: float  # Megabytes, once the page is at rest.


def visit(playwright, profile, host, name):
    with launch(playwright, profile) as browser:
        page = browser.pages[0]
        time.sleep(2)
        host.sent.clear()
        idle = browser_cpu()
        page.goto(f"{host.url}{name}/{LINK}", wait_until="commit")
        advice, sent = seconds_until(page, _ADVICE), sum(host.sent.values()) / 1e6
        done, cpu = seconds_until(page, _DONE), browser_cpu() - idle
        time.sleep(REST)
        return Visit(advice, done, cpu, sent, page.evaluate(_STORED))


def browser_cpu():
    ticks = (stat.rpartition(")")[2].split()[11:13] for stat in _of_processes("stat", b"chrom"))
    return sum(int(user) + int(system) for user, system in ticks) / os.sysconf("SC_CLK_TCK")


def page_memory():
    """Megabytes in the page's process, with all its workers: our browser's largest renderer."""
    maps = _of_processes("smaps_rollup", b"--type=renderer")
    return max((int(re.search(r"Pss: +(\d+)", each)[1]) for each in maps), default=0) * 1024 / 1e6


def _of_processes(file, command):
    """That file of /proc, for each process that we started with these words in its command."""
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if command in (process / "cmdline").read_bytes() and _ours(process):
                yield (process / file).read_text()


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
    medians = {run: Visit(*map(median, zip(*runs[run], strict=True))) for run in runs}
    columns = "advice, s", "done, s", "CPU, s", "sent, MB", "stored, MB"
    print(f"\n{'Medians':12}", *(f"{column:>11}" for column in columns))
    for run, figures in medians.items():
        print(f"{' '.join(run):12}", *(f"{figure:11.1f}" for figure in figures))
    for kind in ("first", "later"):
        share = medians["ours", kind].done / medians["other", kind].done
        print(f"A {kind} visit takes {share:.2f} of the other's time to the finished answer.")


def measure_memory(playwright, root, host):
    for workers, gigabytes in (("one worker", 4), ("two workers", 8)):
        profile, url = root / f"phone-{gigabytes}", f"{host.url}ours/"
        first, later = (peak_memory(playwright, profile, url, gigabytes) for _ in range(2))
        print(f"Peak memory with {workers}: {first:.0f} MB on a first visit, {later:.0f} later.")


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
            measure_memory(playwright, root, host)


if __name__ == "__main__":
    main()
