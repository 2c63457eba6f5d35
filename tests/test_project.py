"""What the project promises about itself."""

import ast
import sys
import tomllib

from web.bundle.__main__ import _TOPICS
from web.bundle.environment import ROOT


def test_every_topic_of_the_benchmarks_has_its_module():
    assert {*_TOPICS} <= {path.stem for path in ROOT.glob("tests/benchmarks/*.py")}


def test_the_library_imports_only_what_it_requires_and_the_standard_library():
    imported = set()
    for path in ROOT.glob("cardprob/**/*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.split(".")[0])
    packages = ["chardet", "lazy_loader", "numpy", "python_calamine"]
    assert imported - sys.stdlib_module_names == {"cardprob", *packages}
    required = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"][
        "dependencies"
    ]
    assert [line.partition(">")[0] for line in required] == packages
