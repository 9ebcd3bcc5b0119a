"""What a view shows, as plain data. It knows no Bokeh and no HTML, so any host can render it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from collinearity_lab.errors import Fault
from collinearity_lab.scene.charts import Chart, Drawing
from collinearity_lab.scene.items import Item
from collinearity_lab.scene.layout import Pane
from collinearity_lab.scene.readouts import Readout
from collinearity_lab.scene.tables import Table


@dataclass(frozen=True, eq=False)
class Scene:
    sentence: str
    readouts: Sequence[Readout]
    tables: Sequence[Table]  # the main one first
    drawings: Mapping[Chart, Drawing]  # a chart that is left out is hidden
    panes: Mapping[Pane, Sequence[Item]]
    refit_code: Mapping[str, str] = field(default_factory=dict)  # by language, for the table `dataset`
    faults: Sequence[Fault] = ()  # why the scene is incomplete; it is still shown, so that the cause can be mended

    def __post_init__(self) -> None:
        for chart, drawing in self.drawings.items():
            chart.check_layers(drawing)

    def all_tables(self) -> dict[str, Table]:
        """Those that every host reports, then any that only stand in a pane."""
        in_panes = (item for items in self.panes.values() for item in items if isinstance(item, Table))
        return {table.name: table for table in (*self.tables, *in_panes)}
