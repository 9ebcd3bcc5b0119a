"""All that the view says."""

import math
from collections.abc import Sequence
from dataclasses import replace

from collinearity_lab.core import Array, pair_theory
from collinearity_lab.core.montecarlo import Estimate
from collinearity_lab.notation.numbers import brief, number, plain
from collinearity_lab.scene import phrases
from collinearity_lab.scene.charts import Caption
from collinearity_lab.scene.phrases import COMBINATIONS, against_theory
from collinearity_lab.scene.readouts import NOT_IDENTIFIABLE, Readout
from collinearity_lab.scene.tables import Column, Table
from collinearity_lab.views.remedies.compute import Remedies

DRAWN_METHODS = {"ols": "Keep both", "drop": "Drop x₂", "ridge": "Ridge", "pcr": "First component"}

DISTRIBUTIONS = Caption("β̂₁ across refits", "estimate of β₁", legend={"truth": "truth"})
CROSSOVER = Caption(
    "RMSE of β̂₁ against ρ",
    "ρ",
    legend=DRAWN_METHODS | {"here": "present ρ", "theory": "theory", "crossover": "crossover"},
)
CROSSOVER_OF_NEGATIVE_RHO = replace(CROSSOVER, x="−ρ")
TRACE = Caption(
    "Ridge trace, this dataset", "penalty", legend={"here": "present", "truth": "truth", "beta1": "β̂₁", "beta2": "β̂₂"}
)
TABLE = "Estimating β₁, on the same datasets"
NO_ESTIMATE = "Keeping both gives no estimate."
FURTHER_RIGHT = "The present ρ is further right."


def sentence(result: Remedies) -> str:
    keep, drop = result.methods["ols"].rmse_theory, result.methods["drop"].rmse_theory
    bias = number(result.methods["drop"].bias_theory, 3)
    if not result.population.is_identified:
        return (
            "β₁ is not identifiable. Dropping x₂ gives a number, but that number estimates "
            f"{COMBINATIONS[result.sign].true}, which differs from β₁ by {bias}."
        )
    if result.settings.sigma == 0:
        return f"With no noise, keeping both is exact. Dropping x₂ gives an RMSE of {number(drop, 3)}."
    if math.isclose(keep, drop):
        return f"In theory keeping both and dropping x₂ tie here, with an RMSE of {number(keep, 3)}."
    winner = "dropping x₂" if drop < keep else "keeping both"
    return (
        f"In theory {winner} is better for β₁ here: RMSE {number(keep, 3)} with both, "
        f"{number(drop, 3)} without x₂, where the bias is {bias}. {_where_dropping_wins(result.crossover)}"
    )


def _where_dropping_wins(crossover: float) -> str:
    if crossover == 0:
        return "For this β₂, σ and n, dropping wins at every ρ."
    if crossover == 1:
        return "For this β₂, σ and n, dropping wins at no ρ that the lab can tell from ±1."
    if crossover < 0.9995:
        return f"For this β₂, σ and n, dropping wins above |ρ| ≈ {crossover:.3f}."
    return f"For this β₂, σ and n, dropping wins once 1 − |ρ| is below {brief(1 - crossover)}."


def readouts(result: Remedies) -> list[Readout]:
    keep, drop, n = result.methods["ols"], result.methods["drop"], result.settings.n

    def fitted(key: str, x2: int) -> Readout:
        label = f"RMSE of ŷ at (1,\N{NO-BREAK SPACE}{plain(x2)})"
        expected = pair_theory.sd_fitted(result.population, n, x2)
        return against_theory(key, label, keep.fitted_rmse(x2), expected, NOT_IDENTIFIABLE)

    return [
        against_theory("rmse_ols", "RMSE, keep both", keep.rmse, keep.rmse_theory, NOT_IDENTIFIABLE),
        against_theory("rmse_drop", "RMSE, drop x₂", drop.rmse, drop.rmse_theory),
        phrases.simulated("rmse_ridge", "RMSE, ridge", result.methods["ridge"].rmse, NOT_IDENTIFIABLE),
        Readout("n_needed", "n to match ρ = 0", result.n_needed, f"now {n:,}", show=_row_count),
        fitted("fitted_rmse_on_cloud", result.sign),
        fitted("fitted_rmse_off_cloud", -result.sign),
        Readout("crossover", "Dropping wins above |ρ|", result.crossover, "theory", folded=True),
    ]


def _row_count(count: float) -> str:
    return number(int(count) if count < 1e9 else float(count))


def table(result: Remedies) -> Table:
    keys, methods, sign = list(result.methods), list(result.methods.values()), result.sign
    stable = COMBINATIONS[sign].true
    more_data = f"n = {_row_count(result.n_needed)}" if result.population.is_identified else "no n is enough"
    labels = DRAWN_METHODS | {"more_data": f"More data: {more_data}", "stable": f"A different target: {stable}"}
    bias_theory = [method.bias_theory for method in methods]
    sd_theory = [method.sd_theory for method in methods]
    rmse_theory = [method.rmse_theory for method in methods]
    columns = [
        Column("method", "", keys),
        Column("label", "Method", [labels[key] for key in keys]),
        Column("target", "", [stable if key == "stable" else "β₁" for key in keys]),
        *_with_errors("bias", "Bias", [method.bias for method in methods], bias_theory),
        *_with_errors("sd", "SD", [method.sd for method in methods], sd_theory),
        *_with_errors("rmse", "RMSE", [method.rmse for method in methods], rmse_theory),
        *_with_errors("prediction_error", "Prediction MSE", [method.prediction_error for method in methods]),
        *_with_errors("coverage", "95% interval holds it", [method.coverage for method in methods]),
        *_with_errors("rmse_on_cloud", "RMSE of ŷ on the data", [method.fitted_rmse(sign) for method in methods]),
        *_with_errors("rmse_off_cloud", "and off it", [method.fitted_rmse(-sign) for method in methods]),
        Column("bias_theory", "", bias_theory),
        Column("sd_theory", "", sd_theory),
        Column("rmse_theory", "", rmse_theory),
    ]
    note = (
        "Under each figure: ± its Monte Carlo error, and theory in brackets. The last row answers another question, "
        "so it does not compete with the rest. More data needs datasets of its own. Prediction MSE is the mean "
        f"squared error on a new case. On the data is (x₁, x₂) = (1, {plain(sign)}), and off it is (1, {plain(-sign)})."
    )
    return Table("remedies", "Estimating β₁", columns, note, marked_row=keys.index("stable"))


def _with_errors(key: str, label: str, estimates: Sequence[Estimate], theory: Sequence[float] = ()) -> list[Column]:
    values, errors = zip(*estimates, strict=True)
    small_print = list(map(_small_print, errors, theory or [math.nan] * len(errors)))
    return [Column(key, label, values, small_print=small_print), Column(f"{key}_mc_error", "", errors)]


def _small_print(error: float, theory: float) -> str:
    parts = ["" if math.isnan(error) else f"± {brief(error)}", "" if math.isnan(theory) else f"({number(theory)})"]
    return " ".join(parts).strip()


def distributions_alt(result: Remedies) -> str:
    each = [f"{label}: RMSE {number(result.methods[key].rmse.value)}" for key, label in DRAWN_METHODS.items()]
    return f"Overlaid histograms of β̂₁, each drawn to the same height. {'; '.join(each)}."


def crossover_alt(result: Remedies) -> str:
    keep, drop = _span(result.keep_theory), _span(result.drop_theory)
    return f"RMSE against |ρ|. Keeping both goes {keep}, and dropping x₂ {drop}."


def trace_alt(result: Remedies) -> str:
    beta1, beta2 = map(_span, result.trace)
    return f"As the penalty grows, β̂₁ goes {beta1}, and β̂₂ {beta2}."


def _span(values: Array | Sequence[float]) -> str:
    return f"from {number(values[0])} to {number(values[-1])}"
