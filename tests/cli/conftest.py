import json
import shlex

import pytest

from cardprob.cli import main


@pytest.fixture
def cardprob(capsys, monkeypatch, request):
    """Runs a command of the game that the test's module names."""
    monkeypatch.setenv("LANGUAGE", "en")

    def run(command):
        status = main([getattr(request.module, "GAME", "preferans"), *shlex.split(command)])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def facts(cardprob):
    def run(command):
        status, out, err = cardprob(command + " --json")
        assert (status, err) == (0, "")
        return json.loads(out)

    return run
