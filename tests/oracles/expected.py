"""What an oracle returns. A text is given as the list of what it quotes: see `check_text`."""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass
class Chart:
    layers: dict  # name → a check from checks/layers.py
    alt: list = field(default_factory=list)
    note: list | Callable = field(default_factory=list)  # a function of the chart, if it depends on the axes
    labels: dict = field(default_factory=dict)  # those that depend on the result: "x axis", "y axis" or a layer


@dataclass
class Expected:
    sentence: list
    readouts: dict  # key → value
    beside: dict  # key → its small print; left out if that quotes no figure
    tables: dict  # name → column → values
    charts: dict  # name → Chart
    panes: dict  # name → a check from checks/items.py for each item
    small_print: dict = field(default_factory=dict)  # (table, column) → what it quotes under each cell
