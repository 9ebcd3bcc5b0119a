"""Named numbers, and the words for those that have no value."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from collinearity_lab.notation.numbers import number

NOT_IDENTIFIABLE = "not identifiable"
UNDEFINED = "undefined"
BROKE_DOWN = "broke down"


def is_absent(value: Any) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def display(value: Any, absent: str = UNDEFINED, show: Callable[[Any], str] = number) -> str:
    if is_absent(value):
        return absent
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) else show(value)


class Readout(NamedTuple):
    """NaN means that it has no value, and `absent` says why."""

    key: str
    label: str
    value: float
    beside: str = ""
    absent: str = UNDEFINED
    folded: bool = False
    show: Callable[[Any], str] = number
    shows_rounding: bool = False  # it then differs between machines, so it stays out of answer keys

    @property
    def text(self) -> str:
        return display(self.value, self.absent, self.show)
