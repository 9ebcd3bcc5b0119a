from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from collinearity_lab.diagnosis import figures, findings
from collinearity_lab.errors import Fault
from collinearity_lab.scene import Scene, shapes, theme
from collinearity_lab.scene.charts import Chart, Drawing, Layer
from collinearity_lab.scene.items import Cards, Item, Picker, Ticks
from collinearity_lab.scene.layout import READOUTS, Layout, Pane
from collinearity_lab.tables.fields import DataTable
from collinearity_lab.views import Pipeline
from collinearity_lab.views.data import uploads, words
from collinearity_lab.views.data.compute import Data, compute, on_the_same_rows
from collinearity_lab.views.data.preview import preview
from collinearity_lab.views.data.settings import CLOUD as CLOUD_SETTINGS
from collinearity_lab.views.data.settings import DataSettings

FILE = Pane("file")
PICKERS = Pane("pickers")
PAIR = Pane("pair")
QUESTIONS = Pane("questions")
FINDINGS = Pane("findings", words.FINDINGS, width=1.5)
CLOUD = Chart(
    "cloud",
    words.CLOUD,
    {
        "zero": Layer("line", theme.AXIS, weight=1.5),
        "resamples": Layer("dots", theme.JOINT),
        "estimate": Layer("marks", theme.INK, "cross", weight=9),
    },
)
MOVED = Pane("moved", words.MOVED)
COEFFICIENTS = Pane("coefficients", words.COEFFICIENTS, width=1.5)
VIF = Pane("vif", words.VIF)
BELSLEY = Pane("belsley", words.BELSLEY)
CORRELATIONS = Pane("correlations", words.CORRELATIONS)
PREVIEW = Pane("preview", words.PREVIEW, width=3)
DIGITS = Pane("digits-kept", words.DIGITS)

LAYOUT = Layout(
    lead_controls=("dataset", FILE),
    controls=(PICKERS, "degree", "intercept", PAIR),
    folded=("header_row", "first_row", "last_row", "missing", "separator", "decimal", "encoding", "seed"),
    folded_title=words.FOLDED,
    rows=(
        (QUESTIONS,),
        (FINDINGS, CLOUD),
        (READOUTS,),
        (MOVED,),
        (COEFFICIENTS, VIF),
        (BELSLEY, CORRELATIONS),
        (PREVIEW, DIGITS),
    ),
    lead=FINDINGS,
    pins_on="predictors",
    question_after=5,
)


def scene(result: Data, before: Data | None) -> Scene:
    panes: dict[Pane, Sequence[Item]] = {FILE: _file(result)}
    if result.table:
        panes |= {PICKERS: _pickers(result, result.table), PREVIEW: preview(result.table, result.analysis)}
    if (analysis := result.analysis) is None:
        panes[QUESTIONS] = words.questions(result)
        return Scene(words.why_no_fit(result), (), (), {}, panes, faults=result.faults or [Fault(words.NO_FILE)])

    headline, *details = findings.all_findings(analysis)
    of_fit, digits = figures.fit_readouts(analysis), figures.digits_readouts(analysis)
    coefficients, estimable = figures.coefficients_table(analysis), figures.estimable_table(analysis)
    vif, belsley = figures.vif_table(analysis), figures.belsley_table(analysis)
    correlations = figures.correlations_table(analysis)
    panes |= {
        FINDINGS: words.plain_words(result, analysis, details),
        READOUTS: [Cards(of_fit)],
        COEFFICIENTS: [coefficients, estimable] if len(estimable) else [coefficients],
        VIF: [vif] if len(vif) else [],
        BELSLEY: [belsley],
        CORRELATIONS: [correlations],
        DIGITS: [Cards(digits)],
    }
    if findings.is_too_wide(analysis):  # they would show only what the count of rows forces
        panes |= {COEFFICIENTS: [], VIF: [], BELSLEY: []}
    if result.cloud:
        chosen = zip(CLOUD_SETTINGS, result.cloud.names, strict=True)
        panes[PAIR] = [Picker(setting, analysis.identifiable, name) for setting, name in chosen]
    if before and (comparison := on_the_same_rows(before, result)):
        panes[MOVED] = words.moved(comparison)
    return Scene(
        sentence=headline,
        readouts=of_fit + digits,
        tables=[coefficients, estimable, vif, belsley, correlations],
        drawings={CLOUD: _cloud(result)},
        panes=panes,
        faults=result.faults,
    )


def _file(result: Data) -> list[Item]:
    if len(result.sheets) > 1:
        return [words.upload(result), Picker("sheet", result.sheets, result.settings.sheet, words.ANY_SHEET)]
    return [words.upload(result)]


def _pickers(result: Data, table: DataTable) -> list[Item]:
    settings, analysis = result.settings, result.analysis
    response = analysis.matrix.response.name if analysis else settings.response
    others = [name for name in table.names if name != response]
    if analysis:
        ticked: Sequence[str] = analysis.terms
    elif settings.predictors is None:
        ticked = [field.name for field in table.fields if not field.why_left_out and field.name != response]
    else:
        ticked = settings.predictors
    return [
        Picker("response", [field.name for field in table.fields if field.is_numeric], response),
        Ticks("predictors", others, ticked),
        words.tick_all_or_none(others),
        Ticks("categorical", table.names, settings.categorical or (), words.CATEGORICAL),
        Ticks("numeric", table.names, settings.numeric or (), words.NUMERIC),
    ]


def _cloud(result: Data) -> Drawing:
    if (cloud := result.cloud) is None:
        return Drawing((0, 1), (0, 1), {}, words.NO_CLOUD, words.NO_CLOUD)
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
    outside = shapes.count_outside(1, *(offsets / np.array(reaches)[:, None]))
    note = words.cloud_note(result, outside, lost=int(np.isnan(offsets[0]).sum()))
    caption = replace(words.CLOUD, x=cloud.names[0], y=cloud.names[1])
    return Drawing(x_range, y_range, layers, words.cloud_alt(cloud), note, caption)


PIPELINE = Pipeline(DataSettings, compute, scene, LAYOUT, uploads.adopt)
