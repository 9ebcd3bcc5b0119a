"""Checks of histograms, and of what is drawn over them."""

import numpy as np

from tests.oracles.checks.layers import NOTHING, assert_close, split, strokes, upright, within


def histogram(values, above=None):
    """The bars count `values` between the drawn edges, to any scale. `above` names a layer that stands lower."""
    if np.isnan(values).all():
        return NOTHING

    def check(x, y, chart):
        assert len(x), "draws nothing"
        visible = values[within(values, chart.x_range)]
        edges, heights = _bars(x, y)
        counts, _ = np.histogram(visible, edges)
        assert counts.sum() == len(visible), f"the bars hold {counts.sum()} of the {len(visible)} values on the axis"
        assert_close(heights / heights.max(), counts / counts.max())
        assert above is None or y.min() > chart.layers[above][1].min(), f"should stand above {above}"

    return check


def density_over(layer, values, density):
    """A curve on the same base and to the same scale as the histogram of `values` in `layer`."""

    def check(x, y, chart):
        outline = chart.layers[layer]
        edges, heights = _bars(*outline)
        whole_area = heights @ np.diff(edges) / within(values, chart.x_range).mean()
        assert_close(y, outline[1].min() + whole_area * density(x))

    return check


def stacked(*checks):
    """One check for each stroke, from the top of the chart down."""

    def check(x, y, chart):
        strokes(*checks)(x, y, chart)
        assert (np.diff([heights.min() for _, heights in split(x, y)]) < 0).all(), "the strokes are upside down"

    return check


def slope_histograms(estimates, truth):
    """The layers that every chart of β̂₁ above β̂₂ has."""
    return {
        "beta1": histogram(estimates[0], above="beta2"),
        "beta2": histogram(estimates[1]),
        "truth": stacked(*map(upright, truth)),
    }


def _bars(x, y):
    """The edges and heights of the bars inside an outline."""
    edges = np.unique(x)
    return edges, np.interp((edges[:-1] + edges[1:]) / 2, x, y) - y.min()
