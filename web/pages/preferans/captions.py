"""What the preview shows of each tool's link, besides the hand in its picker."""

from cardprob.preferans import Game, Seat
from cardprob.preferans.rules.contracts import BIDS
from cardprob.preferans.notation.records.keys import HANDS
from web.pages.caption import Caption, Captions
from web.pages.preferans.base import PreferansPage


def captions(language: str) -> Captions:
    words = PreferansPage.of(language)
    say = words.say
    calls = {str(bid): words.contract(bid) for bid in BIDS}
    calls |= {call: words.whist(call) for call in ("pass", "whist", "half")}
    seats = {str(int(seat)): words.seat(seat) for seat in Seat}
    seats |= {key: words.seat(seat) for key, seat in zip(HANDS, Seat, strict=True)}

    known = Caption("given", say("What is known"))
    seat = Caption("seat", say("Your seat"), names=seats)
    auction = Caption("auction", say("The calls from first hand on"), names=calls)
    play = Caption("play", say("Cards already played"), "cards")
    contract = [
        auction,
        Caption("talon", say("Talon"), "♠♣♦♥"),
        Caption("declarer", say("Declarer"), names=seats),
        Caption("contract", say("Contract"), names=calls),
    ]
    played = [
        Caption("discard", say("Discard"), "♠♣♦♥"),
        Caption("whists", say("Whists called"), names=calls),
        Caption("shown", say("The open hand"), "♠♣♦♥"),
        play,
    ]
    closed = [Caption("cards", say("Your cards"), "♠♣♦♥"), seat, *contract, *played]
    hands = [Caption(key, seats[key].capitalize(), "♠♣♦♥") for key in HANDS]
    dealt = [Caption("title", ""), *hands, *contract]
    return {
        "bidding": [seat, auction, known],
        "whist": [seat, *contract, known],
        "play": [seat, *contract, *played, known],
        "review": _of_record(dealt),
        "problem": [
            *(caption._replace(beside="cards") for caption in closed),
            *_of_record([*dealt, *played]),
        ],
        "advice": [known],
        "layouts": [known, Caption("event", say("The chance of an event"))],
        "deal": [
            *(
                Caption(name, words.player(player), "♠♣♦♥")
                for player, name in enumerate(("declarer", "left", "right"))
            ),
            Caption("game", say("Game"), names={str(game): words.game(game) for game in Game}),
            seat._replace(label=say("Declarer’s seat")),
            play,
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


def _of_record(lines: list[Caption]) -> list[Caption]:
    return [caption._replace(name="record", key=caption.name) for caption in lines]
