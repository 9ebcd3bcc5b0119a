"""Where a view's controls, charts and panes stand. It never depends on a result, so nothing jumps."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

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
class Layout:
    lead_controls: Sequence[str]  # the top of the side bar, which stays in sight on a phone
    controls: Sequence[str | Pane]
    rows: Sequence[Sequence[Chart | Pane]]
    lead: Chart | Pane  # what a phone shows first
    folded: Sequence[str] = ()
    folded_title: str = ""
    pinnable: bool = False
    pins_on: str = ""  # changing this setting pins the result before, to show what moved
    question_after: int = 2  # rows above the predict-first question

    @cached_property
    def charts(self) -> dict[str, Chart]:
        return {block.name: block for row in self.rows for block in row if isinstance(block, Chart)}

    @cached_property
    def panes(self) -> dict[str, Pane]:
        blocks = (*self.controls, *(block for row in self.rows for block in row))
        return {block.name: block for block in blocks if isinstance(block, Pane)}
