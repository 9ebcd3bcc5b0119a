"""The plane view: the home page's refits, with one of them in three dimensions."""

from itertools import combinations
from math import ceil, hypot, inf, nan, sqrt

import numpy as np
from scipy import stats
from scipy.spatial.transform import Rotation
from statsmodels.regression.linear_model import OLS

from tests.oracles import sampling
from tests.oracles.checks.items import cards, paragraph
from tests.oracles.checks.layers import (
    NOTHING,
    assert_close,
    beyond_axes,
    crosshair,
    drawn,
    level,
    line,
    line_through,
    points,
    strokes,
    upright,
)
from tests.oracles.checks.texts import known
from tests.oracles.expected import Chart, Expected
from tests.oracles.maths.population import Population, dataset_table
from tests.oracles.maths.refits import Refits

FEW = {"refits": 40}
CASES = {
    "defaults": {},
    "drawn, and an earlier one tapped": {"drawn": 30, "refit": 4, "turn": -70, "tilt": 40, **FEW},
    "a row moved": {"rho": 0.99, "lift": -6.5, "row": 3, "refit": 2, "taken": 0.5, "case_x2": -2, **FEW},
    "negative ρ, other truth": {"rho": -0.7, "true_beta1": -4, "true_beta2": 0.3, "drawn": 5, "taken": 1, **FEW},
    "uncorrelated, from above": {"rho": 0, "turn": 0, "tilt": 90, "drawn": 9, "solver": "svd", **FEW},
    "planes that leave the box": {"rho": 0.9999, "drawn": 12, "case_x1": 0.5, **FEW},
    "more rows than posts": {"n": 500, "refits": 10, "seed": 4},
    "ρ = 1, on the fence": {"rho": 1, "drawn": 3, **FEW},
    "ρ = −1, off the fence": {"rho": -1, **FEW},
    "no noise": {"sigma": 0, "tilt": 80, **FEW},
}


class Study:
    """This dataset, with its marked row moved."""

    def __init__(self, settings):
        self.settings, self.population = settings, Population.of(settings)
        self.refits = Refits.of(self.population, settings)
        self.dots = max(settings.drawn, settings.refit + 1)
        self.X, self.y_before = self.refits.datasets[settings.refit]
        _, z1, z2 = Refits.of(Population(0, 0, settings.n), settings).datasets[settings.refit][0].T
        off_the_fence = OLS(z2, np.column_stack([self.X[:, 0], z1])).fit().resid[:200]
        self.posts = np.argsort(-abs(off_the_fence))
        self.marked = self.posts[settings.row]
        self.y = self.y_before + settings.lift * (np.arange(settings.n) == self.marked)
        self.before, self.now = (np.linalg.lstsq(self.X, y)[0] for y in (self.y_before, self.y))
        self.slopes = self.now[1:] if self.population.identified else np.array([nan, nan])
        self.case = np.array([settings.case_x1, settings.case_x2])
        self.across = np.array([1, -self.population.sign]) / sqrt(2)
        self.y_reach = max(10, ceil(0.5 + 3 * hypot(abs(self.population.beta[1:]).sum(), settings.sigma)))

    def misses(self, case):
        if not self.population.identified and abs(case @ self.across) > 1e-12:
            return self.refits.no_values()
        return np.r_[1, case] @ (self.refits.coefficients - self.population.beta[:, None])

    def part(self, taken):
        """What is left of x₁, the slope of y on it, and its share of the variance."""
        x1 = self.X[:, 1]
        explained = OLS(x1, self.X[:, [0, 2]]).fit().fittedvalues - x1.mean()
        left = x1 - x1.mean() - taken * explained
        if left.std() < 1e-12:
            return left, nan, 0
        return left, stats.linregress(left, self.y).slope, left.var() / x1.var()

    def see(self, places):
        """The box is spun about its upright, and then tipped toward the viewer."""
        rotation = Rotation.from_euler("zx", [-self.settings.turn, self.settings.tilt], degrees=True)
        turned = rotation.apply(np.reshape(places, (-1, 3)) * [1, 1, 2.5 / self.y_reach])
        return turned[:, 0], turned[:, 2]


def expected(settings):
    study = Study(settings)
    population, sign = study.population, study.population.sign
    (_, slope_so_far, share_so_far), (_, _, share_left) = study.part(settings.taken), study.part(1)
    weights = {"beta1": [0, 1, 0], "beta2": [0, 0, 1], "stable": [0, 1, sign]}
    vif = 1 / (1 - np.corrcoef(study.X.T[1:])[0, 1] ** 2) if population.identified else inf
    sd_prediction = study.misses(study.case).std(ddof=1)
    assert_close(share_left, 1 / vif)
    return Expected(
        sentence=sentence(study),
        readouts={
            "beta1": study.slopes[0],
            "beta2": study.slopes[1],
            "stable": study.now @ weights["stable"],
            "sd_beta1": study.refits.slopes[0].std(ddof=1),
            "sd_prediction": sd_prediction,
            "slope_so_far": slope_so_far,
            "share_so_far": share_so_far,
            "slope_partialled": study.slopes[0],
            "share_left": share_left,
            "vif_sample": vif,
        },
        beside={key: [(study.before if settings.lift else population.beta) @ each] for key, each in weights.items()}
        | {
            "sd_beta1": known(population.sd_slope),
            "sd_prediction": [] if np.isnan(sd_prediction) else [sd_of_a_prediction(population, study.case)],
            "share_left": ["1 / VIF"],
        },
        tables={"refits": sampling.table(study.refits), "dataset": dataset_table(study.X[:, 1:], study.y)},
        charts={draw.__name__: draw(study) for draw in (fence, cloud, histogram, floor, fan, own_part)},
        panes={
            "readouts": [cards("beta1", "beta2", "stable", "sd_beta1")],
            "case": [cards("sd_prediction")],
            "vif": [
                paragraph("1 / VIF" if population.identified else "infinite"),
                cards("slope_so_far", "share_so_far", "slope_partialled", "share_left", "vif_sample"),
            ],
        },
    )


def sd_of_a_prediction(population, case):
    """From the mean of an inverse Wishart matrix."""
    n, distance = population.n, case @ np.linalg.pinv(population.correlations) @ case
    predictors = 2 if population.identified else 1
    return population.sigma * sqrt(1 / n + (distance + predictors / n) / population.divisor)


def sentence(study):
    population, change = study.population, study.now - study.before
    if not population.identified:
        return ["not identifiable", "sum" if population.sign > 0 else "difference"]
    if study.settings.lift:
        return [
            "β̂₁" if abs(change[1]) > abs(change[2]) else "β̂₂",
            abs(change[1:]).max(),
            abs(change @ [0, 1, population.sign]),
        ]
    if population.sigma == 0:
        return ["no noise"]
    return ["all over" if abs(population.rho) < 0.5 else "band" if abs(population.rho) < 0.85 else "fence"]


def plane_in_the_box(study, coefficients):
    """Its corners are where it meets two of the box's walls."""
    walls = [(axis, side * reach) for axis, reach in enumerate((3, 3, study.y_reach)) for side in (-1, 1)]
    corners = []
    for (first, at_first), (second, at_second) in combinations(walls, 2):
        if first != second:
            system = np.array([[*coefficients[1:], -1], np.eye(3)[first], np.eye(3)[second]])
            corners.append(np.linalg.lstsq(system, [-coefficients[0], at_first, at_second])[0])
    is_on_it = [abs(coefficients @ [1, x1, x2] - y) < 1e-9 for x1, x2, y in corners]
    is_inside = (abs(np.array(corners)) <= np.array([3, 3, study.y_reach]) + 1e-9).all(axis=1)
    seen = np.column_stack(study.see(np.array(corners)[is_inside & is_on_it]))

    def check(x, y, chart):
        assert (x[0], y[0]) == (x[-1], y[-1]), "is not closed"
        distances = np.linalg.norm(drawn(x, y)[:, None] - seen, axis=2)
        assert distances.min(axis=0).max() < 1e-7, "lacks a corner"
        assert distances.min(axis=1).max() < 1e-7, "has a corner too many"

    return check


def ghosts(study):
    settings, across = study.settings, np.r_[0, study.across]
    if not study.population.identified:
        return [study.now + slope * across for slope in (-3, -1.5, 0, 1.5, 3)]  # lstsq's has no slope across
    latest_last = sorted(
        set(range(study.dots)) - {settings.refit}, key=lambda other: (other - settings.refit) % study.dots
    )
    return study.refits.coefficients.T[latest_last[-20:]]


def fence(study):
    settings, identified = study.settings, study.population.identified
    rows = np.column_stack([study.X[:, 1:], study.y])
    tops, feet = rows[study.posts], rows[study.posts] * [1, 1, 0] - [0, 0, study.y_reach]
    is_under, has_height = (study.y < study.X @ study.now)[study.posts], settings.tilt <= 75
    was = rows[study.marked] - [0, 0, settings.lift]
    floor_corners = np.array([(x1, x2, -study.y_reach) for x1 in (-3, 3) for x2 in (-3, 3)])
    leftmost = floor_corners[study.see(floor_corners)[0].argmin()]
    layers = {
        "floor": points(*study.see(floor_corners[[0, 2, 3, 1, 0]])),
        "y_axis": points(*study.see([leftmost, leftmost * [1, 1, -1]])) if has_height else NOTHING,
        "posts": strokes(*(points(*study.see([foot, top])) for foot, top in zip(feet, tops, strict=True))),
        "feet": points(*study.see(feet)),
        "rows_under": points(*study.see(tops[is_under])),
        "rows_over": points(*study.see(tops[~is_under])),
        "ghosts": strokes(*(plane_in_the_box(study, each) for each in ghosts(study))) if has_height else NOTHING,
        "fit": plane_in_the_box(study, study.now) if identified else NOTHING,
        "unmoved": plane_in_the_box(study, study.before) if settings.lift else NOTHING,
        "truth": plane_in_the_box(study, study.population.beta),
        "moved_by": points(*study.see([was, rows[study.marked]])) if settings.lift else NOTHING,
        "marked": points(*study.see(rows[study.marked])),
    }
    if settings.sigma == 0:  # every row is on the plane, and none may flicker from side to side
        layers |= {"rows_under": NOTHING, "rows_over": points(*study.see(tops))}
    note = [200, settings.n] if settings.n > 200 else []
    return Chart(layers, [len(tops), *known(*study.slopes)], note, {} if identified else {"ghosts": "equal fits"})


def widened(chart):
    return sampling.grown(round(np.ptp(chart.x_range) / 4, 12))


def cloud(study):
    population, slopes = study.population, study.refits.slopes[:, : study.dots]
    layers = {
        "uncorrelated": sampling.ellipse(sampling.at_rho_0(population)),
        "refits": points(*slopes),
        "ellipse": NOTHING if population.identified else sampling.ellipse(population),
        "truth": crosshair(population.beta1, population.beta2),
        "this": points(*study.slopes[:, None]),
    }
    if not population.identified:
        same = ["β₁ + β₂" if population.sign > 0 else "β₁ − β₂"]
        return Chart(layers, alt=same, note=same, labels={"ellipse": "equal fits"})
    return Chart(layers, [study.dots], lambda chart: widened(chart) + beyond_axes(chart, *slopes))


def histogram(study):
    population, settings, values = study.population, study.settings, study.refits.slopes[0, : study.dots]

    def piles(x, y, chart):
        assert abs(x - values).max() <= np.ptp(chart.x_range) / 80 + 1e-9, "a dot is not in its own bin"
        assert list(y) == [np.count_nonzero(x[: index + 1] == place) for index, place in enumerate(x)]
        assert y.max() < chart.y_range[1]

    def its_own_dot(x, y, chart):
        assert_close(drawn(x, y), drawn(*chart.layers["refits"])[[settings.refit]])

    layers = {
        "uncorrelated": sampling.bell_at_rho_0(population, [1, 0]) if population.sigma else NOTHING,
        "refits": piles if population.identified else NOTHING,
        "truth": upright(population.beta1),
        "this": points(study.slopes[:1], [1]) if settings.lift or not population.identified else its_own_dot,
    }
    if not population.identified:
        return Chart(layers, ["Not identifiable"], ["Not identifiable"])
    return Chart(layers, [study.dots], lambda chart: [study.dots, settings.refits, *widened(chart)])


def floor(study):
    layers = {
        "rows": points(*study.X[study.posts, 1:].T),
        "across": line_through(study.case, study.across),
        "case": points(*study.case[:, None]),
    }
    return Chart(layers, alt=list(study.case))


def fan(study):
    here, at_case = study.case @ study.across, study.misses(study.case)[:30]
    on_the_fence = study.case - here * study.across
    starts, slopes = study.misses(on_the_fence), study.misses(study.across) - study.misses(np.zeros(2))
    lines = [line(start, slope) for start, slope in zip(starts[:30], slopes[:30], strict=True)]
    layers = {
        "planes": strokes(*lines) if study.population.identified else NOTHING,
        "truth": level(0),
        "predictions": points(np.full(len(at_case), here), at_case),
    }

    def note(chart):
        if not study.population.identified:
            return ["Only a case on the fence"]
        return sampling.grown(chart.y_range[1] / 4) + beyond_axes(chart, np.zeros(len(at_case)), at_case)

    return Chart(layers, [abs(here)], note)


def own_part(study):
    (whole, _, _), (left, slope, share), y = study.part(0), study.part(study.settings.taken), study.y
    layers = {
        "whole": points(whole[study.posts], y[study.posts]),
        "rows": points(left[study.posts], y[study.posts]),
        "truth": line(y.mean(), study.population.beta1),
        "fit": line(y.mean(), slope),
    }
    return Chart(layers, [share])
