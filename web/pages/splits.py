"""The chart of a table of splits."""

from collections.abc import Sequence

from cardprob.core.splits import Split
from cardprob.wording.language import Language
from web.view import Bar

_MOST_BARS = 6


def split_bars(words: Language, splits: Sequence[Split], *, by_side: bool) -> list[Bar]:
    """The likeliest splits, in the order of the table."""
    likeliest = sorted(splits, key=lambda split: -split.share.count)[:_MOST_BARS]
    return [
        Bar(
            "\n".join(words.split(split, by_side=by_side)),
            split.share.chance,
            words.percent(split.share.chance),
            stressed=split.share == likeliest[0].share,
        )
        for split in splits
        if split in likeliest
    ]
