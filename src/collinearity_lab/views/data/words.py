"""All that the view says, besides the diagnosis itself."""

from dataclasses import replace

from collinearity_lab.core import bootstrap, montecarlo
from collinearity_lab.diagnosis import findings
from collinearity_lab.diagnosis.analysis import Analysis
from collinearity_lab.errors import Fault, Way, shortened
from collinearity_lab.notation.numbers import counted, listed, number
from collinearity_lab.scene import phrases
from collinearity_lab.scene.charts import Caption
from collinearity_lab.scene.items import Bullets, Item, Offer, Offers, Paragraph, Upload
from collinearity_lab.scene.readouts import NOT_IDENTIFIABLE
from collinearity_lab.scene.tables import Column, Table
from collinearity_lab.settings.kinds import Names
from collinearity_lab.tables import MAX_BYTES
from collinearity_lab.views.data.compute import Cloud, Comparison, Data
from collinearity_lab.views.data.settings import DataSettings

FINDINGS = "In plain words"
MOVED = "What moved"
COEFFICIENTS = "Coefficients"
VIF = "Variance inflation"
BELSLEY = "Which columns are entangled with which"
CORRELATIONS = "Correlations"
PREVIEW = "What was read"
DIGITS = "Digits that survive rounding, by solver"
FOLDED = "How the file is read, and the seed"
CATEGORICAL = "Columns that are codes"
NUMERIC = "Columns that are numbers"
ANY_SHEET = "Work it out"
CLOUD = Caption(
    "Refits on your rows, redrawn at random", legend={"resamples": "one redraw (bootstrap)", "estimate": "estimate"}
)
NO_CLOUD = "A cloud needs two identifiable coefficients, spare rows, and a scaled κ below 10¹²."
NO_FILE = "Choose a CSV, text, Excel, Stata or SPSS file. A link or a scenario cannot carry one."

MOST_EQUATIONS = 12
MOST_FAULTS = 3


def why_no_fit(result: Data) -> str:
    return " ".join(_worded(fault) for fault in result.faults[:1]) or NO_FILE


def _worded(fault: Fault) -> str:
    """Its ways to go on are buttons."""
    line = replace(fault, ways=()).worded(DataSettings.label)
    return line if line.endswith("?") else f"{line}."


def questions(result: Data) -> list[Item]:
    """One at a time, as its answer may settle the next."""
    first, *others = result.faults or [Fault("")]
    items: list[Item] = [Offers([_offer(way, result.settings) for way in first.ways])] if first.ways else []
    return items + [Paragraph(f"Also: {_worded(fault)}", "help") for fault in others[:MOST_FAULTS]]


def _offer(way: Way, settings: DataSettings) -> Offer:
    control = settings.controls()[way.option]
    if isinstance(control, Names):
        return Offer(way.label, way.option, control.write((*(getattr(settings, way.option) or ()), way.value)))
    return Offer(*way)


def tick_all_or_none(names: list[str]) -> Offers:
    everything = DataSettings.controls()["predictors"].write(names)
    return Offers([Offer("Tick all", "predictors", everything), Offer("Tick none", "predictors", "")])


def upload(result: Data) -> Upload:
    file = result.settings.upload
    rule = f"CSV, text, Excel, Stata or SPSS, up to {MAX_BYTES // 10**6} MB. The server does not store it."
    return Upload(
        "Upload a table",
        f"Your file is {shortened(file.name, 60)}. {rule}" if file else rule,
        endings=(".csv", ".tsv", ".txt", ".dat", ".xlsx", ".dta", ".sav"),
        limit=MAX_BYTES,
    )


def plain_words(result: Data, analysis: Analysis, details: list[str]) -> list[Item]:
    equations = [] if findings.is_too_wide(analysis) else findings.dependencies(analysis)
    items: list[Item] = [Paragraph(shortened(equation, 300), "equation") for equation in equations[:MOST_EQUATIONS]]
    if len(equations) > MOST_EQUATIONS:
        items.append(Paragraph(f"… and {len(equations) - MOST_EQUATIONS} more dependencies."))
    notes = " ".join(map(_worded, findings.notes(analysis)))
    items += [Bullets(details), Paragraph(notes, "help")]
    return [*items, Paragraph(f"Data: {result.builtin.credit}", "help")] if result.builtin else items


def cloud_alt(cloud: Cloud) -> str:
    (across, up), correlation = cloud.names, number(montecarlo.correlation(*cloud.resamples).value)
    return f"The coefficients of {across} and {up} in {bootstrap.RESAMPLES} redraws, with correlation {correlation}."


def cloud_note(result: Data, outside: int, lost: int) -> str:
    notes = [
        *(f"{fault.value} has no coefficient to draw in this model." for fault in result.faults),
        phrases.beyond_the_axes(outside, "redraw"),
        f"{counted(lost, 'redraw')} had dependent columns." if lost else "",
    ]
    return " ".join(filter(None, notes))


def moved(comparison: Comparison) -> list[Item]:
    before, after, set_aside = comparison
    gone = listed([term for term in before.terms if term not in after.terms])
    added = listed([term for term in after.terms if term not in before.terms])
    change = " and ".join(filter(None, [gone and f"without {gone}", added and f"with {added}"]))
    if not change:
        return []
    old, new = before.regression.ols, after.regression.ols
    note = f"Now {change}, R² goes from {number(float(old.r_squared), 4)} to {number(float(new.r_squared), 4)}."
    if set_aside:
        note += (
            f" Both are fitted to the same {counted(new.rows, 'row')}, without the {set_aside:,} that only one can use."
        )
    return [Paragraph(note), _comparison(before, after)]


def _comparison(before: Analysis, after: Analysis) -> Table:
    names = [name for name in after.names if name in before.names]
    then, now = ([analysis.names.index(name) for name in names] for analysis in (before, after))
    columns = [
        Column("name", "Coefficient", names),
        Column("before", "Estimate before", before.regression.coefficients[then], NOT_IDENTIFIABLE),
        Column("after", "Estimate now", after.regression.coefficients[now], NOT_IDENTIFIABLE),
        Column("se_before", "Standard error before", before.regression.standard_errors[then]),
        Column("se_after", "Standard error now", after.regression.standard_errors[now]),
    ]
    return Table("moved", MOVED, columns)
