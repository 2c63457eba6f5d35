"""Small games within one suit, from which the bounds and the order of moves are built."""

from collections.abc import Callable
from functools import cache

from cardprob.preferans.solver.search.owners import Owners, distinct_cards, without, without_lowest

ANY_NUMBER, ALL_TRICKS = 8, 10
MOST_CONCESSIONS = 3  # No suit of eight cards gains by a fourth.
_DEFENDERS = (("L", "R"), ("R", "L"))
_TURNS = {turns[0]: tuple(turns) for turns in ("DLR", "LRD", "RDL")}
_BEST: dict[str, Callable[[list[int]], int]] = {"D": max, "L": min, "R": min}


@cache
def cashes(owners: Owners, concessions: int = ANY_NUMBER, rounds: int = ANY_NUMBER) -> int:
    """Declarer's tricks if he leads up to `rounds` rounds, and may lose `concessions` of them.

    >>> cashes("LDDRR"), cashes("LDDRR", 0)
    (1, 0)
    """
    return prospects(owners, rounds)[min(concessions, MOST_CONCESSIONS)]


@cache
def prospects(owners: Owners, rounds: int) -> tuple[int, ...]:
    """What he `cashes` for each number of concessions.

    >>> prospects("LDLDDRR", 3)
    (0, 0, 1, 1)
    """
    best = (0,) * (MOST_CONCESSIONS + 1)
    then = rounds - 1 if rounds < len(owners) else ANY_NUMBER
    for place in distinct_cards(owners, "D") if rounds else ():
        above, rest = owners[:place], without(owners, place)
        beaters = [(one, other) for one, other in _DEFENDERS if one in above]
        # A defender either wins as cheaply as he can or plays his lowest card.
        replies = [
            (0, *prospects(without_lowest(without(rest, above.rfind(one)), other), then)[:-1])
            for one, other in beaters
        ]
        if all(one in owners[place:] for one, _ in beaters):
            ducked = without_lowest(without_lowest(rest, "L"), "R")
            replies.append(tuple([1 + tricks for tricks in prospects(ducked, then)]))
        best = tuple(map(max, best, map(min, zip(*replies, strict=True))))
    return best


@cache
def endplays(owners: Owners) -> int:
    """Declarer's tricks if he may say who leads each round: the most that throw-ins can give.

    >>> cashes("DLDLRR"), endplays("DLDLRR")
    (1, 2)
    """
    if cashes(owners) == owners.count("D"):
        return cashes(owners)

    def tricks(rest: Owners, winner: str) -> int:
        return (winner == "D") + endplays(rest)

    return max(_round(owners, leader, tricks) for leader in _TURNS if leader in owners)


@cache
def gifts(owners: Owners, leader: str) -> int:
    """The tricks that a lead of this suit gives declarer beyond those that he cashes.

    >>> gifts("DLDLRR", "L"), gifts("DLDLRR", "R")
    (1, 0)
    """

    def tricks(rest: Owners, winner: str) -> int:
        return (winner == "D") + cashes(rest)

    return _round(owners, leader, tricks) - cashes(owners)


@cache
def unbeaten(trumps: Owners, player: str, rivals: str) -> int:
    """A player's trumps that win however they are played: a rival's trump beats at most one.

    >>> unbeaten("DLDDR", "D", "LR"), unbeaten("DLDDR", "L", "D")
    (2, 0)
    """
    winners = threats = 0
    for owner in trumps:
        if owner in rivals:
            threats += 1
        elif owner == player and threats:
            threats -= 1
        elif owner == player:
            winners += 1
    return winners


@cache
def runs(owners: Owners, leader: str) -> int:
    """The rounds that the defence wins one after another, when this defender starts the suit.

    >>> runs("LLDLD", "L"), runs("RLLDD", "L")
    (3, 1)
    """

    def tricks(rest: Owners, winner: str) -> int:
        return 0 if winner == "D" else -1 - runs(rest, winner)

    return -_round(owners, leader, tricks) if leader in owners and owners[0] != "D" else 0


@cache
def is_safe(owners: Owners) -> bool:
    """In misère: can declarer play under every lead, however often the suit is led?

    >>> is_safe("LLRDRDLD"), is_safe("LRDL")
    (True, False)
    """
    if "D" not in owners:
        return True
    for leader, partner in _DEFENDERS:
        for led in distinct_cards(owners, leader):
            under = owners.find("D", led)
            # The partner does best to keep his low cards.
            if under < 0 or not is_safe(
                without(without(owners, under), led).replace(partner, "", 1)
            ):
                return False
    return True


@cache
def holes(owners: Owners) -> int:
    """In misère: how many top cards declarer must be rid of before the suit is safe."""
    return 0 if is_safe(owners) else 1 + holes(owners.replace("D", "", 1))


@cache
def is_caught(owners: Owners, leader: str) -> bool:
    """In misère: can the defence give declarer a trick by leading this suit and no other?

    >>> is_caught("DL", "L"), is_caught("RDL", "L")
    (True, False)
    """
    if leader not in owners or is_safe(owners):
        return False

    def escapes(rest: Owners, winner: str) -> int:
        return winner != "D" and not is_caught(rest, winner)

    return not _round(owners, leader, escapes)


@cache
def low_cards(owners: Owners) -> int:
    """Declarer's cards that are below all the defenders'."""
    return len(owners) - len(owners.rstrip("D"))


@cache
def cost(owners: Owners) -> int:
    """In misère: the most tricks that he takes in a suit, whatever the defenders lead and discard.

    Whenever he wins a round he leads the suit again, so that he needs no exit in another.

    >>> cost("DLLRRRDD"), cost("DDDDLLRD"), cost("LDLDR") == ALL_TRICKS
    (1, 1, True)
    """
    if is_safe(owners):
        return 0
    if not low_cards(owners):
        return ALL_TRICKS
    holders = [letter for letter in "LR" if letter in owners]
    discards = (without(owners, card) for each in holders for card in distinct_cards(owners, each))
    return max(*(_cost_if_led(owners, leader) for leader in holders), *map(cost, discards))


@cache
def _cost_if_led(owners: Owners, leader: str) -> int:
    def worth(rest: Owners, winner: str) -> int:
        if winner != "D":
            return -cost(rest)
        can_exit = "D" in rest and rest.strip("D")
        return -min(1 + _cost_if_led(rest, "D"), ALL_TRICKS) if can_exit else -ALL_TRICKS

    return -_round(owners, leader, worth)


def _round(owners: Owners, leader: str, worth: Callable[[Owners, str], int]) -> int:
    """Minimax over one round; `worth(cards left, winner)` is what its end is worth to declarer."""
    first, second, third = _TURNS[leader]
    # A player with no card plays one from beyond the end of the suit.
    replies = distinct_cards(owners, second) or (ANY_NUMBER,)
    last_cards = distinct_cards(owners, third) or (ANY_NUMBER,)
    after_leads = []
    for lead in distinct_cards(owners, first):
        after_replies = []
        for reply in replies:
            ends = []
            for last in last_cards:
                top, mid, low = sorted((lead, reply, last))
                rest = owners[:top] + owners[top + 1 : mid] + owners[mid + 1 : low]
                ends.append(worth(rest + owners[low + 1 :], owners[top]))
            after_replies.append(_BEST[third](ends))
        after_leads.append(_BEST[second](after_replies))
    return _BEST[first](after_leads)
