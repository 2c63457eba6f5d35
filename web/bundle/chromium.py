"""The Chromium of the browser tests."""

import os
import shutil
import subprocess
import sys

from web.bundle.environment import run


def find() -> str | None:
    """None stands for Playwright's own build."""
    return os.environ.get("CHROMIUM") or shutil.which("chromium")


def install() -> None:
    """Debian comes first, since a machine that reaches only package mirrors can have no other."""
    if not find() and shutil.which("apt-get"):
        subprocess.call(["apt-get", "-qq", "update"])
        subprocess.call(["apt-get", "-qq", "install", "--no-install-recommends", "chromium"])
    if not find():
        failure = "The browser tests need Chromium: install it, or set CHROMIUM to its path."
        run(sys.executable, "-m", "playwright", "install", "chromium", failure=failure)
