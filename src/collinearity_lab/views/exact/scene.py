from dataclasses import replace
from fractions import Fraction

import numpy as np

from collinearity_lab.core import Array
from collinearity_lab.core.exact.estimability import Vector, along
from collinearity_lab.scene import Scene, shapes, theme
from collinearity_lab.scene.charts import HERE, Chart, Drawing, Layer, series
from collinearity_lab.scene.items import Cards
from collinearity_lab.scene.layout import READOUTS, Layout, Pane
from collinearity_lab.views import Pipeline
from collinearity_lab.views.exact import words
from collinearity_lab.views.exact.compute import Exact, compute
from collinearity_lab.views.exact.settings import T_RANGE, ExactSettings

LARGEST_OVER_MOVE = 8
WALL_STEPS = (-3, -2, -1, 1, 2, 3)

VALLEY = Chart(
    "valley",
    words.VALLEY,
    {
        "walls": Layer("line", theme.AXIS, weight=1.2),
        "floor": Layer("line", theme.JOINT, weight=3),
        "shortest": series(1, "marks"),
        "here": Layer("marks", theme.INK, weight=7),
    },
    square=True,
)
WALK = Chart(
    "walk",
    words.WALK,
    {
        "here": HERE,
        "first": Layer("line", theme.BETA1),
        "second": Layer("line", theme.BETA2, dash="dotted", weight=3),
        "others": Layer("line", theme.AXIS),
        "rss": Layer("line", theme.INK, weight=3.5),
    },
    picks={"x": "t"},
)
DATA = Pane("data", words.DATA, width=0.9)
SOFTWARE = Pane("software", words.SOFTWARE, width=1.6)
DERIVED = Pane("derived", words.DERIVED)
WEIGHTS = Pane("weights", words.WEIGHTS, ("weights",))
POINT = Pane("point", words.POINT, ("point",))

LAYOUT = Layout(
    lead_controls=("t",),
    controls=("design", "table", "intercept"),
    rows=((DATA, VALLEY, WALK), (READOUTS,), (DERIVED, SOFTWARE), (WEIGHTS, POINT)),
    lead=VALLEY,
    side_by_side=(VALLEY, WALK),
)


def scene(result: Exact, pinned: Exact | None) -> Scene:
    solutions, drawn = result.solutions, _coefficients_to_draw(result)
    headlines, software, data = words.headlines(result), words.software_table(solutions), words.data_table(result)
    return Scene(
        sentence=words.sentence(solutions),
        readouts=headlines + words.verdict_readouts(result),
        tables=[software, data, words.dependencies_table(solutions), words.estimable_table(solutions)],
        drawings={VALLEY: _valley(result, drawn[0], drawn[-1]), WALK: _walk(result, drawn)},
        panes={
            DATA: [data],
            READOUTS: [Cards(headlines)],
            DERIVED: words.derived(solutions),
            SOFTWARE: [software],
            WEIGHTS: [words.on_weights(result)],
            POINT: [words.on_point(result)],
        },
    )


def _coefficients_to_draw(result: Exact) -> list[int]:
    """Two, if there are two: those that move with t before those that stand still, and slopes before the intercept."""
    moving = [column for column, step in enumerate(result.direction) if step]
    still = [column for column, step in enumerate(result.direction) if not step]
    if result.solutions.has_intercept and 0 in moving:
        moving = moving[-2:]
    return (moving + still[::-1])[:2]


def _shows_changes(result: Exact) -> bool:
    """Beside very large coefficients no step could be seen, so the charts then count from the shortest solution."""
    furthest_move = T_RANGE[1] * max(map(abs, result.direction))
    return 0 < LARGEST_OVER_MOVE * furthest_move < max(map(abs, result.solutions.shortest))


def _as_drawn(result: Exact, coefficients: Vector) -> Array:
    if _shows_changes(result):
        coefficients = along(coefficients, result.solutions.shortest, Fraction(-1))
    return np.array(coefficients, float)


def _valley(result: Exact, across: int, up: int) -> Drawing:
    """RSS over two coefficients, with the rest following along v. It depends only on the distance from the floor."""
    solutions, symbols = result.solutions, words.symbols(result.solutions)
    centre, here = (_as_drawn(result, each)[[across, up]] for each in (solutions.shortest, result.coefficients))
    step = np.array(result.direction, float)[[across, up]]
    if _shows_changes(result):
        symbols = [words.CHANGE_IN.format(symbol) for symbol in symbols]
    reach = shapes.round_up(max(1.1 * shapes.largest(*(centre + step * t for t in T_RANGE)), 1))
    caption = replace(words.VALLEY, x=symbols[across], y=symbols[up])
    layers: dict[str, shapes.Path] = {"shortest": (centre[:1], centre[1:]), "here": (here[:1], here[1:])}
    if not step.any():
        return Drawing.square(reach, layers, words.NO_VALLEY, words.NO_VALLEY, caption)
    unit = step / np.hypot(*step)
    layers["floor"] = shapes.line_through(centre, unit, 4 * reach)
    if across != up and solutions.structure.rank and len(solutions.null_vectors) == 1:
        sideways = np.array([-unit[1], unit[0]]) * reach / 6
        layers["walls"] = shapes.join(shapes.line_through(centre + k * sideways, unit, 4 * reach) for k in WALL_STEPS)
    return Drawing.square(reach, layers, words.valley_alt(caption), caption=caption)


def _walk(result: Exact, drawn: list[int]) -> Drawing:
    ends = [result.walked(t) for t in T_RANGE]
    paths = np.array([_as_drawn(result, end) for end in ends]).T
    rss = [result.solutions.rss(end) for end in ends]
    named = dict(zip(("first", "second"), drawn, strict=False))
    layers: dict[str, shapes.Path] = {layer: (T_RANGE, paths[column]) for layer, column in named.items()}
    layers["others"] = shapes.join((T_RANGE, path) for column, path in enumerate(paths) if column not in drawn)
    reach = shapes.round_up(max(1.1 * shapes.largest(paths), 1))
    is_rss_in_sight = rss[0] < reach  # it is in other units, so it has no say in the axis
    if is_rss_in_sight:
        layers["rss"] = (T_RANGE, np.array(rss, float))
    symbols = words.symbols(result.solutions)
    legend = {**words.WALK.legend, **{layer: symbols[column] for layer, column in named.items()}}
    note = "" if is_rss_in_sight else words.rss_off_the_plot(rss[0])
    caption = replace(words.WALK, legend=legend, y=words.CHANGE if _shows_changes(result) else "")
    drawing = Drawing(T_RANGE, (-reach, reach), layers, words.walk_alt(rss[0]), note, caption)
    return drawing.with_upright("here", result.settings.t)


PIPELINE = Pipeline(ExactSettings, compute, scene, LAYOUT)
