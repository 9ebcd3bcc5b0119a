import numpy as np
from markupsafe import Markup

from collinearity_lab.core import bootstrap, montecarlo
from collinearity_lab.report import NOT_IDENTIFIABLE, Column, Table, table
from collinearity_lab.report.numbers import counted, listed, number
from collinearity_lab.tables import MAX_BYTES
from collinearity_lab.ui import html, shapes, theme
from collinearity_lab.ui.charts import Chart, Drawing, Layer
from collinearity_lab.ui.page import READOUTS, Content, Page, Pane
from collinearity_lab.views.data.diagnosis import Diagnosis
from collinearity_lab.views.data.model import Data, DataSettings

PREVIEW_ROWS = 5
PREVIEW_COLUMNS = 40

FILE = Pane("file")
PICKERS = Pane("pickers")
PAIR = Pane("pair")
FINDINGS = Pane("findings", "In plain words", width=1.5)
CLOUD = Chart(
    "cloud",
    "The cloud, by bootstrap",
    "",
    "",
    {
        "zero": Layer("line", theme.AXIS, weight=1.5),
        "resamples": Layer("dots", theme.JOINT, "one resample"),
        "estimate": Layer("marks", theme.INK, "estimate", "cross", weight=9),
    },
)
MOVED = Pane("moved", "What moved")
COEFFICIENTS = Pane("coefficients", "Coefficients", width=1.5)
VIF = Pane("vif", "Variance inflation")
BELSLEY = Pane("belsley", "Condition indices, and each one's share of the variances")
CORRELATIONS = Pane("correlations", "Correlations")
PREVIEW = Pane("preview", "What was read", width=3)
DIGITS = Pane("digits-kept", "Digits that floating point keeps")


def draw(result: Data, before: Data | None) -> Content:
    panes, controls = html.macros("views/data/panes.html"), DataSettings.controls()
    content: dict[Chart | Pane, Drawing | Markup] = {FILE: panes.file(result, controls, MAX_BYTES)}
    if result.table:
        content[PICKERS] = panes.pickers(result, _ticked(result), controls)
        content[PREVIEW] = panes.preview(result.table, PREVIEW_ROWS, PREVIEW_COLUMNS)
    if diagnosis := result.diagnosis:
        tables, fit = diagnosis.tables, diagnosis.regression
        estimable = tables["estimable"]
        content |= {
            FINDINGS: panes.findings(diagnosis, result.builtin),
            CLOUD: _cloud(result),
            PAIR: panes.pair(result.cloud, diagnosis.identifiable, controls),
            READOUTS: html.readouts([item for item in diagnosis.readouts if not item.rounding]),
            DIGITS: html.readouts([item for item in diagnosis.readouts if item.rounding]),
            COEFFICIENTS: html.table(tables["coefficients"]) + (html.table(estimable) if estimable.rows else ""),
            BELSLEY: panes.belsley(diagnosis.names, zip(*fit.belsley, strict=True)),
            CORRELATIONS: panes.correlations(diagnosis.names[fit.has_intercept :], fit.correlations.tolist()),
        }
        if tables["vif"].rows:
            note = (
                "For a predictor with several columns this is the generalised VIF, and its root of order 2 × columns."
            )
            content[VIF] = html.table(tables["vif"], note)
        if before and before.diagnosis and before.table is result.table:
            content[MOVED] = _moved(before.diagnosis, diagnosis)
    return content


def _ticked(result: Data) -> list[str]:
    if result.diagnosis:
        return result.diagnosis.terms
    if result.settings.predictors is not None:
        return list(result.settings.predictors)
    return [field.name for field in result.table.fields if not field.why_left_out] if result.table else []


def _cloud(result: Data) -> Drawing:
    if (cloud := result.cloud) is None:
        note = result.problem or "A cloud needs two identifiable coefficients, spare rows, and a scaled κ below 10¹²."
        return Drawing((0, 1), (0, 1), {}, note, note)
    offsets = cloud.resamples - cloud.estimate[:, None]
    reaches = [
        shapes.round_up(max(1.15 * shapes.bulk(offset), 1e-7 * abs(centre)) or 1)
        for offset, centre in zip(offsets, cloud.estimate, strict=True)
    ]
    x_range, y_range = ((centre - reach, centre + reach) for centre, reach in zip(cloud.estimate, reaches, strict=True))
    layers: dict[str, shapes.Path] = {
        "zero": shapes.join([((0, 0), y_range), (x_range, (0, 0))]),
        "resamples": (cloud.resamples[0], cloud.resamples[1]),
        "estimate": (cloud.estimate[:1], cloud.estimate[1:]),
    }
    lost = int(np.isnan(offsets[0]).sum())
    notes = [
        shapes.off_plot(1, "resample", *(offsets / np.array(reaches)[:, None])),
        f"{counted(lost, 'resample')} lost rank." if lost else "",
    ]
    alt = (
        f"The coefficients of {listed(list(cloud.names))} in {bootstrap.RESAMPLES} resamples, with correlation "
        f"{number(montecarlo.correlation(*offsets).value)}."
    )
    return Drawing(x_range, y_range, layers, alt, " ".join(notes).strip(), cloud.names)


def _moved(before: Diagnosis, after: Diagnosis) -> Markup:
    gone = [term for term in before.terms if term not in after.terms]
    added = [term for term in after.terms if term not in before.terms]
    change = " and ".join(f"{word} {listed(terms)}" for word, terms in (("without", gone), ("with", added)) if terms)
    if not change:
        return Markup()
    note = f"Now {change}, R² goes from {number(before.r_squared, 4)} to {number(after.r_squared, 4)}."
    if before.rows_used != after.rows_used:
        note += (
            f" The rows differ too, {before.rows_used:,} before and {after.rows_used:,} now, because of missing values."
        )
    return Markup("<p>{}</p>").format(note) + html.table(_comparison(before, after))


def _comparison(before: Diagnosis, after: Diagnosis) -> Table:
    names = [name for name in after.names if name in before.names]
    columns = [
        Column("name", "Coefficient"),
        Column("before", "Estimate before", NOT_IDENTIFIABLE),
        Column("after", "now", NOT_IDENTIFIABLE),
        Column("se_before", "Standard error before"),
        Column("se_after", "now"),
    ]
    sources = before.coefficients, after.coefficients, before.standard_errors, after.standard_errors
    return table("What moved", columns, names, *([source[name] for name in names] for source in sources))


PAGE = Page(
    lead_controls=(),
    controls=("dataset", FILE, "separator", "decimal", PICKERS, "degree", "intercept", PAIR),
    folded=("seed",),
    folded_title="Seed of the resamples",
    rows=((FINDINGS, CLOUD), (READOUTS,), (MOVED,), (COEFFICIENTS, VIF), (BELSLEY, CORRELATIONS), (PREVIEW, DIGITS)),
    lead=FINDINGS,
    draw=draw,
    pins_on="predictors",
    question_after=4,
)
