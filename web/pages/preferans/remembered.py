"""The house rules and a recent hand, as links and the browser's storage hold them."""

from functools import partial

from cardprob.preferans import Rules, Strength, read_contract, read_hand
from cardprob.preferans.notation import read_rules, read_seat, read_trick_price
from cardprob.preferans.rules import HOUSE_OPTIONS
from web.memory import Remembered
from web.pages.inputs import Values
from web.settings import Setting, one_of, read_switch

RULES = {
    "rules": Setting("sochi", partial(read_rules, players="3", options={})),
    "players": Setting("3", partial(read_rules, "sochi", options={})),
    **dict.fromkeys(HOUSE_OPTIONS, Setting("", read_switch)),
    "trick_price": Setting("", read_trick_price),
}
SEAT, BID = Setting("1", read_seat), Setting("6s", read_contract)
STRENGTH = Setting(Strength.CLUB, lambda text: Strength(one_of([*Strength])(text)))
REMEMBERED = Remembered(
    RULES, {"hand": Setting("", read_hand), "seat": SEAT, "bid": BID, "given": Setting("", str)}
)


def values_of(rules: Rules) -> dict[str, str]:
    """The texts that `rules_in` reads as these rules."""
    values = {"rules": rules.convention, "players": str(rules.players)}
    for name in (*HOUSE_OPTIONS, "trick_price"):
        chosen = getattr(rules, name)
        values[name] = "" if chosen == getattr(Rules(), name) else str(int(chosen))
    return values


def rules_in(values: Values) -> Rules:
    texts = REMEMBERED.all_rules(values)
    options = {name: texts[name] == "1" for name in HOUSE_OPTIONS if texts[name]}
    return read_rules(texts["rules"], texts["players"], options, texts["trick_price"])
