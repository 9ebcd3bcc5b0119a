"""A user's table or a built-in one, diagnosed and resampled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from collinearity_lab.core import Array, bootstrap
from collinearity_lab.diagnosis.analysis import Analysis, analyse
from collinearity_lab.diagnosis.options import READING
from collinearity_lab.errors import Fault, InputError, unknown
from collinearity_lab.memory import BUDGET
from collinearity_lab.progress import Progress, part, unwatched
from collinearity_lab.tables import workbook
from collinearity_lab.tables.datasets import DATASETS, Dataset
from collinearity_lab.tables.fields import DataTable
from collinearity_lab.views.data.settings import CLOUD, DataSettings
from collinearity_lab.views.data.uploads import BYTES_PER_CELL, size_of, table_in


@dataclass(frozen=True)
class Cloud:
    names: tuple[str, str]
    estimate: Array
    resamples: Array  # shape (2, resamples), NaN where one lost rank


@dataclass(frozen=True)
class Data:
    """As far as the work got. `faults` say why it went no further."""

    settings: DataSettings  # with the response and predictors that stand in for "not chosen"
    builtin: Dataset | None
    sheets: Sequence[str] = ()
    table: DataTable | None = None
    analysis: Analysis | None = None
    cloud: Cloud | None = None
    faults: Sequence[Fault] = ()


def compute(settings: DataSettings, progress: Progress) -> Data:
    builtin = DATASETS.get(settings.dataset)
    result = Data(settings, builtin)
    try:
        if builtin:
            table = table_in(builtin.file, settings.with_defaults(*READING), progress)
        elif settings.upload:
            if workbook.is_workbook(settings.upload.content):
                result = replace(result, sheets=workbook.sheet_names(settings.upload.content))
            table = table_in(settings.upload, settings, part(progress, 0, 0.5))
        else:
            return result
        result = replace(result, table=table, settings=_filled_in(settings, table, builtin))
        fit = _fit(result.settings, table, part(progress, 0.5, 1))
    except InputError as error:
        return replace(result, faults=error.faults)
    offered = fit.analysis.identifiable
    faults = [
        unknown(option, name, "identifiable coefficient", offered)
        for option, name in zip(CLOUD, (settings.cloud_x, settings.cloud_y), strict=True)
        if name and name not in offered
    ]
    return replace(result, analysis=fit.analysis, cloud=_cloud(settings, fit), faults=faults)


def _filled_in(settings: DataSettings, table: DataTable, builtin: Dataset | None) -> DataSettings:
    """With no response chosen: the dataset's own, or a column named y, or the last column of numbers.

    A predictor that has become the response keeps its tick, for when it is a predictor again.
    """
    numeric = [field.name for field in table.fields if field.is_numeric and not field.why_left_out] or table.names
    guess = next((name for name in numeric if name.lower() == "y"), numeric[-1])
    response = settings.response or (builtin.response if builtin else guess)
    chosen = settings.chosen_predictors
    predictors = None if chosen is None else [name for name in chosen if name != response]
    return settings.replace(response=response, predictors=predictors)


class _Fit(NamedTuple):
    analysis: Analysis
    resamples: Array | None


def _fit(settings: DataSettings, table: DataTable, progress: Progress) -> _Fit:
    """It is kept, so that another cloud, or the comparison with this model, costs nothing."""

    def fit() -> _Fit:
        analysis = analyse(settings.model_matrix(table), part(progress, 0, 0.2))
        return _Fit(analysis, bootstrap.resample(analysis.regression, settings.seed, part(progress, 0.2, 1)))

    def size(fit: _Fit) -> int:
        columns = len(fit.analysis.names)
        return size_of(table, settings.upload) + BYTES_PER_CELL * columns * (len(table.row_numbers) + 50 * columns)

    return BUDGET.cached(("fit", *settings.key_without(*CLOUD)), fit, size)


def _cloud(settings: DataSettings, fit: _Fit) -> Cloud | None:
    """With no pair chosen: the most entangled coefficient and its closest partner."""
    analysis, offered = fit.analysis, fit.analysis.identifiable
    if len(offered) < 2 or fit.resamples is None:
        return None
    terms = [term for worst in analysis.ranked[:1] for term in (worst, *analysis.main_partners(worst))]
    firsts = [analysis.names[analysis.columns_of(term)[0]] for term in terms]
    likely = [name for name in firsts if name in offered] + offered[::-1]

    def choose(chosen: str, other: str) -> str:
        return chosen if chosen in offered else next(name for name in likely if name != other)

    across = choose(settings.cloud_x, settings.cloud_y)
    up = choose(settings.cloud_y, across)
    places = [analysis.regression.structure.kept.index(analysis.names.index(name)) for name in (across, up)]
    return Cloud((across, up), analysis.regression.ols.coefficients[places], fit.resamples[:, places].T)


class Comparison(NamedTuple):
    before: Analysis
    after: Analysis
    rows_set_aside: int  # that only one of the two models can use


def on_the_same_rows(before: Data, after: Data) -> Comparison | None:
    """Otherwise a coefficient could move only because rows came back. None if the tables are not the same."""
    tables = {(data.settings.dataset, data.settings.upload, data.settings.reading) for data in (before, after)}
    if before.analysis is None or after.analysis is None or len(tables) > 1:
        return None
    analyses = before.analysis, after.analysis
    rows = [analysis.matrix.response.rows for analysis in analyses]
    shared = np.intersect1d(rows[0], rows[1])
    if not len(shared):
        return None
    old, new = (
        analysis if len(own) == len(shared) else analyse(analysis.matrix.on_rows(shared), unwatched)
        for analysis, own in zip(analyses, rows, strict=True)
    )
    return Comparison(old, new, len(rows[0]) + len(rows[1]) - 2 * len(shared))
