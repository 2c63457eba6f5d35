"""What the project promises about itself."""

import ast
import sys
from importlib.metadata import requires

from web.bundle.environment import ROOT


def test_the_library_imports_only_numpy_and_the_standard_library():
    imported = set()
    for path in ROOT.glob("cardprob/**/*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.split(".")[0])
    assert imported - sys.stdlib_module_names == {"cardprob", "numpy"}
    assert [requirement[:5] for requirement in requires("cardprob")] == ["numpy"]
