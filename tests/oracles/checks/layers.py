"""What a drawn layer means. Each function returns a check of (x, y, chart).

The checks take the places that the lab chose to draw at, so they hold for any bins, grid or axes.
"""

import numpy as np

from tests.oracles.checks.values import RELATIVE_ERROR


def assert_close(shown, expected):
    assert np.shape(shown) == np.shape(expected), f"draws shape {np.shape(shown)}, expected {np.shape(expected)}"
    np.testing.assert_allclose(shown, expected, rtol=RELATIVE_ERROR, atol=1e-9)


def drawn(x, y):
    """The points that reach the screen, one in each row."""
    pairs = np.column_stack([x, y])
    return pairs[~np.isnan(pairs).any(axis=1)]


def split(x, y):
    """The strokes of a layer, each as (x, y). NaN lifts the pen."""
    lifts = np.flatnonzero(np.isnan(x) | np.isnan(y))
    pieces = [drawn(*piece) for piece in zip(np.split(x, lifts), np.split(y, lifts), strict=True)]
    return [piece.T for piece in pieces if len(piece)]


def within(values, ends):
    return (ends[0] <= values) & (values <= ends[1])


def beyond_axes(chart, x, y=None):
    """What a note should quote: how many points are off the plot, if any are."""
    off = ~within(x, chart.x_range) & ~np.isnan(x)
    if y is not None:
        off |= ~within(y, chart.y_range) & ~np.isnan(y)
    return [off.sum(), "beyond the axes"] if off.any() else []


def points(expected_x, expected_y):
    return lambda x, y, chart: assert_close(drawn(x, y), drawn(expected_x, expected_y))


NOTHING = points([], [])


def strokes(*checks):
    """One check for each stroke, in order."""

    def check(x, y, chart):
        found = split(x, y)
        assert len(found) == len(checks), f"draws {len(found)} strokes, expected {len(checks)}"
        for stroke, check_stroke in zip(found, checks, strict=True):
            check_stroke(*stroke, chart)

    return check


def every_stroke(check_stroke):
    """For a layer that may have any number of strokes but none."""

    def check(x, y, chart):
        assert split(x, y), "draws nothing"
        for stroke in split(x, y):
            check_stroke(*stroke, chart)

    return check


def curve(function):
    def check(x, y, chart):
        assert len(set(x)) > 1, "draws no curve"
        assert_close(y, [function(place) for place in x])

    return check


def level(height):
    return curve(lambda x: height)


def line(intercept, slope):
    return curve(lambda x: intercept + slope * x)


def upright(place):
    def check(x, y, chart):
        assert len(set(y)) > 1, "draws no line"
        assert_close(x, np.full(len(x), place))

    return check


def crosshair(x, y):
    return strokes(upright(x), level(y))


def distance_across(x, y, point, direction):
    """From the line through `point` along `direction`, with a sign for the side."""
    return ((x - point[0]) * direction[1] - (y - point[1]) * direction[0]) / np.hypot(*direction)


def line_through(point, direction):
    def check(x, y, chart):
        assert len(set(zip(x, y, strict=True))) > 1, "draws no line"
        assert_close(distance_across(x, y, point, direction), np.zeros(len(x)))

    return check


def contour(function, centre, height=None):
    """A loop around `centre` on which function(x, y) is `height`, or is at least constant."""

    def check(x, y, chart):
        heights = [function(*point) for point in zip(x, y, strict=True)]
        assert_close(heights, np.full(len(x), heights[0] if height is None else height))
        angles = np.unwrap(np.arctan2(y - centre[1], x - centre[0]))
        assert_close(abs(angles[-1] - angles[0]), 2 * np.pi)

    return check


def error_bars(estimators):
    """Two Monte Carlo errors either side of each mark. `estimators` maps a layer of marks to a function of x."""

    def check(x, y, chart):
        marks = [(place, estimate(place)) for name, estimate in estimators.items() for place in chart.layers[name][0]]
        bars = [points([at, at], [value - 2 * error, value + 2 * error]) for at, (value, error) in marks]
        strokes(*bars)(x, y, chart)

    return check
