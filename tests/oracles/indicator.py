"""A column for one row, and a column for one group."""

from math import nan

import numpy as np
from statsmodels.regression.linear_model import OLS

from tests.oracles.checks.items import cards, table_of
from tests.oracles.checks.layers import beyond_axes, line, points, strokes
from tests.oracles.checks.values import tiny
from tests.oracles.checks.widening import widened
from tests.oracles.expected import Chart, Expected
from tests.oracles.maths import draws

CASES = {
    "defaults": {},
    "central point, falling gap": {"point_x": 0.25, "point_y": 12, "slope_gap": -1.5, "seed": 9},
    "no noise": {"sigma": 0},
    "rows beyond the axes": {"sigma": 10, "slope_gap": 0, "point_x": -10, "seed": 2},
}


def fit(y, *predictors):
    return OLS(y, np.column_stack([np.ones(len(y)), *predictors])).fit()


class OneRow:
    """Twelve rows near y = 1 + 0.8x, and then the special point."""

    def __init__(self, random, settings):
        x = np.linspace(-5, 5, 12) + random.uniform(-0.4, 0.4, 12)
        y = 1 + 0.8 * x + settings.sigma * random.standard_normal(12)
        self.x, self.y, self.z = np.append(x, settings.point_x), np.append(y, settings.point_y), [0] * 12 + [1]
        self.without_row, self.plain = fit(y, x), fit(self.y, self.x)
        self.with_indicator = fit(self.y, self.x, self.z)
        self.predicted = self.without_row.predict([1, settings.point_x])[0]
        self.lines = {
            "without_row": self.without_row.params,
            "with_indicator": self.with_indicator.params[:2],
            "plain": self.plain.params,
        }


class TwoGroups:
    """Twenty rows in each. Group B lies 3 higher at x = 0, and has another slope."""

    def __init__(self, random, settings):
        self.x, g = random.uniform(-5, 5, 40), np.repeat([0, 1], 20)
        self.y = 1 + 0.8 * self.x + g * (3 + settings.slope_gap * self.x) + settings.sigma * random.standard_normal(40)
        self.samples = [(self.x[g == group], self.y[g == group]) for group in (0, 1)]
        self.joint = fit(self.y, self.x, g, g * self.x)
        # The view claims that one model gives the same two lines, so the separate fits are the oracle for both.
        self.lines = np.array([fit(y, x).params for x, y in self.samples])


def expected(settings):
    random = draws.generator(settings.seed, 2)
    row, groups = OneRow(random, settings), TwoGroups(random, settings)
    slopes, intercepts = [f"slope_{key}" for key in row.lines], [f"intercept_{key}" for key in row.lines]
    return Expected(
        sentence=[row.without_row.params[1], row.plain.params[1]],
        readouts=row_readouts(row) | interaction_readouts(groups.joint, settings.sigma),
        beside={
            **{f"slope_{key}": [intercept] for key, (intercept, _) in row.lines.items()},
            "leverage": [last_leverage(row.plain)],
            "interaction_t": [groups.joint.df_resid],
        },
        tables={
            "rows": {"x": row.x, "y": row.y, "z": row.z},
            "lines": lines_table(groups),
            "groups": {"group": ["A"] * 20 + ["B"] * 20, "x": groups.x, "y": groups.y},
        },
        charts={"fits": fits_chart(row), "groups": groups_chart(groups)},
        panes={
            "readouts": [cards(*slopes, "indicator_coefficient", "prediction_error", "leverage", *intercepts)],
            "test": [cards("interaction", "interaction_t", "interaction_p_value"), table_of("lines")],
        },
    )


def last_leverage(result):
    return result.get_influence().hat_matrix_diag[-1]


def row_readouts(row):
    return {
        **{f"intercept_{key}": intercept for key, (intercept, _) in row.lines.items()},
        **{f"slope_{key}": slope for key, (_, slope) in row.lines.items()},
        "indicator_coefficient": row.with_indicator.params[2],
        "prediction_error": row.y[-1] - row.predicted,
        "leverage": last_leverage(row.with_indicator),
    }


def interaction_readouts(joint, sigma):
    return {
        "interaction": joint.params[-1],
        "interaction_t": joint.tvalues[-1] if sigma else nan,
        "interaction_p_value": tiny(joint.pvalues[-1]) if sigma else nan,
    }


def lines_table(groups):
    intercepts, slopes = groups.lines.T
    return {
        "group": ["A", "B"],
        "intercept_separate": intercepts,
        "intercept_joint": intercepts,
        "slope_separate": slopes,
        "slope_joint": slopes,
    }


def fits_chart(row):
    x, y = row.x[-1], row.y[-1]
    layers = {key: line(*coefficients) for key, coefficients in row.lines.items()} | {
        "rows": points(row.x[:-1], row.y[:-1]),
        "point": points(x, y),
        "error": points([x, x], [y, row.predicted]),
    }
    return Chart(layers, alt=[x, y, row.plain.params[1]], note=lambda chart: beyond_axes(chart, row.x, row.y))


def groups_chart(groups):
    lines = strokes(*(line(*coefficients) for coefficients in groups.lines))
    layers = {"separate": lines, "joint": lines, "a": points(*groups.samples[0]), "b": points(*groups.samples[1])}
    return Chart(
        layers,
        alt=list(groups.lines[:, 1]),
        note=lambda chart: widened(chart.y_range, 20) + beyond_axes(chart, groups.x, groups.y),
    )
