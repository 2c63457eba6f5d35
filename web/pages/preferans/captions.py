"""What the preview shows of each tool's link, besides the hand in its picker."""

from cardprob.preferans import Game, Opening, Seat, Whist
from cardprob.preferans.notation import HANDS
from cardprob.preferans.rules import BIDS
from web.pages.caption import Caption, Captions
from web.pages.preferans.base import PreferansPage


def captions(language: str) -> Captions:
    words = PreferansPage.of(language)
    say = words.say
    calls = {str(bid): words.contract(bid) for bid in BIDS}
    calls |= {str(word): words.act(word) for word in (*Whist, *Opening)}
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
    dealt = [Caption("title", ""), *hands, *contract, *played]
    questions = {
        "call": say("What do you call?"),
        "declaration": say("What do you discard and declare?"),
        "whist": say("Do you whist?"),
        "opening": say("Do you play open or closed?"),
        "lead": say("What do you lead?"),
        "card": say("Which card do you play?"),
    }
    followed = [Caption("hand", say("Your cards"), "♠♣♦♥"), seat, *contract, *played, known]
    return {
        "table": [
            Caption("deal", say("The number of a deal")),
            *(caption._replace(beside="hand") for caption in followed),
            *(
                Caption(name, words.player(player), "♠♣♦♥", beside="left")
                for player, name in enumerate(("declarer", "left", "right"))
            ),
            Caption("game", say("Game"), names={str(game): words.game(game) for game in Game}),
            *_lines_of("record", dealt),
        ],
        "match": [
            Caption("match", say("Duplicate match")),
            Caption("deals", say("Deals"), beside="match"),
        ],
        "problem": [
            Caption("ask", "", "question", names=questions),
            Caption("cards", say("What would you do?"), "question", when={"ask": ("",)}),
            Caption("record", say("All the cards are open. Find the best play."), "question"),
            *(caption._replace(beside="cards") for caption in closed),
            seat._replace(beside="position"),
            *_lines_of("position", dealt),
            *_lines_of("record", dealt),
        ],
        "advice": [known],
        "layouts": [known, Caption("event", say("The chance of an event"))],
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


def _lines_of(record: str, lines: list[Caption]) -> list[Caption]:
    return [caption._replace(name=record, key=caption.name) for caption in lines]
