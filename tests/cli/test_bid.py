import pytest


@pytest.mark.slow
def test_bids_as_json(facts):
    found = facts("bid AKQJT987.AK.. --seat 1 --bid 10s --within 1")
    bids = {row["bid"]: row for row in found["bids"]}
    assert [*bids][:2] + [*bids][14:17] == ["6s", "6c", "8nt", "misere", "9s"]
    assert bids["10s"]["whists"] == pytest.approx(200 / 3, abs=0.1)
    assert 0 < bids["10s"]["margin"] <= 1
    assert len(found["talons"]) == 231
    assert found["talons"][-1]["talon"] == "...87"


@pytest.mark.slow
def test_a_misere_in_russian(cardprob):
    status, out, err = cardprob("bid ТКДВ10987; К7; -; - --seat 2 --bid мизер --within 9 --lang ru")
    assert (status, err) == (0, "")
    assert "мизер очищают 6 карт: ♣9 ♣8 ♦8 ♦7 ♥8 ♥7. Шанс купить хотя бы одну — 48,1%." in out


@pytest.mark.slow
def test_conceding_is_the_verdict_or_a_hint(cardprob):
    command = "advise AKJ98.K87.Q87.7 --seat 2 --bid 7h --open"
    assert "conceding three down, that is cheaper: −80.00" in cardprob(command)[1]
    assert "Concede 7♥ three down, without play: −80.00" in cardprob(command + " --concede")[1]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("AKJ98.K87.Q87.7 --seat 2", "12"),
        ("AKJ98.K87.Q7. (7h 8h) --seat 2", "before the discard"),
        ("AKJ98.K87.Q7. --seat 2 --within 0", "at least 0.2"),
        ("AKJ98.K87.Q7. --seat 2 --within soon", "not a number"),
        ("AKJ98.K87.Q7. --seat 2 --bid 5s", "six to ten"),
        ("AKJ98.K87.Q7. --seat 3 --auction 6h,6s", "6♠ does not beat 6♥"),
        ("AKJ98.K87.Q7. --seat 3 --auction 6h", "turn of hand 2"),
    ],
)
def test_bad_input_names_its_cause(cardprob, command, cause):
    status, out, err = cardprob("bid " + command)
    assert (status, out) == (2, "")
    assert cause in err


@pytest.mark.slow
def test_a_house_that_starts_at_seven_lifts_the_advices_bid(cardprob, facts):
    command = "advise AKQJT987.AK.87. --seat 1 --bids-from-seven"
    found = facts(command)
    assert found["bid"] == "7s"
    assert not any(choice["contract"][0] == "6" for choice in found["choices"])
    assert "starts at 7♠" in cardprob(command + " --bid 6h")[2]


@pytest.mark.slow
def test_the_call_as_json(facts):
    found = facts("bid AKQJT987.AK.. --seat 3 --auction 'пас пас' --bids-from-seven --within 9")
    assert (found["call"], found["up_to"], found["bid"]) == ("7s", "7s", "7s")
    assert (found["calls"][0]["wins"], found["calls"][0]["margins"]["wins"]) == (1, 0)
    assert found["bids"][0]["whists"] == pytest.approx(200 / 3)
    # The pass blends the network's opinion with the deals, and its sequel has the deals alone.
    passing, sequel = found["pass"], found["pass"]["all_pass"]
    assert sequel["chance"] == 1
    assert sequel["whists"] == pytest.approx(passing["whists"], abs=passing["margin"])
    assert found["pass"]["defending"] is None


@pytest.mark.slow
def test_the_talons_and_outs_are_exact_until_somebody_has_called(facts):
    command = "bid AKQJT987.K7.. --bid misere --within 9"
    unheard, heard = facts(f"{command} --seat 1"), facts(f"{command} --seat 2 --auction pass")
    assert unheard["outs"]["margins"] == {"chance": 0, "clean": 0}
    assert min(heard["outs"]["margins"].values()) > 0
    assert {talon["margins"]["chance"] for talon in unheard["talons"]} == {0}
    assert min(talon["margins"]["chance"] for talon in heard["talons"]) > 0
    assert all(call["margins"]["wins"] > 0 for call in heard["calls"] if 0 < call["wins"] < 1)
