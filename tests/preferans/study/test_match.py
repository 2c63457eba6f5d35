"""A duplicate match: its texts, and the standings that are made from them."""

import textwrap
from functools import cache

import numpy as np
import pytest

from cardprob.core.errors import InputError
from cardprob.core.jobs import single
from cardprob.preferans import (
    Match,
    Rules,
    State,
    choose_act,
    match_par,
    match_standings,
    write_act,
    write_result,
)
from cardprob.preferans.engine import engine_version, opponents
from cardprob.preferans.engine.network.weights import Network
from cardprob.preferans.study import tickets

MATCH = Match(7, deals=2)


@cache
def deals_of(way, match=MATCH, rogue=False):
    """He always makes the legal act in this place. A `rogue` engine does the same."""
    deals = []
    for number, seat in match.boards:
        deal = State.dealt(number, match.rules)
        while deal.turn:
            acts = deal.legal_acts()
            if deal.turn.seat is seat or rogue or not acts[1:]:
                deal = deal.after(acts[way % len(acts)])
            else:
                deal = deal.after(choose_act(deal, match.strength, seed=number).result().act)
        deals.append(deal)
    return deals


def text_of(name, way=0, match=MATCH):
    return write_result(match, name, deals_of(way, match))


def faults(standings):
    return [(each.number, each.name, str(each.fault)) for each in standings.rejected]


@pytest.mark.pyodide
def test_the_standings_have_each_players_own_whists():
    par = match_par(MATCH).result()
    texts = text_of("Anna"), text_of("Борис {2}", 1), text_of("Vera")
    standings = match_standings("".join([*texts, write_result(MATCH, "Twin", par.deals)])).result()
    totals = {entry.name: entry.total for entry in standings.entries}
    assert totals["Борис {2}"] == pytest.approx(
        deals_of(1)[0].score.net[0] + deals_of(1)[1].score.net[2]
    )
    assert totals["Twin"] == pytest.approx(standings.par.total)
    assert [*totals.values()] == sorted(totals.values(), reverse=True)
    places = {entry.name: entry.place for entry in standings.entries}
    assert places["Anna"] == places["Vera"]
    assert (standings.match, standings.rejected) == (MATCH, ())


@pytest.mark.parametrize(
    "match",
    [Match(8, 2, Rules("rostov", 4, concede=True), "beginner"), Match(9, 1, strength="master")],
)
def test_other_rules_and_opponents(match):
    standings = match_standings(text_of("Anna", 1, match)).result()
    assert standings.entries[0].nets == match.nets(deals_of(1, match))


@pytest.mark.parametrize(
    "passed",
    [
        lambda text: "\n".join(f"> > {line}" for line in textwrap.wrap(text, 7)),
        lambda text: f"Anna {{wrote}}:\r\n[quote]{text.replace(' ', '<br>&nbsp;')}[/quote] Bravo!",
        lambda text: f"**{text.lower()}**".replace(" ", "\u200b\xa0"),
        lambda text: text.replace("{", ""),
        lambda text: text.replace("-", "+").replace("Anna", "Zoya").encode("utf-16"),
    ],
)
def test_a_text_survives_a_chat(passed):
    text = text_of("Anna")
    assert [*tickets.read_tickets(text)]
    assert match_standings(passed(text)).result() == match_standings(text).result()


def test_each_bad_text_is_named_and_spoils_no_other(monkeypatch):
    good = text_of("Anna")
    with monkeypatch.context() as patch:
        patch.setattr(tickets, "engine_version", lambda: "0123abcd")
        older = text_of("Old")
    sound = text_of("Damaged")
    texts = [
        write_result(MATCH, "Rogue", deals_of(1, rogue=True)),
        text_of("Cut")[:-12],
        good,
        text_of("Other", match=Match(8, 1)),
        text_of("Short", match=Match(7, 1)),
        older,
        sound[:-8] + "AB"[sound[-8] == "A"] + sound[-7:],
        write_result(MATCH, "Slow", deals_of(0)[:1]),
        good,
        text_of("ANNA", 1),
        good.replace("cardprob1", "cardprob2"),
    ]
    standings = match_standings("\n".join(texts)).result()
    assert [entry.name for entry in standings.entries] == ["Anna"]
    causes = {
        "Rogue": "is not the one that the engine makes",
        "Cut": "damaged or cut short",
        "Other": "another match, number 8",
        "Short": "other rules, opponents or number of deals",
        "Old": f"engine 0123abcd, and this is engine {engine_version()}",
        "Damaged": "damaged or cut short",
        "Slow": "are 1 of 2",
    }
    wanted = [*causes.items(), ("Anna", "a copy"), ("ANNA", "only the first"), ("Anna", "newer")]
    assert [number for number, _, _ in faults(standings)] == [1, 2, *range(4, 12)]
    for (_, name, fault), (whose, cause) in zip(faults(standings), wanted, strict=True):
        assert (name, cause in fault) == (whose, True), fault


def test_the_organiser_may_name_the_match():
    standings = match_standings(text_of("Anna"), Match(8, 2)).result()
    assert faults(standings) == [(1, "Anna", "It is from another match, number 7.")]
    with pytest.raises(InputError, match="no result here"):
        match_standings("Good game!")


def test_only_the_matchs_own_finished_deals_are_written():
    first, second = deals_of(0)
    with pytest.raises(InputError, match="Deal 1 is not that of this match"):
        write_result(MATCH, "Anna", [second])
    with pytest.raises(InputError, match="Deal 2 has not been played"):
        write_result(MATCH, "Anna", [first, second.until(2)])


@pytest.mark.pyodide
def test_version_1_is_always_read_the_same():
    (ticket,) = tickets.read_tickets(
        "{cardprob1: 2CINBPORR4FDOCRR BJZG643UN53CYIBT EBYGYYLZMVZHGCTD NR2WECRQGEZDGYLC "
        "MNSAUMIKBLVC7EIP QYENCEZY4LZA}"
    )
    (deal,) = ticket.deals()
    assert ticket[:4] == ("Аня", Match(7, 1, Rules("rostov")), "0123abcd", 1)
    assert " ".join(map(write_act, deal.acts)) == (
        "6c misere pass 9s pass 9s .A..8 whist pass open Ts 9s Js 7h Th Qh Kh Ah 9h Jd Qd"
        " 8d 9c 8c Qc 7d Ad Td Jc Tc 7s Kd Qs Ks 7c As Kc 9d 8s Jh"
    )


def with_rounding(monkeypatch, size):
    """The network as another device might compute it."""
    exact, rng = Network.__call__, np.random.default_rng(0)

    def rounded(network, seen):
        outputs = exact(network, seen)
        noise = rng.uniform(-size, size, outputs.worths.shape).astype(np.float32)
        return outputs._replace(worths=outputs.worths + noise)

    monkeypatch.setattr(Network, "__call__", rounded)


@pytest.mark.parametrize("strength", ["club", "beginner"])
def test_the_last_digits_do_not_change_the_engines_acts(monkeypatch, strength):
    match = Match(11, 4, strength=strength)
    here = match_par(match).result()
    with_rounding(monkeypatch, 1e-6)
    assert match_par(match).result() == here


def test_an_act_on_the_edge_of_a_tie_is_accepted_either_way(monkeypatch):
    deal = State.dealt(1)
    thought = opponents.opinion(opponents.InfoSet.of(deal))
    by_act = {each.equals[0]: each for each in thought.candidates}
    passing, bidding = by_act[None], by_act[deal.legal_acts()[1]]

    def accepted(gap):
        candidates = [bidding._replace(gain=0), passing._replace(gain=-gap * thought.stake)]
        monkeypatch.setattr(opponents, "opinion", lambda _: thought._replace(candidates=candidates))
        return [single(Checking(deal, act)).result()[0] for act in deal.legal_acts()[:2]]

    assert [*map(accepted, (0, 1.9e-4, 2.1e-4, 1e-3))] == [
        [True, False],
        *[[True, True]] * 2,
        [False, True],
    ]


class Checking:
    def __init__(self, deal, act):
        self.deal, self.act = deal, act

    def steps(self):
        return [(yield from opponents.may_choose(self.deal, self.act, opponents.Strength.CLUB, 0))]
