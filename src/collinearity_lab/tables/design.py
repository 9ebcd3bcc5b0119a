"""Chosen columns to a model matrix: complete rows, indicator columns and powers."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from collinearity_lab.core import Array
from collinearity_lab.errors import Fault, InputError, quote
from collinearity_lab.tables import MAX_MODEL_COLUMNS, doubts
from collinearity_lab.tables.fields import DataTable, Field

INTERCEPT = "(Intercept)"
LARGEST_EXPONENT = 100  # keeps squares and reciprocals within the range of a float


@dataclass(frozen=True, eq=False)
class ModelColumn:
    """Its numbers are made when they are asked for, so a model takes no memory beside its table."""

    name: str
    field: Field
    rows: Array
    power: int = 1
    level: int | None = None  # for an indicator

    @property
    def term(self) -> str:
        return self.field.name

    @property
    def is_float32(self) -> bool:
        return self.field.is_float32

    def base(self) -> Array:
        """Before the power is taken, which can then be done exactly."""
        values = self.field.values if len(self.rows) == len(self.field.values) else self.field.values[self.rows]
        return values if self.level is None else np.where(values == self.level, 1.0, 0.0)

    def typed(self) -> list[Fraction] | None:
        return [self.field.exact[row] for row in self.rows.tolist()] if self.field.exact else None


@dataclass(frozen=True)
class ModelMatrix:
    table: DataTable
    response: ModelColumn
    predictors: Sequence[Field]
    columns: Sequence[ModelColumn]
    has_intercept: bool
    left_out: Sequence[Field]  # by default

    @property
    def dropped(self) -> Array:
        """The places in the table of the rows that lack a value."""
        return np.delete(np.arange(len(self.table.row_numbers)), self.response.rows)

    def on_rows(self, rows: Array) -> "ModelMatrix":
        """The same model on fewer rows."""
        degree = max(column.power for column in self.columns)
        columns = _columns(self.predictors, rows, degree, self.has_intercept)
        return replace(self, response=replace(self.response, rows=rows), columns=columns)


def build(
    table: DataTable, response_name: str, names: Sequence[str] | None, degree: int, intercept: bool
) -> ModelMatrix:
    """With no names, every usable column is a predictor."""
    response = table.field(response_name, "response")
    left_out = [field for field in table.fields if field.why_left_out and field is not response and names is None]
    if names is None:
        names = [field.name for field in table.fields if field is not response and field not in left_out]
    predictors = list(dict.fromkeys(table.field(name, "predictors") for name in names))
    if response in predictors:
        raise InputError(f"{quote(response.name)} is the response, so it cannot be a predictor too")
    if not predictors:
        reasons = "".join(f"{field.name} is left out: {field.why_left_out}. " for field in left_out[:5])
        raise InputError(f"{reasons}There is no predictor; choose at least one")
    if not response.is_numeric:
        raise InputError(Fault.of_value("response", response.name, "must hold numbers"))

    mark, faults = doubts.of_marks([response, *predictors], table.separator == "comma")
    if faults := [*(doubt for field in (response, *predictors) for doubt in field.doubts), *faults]:
        raise InputError(*(_keeping_numeric(response, fault) for fault in faults))
    response, *predictors = (
        replace(field, values=field.with_commas) if mark == "," and field.with_commas is not None else field
        for field in (response, *predictors)
    )
    rows = _complete_rows([response, *predictors])
    _check_size(response, rows, 1)
    columns = _columns(predictors, rows, degree, intercept)
    return ModelMatrix(table, ModelColumn(response.name, response, rows), predictors, columns, intercept, left_out)


def _keeping_numeric(response: Field, fault: Fault) -> Fault:
    ways = (way for way in fault.ways if (way.option, way.value) != ("categorical", response.name))
    return replace(fault, ways=tuple(ways))


def _complete_rows(fields: Sequence[Field]) -> Array:
    is_missing = np.zeros(len(fields[0].values), bool)
    for field in fields:
        is_missing |= np.isnan(field.values)
    if is_missing.all():
        worst = gappiest(fields)
        count = f"{np.isnan(worst.values).sum():,} of {len(is_missing):,}"
        raise InputError(f"no row has a value in every chosen column; {quote(worst.name)} is missing in {count}")
    return np.flatnonzero(~is_missing)


def gappiest(fields: Sequence[Field]) -> Field:
    return max(fields, key=lambda field: np.isnan(field.values).sum())


def _columns(predictors: Sequence[Field], rows: Array, degree: int, intercept: bool) -> list[ModelColumn]:
    ones = Field(INTERCEPT, np.broadcast_to(1.0, len(predictors[0].values)))
    columns = [ModelColumn(INTERCEPT, ones, rows)] if intercept else []
    has_constant = intercept  # without an intercept, the first category keeps all its levels, and makes one
    for field in predictors:
        if field.levels is None:
            _check_size(field, rows, degree)
            names = [field.name, *(f"{field.name}^{power}" for power in range(2, degree + 1))]
            columns += [ModelColumn(name, field, rows, power) for power, name in enumerate(names, 1)]
        else:
            used = np.unique(field.values[rows]).astype(int).tolist()
            for level in used[1:] if has_constant and len(used) > 1 else used:
                columns.append(ModelColumn(f"{field.name}[{field.levels[level]}]", field, rows, level=level))
            has_constant = True
    if len(columns) > MAX_MODEL_COLUMNS:
        term, width = Counter(column.term for column in columns).most_common(1)[0]
        cause = f" ({width:,} of them for {quote(term)})" if width > 1 else ""
        raise InputError(f"the model would have {len(columns):,} columns{cause}; the limit is {MAX_MODEL_COLUMNS}")
    name, count = Counter(column.name for column in columns).most_common(1)[0]
    if count > 1:
        raise InputError(f"two columns of the model would be named {quote(name)}; rename one")
    return columns


def _check_size(field: Field, rows: Array, degree: int) -> None:
    size = float(np.abs(field.values[rows]).max())
    if size and abs(math.log10(size)) * degree > LARGEST_EXPONENT:
        limits = f"1e-{LARGEST_EXPONENT} to 1e{LARGEST_EXPONENT}"
        rule = f"values near {size:g}, to the power {degree}, lie outside {limits}; change its units"
        raise InputError(Fault(rule, f"column {quote(field.name)}"))
