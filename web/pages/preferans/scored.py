"""A tool whose answer is in whists, and so depends on the house rules."""

from cardprob.core.jobs import Answer
from cardprob.preferans import Contract, Rules
from cardprob.preferans.rules import BIDS, BY_CONVENTION, CONVENTIONS, convention_of, lowest_bid
from cardprob.preferans.solver import trained
from cardprob.wording.preferans.play import option_names
from web.pages.preferans.base import PreferansTool
from web.pages.preferans.remembered import RULES, rules_in
from web.pages.tool import Question

_USUAL_PRICES = (1, 2, 3, 4, 5, 6, 8, 12, 16)  # A link may name another.


class ScoredTool(PreferansTool[Question, Answer]):
    """A subclass has `RULES` among its `settings`, and among what is `shared`."""

    @classmethod
    def warm_up(cls) -> None:
        trained()

    @property
    def rules(self) -> Rules:
        return rules_in(self.values)

    @property
    def open_bids(self) -> tuple[Contract, ...]:
        return BIDS[BIDS.index(lowest_bid(self.rules)) :]

    @property
    def bid(self) -> Contract:
        """The one chosen, or the lowest while the house rules shut that one out."""
        chosen: Contract = self.setting("bid")
        return chosen if chosen in self.open_bids else self.open_bids[0]

    def act(self, name: str, value: str) -> None:
        super().act(name, value)
        if name == "rules":  # A convention brings its own kind of whist and of all-pass.
            self.values |= dict.fromkeys(BY_CONVENTION, "")
        if name in RULES:
            self.host.memory.keep_rules(self.values)

    def rules_form(self, *, stakes: bool = True) -> str:
        """Without `stakes` it leaves out what a score sheet sets for each deal."""
        words, rules = self.words, self.rules
        effective = {**vars(rules), **convention_of(rules)._asdict()}
        return self.render(
            "rules.html",
            rules=rules,
            stakes=stakes,
            price=effective["trick_price"],
            prices=sorted({*_USUAL_PRICES, effective["trick_price"]}),
            conventions=[(name, words.convention(name)) for name in CONVENTIONS],
            options=[(name, label, effective[name]) for name, label in option_names(words).items()],
        )
