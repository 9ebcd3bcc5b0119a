"""What an oracle returns. A text is given as the list of what it quotes: see `check_text`."""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass
class Chart:
    layers: dict  # name → a check from checks/layers.py
    alt: list = field(default_factory=list)
    note: list | Callable = field(default_factory=list)  # a function of the chart, if it depends on the axes


@dataclass
class Expected:
    sentence: list
    readouts: dict  # key → value
    beside: dict  # key → its small print; left out if that quotes no figure
    tables: dict  # name → column → values
    charts: dict  # name → Chart
