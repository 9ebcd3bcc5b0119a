import numpy as np

from collinearity_lab.report.equations import rational
from collinearity_lab.ui import html, shapes, theme
from collinearity_lab.ui.charts import HERE, Chart, Drawing, Layer, series
from collinearity_lab.ui.page import READOUTS, Content, Page, Pane
from collinearity_lab.views.exact.model import Exact, ExactSettings

T_RANGE = (ExactSettings.param.t.stops[0], ExactSettings.param.t.stops[-1])
WALL_STEPS = (-3, -2, -1, 1, 2, 3)

VALLEY = Chart(
    "valley",
    "The flat valley of RSS",
    "",
    "",
    {
        "walls": Layer("line", theme.AXIS, "higher RSS", weight=1.2),
        "floor": Layer("line", theme.JOINT, "least RSS", weight=3),
        "shortest": series(1, "marks", "shortest"),
        "here": Layer("marks", theme.INK, "this t", weight=7),
    },
    square=True,
)
WALK = Chart(
    "walk",
    "Along the floor",
    "t",
    "",
    {
        "here": HERE.unlabelled(),
        "first": Layer("line", theme.BETA1, "β₁"),
        "second": Layer("line", theme.BETA2, "β₂", dash="dotted", weight=3),
        "others": Layer("line", theme.AXIS, "others"),
        "rss": Layer("line", theme.INK, "RSS", weight=3.5),
    },
    picks={"x": "t"},
)
DATA = Pane("data", "The data", width=0.9)
SOFTWARE = Pane("software", "What software would print", width=1.6)
DERIVED = Pane("derived", "What the data determine")
WEIGHTS = Pane("weights", "Is c·β estimable?", ("weights",))
POINT = Pane("point", "Is a prediction estimable?", ("point",))


def draw(result: Exact, pinned: None) -> Content:
    panes, analysis = html.macros("views/exact/panes.html"), result.analysis
    error = (
        "Other software stops with an error such as “singular matrix”. All of these are right: every row has the same "
        "fitted values, and the data cannot choose between them."
    )
    moving = [index for index, step in enumerate(result.direction) if step]
    still = [index for index, step in enumerate(result.direction) if not step]
    shown = [*(moving[-2:] if analysis.intercept and moving[:1] == [0] else moving), *reversed(still)][:2]
    return {
        VALLEY: _valley(result, shown),
        WALK: _walk(result, shown),
        DATA: html.table(result.tables["data"]),
        READOUTS: html.readouts([item for item in result.readouts if not item.folded]),
        DERIVED: panes.derived(analysis, rational),
        SOFTWARE: html.table(analysis.printouts, error if analysis.dependencies else ""),
        WEIGHTS: panes.verdict(result.weights_verdict),
        POINT: panes.verdict(result.point_verdict),
    }


def _valley(result: Exact, shown: list[int]) -> Drawing:
    """RSS over two coefficients, with the rest following along v. It depends only on the distance from the floor."""
    analysis = result.analysis
    first, second = shown[0], shown[-1]
    centre, step, here = (
        np.array([vector[first], vector[second]], float)
        for vector in (analysis.shortest, result.direction, result.coefficients)
    )
    reach = shapes.round_up(max(1.1 * shapes.largest(centre + step * T_RANGE[0], centre + step * T_RANGE[1]), 1))
    layers: dict[str, shapes.Path] = {"shortest": (centre[:1], centre[1:]), "here": (here[:1], here[1:])}
    labels = analysis.symbols[first], analysis.symbols[second]
    if not step.any():
        note = "No valley: there is one best point."
        return Drawing((-reach, reach), (-reach, reach), layers, note, note, labels)
    unit = step / np.hypot(*step)
    floor = centre[:, None] + np.outer(unit, [-4 * reach, 4 * reach])
    across = np.array([[-unit[1]], [unit[0]]]) * reach / 6
    layers["floor"] = floor[0], floor[1]
    if first != second and analysis.structure.rank and len(analysis.null_vectors) == 1:
        walls = (floor + across * distance for distance in WALL_STEPS)
        layers["walls"] = shapes.join((wall[0], wall[1]) for wall in walls)
    alt = f"In the plane of {labels[0]} and {labels[1]}, the least RSS is reached all along a straight line."
    return Drawing((-reach, reach), (-reach, reach), layers, alt, labels=labels)


def _walk(result: Exact, shown: list[int]) -> Drawing:
    analysis = result.analysis
    ends = [result.walked(t) for t in T_RANGE]
    paths = np.array(ends, float).T
    rss = [float(analysis.rss(end)) for end in ends]
    layers = {
        "first": (T_RANGE, paths[shown[0]]),
        "second": (T_RANGE, paths[shown[1]]) if shown[1:] else shapes.NOTHING,
        "others": shapes.join((T_RANGE, path) for index, path in enumerate(paths) if index not in shown),
        "rss": (T_RANGE, rss),
    }
    reach = shapes.round_up(max(1.1 * shapes.largest(paths, rss), 1))
    names = dict(zip(("first", "second"), (analysis.symbols[index] for index in shown), strict=False))
    alt = f"The coefficients against t are straight lines, and RSS stays at {rational(analysis.rss(ends[0]))}."
    return Drawing(T_RANGE, (-reach, reach), layers, alt, legend=names).with_upright("here", result.settings.t)


PAGE = Page(
    lead_controls=("t",),
    controls=("design", "table", "intercept"),
    rows=((DATA, VALLEY, WALK), (READOUTS,), (DERIVED, SOFTWARE), (WEIGHTS, POINT)),
    lead=VALLEY,
    draw=draw,
)
