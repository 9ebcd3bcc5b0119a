"""A diagnosis in sentences. They rank and measure; no threshold passes a verdict."""

import math
from collections.abc import Sequence
from typing import Any

from collinearity_lab.core.regression import MAX_EXACT_RANK
from collinearity_lab.diagnosis.analysis import Analysis
from collinearity_lab.errors import Fault
from collinearity_lab.notation import equations
from collinearity_lab.notation.numbers import counted, listed, number, to_its_error
from collinearity_lab.tables.design import gappiest

UNNOTICEABLE = 1.01  # a VIF whose root would print as 1.00
MOST_FIGURES = 2  # in a sentence that can be the headline
MOST_NAMES = 6
LONGEST_EQUATION = 200
SKIPPED_AS = {
    "text": "a title or a note",
    "statistic": "a statistic of the others",
    "outside": "outside the chosen rows",
}


def is_too_wide(analysis: Analysis) -> bool:
    return len(analysis.names) > analysis.regression.ols.rows


def _names_in_equations(analysis: Analysis) -> list[str]:
    return ["", *analysis.names[1:]] if analysis.regression.has_intercept else analysis.names


def dependencies(analysis: Analysis) -> list[str]:
    return equations.dependencies(analysis.regression.structure.relations, _names_in_equations(analysis))


def all_findings(analysis: Analysis) -> list[str]:
    """The first is the headline. What makes the rest beside the point comes first."""
    first = [_most_rows_missing(analysis), *_response_is_made_of_predictors(analysis)]
    if is_too_wide(analysis):
        return list(filter(None, [*first, *_too_wide(analysis)]))
    return list(filter(None, [*first, _not_identifiable(analysis), *_entanglement(analysis), *_precision(analysis)]))


def _most_rows_missing(analysis: Analysis) -> str:
    matrix = analysis.matrix
    dropped, rows = len(matrix.dropped), len(matrix.table.row_numbers)
    if 2 * dropped <= rows:
        return ""
    worst = gappiest([matrix.response.field, *matrix.predictors]).name
    return f"Missing values removed {dropped:,} of the {rows:,} rows, most of them in {worst}."


def _response_is_made_of_predictors(analysis: Analysis) -> list[str]:
    if (relation := analysis.regression.response_relation) is None:
        return []
    names = [*_names_in_equations(analysis), analysis.matrix.response.name]
    [equation] = equations.dependencies({len(names) - 1: relation}, names)
    if not any(names[column] for column in relation):
        return [f"The response never varies: {equation} in every row. Choose another."]
    is_short = len(equation) <= LONGEST_EQUATION
    if is_short and equations.count_figures(relation, names) <= MOST_FIGURES:
        cause, details = equation, []
    else:
        cause = f"{names[-1]} is a weighted sum of {counted(len(relation), 'column')}"
        details = [f"In every row, {equation}."] if is_short else []
    return [
        f"The response is made of the predictors: {cause}. The fit is perfect by construction, not by evidence.",
        *details,
    ]


def _too_wide(analysis: Analysis) -> list[str]:
    columns, rows = len(analysis.names), analysis.regression.ols.rows
    return [
        f"There are more columns ({columns}) than rows ({rows}). Some columns must then be combinations of others "
        "whatever the data are, which says nothing about these predictors.",
        f"Choose fewer predictors, so that the model has well under {counted(rows, 'column')}, or collect more rows.",
    ]


def _not_identifiable(analysis: Analysis) -> str:
    fit, structure = analysis.regression, analysis.regression.structure
    if fit.has_full_rank:
        return ""
    lost = [analysis.names[column] for column in sorted(structure.entangled)]
    if len(lost) > MOST_NAMES:
        lost = [*lost[: MOST_NAMES - 1], "others"]
    how = "to the last digit of the data" if fit.factored.up_to_rounding else "exactly"
    cause = f"In these rows, {how}, {_dependencies_in_brief(analysis)}."
    if len(lost) == 1:
        return f"{cause} So the coefficient of {lost[0]} is not identifiable."
    return f"{cause} So the coefficients of {listed(lost, MOST_NAMES)} are not identifiable."


def _dependencies_in_brief(analysis: Analysis) -> str:
    """The equations themselves, if they can be taken in at a glance. They are all listed elsewhere."""
    relations, names = analysis.regression.structure.relations, _names_in_equations(analysis)
    figures = sum(equations.count_figures(weights, names) for weights in relations.values())
    written = "; ".join(dependencies(analysis))
    if len(relations) <= 2 and figures <= MOST_FIGURES and len(written) <= LONGEST_EQUATION:
        return written
    if len(relations) == 1:
        return f"{analysis.names[next(iter(relations))]} is a combination of other columns"
    return "several columns are combinations of others"


def _entanglement(analysis: Analysis) -> list[str]:
    ranked, unrelated = analysis.ranked, "uncorrelated with" if analysis.regression.has_intercept else "orthogonal to"
    if not ranked:
        return []
    if len(analysis.terms) == 1:
        alone = f"{ranked[0]} is the only predictor, so there is no other to be entangled with."
        return [alone, _among_powers(analysis)]
    if analysis.inflation[ranked[0]] < UNNOTICEABLE:
        return [
            f"No identifiable predictor is entangled: each is as good as {unrelated} the rest.",
            _among_powers(analysis),
        ]
    worst = _tied_with(analysis, ranked[0])
    return [
        _most_entangled(analysis, worst, unrelated),
        _ranking(analysis, ranked[len(worst) :]),
        _among_powers(analysis),
    ]


def _widening(analysis: Analysis, term: str) -> str:
    """√VIF: of one column's standard error, or of the joint confidence region of several."""
    return f"{number(math.sqrt(analysis.inflation[term]), 3)}×"


def _tied_with(analysis: Analysis, term: str) -> list[str]:
    return [other for other in analysis.ranked if _widening(analysis, other) == _widening(analysis, term)]


def _most_entangled(analysis: Analysis, worst: list[str], unrelated: str) -> str:
    among = "" if analysis.regression.has_full_rank else " of the others"
    factor, widths = _widening(analysis, worst[0]), [len(analysis.columns_of(term)) for term in worst]
    if len(worst) > 1:
        each = "standard error" if max(widths) == 1 else "confidence region"
        return (
            f"{listed(worst)} tie as the most entangled{among}: "
            f"each one's {each} is {factor} what it would be if it were {unrelated} the rest."
        )
    partners = listed(analysis.main_partners(worst[0]))
    start = f"{worst[0]} is the most entangled{among or ' predictor'}, mainly with {partners}"
    what = "its standard error" if widths[0] == 1 else f"the confidence region of its {widths[0]} coefficients"
    return f"{start}: {what} is {factor} what it would be if it were {unrelated} the rest."


def _ranking(analysis: Analysis, rest: list[str]) -> str:
    if not rest:
        return ""
    least = _tied_with(analysis, rest[-1])
    middle = [f"{term} ({_widening(analysis, term)})" for term in rest[: -len(least)]]
    between = f"Next {'comes' if len(middle) == 1 else 'come'} {listed(middle, 5)}. " if middle else ""
    factor = _widening(analysis, least[0])
    if len(least) > 1:
        return f"{between}{listed(least)} tie as the least entangled ({factor})."
    return f"{between}The least entangled is {least[0]} ({factor})."


def _among_powers(analysis: Analysis) -> str:
    """A predictor's generalised VIF leaves out how its own powers are entangled with each other."""
    inflation, columns = analysis.regression.inflation, analysis.matrix.columns
    powers = [index for index, column in enumerate(columns) if column.power > 1 and math.isfinite(inflation[index])]
    worst = max(powers, key=inflation.__getitem__, default=None)
    if worst is None or inflation[worst] < UNNOTICEABLE:
        return ""
    factor = number(math.sqrt(inflation[worst]), 3)
    return f"A predictor's powers are entangled with each other too: {analysis.names[worst]} has √VIF {factor}."


def _precision(analysis: Analysis) -> list[str]:
    fit = analysis.regression
    if not fit.ols.df_residual:
        return ["The fit passes through every row, so nothing is left to estimate standard errors from."]
    if fit.response_relation is not None:
        return []
    # A move of one SD means little for a category or a polynomial.
    noticeable = [term for term in analysis.ranked if analysis.inflation[term] >= UNNOTICEABLE]
    amounts = [columns[0] for columns in map(analysis.columns_of, noticeable) if _is_an_amount(analysis, columns)]
    typical = number(float(fit.ols.residual_se) * math.sqrt(fit.ols.rank / fit.ols.rows), 3)
    return [
        _joint_move(analysis, amounts[0]) if fit.has_intercept and amounts else "",
        f"Collinearity does not harm the fitted values: at these rows their typical standard error is {typical}.",
    ]


def _is_an_amount(analysis: Analysis, columns: list[int]) -> bool:
    return len(columns) == 1 and analysis.matrix.columns[columns[0]].level is None


def _joint_move(analysis: Analysis, column: int) -> str:
    fit, name, response = analysis.regression, analysis.names[column], analysis.matrix.response.name
    joint = fit.joint_effect(column)
    together = to_its_error(joint.effect, joint.standard_error)
    alone = to_its_error(fit.coefficients[column] * joint.sd, fit.standard_errors[column] * joint.sd)
    return (
        f"The data say more about {name} moving with the other columns than about it moving alone. When it rises by "
        f"one SD and the others follow as they do in these rows, the fitted {response} changes by {together}. "
        f"With the others held fixed, it changes by {alone}. Each ± is one standard error."
    )


def dropped_rows(analysis: Analysis) -> list[Any]:
    numbers = analysis.matrix.table.row_numbers
    return [numbers[place] for place in analysis.matrix.dropped.tolist()]


def notes(analysis: Analysis) -> list[Fault]:
    """What was assumed or left out, and how the model was solved."""
    matrix, table = analysis.matrix, analysis.matrix.table
    used = [matrix.response.field, *matrix.predictors]
    lines = [field.note for field in used if field.note]
    lines += [f"{field.name} is left out: {field.why_left_out}" for field in matrix.left_out]
    lines += [_about_category(analysis, field.name) for field in matrix.predictors if not field.is_numeric]
    for why, kind in SKIPPED_AS.items():
        if numbers := [row.number for row in table.skipped if row.why == why]:
            lines.append(f"{counted(len(numbers), 'row')} skipped, as {kind}: {_rows(numbers)}")
    if dropped := dropped_rows(analysis):
        worst = gappiest(used).name
        lines.append(f"{counted(len(dropped), 'row')} dropped for missing values, most in {worst}: {_rows(dropped)}")
    if not matrix.has_intercept:
        around = "the mean, as the columns make up a constant" if analysis.regression.has_constant else "0"
        lines.append(f"With no intercept, R² is measured around {around}, and the usual, centred VIF does not apply")
    if analysis.regression.exact is None:
        lines.append(f"Solved by QR on centred, scaled columns, as there are more than {MAX_EXACT_RANK}")
    else:
        lines.append("Solved in exact arithmetic")
    return [*table.notes, *map(Fault, lines)]


def _about_category(analysis: Analysis, term: str) -> str:
    columns = [analysis.matrix.columns[index] for index in analysis.columns_of(term)]
    field, first = columns[0].field, int(columns[0].field.values[columns[0].rows].min())
    if columns[0].level == first or field.levels is None:
        return f"{term} is a category with {counted(len(columns), 'level')}"
    return f"{term} is a category with {counted(len(columns) + 1, 'level')}, against {field.levels[first]}"


def _rows(numbers: Sequence[Any]) -> str:
    return listed(list(map(str, numbers)), 12)
