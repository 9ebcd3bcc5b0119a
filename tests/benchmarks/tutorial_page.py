"""The baseline: the home page as a Panel tutorial would build it.

`pn.bind` rebuilds the figures, and a Python loop calls `lstsq`. It has no template, which flatters it.
"""

import numpy as np
import panel as pn
from bokeh.plotting import figure

rho = pn.widgets.FloatSlider(name="rho", start=-0.99, end=0.99, step=0.01, value=0.95)
sigma = pn.widgets.FloatSlider(name="sigma", start=0, end=10, value=1.5)
n = pn.widgets.IntSlider(name="n", start=5, end=10_000, value=120)
refits = pn.widgets.IntSlider(name="refits", start=10, end=10_000, value=200)


def view(rho, sigma, n, refits):
    random = np.random.default_rng(1)
    estimates = []
    for _ in range(refits):
        z1, z2, noise = random.standard_normal((3, n))
        X = np.column_stack([np.ones(n), z1, rho * z1 + np.sqrt(1 - rho**2) * z2])
        y = X @ [0.5, 1.5, -1] + sigma * noise
        beta, rss, _, _ = np.linalg.lstsq(X, y)
        estimates.append(beta)
    _, beta1, beta2 = np.array(estimates).T

    design = figure(title=f"Design at rho={rho:.4f}", width=330, height=300)
    design.scatter(X[:, 1], X[:, 2], alpha=0.5)
    histograms = figure(title="Estimates", width=330, height=300)
    for values, truth, colour in ((beta1, 1.5, "blue"), (beta2, -1, "orange")):
        heights, edges = np.histogram(values, 30, density=True)
        histograms.quad(left=edges[:-1], right=edges[1:], top=heights, bottom=0, color=colour, alpha=0.5)
        sd = sigma / np.sqrt((1 - rho**2) * (n - 4))
        histograms.line(edges, np.exp(-(((edges - truth) / sd) ** 2) / 2) / (sd * np.sqrt(2 * np.pi)))
        histograms.vspan(x=[truth, values.mean()], line_dash="dashed")
    cloud = figure(title="Both estimates", width=330, height=300)
    cloud.scatter(beta1, beta2, alpha=0.5)
    angles = np.linspace(0, 2 * np.pi, 65)
    outline = 2.45 * np.linalg.cholesky(np.cov(beta1, beta2)) @ [np.cos(angles), np.sin(angles)]
    cloud.line(1.5 + outline[0], -1 + outline[1])

    readouts = {
        "kappa": np.linalg.cond(X),
        "VIF": 1 / (1 - rho**2),
        "beta1": beta[1],
        "beta2": beta[2],
        "SD of beta1": beta1.std(),
        "SD of sum": (beta1 + beta2).std(),
        "R2": 1 - rss[0] / (n * y.var()),
        "residual SE": np.sqrt(rss[0] / (n - 3)),
    }
    cards = [pn.pane.HTML(f"{name}<h2>{value:.3f}</h2>") for name, value in readouts.items()]
    return pn.Column(pn.Row(design, histograms, cloud), pn.Row(*cards))


pn.Row(pn.Column(rho, sigma, n, refits), pn.bind(view, rho, sigma, n, refits)).servable()
