"""All that the view says, besides the diagnosis itself."""

import math

from collinearity_lab.core import bootstrap, montecarlo
from collinearity_lab.diagnosis import findings
from collinearity_lab.diagnosis.analysis import Analysis
from collinearity_lab.notation.numbers import counted, listed, number, plain
from collinearity_lab.scene import phrases
from collinearity_lab.scene.charts import Caption
from collinearity_lab.scene.items import Bullets, Item, Paragraph, Upload
from collinearity_lab.scene.readouts import NOT_IDENTIFIABLE
from collinearity_lab.scene.tables import Column, Table
from collinearity_lab.tables import MAX_BYTES
from collinearity_lab.tables.datasets import Dataset
from collinearity_lab.tables.table import DataTable, Field
from collinearity_lab.views.data.compute import Cloud, Data

FINDINGS = "In plain words"
MOVED = "What moved"
COEFFICIENTS = "Coefficients"
VIF = "Variance inflation"
BELSLEY = "Condition indices, and each one's share of the variances"
CORRELATIONS = "Correlations"
PREVIEW = "What was read"
DIGITS = "Digits that floating point keeps"
SEED = "Seed of the resamples"
CATEGORICAL = "Numbers that are codes"
ANY_SHEET = "Work it out"
CLOUD = Caption("The cloud, by bootstrap", legend={"resamples": "one resample", "estimate": "estimate"})
NO_CLOUD = "A cloud needs two identifiable coefficients, spare rows, and a scaled κ below 10¹²."
NO_FILE = "Choose a CSV, TSV or xlsx file. A link or a scenario cannot carry one."

MOST_EQUATIONS = 12
PREVIEW_ROWS = 5
PREVIEW_COLUMNS = 40


def sentence(result: Data) -> str:
    return findings.headline(result.analysis) if result.analysis else _faults(result) or NO_FILE


def _faults(result: Data) -> str:
    lines = (fault.worded(result.settings.label) for fault in result.faults)
    return " ".join(line if line.endswith("?") else f"{line}." for line in lines)


def upload(result: Data) -> Upload:
    file = result.settings.upload
    rule = f"Up to {MAX_BYTES // 10**6} MB. The server does not store it."
    return Upload(
        "Upload a CSV, TSV or xlsx file",
        f"Your file is {_shortened(file.name, 60)}. {rule}" if file else rule,
        endings=(".csv", ".tsv", ".txt", ".xlsx"),
        limit=MAX_BYTES,
    )


def plain_words(analysis: Analysis, builtin: Dataset | None) -> list[Item]:
    equations = findings.dependencies(analysis)
    items: list[Item] = [Paragraph(_shortened(equation, 300), "equation") for equation in equations[:MOST_EQUATIONS]]
    if len(equations) > MOST_EQUATIONS:
        items.append(Paragraph(f"… and {len(equations) - MOST_EQUATIONS} more dependencies."))
    items += [Bullets(findings.details(analysis)), Paragraph(" ".join(findings.notes(analysis)), "help")]
    return [*items, Paragraph(f"Data: {builtin.credit}", "help")] if builtin else items


def _shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def cloud_alt(cloud: Cloud) -> str:
    (across, up), correlation = cloud.names, number(montecarlo.correlation(*cloud.resamples).value)
    return f"The coefficients of {across} and {up} in {bootstrap.RESAMPLES} resamples, with correlation {correlation}."


def cloud_note(result: Data, outside: int, lost: int) -> str:
    notes = [
        *(f"{fault.value} has no coefficient to draw in this model." for fault in result.faults),
        phrases.beyond_the_axes(outside, "resample"),
        f"{counted(lost, 'resample')} lost rank." if lost else "",
    ]
    return " ".join(filter(None, notes))


def moved(before: Analysis, after: Analysis) -> list[Item]:
    gone = listed([term for term in before.terms if term not in after.terms])
    added = listed([term for term in after.terms if term not in before.terms])
    change = " and ".join(filter(None, [gone and f"without {gone}", added and f"with {added}"]))
    if not change:
        return []
    old, new = before.regression.ols, after.regression.ols
    note = f"Now {change}, R² goes from {number(float(old.r_squared), 4)} to {number(float(new.r_squared), 4)}."
    if old.rows != new.rows:
        note += f" The rows differ too, {old.rows:,} before and {new.rows:,} now, because of missing values."
    return [Paragraph(note), _comparison(before, after)]


def _comparison(before: Analysis, after: Analysis) -> Table:
    names = [name for name in after.names if name in before.names]
    then, now = ([analysis.names.index(name) for name in names] for analysis in (before, after))
    columns = [
        Column("name", "Coefficient", names),
        Column("before", "Estimate before", before.regression.coefficients[then], NOT_IDENTIFIABLE),
        Column("after", "now", after.regression.coefficients[now], NOT_IDENTIFIABLE),
        Column("se_before", "Standard error before", before.regression.standard_errors[then]),
        Column("se_after", "now", after.regression.standard_errors[now]),
    ]
    return Table("moved", MOVED, columns)


def preview(table: DataTable) -> list[Item]:
    rows, fields = table.row_numbers[:PREVIEW_ROWS], table.fields
    columns = [
        Column(
            field.name,
            f"{field.name} ({'number' if field.is_numeric else 'text'})",
            [_cell(field, row) for row in range(len(rows))],
            show=plain,
        )
        for field in fields[:PREVIEW_COLUMNS]
    ]
    size = f"{counted(len(table.row_numbers), 'row')} and {counted(len(fields), 'column')}"
    return [
        Paragraph(f"{table.source}: {size}, read {table.read_as}."),
        Table("preview", "The first rows", [Column("(row)", "Row", rows), *columns]),
    ]


def _cell(field: Field, row: int) -> float | str:
    value = field.numbers[row]
    return _shortened(field.text(row), 40) if math.isnan(value) else value
