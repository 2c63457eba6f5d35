import pytest

from web.pages.preferans.table import tool


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(tool, "PAUSE", 0)
    monkeypatch.setattr(tool, "LONG_PAUSE", 0)
