"""A slip in a view's scene.py must not pass for an empty layer."""

import pytest

from collinearity_lab.scene import Scene
from collinearity_lab.scene.charts import TRUTH, Caption, Chart, Drawing

CHART = Chart("example", Caption("Example"), {"truth": TRUTH})


@pytest.mark.parametrize(
    "drawing",
    [
        Drawing.square(1, {"turth": ([0, 1], [0, 1])}, "A line."),
        Drawing.square(1, {}, "Nothing.", caption=Caption("Example", legend={"turth": "truth"})),
    ],
    ids=["in the drawing", "in the legend"],
)
def test_a_misspelt_layer_raises(drawing):
    with pytest.raises(KeyError, match="example has no layer turth"):
        Scene("", [], [], {CHART: drawing}, {})
