import shlex

import pytest

from cardprob.cli import main


@pytest.fixture
def cardprob(capsys, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")

    def run(command):
        status = main(["preferans", *shlex.split(command)])
        return status, *capsys.readouterr()

    return run
