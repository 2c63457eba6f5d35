import re
from collections import Counter

import pytest

from cardprob.core.estimates import Estimate, exactly
from cardprob.preferans import read_hand
from cardprob.preferans.rules.pack import SUITS
from cardprob.wording.preferans.play import PreferansWords
from web.bundle import messages
from web.words import PageWords


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def blanks(text):
    return set(re.findall(r"\{\w+\}|%\(\w+\)\w|%s", text))


def test_every_message_has_its_russian_with_the_same_blanks():
    russian = [m for package in messages.PACKAGES for m in messages.russian(package) if m.id]
    wanted = [m.id for catalogue in messages.in_source().values() for m in catalogue if m.id]
    assert Counter(message.id for message in russian) == Counter(wanted)
    for message in russian:
        assert not message.fuzzy, f"it would not be compiled: {message.id}"
        assert len(forms(message.string)) == (3 if message.pluralizable else 1)
        for text in forms(message.string):
            assert re.search("[а-яА-Я]", text), message.id
            assert blanks(text) == blanks(forms(message.id)[0]), message.id


@pytest.mark.parametrize("package", messages.PACKAGES, ids=lambda package: package.name)
def test_no_message_hides_in_an_f_string_where_babel_cannot_find_it(package):
    known = {message.id for each in messages.PACKAGES for message in messages.russian(each)}
    for path in package.rglob("*.py"):
        for said in re.findall(r"\{[\w.]*say\('([^']*)'", path.read_text(encoding="utf-8")):
            assert said in known, path.name


def test_russian_plurals():
    say_n = PageWords.of("ru").say_n
    said = [say_n("Pick {n} more card.", "Pick {n} more cards.", n) for n in (1, 2, 5, 11)]
    assert [text.split()[-1] for text in said] == ["карту.", "карты.", "карт.", "карт."]


def test_holdings_have_their_russian_names():
    hand = read_hand("Q87.K7..A")
    names = [PreferansWords("ru").holding_name(hand.holding(suit)) for suit in SUITS]
    assert names == ["третья дама", "второй король", "ренонс", "бланковый туз"]


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (exactly(0.5749), "57,5%"),
        (exactly(1), "100%"),
        (exactly(184755 / 184756), ">99,9%"),
        (exactly(1 / 184756), "<0,1%"),
        (Estimate(1, 0.9963, 1), "99–100%"),
        (Estimate(0.06, 0.011, 0.283), "1–29%"),
        (Estimate(0.5, 0.479, 0.51), "50 ± 3%"),
    ],
)
def test_a_chance_is_never_rounded_to_a_certainty_nor_its_margin_down(chance, text):
    assert PageWords.of("ru").percent(chance).replace("\u00a0", " ") == text
