"""Our own modules and templates as bytecode, so that no visitor's device has to compile them."""

from pathlib import Path
from tempfile import TemporaryDirectory

from web.bundle.environment import run
from web.words import compile_templates

Files = dict[str, bytes]


def compiled(files: Files) -> Files:
    """The same files, but each module and each template gives way to its bytecode."""
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        compile_templates(folder / "web")
        script = Path(__file__).with_suffix(".js")
        run("node", script, folder, failure="Pyodide could not compile our modules.")
        return files_under(folder)


def files_under(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
