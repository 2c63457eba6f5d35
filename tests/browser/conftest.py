"""The built site, served from a sub-path to a real Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.host import Host, launch
from tests.browser.table import PATIENCE, PHONE, Table
from web.bundle.site import DIST

expect.set_options(timeout=PATIENCE)
ONE_WORKER = {"deviceMemory": 2}  # Each takes seconds to start. The shared page has two.


def hosted(root):
    shutil.copytree(DIST, root / "club" / "odds")
    with Host(root) as host:
        host.folder, host.site = root / "club" / "odds", f"{host.url}club/odds/"
        yield host


@pytest.fixture
def host(tmp_path):
    """A host of this test's own, to break, change or stop."""
    yield from hosted(tmp_path / "host")


@pytest.fixture(scope="session")
def steady_host(tmp_path_factory):
    yield from hosted(tmp_path_factory.mktemp("host"))


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    return launch(playwright)


@pytest.fixture
def restart(playwright, tmp_path, host):
    """Starts a browser on one and the same profile."""
    profile = tmp_path / "profile"
    return lambda: Table(launch(playwright, profile, **PHONE), host.site).pretend(**ONE_WORKER)


@pytest.fixture
def visit(browser, host):
    """A new visitor on a phone, who has not opened the page yet."""
    with Table(browser.new_context(**PHONE), host.site) as table:
        yield table.pretend(**ONE_WORKER)


@pytest.fixture(scope="session")
def open_page(browser, steady_host):
    with Table(browser.new_context(**PHONE), steady_host.site) as table:
        yield table.pretend(hardwareConcurrency=2, deviceMemory=8).open("?hand=&lang=en")


@pytest.fixture
def table(open_page):
    """One page for many tests, since Python takes seconds to start."""
    open_page.reset()
    yield open_page
    assert open_page.complaints == []
