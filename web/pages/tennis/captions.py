"""What the preview shows of each tool's link."""

from web.pages.caption import Caption, Captions
from web.words import PageWords


def captions(language: str) -> Captions:
    say = PageWords.of(language).say
    lines = list[Caption]()
    for side, letter in ("a", "A"), ("b", "B"):
        player = say("Player {letter}", letter=letter)
        labels = [
            ("ratings", "serve", say("{player}: serve rating", player=player)),
            ("ratings", "return", say("{player}: return rating", player=player)),
            ("points", "point", say("{player} wins a serve point", player=player)),
            ("holds", "hold", say("{player} holds serve", player=player)),
        ]
        lines += (Caption(f"{name}_{side}", player) for name in ("name", "player"))
        lines += (
            Caption(f"{name}_{side}", label, when={"from": (source,)})
            for source, name, label in labels
        )
    score = {"sets": say("Sets"), "games": say("Games"), "points": say("Point score")}
    lines += (Caption(name, label) for name, label in score.items())
    return {"tennis-match": [*lines, Caption("best_of", say("Sets, at most"))]}
