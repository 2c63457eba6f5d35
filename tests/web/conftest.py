import pytest

from web.pages.preferans.table import base


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(base, "PAUSE", 0)
    monkeypatch.setattr(base, "LONG_PAUSE", 0)
