"""Where a view's controls, charts and panes stand. It never depends on a result, so nothing jumps."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from collinearity_lab.scene.buttons import Button, Buttons
from collinearity_lab.scene.charts import Chart


@dataclass(frozen=True, eq=False)
class Pane:
    """A place for text and tables, with any controls that belong next to it rather than in the side bar."""

    name: str
    title: str = ""
    controls: Sequence[str] = ()
    width: float = 1


READOUTS = Pane("readouts")


@dataclass(frozen=True, eq=False)
class Stack:
    """Rows of its own, to stand beside one tall chart."""

    rows: Sequence[Sequence[Chart | Pane]]
    width: float = 1


Row = Sequence[Chart | Pane | Stack]


def blocks_in(row: Row) -> Iterator[Chart | Pane]:
    for block in row:
        if isinstance(block, Stack):
            yield from (inner for inner_row in block.rows for inner in inner_row)
        else:
            yield block


@dataclass(frozen=True, eq=False)
class Layout:
    lead_controls: Sequence[str | Pane]  # the top of the side bar, which stays in sight on a small screen
    controls: Sequence[str | Pane]
    rows: Sequence[Row]
    lead: Chart | Pane  # what a phone shows first
    side_by_side: Sequence[Chart] = ()  # two to a line on a phone, since they are read together
    folded: Sequence[str] = ()
    folded_title: str = ""
    pinnable: bool = False
    pins_on: str = ""  # changing this setting pins the result before, to show what moved
    question_after: int = 2  # rows above the predict-first question

    @cached_property
    def charts(self) -> dict[str, Chart]:
        return {block.name: block for row in self.rows for block in blocks_in(row) if isinstance(block, Chart)}

    @cached_property
    def panes(self) -> dict[str, Pane]:
        blocks = (*self.lead_controls, *self.controls, *(block for row in self.rows for block in blocks_in(row)))
        return {block.name: block for block in blocks if isinstance(block, Pane)}

    @cached_property
    def buttons(self) -> dict[str, Button]:
        groups = (group for chart in self.charts.values() for group in chart.controls if isinstance(group, Buttons))
        return {button.name: button for group in groups for button in group.buttons}
