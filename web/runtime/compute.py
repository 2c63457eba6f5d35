"""The Python half of a compute worker."""

import pickle
from importlib import import_module
from time import monotonic
from traceback import format_exc

from cardprob.core.errors import InputError
from cardprob.core.workers import Worker
from web.runtime.runner import JsBytes

_SPELL = 0.02  # Seconds between chances to be cancelled.
_worker = Worker()


def warm_up(*modules: str) -> None:
    """Runs before the snapshot is taken, so what it imports costs nothing on later visits."""
    for name in ("numpy.random", *modules):
        import_module(name)


def save_memory() -> None:
    _worker.frugal = True


class Task:
    def __init__(self, part: JsBytes) -> None:
        self._steps = _worker.run(pickle.loads(part.to_bytes()))

    def advance(self) -> bytes | None:
        """Work for a spell. Returns the pickled result once there is one, or what went wrong.

        Only a lack of memory is raised. It ends this worker, and another may still do the part.
        """
        until = monotonic() + _SPELL
        try:
            while monotonic() < until:
                next(self._steps)
        except StopIteration as end:
            return pickle.dumps(end.value)
        except InputError as refusal:
            return pickle.dumps(refusal)
        except MemoryError:
            raise
        except Exception:
            return pickle.dumps(RuntimeError(format_exc()))
        return None
