"""`whist`, `play`, `review`, and the hidden misère."""

import json

import pytest

DEFENDER = "K8.AJ97.KT8.8 --declarer 1 --talon ...A7 --contract 6s --deals 8"
HANDS = "first: AQ97.KQ8.A.J9\nsecond: K8.AJ97.KT8.8\nthird: JT.T.QJ97.KQT\n"
LAY_DOWN = "1: AKQJT987.AK..\n2: .QJT987.AKQJ.\n3: ..T987.AKQJT9\ndeclarer: 1\ndiscard: ...87\n"


def test_the_calls_come_best_first(facts):
    found = facts(f"whist {DEFENDER} --seat 3 --partner пас")
    assert sorted(call["call"] for call in found["calls"]) == ["half", "pass", "whist"]
    worths = [call["whists"] for call in found["calls"]]
    assert worths == sorted(worths, reverse=True)
    assert (len(found["chances"]), sum(found["chances"])) == (11, pytest.approx(1))


def test_each_sampled_chance_has_its_margin(facts):
    found = facts(f"whist {DEFENDER} --seat 2")
    margins = found["margins"]
    assert (found["chances"][0], margins["chances"][0] > 0) == (0, True)
    assert min(margins["down"], margins["short"]) > 0
    assert len(margins["trumps"]) == len(found["trumps"])
    assert margins["holds"].keys() == found["holds"].keys()


def test_equal_cards_are_each_listed(facts):
    found = facts(f"play {DEFENDER} --seat 2 --partner-cards JT.T.QJ97.KQT --play 'As 8s'")
    assert [(card["card"], card["equal"]) for card in found["cards"]] == [
        ("Ts", "J..."),
        ("Js", "T..."),
    ]


def test_a_card_of_the_open_partner_is_called_his(cardprob):
    out = cardprob(f"play {DEFENDER} --seat 2 --partner-cards JT.T.QJ97.KQT --play 'As 8s'")[1]
    assert "Play your partner’s ♠J/10." in out


def test_declarer_may_give_his_cards_in_any_of_the_usual_ways(facts):
    rest = "--seat 1 --declarer 1 --contract 10s --deals 8 --play 'As 7c 7d'"
    hands = [
        "AKQJT987.AK.. --discard ...87",
        "'AKQJT987.AK..(...87)'",
        "KQJT987.AK..87 --discard ...87",
    ]
    hands.append("AKQJT987.A..8 --talon 'Kc 7h' --discard ...87")
    first, *others = (facts(f"play {hand} {rest}")["cards"] for hand in hands)
    assert others == [first] * 3


def test_an_impossible_card_is_refused_in_russian(cardprob):
    status, _, err = cardprob(f"play {DEFENDER} --seat 2 --play 'Тп 7т' --lang ru")
    assert (status, "должна класть в масть" in err) == (2, True)


def test_a_file_is_reviewed_deal_by_deal(facts, tmp_path):
    text = f"{LAY_DOWN}contract: 10s\nplay: As\n---\n{HANDS}declarer: 1"
    (path := tmp_path / "evening.txt").write_text(text, encoding="utf-16")
    first, second = facts(f"review '{path}'")["deals"]
    assert [(each["kind"], each["cost"]) for each in first["decisions"]] == [
        ("declaration", 0),
        ("card", 0),
    ]
    assert (second["decisions"], second["score"]) == ([], None)
    alone = facts(f"review '{path}' --deal 2")
    assert len(alone.pop("players")) == 3
    assert alone == second


def test_the_score_of_an_all_pass_has_its_entries(facts, tmp_path):
    text = "auction: pass pass pass\ntricks: 0 4 6"
    (path := tmp_path / "deal.txt").write_text(text, encoding="utf-8")
    score = facts(f"review '{path}'")["score"]
    assert (score["pool"], score["mountain"], score["whists"]) == ([1, 0, 0], [0, 4, 6], [0, 0, 0])
    assert (score["tricks"], score["net"]) == ([0, 4, 6], [40, -10, -30])


def test_an_act_of_an_unknown_hand_is_not_judged(cardprob, facts, tmp_path):
    text = "first: ?\nsecond: K8.AJ97.KT8.8\nthird: ?\nauction: 6s"
    (path := tmp_path / "deal.txt").write_text(text, encoding="utf-8")
    (decision,) = facts(f"review '{path}'")["decisions"]
    assert (decision["made"], decision["best"], decision["cost"]) == ("6s", None, None)
    assert "? marks an act" in cardprob(f"review '{path}'")[1]


def test_a_broken_record_is_refused_at_its_line(cardprob, tmp_path):
    (path := tmp_path / "deal.txt").write_text(f"{LAY_DOWN}contract: 5s", encoding="utf-8")
    status, _, err = cardprob(f"review '{path}'")
    assert (status, "Line 6: " in err) == (2, True)


def test_a_misere_has_its_mix_unless_the_cards_are_open(facts):
    command = "advise J7.J7.A.KQJT987 --seat 2 --bid misere"
    assert [each["share"] for each in facts(command)["hidden"]["mix"]] == [0.5, 0.5]
    assert "hidden" not in facts(f"{command} --open")


def test_the_review_names_a_bad_deal_and_goes_on(cardprob, tmp_path):
    (file := tmp_path / "evening.txt").write_text(f"{HANDS}talon: As Ks\n---\n{HANDS}")
    status, out, err = cardprob(f"review '{file}' --json")
    assert (status, len(json.loads(out)["deals"]), json.loads(out)["skipped"][0]["deal"]) == (
        0,
        1,
        1,
    )
    assert "Deal 1 is skipped. Line 4" in err
