"""The figures in views/*/questions.toml."""

import math

from tests.claims.anywhere import COUNTED, DISTRACTOR, EXAMPLE, FORMULA, RULE_OF_THUMB
from tests.claims.figures import Exact
from tests.claims.lab import Lab, cost_of_dropping, exactly, readout, rows_worth, setting, theory


def population_kappa(lab):
    """The readout is the κ of one dataset, which strays from this by chance."""
    kappa = math.sqrt((1 + lab.setting("rho")) / (1 - lab.setting("rho")))
    assert math.isclose(lab.kappa, kappa, rel_tol=0.12)
    return kappa


def before_and_after(key, **before):
    return lambda lab: (getattr(lab.but(**before), key), getattr(lab, key))


def new_point(lab):
    return tuple(Exact(float(value)) for value in lab.setting("point").split())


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
    "plane predict": {
        "slopes are {}": lambda lab: Exact(abs(lab.setting("true_beta1")) + abs(lab.setting("true_beta2")))
    },
    "sampling predict": {
        "as {} uncorrelated": rows_worth,
        "About 240": DISTRACTOR,
        "✓ {}": lambda lab: Lab("remedies", {"rho": lab.setting("rho")}).n_needed,
        "{} times the rows": lambda lab: lab.setting("n") / Lab("sampling", {}).setting("n"),
        "back at {}": theory("sd_beta1"),
    },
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
        "{} times as many": lambda lab: Exact(lab.setting("n") / Lab("precision", {}).setting("n")),
        "κ {}": population_kappa,
        "stays {}": population_kappa,
        "from {} to {}": before_and_after("sampling_error", n=120),
    },
    "exact predict": {
        "({}, {}, {})": new_point,
        "predicts {}": exactly("prediction"),
        "{} = {} + {}": lambda lab: (new_point(lab)[2], *new_point(lab)[:2]),
        "Change the 30": EXAMPLE,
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
        "x = {}": setting("point_x"),
        "y = {}": setting("point_y"),
        "slope is {}, against {}": lambda lab: (lab.slope_plain, lab.slope_without_row),
        "sinks by {}": lambda lab: lab.intercept_without_row - lab.intercept_plain,
    },
    "data predict": {
        "has a VIF {}": lambda lab: with_gnp(lab).row("vif", name="gnp")["vif"],
        "from {} to {}": lambda lab: (with_gnp(lab).r_squared, lab.r_squared),
    },
}
