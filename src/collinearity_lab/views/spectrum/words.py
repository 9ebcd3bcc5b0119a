"""All that the view says."""

import numpy as np

from collinearity_lab.core import montecarlo
from collinearity_lab.core.spectrum import Spectra
from collinearity_lab.notation.numbers import number, percent, subscript, with_error
from collinearity_lab.scene import phrases
from collinearity_lab.scene.charts import Caption
from collinearity_lab.scene.readouts import NOT_IDENTIFIABLE, Readout
from collinearity_lab.scene.tables import Column, Table
from collinearity_lab.views.spectrum.compute import Spectrum

EIGENVALUES = "This dataset's eigenvalues"
EIGENVALUE_HEADINGS = ("λ", "Share of the error")
UNITS = "Is a large κ collinearity? Remeasure x₂ in this dataset"
VALLEY = Caption(
    "Contours of RSS", "β₁", "β₂", {"steep": "steep eigenvector", "flat": "flat one", "truth": "truth", "estimate": "β̂"}
)
SMALLEST = Caption(
    "Smallest λ across refits", "smallest λ", legend={"main": "this design", "independent": "independent x₂"}
)
ESTIMATES = Caption("Estimates across refits", "estimate", legend={"independent": "independent x₂", "truth": "truth"})
FLAT_FLOOR = "The floor is flat: no single best point."
FLAT_FLOOR_ALT = f"Parallel contours. {FLAT_FLOOR}"
ALWAYS_SINGULAR = "The smallest λ is 0 in every refit."


def sentence(result: Spectrum) -> str:
    main = result.main
    if not main.eigenvalues[-1, 0]:
        return (
            "The smallest eigenvalue of XᵀX is 0: the valley has a flat floor, "
            "every point on it fits equally well, and the slopes are not identifiable."
        )
    smallest, share = number(main.eigenvalues[-1, 0], 3), percent(main.shares[-1])
    if result.settings.sigma == 0:
        return (
            f"The smallest eigenvalue of this dataset's XᵀX is {smallest}, "
            "but with no noise there is nothing for it to magnify: only rounding error is left."
        )
    return (
        f"The smallest eigenvalue of this dataset's XᵀX is {smallest}, "
        f"and it carries {share} of the expected squared error. {_consequence(result)}"
    )


def _consequence(result: Spectrum) -> str:
    if result.settings.design == "triple":
        correlation, vif = result.remeasured.largest_correlation, number(result.remeasured.vif)
        return f"The strongest pairwise correlation is {correlation:.2f}; x₂ has VIF {vif}."
    error = with_error(*montecarlo.mean(result.main.squared_errors))
    if result.independent:
        other = with_error(*montecarlo.mean(result.independent.squared_errors))
        return f"Across refits that error averages {error}, against {other} with the independent x₂."
    return f"Across refits that error averages {error}."


def error_readouts(result: Spectrum) -> list[Readout]:
    readouts = _errors(result.main)
    if result.independent:
        readouts += [
            item._replace(key=f"{item.key}_independent", label=f"{item.label}, independent x₂", folded=True)
            for item in _errors(result.independent)
        ]
    correlation = result.remeasured.largest_correlation
    return [*readouts, Readout("largest_correlation", "Largest |correlation|", correlation, "this dataset")]


def _errors(spectra: Spectra) -> list[Readout]:
    parts = spectra.error_by_eigenvalue
    return [
        phrases.simulated(key, label, montecarlo.mean(values), NOT_IDENTIFIABLE)
        for key, label, values in (
            ("mse_simulated", "Mean ‖β̂ − β‖²", spectra.squared_errors),
            ("mse_theory", "Theory: mean σ²·Σ 1/λ", parts.sum(axis=0)),
            ("mse_lower_bound", "Theory's lower bound", parts[-1]),
            ("lambda_min", "Mean smallest λ", spectra.eigenvalues[-1]),
        )
    ]


def conditioning_readouts(result: Spectrum) -> list[Readout]:
    kappas = result.remeasured.kappas
    return [
        Readout("kappa", "κ, raw", kappas.raw, "feels both"),
        Readout("kappa_scaled", "κ, scaled", kappas.scaled, "feels origin"),
        Readout("kappa_centred", "κ, centred", kappas.centred, "feels neither"),
        Readout("vif", "VIF of x₂", result.remeasured.vif, "feels neither"),
    ]


def refits_table(result: Spectrum) -> Table:
    columns = [Column("refit", "Refit", range(result.settings.refits)), *_refit_columns(result.main)]
    if result.independent:
        columns += [
            Column(f"{column.key}_independent", f"{column.label}, independent", column.values)
            for column in _refit_columns(result.independent)
        ]
    return Table("refits", "Refits", columns)


def _refit_columns(spectra: Spectra) -> list[Column]:
    return [
        Column("beta1", "β̂₁", spectra.slopes[0]),
        Column("beta2", "β̂₂", spectra.slopes[1]),
        Column("lambda_min", "Smallest λ", spectra.eigenvalues[-1]),
        Column("squared_error", "‖β̂ − β‖²", spectra.squared_errors),
    ]


def eigenvalues_table(spectra: Spectra) -> Table:
    columns = [
        Column("name", "Eigenvalue", [f"λ{subscript(index + 1)}" for index in range(len(spectra.eigenvalues))]),
        Column("eigenvalue", "λ", spectra.eigenvalues[:, 0]),
        Column("error", "σ²/λ", spectra.error_by_eigenvalue[:, 0]),
        Column("share", "Share", spectra.shares),
    ]
    return Table("eigenvalues", "Eigenvalues of this dataset's XᵀX", columns)


def eigenvalues_help(spectra: Spectra) -> str:
    rule = "Each eigenvalue adds σ²/λ to the expected ‖β̂ − β‖², so the smallest adds the most."
    if spectra.has_intercept:
        return f"{rule} X includes the intercept's column of ones."
    return (
        f"{rule} These models have no intercept. "
        "The independent x₂ hardly varies around 2, so it would be nearly collinear with one."
    )


def valley_alt(result: Spectrum) -> str:
    short, long = result.valley.lengths
    return f"Elliptical contours, {number(long / short, 3)} times as long as wide."


def smallest_alt(spectra: Spectra) -> str:
    smallest = spectra.eigenvalues[-1]
    return f"Histogram of the smallest eigenvalue, from {number(smallest.min())} to {number(smallest.max())}."


def estimates_alt(spectra: Spectra) -> str:
    first, second = (number(np.nanstd(estimates, ddof=1)) for estimates in spectra.slopes[:2])
    return f"Histograms of β̂₁ and β̂₂, with SDs {first} and {second}."
