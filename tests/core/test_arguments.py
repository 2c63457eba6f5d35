from dataclasses import dataclass, field

import pytest

from cardprob import InputError
from cardprob.core.arguments import Natural, check_fields


@dataclass(frozen=True)
class Square:
    side: Natural
    area: int = field(init=False)

    def __post_init__(self):
        check_fields(self)
        object.__setattr__(self, "area", self.side**2)


def test_a_field_that_is_no_argument_is_left_alone():
    assert Square(3).area == 9
    with pytest.raises(InputError, match="side must be at least 0"):
        Square(-3)
