"""What the preview shows of each tool's link."""

from web.pages.caption import Caption, Captions
from web.pages.poker.base import PokerPage
from web.pages.poker.solver.spot import BOARD_CARDS


def captions(language: str) -> Captions:
    words = PokerPage.of(language)
    say = words.say
    board, ours = Caption("board", say("Board"), "cards"), Caption("ours", say("Our hand"), "cards")
    pot = Caption("pot", say("Pot"))
    draw = [ours, board, Caption("against", say("His hand"), "cards")]
    spot = [
        Caption("first", say("Player 1, acts first")),
        Caption("second", words.seat(1)),
        board,
        pot,
        Caption("stack", say("Stack")),
    ]
    return {
        "poker-equity": [
            *(Caption(f"p{seat + 1}", words.seat(seat), "cards") for seat in range(9)),
            board,
            Caption("dead", say("Dead cards"), "cards"),
        ],
        "poker-range": [Caption("range", say("His range")), board, ours],
        "poker-odds": [
            *(caption._replace(when={"from": ("cards",)}) for caption in draw),
            Caption("outs", say("Outs"), when={"from": ("outs",)}),
            Caption("equity", say("Equity"), when={"from": ("equity",)}),
            pot,
            Caption("bet", say("The bet")),
        ],
        "poker-solver": [caption._replace(when={"game": (*BOARD_CARDS,)}) for caption in spot],
        "poker-bankroll": [
            Caption("bankroll", say("Bankroll, in big blinds")),
            Caption("win_rate", say("Win rate per 100 hands")),
            Caption("deviation", say("Swings per 100 hands (standard deviation)")),
        ],
        "poker-hands": [Caption("cards", say("Cards"), "cards")],
    }
