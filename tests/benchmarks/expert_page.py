"""The baseline, for `bokeh serve`: the home page as a Bokeh expert would write it.

Its figures are built once and their data replaced in place, its draws are kept, and all its refits are one batched QR.
"""

import numpy as np
from bokeh.io import curdoc
from bokeh.layouts import column, row
from bokeh.models import ColumnDataSource, Div, Slider
from bokeh.plotting import figure

EDGES = np.linspace(-5, 5, 41)
first, second, noise = np.random.default_rng(1).standard_normal((3, 200, 120))


def plot(y_range):
    return figure(width=330, height=300, x_range=(-5, 5), y_range=y_range, tools="", toolbar_location=None)


design, histograms, cloud = plot((-4, 4)), plot((0, 90)), plot((-5, 5))
rows = design.scatter("x1", "x2", source=ColumnDataSource({"x1": [], "x2": []})).data_source
counts = ColumnDataSource({"centre": [], "beta1": [], "beta2": []})
for slope in ("beta1", "beta2"):
    histograms.vbar(x="centre", top=slope, width=0.25, source=counts)
slopes = cloud.scatter("beta1", "beta2", source=ColumnDataSource({"beta1": [], "beta2": []})).data_source
rho, readouts = Slider(start=-0.999, end=0.999, step=0.001, value=0.95), Div(width=900, height=40)


def update():
    x2 = rho.value * first + np.sqrt(1 - rho.value**2) * second
    R = np.linalg.qr(np.stack([np.ones_like(x2), first, x2, 0.5 + 1.5 * first - x2 + 1.5 * noise], axis=-1), "r")
    _, beta1, beta2 = np.linalg.solve(R[:, :3, :3], R[:, :3, 3:])[..., 0].T.copy()
    figures = (
        np.linalg.cond(R[0, :3, :3]),
        1 / (1 - rho.value**2),
        beta1[0],
        beta2[0],
        beta1.std(),
        (beta1 + beta2).std(),
    )
    heights = {"beta1": np.histogram(beta1, EDGES)[0], "beta2": np.histogram(beta2, EDGES)[0]}
    curdoc().hold("combine")
    rows.data, slopes.data = {"x1": first[0], "x2": x2[0]}, {"beta1": beta1, "beta2": beta2}
    counts.data = {"centre": EDGES[:-1] + 0.125, **heights}
    readouts.text = f"rho={rho.value:.4f} " + " ".join(f"{value:.3f}" for value in figures)
    curdoc().unhold()


rho.on_change("value", lambda attribute, old, new: update())
update()
curdoc().add_root(column(rho, row(design, histograms, cloud), readouts))
