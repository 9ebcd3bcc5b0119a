"""All that the view says."""

import math
from collections.abc import Sequence

from collinearity_lab.core.montecarlo import SMALLEST_P
from collinearity_lab.notation.numbers import brief, number, p_value, plain, with_error
from collinearity_lab.scene import phrases
from collinearity_lab.scene.charts import Caption
from collinearity_lab.scene.readouts import NOT_IDENTIFIABLE, UNDEFINED, Readout
from collinearity_lab.scene.tables import Column, Table
from collinearity_lab.views.sweep.compute import Curve, Grid, Sweep
from collinearity_lab.views.sweep.settings import GRID

HERE = "present ρ"
SPREAD = Caption(
    "SD across refits",
    "ρ",
    legend={"sd_beta1": "β̂₁", "sd_sum": "sum", "sd_difference": "difference", "theory": "theory"},
)
INFLATION = Caption("Mean VIF and raw κ", "ρ", legend={"vif": "VIF", "kappa": "κ(X)", "theory": "population"})
CENTRE = Caption("Mean of β̂₁", "ρ", legend={"mean_beta1": "mean", "theory": "truth"})
FIT = Caption("Mean R²", "ρ", legend={"r_squared": "R²", "theory": "population"})
NOISE = Caption(
    "Residual SE and prediction error",
    "ρ",
    legend={"residual_se": "residual SE", "prediction_error": "squared error, new case", "theory": "theory"},
)
TABLE = "Are the two estimation errors correlated?"

_READOUTS = {
    "sd_beta1": "SD of β̂₁",
    "sd_sum": "SD of β̂₁ + β̂₂",
    "sd_difference": "SD of β̂₁ − β̂₂",
    "mean_beta1": "Mean of β̂₁",
    "error_correlation": "Error correlation",
    "prediction_error": "Prediction MSE",
}
_IN_THE_TABLE = {"error_correlation": "Correlation", "error_covariance": "Covariance"}


def sentence(result: Sweep) -> str:
    if result.settings.sigma == 0:
        return "With no noise the estimates do not vary at any ρ on this grid, so there are no errors to correlate."
    trend = "β̂₁ spreads as |ρ| grows but stays centred; the sum steadies as ρ rises, the difference as it falls."
    rho, correlation = plain(result.settings.rho), result.here["error_correlation"].simulated
    if abs(result.settings.rho) == 1:
        return f"{trend} At ρ = {rho} the slopes are not identifiable."
    if math.isnan(correlation.value):
        return f"{trend} At ρ = {rho} the solver gives no estimates to compare."
    return f"{trend} At ρ = {rho} the two errors have correlation {with_error(*correlation)} (theory: −ρ)."


def readouts(result: Sweep) -> list[Readout]:
    absent = NOT_IDENTIFIABLE if abs(result.settings.rho) == 1 else UNDEFINED
    return [
        phrases.against_theory(key, label, result.here[key].simulated, result.here[key].theory, absent)
        for key, label in _READOUTS.items()
    ]


def table(grid: Grid, links: Sequence[str]) -> Table:
    columns = [Column("rho", "ρ", GRID, show=plain)]
    for key, curve in grid.curves.items():
        label = _IN_THE_TABLE.get(key, "")
        as_typed = key == "error_correlation"  # its theory is −ρ
        columns += [
            Column(key, label, curve.values),
            Column(f"{key}_mc_error", label and "± Monte Carlo", curve.errors, show=brief),
            Column(f"{key}_theory", label and "Theory", curve.theory, show=plain if as_typed else number),
        ]
    columns += [
        Column("p_value", "p-value", grid.p_values, show=p_value),
        Column("p_value_is_bound", "", [p == SMALLEST_P for p in grid.p_values]),
        Column("decision", "“No correlation”, at 5%", [_decision(p) for p in grid.p_values]),
    ]
    note = "Choose a ρ to open it in Sampling. Every row uses the same draws, so the rows' errors are not independent."
    return Table("sweep", TABLE, columns, note, links)


def _decision(p: float) -> str | None:
    if math.isnan(p):
        return None
    return "reject" if p < 0.05 else "do not reject"


def open_in_sampling(rho: float) -> str:
    return f"Open ρ = {plain(rho)} in Sampling"


def curves_alt(caption: Caption, curves: dict[str, Curve]) -> str:
    ends = [
        f"{caption.legend[key]} is {number(curve.values[0])} at ρ = −0.99, "
        f"{number(curve.values[GRID.index(0)])} at 0 and {number(curve.values[-1])} at 0.99"
        for key, curve in curves.items()
    ]
    return f"{caption.title} against ρ: {'; '.join(ends)}."


def cloud_caption(rho: float) -> Caption:
    return Caption(f"ρ = {plain(rho)}", "β̂₁ − β₁", "β̂₂ − β₂")


def cloud_alt(grid: Grid, rho: float) -> str:
    correlation = number(grid.summaries[rho]["error_correlation"].simulated.value)
    return f"The errors of β̂₂ against those of β̂₁ at ρ = {plain(rho)}, with correlation {correlation}."


def cloud_note(grid: Grid, drawn: int, outside: int) -> str:
    if outside:
        return phrases.beyond_the_axes(outside, "refit")
    return f"First {drawn:,} refits." if drawn < grid.settings.refits else ""
