"""Eigenvalues as the cause of the error, and κ under a change of units or origin."""

import math
from dataclasses import dataclass

import numpy as np

from collinearity_lab.core import Array, spectrum
from collinearity_lab.core.conditioning import Factor, Kappas, kappa
from collinearity_lab.core.designs import Design, Pair, Triple
from collinearity_lab.core.spectrum import Spectra, Valley
from collinearity_lab.progress import Progress, part
from collinearity_lab.views.spectrum.settings import SpectrumSettings


@dataclass(frozen=True)
class Remeasured:
    """A copy of dataset 0, with x₂ in its new units and origin."""

    predictors: Array
    kappas: Kappas
    vif: float  # of x₂
    largest_correlation: float


@dataclass(frozen=True)
class Spectrum:
    settings: SpectrumSettings
    main: Spectra
    independent: Spectra | None  # what the pair is compared with
    valley: Valley
    remeasured: Remeasured

    @property
    def has_erratic_errors(self) -> bool:
        """With so few spare rows the squared error has no fourth moment, so even its Monte Carlo error is unsure."""
        return self.settings.n - len(self.main.eigenvalues) <= 7 and self.settings.sigma > 0


def compute(settings: SpectrumSettings, progress: Progress) -> Spectrum:
    def analyse(design: Design, start: float = 0, end: float = 1) -> Spectra:
        return spectrum.analyse(design, settings.n, settings.refits, settings.seed, part(progress, start, end))

    sigma, slopes = settings.sigma, (settings.true_beta1, settings.true_beta2)
    independent = None
    if settings.design == "pair":
        main = analyse(Pair(settings.delta_sd, sigma, slopes), end=0.5)
        independent = analyse(Pair(None, sigma, slopes), start=0.5)
    elif settings.design == "triple":
        main = analyse(Triple(settings.delta_sd, sigma, slopes))
    else:
        main = analyse(settings.population())
    predictors = main.predictors.copy()
    predictors[1] = predictors[1] * settings.x2_units + settings.x2_origin
    return Spectrum(settings, main, independent, spectrum.valley(main), _remeasured(predictors, main.has_intercept))


def _remeasured(predictors: Array, has_intercept: bool) -> Remeasured:
    with_ones = Factor.of_columns(np.vstack([np.ones(predictors.shape[1]), predictors]))
    raw = with_ones if has_intercept else Factor.of_columns(predictors)
    return Remeasured(
        predictors=predictors,
        kappas=Kappas(kappa(raw), kappa(raw and raw.scaled), kappa(with_ones and with_ones.centred)),
        vif=with_ones.vif[1] if with_ones else math.inf,
        largest_correlation=float(np.abs(np.triu(np.corrcoef(predictors), 1)).max()),
    )
