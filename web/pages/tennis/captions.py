"""What the preview shows of each tool's link."""

from web.pages.caption import Caption, Captions
from web.words import PageWords


def captions(language: str) -> Captions:
    say = PageWords.of(language).say
    lines = []
    for side, player in ("a", "A"), ("b", "B"):
        labels = [
            ("ratings", "serve", say("Serve rating of {player}", player=player)),
            ("ratings", "return", say("Return rating of {player}", player=player)),
            ("points", "point", say("{player} wins a serve point", player=player)),
            ("holds", "hold", say("{player} holds serve", player=player)),
        ]
        lines.append(Caption(f"name_{side}", player))
        lines += (
            Caption(f"{name}_{side}", label, when={"from": (source,)})
            for source, name, label in labels
        )
    score = {"sets": say("Sets"), "games": say("Games"), "points": say("Point score")}
    lines += (Caption(name, label) for name, label in score.items())
    return {"tennis-match": [*lines, Caption("best_of", say("Sets, at most"))]}
