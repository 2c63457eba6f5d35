"""Players' names, as files and people shorten and spell them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from operator import eq
from typing import NamedTuple

from cardprob.core.errors import InputError

_MOST_SUGGESTED, _NEAR_BEST = 5, 0.11
_ALIKE, _BEGUN = 0.75, 0.9  # The least likeness of two words, and that of a word to its beginning.
# Unicode does not take these letters apart into a plain one and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"đ": "dj", "æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "ø": "o", "ł": "l", "ı": "i"}
    | dict.fromkeys(map(chr, range(0x300, 0x370)), "")
    | dict.fromkeys("'’`", "")
)
_IN_LATIN = str.maketrans("абвгдезиклмнопрстуфыэ", "abvgdeziklmnoprstufye", "ъь") | str.maketrans(
    {"ж": "zh", "х": "kh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "sch", "ю": "yu", "я": "ya"}
)


class UnknownNameError(InputError):
    """A name that fits no player, or several. The row that holds it may be sound."""

    suggested: tuple[str, ...] = ()


class Name(NamedTuple):
    """In lower case, and without accents."""

    words: tuple[str, ...]
    initials: tuple[str, ...]

    @property
    def key(self) -> str:
        """It is the same for “Del Roso J. L.” and “del Roso J.L”."""
        return " ".join([*self.words, *(f"{initial}." for initial in self.initials)])

    @property
    def is_short(self) -> bool:
        return bool(self.initials) or len(self.words) == 1


@lru_cache(maxsize=2**16)
def parse_name(text: str) -> Name:
    """
    >>> parse_name("Del Roso J.L."), parse_name("Zofia Świderek").words
    (Name(words=('del', 'roso'), initials=('j', 'l')), ('zofia', 'swiderek'))
    """
    plain = unicodedata.normalize("NFKD", text.casefold()).translate(_PLAIN_LETTERS)
    if not re.fullmatch(r"[^\W\d_][\w\s.,‐‑–-]*", plain):  # Such as “1-2”, whose signs all matter.
        return Name(tuple(text.casefold().split()), ())
    parts = re.findall(r"\w+\.?", plain)
    # A lone letter is an initial only at an end of the name: “O Conner C.” has one initial.
    lone = len(parts) > 1 and (len(parts[-1].rstrip(".")) == 1 or "." not in plain)
    words, initials = list[str](), list[str]()
    for place, part in enumerate(parts):
        word = part.rstrip(".")
        is_letter = len(word) == 1 and lone and (place > 0 or len(parts) == 2)
        is_initial = word.isalpha() and (is_letter or (part != word and len(word) <= 4))
        (initials if is_initial and word != "jr" else words).append(word)
    if len(words) > 1 and words[0] == "o" and initials:
        words[:2] = ["".join(words[:2])]
    return Name(tuple(words), tuple(initials)) if words else Name(tuple(initials), ())


def exact_key(name: str) -> str:
    return " ".join(name.casefold().replace("ё", "е").split())


class Roster:
    """The players whom a name may stand for.

    >>> roster = Roster(["Petra Aldren", "Mona Van Torr", "Karin Van Torr"])
    >>> roster.fitting("Aldren P."), roster.fitting("van torr")
    (['Petra Aldren'], ['Mona Van Torr', 'Karin Van Torr'])
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._exact = {exact_key(name): name for name in names}

    def fitting(self, text: str) -> list[str]:
        """Those who fit best, in the roster's order."""
        if exact := self._exact.get(exact_key(text)):
            return [exact]
        wanted = parse_name(text)
        sharing = dict.fromkeys(name for word in wanted.words for name in self._with(word))
        fits = {name: _fit(wanted, parse_name(name)) for name in sharing}
        best = max(fits.values(), default=0)
        return [name for name, fit in fits.items() if fit == best > 0]

    def one(self, text: str) -> str:
        """The only player who fits. Otherwise the error suggests some."""
        if len(fitting := self.fitting(text)) == 1:
            return fitting[0]
        raise self.refusal(text)

    def refusal(self, text: str) -> UnknownNameError:
        """For a name that fits no player, or several."""
        fitting = self.fitting(text)
        suggested = tuple(fitting or self.alike(text))[:_MOST_SUGGESTED]
        names = ", ".join(suggested) + ", …" * (len(fitting) > _MOST_SUGGESTED)
        if fitting:
            cause = InputError("“{name}” fits several players: {list}.", name=text, list=names)
        elif suggested:
            cause = InputError(
                "“{name}” has no rating. Did you mean {list}?", name=text, list=names
            )
        else:
            cause = InputError("“{name}” has no rating.", name=text)
        error = UnknownNameError(cause.template, **cause.facts)
        error.suggested = suggested
        return error

    def alike(self, text: str) -> list[str]:
        """Those with a word that is spelt much like one of the text's, or that begins with it.

        Public files have Latin names, so a Russian word is tried in Latin letters too.
        """
        from difflib import SequenceMatcher, get_close_matches  # It is seldom needed.

        likeness = defaultdict[str, float](float)
        words = parse_name(text).words
        latin = (word.replace("дж", "dj").translate(_IN_LATIN) for word in words)
        for word in filter(None, dict.fromkeys([*words, *latin])):
            begun = [other for other in self._by_word if other.startswith(word)]
            for other in dict.fromkeys(
                [*begun, *get_close_matches(word, self._by_word, 5, _ALIKE)]
            ):
                is_begun = other != word and other.startswith(word)
                ratio = _BEGUN if is_begun else SequenceMatcher(None, word, other).ratio()
                for name in self._with(other):
                    likeness[name] += ratio
        least = max(likeness.values(), default=0) - _NEAR_BEST
        names = (name for name in self._exact.values() if likeness.get(name, -1) >= least)
        return sorted(names, key=lambda name: -round(likeness[name], 1))[:_MOST_SUGGESTED]

    def _with(self, word: str) -> list[str]:
        return self._by_word.get(word, [])

    @cached_property
    def _by_word(self) -> dict[str, list[str]]:
        names = defaultdict(list)
        for name in self._exact.values():
            for word in {*parse_name(name).words}:
                names[word].append(name)
        return dict(sorted(names.items()))


def _fit(wanted: Name, known: Name) -> int:
    """From 0 for another player up to 4 for the same name."""
    if sorted(wanted.words) == sorted(known.words):
        if wanted.initials == known.initials:
            return 4
        return 3 * all(map(_begin_alike, wanted.initials, known.initials))
    if wanted.initials and known.initials:  # One has a double surname in full.
        same_start = all(map(eq, wanted.words, known.words))
        return int(same_start and all(map(_begin_alike, wanted.initials, known.initials)))
    # A name with an initial is the shorter one, whichever of the two was asked for.
    short, full = (known, wanted) if known.initials and not wanted.is_short else (wanted, known)
    if not (place := _place(short.words, full.words)):
        return 0
    is_last = place.stop == len(full.words)
    if not short.initials:
        return 3 if is_last or full.initials else 1
    given = full.words[: place.start] or full.words[place.stop :]
    if not all(map(_begin_alike, short.initials, given)):
        return 0
    return 3 if is_last else 2


def _begin_alike(one: str, other: str) -> bool:
    return one.startswith(other) or other.startswith(one)


def _place(part: tuple[str, ...], whole: tuple[str, ...]) -> slice | None:
    """Where the words last stand together."""
    places = (slice(n, n + len(part)) for n in reversed(range(len(whole))))
    return next((place for place in places if whole[place] == part), None)
