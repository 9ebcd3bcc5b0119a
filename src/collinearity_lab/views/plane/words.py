"""All that the view says."""

import math
from dataclasses import replace

from collinearity_lab.core import montecarlo, pair_theory, theory
from collinearity_lab.core.solvers import SOLVERS
from collinearity_lab.notation.numbers import brief, counted, number, plain
from collinearity_lab.scene import phrases
from collinearity_lab.scene.charts import Caption
from collinearity_lab.scene.phrases import COMBINATIONS
from collinearity_lab.scene.readouts import BROKE_DOWN, NOT_IDENTIFIABLE, Readout
from collinearity_lab.views.plane.compute import Plane

BAND, FENCE_LIKE = 0.5, 0.85  # the |ρ| from which the rows look like each

X1, X2, Y = "x₁", "x₂", "y"
FENCE = Caption(
    "Each row is a post; the fit is a plane",
    legend={"fit": "this fit", "truth": "truth", "ghosts": "other fits", "unmoved": "before", "marked": "marked row"},
)
FENCE_OF_EQUAL_FITS = replace(FENCE, legend={**FENCE.legend, "ghosts": "equal fits"})
CLOUD = Caption("The cloud", "β̂₁", "β̂₂", {"uncorrelated": phrases.AT_RHO_0, "refits": "refit", "this": "this fit"})
CLOUD_OF_EQUAL_FITS = replace(CLOUD, legend={**CLOUD.legend, "ellipse": "equal fits"})
HISTOGRAM = Caption(
    "The slope of x₁", "β̂₁", legend={"uncorrelated": phrases.AT_RHO_0, "refits": "refit", "truth": "truth"}
)
FLOOR = Caption("A new case", X1, X2, {"rows": "row", "across": "across the fence", "case": "new case"})
FAN = Caption(
    "Its predictions",
    "off the fence",
    "prediction − truth",
    {"planes": "a refit's plane", "predictions": "at the case"},
)
CASE = "Can we still predict?"
OWN_PART = Caption(
    "What x₁ says by itself",
    "what is left of x₁",
    Y,
    {"whole": "all of x₁", "rows": "what is left", "fit": "best line", "truth": "true β₁"},
)
WHY_VIF = "Where VIF comes from"
DRAG_THE_FENCE, DRAG_THE_CASE = "Drag to turn, or drag that row", "Drag it"
FOLDED = "Camera, solver and true coefficients"

DRAW_BUTTONS, LOOK_BUTTONS, CASE_BUTTONS = "Draw new datasets", "Where to look from", "Where the new case stands"
PAUSE = "Pause"
BUTTONS = {
    "draw-1": "Draw 1",
    "draw-10": "Draw 10",
    "play": "Play",
    "start-again": "Start again",
    "along": "Along the fence",
    "above": "From above",
    "aslant": "At a slant",
    "on-fence": "On the fence",
    "off-fence": "Off it",
}


def sentence(result: Plane) -> str:
    settings, stable = result.settings, COMBINATIONS[result.sign]
    if not result.population.is_identified:
        return (
            "The fence has no thickness, so every plane through its fitted line fits equally well: "
            f"the slopes are not identifiable, though their {stable.name} is."
        )
    if result.this.fit.failed_refits:
        return f"The fence is so thin that the solver ({SOLVERS[settings.solver].label}) broke down on this dataset."
    if settings.lift:
        change, slope = max((abs(_change(result, 1, 0)), "β̂₁"), (abs(_change(result, 0, 1)), "β̂₂"))
        both = brief(abs(_change(result, 1, result.sign)))
        return f"Moving that one row changes {slope} by {brief(change)}, and the {stable.name} of the slopes by {both}."
    if settings.sigma == 0:
        return "With no noise every row lies on the true plane, so only rounding error can make a fit miss it."
    return _how_the_rows_stand(abs(settings.rho))


def _how_the_rows_stand(size_of_rho: float) -> str:
    if size_of_rho < BAND:
        return "The rows stand all over the floor, so they hold the plane about equally on every side."
    if size_of_rho < FENCE_LIKE:
        return "The rows stand in a broad band, so they hold the fitted plane better along it than across it."
    return "The rows stand in a narrow fence, which holds the plane far better along it than across it, like a see-saw."


def _change(result: Plane, *weights: float) -> float:
    return float(result.this.fit.estimates(*weights)[0] - result.as_drawn.fit.estimates(*weights)[0])


def _why_no_slope(result: Plane) -> str:
    return BROKE_DOWN if result.population.is_identified else NOT_IDENTIFIABLE


def fit_readouts(result: Plane) -> list[Readout]:
    settings, stable = result.settings, COMBINATIONS[result.sign]

    def estimate(key: str, symbol: str, weight1: int, weight2: int) -> Readout:
        now, before = (float(each.fit.estimates(weight1, weight2)[0]) for each in (result.this, result.as_drawn))
        truth = round(weight1 * settings.true_beta1 + weight2 * settings.true_beta2, 12) + 0.0
        beside = f"was {number(before, 3)}" if settings.lift and not math.isnan(before) else f"truth {plain(truth)}"
        return Readout(key, symbol, now, beside, _why_no_slope(result))

    sd, expected = montecarlo.sd(result.simulation.coefficients[:, 1]), theory.sd_slope(result.population, settings.n)
    return [
        estimate("beta1", "β̂₁, this fit", 1, 0),
        estimate("beta2", "β̂₂, this fit", 0, 1),
        estimate("stable", stable.estimated, 1, result.sign),
        Readout("sd_beta1", "SD of β̂₁, all refits", sd.value, phrases.in_theory(expected), _why_no_slope(result)),
    ]


def case_readouts(result: Plane) -> list[Readout]:
    sd = montecarlo.sd(result.misses(result.case)).value
    expected = pair_theory.sd_prediction(result.population, result.settings.n, *result.case.tolist())
    absent = BROKE_DOWN if result.population.is_identified else "not estimable"
    return [Readout("sd_prediction", "SD of its predictions", sd, phrases.in_theory(expected), absent)]


def part_readouts(result: Plane) -> list[Readout]:
    so_far, own = result.part_so_far, result.own_part
    return [
        Readout("slope_so_far", "The line's slope", so_far.slope, "at the slider", NOT_IDENTIFIABLE),
        Readout("share_so_far", "Share of x₁ left", so_far.share, "at the slider"),
        Readout("slope_partialled", "Its own part's slope", own.slope, "equals β̂₁", NOT_IDENTIFIABLE),
        Readout("share_left", "Its own part's share", own.share, "equals 1 / VIF"),
        Readout("vif_sample", "VIF, this dataset", result.this.vif),
    ]


def why_vif(result: Plane) -> str:
    if not result.population.is_identified:
        return "x₂ explains all of x₁. Take that away and nothing is left to fit a slope to, so VIF is infinite."
    return (
        "Part of x₁ just follows x₂. Slide to the right to remove that part, until only x₁'s own part is left. "
        "The line's slope is then exactly β̂₁, though on the way it estimates nothing. "
        "The share of x₁'s variance that is left is 1 / VIF, and the smaller it is, the more easily the line tips."
    )


def first_rows(result: Plane) -> str:
    return f"The first {len(result.posts)} of the {result.settings.n:,} rows are shown."


def fence_alt(result: Plane) -> str:
    rows = f"{counted(len(result.posts), 'row')} stand as posts on the floor of x₁ and x₂, each as high as its y."
    beta1, beta2 = result.this.slopes
    plane = (
        "No single plane fits."
        if math.isnan(beta1)
        else f"The fitted plane has slopes {brief(beta1)} and {brief(beta2)}."
    )
    return f"{rows} {plane} The arrow keys turn the picture."


def cloud_alt(result: Plane) -> str:
    return f"Scatter plot of β̂₂ against β̂₁ for the {counted(result.settings.dots, 'refit')} drawn so far."


def histogram_alt(result: Plane) -> str:
    if not result.population.is_identified:
        return phrases.NO_SEPARATE_SLOPES
    return f"Piles of dots along β̂₁ for the {counted(result.settings.dots, 'refit')} drawn so far."


def histogram_note(result: Plane, widening: float) -> str:
    if not result.population.is_identified:
        return phrases.NO_SEPARATE_SLOPES
    settings = result.settings
    failed = int(result.simulation.fits.failed[: settings.dots].sum())
    return phrases.note(
        f"{settings.dots:,} of {settings.refits:,} drawn.", phrases.failures(failed), phrases.axes_widened(widening)
    )


def floor_alt(result: Plane) -> str:
    x1, x2 = map(plain, result.case)
    return f"The rows seen from above, and the new case at x₁ = {x1} and x₂ = {x2}."


def fan_alt(result: Plane) -> str:
    return f"Each refit's plane as a line across the fence. The new case is {brief(abs(result.off_the_fence))} off it."


def fan_note(result: Plane, widening: float, outside: int) -> str:
    if not result.population.is_identified:
        return "Only a case on the fence has a prediction."
    return phrases.note(phrases.axes_widened(widening), phrases.beyond_the_axes(outside, "prediction"))


def own_part_alt(result: Plane) -> str:
    share = brief(result.part_so_far.share)
    return f"Scatter plot of y against what is left of x₁, which has a share of {share} of its variance."
