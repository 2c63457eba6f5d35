import pytest

COMMAND = "all-pass A97.AJ8.Q8.K7 --deals 300"


def test_the_chances_as_json(facts):
    found = facts(f"{COMMAND} --seat 2")
    assert sum(found["chances"]) == pytest.approx(1)
    assert found["mean"] == pytest.approx(sum(n * p for n, p in enumerate(found["chances"])))
    assert found["mean"] == found["means"][1]
    assert sum(found["means"]) == pytest.approx(10)
    assert (found["cards"], found["exact"], found["deals"]) == ([], False, 300)


def test_the_price_of_a_trick_multiplies_the_whists(facts):
    found = facts(f"{COMMAND} --seat 2 --trick-price 3")
    # A trick costs 30 whists against the mean. Pool points for no trick account for the rest.
    assert found["whists"] == pytest.approx(30 * (10 / 3 - found["mean"]), abs=4)


def test_the_card_to_play_in_russian(cardprob):
    status, out, err = cardprob(f"{COMMAND} --seat 3 --talon 7т --play 'Дт 9т' --lang ru")
    assert (status, err) == (0, "")
    assert "Кладите ♣В." in out
    assert "Каждый расклад доигрывает нейросеть" in out


@pytest.mark.parametrize("talon", ["'Ks 7d'", "K..7.", "♠K,♦7", "'Кп 7б'"])
def test_the_talon_is_read_from_left_to_right(cardprob, talon):
    out = cardprob(f"{COMMAND} --seat 1 --talon {talon} --play 'As Qs Js' --deals 20")[1]
    assert "The talon shows ♠K, then ♦7." in out


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("--talon As", "♠A is your own card"),
        ("--talon Ks --rules rostov", "stays closed"),
        ("--play As", "suit of trick 1"),
        ("--talon Ks --play 8d", "♦8 cannot be played as card 1"),
        ("--deals 0", "--deals"),
    ],
)
def test_bad_input_names_its_cause(cardprob, more, cause):
    status, out, err = cardprob(f"{COMMAND} --seat 1 {more}")
    assert (status, out) == (2, "")
    assert cause in err


def test_a_sampled_chance_has_its_margin(facts):
    found = facts(f"{COMMAND} --seat 1 --talon Ks")
    chance, margin = max(zip(found["chances"], found["margins"]["chances"], strict=True))
    assert margin == pytest.approx(1.96 * (chance * (1 - chance) / 300) ** 0.5, rel=0.1)
    assert found["margins"]["means"][0] == pytest.approx(found["mean_margin"])
    assert found["cards"][0]["margins"]["mean"] == pytest.approx(found["mean_margin"])
