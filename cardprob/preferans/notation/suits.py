"""Finds the suit of every rank: from the suit marks, or else from the order ♠ ♣ ♦ ♥."""

from collections.abc import Sequence

from cardprob.core.cards import Suit
from cardprob.core.errors import InputError
from cardprob.preferans.notation.tokens import BLANKS, CARDS, Kind, Token
from cardprob.preferans.rules.pack import RANKS, SUITS, TWELVE

Holding = tuple[Suit, list[Token]]  # Its cards, and any dashes.


def by_marks(tokens: Sequence[Token]) -> list[Holding]:
    """Marks stand before their ranks (♠AK ♣Q) or after them (A♠ K♠ Q♣), as the first one does."""
    signs = [token for token in tokens if token.kind in (Kind.SUIT, Kind.DASH, *CARDS)]
    before = next(token for token in signs if token.kind is not Kind.DASH).kind is Kind.SUIT
    if before and len(tokens) > 1 and tokens[-1].suit and tokens[-2].kind in CARDS:
        raise _mixed()
    holdings: list[Holding] = []
    for token in signs if before else reversed(signs):
        if token.suit:
            holdings.append((token.suit, []))
        elif holdings:
            holdings[-1][1].append(token)
        elif token.kind in CARDS:
            raise InputError("“{text}” has no suit. Mark every suit, or none.", text=token.text)
    if not before and any(sum(bool(t.rank) for t in held) > len(RANKS) for _, held in holdings):
        raise _mixed()
    return holdings


def _mixed() -> InputError:
    return InputError(
        "The suits are marked in two different ways. Put + before a talon, a discard in brackets."
    )


def by_order(tokens: Sequence[Token], *, unfinished: bool) -> list[Holding]:
    """Four groups, parted by the strongest punctuation that gives four."""
    attempts = [_groups(tokens, kinds) for kinds in _separators(tokens)] or [[list(tokens)]]
    groups = next((groups for groups in attempts if len(groups) == len(SUITS)), attempts[0])
    holdings = [[token for token in group if token.kind in CARDS] for group in groups]
    may_go_on = unfinished and sum(map(len, holdings)) < TWELVE
    if len(groups) > len(SUITS) or (len(groups) < len(SUITS) and not may_go_on):
        raise InputError(
            "Four suits are expected, in the order ♠ ♣ ♦ ♥, not {n}. "
            "Part them with semicolons, and write a dash for a void.",
            n=len(groups),
        )
    return list(zip(SUITS, holdings, strict=False))


def _separators(tokens: Sequence[Token]) -> list[tuple[Kind, ...]]:
    present = {token.kind for token in tokens}
    # One full stop at the end only closes a sentence.
    if any(t.kind is Kind.BREAK for t in (tokens[:-1] if tokens[-1].text == "." else tokens)):
        return [(Kind.BREAK,)]
    weak = [(Kind.COMMA,), (Kind.GAP,), BLANKS, (Kind.DASH,)]
    return [kinds for kinds in weak if present.intersection(kinds)]


def _groups(tokens: Sequence[Token], separators: tuple[Kind, ...]) -> list[list[Token]]:
    groups: list[list[Token]] = [[]]
    for index, token in enumerate(tokens):
        following = tokens[index + 1] if index + 1 < len(tokens) else None
        # A discard in brackets belongs to the suit before it, and "; ⏎" is one break.
        joins = token.kind in BLANKS and following and following.aside
        repeats = "\n" in token.text and index and tokens[index - 1].kind is Kind.BREAK
        if token.kind in separators and not (joins or repeats):
            groups.append([])
        else:
            groups[-1].append(token)
    # A full stop or a semicolon may close the fourth suit.
    if len(groups) == len(SUITS) + 1 and not groups[-1]:
        groups.pop()
    return groups
