"""The data view's panes: its findings, its pickers, and what it read from the file."""

from math import sqrt

import numpy as np
import pandas as pd

from tests.oracles.checks.items import bullets, cards, offers, paragraph, picker, table_of, ticks, upload
from tests.oracles.maths.regression import MAX_EXACT_RANK

FIRST_ROW = 2  # as a spreadsheet counts, under the header
ROWS_OF_A_KIND = 5
CREDITS = {"longley": ["Longley", 1967, 62], "macro": ["Seabold", 1959, 2009], "penguins": ["Gorman", 2014]}


def panes(model, compared, settings):
    equations = [paragraph(equation, style="equation") for equation in model.equations()]
    credit = [] if model.file else [paragraph(*CREDITS[settings.dataset], style="help")]
    sheets = [picker("sheet", model.sheets, settings.sheet)] if len(model.sheets) > 1 else []
    return {
        "file": [upload(model.file), *sheets],
        "pickers": pickers(model, settings),
        "pair": pair_pickers(model, settings),
        "findings": [*equations, bullets(findings(model)), paragraph(*notes(model), style="help"), *credit],
        "readouts": [
            cards("rows_used", "rank", "r_squared", "residual_se", "kappa_raw", "kappa_scaled", "kappa_centred")
        ],
        "moved": [paragraph(*change(*compared)), table_of("moved")] if compared else [],
        "coefficients": [table_of("coefficients"), *([table_of("estimable")] if model.entangled else [])],
        "vif": [table_of("vif")] if model.has_intercept else [],
        "belsley": [table_of("belsley", labels=["Index", *model.X])],
        "correlations": [table_of("correlations", labels=["Column", *model.slopes])],
        "preview": preview(model),
        "digits-kept": [cards("digits_qr", "digits_normal", "digits_svd")],
    }


def numeric_columns(model):
    return [name for name in model.frame.select_dtypes("number") if name not in model.categorical]


def pickers(model, settings):
    others = list(model.frame.columns.drop(model.response))
    return [
        picker("response", numeric_columns(model), model.response),
        ticks("predictors", others, model.predictors),
        offers(("Tick all", "predictors", ",".join(others)), ("Tick none", "predictors", "")),
        ticks("categorical", list(model.frame), list(settings.categorical or ())),
        ticks("numeric", list(model.frame), []),
    ]


def cloud_pair(model, settings):
    """The two coefficients that are drawn, if there are two."""
    if len(model.identifiable) < 2:
        return None
    worst = model.worst_first().index[0]
    across, up = (model.terms[term].columns[0] for term in (worst, model.closest_partner(worst)))
    return settings.cloud_x or across, settings.cloud_y or (up if up in model.identifiable else model.identifiable[-1])


def pair_pickers(model, settings):
    if (pair := cloud_pair(model, settings)) is None:
        return []
    return [picker("cloud_x", model.identifiable, pair[0]), picker("cloud_y", model.identifiable, pair[1])]


def tied_at_the_top(roots):
    return list(roots.index[np.isclose(roots, roots.iloc[0])])


def most_entangled(model):
    roots = model.worst_first()
    name, width = roots.index[0], model.terms[roots.index[0]].shape[1]
    if len(tied := tied_at_the_top(roots)) > 1:
        return [f"{' and '.join(tied)} tie as the most entangled", roots.iloc[0]]
    partner = f"mainly with {model.closest_partner(name)}"
    return [f"{name} is the most entangled", partner, *([width] if width > 1 else []), roots.iloc[0]]


def findings(model):
    roots, lines = model.worst_first(), []
    if model.entangled and len(roots):
        lines.append(most_entangled(model))
    if len(roots) and len(rest := roots.drop(tied_at_the_top(roots))):
        lines.append(ranking(rest))
    powers = model.blurs[[name for name in model.identifiable if "^" in name]]
    if len(powers):
        lines.append([f"{powers.idxmax()} has √VIF", powers.max()])
    amounts = [name for name in roots.index if list(model.terms[name]) == [name]]
    if amounts and model.has_intercept:
        lines.append(one_sd_more(model, amounts[0]))
    return [*lines, [sqrt(np.mean(model.fit.get_prediction().se_mean ** 2))]]


def ranking(blurs):
    """All after the worst. Of more than five in the middle, four are named and the rest are counted."""
    *middle, least = [[f"{name} (", blur] for name, blur in blurs.items()]
    if len(middle) > 5:
        middle = [*middle[:4], [len(middle) - 4]]
    return [quoted for entry in (*middle, least) for quoted in entry]


def one_sd_more(model, name):
    """Each column follows by its own regression on this one. That move is a contrast, which statsmodels can test."""
    sd = model.X[name].std()
    joint = model.fit.t_test(model.reduced.cov()[name] / sd / model.lengths)
    return [name, joint.effect.item(), joint.sd.item(), model.estimates[name] * sd, model.standard_errors[name] * sd]


def notes(model):
    quoted = []
    for name, columns in model.terms.items():
        if name not in columns:  # a category, whose columns are named for its levels
            levels = sorted(model.frame[name][model.y.index].unique())
            quoted += [f"{name} is a category", len(levels)]
            quoted += [f"against {levels[0]}"] if columns.shape[1] < len(levels) else []
    if model.rows_dropped:
        gappiest = model.frame[[model.response, *model.predictors]].isna().sum().idxmax()
        quoted += [model.rows_dropped, f"most in {gappiest}", *model.frame.index.drop(model.y.index) + FIRST_ROW]
    if not model.has_intercept:
        quoted.append("R² is measured around the mean" if model.fit.k_constant else "R² is measured around 0")
    return quoted + (["by QR", MAX_EXACT_RANK] if model.reduced.shape[1] > MAX_EXACT_RANK else ["exact arithmetic"])


def change(before, after, set_aside):
    gone = " and ".join(name for name in before.predictors if name not in after.predictors)
    added = " and ".join(name for name in after.predictors if name not in before.predictors)
    changes = [f"{word} {names}" for word, names in (("without", gone), ("with", added)) if names]
    rows = [len(after.y), set_aside] if set_aside else []
    return [*changes, before.fit.rsquared, after.fit.rsquared, *rows]


def moved_table(before, after):
    names = [name for name in after.X if name in before.X]
    columns = {"name": names}
    for when, model in {"before": before, "after": after}.items():
        columns[when] = list(model.where_identifiable(model.estimates)[names])
        columns[f"se_{when}"] = list(model.where_identifiable(model.standard_errors)[names])
    return columns


def headings(model):
    return [
        "Row",
        "Read as",
        *(f"{name} ({'number' if name in numeric_columns(model) else 'text'})" for name in model.frame),
    ]


def previewed(model):
    """The first rows, the last, and the first that are dropped."""
    rows = model.frame.index
    return model.frame.loc[sorted({*rows[:ROWS_OF_A_KIND], rows[-1], *rows.drop(model.y.index)[:ROWS_OF_A_KIND]})]


def preview(model):
    gaps = [(row, model.frame.columns[column]) for row, column in np.argwhere(previewed(model).isna())]
    table = table_of("preview", labels=headings(model), left_out=gaps)
    return [paragraph(*model.frame.shape, "header in row 1"), table]


def preview_table(model):
    rows = previewed(model).astype(dict.fromkeys(model.categorical, str))
    cells = {name: ["missing" if pd.isna(value) else value for value in values] for name, values in rows.items()}
    uses = ["data" if row in model.y.index else "left out: a gap" for row in rows.index]
    return {"(row)": list(rows.index + FIRST_ROW), "(use)": uses} | cells
