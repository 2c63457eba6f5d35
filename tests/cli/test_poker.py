import pytest

GAME = "poker"


def test_equity(facts, cardprob):
    found = facts("equity Kd9s Kc8h --board Ks5d5c")
    assert found["exact"]
    shares = [found["players"][0][key] for key in ("win", "tie", "equity")]
    assert shares == pytest.approx([337 / 990, 539 / 990, 1213 / 1980])
    assert len(found["next_card"]) == 45
    assert "61.26%  34.04%  54.44%" in cardprob("equity Kd9s Kc8h --board Ks5d5c")[1]
    omaha = facts("equity AhKh7c2d QsQdJc9c --board Qh8h3s --dead 4h5h --omaha")
    assert omaha["players"][0]["win"] == pytest.approx(172 / 741)


def test_sampled_equity_has_a_margin_for_each_figure(facts):
    command = "equity AhKh 22+ 'top 40%' 'top 60%' --board Jc7h2h"
    sampled, exact = facts(command), facts("equity AhKh QQ --board Jc7h2h")
    assert min(sampled["players"][0]["margins"][key] for key in ("win", "tie")) > 0
    # One card comes in few of the deals, so it is known less well than the whole.
    assert sampled["margins"]["next_card"]["9s"][0] > 3 * sampled["players"][0]["margin"] > 0
    assert exact["margins"]["next_card"]["9s"] == [0, 0]


def test_a_range_and_an_action(facts):
    assert facts("range QQ+,AK --dead AhAdKs")["combinations"] == 16
    after = facts(
        "range 99,QJo --board Ks9h4h --hand AsAd --action three_of_a_kind:100,gutshot:25"
    )["after"]
    assert (after["probability"], after["make_up"]["gutshot"]) == (6 / 15, 3)


def test_hands(facts):
    assert facts("hand Ah4c 2d3s5cKh9d")["cards"] == ["5c", "4c", "3s", "2d", "Ah"]
    assert sum(facts("categories")["7"].values()) == 133_784_560


def test_money(facts):
    assert facts("outs 6h5h AhJh9c2s")["probability"] == 9 / 46
    assert facts("draw 9")["probability"] == 378 / 1081
    assert facts("decide 100 20 --with-bet")["equity_to_call"] == 1 / 6
    assert facts("decide 100 20")["equity_to_call"] == 1 / 7
    for odds in ("1.5", "+150", "3/2"):
        assert facts(f"kelly 50 {odds}")["stake"] == pytest.approx(1 / 6)
    assert facts("kelly 70 -200")["stake"] == pytest.approx(0.1)
    assert facts("kelly 0,4 2")["stake"] == pytest.approx(0.1)
    assert facts("ruin 2000 --win-rate 5 --deviation 80")["ever"] == pytest.approx(0.0439369336)


def test_sums_may_have_units(facts):
    assert facts("decide $1,000 200$ --implied 1k") == facts("decide 1000 200 --implied 1000")
    ruin = facts("ruin 2000bb --win-rate 5bb/100 --deviation 80bb --hands 100")
    assert ruin["ever"] == pytest.approx(0.0439369336)


def test_a_decision_begins_with_call_or_fold(cardprob):
    assert cardprob("decide 60 40 --equity 25")[1].startswith("Fold: a call loses 5 on average.\n")
    assert cardprob("decide 60 40 --equity 50")[1].startswith("Call: it wins 30 on average.\n")
    assert cardprob("decide 60 40")[1].startswith("Calling 40")
    assert "our hand never wins" in cardprob("decide 60 40")[1]


def test_a_decision_from_the_cards(cardprob, facts):
    royal = facts("decide 100 50 --hand AhKh --board QhJhTh")
    assert (royal["equity"], royal["chance"], royal["values"]["call"]) == (1, 1, 150)
    spot = "decide 100 50 --hand 6h5h --board AhJh9c --against JJ+,AK"
    share = facts("equity 6h5h JJ+,AK --board AhJh9c")["players"][0]["equity"]
    assert facts(spot)["chance"] < facts(spot)["equity"] == share
    assert facts(spot + " --all-in")["chance"] == share
    dead = cardprob("decide 100 50 --hand 3c2d --board AhKsQd9c7s --against AA")[1]
    assert dead.startswith("Fold: a call loses 50 on average.\n")


def test_a_point_that_may_mark_thousands_is_refused(cardprob):
    status, _, err = cardprob("ruin 2.000 --win-rate 5 --deviation 80")
    assert status == 2
    assert "“2.000” the point may mark thousands" in err


def test_a_weight_that_was_rounded_down_is_pointed_out(cardprob):
    status, _, err = cardprob("range 'Tc9d: 1.005'")
    assert (status, "read as 1: Tc9d:1.005" in err) == (0, True)


@pytest.mark.parametrize(
    "command",
    [
        "range JTs+",
        "equity AA JTs+ --board 2c3d7h8s9d",
        "decide 10 5 --hand AsAd --board 2c3d7h8s9d --against JTs+",
        "solve river AA JTs+ --board 2c3d7h8s9d",
    ],
)
def test_the_reading_of_connectors_with_a_plus_is_named(cardprob, command):
    status, _, err = cardprob(command)
    assert (status, "read as JTs. Some programs read it as AKs-JTs" in err) == (0, True)


def test_solve(facts):
    kuhn = facts("solve kuhn --line b1")
    assert kuhn["value"] == pytest.approx(-1 / 18, abs=0.001)
    assert (kuhn["player"], kuhn["actions"]) == (2, ["f", "c"])
    assert kuhn["strategy"]["Q"] == pytest.approx([2 / 3, 1 / 3], abs=0.01)
    river = "solve river AA,65s,53 QQ --board Ks9h4d2c7s --stack 100 --sizes 100 --within 0.02"
    assert facts(f"{river} --fix b100-c=QQ")["gain"] == pytest.approx(50 * 6 / 26, abs=0.1)


def test_a_point_of_a_solution(facts, cardprob):
    spot = "solve river AA,65s,53 QQ --board Ks9h4d2c7s --stack 100 --sizes 100 --within 0.02"
    bet, called = facts(f"{spot} --line 'bet 100'"), facts(f"{spot} --line b100-c")
    assert (bet["pot"], bet["to_call"], bet["stacks"]) == (200, 100, [0, 100])
    # Six aces and three bluffs of 26 hands bet, and a call is then worth just what a fold is.
    assert (bet["chance"], *bet["worth"]) == pytest.approx((9 / 26, 200, 0), abs=0.3)
    assert (called["player"], called["stacks"], called["pot"]) == (None, [0, 0], 300)
    text = cardprob(f"{spot} --line b100")[1]
    assert text.startswith("Bet 100 (all in)\nPlayer 2 most often plays")
    assert "The pot is 200. A call costs 100." in text
    assert facts("solve kuhn")["stacks"] is None


def test_solve_from_the_turn(facts, cardprob):
    spot = "solve turn AA,QJs KQs --board Ks9h4d2c --sizes 100 --bets 1 --within 2"
    found = facts(f"{spot} --line 'x x 10♥ b33,5'")
    assert (found["player"], found["actions"], len(found["strategy"])) == (2, ["f", "c"], 3)
    found = facts(f"{spot} --card-buckets 1 --line x-x-Th")
    assert found["solved_again"]["after"] < found["solved_again"]["before"]
    assert "other sizes too: Bet 70." in cardprob(f"{spot} --line b70")[1]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("equity QhJh Qh2c", "Q♥ appears twice"),
        ("equity AA AA AA --lang ru", "несовместимы"),
        ("range AK-Q9", "“AK-Q9”"),
        ("range AA --action top_pair:50", "needs 3 cards"),
        ("draw 50", "do not fit"),
        ("decide 10 20 --with-bet", "cannot be smaller"),
        ("decide 10 20 --hand AhKh --equity 30", "not both"),
        ("decide 10 20 --board AhKh2c", "with --hand"),
        ("decide 10 20 --hand AhKh --board 2c3c", "needs 3 cards"),
        ("decide 10 20 --hand AhKh --board Ah2c3c", "appears twice"),
        ("solve river AA KK --pot $9 --limit 2bb", "different units"),
        ("solve river AA", "two ranges"),
        ("solve turn AA KK --board 2c3d7h", "needs 4 cards"),
        ("solve turn AA KK --board 2c3d7h9s --line x-x", "Name it, as in x-x-"),
        ("solve turn AA KK --board 2c3d7h9s --line x-x-9s", "cannot be “9s”"),
        ("solve turn AA KK --board 2c3d7h9s --line b50-r70", "least is 100, and the most 200"),
        ("solve turn AA KK --board 2c3d7h9s --line b7 --limit 20", "one size"),
        ("solve turn AA KK --board 2c3d7h9s --card-buckets 99", "from 1 to 24"),
        ("solve river AA KK --card-buckets 9", "grouped only from the turn"),
        ("solve kuhn --line b7", "no line “b7”"),
        ("solve kuhn --fix 'b1;b1-c'", "exactly one player"),
    ],
)
def test_bad_input(cardprob, command, cause):
    status, out, err = cardprob(command)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
