"""A diagnosis in plain words. They rank and measure; no threshold passes a verdict."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from collinearity_lab.core.regression import Regression
from collinearity_lab.report.equations import combination
from collinearity_lab.report.numbers import brief, listed, number

UNNOTICEABLE = 1.005  # a widening that would print as 1.00


@dataclass(frozen=True)
class Findings:
    fit: Regression
    names: Sequence[str]
    response: str

    @cached_property
    def equations(self) -> list[str]:
        names = ["" if self.fit.has_intercept and not index else name for index, name in enumerate(self.names)]
        return [
            f"{names[column]} = {combination((weight, names[other]) for other, weight in weights.items())}"
            for column, weights in self.fit.structure.relations.items()
        ]

    @cached_property
    def estimable(self) -> list[tuple[str, float, float]]:
        """What stands in for the entangled coefficients: each combination, its estimate and its standard error."""
        fit, structure = self.fit, self.fit.structure
        symbols = [f"β[{name}]" for name in self.names]
        rows = zip(
            structure.kept,
            structure.estimable_basis(),
            fit.reduced_coefficients,
            fit.reduced_standard_errors,
            strict=True,
        )
        return [
            (combination(zip(weights, symbols, strict=True)), float(estimate), float(error))
            for column, weights, estimate, error in rows
            if column in structure.entangled
        ]

    @cached_property
    def _by_blur(self) -> list[tuple[int, float]]:
        """The identifiable columns with the widening of their standard errors, worst first."""
        blurs = [(column, math.sqrt(value)) for column, value in enumerate(self.fit.inflation) if math.isfinite(value)]
        return sorted(blurs, key=lambda entry: -round(entry[1], 9))

    @cached_property
    def most_entangled(self) -> list[str]:
        """The most blurred column, then the few that do most to explain it."""
        if not self._by_blur:
            return []
        column, kept = self._by_blur[0][0], self.fit.structure.kept[self.fit.has_intercept :]
        weights = self.fit.predictors.partners(kept.index(column))
        partners = [kept[index] for index in np.argsort(-weights)[:3] if weights[index] > weights.max() / 4]
        return [self.names[index] for index in (column, *partners)]

    @cached_property
    def headline(self) -> str:
        structure = self.fit.structure
        if not structure.relations:
            return self._worst
        lost = [self.names[column] for column in sorted(structure.entangled)]
        how = "to the last digit of the data" if self.fit.factored.up_to_rounding else "exactly"
        cause = f"In these rows, {how}, {'; '.join(self.equations[:2])}{'; …' if self.equations[2:] else ''}."
        if len(cause) > 200:
            cause = f"The {structure.columns} columns have rank {structure.rank} only."
        if structure.columns > self.fit.rows:
            cause = f"There are more columns ({structure.columns}) than rows ({self.fit.rows}). {cause}"
        subject = f"coefficients of {listed(lost)} are" if lost[1:] else f"coefficient of {lost[0]} is"
        return f"{cause} So the {subject} not identifiable."

    @cached_property
    def _worst(self) -> str:
        column, blur = self._by_blur[0]
        if len(self.names) - self.fit.has_intercept == 1:
            return f"{self.names[column]} is the only predictor, so there is no other to be entangled with."
        unrelated = "uncorrelated with" if self.fit.has_intercept else "orthogonal to"
        if blur < UNNOTICEABLE:
            return f"No identifiable coefficient is blurred: each one's column is as good as {unrelated} the rest."
        most = "the most entangled of the others" if self.equations else "the most entangled column"
        return (
            f"{self.names[column]} is {most}, mainly with {listed(self.most_entangled[1:])}: "
            f"its standard error is {number(blur, 3)}× what it would be if it were {unrelated} the rest."
        )

    @cached_property
    def details(self) -> list[str]:
        fit, blurs = self.fit, self._by_blur
        lines = [self._worst] if self.equations and blurs else []
        if len(blurs) > 1 and blurs[0][1] >= UNNOTICEABLE:
            *middle, least = [f"{self.names[column]} ({number(blur, 3)}×)" for column, blur in blurs[1:]]
            between = f"{'Next come' if middle[1:] else 'Next comes'} {listed(middle, 5)}. " if middle else ""
            lines.append(f"{between}The least blurred is {least}.")
        if not fit.df_residual:
            return [*lines, "The fit passes through every row, so nothing is left to estimate standard errors from."]
        # A move of one SD means little for a column of 0s and 1s, or for a power.
        amounts = [column for column, blur in blurs if blur >= UNNOTICEABLE and self._is_amount(column)]
        if fit.has_intercept and amounts:
            lines.append(self._together(amounts[0]))
        typical = fit.residual_se * math.sqrt(fit.structure.rank / fit.rows)
        return [
            *lines,
            f"The fitted values are not blurred: at these rows their typical standard error is {number(typical, 3)}.",
        ]

    def _is_amount(self, column: int) -> bool:
        return self.names[column] == self.fit.columns[column].term

    def _together(self, column: int) -> str:
        sd, effect, error = self.fit.joint_effect(column)
        alone, alone_error = self.fit.coefficients[column] * sd, self.fit.standard_errors[column] * sd
        return (
            f"A joint move is better determined. One SD more of {self.names[column]}, with the other columns "
            f"following as they do here, goes with {number(effect, 3)} ± {brief(error)} in {self.response}; "
            f"with them held fixed, {number(alone, 3)} ± {brief(alone_error)} (± one standard error)."
        )
