"""A deal's result while it is being tapped in."""

from dataclasses import dataclass, field
from typing import Self

from cardprob.preferans import Contract, Result, State, read_contract, result_of
from cardprob.preferans.notation import read_play
from cardprob.preferans.rules import (
    BIDS,
    MISERE,
    TALON,
    TRICKS,
    Place,
    all_pass_players,
    has_choice,
    lowest_bid,
)

ALL_PASS = "-"  # In place of declarer's seat.
_SEATS = 3


@dataclass
class Scoring:
    """Players are numbered by their seats in this deal, from 0. `index` is that of a correction."""

    place: Place
    index: int | None = None
    declarer: str = ""
    contract: Contract | None = None
    defence: str = ""  # "both", "left", "right", "half", "none" or "conceded".
    tricks: dict[int, int] = field(default_factory=dict)
    talon: str = ""

    @classmethod
    def correcting(cls, place: Place, index: int, deal: object) -> Self:
        """It starts from the result that the deal has now, if it has one."""
        scoring = cls(place, index)
        if not (isinstance(deal, State) and deal.score and deal.names == place.names):
            return scoring
        result = result_of(deal)
        scoring.declarer = str(place.names.index(result.declarer)) if result.declarer else ALL_PASS
        scoring.contract = result.contract
        scoring.talon = " ".join(str(card) for card in result.talon if card)
        if result.declarer:
            left, right = (place.names[each] in result.whisters for each in scoring.defenders)
            alone = "left" if left else "right" if right else "half" if result.half else "none"
            scoring.defence = "conceded" if result.conceded else "both" if left and right else alone
        scoring.tricks = {place.names.index(name): n for name, n in result.tricks.items()}
        return scoring

    @property
    def contracts(self) -> tuple[Contract, ...]:
        return BIDS[BIDS.index(lowest_bid(self.place.rules)) :]

    @property
    def defenders(self) -> tuple[int, ...]:
        """Declarer's left, then his right."""
        return tuple((int(self.declarer) + step) % _SEATS for step in (1, 2))

    @property
    def defences(self) -> list[str]:
        """The answers that the rules leave open. With only one, he is not asked."""
        rules, contract = self.place.rules, self.contract
        if not contract or self.declarer == ALL_PASS:
            return []
        conceded = ["conceded"] * (rules.concede and contract != MISERE)
        if not has_choice(rules, contract):
            return ["both", *conceded]
        half = ["half"] * (rules.half_whist and contract.level <= 7)
        return ["left", "right", "both", *half, "none", *conceded]

    @property
    def counted(self) -> list[int]:
        """Those whose tricks must be told. The others' follow."""
        if self.declarer == ALL_PASS:
            return [*range(all_pass_players(self.place.rules) - 1)]
        if not self.contract or self._defence not in ("both", "left", "right"):
            return []
        is_shared = self._defence == "both" and self.contract != MISERE
        shares = is_shared and self.tricks.get(int(self.declarer), TRICKS) != TRICKS
        return [int(self.declarer), *self.defenders[:shares]]

    def act(self, name: str, value: str) -> None:
        if name == "declarer":
            self.declarer, self.defence, self.tricks = value, "", {}
        elif name == "contract":
            self.contract = read_contract(value)
        elif name == "defence":
            self.defence = value
        elif name == "talon":
            self.talon = value
        elif name == "taken":
            player, tricks = map(int, value.split())
            self.tricks[player] = tricks

    def result(self) -> Result | None:
        """None while an answer is missing."""
        names = self.place.names
        if not self.declarer or any(player not in self.tricks for player in self.counted):
            return None
        tricks = {names[player]: self.tricks[player] for player in self.counted}
        talon = (*read_play(self.talon), None, None)[:TALON]
        if self.declarer == ALL_PASS:
            return Result(tricks=tricks, talon=talon)
        if not (defence := self._defence):
            return None
        left, right = (names[each] for each in self.defenders)
        whisters = {"both": (left, right), "left": (left,), "right": (right,)}.get(defence, ())
        return Result(
            names[int(self.declarer)],
            self.contract,
            whisters,
            tricks,
            half=right if defence == "half" else None,
            conceded=defence == "conceded",
            talon=talon,
        )

    @property
    def _defence(self) -> str:
        open_to_him = self.defences
        return (
            self.defence
            if self.defence in open_to_him
            else "".join(open_to_him[:1] * (len(open_to_him) == 1))
        )
