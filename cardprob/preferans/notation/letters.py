"""Settles the signs with two meanings by the company they keep, or says that it cannot."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from cardprob.core.cards import Rank, Suit
from cardprob.core.errors import InputError
from cardprob.preferans.notation.tokens import BLANKS, CARDS, Kind, Token, not_in_the_pack

_CLUBS_OR_RANK = ("т", "к")  # Трефы or туз; крести or король.


def settle_ranks(tokens: Sequence[Token], suits: Sequence[Sequence[Token]]) -> list[Token]:
    """Latin T is a ten, or a Russian ace; X is a ten; 11, 4, 3, 2 are honours by their points.

    `suits` are the same tokens, suit by suit.
    """
    spelt = {token.text.upper() for token in tokens if token.kind is Kind.RANK}
    russian, english = spelt & {"Д", "В", "B"}, spelt & {"Q", "J"}
    if (points := spelt & {"11", "4", "3", "2"}) and any(word.isalpha() for word in spelt):
        raise not_in_the_pack(min(points))
    if "Т" in spelt and english and not russian:
        raise InputError("Russian “Т” among Latin letters may be an ace or a ten. Write A or 10.")
    if "Х" in spelt or ("X" in spelt and not _x_is_a_ten(spelt, suits)):
        raise _capital_x()
    if "T" not in spelt:
        return list(tokens)

    latin_style = english or spelt & {"A", "А"}
    russian_style = russian or "Т" in spelt or ("К" in spelt and not latin_style)
    if russian_style and not latin_style:
        return [t._replace(rank=Rank.ACE) if t.text in ("t", "T") else t for t in tokens]
    if russian_style or (not latin_style and "10" in spelt):
        raise _latin_t()
    return list(tokens)


def _x_is_a_ten(spelt: set[str], suits: Sequence[Sequence[Token]]) -> bool:
    """It is where small cards have their numbers, or where it starts a rise, as in XJQ."""
    if spelt & {"7", "8", "9"}:
        return "10" not in spelt
    kept = [[token for token in suit if token.rank and not token.aside] for suit in suits]
    steps = [(low, high) for suit in kept for low, high in pairwise(suit)]
    rising = all((low.rank or 0) < (high.rank or 0) for low, high in steps)
    other_ten = spelt & {"10", "T", "0", "1"}
    return rising and not other_ten and any(low.text == "X" for low, _ in steps)


def check_holding(holding: Sequence[Token]) -> None:
    """A sign for the ten that stands out of a ten's place was probably meant as something else."""
    spelt = [token.text for token in holding if token.kind in CARDS]
    if spelt == ["0"]:
        raise InputError("“0” may be a ten or a void here. Write 10 or a dash.")
    if "X" in spelt and not is_in_order(holding):
        raise _capital_x()
    if "".join(spelt[:2]).upper() == "TK" and not is_in_order(holding):
        raise _latin_t()


def is_in_order(holding: Sequence[Token]) -> bool:
    ranks = [token.rank for token in holding if token.rank and not token.aside]
    return sorted(set(ranks)) in (ranks, ranks[::-1])


def settle_plus(tokens: Sequence[Token]) -> list[Token]:
    """A plus is clubs where ^ $ @ are the other suits, as in A^ K+. Otherwise it adds the talon."""
    signs = [token for token in tokens if token.kind not in BLANKS]
    if any(t.text in ("^", "$", "@") for t in signs) or (signs and signs[-1].text == "+"):
        return [_as_clubs(token) if token.text == "+" else token for token in tokens]
    return list(tokens)


def club_readings(tokens: Sequence[Token], *, cards_only: bool) -> Iterator[list[Token]]:
    """Russian т and к may be ranks or clubs. Yields each way to read the text.

    `cards_only` is for a talon or a discard, where "7т" needs no other suit to be a club.
    """
    doubtful = [i for i, token in enumerate(tokens) if token.text.lower() in _CLUBS_OR_RANK]
    for clubs in _club_marks(tokens, doubtful, cards_only=cards_only):
        yield [_as_clubs(token) if i in clubs else token for i, token in enumerate(tokens)]


def _club_marks(
    tokens: Sequence[Token], doubtful: list[int], *, cards_only: bool
) -> list[list[int]]:
    def beside(index: int, offset: int) -> Kind | None:
        return tokens[index + offset].kind if 0 <= index + offset < len(tokens) else None

    def joined(index: int, offset: int) -> bool:
        return beside(index, offset) in CARDS

    if labels := [i for i in doubtful if beside(i, 1) is Kind.COLON]:
        return [labels]
    letters = [i for i, t in enumerate(tokens) if t.suit and t.text.lower() in ("п", "б", "ч")]
    after_a_rank = [i for i in doubtful if joined(i, -1) and not joined(i, 1)]
    if not letters:
        small = [i for i in after_a_rank if tokens[i].text == "т"]
        return [small if cards_only and not any(token.suit for token in tokens) else []]
    if any(beside(i, 1) is Kind.COLON for i in letters):
        return [[]]

    # Clubs are marked as the other suits are: in the same case, and in the same place in a word.
    case = {tokens[i].text.islower() for i in letters}
    doubtful = [i for i in doubtful if tokens[i].text.islower() in case]
    if case == {True} and any(t.text.isupper() and t.rank for t in tokens):
        return [doubtful]
    if any(joined(i, -1) for i in letters):
        return [[i for i in doubtful if i in after_a_rank]]
    if any(joined(i, 1) for i in letters):
        return [[i for i in doubtful if joined(i, 1) and not joined(i, -1)]]
    alone = [i for i in doubtful if not joined(i, -1) and not joined(i, 1)]
    kings = [i for i in alone if tokens[i].rank is Rank.KING]
    # Among spaced ranks a lone к is a king; only between run-together ones can it be clubs.
    spaced = not any(joined(i, 0) and joined(i, 1) for i in range(len(tokens)))
    between = [i for i in kings if not spaced and beside(i, -2) in CARDS and beside(i, 2) in CARDS]
    return [*([i] for i in alone if i not in kings or i in between), []]


def _as_clubs(token: Token) -> Token:
    return token._replace(kind=Kind.SUIT, suit=Suit.CLUBS, rank=None)


def _capital_x() -> InputError:
    return InputError("A capital “X” may be a ten or a small card here. Write 10 or a small x.")


def _latin_t() -> InputError:
    return InputError("Latin “T” may be an ace or a ten here. Write A or 10.")
