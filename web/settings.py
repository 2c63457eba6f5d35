"""Settings, as the texts that a link and the browser's storage hold."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any, NamedTuple

from cardprob.core.errors import InputError
from cardprob.preferans.scoring import HOUSE_OPTIONS, read_rules


class Setting(NamedTuple):
    """A value that is picked and not typed, so that only a link can get it wrong."""

    default: str
    read: Callable[[str], Any]

    def fault(self, text: str) -> InputError | None:
        try:
            self.read(text)
        except InputError as error:
            return error
        return None


def one_of(choices: Collection[str]) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text not in choices:
            raise InputError(
                "“{text}” is not one of: {list}.", text=text, list=", ".join(filter(None, choices))
            )
        return text

    return read


def read_switch(text: str) -> bool | None:
    if text not in ("", "0", "1"):
        raise InputError("“{text}” is neither 0 nor 1.", text=text)
    return text == "1" if text else None


RULES = {
    "rules": Setting("sochi", partial(read_rules, players="3", options={})),
    "players": Setting("3", partial(read_rules, "sochi", options={})),
    **dict.fromkeys(HOUSE_OPTIONS, Setting("", read_switch)),
}
USUAL_RULES = {"rules": RULES["rules"].default}


def house_rules(values: Mapping[str, str]) -> dict[str, str]:
    """The rules among the values that are not the usual ones."""
    return {n: values[n] for n in RULES if values.get(n, RULES[n].default) != RULES[n].default}
