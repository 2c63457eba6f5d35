"""Statements about the defenders' cards: what they are, how they are written, what they count.

docs/events.md has the language.
"""

from typing import TYPE_CHECKING

from cardprob.core.lazy import lazy_names

if TYPE_CHECKING:
    from cardprob.preferans.odds.events.known import Known as Known
    from cardprob.preferans.odds.events.known import suit_splits as suit_splits
    from cardprob.preferans.odds.events.reading import read_condition as read_condition
    from cardprob.preferans.odds.events.reading import read_event as read_event
    from cardprob.preferans.odds.events.statements import Event as Event
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {
            ".known": "Known suit_splits",
            ".reading": "read_condition read_event",
            ".statements": "Event",
        },
    )
