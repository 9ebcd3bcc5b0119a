"""A small design with exact dependencies: its rank, its family of solutions, and what they agree on."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from collinearity_lab.controls import Amount, Choice, Lines, Settings, Switch, Text, steps
from collinearity_lab.core.estimability import Vector, along, dot
from collinearity_lab.progress import Progress
from collinearity_lab.report import Column, Readout, Table, table
from collinearity_lab.report.equations import rational
from collinearity_lab.report.numbers import counted, listed, short
from collinearity_lab.views import Model
from collinearity_lab.views.exact import typed
from collinearity_lab.views.exact.analysis import Analysis

EXAMPLES = {
    "duplicate": "x1 x2 y\n0 0 2\n1 1 5\n2 2 8",
    "sum": "x1 x2 x3 y\n1 0 1 5\n0 1 1 8\n1 1 2 11\n2 1 3 14\n1 2 3 17",
    "weighted_sum": "x1 x2 x3 y\n1 0 2 5\n0 1 1 5\n1 1 3 9\n2 1 5 12\n1 2 4 12\n0 0 0 1",
    "dummy_trap": "treated control y\n1 0 6\n1 0 8\n1 0 7\n0 1 3\n0 1 5\n0 1 4",
}

_COMMA = ",\N{NO-BREAK SPACE}"  # keeps a vector on one line


class ExactSettings(Settings):
    t = Amount(0.0, "Walk along β + t·v", "t = 0 is the shortest solution.", steps(-5, 5, 0.1))
    design = Choice(
        "duplicate",
        "Design",
        "A small table with an exact dependency.",
        {
            "duplicate": "Duplicate: x₂ = x₁",
            "sum": "Sum: x₃ = x₁ + x₂",
            "weighted_sum": "Weighted sum: x₃ = 2x₁ + x₂",
            "dummy_trap": "Dummy trap",
            "own": "Your own table",
        },
        resets=("weights", "point"),
    )
    table = Lines(
        "x1 x2 x3 y\n1  2  0  4\n2  1  3  7\n3  4  2  9\n4  2  6  12\n5  7  3  15",
        "Your table",
        "One row on each line, with y last. Fractions such as 1/3 are exact.",
        typed.small_table,
    )
    intercept = Switch(True, "Intercept", "Adds a column of ones, with coefficient β₀.", resets=("weights",))
    weights = Text("", "Weights c", "One for each coefficient, in order. Empty asks about β₁.", typed.numbers)
    point = Text("", "New point", "One value for each predictor. Empty tries 1, 0, …", typed.numbers)

    def unused(self) -> set[str]:
        return set() if self.design == "own" else {"table"}


class Verdict(NamedTuple):
    value: Fraction | None  # None if it is not estimable, or if the question is malformed
    headline: str
    reason: str


@dataclass(frozen=True)
class Exact:
    settings: ExactSettings
    analysis: Analysis

    @property
    def direction(self) -> Vector:
        """The v of the first dependency. At full rank there is none, and t moves nothing."""
        return next(iter(self.analysis.null_vectors), (Fraction(0),) * len(self.analysis.symbols))

    def walked(self, t: float) -> Vector:
        return along(self.analysis.shortest, self.direction, Fraction(str(t)))

    @cached_property
    def coefficients(self) -> Vector:
        return self.walked(self.settings.t)

    @cached_property
    def weights_verdict(self) -> Verdict:
        symbols = self.analysis.symbols
        weights = typed.numbers(self.settings.weights) or tuple(Fraction(symbol == "β₁") for symbol in symbols)
        if len(weights) != len(symbols):
            return Verdict(None, f"Give {counted(len(symbols), 'weight')}.", f"One each for {listed(symbols, 9)}.")
        return self._judge(weights, self.analysis.of_coefficients(weights))

    @cached_property
    def point_verdict(self) -> Verdict:
        names = list(self.analysis.data.names)
        point = typed.numbers(self.settings.point) or tuple(Fraction(index == 0) for index in range(len(names)))
        if len(point) != len(names):
            return Verdict(None, f"Give {counted(len(names), 'value')}.", f"One each for {listed(names, 9)}.")
        return self._judge(self.analysis.model_row(point), f"The prediction at {_vector(point)}")

    def _judge(self, weights: Vector, subject: str) -> Verdict:
        if obstacle := self.analysis.structure.obstacle(weights):
            return Verdict(
                None,
                f"{subject} is not estimable.",
                f"With c = {_vector(weights)} and v = {_vector(obstacle)}, Xv = 0 but "
                f"c·v = {rational(dot(weights, obstacle))}: solutions that fit equally well disagree about it.",
            )
        value = dot(weights, self.analysis.shortest)
        reason = f"With c = {_vector(weights)}, c·v = 0 for every v with Xv = 0, so all solutions agree."
        return Verdict(value, f"{subject} is estimable: {rational(value)}.", reason)

    @property
    def sentence(self) -> str:
        analysis, structure = self.analysis, self.analysis.structure
        size = f"{counted(structure.columns, 'column')} of rank {structure.rank}"
        if not analysis.dependencies:
            return f"X has {size}: there is no dependency, so every coefficient is determined and t moves nothing."
        known = listed([f"{name} = {rational(value)}" for name, value in analysis.estimable], 4) or "nothing"
        return (
            f"Because {listed(analysis.dependencies, 3)}, X has {size}. The data determine {known}, "
            "and nothing that cannot be built from that."
        )

    @property
    def readouts(self) -> list[Readout]:
        analysis = self.analysis
        weights, point = self.weights_verdict.value, self.point_verdict.value
        slopes = [
            Readout(
                f"beta{index}",
                f"{symbol} at this t",
                float(value),
                "moves with t" if step else "stands still",
                show=short,
            )
            for index, (symbol, value, step) in enumerate(
                zip(analysis.symbols, self.coefficients, self.direction, strict=True), not analysis.intercept
            )
        ]
        return [
            Readout("rank", "Rank", analysis.structure.rank, counted(len(analysis.y), "row")),
            Readout(
                "columns", "Columns", analysis.structure.columns, "with the intercept" if analysis.intercept else ""
            ),
            *slopes,
            Readout("rss", "RSS", float(analysis.rss(self.coefficients)), "stands still", show=short),
            Readout("combination", "c·β", _or_nan(weights), absent="not estimable", folded=True, show=short),
            Readout("prediction", "At the new point", _or_nan(point), absent="not estimable", folded=True, show=short),
        ]

    @cached_property
    def tables(self) -> dict[str, Table]:
        analysis = self.analysis
        names = (*analysis.data.names, analysis.data.response, "Fitted at this t")
        keys = (*(f"x{index + 1}" for index in range(len(analysis.data.names))), "y", "fitted")
        values = (*zip(*analysis.data.rows, strict=True), analysis.fitted(self.coefficients))
        return {
            "software": analysis.printouts,
            "data": table(
                "The data",
                [Column(*column, show=short) for column in zip(keys, names, strict=True)],
                *([float(value) for value in column] for column in values),
            ),
            "dependencies": table("Dependencies", [Column("equation", "Equation")], analysis.dependencies),
            "estimable": Table(
                "Estimable combinations",
                [Column("combination", "Combination"), Column("value", "Value", show=short)],
                [{"combination": name, "value": float(value)} for name, value in analysis.estimable],
            ),
        }


def _or_nan(value: Fraction | None) -> float:
    return float("nan" if value is None else value)


def _vector(values: Sequence[Fraction]) -> str:
    return f"({_COMMA.join(map(rational, values))})"


@lru_cache(maxsize=64)
def _analyse(text: str, intercept: bool) -> Analysis:
    return Analysis(typed.small_table(text), intercept)


def compute(settings: ExactSettings, progress: Progress) -> Exact:
    return Exact(settings, _analyse(EXAMPLES.get(settings.design, settings.table), settings.intercept))


MODEL = Model(ExactSettings, compute, work=lambda settings: 0)
