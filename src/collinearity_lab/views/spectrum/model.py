"""Eigenvalues as the cause of the error, and κ under a change of units or origin."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from collinearity_lab.controls import Amount, Choice, decades
from collinearity_lab.core import Array, montecarlo, spectrum
from collinearity_lab.core.conditioning import Factor, kappa
from collinearity_lab.core.designs import Design, Pair, Triple
from collinearity_lab.core.spectrum import Spectra
from collinearity_lab.experiment import Experiment, simulated
from collinearity_lab.progress import Progress, part
from collinearity_lab.report import NOT_IDENTIFIABLE, Column, Readout, Table, table
from collinearity_lab.report.numbers import number, percent, subscript, with_error
from collinearity_lab.views import Model


class SpectrumSettings(Experiment):
    design = Choice(
        "rho",
        "Design",
        "How the predictors are drawn.",
        {"rho": "Two with correlation ρ", "pair": "Pair: x₂ = 2x₁ + δ, or not", "triple": "Triple: x₃ = x₁ + x₂ + δ"},
    )
    delta_sd = Amount(0.1, "SD of δ", "How far the dependency is from exact.", decades(0.001, 10))
    x2_units = Amount(1.0, "Units of x₂", "Multiplies x₂, as from m to mm.", decades(0.001, 1000, (1, 2, 5)))
    x2_origin = Amount(
        0.0, "Origin of x₂", "Is added to x₂, as from °C to kelvin.", (0, *decades(1, 10_000, (1, 2, 5)))
    )

    def unused(self) -> set[str]:
        return {"delta_sd"} if self.design == "rho" else {"rho"}

    def designs(self) -> list[Design]:
        """The design on show, then any that it is compared with."""
        rest = (self.sigma, self.true_beta1, self.true_beta2)
        if self.design == "pair":
            return [Pair(self.delta_sd, *rest), Pair(None, *rest)]
        return [Triple(self.delta_sd, *rest) if self.design == "triple" else self.population()]


@dataclass(frozen=True)
class Spectrum:
    settings: SpectrumSettings
    main: Spectra
    independent: Spectra | None
    valley: tuple[Array, Array]
    remeasured: Array  # dataset 0's predictors, with x₂ in its new units and origin

    @cached_property
    def largest_correlation(self) -> float:
        return float(np.abs(np.triu(np.corrcoef(self.remeasured), 1)).max())

    @property
    def sentence(self) -> str:
        main = self.main
        if not (smallest := main.eigenvalues[-1, 0]):
            return (
                "The smallest eigenvalue of XᵀX is 0: the valley has a flat floor, "
                "every point on it fits equally well, and the slopes are not identifiable."
            )
        start = f"The smallest eigenvalue of this dataset's XᵀX is {number(smallest, 3)}"
        if self.settings.sigma == 0:
            return f"{start}, but with no noise there is nothing for it to magnify: only rounding error is left."
        start += f", and it carries {percent(main.shares[-1])} of the expected squared error."
        mse = with_error(*montecarlo.mean(main.squared_errors))
        if self.independent:
            other = with_error(*montecarlo.mean(self.independent.squared_errors))
            return f"{start} Across refits that error averages {mse}, against {other} with the independent x₂."
        if self.settings.design == "triple":
            vif = next(item for item in self.conditioning if item.key == "vif")
            return (
                f"{start} The strongest pairwise correlation is {self.largest_correlation:.2f}; x₂ has VIF {vif.text}."
            )
        return f"{start} Across refits that error averages {mse}."

    @cached_property
    def conditioning(self) -> list[Readout]:
        with_ones = Factor.of_columns(np.vstack([np.ones(self.settings.n), self.remeasured]))
        raw = with_ones if self.main.design.has_intercept else Factor.of_columns(self.remeasured)
        return [
            Readout("kappa", "κ, raw", kappa(raw), "feels both"),
            Readout("kappa_scaled", "κ, scaled", kappa(raw and raw.scaled), "feels origin"),
            Readout("kappa_centred", "κ, centred", kappa(with_ones and with_ones.centred), "feels neither"),
            Readout("vif", "VIF of x₂", with_ones.vif[1] if with_ones else math.inf, "feels neither"),
        ]

    @cached_property
    def errors(self) -> list[Readout]:
        readouts = _errors(self.main, "", "")
        if self.independent:
            readouts += [
                item._replace(folded=True) for item in _errors(self.independent, "_independent", ", independent x₂")
            ]
        return [
            *readouts,
            Readout("largest_correlation", "Largest |correlation|", self.largest_correlation, "this dataset"),
        ]

    @property
    def readouts(self) -> list[Readout]:
        return self.errors + self.conditioning

    @property
    def tables(self) -> dict[str, Table]:
        main = self.main
        columns = [Column("name", ""), Column("eigenvalue", "λ"), Column("error", "σ²/λ"), Column("share", "Share")]
        names = [f"λ{subscript(index + 1)}" for index in range(len(main.eigenvalues))]
        values = main.eigenvalues[:, 0], main.error_by_eigenvalue[:, 0], main.shares
        return {
            "refits": self._refits(),
            "eigenvalues": table("Eigenvalues of this dataset's XᵀX", columns, names, *values),
        }

    def _refits(self) -> Table:
        series = {"refit": np.arange(self.settings.refits)}
        for suffix, spectra in (("", self.main), ("_independent", self.independent)):
            if spectra:
                values = (*spectra.slopes, spectra.eigenvalues[-1], spectra.squared_errors)
                keys = (key + suffix for key in ("beta1", "beta2", "lambda_min", "squared_error"))
                series |= zip(keys, values, strict=True)
        return table("Refits", [Column(key, key) for key in series], *(values.tolist() for values in series.values()))


def _errors(spectra: Spectra, suffix: str, which: str) -> list[Readout]:
    parts = spectra.error_by_eigenvalue
    return [
        simulated(f"{key}{suffix}", f"{label}{which}", montecarlo.mean(values), NOT_IDENTIFIABLE)
        for key, label, values in (
            ("mse_simulated", "Mean ‖β̂ − β‖²", spectra.squared_errors),
            ("mse_theory", "Theory: mean σ²·Σ 1/λ", parts.sum(axis=0)),
            ("mse_lower_bound", "Theory's lower bound", parts[-1]),
            ("lambda_min", "Mean smallest λ", spectra.eigenvalues[-1]),
        )
    ]


def compute(settings: SpectrumSettings, progress: Progress) -> Spectrum:
    designs = settings.designs()
    main, *others = (
        spectrum.analyse(
            design,
            settings.n,
            settings.refits,
            settings.seed,
            part(progress, index / len(designs), (index + 1) / len(designs)),
        )
        for index, design in enumerate(designs)
    )
    remeasured = main.columns[int(main.design.has_intercept) : -1].copy()
    remeasured[1] = remeasured[1] * settings.x2_units + settings.x2_origin
    return Spectrum(settings, main, others[0] if others else None, spectrum.valley(main), remeasured)


MODEL = Model(SpectrumSettings, compute, work=lambda settings: settings.work() * 2)
