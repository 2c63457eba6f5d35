from .known import Known as Known
from .known import suit_splits as suit_splits
from .reading import read_condition as read_condition
from .reading import read_event as read_event
from .statements import Event as Event
