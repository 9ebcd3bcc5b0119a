"""Small tables with exact dependencies. The lab works in fractions, so this oracle uses the pseudoinverse."""

from fractions import Fraction
from math import isnan, lcm, nan

import numpy as np

from tests.oracles.checks.items import cards, paragraph, table_of
from tests.oracles.checks.layers import (
    NOTHING,
    distance_across,
    every_stroke,
    level,
    line,
    line_through,
    points,
    strokes,
    upright,
)
from tests.oracles.checks.texts import FIGURE, check_text
from tests.oracles.expected import Chart, Expected
from tests.oracles.maths.dependencies import Dependencies, in_words, independent

CASES = {
    "defaults": {},
    "duplicate, estimable questions": {"t": 1.5, "weights": "0 1 1", "point": "3 3"},
    "sum": {"design": "sum", "t": -2, "weights": "0 1 0 1", "point": "1 1 5"},
    "weighted sum, no intercept": {"design": "weighted_sum", "intercept": False, "t": 0.7, "point": "1 2 4"},
    "dummy trap": {"design": "dummy_trap", "t": 3, "weights": "0 1 -1"},
    "full rank": {"design": "dummy_trap", "intercept": False, "t": 2},
    "too few weights, too many values": {"weights": "1 2", "point": "1 2 3"},
    "own table": {"design": "own", "t": -0.3},
    "own table, with a half": {"design": "own", "t": 1, "table": "a b y\n2 1 3\n4 2 4\n8 4 9"},
    "a large RSS": {"design": "own", "table": "a b y\n1 1 301\n1 1 -299\n2 2 3"},
    "many weights": {"design": "own", "table": "a b c y\n1 0 7 1\n0 1 8 2\n0 0 5 4\n1 1 10 3"},
    "two dependencies": {"design": "own", "t": 1, "table": "a b c d y\n1 1 0 0 2\n2 2 1 3 3\n0 0 2 6 7\n4 4 1 3 1"},
}

TABLES = {
    "duplicate": "x1 x2 y\n0 0 2\n1 1 5\n2 2 8",
    "sum": "x1 x2 x3 y\n1 0 1 5\n0 1 1 8\n1 1 2 11\n2 1 3 14\n1 2 3 17",
    "weighted_sum": "x1 x2 x3 y\n1 0 2 5\n0 1 1 5\n1 1 3 9\n2 1 5 12\n1 2 4 12\n0 0 0 1",
    "dummy_trap": "treated control y\n1 0 6\n1 0 8\n1 0 7\n0 1 3\n0 1 5\n0 1 4",
}
SUBSCRIPTS = str.maketrans("0123456", "₀₁₂₃₄₅₆")


class Design:
    def __init__(self, settings):
        header, *rows = TABLES.get(settings.design, settings.table).splitlines()
        data = np.loadtxt(rows)
        self.predictors, self.y = data[:, :-1], data[:, -1]
        self.X = np.column_stack([np.ones(len(data)), self.predictors]) if settings.intercept else self.predictors
        self.names = [""] * settings.intercept + header.translate(SUBSCRIPTS).split()[:-1]
        self.keys = [f"beta{index}" for index in range(0 if settings.intercept else 1, data.shape[1])]
        self.symbols = [key.replace("beta", "β").translate(SUBSCRIPTS) for key in self.keys]
        self.dependencies = Dependencies(self.X)
        self.shortest = np.linalg.pinv(self.X, rtol=1e-10) @ self.y
        self.null_vectors = list(map(in_whole_numbers, self.dependencies.null_vectors))
        self.direction = next(iter(self.null_vectors), np.zeros(len(self.keys)))
        self.here = self.shortest + settings.t * self.direction
        self.weights = [float(word) for word in settings.weights.split()] or [
            float(key == "beta1") for key in self.keys
        ]
        self.point = [float(word) for word in settings.point.split()] or list(np.eye(self.predictors.shape[1])[0])
        self.new_row = [1] * settings.intercept + self.point

    def rss(self, coefficients):
        return np.linalg.norm(self.y - self.X @ coefficients) ** 2

    def estimate(self, weights):
        """weights·β is estimable when the weights are a combination of the rows of X."""
        if len(weights) != len(self.keys):
            return nan
        estimable = np.linalg.matrix_rank(np.vstack([self.X, weights])) == np.linalg.matrix_rank(self.X)
        return weights @ self.shortest if estimable else nan

    def estimable(self):
        basis = map(in_whole_numbers, self.dependencies.recipes)
        return {in_words(weights, self.symbols): self.estimate(weights) for weights in basis}


def in_whole_numbers(vector):
    return vector * lcm(*(Fraction(entry).limit_denominator(100).denominator for entry in vector))


def expected(settings):
    design = Design(settings)
    equations, estimable = design.dependencies.equations(design.names), design.estimable()
    moves = {
        key: ["moves" if step else "stands still"] for key, step in zip(design.keys, design.direction, strict=True)
    }
    pair = plotted_pair(design, settings.intercept)
    return Expected(
        sentence=sentence(design, equations),
        readouts=readouts(design),
        beside=moves,
        tables={
            "software": software(design),
            "data": data_table(design),
            "dependencies": {"equation": equations},
            "estimable": {"combination": list(estimable), "value": list(estimable.values())},
        },
        charts={"valley": valley(design, pair), "walk": walk(design, pair, settings.t)},
        panes={
            "data": [
                table_of("data", labels=[*design.names[-design.predictors.shape[1] :], "y", "Fitted at this step"])
            ],
            "readouts": [cards("rank", "columns", *design.keys, "rss")],
            "derived": derived(design, equations, estimable),
            "software": [table_of("software", labels=["Approach", *design.symbols, "RSS", "Fitted values"])],
            "weights": [on_weights(design)],
            "point": [on_point(design)],
        },
    )


def derived(design, equations, estimable):
    dependencies = [
        paragraph(equation, style="equation", aside=list(vector))
        for equation, vector in zip(equations, design.null_vectors, strict=True)
    ]
    return [
        paragraph("Dependencies", style="heading"),
        *(dependencies or [paragraph("full rank")]),
        paragraph("Estimable", style="heading"),
        *(paragraph(f"{combination} =", value, style="equation") for combination, value in estimable.items()),
    ]


def on_weights(design):
    if len(design.weights) != len(design.keys):
        return paragraph(len(design.keys), "weights", style="wrong", aside=design.symbols)
    return verdict(design, [in_words(design.weights, design.symbols)], design.weights)


def on_point(design):
    if len(design.new_row) != len(design.keys):
        return paragraph(design.predictors.shape[1], "values", style="wrong", aside=design.names)
    return verdict(design, design.point, design.new_row)


def verdict(design, subject, weights):
    if not isnan(value := design.estimate(weights)):
        return paragraph(*subject, "is estimable", value, style="right", aside=list(weights))
    v = next(vector for vector in design.null_vectors if abs(vector @ weights) > 1e-9)
    return paragraph(*subject, "is not estimable", style="wrong", aside=[*weights, *v, v @ weights])


def sentence(design, equations):
    if not equations:
        return ["every coefficient is determined"]
    cause = equations[0] if len(FIGURE.findall(equations[0])) <= 2 else "is an exact combination"
    return [cause, *(design.symbols[column] for column in design.dependencies.entangled), "not identifiable"]


def readouts(design):
    return {
        "rank": np.linalg.matrix_rank(design.X),
        "columns": len(design.keys),
        **dict(zip(design.keys, design.here, strict=True)),
        "rss": design.rss(design.shortest),
        "combination": design.estimate(design.weights),
        "prediction": design.estimate(design.new_row),
    }


def data_table(design):
    predictors = {f"x{index}": column for index, column in enumerate(design.predictors.T, 1)}
    return predictors | {"y": design.y, "fitted": design.X @ design.shortest}


def software(design):
    """The shortest solution, then what comes of putting each entangled column last. None is a dropped column."""
    solutions = {"Minimum norm" if design.dependencies.dependent else "The one solution": design.shortest}
    everything = range(len(design.keys))
    for last in reversed(design.dependencies.entangled):
        kept = independent(design.X, [column for column in everything if column != last] + [last])
        values = dict(zip(kept, np.linalg.lstsq(design.X[:, kept], design.y)[0], strict=True))
        dropped = [design.names[column] or "the intercept" for column in everything if column not in kept]
        solutions[f"Drop {' and '.join(dropped)}"] = [values.get(column) for column in everything]
    return {
        "approach": list(solutions),
        **dict(zip(design.keys, zip(*solutions.values(), strict=True), strict=True)),
        "rss": [design.rss(design.shortest)] * len(solutions),
        "fitted": [lambda text: check_text(text, design.X @ design.shortest)] * len(solutions),
    }


def plotted_pair(design, intercept):
    """Two coefficients that move with t, slopes if there are enough. If none moves, the last two."""
    moving = list(np.flatnonzero(design.direction))
    if not moving:
        return [len(design.keys) - 1, len(design.keys) - 2]
    return moving[-2:] if intercept and moving[0] == 0 else moving[:2]


def valley(design, pair):
    shortest, direction = design.shortest[pair], design.direction[pair]
    layers = {"shortest": points(*shortest), "here": points(*design.here[pair]), "floor": NOTHING, "walls": NOTHING}
    labels = {"x axis": design.symbols[pair[0]], "y axis": design.symbols[pair[1]]}
    if not direction.any():
        return Chart(layers, alt=["No valley"], note=["No valley"], labels=labels)
    layers["floor"] = line_through(shortest, direction)
    if len(design.dependencies.dependent) == 1:
        layers["walls"] = every_stroke(wall(shortest, direction))
    return Chart(layers, alt=[" and ".join(design.symbols[column] for column in pair)], labels=labels)


def wall(shortest, direction):
    """RSS is constant along any parallel to the floor, and higher than on it."""

    def check(x, y, chart):
        line_through((x[0], y[0]), direction)(x, y, chart)
        assert abs(distance_across(x[0], y[0], shortest, direction)) > 1e-6, "a wall lies on the floor"

    return check


def walk(design, pair, t):
    rss = design.rss(design.shortest)
    lines = [line(start, step) for start, step in zip(design.shortest, design.direction, strict=True)]
    layers = {
        "first": lines[pair[0]],
        "second": lines[pair[1]],
        "others": strokes(*(check for column, check in enumerate(lines) if column not in pair)),
        "rss": lambda x, y, chart: (level(rss) if rss < chart.y_range[1] else NOTHING)(x, y, chart),
        "here": upright(t),
    }
    labels = {"first": design.symbols[pair[0]], "second": design.symbols[pair[1]]}
    return Chart(layers, alt=[rss], note=lambda chart: [] if rss < chart.y_range[1] else [rss], labels=labels)
