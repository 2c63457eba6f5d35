"""What the preview shows of each tool's link, besides the hand in its picker."""

from cardprob.preferans import Game
from web.pages.caption import Caption, Captions
from web.pages.preferans.base import PreferansPage


def captions(language: str) -> Captions:
    words = PreferansPage.of(language)
    say = words.say
    known = Caption("given", say("What is known"))
    seat = Caption("seat", say("Seat"), names={str(seat): str(seat) for seat in (1, 2, 3)})
    return {
        "bidding": [seat, known],
        "advice": [known],
        "layouts": [known, Caption("event", say("The chance of an event"))],
        "deal": [
            *(
                Caption(name, words.player(player), "♠♣♦♥")
                for player, name in enumerate(("declarer", "left", "right"))
            ),
            Caption("game", say("Game"), names={str(game): words.game(game) for game in Game}),
            seat,
            Caption("play", say("Cards already played"), "cards"),
        ],
        "holdings": [
            Caption("holding", say("A holding"), "ranks"),
            Caption("versus", say("Another, to compare"), "ranks"),
        ],
        "talon": [Caption("wanted", say("The cards you hope for"), "♠♣♦♥")],
        "tables": [
            Caption("missing", say("Cards missing in each suit")),
            Caption("vacant", say("Vacant places")),
        ],
    }
