"""When the machine fails the command, the user gets one line, and no process is left behind."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from cardprob import InputError
from cardprob.cli.pool import WorkerPool
from cardprob.poker import read_hand

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full, /proc and a pty")

TALON = "preferans talon KJ987.J987.A.-"


def start(command, shell="", environment=(), **streams):
    line = ["sh", "-c", f'exec "$0" -m cardprob {command} {shell}', sys.executable]
    variables = {**os.environ, "LANGUAGE": "en", "PYTHONUNBUFFERED": "", **dict(environment)}
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
    return subprocess.Popen(line, env=variables, **streams)


def finish(process):
    _, errors = process.communicate(timeout=60)
    return process.returncode, errors.decode().splitlines()


@pytest.mark.parametrize(
    ("command", "shell", "status", "cause"),
    [
        (f"{TALON} --lang ru", "> /dev/full", 1, "на диске нет места"),
        ("--help", "> /dev/full", 1, "the disk is full"),
        ("preferans event AKQ.AKQ.AKJ.AKQ 'Qd singleton' --csv /dev/full", "", 2, "disk is full"),
        ("--version", ">&-", 1, "standard output is closed"),
        ("bridge read - --lang ru", "<&-", 2, "Стандартный ввод закрыт"),
    ],
)
def test_a_full_disk_or_a_closed_stream(command, shell, status, cause):
    ended, (line,) = finish(start(command, shell))
    assert ended == status
    assert cause in line


@pytest.mark.parametrize("shell", ["2>&-", "2> /dev/full"])
def test_the_status_is_right_even_when_no_error_can_be_printed(shell):
    process = start("nonsense", shell)
    assert (process.communicate()[0], process.returncode) == (b"", 2)


@pytest.mark.parametrize(
    ("encoding", "answer", "note"),
    [
        ("koi8-r", "sКВ987 cВ987 dТ h-", "Кодировка терминала - koi8-r"),
        ("ascii", "sKJ987 cJ987 dA h-", "encoding is ascii"),
    ],
)
def test_a_terminal_that_is_not_utf_8_still_gets_the_answer(encoding, answer, note):
    screen, terminal = os.openpty()
    environment = {"PYTHONIOENCODING": encoding, "LANGUAGE": "ru"}
    process = start(TALON, environment=environment, stdout=terminal, stderr=terminal)
    os.close(terminal)
    shown = b""
    with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as reader:
        while chunk := reader.read(4096):
            shown += chunk
    first, *_, last = shown.decode(encoding).splitlines()
    assert (process.wait(), first) == (0, answer)
    assert note in last
    assert b"?" not in shown


def state(pid):
    """The fields of a process's /proc/PID/stat after its name, or none if it is gone."""
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return []


def works_for(pid, parent):
    fields = state(pid)
    return fields and int(fields[1]) == parent and int(fields[11]) > 2  # Ticks of the processor.


@pytest.fixture
def working():
    """A long command, and its two workers."""
    with start("poker equity 22+,A2+,K2+ 22+,A2+,Q2+ --exact --jobs 2 --lang ru") as process:
        workers = []
        while len(workers) < 2 and process.poll() is None:
            time.sleep(0.02)
            pids = (int(path.name) for path in Path("/proc").glob("[0-9]*"))
            workers = [pid for pid in pids if works_for(pid, process.pid)]
        assert len(workers) == 2
        yield process, workers
        process.kill()


@pytest.mark.slow
def test_a_killed_worker(working):
    process, workers = working
    os.kill(workers[0], signal.SIGKILL)
    status, (line,) = finish(process)
    assert status == 1
    assert "Рабочий процесс" in line
    assert not any(map(state, workers))


@pytest.mark.slow
def test_sigterm_leaves_no_worker(working):
    process, workers = working
    process.terminate()
    assert finish(process) == (143, [])
    assert not any(map(state, workers))


@pytest.mark.slow
def test_nor_does_sigkill(working):
    process, _ = working
    process.kill()
    assert finish(process) == (-signal.SIGKILL, [])  # A living worker would hold the pipes open.


def test_the_pool_keeps_the_order_and_passes_on_the_first_error():
    handler = signal.getsignal(signal.SIGTERM)
    with WorkerPool(3) as pool:
        assert list(pool.map(pow, range(20), [2] * 20)) == [n * n for n in range(20)]
        with pytest.raises(InputError, match="Ks appears twice"):
            pool.map(read_hand, ["As", "KsKs", "QsQs"])
        assert list(pool.map(abs, [])) == []
    assert signal.getsignal(signal.SIGTERM) is handler
