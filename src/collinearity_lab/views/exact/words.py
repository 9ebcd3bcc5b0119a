"""All that the view says."""

import math
from collections.abc import Sequence
from fractions import Fraction

from collinearity_lab.core.exact.estimability import Vector, dot
from collinearity_lab.notation import equations
from collinearity_lab.notation.equations import rational
from collinearity_lab.notation.numbers import counted, listed, short, subscript
from collinearity_lab.scene.charts import Caption
from collinearity_lab.scene.items import Paragraph
from collinearity_lab.scene.readouts import Readout
from collinearity_lab.scene.tables import Column, Table
from collinearity_lab.views.exact.compute import Exact, Verdict
from collinearity_lab.views.exact.solutions import Printout, Solutions

VALLEY = Caption(
    "The flat valley of RSS",
    legend={"walls": "higher RSS", "floor": "least RSS", "shortest": "smallest coefficients", "here": "this step"},
)
WALK = Caption(
    "Along the floor",
    "step",
    legend={"here": "this step", "first": "β₁", "second": "β₂", "others": "other coefficients", "rss": "RSS"},
)
CHANGE, CHANGE_IN = "change from step 0", "change in {}"
DATA = "The data"
SOFTWARE = "What software would print"
DERIVED = "What the data determine"
WEIGHTS = "Is a combination of coefficients estimable?"
POINT = "Is a prediction estimable?"
NO_VALLEY = "No valley: there is one best point."

MOST_FIGURES = 2  # in the sentence
MOST_COEFFICIENTS = 5  # that stand unfolded
_COMMA = ",\N{NO-BREAK SPACE}"  # keeps a vector on one line


def symbols(solutions: Solutions) -> list[str]:
    return [f"β{subscript(j)}" for j in solutions.subscripts]


def _column_names(solutions: Solutions, intercept: str) -> list[str]:
    return [solutions.data.names[j - 1] if j else intercept for j in solutions.subscripts]


def _dependencies(solutions: Solutions) -> list[str]:
    return equations.dependencies(solutions.structure.relations, _column_names(solutions, intercept=""))


def _combination(solutions: Solutions, weights: Vector) -> str:
    return equations.combination(zip(weights, symbols(solutions), strict=True))


def _estimable(solutions: Solutions) -> list[str]:
    return [f"{_combination(solutions, weights)} = {rational(value)}" for weights, value in solutions.estimable.items()]


def _vector(values: Sequence[Fraction]) -> str:
    return f"({_COMMA.join(map(rational, values))})"


def sentence(solutions: Solutions) -> str:
    if not solutions.null_vectors:
        return "No column is a combination of the others, so there is one best fit and every coefficient is determined."
    names = _column_names(solutions, intercept="")
    column, weights = next(iter(solutions.structure.relations.items()))
    if equations.count_figures(weights, names) <= MOST_FIGURES:
        cause = _dependencies(solutions)[0]
    else:
        cause = f"{names[column]} is an exact combination of other columns"
    if len(solutions.null_vectors) > 1:
        cause += ", among other dependencies"
    lost = [symbols(solutions)[column] for column in sorted(solutions.structure.entangled)]
    verdict = f"{listed(lost, len(lost))} {'is' if len(lost) == 1 else 'are'} not identifiable"
    return f"Because {cause}, many sets of coefficients fit equally well, so {verdict}."


def headlines(result: Exact) -> list[Readout]:
    solutions, structure = result.solutions, result.solutions.structure
    coefficients = [
        Readout(
            f"beta{j}",
            f"β{subscript(j)} at this step",
            float(value),
            "moves with the step" if step else "stands still",
            folded=j - solutions.subscripts.start >= MOST_COEFFICIENTS,
            show=short,
        )
        for j, value, step in zip(solutions.subscripts, result.coefficients, result.direction, strict=True)
    ]
    return [
        Readout("rank", "Rank", structure.rank, "independent columns"),
        Readout("columns", "Columns", structure.columns, "with the intercept" if solutions.has_intercept else ""),
        *coefficients,
        Readout("rss", "RSS", float(solutions.rss(result.coefficients)), "stands still", show=short),
    ]


def verdict_readouts(result: Exact) -> list[Readout]:
    def readout(key: str, label: str, verdict: Verdict | None) -> Readout:
        value = math.nan if verdict is None or verdict.value is None else float(verdict.value)
        return Readout(key, label, value, absent="not estimable", folded=True, show=short)

    return [
        readout("combination", "Your combination", result.on_weights),
        readout("prediction", "At the new point", result.on_point),
    ]


def on_weights(result: Exact) -> Paragraph:
    if result.on_weights is None:
        names = symbols(result.solutions)
        return Paragraph(f"Give {counted(len(names), 'weight')}.", "wrong", f"One each for {listed(names, 9)}.")
    return _verdict(_combination(result.solutions, result.on_weights.weights), result.on_weights)


def on_point(result: Exact) -> Paragraph:
    if result.on_point is None:
        names = list(result.solutions.data.names)
        return Paragraph(f"Give {counted(len(names), 'value')}.", "wrong", f"One each for {listed(names, 9)}.")
    return _verdict(f"The prediction at {_vector(result.point)}", result.on_point)


def _verdict(subject: str, verdict: Verdict) -> Paragraph:
    c = _vector(verdict.weights)
    if verdict.value is not None:
        reason = f"Its weights on the coefficients are c = {c}. Every best fit gives it this same value."
        return Paragraph(f"{subject} is estimable: {rational(verdict.value)}.", "right", reason)
    assert verdict.obstacle
    v, product = _vector(verdict.obstacle), rational(dot(verdict.weights, verdict.obstacle))
    reason = (
        f"Its weights on the coefficients are c = {c}. "
        f"Adding {v} to the coefficients leaves the fit as it is, but changes this by {product}."
    )
    return Paragraph(f"{subject} is not estimable.", "wrong", reason)


def derived(solutions: Solutions) -> list[Paragraph]:
    dependencies = [
        Paragraph(equation, "equation", f"so adding v = {_vector(vector)} to the coefficients changes no fitted value")
        for equation, vector in zip(_dependencies(solutions), solutions.null_vectors, strict=True)
    ]
    return [
        Paragraph("Dependencies", "heading"),
        *(dependencies or [Paragraph("None: the columns have full rank.")]),
        Paragraph("Estimable: these, and their sums and multiples", "heading"),
        *(Paragraph(equation, "equation") for equation in _estimable(solutions)),
    ]


def software_table(solutions: Solutions) -> Table:
    printouts = solutions.printouts
    columns = [Column("approach", "Approach", [_approach(solutions, printout) for printout in printouts])]
    for column, j in enumerate(solutions.subscripts):
        values = [None if column in each.dropped else float(each.coefficients[column]) for each in printouts]
        columns.append(Column(f"beta{j}", f"β{subscript(j)}", values, "dropped", short))
    columns += [
        Column("rss", "RSS", [float(printout.rss) for printout in printouts], show=short),
        Column("fitted", "Fitted values", [", ".join(map(rational, printout.fitted)) for printout in printouts]),
    ]
    note = (
        "“Minimum norm” picks the smallest coefficients. Other software stops with an error such as “singular matrix”. "
        "All of these are right: every row has the same fitted values, and the data cannot choose between them."
    )
    return Table("software", SOFTWARE, columns, note if solutions.null_vectors else "")


def _approach(solutions: Solutions, printout: Printout) -> str:
    if printout.dropped:
        names = _column_names(solutions, intercept="the intercept")
        return f"Drop {listed([names[column] for column in printout.dropped])}"
    return "Minimum norm" if solutions.null_vectors else "The one solution"


def data_table(result: Exact) -> Table:
    data = result.solutions.data

    def column(key: str, label: str, values: Sequence[Fraction]) -> Column:
        return Column(key, label, list(map(float, values)), show=short)

    columns = [column(f"x{j}", name, [row[j - 1] for row in data.rows]) for j, name in enumerate(data.names, 1)]
    fitted = column("fitted", "Fitted at this step", result.solutions.fitted(result.coefficients))
    return Table("data", DATA, [*columns, column("y", data.response, result.solutions.y), fitted])


def dependencies_table(solutions: Solutions) -> Table:
    return Table("dependencies", "Dependencies", [Column("equation", "Equation", _dependencies(solutions))])


def estimable_table(solutions: Solutions) -> Table:
    columns = [
        Column("combination", "Combination", [_combination(solutions, weights) for weights in solutions.estimable]),
        Column("value", "Value", list(map(float, solutions.estimable.values())), show=short),
    ]
    return Table("estimable", "Estimable combinations", columns)


def valley_alt(caption: Caption) -> str:
    return f"In the plane of {caption.x} and {caption.y}, the least RSS is reached all along a straight line."


def walk_alt(rss: Fraction) -> str:
    return f"The coefficients against the step are straight lines, and RSS stays at {rational(rss)}."


def rss_off_the_plot(rss: Fraction) -> str:
    return f"RSS is {short(float(rss))} at every step, above this plot."
