"""All that the view says."""

import math
from collections.abc import Sequence

from collinearity_lab.core.montecarlo import SMALLEST_P
from collinearity_lab.notation.numbers import brief, counted, number, p_value, plain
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
    legend={"sd_beta1": "β̂₁", "sd_sum": "β̂₁ + β̂₂", "sd_difference": "β̂₁ − β̂₂", "theory": "theory"},
)
INFLATION = Caption("Mean VIF and raw κ", "ρ", legend={"vif": "VIF", "kappa": "κ", "theory": "theory"})
CENTRE = Caption("Mean of β̂₁", "ρ", legend={"mean_beta1": "mean", "theory": "truth"})
FIT = Caption("Mean R²", "ρ", legend={"r_squared": "R²", "theory": "theory"})
NOISE = Caption(
    "Residual SE and prediction error",
    "ρ",
    legend={"residual_se": "residual SE", "prediction_error": "squared error, new case", "theory": "theory"},
)
TABLE = "Are β̂₁ and β̂₂ correlated across refits?"

_READOUTS = {
    "sd_beta1": "SD of β̂₁",
    "sd_sum": "SD of β̂₁ + β̂₂",
    "sd_difference": "SD of β̂₁ − β̂₂",
    "mean_beta1": "Mean of β̂₁",
    "error_correlation": "Correlation of β̂₁ and β̂₂",
    "prediction_error": "Squared error, new case",
}
_IN_THE_TABLE = {"error_correlation": "Correlation", "error_covariance": "Covariance"}


def sentence(result: Sweep) -> str:
    settings = result.settings
    if result.failed_refits:
        return (
            f"At the present ρ the solver broke down in {result.failed_refits:,} of {settings.refits:,} refits, "
            "so the readouts leave those out."
        )
    if abs(settings.rho) == 1:
        stable = phrases.COMBINATIONS[int(settings.rho)].name
        return f"At ρ = {plain(settings.rho)} the slopes are not identifiable: only their {stable} can be estimated."
    here, at_zero = (number(each["sd_beta1"].simulated.value, 3) for each in (result.here, result.grid.summary(0)))
    if settings.sigma == 0:
        return f"With no noise, only rounding error can move the estimates: at the present ρ the SD of β̂₁ is {here}."
    return (
        f"The stronger the correlation, the more β̂₁ varies: its SD is {here} at the present ρ, "
        f"and {at_zero} with uncorrelated predictors."
    )


def readouts(result: Sweep) -> list[Readout]:
    absent = NOT_IDENTIFIABLE if abs(result.settings.rho) == 1 else UNDEFINED
    if result.settings.sigma == 0 and absent == UNDEFINED:
        absent = "needs noise"
    simulated = [
        phrases.against_theory(key, label, result.here[key].simulated, result.here[key].theory, absent)
        for key, label in _READOUTS.items()
    ]
    failed, refits = result.failed_refits, result.settings.refits
    return [*simulated, Readout("failed_refits", "Failed refits", failed, f"of {refits:,}")]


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
        Column("failed_refits", "", list(grid.failed_refits.values())),
        Column("p_value", "p-value", grid.p_values, show=p_value),
        Column("p_value_is_bound", "", [p == SMALLEST_P for p in grid.p_values]),
        Column("decision", "“No correlation”, at 5%", [_decision(p) for p in grid.p_values]),
    ]
    note = (
        "A negative correlation means that when β̂₁ comes out too high, β̂₂ tends to come out too low. "
        "Choose a ρ to open it in Sampling. Every row uses the same random draws, so luck moves all the rows together."
    )
    return Table("sweep", TABLE, columns, note, links)


def _decision(p: float) -> str | None:
    if math.isnan(p):
        return None
    return "reject" if p < 0.05 else "do not reject"


def open_in_sampling(rho: float) -> str:
    return f"Open ρ = {plain(rho)} in Sampling"


def off_the_plot(rho: float) -> str:
    return f"ρ = {plain(rho)} is off this plot."


def left_out(failed: int) -> str:
    return f"This plot leaves out {counted(failed, 'failed refit')}." if failed else ""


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
    correlation = number(grid.summary(rho)["error_correlation"].simulated.value)
    return f"The errors of β̂₂ against those of β̂₁ at ρ = {plain(rho)}, with correlation {correlation}."


def cloud_note(grid: Grid, rho: float, drawn: int, outside: int) -> str:
    only_some = f"First {drawn:,} refits." if drawn < grid.settings.refits else ""
    return phrases.note(phrases.beyond_the_axes(outside, "refit") or only_some, left_out(grid.failed_refits[rho]))
