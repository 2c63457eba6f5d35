"""Runs inside Pyodide: starts the app, then compiles all that it imported."""

import asyncio
import json
import marshal
import re
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER, source_hash
from pathlib import Path
from types import ModuleType
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from cardprob.core.encodings import decode
from web.early import IdlePool
from web.session import Session
from web.tools import TOOLS

_UNCHECKED_HASH = (1).to_bytes(4, "little")  # PEP 552: there is no source to compare with.
_WITHOUT_DOCSTRINGS = 2  # So numpy.ma cannot be imported, and a bare np.unique(x) imports it.
# A module that this run did not import is dropped, unless its package imports by need.
_KEPT_WHOLE = ("numpy", "micropip", "jinja2", "param", "chardet")
# So does the standard library, which therefore loses only what has no use in a browser.
_NEEDLESS = re.compile(
    r"""
      encodings/(?!utf_|ascii|latin_1|cp437|cp125[12]|idna|punycode|.*unicode_escape)
    | (multiprocessing|xml|xmlrpc|_pyrepl|wsgiref|sqlite3|unittest|tomllib)/
    | http/(server|cookiejar)
    | (pdb|bdb|doctest|pydoc|_pyio|_pydatetime|pickletools|optparse|mailbox|trace|pstats|wave)\.py
    | (imap|smtp|ftp|pop|plist)lib\.py
    """,
    re.VERBOSE,
)


async def main(output: str) -> None:
    import_module("micropip")
    decode("Кубок".encode("cp1251"))  # The app imports chardet only when a file is opened.
    opening = {"query": "", "language": "ru", "site": "", "stored": "", "palette": {}}
    sent: list[str] = []
    session = Session(json.dumps(opening), IdlePool(), sent.append)
    for tool in TOOLS:
        session.receive(json.dumps({"act": ["tool", tool], "number": 0}))
        await asyncio.sleep(0.1)  # Lets its job begin.
        if json.loads(sent[-1])["update"]["state"] == "error":
            raise RuntimeError(f"The example of {tool} failed.")
    session.receive(json.dumps({"patch": {"events": []}, "number": 0}))
    modules = [module for module in sys.modules.values() if isinstance(module, ModuleType)]
    used = {file for module in modules if (file := vars(module).get("__file__"))}

    packages = Path(output, "packages")
    for path in [*packages.rglob("*.py")]:
        name = str(path.relative_to(packages))
        if str(path) in used:
            path.with_suffix(".pyc").write_bytes(_bytecode(path.read_bytes(), name))
        if str(path) in used or not name.startswith(_KEPT_WHOLE):
            path.unlink()

    stdlib = next(entry for entry in sys.path if entry.endswith(".zip"))
    with ZipFile(stdlib) as source, ZipFile(Path(output, "python_stdlib.zip"), "w") as compiled:
        for name in source.namelist():
            content, suffix = source.read(name), ""
            if f"{stdlib}/{name}" in used and name.endswith(".py"):
                content, suffix = _bytecode(content, name), "c"
            elif _NEEDLESS.match(name):
                continue
            compiled.writestr(ZipInfo(name + suffix), content, ZIP_DEFLATED, compresslevel=9)


def _bytecode(source: bytes, name: str) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=_WITHOUT_DOCSTRINGS)
    return MAGIC_NUMBER + _UNCHECKED_HASH + source_hash(source) + marshal.dumps(code)
