"""The built site, served from a sub-path to a real Chromium."""

import shutil
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.table import PATIENCE, Table
from web.bundle import chromium
from web.bundle.server import Server
from web.bundle.site import DIST

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    shutil.copytree(DIST, root / "club" / "odds")
    with Server(root) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"{server.url}club/odds/"
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    path = chromium.obtain()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser, site):
    """A new visitor on a phone, who has not opened the page yet."""
    with Table(browser, site) as table:
        yield table


@pytest.fixture(scope="module")
def open_page(browser, site):
    with Table(browser, site) as table:
        yield table.open("?hand=&lang=en")


@pytest.fixture
def table(open_page):
    """One page for many tests, since Python takes seconds to start."""
    open_page.reset()
    yield open_page
    assert open_page.complaints == []
