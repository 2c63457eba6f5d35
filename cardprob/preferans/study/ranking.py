"""Any decision's choices in one form, best first, from what its player can know."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby

from cardprob.core.estimates import exactly
from cardprob.core.jobs import Job, converted
from cardprob.preferans.rules.acts import Act, Declaration, Kind
from cardprob.preferans.engine.all_pass import AllPass, rank_cards
from cardprob.preferans.engine.bidding import CallAdvice, rank_calls
from cardprob.preferans.rules.contracts import Contract
from cardprob.preferans.study.declaring import ranked_declarations
from cardprob.preferans.engine.situation import Situation
from cardprob.preferans.engine.unseen.cards import cards_in, legal_groups
from cardprob.preferans.engine.unseen.trials import Worth, as_loss
from cardprob.preferans.engine.unseen.whists import whists_in
from cardprob.preferans.rules.whisting import has_choice, open_whists

Ranking = tuple[Worth[tuple[Act, ...]], ...]  # A choice is one act, or several equal cards.

_LAYOUTS_A_DEAL, _ALL_PASSES_A_DEAL = 2, 16  # They take about as long as a deal that is solved.


def kind_in(situation: Situation) -> Kind:
    rules, contract = situation.rules, situation.contract
    if not situation.won:
        return Kind.CARD if situation.is_all_pass else Kind.CALL
    if not contract:
        return Kind.DECLARATION
    speaks = has_choice(rules, contract) and open_whists(rules, contract, situation.whists)
    return Kind.WHIST if speaks else Kind.CARD


def is_forced(situation: Situation) -> bool:
    kind = kind_in(situation)
    if kind is Kind.CALL:
        return not situation.auction.open_bids
    return kind is Kind.CARD and len(legal_groups(situation)) == 1


def ranking(situation: Situation, deals: int, made: Act = None) -> Job[Ranking]:
    """From about so many deals. A call or a declaration that is `made` is sure to be listed."""
    kind = kind_in(situation)
    if kind is Kind.CALL:
        also = made if isinstance(made, Contract) else None
        return converted(rank_calls(situation, deals=deals, also=also), _of_calls)
    if kind is Kind.DECLARATION:
        declared = made if isinstance(made, Declaration) else None
        job = Job(partial(ranked_declarations, situation, declared, _LAYOUTS_A_DEAL * deals))
        return converted(job, _singly)
    if kind is Kind.WHIST:
        return converted(whists_in(situation, deals), lambda answer: _singly(answer.calls))
    if situation.is_all_pass:
        return converted(rank_cards(situation, deals=_ALL_PASSES_A_DEAL * deals), _of_all_pass)
    return converted(cards_in(situation, deals), lambda answer: answer.cards)


def worth_of(ranked: Ranking, act: Act) -> Worth[tuple[Act, ...]]:
    return next(worth for worth in ranked if act in worth.choice)


def _singly(worths: Iterable[Worth[Act]]) -> Ranking:
    return tuple(Worth((choice,), whists, loss) for choice, whists, loss in worths)


def _of_calls(advice: CallAdvice) -> Ranking:
    best, *others = (Worth(worth.call, worth.whists, as_loss(worth.loss)) for worth in advice.calls)
    return _singly([best._replace(loss=exactly(0)), *others])


def _of_all_pass(answer: AllPass) -> Ranking:
    equals = groupby(answer.cards, lambda worth: (worth.card.suit, worth.whists, worth.loss))
    return tuple(
        Worth(tuple(worth.card for worth in same), whists, as_loss(loss))
        for (_, whists, loss), same in equals
    )
