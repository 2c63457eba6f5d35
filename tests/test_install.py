"""The wheel by itself, in an environment that has nothing of the checkout."""

import os
import subprocess
import sys
import venv
from importlib.metadata import version
from zipfile import ZipFile

import pytest

from web.bundle.environment import ROOT


@pytest.mark.slow
def test_the_installed_command_advises_in_russian(tmp_path):
    def pip(*arguments):
        subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True)

    pip("wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("cardprob-*-py3-none-any.whl")
    stubs = {path.relative_to(ROOT).as_posix() for path in ROOT.glob("cardprob/**/*.pyi")}
    with ZipFile(wheel) as files:
        assert set() < stubs <= set(files.namelist())  # The packages read them as they load.
        data = [*ROOT.glob("cardprob/**/*.npz"), *ROOT.glob("cardprob/**/*.txt")]
        assert set() < {path.relative_to(ROOT).as_posix() for path in data} <= set(files.namelist())
    venv.create(tmp_path / "env")
    pins = tmp_path / "pins.txt"
    required = ("chardet", "lazy_loader", "numpy", "packaging", "python_calamine")
    pins.write_text("".join(f"{name}=={version(name)}\n" for name in required))
    pip("--python", tmp_path / "env", "install", "--constraint", pins, wheel)

    command = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin") / "cardprob"
    question = "preferans advise ТКДВ10987;ТК;87;- --seat 1 --bid 10s --jobs 2 --lang ru"
    said = subprocess.check_output(
        [command, *question.split()],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": ""},
        encoding="utf-8",
    )
    assert "Снесите ♦8 ♦7, закажите 10♠, ходите с ♠Т." in said
