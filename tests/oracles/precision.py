"""One dataset solved three ways. test_rounding.py adds exact checks of the figures that depend on the processor."""

from fractions import Fraction
from math import inf, isnan, log10, nan

import numpy as np
from numpy.linalg import norm

from collinearity_lab.scene.items import Digits
from tests.oracles.checks.items import bars, cards, check_kind, check_marked, paragraph
from tests.oracles.checks.layers import assert_close, curve, upright
from tests.oracles.checks.values import Between, check_value, tiny
from tests.oracles.expected import Chart, Expected
from tests.oracles.maths import draws, rounding
from tests.oracles.maths.population import Population, dataset_table
from tests.support.oracles import exact_least_squares

CASES = {
    "defaults": {},
    "twelve nines, worst nudge": {"rho": 1 - 1e-12, "direction": "worst", "nudge": 1e-12},
    "negative ρ, float32": {"rho": -0.999, "dtype": "float32", "nudge": 0.01, "seed": 2},
    "no noise": {"rho": 1 - 1e-8, "sigma": 0},
    "small n": {"n": 5, "rho": 0.5, "direction": "worst"},
    "ρ = 1": {"rho": 1, "n": 30},
    "ρ = −1, float32": {"rho": -1, "dtype": "float32", "direction": "worst"},
}

SOLVERS = ["qr", "normal", "svd"]
LABELS = ["QR", "Normal equations", "SVD"]
GAPS = [10.0**-nines for nines in range(16)] + [2.0**-53]  # values of 1 − |ρ|, down to the last float before 1


class Stored:
    """The first dataset at one ρ, rounded to the chosen arithmetic."""

    def __init__(self, settings, rho):
        self.dtype = settings.dtype
        self.population = Population(rho, settings.sigma, settings.n)
        dataset = self.population.dataset(*draws.normals(settings.seed, settings.n, refits=1)[0])
        self.X, self.y = (part.astype(self.dtype).astype(float) for part in dataset)
        self.singular = np.linalg.matrix_rank(self.X) < 3
        self.kappa = inf if self.singular else np.linalg.cond(self.X)

    def exact(self):
        return np.array(exact_least_squares(self.X, self.y))

    def typical_error(self, solver):
        return rounding.typical_error(self.X, self.y, solver, self.dtype)

    def digits(self, solver):
        return nan if self.singular else rounding.digits_kept(self.typical_error(solver), self.dtype)

    def worst_error(self, solver):
        """The most that rounding should move β̂₁."""
        return 10**rounding.UNLUCKY * self.typical_error(solver) * norm(np.linalg.lstsq(self.X, self.y)[0])


def along_gaps(settings):
    return [Stored(settings, (gap - 1) if settings.rho < 0 else (1 - gap)) for gap in GAPS]


def expected(settings):
    here, grid = Stored(settings, settings.rho), along_gaps(settings)
    epsilon = float(np.finfo(settings.dtype).eps)
    return Expected(
        sentence=sentence(here),
        readouts={
            "kappa": here.kappa,
            "kappa_gram": here.kappa**2,
            "sampling_error": here.population.sd_slope,
            **{f"digits_{solver}": here.digits(solver) for solver in SOLVERS},
            **movements(here, settings),
        },
        beside={"kappa": [tiny(epsilon * here.kappa)], "kappa_gram": [tiny(epsilon * here.kappa**2)]},
        tables={
            "digits": digits_table(grid),
            "solvers": solvers_table(here),
            "dataset": dataset_table(here.X[:, 1:], here.y),
        },
        charts={"digits": digits_chart(grid, here, epsilon)},
        panes={
            "answers": [answers(here), paragraph(style="help"), paragraph(style="heading"), error_bars(here)],
            "readouts": [cards("kappa", "kappa_gram", *(f"digits_{solver}" for solver in SOLVERS), "sampling_error")],
            "nudge": [cards("moved_beta", "bound_beta", "moved_fitted", "bound_fitted"), paragraph("θ", style="help")],
        },
    )


def answers(here):
    """Each solver's answer is taken from the page's table, which has its own oracle."""

    def check(item, page):
        check_kind(item, Digits)
        assert [number.label for number in item.numbers] == ["Exact", *LABELS]
        first, *computed = item.numbers
        exact = None if here.singular else here.exact()[1]
        if exact is None:
            assert (first.right, first.wrong) == ("no single solution", "")
        else:
            check_marked(first, exact, exact)
        for number, row in zip(computed, page.tables["solvers"], strict=True):
            if isnan(row["beta1"]):
                assert (number.right, number.wrong) == ("broke down", "")
            else:
                check_marked(number, Fraction(row["beta1"]), exact)

    return check


def error_bars(here):
    def bar(label, error):
        """On a log scale from 10⁻¹⁷ to 10⁹."""
        length = np.interp(log10(error), [-17, 9], [0, 1]) if error > 0 else 0
        return [label], length, ["—"] if isnan(error) else [tiny(error)]

    def check(item, page):
        errors = [row["rounding_error"] for row in page.tables["solvers"]]
        bars([*map(bar, LABELS, errors), bar("Sampling", here.population.sd_slope)])(item, page)

    return check


def sentence(here):
    if here.singular:
        return ["exactly dependent"]
    # Which solver is best is partly luck. test_rounding.py holds the names and figures against the readouts.
    return ["correct digits", here.digits("qr"), here.digits("normal")]


def movements(here, settings):
    """Really moves y, and solves again in exact arithmetic."""
    X, y = here.X[:, :2] if here.singular else here.X, here.y  # a copy of x₁ adds nothing to the fit
    thinnest = X @ np.linalg.eigh(X.T @ X).eigenvectors[:, 0]
    direction = thinnest if settings.direction == "worst" else draws.generator(settings.seed, 1).standard_normal(len(y))
    nudge = direction / norm(direction) * settings.nudge * norm(y)
    nudged = [Fraction(value) + Fraction(step) for value, step in zip(y, nudge, strict=True)]
    before, after = np.array(exact_least_squares(X, y)), np.array(exact_least_squares(X, nudged))
    beta, change = before.astype(float), (after - before).astype(float)
    cos_theta = norm(X @ beta) / norm(y)
    return {
        "moved_beta": nan if here.singular else tiny(norm(change) / norm(beta)),
        "bound_beta": nan if here.singular else tiny(here.kappa * settings.nudge / cos_theta),
        "moved_fitted": tiny(norm(X @ change) / norm(X @ beta)),
        "bound_fitted": tiny(settings.nudge / cos_theta),
    }


def digits_table(grid):
    digits = {f"digits_{solver}": [stored.digits(solver) for stored in grid] for solver in SOLVERS}
    return {"kappa": [stored.kappa for stored in grid]} | digits


def solvers_table(here):
    if here.singular:
        return {"solver": SOLVERS, "beta1": [nan] * 3, "rounding_error": [nan] * 3}
    beta1, errors = float(here.exact()[1]), [here.worst_error(solver) for solver in SOLVERS]
    return {
        "solver": SOLVERS,
        "beta1": [Between(beta1 - error, beta1 + error) for error in errors],
        "rounding_error": [Between(0, error) for error in errors],
    }


def digits_chart(grid, here, epsilon):
    layers = {solver: digit_marks([*grid, here], solver) for solver in SOLVERS} | {
        "once": curve(lambda kappa: -log10(epsilon * kappa)),
        "twice": curve(lambda kappa: -log10(epsilon * kappa**2)),
        "here": at_the_right_edge if here.singular else upright(here.kappa),
    }
    alt = [stored.digits(solver) for solver in SOLVERS for stored in (grid[0], grid[-1])]
    return Chart(layers, alt, note=[tiny(epsilon), *(["infinite"] if here.singular else [])])


def digit_marks(datasets, solver):
    def check(x, y, chart):
        assert len(x) == len(datasets), f"draws {len(x)} marks, expected {len(datasets)}"
        for kappa, digits, stored in zip(x, y, datasets, strict=True):
            check_value(nan if digits < 0 else digits, stored.digits(solver))  # breakdowns have a row below 0
            if stored.kappa < chart.x_range[1] / 2:
                assert_close(kappa, stored.kappa)
            else:
                at_the_right_edge([kappa], [digits], chart)

    return check


def at_the_right_edge(x, y, chart):
    assert len(x), "draws nothing"
    assert chart.x_range[1] / 2 <= min(x) <= max(x) <= chart.x_range[1], "a κ beyond the axis belongs at its edge"
