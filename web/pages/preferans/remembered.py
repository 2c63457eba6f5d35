"""The house rules and a recent hand, as links and the browser's storage hold them."""

from functools import partial

from cardprob.preferans import Rules, read_contract, read_hand
from cardprob.preferans.notation import read_seat
from cardprob.preferans.rules.house import HOUSE_OPTIONS
from cardprob.preferans.notation.house import read_rules
from cardprob.preferans.notation.house import read_trick_price
from web.memory import Remembered
from web.pages.inputs import Values
from web.settings import Setting, read_switch

RULES = {
    "rules": Setting("sochi", partial(read_rules, players="3", options={})),
    "players": Setting("3", partial(read_rules, "sochi", options={})),
    **dict.fromkeys(HOUSE_OPTIONS, Setting("", read_switch)),
    "trick_price": Setting("", read_trick_price),
}
SEAT, BID = Setting("1", read_seat), Setting("6s", read_contract)
REMEMBERED = Remembered(
    RULES, {"hand": Setting("", read_hand), "seat": SEAT, "bid": BID, "given": Setting("", str)}
)


def rules_in(values: Values) -> Rules:
    texts = REMEMBERED.all_rules(values)
    options = {name: texts[name] == "1" for name in HOUSE_OPTIONS if texts[name]}
    return read_rules(texts["rules"], texts["players"], options, texts["trick_price"])
