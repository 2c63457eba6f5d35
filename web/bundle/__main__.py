"""The commands of build.py, once it is inside its environment."""

import os
import sys
from argparse import ArgumentParser
from pathlib import Path

from web.bundle import checks, messages, server, site
from web.bundle.environment import peers, run

# These run twice: here, and under Pyodide.
_TOPICS = {
    "questions": "preferans events and open deals",
    "bridge": "bridge",
    "poker": "poker",
    "tennis": "tennis",
}


def main() -> None:
    parser = ArgumentParser(prog="python build.py", description="With no command: build the site.")
    commands = parser.add_subparsers(dest="command")
    serve = commands.add_parser("serve", help="build the site and serve it on this machine")
    serve.add_argument("--port", type=int, default=8000)
    commands.add_parser("test", help="run every check and test")
    bench = commands.add_parser("bench", help="measure the solver's speed and memory")
    bench.add_argument("reference", nargs="?", help="reference.c, to be timed side by side")
    bench.add_argument("--advice", action="store_true", help="time the whole advice too")
    for topic, what in _TOPICS.items():
        bench.add_argument(
            f"--{topic}",
            dest="topic",
            action="store_const",
            const=topic,
            help=f"time {what} instead",
        )
    bench.add_argument("--start", action="store_true", help="measure the page's start instead")
    commands.add_parser("messages", help="bring the catalogues up to date with the source")
    arguments = parser.parse_args()

    messages.compile_all()
    if arguments.command == "messages":
        messages.update()
    elif arguments.command == "test":
        checks.run_all()
    elif arguments.command == "bench" and arguments.start:
        site.build()
        run(sys.executable, "-m", "tests.benchmarks.start", failure="The benchmark failed.")
    elif arguments.command == "bench" and arguments.topic:
        module = f"tests.benchmarks.{arguments.topic}"
        os.environ["PYTHONPATH"] = str(peers()) if arguments.topic == "poker" else ""
        run(sys.executable, "-m", module, failure="The benchmark failed.")
        run(*checks.under_pyodide(module), failure="The benchmark failed under Pyodide.")
    elif arguments.command == "bench":
        options = ["--advice"] if arguments.advice else []
        if arguments.reference:
            options.append(str(Path(os.environ["CARDPROB_CALLED_FROM"], arguments.reference)))
        run(
            sys.executable,
            "-m",
            "tests.benchmarks.solver",
            *options,
            failure="The benchmark failed.",
        )
    elif arguments.command == "serve":
        server.serve(site.build(), arguments.port)
    else:
        folder = site.build()
        print(f"The site is in {folder.name}/ and in {site.pack(folder).name}.")


if __name__ == "__main__":
    main()
