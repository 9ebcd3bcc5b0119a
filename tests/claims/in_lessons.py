"""The figures in scenarios/builtin/lessons/*.toml. "quick-tour 4" is that lesson's fourth step."""

import math

from tests.claims.anywhere import BASELINE, BUTTON, DISTRACTOR, LIMIT
from tests.claims.figures import Exact, Rough
from tests.claims.lab import cost_of_dropping, readout, setting, theory, vif, widening, wrong_sign
from tests.claims.texts import LABS

ON_AND_OFF = "the points at which the remedies view predicts"
STEP_NUMBER = "a step's number"


def true_intercept(lab):
    """Without noise, a fit finds the truth."""
    return lab.but(sigma=0).table("refits")[0]["intercept"]


def coverage(lab):
    return Rough(lab.coverage, error=2 * math.sqrt(0.95 * 0.05 / lab.setting("refits")))


def in_sweep(key):
    return lambda lab: lab.row("sweep", rho=lab.setting("rho"))[f"{key}_theory"]


def rounding_error(lab):
    return max(lab.column("solvers", "rounding_error"))


def study_b(lab):
    """With so few rows the tails are heavy, and the SD needs more refits to settle."""
    return lab.but(rho=0.3, n=15, refits=2000)


THE_MODEL = {"y = {} +": true_intercept, "{}·x₁": setting("true_beta1")}

SD_OF_THE_SUM = {
    "slope has an SD of {}": theory("sd_beta1"),
    "✓ {}": theory("sd_sum"),
    "{} → That is the SD of the difference": theory("sd_difference"),
    "{} → That would hold for independent": lambda lab: math.hypot(lab.theory("sd_beta1"), lab.theory("sd_beta2")),
    "correlation {}": lambda lab: lab.but("sweep").error_correlation,
    "leave {}": theory("sd_sum"),
    "leaves {}": theory("sd_sum"),
}

CLAIMS = {
    "quick-tour": THE_MODEL,
    "quick-tour 1": {"Draw 1": BUTTON},
    "quick-tour 4": {
        "with ρ = 0": BASELINE,
        "✓ {} times": widening,
        "✗ About 50 times": DISTRACTOR,
        "grows {}": lambda lab: widening(lab) ** 2,
        "√{} {}": lambda lab: (lab.vif, widening(lab)),
        "from {} to {}": lambda lab: (lab.but(rho=0).theory("sd_beta1"), lab.theory("sd_beta1")),
    },
    "quick-tour 5": {
        "{} intervals": theory("coverage"),
        "{} of the time": coverage,
        "the true {}": setting("true_beta1"),
    },
    "quick-tour 6": SD_OF_THE_SUM | {"type {}": lambda lab: Exact(-lab.setting("rho"))},
    "quick-tour 7": {
        "instead of {}": lambda lab: Exact(LABS["quick-tour 6"].setting("n")),
        "{} times the rows": lambda lab: lab.setting("n") / LABS["quick-tour 6"].setting("n"),
        "step 4": STEP_NUMBER,
        "stays at {}": vif,
        "is still {}": vif,
        "SD … to {}": theory("sd_beta1"),
        "back at {}": theory("sd_beta1"),
    },
    "full-class": THE_MODEL | {"steps 4 and 8": STEP_NUMBER},
    "full-class 1": {
        "true β₂ is {}": setting("true_beta2"),
        "it is {}": readout("beta2"),
        "{} has": wrong_sign,
        "{} does this": wrong_sign,
    },
    "full-class 2": {
        "{} such datasets": setting("refits"),
        "down to 0": BASELINE,
        "with ρ = 0": BASELINE,
        "Coverage … stays {}": coverage,
        "{} times as wide": widening,
        "changed, {}": widening,
    },
    "full-class 3": SD_OF_THE_SUM
    | {"β₁ + β₂ = {}": lambda lab: Exact(lab.setting("true_beta1") + lab.setting("true_beta2"))},
    "full-class 4": {
        "sum now has an SD of {}": theory("sd_sum"),
        "sum one of {}": theory("sd_sum"),
        "difference … SD of {}": theory("sd_difference"),
    },
    "full-class 5": {
        "With β₂ = +1": "the scenario same-sign, which test_verdicts.py holds",
        "ρ = {rho} to … falls from {}": in_sweep("r_squared"),
        "to {}, R² … to {}": lambda lab: (Exact(lab.setting("rho")), in_sweep("r_squared")(lab)),
        "stays at {}": theory("prediction_error"),
        "{} at every ρ": theory("prediction_error"),
    },
    "full-class 6": {
        "(1, 1)": ON_AND_OFF,
        "(1, −1)": ON_AND_OFF,
        "RMSE is {}": theory("fitted_rmse_on_cloud"),
        "RMSEs are {}": theory("fitted_rmse_on_cloud"),
        "leave {}": theory("fitted_rmse_on_cloud"),
        "against {}": theory("fitted_rmse_off_cloud"),
        "RMSEs are … and {}": theory("fitted_rmse_off_cloud"),
        "add up, to {}": theory("fitted_rmse_off_cloud"),
    },
    "full-class 7": {
        "wins above ρ {}": readout("crossover"),
        "cross near ρ = {}": readout("crossover"),
        "{} instead of": lambda lab: lab.setting("true_beta1") + lab.method("drop")["bias_theory"],
        "instead of {}": setting("true_beta1"),
        "bias of {}": lambda lab: lab.method("drop")["bias_theory"],
        "RMSE {}": cost_of_dropping,
        "from {} to {}": lambda lab: (lab.theory("rmse_ols"), lab.theory("rmse_drop")),
    },
    "full-class 8": {
        "{} solvers": lambda lab: len(lab.table("solvers")),
        "{} away from the truth": readout("sampling_error"),
        "{} of the exact solution": rounding_error,
    },
    "full-class 9": {"below 1": LIMIT, "at {}": setting("rho"), "SD of {}": theory("sd_sum")},
    "full-class 10": {
        "B has VIF {}": lambda lab: study_b(lab).vif,
        "B has … n = {}": lambda lab: Exact(study_b(lab).setting("n")),
        "type ρ = {}": lambda lab: Exact(study_b(lab).setting("rho")),
        "n = {} for study B": lambda lab: Exact(study_b(lab).setting("n")),
        "✓ A … SD is {}, against {}": lambda lab: (lab.theory("sd_beta1"), study_b(lab).theory("sd_beta1")),
        "✗ B … SD is {}, against {}": lambda lab: (study_b(lab).theory("sd_beta1"), lab.theory("sd_beta1")),
        "{} times the rows": lambda lab: lab.setting("n") / study_b(lab).setting("n"),
    },
}
