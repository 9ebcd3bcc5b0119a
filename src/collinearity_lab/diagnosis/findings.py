"""A diagnosis in sentences. They rank and measure; no threshold passes a verdict."""

import math

from collinearity_lab.core.regression import MAX_EXACT_RANK
from collinearity_lab.diagnosis.analysis import Analysis
from collinearity_lab.notation import equations
from collinearity_lab.notation.numbers import brief, listed, number

UNNOTICEABLE = 1.005  # a widening that would print as 1.00


def dependencies(analysis: Analysis) -> list[str]:
    fit = analysis.regression
    names = ["", *analysis.names[1:]] if fit.has_intercept else analysis.names
    return equations.dependencies(fit.structure.relations, names)


def headline(analysis: Analysis) -> str:
    fit, structure = analysis.regression, analysis.regression.structure
    if fit.has_full_rank:
        return _most_entangled(analysis)
    found = dependencies(analysis)
    first_few = "; ".join(found if len(found) <= 2 else [*found[:2], "…"])
    how = "to the last digit of the data" if fit.factored.up_to_rounding else "exactly"
    cause = f"In these rows, {how}, {first_few}."
    if len(cause) > 200:
        cause = f"The {structure.columns} columns have rank {structure.rank} only."
    if structure.columns > fit.ols.rows:
        cause = f"There are more columns ({structure.columns}) than rows ({fit.ols.rows}). {cause}"
    lost = [analysis.names[column] for column in sorted(structure.entangled)]
    if len(lost) == 1:
        return f"{cause} So the coefficient of {lost[0]} is not identifiable."
    return f"{cause} So the coefficients of {listed(lost)} are not identifiable."


def _most_entangled(analysis: Analysis) -> str:
    fit, worst = analysis.regression, analysis.widenings[0]
    name, *partners = analysis.most_entangled
    if len(analysis.names[fit.first_slope :]) == 1:
        return f"{name} is the only predictor, so there is no other to be entangled with."
    unrelated = "uncorrelated with" if fit.has_intercept else "orthogonal to"
    if worst.factor < UNNOTICEABLE:
        return f"No identifiable coefficient is blurred: each one's column is as good as {unrelated} the rest."
    most = "the most entangled column" if fit.has_full_rank else "the most entangled of the others"
    return (
        f"{name} is {most}, mainly with {listed(partners)}: "
        f"its standard error is {number(worst.factor, 3)}× what it would be if it were {unrelated} the rest."
    )


def details(analysis: Analysis) -> list[str]:
    fit = analysis.regression
    noticeable = [widening.column for widening in analysis.widenings if widening.factor >= UNNOTICEABLE]
    lines = []
    if analysis.widenings and not fit.has_full_rank:
        lines.append(_most_entangled(analysis))
    if noticeable and len(analysis.widenings) > 1:
        lines.append(_ranking(analysis))
    if not fit.ols.df_residual:
        return [*lines, "The fit passes through every row, so nothing is left to estimate standard errors from."]
    # A move of one SD means little for a column of 0s and 1s, or for a power.
    amounts = [column for column in noticeable if analysis.names[column] == fit.columns[column].term]
    if fit.has_intercept and amounts:
        lines.append(_joint_move(analysis, amounts[0]))
    typical = number(float(fit.ols.residual_se) * math.sqrt(fit.ols.rank / fit.ols.rows), 3)
    return [*lines, f"The fitted values are not blurred: at these rows their typical standard error is {typical}."]


def _ranking(analysis: Analysis) -> str:
    *middle, least = [f"{analysis.names[column]} ({number(factor, 3)}×)" for column, factor in analysis.widenings[1:]]
    if not middle:
        return f"The least blurred is {least}."
    verb = "comes" if len(middle) == 1 else "come"
    return f"Next {verb} {listed(middle, 5)}. The least blurred is {least}."


def _joint_move(analysis: Analysis, column: int) -> str:
    fit, name, response = analysis.regression, analysis.names[column], analysis.matrix.response.name
    joint = fit.joint_effect(column)
    together = f"{number(joint.effect, 3)} ± {brief(joint.standard_error)}"
    alone = f"{number(fit.coefficients[column] * joint.sd, 3)} ± {brief(fit.standard_errors[column] * joint.sd)}"
    return (
        f"A joint move is better determined. One SD more of {name}, with the other columns following as they do here, "
        f"goes with {together} in {response}; with them held fixed, {alone} (± one standard error)."
    )


def notes(analysis: Analysis) -> list[str]:
    """What was left out, and how the model was solved."""
    lines = list(analysis.matrix.notes)
    if not analysis.matrix.has_intercept:
        lines.append("With no intercept, R² is measured around 0, and the usual, centred VIF does not apply.")
    if analysis.regression.exact is None:
        return [*lines, f"Solved by QR on centred, scaled columns, as there are more than {MAX_EXACT_RANK}."]
    return [*lines, "Solved in exact arithmetic."]
