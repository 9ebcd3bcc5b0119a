"""A user's table or a built-in one, diagnosed and resampled."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any
from weakref import WeakKeyDictionary

import param

from collinearity_lab.controls import Choice, Count, Names, Switch, Text
from collinearity_lab.core import Array, bootstrap
from collinearity_lab.errors import InputError, quote, suggest
from collinearity_lab.experiment import Seeded
from collinearity_lab.progress import Progress, part, unwatched
from collinearity_lab.report import Readout, Table
from collinearity_lab.tables import design
from collinearity_lab.tables.cells import DECIMAL_MARKS
from collinearity_lab.tables.datasets import DATASETS, Dataset
from collinearity_lab.tables.delimited import SEPARATORS
from collinearity_lab.tables.source import DataFile
from collinearity_lab.tables.table import DataTable
from collinearity_lab.views import Model
from collinearity_lab.views.data.diagnosis import Diagnosis

_CLOUD = ("cloud_x", "cloud_y")
_COLUMNS = ("response", "predictors", "categorical", *_CLOUD)
_READING = ("separator", "decimal", "sheet")


def _with_auto(names: Mapping[str, str]) -> dict[str, str]:
    return {"auto": "Work it out"} | {name: name.capitalize() for name in names}


class DataSettings(Seeded):
    dataset = Choice(
        "longley",
        "Dataset",
        "A built-in table, or your own.",
        {name: dataset.label for name, dataset in DATASETS.items()} | {"upload": "Your file"},
        resets=(*_COLUMNS, "degree"),
    )
    response = Text("", "Response", "The column to explain.", resets=("predictors", *_CLOUD))
    predictors = Names(None, "Predictors", "Untick one to see what moves.", resets=_CLOUD)
    categorical = Names(None, "Read as categories", "For codes such as 1, 2 and 3 that are not amounts.", resets=_CLOUD)
    degree = Count(1, "Polynomial degree", "Adds powers of each numeric predictor.", range(1, 21), resets=_CLOUD)
    intercept = Switch(True, "Intercept", "Without it, the fit goes through 0.", resets=_CLOUD)
    separator = Choice("auto", "Separator", "What stands between the cells.", _with_auto(SEPARATORS), resets=_COLUMNS)
    decimal = Choice("auto", "Decimal mark", "As in 1.5 or 1,5.", _with_auto(DECIMAL_MARKS))
    sheet = Text("", "Sheet", "The sheet that holds the table.", resets=_COLUMNS)
    cloud_x = Text("", "Cloud: across", "The first coefficient.")
    cloud_y = Text("", "Cloud: up", "The second.")
    upload: Any = param.Parameter(None, constant=True, doc="This browser's own file. It is in no link.")

    def unused(self) -> set[str]:
        if self.dataset != "upload" or not self.upload:
            return set(_READING)
        return {"separator"} if self.upload.is_workbook else {"sheet"}

    def read_table(self, file: DataFile, progress: Progress = unwatched) -> DataTable:
        options = ("", "", "") if self.dataset in DATASETS else (self.separator, self.decimal, self.sheet)
        return file.table(
            *options, wanted=[*filter(None, [self.response]), *(self.predictors or ())], progress=progress
        )

    def diagnose(self, table: DataTable, progress: Progress = unwatched) -> Diagnosis:
        matrix = design.build(
            table, self.response, self.predictors, self.categorical or (), self.degree, self.intercept
        )
        return Diagnosis.of(matrix, progress)


@dataclass(frozen=True)
class Cloud:
    names: tuple[str, str]
    estimate: Array
    resamples: Array  # shape (2, resamples), NaN where one lost rank


@dataclass(frozen=True)
class Data:
    """As far as the work got. `problem` says why it went no further."""

    settings: DataSettings  # with the response and predictors that stand in for "not chosen"
    builtin: Dataset | None
    sheets: Sequence[str] = ()
    table: DataTable | None = None
    diagnosis: Diagnosis | None = None
    cloud: Cloud | None = None
    problem: str = ""

    @property
    def sentence(self) -> str:
        return self.diagnosis.sentence if self.diagnosis else self.problem

    @property
    def readouts(self) -> Sequence[Readout]:
        return self.diagnosis.readouts if self.diagnosis else ()

    @property
    def tables(self) -> Mapping[str, Table]:
        return self.diagnosis.tables if self.diagnosis else {}


def compute(settings: DataSettings, progress: Progress) -> Data:
    builtin = DATASETS.get(settings.dataset)
    result = Data(settings, builtin)
    if (file := builtin.file if builtin else settings.upload) is None:
        return replace(result, problem="Choose a CSV, TSV or xlsx file. A link or a scenario cannot carry one.")
    try:
        result = replace(result, sheets=list(file.sheets(part(progress, 0, 0.2))))
        table = settings.read_table(file, part(progress, 0.2, 0.5))
        result = replace(result, table=table, settings=_filled_in(settings, table, builtin))
        diagnosis, resamples = _fit(result.settings, table, progress)
        result = replace(result, diagnosis=diagnosis)
        return replace(result, cloud=_cloud(settings, diagnosis, resamples))
    except InputError as error:
        return replace(result, problem=" ".join(map(_for_the_page, error.faults)))


# Each table's latest fit, kept for as long as the table is, so that choosing another cloud costs nothing.
_LATEST: WeakKeyDictionary[DataTable, tuple[object, Diagnosis, Array | None]] = WeakKeyDictionary()


def _fit(settings: DataSettings, table: DataTable, progress: Progress) -> tuple[Diagnosis, Array | None]:
    key, latest = settings.key_without(*_CLOUD), _LATEST.get(table)
    if latest is None or latest[0] != key:
        diagnosis = settings.diagnose(table, part(progress, 0.5, 0.6))
        resamples = bootstrap.resample(diagnosis.regression, settings.seed, part(progress, 0.6, 1))
        latest = _LATEST[table] = key, diagnosis, resamples
    return latest[1:]


def _for_the_page(fault: str) -> str:
    """A whole sentence, without the name of the command's option."""
    return re.sub(r" \(--\w+\)", "", fault) + ("" if fault.endswith("?") else ".")


def _filled_in(settings: DataSettings, table: DataTable, builtin: Dataset | None) -> DataSettings:
    """With no response chosen: the dataset's own, or a column named y, or the last column of numbers."""
    numeric = [field.name for field in table.fields if field.is_numeric and not field.is_unnamed] or table.names
    guess = next((name for name in numeric if name.lower() == "y"), numeric[-1])
    response = settings.response or (builtin.response if builtin else guess)
    if builtin and settings.predictors is None and response == builtin.response:
        return settings.replace(response=response, predictors=builtin.predictors)
    return settings.replace(response=response)


def _cloud(settings: DataSettings, diagnosis: Diagnosis, resamples: Array | None) -> Cloud | None:
    """With no pair chosen: the most blurred coefficient and its closest partner."""
    fit = diagnosis.regression
    offered = diagnosis.identifiable
    for name in _CLOUD:
        if (chosen := getattr(settings, name)) and chosen not in offered:
            raise InputError(f"{name} = {quote(chosen)}: no such identifiable coefficient; {suggest(chosen, offered)}")
    if len(offered) < 2 or resamples is None:
        return None
    likely = [name for name in diagnosis.words.most_entangled if name in offered] + offered[::-1]
    across = settings.cloud_x or next(name for name in likely if name != settings.cloud_y)
    up = settings.cloud_y or next(name for name in likely if name != across)
    places = [fit.structure.kept.index(diagnosis.names.index(name)) for name in (across, up)]
    return Cloud((across, up), fit.reduced_coefficients[places], resamples[:, places].T)


def _attach(settings: DataSettings, name: str, content: bytes) -> DataSettings:
    return DataSettings(dataset="upload", seed=settings.seed, upload=DataFile(name, content))


def _work(settings: DataSettings) -> float:
    if settings.dataset in DATASETS:
        return 100_000 * settings.degree * (1 + len(settings.categorical or ()))
    return 200_000 + 20 * settings.degree * len(settings.upload.content) if settings.upload else 0


MODEL = Model(DataSettings, compute, _work, attach=_attach, problem=lambda result: result.problem)
