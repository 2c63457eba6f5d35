"""Reads and writes the house rules: as one line of a record, or as flags and parts of a link."""

import re
from collections.abc import Mapping

from cardprob.core.errors import InputError
from cardprob.core.text import tidy
from cardprob.preferans.rules.house import HOUSE_OPTIONS, TRICK_PRICES, Rules, wrong_players

_RUSSIAN_NAMES = {"сочи": "sochi", "ленинград": "leningrad", "ростов": "rostov"}
_PLAYERS = {
    "3": r"(3|three|трое)( players| игрока)?|втро[её]м",
    "4": r"(4|four|четверо)( players| игрока)?|вчетвером",
}
_CONVENTION = r"sochi|leningrad|rostov|сочи|ленинград|ростов"
_NICKNAMES = {"сочинка": "сочи", "ленинградка": "ленинград", "питер": "ленинград"}
_PRICE = r"(?:trick price|цена взятки) (\d+)"
_RUSSIAN = {
    "sochi": "сочи",
    "leningrad": "ленинград",
    "rostov": "ростов",
    "3 players": "втроём",
    "4 players": "вчетвером",
    "half-whist": "полвиста",
    "no half-whist": "без полвиста",
    "stalingrad": "сталинград",
    "whisted-ten": "десятерная вистуется",
    "responsible-whist": "ответственный вист",
    "no responsible-whist": "полуответственный вист",
    "greedy-whist": "жлобский вист",
    "no greedy-whist": "джентльменский вист",
    "no dealer-consolation": "без консоляции сдающему",
    "always-whist": "обязательный вист",
    "concede": "без трёх",
    "bids-from-seven": "торговля с семерной",
    "bids-from-eight": "торговля с восьмерной",
    "both-whisters-fined": "ремиз обоим вистующим",
    "halved-all-pass-pool": "половина в пулю на распасах",
    "talon-bonus": "висты за прикуп",
    "talon-sets-suit": "прикуп задаёт масть",
    "no talon-sets-suit": "прикуп закрыт",
    "no jumps": "без прыжков",
    "no early-repeat": "здесь только после паса",
}
_ENGLISH = {russian.replace("ё", "е"): word for word, russian in _RUSSIAN.items()}


def read_rules(
    convention: str, players: str, options: Mapping[str, bool], trick_price: str = ""
) -> Rules:
    """Rules from a command line or a link."""
    if players not in ("3", "4"):
        raise wrong_players(players)
    name = convention.strip().lower()
    price = read_trick_price(trick_price)
    return Rules(_RUSSIAN_NAMES.get(name, name), int(players), trick_price=price, **options)


def read_trick_price(text: str) -> int | None:
    """None leaves it to the convention."""
    if not (digits := tidy(text)):
        return None
    if digits not in map(str, TRICK_PRICES):
        raise InputError(
            "The price of a trick is a whole number from 1 to {n}, not “{text}”.",
            n=TRICK_PRICES[-1],
            text=text,
        )
    return int(digits)


def read_house(text: str) -> Rules:
    """
    >>> print(write_house(read_house("Ростов вчетвером; no-half-whist, сталинград")))
    rostov, 4 players, no half-whist, stalingrad
    """
    plain = re.sub(r"[-_\s]+", " ", tidy(text).lower())
    for nickname, convention in _NICKNAMES.items():
        plain = re.sub(rf"\b{nickname}\b", convention, plain)
    found: dict[str, str] = {}
    for part in re.split(r"[,;.]", re.sub(rf"({_CONVENTION}) ", r"\1,", plain)):
        if part.strip():
            name, value = _setting(part.strip())
            if found.setdefault(name, value) != value:
                raise InputError("“{text}” contradicts an earlier rule.", text=part.strip())
    options = {name: found[name] == "1" for name in HOUSE_OPTIONS if name in found}
    usual = {"convention": "sochi", "players": "3", "price": ""} | found
    return read_rules(usual["convention"], usual["players"], options, usual["price"])


def write_house(rules: Rules, *, russian: bool = False) -> str:
    unusual = (name for name in HOUSE_OPTIONS if getattr(rules, name) != getattr(Rules(), name))
    options = (("" if getattr(rules, name) else "no ") + name.replace("_", "-") for name in unusual)
    parts = [rules.convention, f"{rules.players} players", *options]
    if russian:
        parts = [_RUSSIAN[part] for part in parts]
    if rules.trick_price:
        parts.append(f"{'цена взятки' if russian else 'trick price'} {rules.trick_price}")
    return ", ".join(parts)


def _setting(text: str) -> tuple[str, str]:
    if re.fullmatch(_CONVENTION, text):
        return "convention", read_rules(text, "3", {}).convention
    if price := re.fullmatch(_PRICE, text):
        return "price", price[1]
    for players, spelling in _PLAYERS.items():
        if re.fullmatch(spelling, text):
            return "players", players
    english = _ENGLISH.get(text.replace("ё", "е"), text)
    if (option := re.sub("[- ]", "_", english.removeprefix("no "))) in HOUSE_OPTIONS:
        return option, "0" if english.startswith("no ") else "1"
    raise InputError(
        "“{text}” is not a convention, a number of players or a house rule.", text=text
    )
