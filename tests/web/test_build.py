import subprocess
import sys

import pytest

from web.bundle.environment import ROOT, once


def test_a_missing_node_gets_one_sentence(tmp_path):
    result = subprocess.run(
        [sys.executable, ROOT / "build.py"],
        env={"PATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == "cardprob needs Node.js 20 or later, with npm, on the PATH.\n"


def test_a_step_is_repeated_only_if_its_inputs_change_or_it_was_cut_short(tmp_path):
    made = []

    def interrupted(_folder):
        raise KeyboardInterrupt

    for key in ("a", "a", "b"):
        once(tmp_path / "step", key, made.append)
    assert len(made) == 2
    with pytest.raises(KeyboardInterrupt):
        once(tmp_path / "step", "c", interrupted)
    once(tmp_path / "step", "c", made.append)
    assert len(made) == 3
