"""The rows as a picket fence, with planes resting on it."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from collinearity_lab.core import Array
from collinearity_lab.notation.numbers import plain
from collinearity_lab.scene import shapes, theme
from collinearity_lab.scene.charts import BACKGROUND, TRUTH, Chart, Drawing, Grip, Label, Layer
from collinearity_lab.scene.space import CORNERS, HALF_FLOOR, LIFT_PEN, Camera, Point
from collinearity_lab.views.plane import buttons, words
from collinearity_lab.views.plane.compute import Plane
from collinearity_lab.views.plane.settings import MOST_POSTS

REACH = 4.7
MOST_GHOSTS = 20
EQUAL_FITS = (-3, -1.5, 0, 1.5, 3)  # their slopes across the fence
DEGREES_PER_UNIT = 18  # of a drag, so that one across the whole picture turns it about half way round
STEEPEST_TILT_WITH_HEIGHT = 75  # from higher up, y cannot be seen or dragged, and all planes look alike
ON_THE_PLANE = 1e-6  # a row this near is not under it, whatever rounding says
LABEL_GAP = 0.7

_ROW = Layer("marks", theme.DATA, weight=0)

CHART = Chart(
    "fence",
    words.FENCE,
    {
        "floor": Layer("area", theme.AXIS, fade=0.3),
        "y_axis": Layer("line", theme.AXIS, weight=1),
        "posts": Layer("line", theme.DATA, weight=1, fade=0.4),
        "feet": Layer("dots", theme.UNCORRELATED),
        "rows_under": replace(_ROW, fade=0.6),
        "ghosts": Layer("line", theme.JOINT, weight=1, fade=0.4),
        "fit": Layer("area", theme.THIS, fade=0.75),
        "unmoved": Layer("line", theme.PINNED, dash="dotted", weight=1.5),
        "truth": TRUTH,
        "rows_over": _ROW,
        "moved_by": Layer("line", theme.SERIES[3], weight=2.5),
        "marked": Layer("marks", theme.SERIES[3], weight=8, rim="white"),
    },
    x_ticks={},
    y_ticks={},
    square=True,
    taps={"rows_under": "row", "rows_over": "row"},
    hint=words.DRAG_THE_FENCE,
    controls=(buttons.DRAW, buttons.LOOK),
)


def draw(result: Plane) -> Drawing:
    settings, camera, this = result.settings, buttons.camera(result.settings), result.this
    rows, marked = this.columns[1:, result.posts].T, this.columns[1:, result.marked_row]
    feet = np.column_stack([rows[:, :2], np.full(len(rows), -camera.y_reach)])
    is_under = (this.fit.fits.coefficients[:, 0] @ this.columns[:-1] - this.y)[result.posts, None] > ON_THE_PLANE
    points = {
        "floor": [(x1, x2, -camera.y_reach) for x1, x2 in (*CORNERS, CORNERS[0])],
        "posts": np.stack([feet, rows, rows * np.nan], axis=1),
        "feet": feet,
        "rows_under": np.where(is_under, rows, np.nan),
        "rows_over": np.where(is_under, np.nan, rows),
        "fit": camera.outline(this.fit.coefficients[0]),
        "truth": camera.outline(result.population.beta),
        "marked": marked,
    }
    if settings.lift:
        points["unmoved"] = camera.outline(result.as_drawn.fit.coefficients[0])
        points["moved_by"] = [result.as_drawn.columns[1:, result.marked_row], marked]
    labels = _floor_labels(camera)
    grips = {
        BACKGROUND: [Grip("turn", settings.turn, -DEGREES_PER_UNIT), Grip("tilt", settings.tilt, 0, -DEGREES_PER_UNIT)]
    }
    if settings.tilt <= STEEPEST_TILT_WITH_HEIGHT:
        points["ghosts"] = _outlines(camera, _ghosts(result))
        corner = min(CORNERS, key=lambda corner: camera.see((*corner, 0))[0][0])  # the one furthest to the left
        points["y_axis"] = [(*corner, -camera.y_reach), (*corner, camera.y_reach)]
        labels += _y_labels(camera, corner)
        from_rest = Grip("lift", 0, per_y=1 / camera.rise_per_y)
        grips |= {
            "marked": [from_rest._replace(start=settings.lift)],
            "rows_under": [from_rest],
            "rows_over": [from_rest],
        }
    layers: dict[str, shapes.Path] = {name: camera.see(np.asarray(each)) for name, each in points.items()}
    return Drawing(
        x=(-REACH, REACH),
        y=(-REACH, REACH),
        layers=layers,
        alt=words.fence_alt(result),
        note=words.first_rows(result) if settings.n > MOST_POSTS else "",
        caption=words.FENCE if result.population.is_identified else words.FENCE_OF_EQUAL_FITS,
        labels=labels,
        grips=grips,
    )


def _ghosts(result: Plane) -> Array:
    """The coefficients of the refits drawn just before this one; at |ρ| = 1, of planes that fit it equally."""
    settings = result.settings
    if not result.population.is_identified:
        one_solution, across = result.this.fit.fits.coefficients[:, 0], np.r_[0, result.across]
        return one_solution + np.outer(np.subtract(EQUAL_FITS, one_solution @ across), across)
    others = [*range(settings.refit + 1, settings.dots), *range(min(settings.refit, settings.dots))]
    return result.simulation.coefficients[others[-MOST_GHOSTS:]]


def _outlines(camera: Camera, planes: Iterable[Array]) -> list[Point]:
    return [point for plane in planes for point in (*camera.outline(plane), LIFT_PEN)]


def _floor_labels(camera: Camera) -> list[Label]:
    """Each beside the nearer of the two edges along which it runs, with an arrow for the way it grows."""
    labels = []
    for text, (along1, along2) in ((words.X1, (1, 0)), (words.X2, (0, 1))):
        side = math.copysign(HALF_FLOOR + LABEL_GAP, camera.nearness(along2, along1))
        (x, right), (y, up) = camera.see([(side * along2, side * along1, -camera.y_reach), (along1, along2, 0)])
        arrow = ("→" if right > 0 else "←") if abs(right) > abs(up) else ("↑" if up > 0 else "↓")
        labels.append(Label(x, y - 0.2, f"{text} {arrow}"))
    return labels


def _y_labels(camera: Camera, corner: tuple[float, float]) -> list[Label]:
    [x, _], [middle, top] = camera.see([(*corner, 0), (*corner, camera.y_reach)])
    return [Label(x - 0.3, middle, "0"), Label(x + 0.3, top + 0.35, f"{words.Y} = {plain(camera.y_reach)}")]
