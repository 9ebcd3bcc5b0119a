"""How a view describes its page."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from collinearity_lab.ui.charts import Chart, Drawing


@dataclass(frozen=True, eq=False)
class Pane:
    """A place for HTML, with any controls that belong next to it rather than in the side bar."""

    name: str
    title: str = ""
    controls: Sequence[str] = ()
    width: float = 1


READOUTS = Pane("readouts")

Content = Mapping[Chart | Pane, Drawing | Markup]


@dataclass(frozen=True, eq=False)
class Page:
    lead_controls: Sequence[str]  # the top of the side bar, which stays in sight on a phone
    controls: Sequence[str | Pane]
    rows: Sequence[Sequence[Chart | Pane]]
    lead: Chart | Pane  # what a phone shows first
    draw: Callable[[Any, Any], Content]  # from the result, and the pinned result or None
    folded: Sequence[str] = ()
    folded_title: str = "True coefficients"
    pinnable: bool = False
    pins_on: str = ""  # changing this setting pins the result before, to show what moved
    question_after: int = 2  # rows above the predict-first question

    def blocks(self) -> Iterator[Chart | Pane]:
        yield from (item for item in self.controls if isinstance(item, Pane))
        for row in self.rows:
            yield from row
