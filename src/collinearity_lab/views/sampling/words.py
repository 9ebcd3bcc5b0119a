"""All that the view says."""

import math
from dataclasses import replace

import numpy as np

from collinearity_lab.core import Array, montecarlo, pair_theory, theory
from collinearity_lab.core.solvers import SOLVERS
from collinearity_lab.notation.numbers import brief, counted, number, plain, tenths, with_error
from collinearity_lab.scene import phrases
from collinearity_lab.scene.charts import Caption
from collinearity_lab.scene.phrases import COMBINATIONS
from collinearity_lab.scene.readouts import BROKE_DOWN, NOT_IDENTIFIABLE, UNDEFINED, Readout
from collinearity_lab.scene.tables import Column, Table
from collinearity_lab.views.sampling.compute import Sampling

DESIGN = Caption("This dataset's predictors", "x₁", "x₂", {"rows": "one row"})
HISTOGRAMS = Caption(
    "Estimates across refits",
    "estimate",
    legend={"pinned": "pinned", "theory": "theory", "truth": "truth", "mean": "mean"},
)
CLOUD = Caption(
    "The cloud of estimates",
    "β̂₁",
    "β̂₂",
    {"refits": "one refit", "pinned": "pinned", "ellipse": "95% ellipse", "truth": "truth"},
)
CLOUD_OF_EQUAL_FITS = replace(CLOUD, legend={**CLOUD.legend, "ellipse": "equal fits"})


def sentence(result: Sampling) -> str:
    population = result.population
    if not population.is_identified:
        return _not_identifiable(result)
    if result.simulation.failed_refits:
        return _broken_down(result)
    if population.sigma == 0:
        worst = brief(np.abs(result.simulation.errors(1)).max())
        return (
            "With no noise there is no sampling error at any |ρ| below 1. All that is left is rounding "
            f"error: β̂₁ misses β₁ by up to about {worst} in these refits."
        )
    mean, truth = with_error(*result.means[0]), plain(result.settings.true_beta1)
    return f"{_spread(result)} The mean of β̂₁ is {mean} (Monte Carlo error), against a true {truth}."


def _not_identifiable(result: Sampling) -> str:
    settings, sign = result.settings, pair_theory.stable_sign(result.population)
    twin = "x₁" if sign > 0 else "−x₁"
    mean = with_error(*montecarlo.mean(result.simulation.combination(sign)))
    sd, truth = number(result.combination_sds[sign]), number(settings.true_beta1 + sign * settings.true_beta2)
    return (
        f"x₂ is exactly {twin}, so β₁ and β₂ are not identifiable, but {COMBINATIONS[sign].true} is: "
        f"its estimates average {mean} (Monte Carlo error) with SD {sd}, and the truth is {truth}."
    )


def _broken_down(result: Sampling) -> str:
    solver, failed, refits = SOLVERS[result.settings.solver], result.simulation.failed_refits, result.settings.refits
    start = f"{solver.label} broke down in {failed:,} of {refits:,} refits, which are left out."
    if refits - failed < 2:
        return f"{start} Too few remain to give an SD."
    sd, expected = number(result.sds[0]), number(result.sd_theory)
    return f"{start} In the rest the SD of β̂₁ is {sd}, where sampling alone gives {expected}."


def _spread(result: Sampling) -> str:
    population, sd = result.population, number(result.sds[0])
    if result.shows_rounding:
        return (
            f"Rounding error now shows: this fit keeps {tenths(result.this.digits)} digits. "
            f"The SD of β̂₁ is {sd}, where sampling alone gives {number(result.sd_theory)}."
        )
    if population.rho == 0:
        return f"With uncorrelated predictors nothing is inflated: the SD of β̂₁ is {sd}."
    sign, widening = pair_theory.stable_sign(population), number(theory.vif(population) ** 0.5, 3)
    stable, stable_sd = COMBINATIONS[sign], number(result.combination_sds[sign])
    return (
        f"At ρ = {plain(population.rho)}, β̂₁ has SD {sd}, in theory {widening} times its SD at ρ = 0, "
        f"while the {stable.name} {stable.estimated} is not inflated (SD {stable_sd})."
    )


def readouts(result: Sampling) -> list[Readout]:
    items = _headlines(result) + [item._replace(folded=True) for item in _details(result)]
    if not result.shows_rounding:
        return items
    return [item._replace(shows_rounding=item.key not in ("vif", "r_squared_population")) for item in items]


def digits(result: Sampling) -> Readout:
    absent = _why_no_slope(result)
    return Readout(
        "digits", "Correct digits here", result.this.digits, "", absent, folded=True, show=tenths, shows_rounding=True
    )


def _why_no_slope(result: Sampling) -> str:
    return BROKE_DOWN if result.population.is_identified else NOT_IDENTIFIABLE


def _headlines(result: Sampling) -> list[Readout]:
    settings, simulation, population = result.settings, result.simulation, result.population
    _, beta1, beta2 = simulation.coefficients[0]
    no_slope, no_fit = _why_no_slope(result), BROKE_DOWN if simulation.fits.failed[0] else UNDEFINED
    return [
        Readout("kappa", "κ(X), raw", result.this.kappa, f"large n: {number(theory.kappa(population))}"),
        Readout("vif", "VIF", theory.vif(population), "1 / (1 − ρ²)"),
        Readout("beta1", "β̂₁, this fit", beta1, f"truth {plain(settings.true_beta1)}", no_slope),
        Readout("beta2", "β̂₂, this fit", beta2, f"truth {plain(settings.true_beta2)}", no_slope),
        Readout("sd_beta1", "SD of β̂₁", result.sds[0], _theory(result.sd_theory), no_slope),
        _combination_sd(result, 1),
        Readout("r_squared", "R²", simulation.r_squared[0], f"large n: {number(theory.r_squared(population))}", no_fit),
        Readout("residual_se", "Residual SE", simulation.residual_se[0], f"σ = {plain(settings.sigma)}", no_fit),
    ]


def _details(result: Sampling) -> list[Readout]:
    simulation, no_slope = result.simulation, _why_no_slope(result)
    undefined = UNDEFINED if result.population.is_identified else NOT_IDENTIFIABLE

    def share(key: str, label: str, events: Array, note: str) -> Readout:
        value, error = montecarlo.mean(events)
        return Readout(key, label, value, note if math.isnan(error) else f"± {brief(error)}; {note}", undefined)

    return [
        Readout("vif_sample", "VIF of this dataset", result.this.vif),
        Readout("kappa_gram", "κ(XᵀX)", result.this.kappa**2, "κ(X)²"),
        Readout("sd_beta2", "SD of β̂₂", result.sds[1], _theory(result.sd_theory), no_slope),
        _combination_sd(result, -1),
        phrases.simulated("mean_beta1", "Mean of β̂₁", result.means[0], no_slope),
        Readout("mean_beta1_mc_error", "Its Monte Carlo error", result.means[0].error, "SD / √refits", no_slope),
        Readout("r_squared_population", "Population R²", theory.r_squared(result.population)),
        share("coverage", "95% interval holds β₁", simulation.covers(1, 0), "theory 0.95"),
        share("wrong_sign", "β̂₂ has the wrong sign", simulation.wrong_sign(2), "share of refits"),
        share("f_without_t", "F significant, neither t", simulation.only_f_significant(), "at 5%"),
        Readout("failed_refits", "Failed refits", simulation.failed_refits, f"of {simulation.refits:,}"),
    ]


def _combination_sd(result: Sampling, sign: int) -> Readout:
    name, _, estimated = COMBINATIONS[sign]
    beside = _theory(pair_theory.sd_combination(result.population, result.settings.n, sign))
    return Readout(f"sd_{name}", f"SD of {estimated}", result.combination_sds[sign], beside, _why_no_slope(result))


def _theory(value: float) -> str:
    return "" if math.isnan(value) else f"theory {number(value)}"


def refits_table(result: Sampling) -> Table:
    simulation = result.simulation
    intercept, beta1, beta2 = simulation.coefficients.T
    columns = [
        Column("refit", "Refit", range(simulation.refits)),
        Column("intercept", "β̂₀", intercept),
        Column("beta1", "β̂₁", beta1),
        Column("beta2", "β̂₂", beta2),
        Column("sum", "Sum", simulation.combination(1)),
        Column("difference", "Difference", simulation.combination(-1)),
        Column("r_squared", "R²", simulation.r_squared),
        Column("residual_se", "Residual SE", simulation.residual_se),
        Column("failed", "Failed", simulation.fits.failed),
    ]
    return Table("refits", "Refits", columns)


def design_alt(result: Sampling) -> str:
    n, rho = result.settings.n, plain(result.settings.rho)
    return f"Scatter plot of x₂ against x₁ for {n:,} rows drawn with correlation {rho}."


def histograms_alt(result: Sampling) -> str:
    if not result.population.is_identified:
        return phrases.NO_SEPARATE_SLOPES
    (mean1, mean2), (sd1, sd2) = (number(mean.value) for mean in result.means), map(number, result.sds)
    return f"Two histograms: β̂₁ has mean {mean1} and SD {sd1}; β̂₂ has mean {mean2} and SD {sd2}."


def histograms_note(result: Sampling, pinned: Sampling | None, outside: int) -> str:
    if not result.population.is_identified:
        return phrases.NO_SEPARATE_SLOPES
    if outside:
        return phrases.beyond_the_axes(outside, "estimate")
    if pinned:
        settings = pinned.settings
        return f"Pinned: ρ = {plain(settings.rho)}, σ = {plain(settings.sigma)}, n = {settings.n:,}"
    return phrases.ERRATIC_SDS if result.settings.has_erratic_sds else ""


def equal_fits(result: Sampling) -> str:
    return f"Every pair on the line has the same {COMBINATIONS[pair_theory.stable_sign(result.population)].true}."


def cloud_alt(result: Sampling) -> str:
    refits = counted(result.slopes.shape[1], "refit")
    rising, falling = (brief(result.combination_sds[sign] / math.sqrt(2)) for sign in (1, -1))
    return (
        f"Scatter plot of β̂₂ against β̂₁ for {refits}, "
        f"with SD {rising} along the rising diagonal and {falling} along the falling one."
    )


def cloud_note(result: Sampling, outside: int) -> str:
    failed = result.simulation.failed_refits
    failures = f"{counted(failed, 'refit')} failed." if failed else ""
    return f"{phrases.beyond_the_axes(outside, 'refit')} {failures}".strip()
