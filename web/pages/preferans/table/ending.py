"""An ending with open cards. It has fewer than ten cards a hand, and so no record."""

from dataclasses import dataclass, replace

from cardprob.core.cards import Card
from cardprob.preferans import Deal, Seat
from cardprob.wording.preferans.deal import capitalised
from web.pages.preferans.base import PreferansPage
from web.pages.preferans.felt.hints import Hint
from web.pages.preferans.felt.scene import Cards, Place, Scene, Step, in_rows

_TRICK = len(Seat)  # Cards.


@dataclass(frozen=True)
class Ending:
    """`deal` has the cards played so far, of which the first `at` are shown."""

    deal: Deal
    at: int

    @property
    def moment(self) -> Deal:
        return replace(self.deal, played=self.deal.played[: self.at])

    def going_to(self, cards: int) -> "Ending":
        return replace(self, at=min(max(cards, 0), len(self.deal.played)))

    def after(self, card: Card) -> "Ending":
        is_next = self.deal.played[self.at :][:1] == (card,)
        return Ending(self.deal if is_next else self.moment.after(card), self.at + 1)

    def scene(self, words: PreferansPage, hint: Hint) -> Scene:
        deal = self.moment
        shown, is_taken = deal.table or deal.played[-_TRICK:], not deal.table
        places = [
            Place(
                capitalised(words.player(player)),
                "" if player else words.game(deal.game),
                deal.winners.count(player),
                deal.left_in_hand[player],
                0,
                player == deal.turn and bool(deal.legal),
                next((card for card in shown if card in hand), None),
                is_taken and deal.winners[-1:] == (player,),
                next((n for n, card in enumerate(shown) if card in hand), 0),
            )
            for player, hand in enumerate(deal.hands)
        ]
        caption = words.say("The cards of: {player}", player=places[deal.turn].name)
        rows = in_rows(deal.hands[deal.turn], deal.played)
        pad = Cards("hand", caption, rows, deal.legal, is_readers=not deal.turn)
        return Scene(places, pad, hint, trick=(self.at + _TRICK - 1) // _TRICK)

    def steps(self, words: PreferansPage) -> list[Step]:
        return [Step(words.card(card), not n % _TRICK) for n, card in enumerate(self.deal.played)]
