"""What can stand in a pane."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from collinearity_lab.scene.readouts import Readout
from collinearity_lab.scene.tables import Table


@dataclass(frozen=True)
class Paragraph:
    text: str
    style: Literal["plain", "help", "heading", "equation", "right", "wrong"] = "plain"
    aside: str = ""  # follows the text, more quietly


@dataclass(frozen=True)
class Bullets:
    lines: Sequence[str]


@dataclass(frozen=True)
class Cards:
    readouts: Sequence[Readout]


@dataclass(frozen=True)
class InlineReadout:
    readout: Readout


@dataclass(frozen=True)
class Bar:
    label: str
    share: float  # its length, from 0 to 1
    text: str
    colour: str


@dataclass(frozen=True)
class Bars:
    bars: Sequence[Bar]
    headings: Sequence[str] = ()  # over the labels and over the bars


@dataclass(frozen=True)
class MarkedNumber:
    label: str
    right: str
    wrong: str = ""  # the digits that follow, and are lost in rounding


@dataclass(frozen=True)
class Digits:
    title: str
    numbers: Sequence[MarkedNumber]


@dataclass(frozen=True)
class Link:
    label: str
    target: str  # in the lab, such as "?view=sweep"


@dataclass(frozen=True)
class Picker:
    """For a setting whose options come from the result."""

    setting: str
    options: Sequence[str]
    chosen: str
    unchosen: str = ""  # the label of the empty value, if it may be chosen


@dataclass(frozen=True)
class Ticks:
    setting: str
    options: Sequence[str]
    ticked: Sequence[str]
    folded_under: str = ""


@dataclass(frozen=True)
class Offer:
    label: str
    setting: str
    value: str  # as it is written in a link


@dataclass(frozen=True)
class Offers:
    """Buttons that each give a setting a value."""

    offers: Sequence[Offer]


@dataclass(frozen=True)
class Upload:
    label: str
    help: str
    endings: Sequence[str]
    limit: int  # in bytes


Input = Picker | Ticks | Offers | Upload
Item = Paragraph | Bullets | Cards | InlineReadout | Table | Bars | Digits | Link | Input
