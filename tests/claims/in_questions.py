"""The figures in views/*/questions.toml."""

import math

import numpy as np

from tests.claims.anywhere import BASELINE, COUNTED, DISTRACTOR, EXAMPLE, FORMULA, LIMIT, RULE_OF_THUMB
from tests.claims.figures import Exact, Rough
from tests.claims.lab import cost_of_dropping, digits, exactly, nines_that_leave, readout, setting, widening


def digits_gained_by_qr(lab):
    gain = Rough(digits(lab, "qr").value - digits(lab, "normal").value, error=1)
    return gain, gain  # for both ends of a range


def population_kappa(lab):
    """The readout is the κ of one dataset, which strays from this by chance."""
    kappa = math.sqrt((1 + lab.setting("rho")) / (1 - lab.setting("rho")))
    assert math.isclose(lab.kappa, kappa, rel_tol=0.12)
    return kappa


def digits_lost(lab):
    """By the lesson's rule: log₁₀ κ for QR and log₁₀ κ² for the normal equations, in whole digits."""
    return math.ceil(math.log10(lab.kappa)), math.ceil(math.log10(lab.kappa_gram))


def residual_of_the_point(lab):
    line = lab.intercept_with_indicator + lab.slope_with_indicator * lab.setting("point_x")
    return lab.setting("point_y") - (line + lab.indicator_coefficient)


def sum_of_slopes(lab):
    return Exact(lab.beta1 + lab.beta2)


def weight_of_x1(lab):
    """In the design where x₃ is a weighted sum."""
    rows = lab.but(design="weighted_sum").table("data")
    (weight,) = {(row["x3"] - row["x2"]) / row["x1"] for row in rows if row["x1"]}
    return weight


def with_gnp(lab):
    return lab.but(predictors=None)


CLAIMS = {
    "sampling predict": {"{} times its size": widening, "size at ρ = 0": BASELINE, "|ρ| below 1": LIMIT},
    "spectrum predict": {
        "Among {} predictors": lambda lab: len(lab.table("eigenvalues")) - 1,
        "correlates {}": readout("largest_correlation"),
        "correlations stay {}": lambda lab: lab.but(delta_sd=0.001).largest_correlation,
        "VIF is {}": readout("vif"),
        "About 2, which is 1/(1 − 0.7²)": DISTRACTOR,
        "At most about 4": DISTRACTOR,
        "two predictors. With three": COUNTED,
        "two correlations": COUNTED,
    },
    "remedies predict": {
        "VIF is below 10": RULE_OF_THUMB,
        "β₂ = −1 it loses even at VIF 10": "the scenario keep-both, which holds it",
        "bias is only {}": lambda lab: lab.method("drop")["bias_theory"],
        "{} the RMSE": cost_of_dropping,
        "from {} to {}": lambda lab: (lab.theory("rmse_ols"), lab.theory("rmse_drop")),
    },
    "precision predict": {
        "{} or {} more digits": digits_gained_by_qr,
        "already keep {}": lambda lab: digits(lab, "normal"),
        "solution to {} digits": lambda lab: digits(lab, "normal"),
        "sampling error is {}": readout("sampling_error"),
        "{} away from the truth": readout("sampling_error"),
        "κ is only {}": population_kappa,
        "costs {} to {}": digits_lost,
        "of {} digits": lambda lab: -math.log10(np.finfo(lab.setting("dtype")).eps),
        "{} nines in float64": lambda lab: nines_that_leave(1, "float64"),
        "{} in float32": lambda lab: nines_that_leave(1, "float32"),
        "float32": "the type's name",
    },
    "exact predict": {
        "raise β₁ by {}": lambda lab: Exact(lab.beta1 - lab.but(t=0).beta1),
        "lower β₂ by {}": lambda lab: Exact(lab.but(t=0).beta2 - lab.beta2),
        "{}·x": setting("t"),
        "t = {}": setting("t"),
    },
    "exact check 2": {
        "x₃ = {}x₁": weight_of_x1,
        "holds {} of x₁": weight_of_x1,
        "✓ (β₁ + {}β₃)": weight_of_x1,
        "The {} belongs": weight_of_x1,
        "= {}β₃x₁": weight_of_x1,
        "(2β₁ + β₃)": DISTRACTOR,
    },
    "exact check 3": {"Xv = 0": FORMULA, "other than 0": FORMULA, "v·β = 0": DISTRACTOR},
    "exact check 5": {
        "two identical": COUNTED,
        "slopes of {} and {}": lambda lab: (Exact(lab.beta1), Exact(lab.beta2)),
        "3 and 0, or 10 and −7": EXAMPLE,
        "estimated as {}": sum_of_slopes,
        "sum of {}": sum_of_slopes,
    },
    "indicator predict": {
        "y = {}": setting("point_y"),
        "residual of {}": residual_of_the_point,
        "✓ Exactly {}": residual_of_the_point,
        "leverage {}": exactly("leverage"),
    },
    "data predict": {
        "has a VIF {}": lambda lab: with_gnp(lab).row("vif", name="gnp")["vif"],
        "from {} to {}": lambda lab: (with_gnp(lab).r_squared, lab.r_squared),
    },
}
