"""--csv never destroys a file: neither the command's input, nor the one that it replaces."""

import stat
import subprocess
import sys

import pytest

from tests.tennis.test_ratings import CLEAN

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs sh, links and ulimit")

RATE = "cardprob tennis rate s.csv"
FIXTURES = "cardprob tennis fixtures f.csv --ratings r.csv"
EVENT = "cardprob preferans event AKQ.AKQ.AKJ.AKQ 'Qd singleton'"


@pytest.fixture
def shell(tmp_path):
    def run(line):
        script = f'cardprob() {{ "$0" -m cardprob "$@" --lang en; }}; {line}'
        command = ["sh", "-c", script, sys.executable]
        return subprocess.run(
            command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False
        )

    (tmp_path / "s.csv").write_text(CLEAN, "utf-8")
    (tmp_path / "f.csv").write_text("player_a,player_b,odds\nИванов,Петров,2\n", "utf-8")
    assert run(f"{RATE} --csv r.csv && ln -s s.csv soft.csv && ln s.csv hard.csv").returncode == 0
    return run


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    "line",
    [
        *(f"{RATE} --csv {name}" for name in ("s.csv", "$PWD/s.csv", "soft.csv", "hard.csv")),
        "cardprob tennis rate - --csv s.csv < s.csv",
        f"{FIXTURES} --csv f.csv",
        f"{FIXTURES} --csv r.csv",
    ],
)
def test_an_input_is_not_saved_over(shell, tmp_path, line):
    before, ended = contents(tmp_path), shell(line)
    assert ended.returncode == 2
    assert "Give --csv another name." in ended.stderr
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["r.csv", "new.csv"])
@pytest.mark.parametrize("command", [RATE, EVENT])
def test_a_failed_write_changes_nothing(shell, tmp_path, command, name):
    before, ended = contents(tmp_path), shell(f"ulimit -f 0; {command} --csv {name}")
    assert (ended.returncode, ended.stderr) == (
        2,
        f"cardprob: The file {name} cannot be written.\n",
    )
    assert contents(tmp_path) == before


def test_a_replaced_file_keeps_its_rights_and_the_link_to_it(shell, tmp_path):
    assert shell(f"chmod 600 s.csv; {EVENT} --csv soft.csv").returncode == 0
    assert (tmp_path / "soft.csv").is_symlink()
    assert stat.S_IMODE((tmp_path / "s.csv").stat().st_mode) == 0o600
    assert "In all" in (tmp_path / "s.csv").read_text("utf-8")


def test_the_table_can_go_down_a_pipe(shell, tmp_path):
    saved = (tmp_path / "r.csv").read_text("utf-8")
    assert shell(f"{RATE} --csv /dev/stdout").stdout.startswith(saved)
