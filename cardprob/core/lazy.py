"""A package whose names are imported when first used, so that a command starts quickly."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from importlib.util import find_spec
from threading import RLock

# Two threads that enter one package by different modules can deadlock Python's own locks.
_importing = RLock()


def lazy_names(
    package: str, modules: Mapping[str, str]
) -> tuple[Callable[[str], object], Callable[[], list[str]], list[str]]:
    """The package's `__getattr__`, `__dir__` and `__all__`.

    `modules` maps each module, named as in an import, to its names with spaces between.
    """
    homes = {name: module for module, names in modules.items() for name in names.split()}
    loaded = vars(sys.modules[package])

    def load(name: str) -> object:
        if name in homes:
            with _importing:
                loaded[name] = getattr(import_module(homes[name], package), name)
            return loaded[name]
        if name.isidentifier() and name[0] != "_" and find_spec(f"{package}.{name}"):
            return import_module(f"{package}.{name}")
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return load, lambda: sorted({*loaded, *homes}), sorted(homes)
