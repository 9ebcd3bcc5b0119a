"""All that the view says."""

import math
from dataclasses import replace

import numpy as np

from collinearity_lab.core import Array, montecarlo, pair_theory, theory
from collinearity_lab.core.solvers import SOLVERS
from collinearity_lab.notation.numbers import brief, counted, number, plain, tenths
from collinearity_lab.scene import phrases
from collinearity_lab.scene.charts import Caption
from collinearity_lab.scene.phrases import COMBINATIONS
from collinearity_lab.scene.readouts import BROKE_DOWN, NOT_IDENTIFIABLE, UNDEFINED, Readout
from collinearity_lab.views.sampling.compute import Sampling

DESIGN = Caption("This dataset's rows", "x₁", "x₂", {"rows": "one row"})
HISTOGRAMS = Caption(
    "The estimates",
    "estimate",
    legend={
        "uncorrelated": phrases.AT_RHO_0,
        "any": "any value fits",
        "pinned": "pinned",
        "theory": "theory",
        "truth": "truth",
        "mean": "mean",
        "this": "this fit",
    },
)
CLOUD = Caption(
    "The cloud of estimates",
    "β̂₁",
    "β̂₂",
    {
        "uncorrelated": phrases.AT_RHO_0,
        "refits": "refit",
        "pinned": "pinned",
        "ellipse": "holds 95%",
        "truth": "truth",
        "this": "this fit",
    },
)
CLOUD_OF_EQUAL_FITS = replace(CLOUD, legend={**CLOUD.legend, "ellipse": "equal fits"})
TAP_A_DOT = "Tap a dot"
FOLDED = "True coefficients, this dataset"


def sentence(result: Sampling) -> str:
    population, stable = result.population, COMBINATIONS[result.sign]
    if not population.is_identified:
        twin = "x₁" if result.sign > 0 else "−x₁"
        return f"x₂ is exactly {twin}, so β₁ and β₂ are not identifiable, but their {stable.name} {stable.true} is."
    if failed := result.simulation.failed_refits:
        solver, refits = SOLVERS[result.settings.solver].label, result.settings.refits
        return f"The solver ({solver}) broke down in {failed:,} of {refits:,} refits, which are left out."
    if population.sigma == 0:
        worst = brief(np.abs(result.simulation.errors(1)).max())
        return f"With no noise, all that is left is rounding error: β̂₁ misses β₁ by up to about {worst}."
    if result.shows_rounding:
        return f"Rounding error now shows beside sampling error: this fit keeps {tenths(result.digits)} digits."
    if population.rho == 0:
        return f"Uncorrelated predictors give the steadiest slopes: across refits, β̂₁ has SD {brief(result.sds[0])}."
    return (
        f"Across refits, each slope's SD is {_how_much_more(theory.vif(population) ** 0.5)} with uncorrelated "
        f"predictors. The SD of their {stable.name}, {stable.estimated}, has not grown."
    )


def _how_much_more(widening: float) -> str:
    return "hardly more than" if widening < 1.05 else f"{brief(widening)} times what it is"


def readouts(result: Sampling) -> list[Readout]:
    items = _headlines(result) + [item._replace(folded=True) for item in _details(result)]
    if not result.shows_rounding:
        return items
    return [item._replace(shows_rounding=item.key not in ("vif", "r_squared_population")) for item in items]


def digits(result: Sampling) -> Readout:
    absent = BROKE_DOWN if result.population.is_identified else "no single solution"
    return Readout(
        "digits", "Correct digits here", result.digits, "", absent, folded=True, show=tenths, shows_rounding=True
    )


def _why_no_slope(result: Sampling) -> str:
    return BROKE_DOWN if result.population.is_identified else NOT_IDENTIFIABLE


def _headlines(result: Sampling) -> list[Readout]:
    settings, fit, population = result.settings, result.this.fit, result.population
    beta1, beta2 = result.this.slopes
    no_slope, no_fit = _why_no_slope(result), BROKE_DOWN if fit.failed_refits else UNDEFINED
    return [
        Readout("kappa", "κ(X), raw", result.kappa, f"for large n {number(theory.kappa(population))}"),
        Readout("vif", "VIF", theory.vif(population), "1 / (1 − ρ²)"),
        Readout("beta1", "β̂₁, this fit", beta1, f"truth {plain(settings.true_beta1)}", no_slope),
        Readout("beta2", "β̂₂, this fit", beta2, f"truth {plain(settings.true_beta2)}", no_slope),
        Readout("sd_beta1", "SD of β̂₁", result.sds[0], phrases.in_theory(result.sd_theory), no_slope),
        _combination_sd(result, 1),
        _combination_sd(result, -1),
        Readout("r_squared", "R²", fit.r_squared[0], f"for large n {number(theory.r_squared(population))}", no_fit),
        Readout("residual_se", "Residual SE", fit.residual_se[0], f"σ = {plain(settings.sigma)}", no_fit),
    ]


def _details(result: Sampling) -> list[Readout]:
    simulation, no_slope = result.simulation, _why_no_slope(result)
    undefined = UNDEFINED if result.population.is_identified else NOT_IDENTIFIABLE

    def share(key: str, label: str, events: Array, note: str) -> Readout:
        value, error = montecarlo.mean(events)
        return Readout(key, label, value, note if math.isnan(error) else f"± {brief(error)}; {note}", undefined)

    return [
        Readout("vif_sample", "VIF of this dataset", result.this.vif),
        Readout("kappa_gram", "κ(XᵀX)", result.kappa**2, "κ(X)²"),
        Readout("sd_beta2", "SD of β̂₂", result.sds[1], phrases.in_theory(result.sd_theory), no_slope),
        phrases.simulated("mean_beta1", "Mean of β̂₁", result.means[0], no_slope),
        Readout("mean_beta1_mc_error", "Its Monte Carlo error", result.means[0].error, "SD / √refits", no_slope),
        Readout("r_squared_population", "Population R²", theory.r_squared(result.population)),
        share("coverage", "95% interval holds β₁", simulation.covers(1, 0), "theory 0.95"),
        share("wrong_sign", "β̂₂ has the wrong sign", simulation.wrong_sign(2), "share of refits"),
        share(
            "f_without_t", "Together significant, neither alone", simulation.only_f_significant(), "F and t tests at 5%"
        ),
        Readout("failed_refits", "Failed refits", simulation.failed_refits, f"of {simulation.refits:,}"),
    ]


def _combination_sd(result: Sampling, sign: int) -> Readout:
    name, _, estimated = COMBINATIONS[sign]
    beside = phrases.in_theory(pair_theory.sd_combination(result.population, result.settings.n, sign))
    return Readout(f"sd_{name}", f"SD of {estimated}", result.combination_sds[sign], beside, _why_no_slope(result))


def design_alt(result: Sampling) -> str:
    n, rho = result.settings.n, plain(result.settings.rho)
    return f"Scatter plot of x₂ against x₁ for {n:,} rows drawn with correlation {rho}."


def histogram_labels(sign: int) -> tuple[str, str, str]:
    return "β̂₁", "β̂₂", "sum" if sign > 0 else "diff."


def histograms_alt(result: Sampling) -> str:
    stable = f"Their {COMBINATIONS[result.sign].name} has SD {number(result.combination_sds[result.sign])}."
    if not result.population.is_identified:
        return f"The slopes are not identifiable. {stable}"
    (mean1, mean2), (sd1, sd2) = (number(mean.value) for mean in result.means), map(number, result.sds)
    return f"Three histograms. β̂₁ has mean {mean1} and SD {sd1}; β̂₂ has mean {mean2} and SD {sd2}. {stable}"


def histograms_note(result: Sampling, pinned: Sampling | None, widening: float, outside: int) -> str:
    notes = [phrases.axes_widened(widening), phrases.beyond_the_axes(outside, "estimate")]
    if pinned:
        settings = pinned.settings
        notes.append(f"Pinned: ρ = {plain(settings.rho)}, σ = {plain(settings.sigma)}, n = {settings.n:,}.")
    return phrases.note(*notes, phrases.ERRATIC_SDS if result.settings.has_erratic_sds else "")


def cloud_alt(result: Sampling) -> str:
    refits = counted(result.slopes.shape[1], "refit")
    rising, falling = (brief(result.combination_sds[sign] / math.sqrt(2)) for sign in (1, -1))
    return (
        f"Scatter plot of β̂₂ against β̂₁ for {refits}, "
        f"with SD {rising} along the rising diagonal and {falling} along the falling one."
    )


def cloud_note(result: Sampling, widening: float, outside: int) -> str:
    settings = result.settings
    return phrases.note(
        phrases.axes_widened(widening),
        phrases.beyond_the_axes(outside, "refit"),
        phrases.failures(result.simulation.failed_refits),
        f"Dataset {settings.refit:,} is not among these refits." if settings.refit >= settings.refits else "",
    )
