"""Small games within one suit, from which the bounds and the order of moves are built."""

from collections.abc import Callable
from functools import cache, partial

from cardprob.preferans.solver.owners import Owners, distinct_cards, without, without_lowest

ANY_NUMBER = 8
_PLAYED = "."
_DEFENDERS = (("L", "R"), ("R", "L"))
_TURNS = {"D": "DLR", "L": "LRD", "R": "RDL"}


@cache
def cashes(owners: Owners, concessions: int = ANY_NUMBER, rounds: int = ANY_NUMBER) -> int:
    """Declarer's tricks if he leads up to `rounds` rounds, and may lose `concessions` of them.

    >>> cashes("LDDRR"), cashes("LDDRR", 0)
    (1, 0)
    """
    best = 0
    then = rounds - 1 if rounds < len(owners) else ANY_NUMBER
    for place in distinct_cards(owners, "D") if rounds else ():
        above, rest = owners[:place], without(owners, place)
        beaters = [(one, other) for one, other in _DEFENDERS if one in above]
        if beaters and not concessions:
            continue
        # A defender either wins as cheaply as he can or plays his lowest card.
        replies = [
            cashes(without_lowest(without(rest, above.rfind(one)), other), concessions - 1, then)
            for one, other in beaters
        ]
        if all(one in owners[place:] for one, _ in beaters):
            ducked = without_lowest(without_lowest(rest, "L"), "R")
            replies.append(1 + cashes(ducked, concessions, then))
        best = max(best, min(replies))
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

    return max(_round(owners, _TURNS[leader], tricks) for leader in _TURNS if leader in owners)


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

    return -_round(owners, _TURNS[leader], tricks) if leader in owners else 0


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

    return not _round(owners, _TURNS[leader], escapes)


def _round(
    owners: Owners,
    players: str,
    worth: Callable[[Owners, str], int],
    top: int = ANY_NUMBER,
    winner: str = "",
) -> int:
    """Minimax over one round; `worth(cards left, winner)` is what its end is worth to declarer."""
    if not players:
        return worth(owners.replace(_PLAYED, ""), winner)
    player, go_on = players[0], partial(_round, players=players[1:], worth=worth)
    if player not in owners:
        return go_on(owners, top=top, winner=winner)
    return (max if player == "D" else min)(
        go_on(
            owners[:place] + _PLAYED + owners[place + 1 :],
            top=min(place, top),
            winner=player if place < top else winner,
        )
        for place in distinct_cards(owners, player)
    )
