"""What the preview shows of each tool's link."""

from web.pages.bridge.base import BridgePage
from web.pages.bridge.chances.texts import SEATS
from web.pages.caption import Caption, Captions


def captions(language: str) -> Captions:
    words = BridgePage.of(language)
    say = words.say
    vacant = Caption("vacant", say("Vacant places"))
    return {
        "bridge-chances": [
            # A link may hide some of its hands, and only Python reads which.
            *(
                Caption(name, words.seat(seat), "♠♥♦♣", when={"hide": ("",)})
                for name, seat in SEATS.items()
            ),
            Caption("given", say("What is known")),
            Caption("event", say("Your question")),
        ],
        "bridge-suit": [
            *(Caption(name, words.seat(SEATS[name]), "ranks") for name in ("north", "south")),
            vacant,
        ],
        "bridge-splits": [Caption("missing", say("Cards missing in each suit")), vacant],
        "bridge-tables": [Caption("table", say("One hand of 13 cards"), names=words.table_names())],
    }
