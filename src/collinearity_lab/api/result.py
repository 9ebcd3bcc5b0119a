import base64
from collections.abc import Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any

from collinearity_lab.api.setup import Folder, Setup, set_up
from collinearity_lab.errors import InputError, shortened, unknown
from collinearity_lab.notation.printing import printable
from collinearity_lab.render import export, text
from collinearity_lab.scene import Scene
from collinearity_lab.scene.charts import Chart, Drawing

if TYPE_CHECKING:
    from bokeh.plotting import figure


class Result:
    """All that a view shows at some settings. `print` gives a report, and a notebook shows its figures too."""

    view: str
    """The view's name."""
    settings: dict[str, Any]
    """All of them, defaults included."""
    sentence: str
    """The view's answer to its question."""
    readouts: dict[str, float]
    """By key. NaN where a value is undefined or not identifiable."""
    figures: tuple[str, ...]
    """The names that `figure` and `svg` take."""
    refit_code: dict[str, str]
    """By language, the lines that refit the table `dataset` once it is saved as dataset.csv."""

    def __init__(self, setup: Setup, scene: Scene) -> None:
        self._setup, self._scene = setup, scene
        self.view = setup.view.name
        self.settings = setup.settings.values()
        self.sentence = scene.sentence
        self.readouts = {item.key: export.plain(item.value) for item in scene.readouts}
        self.figures = tuple(chart.name for chart in scene.drawings)
        self.refit_code = dict(scene.refit_code)

    @property
    def tables(self) -> dict[str, list[dict[str, Any]]]:
        """By name. Each is a list of rows, which `pandas.DataFrame` takes as it is."""
        return {table.name: table.rows() for table in self._scene.tables}

    def to_dict(self) -> dict[str, Any]:
        """What `run --json` prints."""
        names = ("view", "settings", "sentence", "readouts", "tables")
        return export.strict({name: getattr(self, name) for name in names})

    def csv(self, table: str | None = None) -> str:
        """A table as CSV text; by default the first."""
        tables = self._scene.all_tables()
        if table is not None and table not in tables:
            raise InputError(unknown("table", table, "table", tables))
        return export.to_csv(tables[table] if table else self._scene.tables[0])

    def figure(self, name: str, *, truth: bool = True) -> "figure":
        """A new Bokeh figure. With `truth=False`, for an exam, it leaves out the true values and the theory."""
        from collinearity_lab.render.bokeh import Figure

        return Figure(*self._chart(name, truth)).plot

    def svg(self, name: str, *, truth: bool = True) -> str:
        """The same figure as the text of an SVG file."""
        from collinearity_lab.render.svg import to_svg

        return to_svg(*self._chart(name, truth))

    def _chart(self, name: str, truth: bool) -> tuple[Chart, Drawing]:
        if name not in self.figures:
            raise InputError(unknown("figure", name, "figure", self.figures))
        chart = self._setup.view.layout.charts[name]
        return chart if truth else chart.without_truth(), self._scene.drawings[chart]

    def __repr__(self) -> str:
        changed = "".join(
            f", {name}={shortened(repr(self.settings[name]), 30)}" for name in self._setup.settings.written()
        )
        return f"<Result of run({self.view!r}{changed})>"

    def __str__(self) -> str:
        scene, heading = self._scene, "\n".join(map(printable, [self._setup.title, self._settings_in_use()]))
        return f"{heading}\n\n{text.to_text(scene.sentence, scene.readouts, scene.tables)}"

    def _repr_html_(self) -> str:
        from collinearity_lab.render import html
        from collinearity_lab.render.templating import TEMPLATES

        scene = self._scene
        return TEMPLATES.get_template("render/templates/result.html").render(
            title=self._setup.title,
            settings=self._settings_in_use(),
            sentence=scene.sentence,
            figures=[
                (drawing.alt, base64.b64encode(self.svg(chart.name).encode()).decode())
                for chart, drawing in scene.drawings.items()
            ],
            readouts=scene.readouts,
            tables=[(table, html.to_read(table) if len(table) <= text.MAX_ROWS else "") for table in scene.tables],
        )

    def _settings_in_use(self) -> str:
        settings = self._setup.settings
        return ", ".join(
            f"{name} = {control.write(value)}"
            for name, control in settings.controls().items()
            if name not in settings.unused() and (value := self.settings[name]) not in (None, "")
        )


def run(
    name: str | PathLike[str], /, *, pin: Mapping[str, Any] | None = None, scenarios: Folder = None, **settings: Any
) -> Result:
    """Computes a view or a scenario, by its name, or a scenario by the path of its file.

    The keywords are the view's settings: `run("sampling").settings` lists them, and `collinearity-lab scenarios list`
    the names. `pin` holds settings to compare with, and `scenarios` is a folder of your own files. The view `data`
    takes the path of a table as `upload`. Raises InputError, a ValueError, for bad input.
    """
    return computed(set_up(name, settings, pin, scenarios))


def computed(setup: Setup) -> Result:
    scene = setup.view.scene(setup.settings, setup.pinned)
    if scene.faults:
        raise InputError(*scene.faults)
    return Result(setup, scene)
