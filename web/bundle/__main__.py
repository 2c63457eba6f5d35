"""The commands of build.py, once it is inside its environment."""

import os
import sys
from argparse import REMAINDER, ArgumentParser, Namespace
from pathlib import Path

from web.bundle import checks, messages, server, site
from web.bundle.environment import peers, pytorch, run

_TOPICS = {
    "command": "how soon a quick command answers",
    "waiting": "time the advice on the page",
    "evening": "time the review of an evening, and compare the engine's acts under Pyodide",
    "table": "time the engine's reply, the first advice and the review at the table",
    "race": "check the advice's intervals and winners by simulation",
    "estimator": "what the estimator's favourite loses against the advice",
    "misere": "time the hidden misère, or check it against a given hidden.c",
    "engine": "the network alone: its bidding, its forecasts, and its play under other rules",
    "engine_errors": "the quick and the usual analysis against the deep",
    "engine_speed": "time the engine's efforts and the computer players",
    "review": "time the review, and count the deep analysis's acts that it calls mistakes",
    "bids": "time the worth of bids",
    "openings": "the guides' table of what is worth opening with",
    "intervals": "check the bids' intervals against long runs",
    "fuzz": "feed damaged texts to every reader and every link",
    "start": "measure the page's start, its memory and what it stores",
    "webkit": "drive the page in WebKit",
    "questions": "time playing a deal out, preferans events and open deals",
    "bridge": "time bridge",
    "poker": "time poker",
    "turn": "the time and memory of solving from the turn on the page",
    "tennis": "time tennis",
}
_ON_THE_PAGE = ("waiting", "table", "start", "webkit", "turn")
_ALSO_UNDER_PYODIDE = ("evening", "engine_speed", "questions", "bridge", "poker", "tennis")


def main() -> None:
    parser = ArgumentParser(prog="python build.py", description="With no command: build the site.")
    commands = parser.add_subparsers(dest="command")
    serve = commands.add_parser("serve", help="build the site and serve it on this machine")
    serve.add_argument("--port", type=int, default=8000)
    test = commands.add_parser("test", help="run every check and test")
    test.add_argument("--quick", action="store_true", help="only the static checks and quick tests")
    train = commands.add_parser("train", help="train a network anew, and write its weights")
    train.add_argument("network", choices=("engine", "estimator"))
    train.add_argument("options", nargs=REMAINDER, help="that network's own; see its --help")
    bench = commands.add_parser("bench", help="measure the solver's speed and memory")
    bench.add_argument("reference", nargs="?", help="reference.c, or another site for --start")
    bench.add_argument("--advice", action="store_true", help="time the whole advice too")
    bench.add_argument("--hands", metavar="N", help="use N random biddable hands")
    bench.add_argument("--seed", help="for those hands")
    for topic, what in _TOPICS.items():
        flag = "--" + topic.replace("_", "-")
        bench.add_argument(flag, dest="topic", action="store_const", const=topic, help=what)
    commands.add_parser("messages", help="bring the catalogues up to date with the source")
    arguments = parser.parse_args()

    messages.compile_all()
    if arguments.command == "messages":
        messages.update()
    elif arguments.command == "test" and arguments.quick:
        checks.run_quick()
    elif arguments.command == "test":
        checks.run_all()
    elif arguments.command == "train":
        if arguments.network == "engine" and "--help" not in arguments.options:
            os.environ["PYTHONPATH"] = str(pytorch())
        module = f"training.{arguments.network}"
        run(sys.executable, "-m", module, *arguments.options, failure="The training failed.")
    elif arguments.command == "bench":
        _bench(arguments)
    elif arguments.command == "serve":
        server.serve(site.build(), arguments.port)
    else:
        folder = site.build()
        print(f"The site is in {folder.name}/ and in {site.pack(folder).name}.")


def _bench(arguments: Namespace) -> None:
    module = f"tests.benchmarks.{arguments.topic or 'solver'}"
    options = _passed_on(arguments, "hands", "seed")
    if arguments.advice:
        options.append("--advice")
    if arguments.reference:
        options.append(str(Path(os.environ["CARDPROB_CALLED_FROM"], arguments.reference)))
    if arguments.topic in _ON_THE_PAGE:
        site.build()
    os.environ["PYTHONPATH"] = str(peers()) if arguments.topic == "poker" else ""
    run(sys.executable, "-m", module, *options, failure="The benchmark failed.")
    if arguments.topic in _ALSO_UNDER_PYODIDE:
        run(*checks.under_pyodide(module), failure="The benchmark failed under Pyodide.")


def _passed_on(arguments: Namespace, *names: str) -> list[str]:
    return [f"--{name}={value}" for name in names if (value := vars(arguments)[name])]


if __name__ == "__main__":
    main()
