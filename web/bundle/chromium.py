"""Finds a Chromium for the browser tests, or gets one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_MAC = Path("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")


def find() -> str | None:
    named = os.environ.get("CHROMIUM")
    if named:
        return shutil.which(named) or sys.exit(f"CHROMIUM names {named}, which is not a program.")
    if installed := next(filter(None, map(shutil.which, (*_NAMES, str(_MAC)))), None):
        return installed
    with sync_playwright() as playwright:
        return shutil.which(playwright.chromium.executable_path)


def obtain() -> str:
    """An installed Chromium; else Debian's package; else Playwright's own build."""
    for install in (None, _install_debians, _install_playwrights):
        if install:
            install()
        if chromium := find():
            return chromium
    sys.exit("The browser tests need Chromium: install it, or set CHROMIUM to its path.")


def _install_debians() -> None:
    if sys.platform == "win32" or not shutil.which("apt-get"):
        return
    as_root = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if as_root and not shutil.which("sudo"):
        return
    print("Installing Debian's chromium…", flush=True)
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    for command in (["update"], ["install", "--yes", "--no-install-recommends", "chromium"]):
        subprocess.call([*apt, *command], stdout=subprocess.DEVNULL)


def _install_playwrights() -> None:
    subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"])
