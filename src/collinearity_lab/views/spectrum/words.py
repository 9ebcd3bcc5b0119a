"""All that the view says."""

from dataclasses import replace

import numpy as np

from collinearity_lab.core import montecarlo
from collinearity_lab.core.spectrum import Spectra
from collinearity_lab.notation.numbers import number, percent, subscript
from collinearity_lab.scene import phrases
from collinearity_lab.scene.charts import Caption
from collinearity_lab.scene.dataset import Dataset
from collinearity_lab.scene.readouts import NOT_IDENTIFIABLE, Readout
from collinearity_lab.scene.tables import Column, Table
from collinearity_lab.views.spectrum.compute import Spectrum

EIGENVALUES = "This dataset's eigenvalues"
EIGENVALUE_HEADINGS = ("Eigenvalue λ", "Share of the error")
UNITS = "Is a large κ collinearity? Remeasure x₂ in a copy"
UNITS_HELP = (
    "These describe a copy of this dataset, with x₂ in the new units and origin. "
    "The eigenvalues, the charts and the other readouts keep x₂ as it was drawn."
)
VALLEY = Caption(
    "The valley: contours of RSS",
    "β₁",
    "β₂",
    {"steep": "steepest", "flat": "flattest", "truth": "truth", "estimate": "estimate"},
)
SMALLEST = Caption(
    "Smallest eigenvalue across refits", "smallest λ", legend={"main": "this design", "independent": "independent x₂"}
)
ESTIMATES = Caption("Estimates across refits", "estimate", legend={"independent": "independent x₂", "truth": "truth"})
FLAT_FLOOR = "The floor is flat: no single best point."
FLAT_FLOOR_ALT = f"Parallel contours. {FLAT_FLOOR}"
ALWAYS_SINGULAR = "The smallest λ is 0 in every refit."


def sentence(result: Spectrum) -> str:
    main = result.main
    if not main.eigenvalues[-1, 0]:
        return (
            "The smallest eigenvalue is 0, so the slopes are not identifiable: "
            "every point on the valley's flat floor fits equally well."
        )
    start = f"This dataset's smallest eigenvalue is {number(main.eigenvalues[-1, 0], 3)}"
    if result.settings.sigma == 0:
        return f"{start}, but with no noise it has only rounding error to magnify."
    return f"{start}, and it causes {percent(main.shares[-1])} of the squared error that we expect in the coefficients."


def errors_help(result: Spectrum) -> str:
    meaning = "The squared error adds up (estimate − truth)² over the coefficients, and is averaged over the refits."
    main = result.main
    if result.has_erratic_errors:
        return (
            f"{meaning} With so few rows it is erratic: it rests on rare wild refits, "
            "and can fall far below even the part expected from the smallest λ."
        )
    if main.squared_errors.mean() < main.error_by_eigenvalue[-1].mean():
        return f"{meaning} By chance, these refits fall below even the part expected from the smallest λ."
    return meaning


def error_readouts(result: Spectrum) -> list[Readout]:
    readouts = _errors(result.main)
    if result.has_erratic_errors and readouts[0].beside:
        readouts[0] = readouts[0]._replace(beside=f"{readouts[0].beside}; erratic at this n")
    if result.independent:
        readouts += [
            item._replace(key=f"{item.key}_independent", label=f"{item.label}, independent x₂", folded=True)
            for item in _errors(result.independent)
        ]
    correlation = result.remeasured.largest_correlation
    return [*readouts, Readout("largest_correlation", "Strongest correlation", correlation, "this dataset")]


def _errors(spectra: Spectra) -> list[Readout]:
    parts = spectra.error_by_eigenvalue
    return [
        phrases.simulated(key, label, montecarlo.mean(values), NOT_IDENTIFIABLE)
        for key, label, values in (
            ("mse_simulated", "Squared error", spectra.squared_errors),
            ("mse_theory", "Expected from all λ", parts.sum(axis=0)),
            ("mse_lower_bound", "From the smallest λ alone", parts[-1]),
            ("lambda_min", "Mean smallest λ", spectra.eigenvalues[-1]),
        )
    ]


def conditioning_readouts(result: Spectrum) -> list[Readout]:
    kappas = result.remeasured.kappas
    return [
        Readout("kappa", "Copy's κ, raw", kappas.raw, "changes with units and origin"),
        Readout("kappa_scaled", "Copy's κ, scaled", kappas.scaled, "changes with origin, not units"),
        Readout("kappa_centred", "Copy's κ, centred", kappas.centred, "ignores units and origin"),
        Readout("vif", "VIF of x₂", result.remeasured.vif, "ignores units and origin"),
    ]


def remeasured_table(result: Spectrum) -> Table:
    rows = Dataset(result.remeasured.predictors, result.main.columns[-1]).table()
    return replace(rows, name="remeasured", title="The copy, with x₂ remeasured")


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
        Column("squared_error", "Squared error", spectra.squared_errors),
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
    rule = (
        "An eigenvalue λ of XᵀX says how much the data vary in one direction. "
        "Each adds σ²/λ to the expected squared error, so the smallest adds the most."
    )
    if spectra.has_intercept:
        return f"{rule} X is the table of predictors, with the intercept's column of ones."
    return (
        f"{rule} Neither this design nor the one with an independent x₂ has an intercept. "
        "That x₂ hardly varies around 2, so it would be nearly collinear with an intercept."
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
