"""All that the view says."""

import math
from collections.abc import Sequence
from dataclasses import replace

from collinearity_lab.core import Array, pair_theory
from collinearity_lab.core.montecarlo import Estimate
from collinearity_lab.notation.numbers import brief, listed, number, plain
from collinearity_lab.scene import phrases
from collinearity_lab.scene.charts import Caption
from collinearity_lab.scene.phrases import COMBINATIONS, against_theory
from collinearity_lab.scene.readouts import NOT_IDENTIFIABLE, Readout
from collinearity_lab.scene.tables import Column, Table
from collinearity_lab.views.remedies.compute import Remedies

DRAWN_METHODS = {"ols": "Keep both", "drop": "Drop x₂", "ridge": "Ridge", "pcr": "First component"}
_IN_A_SENTENCE = {"ols": "keeping both", "drop": "dropping x₂", "ridge": "ridge", "pcr": "the first component"}

DISTRIBUTIONS = Caption("β̂₁ across refits", "estimate of β₁", legend={"truth": "truth"})
CROSSOVER = Caption(
    "RMSE of β̂₁ against ρ",
    "ρ",
    legend=DRAWN_METHODS | {"here": "present ρ", "theory": "theory", "crossover": "drop overtakes keep"},
)
CROSSOVER_OF_NEGATIVE_RHO = replace(CROSSOVER, x="−ρ")
TRACE = Caption(
    "Ridge slopes, this dataset",
    "ridge penalty",
    legend={"here": "present penalty", "truth": "truth", "beta1": "β̂₁", "beta2": "β̂₂"},
)
TABLE = "Estimating β₁, on the same datasets"
NO_ESTIMATE = "Keeping both gives no estimate."
FURTHER_RIGHT = "The present ρ is further right."


def sentence(result: Remedies) -> str:
    if not result.population.is_identified:
        return (
            "β₁ is not identifiable: dropping x₂ gives a number, "
            f"but that number estimates {COMBINATIONS[result.sign].true}."
        )
    if result.settings.sigma == 0:
        drop = number(result.methods["drop"].rmse_theory, 3)
        return f"With no noise no remedy is needed: keeping both finds β₁, and dropping x₂ has an RMSE of {drop}."
    winners = result.winners
    names = listed([_IN_A_SENTENCE[key] for key in winners])
    names, least = names[0].upper() + names[1:], result.methods[winners[0]].rmse.value
    if len(winners) == 1:
        verdict = f"{names} estimates β₁ best here, with an RMSE of {number(least, 3)}"
    else:
        verdict = f"{names} tie as the best way to estimate β₁ here, with an RMSE near {brief(least)}"
    # The view asks whether to drop, so the comparison is with the side of that choice that lost.
    loser = next((key for key in ("drop", "ols") if key not in winners), None)
    if loser is None:
        return f"{verdict}."
    return f"{verdict}, against {number(result.methods[loser].rmse.value, 3)} for {_IN_A_SENTENCE[loser]}."


def readouts(result: Remedies) -> list[Readout]:
    keep, drop, n = result.methods["ols"], result.methods["drop"], result.settings.n

    def fitted(key: str, x2: int) -> Readout:
        expected = pair_theory.sd_fitted(result.population, n, x2)
        return against_theory(key, _fitted_label(x2), keep.fitted_rmse(x2), expected, NOT_IDENTIFIABLE)

    has_a_threshold = 0 < result.crossover < 1
    crossing = "Drop x₂ once |\N{WORD JOINER}ρ\N{WORD JOINER}| passes" if has_a_threshold else "Dropping beats keeping"
    return [
        against_theory("rmse_ols", "RMSE, keep both", keep.rmse, keep.rmse_theory, NOT_IDENTIFIABLE),
        against_theory("rmse_drop", "RMSE, drop x₂", drop.rmse, drop.rmse_theory),
        phrases.simulated("rmse_ridge", "RMSE, ridge", result.methods["ridge"].rmse, NOT_IDENTIFIABLE),
        phrases.simulated("rmse_pcr", "RMSE, first component", result.methods["pcr"].rmse),
        Readout("crossover", crossing, result.crossover, "for this true β₂", show=_crossover),
        Readout("n_needed", "Rows needed", result.n_needed, f"to match {n:,} at ρ = 0", show=_row_count),
        fitted("fitted_rmse_on_cloud", result.sign),
        fitted("fitted_rmse_off_cloud", -result.sign),
    ]


def readouts_help(result: Remedies) -> str:
    return (
        "ŷ is the prediction at (x₁, x₂) with both predictors kept. "
        f"The case {_case(result.sign)} follows their correlation, and {_case(-result.sign)} goes against it."
    )


def _case(x2: int) -> str:
    return f"(1,\N{NO-BREAK SPACE}{plain(x2)})"


def _fitted_label(x2: int) -> str:
    return f"RMSE of ŷ at {_case(x2)}"


def _crossover(size: float) -> str:
    if size in (0, 1):
        return "never" if size else "always"
    return number(size, 3) if size < 0.999 else f"1−{brief(1 - size)}"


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
        *_with_errors("prediction_error", "Squared error, new case", [method.prediction_error for method in methods]),
        *_with_errors("coverage", "95% interval holds truth", [method.coverage for method in methods]),
        *_with_errors("rmse_on_cloud", _fitted_label(sign), [method.fitted_rmse(sign) for method in methods]),
        *_with_errors("rmse_off_cloud", _fitted_label(-sign), [method.fitted_rmse(-sign) for method in methods]),
        Column("bias_theory", "", bias_theory),
        Column("sd_theory", "", sd_theory),
        Column("rmse_theory", "", rmse_theory),
    ]
    note = (
        "Under each figure is ± its Monte Carlo error, with theory in brackets. Ridge pulls both slopes toward zero. "
        "The first component merges x₁ and x₂ into one predictor. More data needs datasets of its own, and the last "
        "row answers another question, so neither competes with the rest."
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
