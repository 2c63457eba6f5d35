"""A long run of damaged texts and links, with the time that the slowest of each kind took."""

import logging
import random
import sys
import time
from argparse import ArgumentParser
from collections import Counter
from functools import partial

from cardprob import InputError
from tests.messy.links import FORMER, damaged_link, open_link
from tests.messy.readers import READERS, damaged
from web.tools import TOOLS

TEXTS, LINKS = 5000, 150


class Alarm(logging.Handler):
    """The page logs a failed job, where a reader would raise."""

    def emit(self, record):
        raise RuntimeError(record.exc_info)


def outcome(read, text):
    try:
        return "refused" if read(text) is True else "read"
    except InputError:
        return "refused"
    except Exception as error:
        print(f"{text!r}: {error!r}")
        return "crashed"


def feed(name, read, texts):
    outcomes, slowest = Counter(), 0
    for text in texts:
        started = time.process_time()
        outcomes[outcome(read, text)] += 1
        slowest = max(slowest, time.process_time() - started)
    print(f"{name:18}{slowest:6.2f} s at most", dict(outcomes), flush=True)
    return outcomes


def wrecked(rng, texts):
    """Damaged once or several times over, or with a piece repeated up to the limit of length."""
    text = damaged(rng, rng.choice(texts))
    while rng.random() < 0.3:
        text = damaged(rng, text)
    if text and rng.random() < 0.1:
        at = rng.randrange(len(text))
        piece = text[at : at + rng.randint(1, 12)]
        text = text[:at] + piece * ((500 - len(text)) // len(piece)) + text[at:]
    return text


def main():
    parser = ArgumentParser()
    parser.add_argument("--seed", type=int, default=0)
    rng, total = random.Random(parser.parse_args().seed), Counter()
    logging.getLogger("web").addHandler(Alarm())
    for name, (read, texts) in READERS.items():
        total += feed(name, read, map(partial(wrecked, rng), [texts] * TEXTS))
    for tool in [*TOOLS, *FORMER]:
        total += feed(tool, open_link, map(partial(damaged_link, rng), [tool] * LINKS))
    print(dict(total))
    sys.exit(bool(total["crashed"]))


if __name__ == "__main__":
    main()
