"""The figures in views/*/lesson.md."""

import numpy as np

from collinearity_lab import simulate
from tests.claims.anywhere import BASELINE, BUTTON, COUNTED, EXAMPLE, FORMULA, LIMIT, RULE_OF_THUMB, ZERO
from tests.claims.figures import Exact
from tests.claims.lab import entangled_with, exactly, nines_that_leave, setting, theory, widening


def bar_in_errors(lab):
    """How far the first bar in the plot of means reaches each way, in Monte Carlo errors."""
    _, heights = lab.page.charts["centre"].layers["bars"]
    low, high = heights[np.isfinite(heights)][:2]
    return abs(high - low) / 2 / lab.table("sweep")[0]["mean_beta1_mc_error"]


def contour_levels(lab):
    """The rise in RSS/n along each contour of the valley, worked out from the rows of the dataset."""
    X, _ = simulate(rho=0.5).dataset(0)
    layers = lab.but(rho=0.5).page.charts["valley"].layers
    steps = np.column_stack(layers["contours"]) - np.column_stack(layers["estimate"])
    centred = X[:, 1:] - X[:, 1:].mean(axis=0)  # centring keeps the intercept at its best value
    rises = np.mean((centred @ steps.T) ** 2, axis=0)
    return tuple(np.unique(rises[np.isfinite(rises)].round(6)))


def kinds_of_kappa(lab):
    return sum(key.startswith("kappa") for key in lab.page.readouts)


def resamples(lab):
    return len(lab.page.charts["cloud"].layers["resamples"][0])


CLAIMS = {
    "plane lesson": {"Draw 1": BUTTON, "Draw {} at": setting("drawn"), "its two values": COUNTED},
    "sampling lesson": {
        "Here you get {}": lambda lab: len(lab.table("refits")),
        "two predictors": COUNTED,
        "two well-known": COUNTED,
        "two kinds": COUNTED,
        "Those two spreads": COUNTED,
        "factor of four": COUNTED,
        "Five things": COUNTED,
        "nears 1": LIMIT,
        "|ρ| = 1": LIMIT,
        "ρ > 0": ZERO,
        "ρ < 0": ZERO,
        "1/(1-ρ²)": FORMULA,
        # Readouts show four digits, so rounding error stays out of sight until fewer are left.
        "ρ has {} nines": lambda lab: nines_that_leave(4, "float64"),
        "{} intervals": theory("coverage"),
        "{} of the time": theory("coverage"),
        "Slide ρ from {}": setting("rho"),
        "to {rho}. … grow {} times": widening,
        "SD of β̂₁, {}": theory("sd_beta1"),
        "SD of the sum, {}": theory("sd_sum"),
        "β₂ the value {}": setting("true_beta2"),
        "a pinned {}": lambda lab: Exact(lab.pinned.setting("n")),
    },
    "sweep lesson": {
        "{} correlations": lambda lab: len(lab.table("sweep")),
        "spans {} Monte Carlo": bar_in_errors,
        "1/(1-ρ²)": FORMULA,
        "/(n-4):": FORMULA,
        "two predictors": COUNTED,
        "(1 + 1/n)(n-2)/(n-4)": FORMULA,
        "2ρβ₁β₂": FORMULA,
        "passes 0.8": RULE_OF_THUMB,
        "below about 20": RULE_OF_THUMB,
        "ρ = 0.1 is": "an example, which test_verdicts.py holds",
        "often at ρ = 0": BASELINE,
    },
    "spectrum lesson": {
        "risen by {}, {}, {} and {}": contour_levels,
        "two-dimensional": COUNTED,
        "Two more designs": COUNTED,
        "N(1, 1)": FORMULA,
        "2x₁": FORMULA,
        "N(2, 0.01), where 0.01": FORMULA,
        "β₃ = 1": FORMULA,
        "{} numbers called κ": kinds_of_kappa,
    },
    "remedies lesson": {
        "Assumes β₂ = 0": FORMULA,
        "4 + (n-4)/(1-ρ²)": FORMULA,
        "(1-ρ²))/(n-3)": FORMULA,
        "near 1 - |ρ| halves": FORMULA,
        "precision of ρ = 0": BASELINE,
        "ρ < 0": ZERO,
        "ρ > 0": ZERO,
        "(1, 1)": EXAMPLE,
        "(1, -1)": EXAMPLE,
        "in the {}": lambda lab: lab.but(rho=0.99999).n_needed,
    },
    "precision lesson": {
        "{} answers": lambda lab: len(lab.table("solvers")),
        "{} in float64": lambda lab: np.finfo("float64").eps,
        "and {} in float32": lambda lab: 10.0 ** round(np.log10(np.finfo("float32").eps)),
        "in float32.": "the type's name",
        "κ twice": FORMULA,
        "twice as many": "log κ² is twice log κ",
        "nears 1": RULE_OF_THUMB,
        "σ is {}": setting("sigma"),
    },
    "exact lesson": {"Xv = 0": FORMULA, "v ≠ 0": FORMULA, "Three columns": COUNTED},
    "indicator lesson": {
        "be 1 for": FORMULA,
        "0 for every other": FORMULA,
        "that term 0": FORMULA,
        "gap is 0": FORMULA,
        "splits in two": COUNTED,
        "Three things": COUNTED,
        "four coefficients": COUNTED,
        "leverage is {}": exactly("leverage"),
    },
    "data lesson": {
        "√VIF of 10": EXAMPLE,
        "one of 1.5": EXAMPLE,
        "two or more": FORMULA,
        "{} interest rates": lambda lab: len(entangled_with(lab, "realint")),
        "The {} κ": kinds_of_kappa,
        "{} redraws": resamples,
    },
}
