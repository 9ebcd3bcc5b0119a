"""The figures in scenarios/builtin/VIEW/*.toml."""

from tests.claims.anywhere import BASELINE, FORMULA, ZERO
from tests.claims.figures import Exact
from tests.claims.lab import (
    cost_of_dropping,
    entangled_with,
    exactly,
    readout,
    rows_worth,
    setting,
    theory,
    tipping,
    vif,
    widening,
    wrong_sign,
)
from tests.claims.texts import LABS


def eigenvalue_ratio(lab):
    eigenvalues = lab.column("eigenvalues", "eigenvalue")
    return min(eigenvalues) / max(eigenvalues)


def largest_share(lab):
    return max(lab.column("eigenvalues", "share"))


def intervals_that_hold_zero(lab):
    slopes = lab.table("coefficients")[1:]
    return sum(row["low"] < 0 < row["high"] for row in slopes), len(slopes)


def vifs_of_the_rates(lab):
    rates = entangled_with(lab, "realint")
    return len(rates), min(lab.row("vif", name=name)["vif"] for name in rates)


CLAIMS = {
    "one-row": {"β̂₁ by {}": tipping},
    "mild": {"correlation of {}": setting("rho"), "by only {}": lambda lab: widening(lab) - 1},
    "severe": {"{} times as spread": widening, "as at ρ = 0": BASELINE, "{} has the wrong sign": wrong_sign},
    "near-singular": {"an SD {}": theory("sd_beta1"), "has an SD of {}": theory("sd_sum")},
    "more-data": {"VIF of {}": vif, "{} as in Severe": lambda lab: LABS["severe"].vif, "{} independent": rows_worth},
    "error-correlation": {
        "ρ = {rho} … covariance is {}": lambda lab: lab.row("sweep", rho=lab.setting("rho"))["error_covariance"]
    },
    "round-bowl": {"{} eigenvalues": lambda lab: len(lab.table("eigenvalues")), "none carries {}": largest_share},
    "long-valley": {"{} of the largest": eigenvalue_ratio, "carries {}": largest_share},
    "side-by-side": {
        "2x₁": FORMULA,
        "{} times the squared error": lambda lab: lab.mse_simulated / lab.mse_simulated_independent,
    },
    "hidden-dependency": {"correlates {}": readout("largest_correlation"), "VIF is in the {}": readout("vif")},
    "units-and-origin": {"raw κ {}": readout("kappa"), "VIF stays {}": readout("vif")},
    "keep-both": {"{} the RMSE": cost_of_dropping},
    "drop-wins": {"RMSE to {}": cost_of_dropping},
    "twelve-nines": {"equations keep {}": readout("digits_normal"), "QR {}": readout("digits_qr")},
    "single-precision": {"keeps {}": readout("digits_qr")},
    "worst-nudge": {
        "nudge of {}": setting("nudge"),
        "{} times": lambda lab: lab.moved_beta / lab.setting("nudge"),
        "{} of its limit": lambda lab: lab.moved_beta / lab.bound_beta,
    },
    "duplicate-column": {
        "β₀ = {}": exactly("beta0"),
        "β₁ + β₂ = {}": exactly("combination"),
        "the {} into {} and {}": lambda lab: (Exact(lab.combination), Exact(lab.beta1), Exact(lab.beta2)),
    },
    "sum-of-columns": {
        "{} rows": lambda lab: len(lab.table("data")),
        "{} columns": readout("columns"),
        "rank {}": readout("rank"),
    },
    "dummy-trap": {"difference of {}": exactly("combination")},
    "longley": {
        "{} series": lambda lab: len(lab.table("vif")),
        "{} years": readout("rows_used"),
        "R² is {}": readout("r_squared"),
        "{} of the {} intervals": intervals_that_hold_zero,
        "hold 0": ZERO,
    },
    "interest-rates": {"all {} have a VIF {}": vifs_of_the_rates},
}
