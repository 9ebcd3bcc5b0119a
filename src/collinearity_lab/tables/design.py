"""Chosen columns to a design matrix: complete rows, indicator columns and powers."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from collinearity_lab.errors import Fault, InputError, quote
from collinearity_lab.notation.numbers import counted, listed
from collinearity_lab.tables import MAX_MODEL_COLUMNS, cells
from collinearity_lab.tables.categories import Coding, code
from collinearity_lab.tables.table import DataTable, Field

INTERCEPT = "(Intercept)"
LARGEST_EXPONENT = 100  # keeps squares and reciprocals within the range of a float

Array = NDArray[Any]


@dataclass(frozen=True)
class ModelColumn:
    """The column is values ** power. It is left unraised so that the power can be formed exactly."""

    name: str
    term: str  # the predictor that it comes from
    values: Array
    power: int = 1
    typed: Sequence[Fraction] | None = None  # given where floats would blur the differences between rows


@dataclass(frozen=True)
class ModelMatrix:
    response: ModelColumn
    columns: Sequence[ModelColumn]
    has_intercept: bool
    dropped_rows: Sequence[Any]
    notes: Sequence[str]


def build(
    table: DataTable,
    response_name: str,
    predictor_names: Sequence[str] | None,
    categorical_names: Sequence[str],
    degree: int,
    intercept: bool,
) -> ModelMatrix:
    response = table.field(response_name, "response")
    forced = [table.field(name, "categorical") for name in categorical_names]
    predictors, left_out = _predictors(table, response, predictor_names, forced)
    categories = [field for field in predictors if field in forced or not field.is_numeric]
    _check_numbers(table, response, [field for field in predictors if field not in categories])

    complete, gappiest = _complete_rows(table, [response, *predictors], categories)
    rows = np.flatnonzero(complete)
    # Without an intercept, the first category keeps all its levels, so that each has a mean of its own.
    codings = {
        field: code(
            table, field, rows, as_typed=field in forced, keep_all_levels=not intercept and field is categories[0]
        )
        for field in categories
    }
    columns = [ModelColumn(INTERCEPT, INTERCEPT, np.ones(len(rows)))] if intercept else []
    _check_width(table, len(columns) + degree * (len(predictors) - len(codings)), list(codings.values()))
    for field in predictors:
        if field in codings:
            columns += [ModelColumn(name, field.name, values) for name, values in codings[field].indicators().items()]
        else:
            columns += _powers(table, field, rows, degree)
    for name, count in Counter(column.name for column in columns).items():
        if count > 1:
            raise InputError(f"{table.source}: two columns of the model would be named {quote(name)}; rename one")

    notes = [*table.notes, *left_out, *(coding.note for coding in codings.values())]
    if dropped := [table.row_numbers[row] for row in np.flatnonzero(~complete).tolist()]:
        which = listed(list(map(str, dropped)), 12)
        notes.append(f"{counted(len(dropped), 'row')} dropped for missing values, most in {gappiest}: {which}.")
    return ModelMatrix(_powers(table, response, rows, 1)[0], columns, intercept, dropped, notes)


def _predictors(
    table: DataTable, response: Field, names: Sequence[str] | None, forced: Sequence[Field]
) -> tuple[list[Field], list[str]]:
    """Those named, or else every usable column, with a note for each one left out."""
    if names is None:
        others = [field for field in table.fields if field is not response]
        chosen = [field for field in others if field in forced or not field.why_left_out]
        notes = [f"{field.name} is left out: {field.why_left_out}." for field in others if field not in chosen]
    else:
        chosen, notes = list(dict.fromkeys(table.field(name, "predictors") for name in names)), []
    if response in chosen:
        raise InputError(f"{table.source}: {quote(response.name)} is the response, so it cannot be a predictor too")
    if not chosen:
        raise InputError(" ".join([f"{table.source}:", *notes, "There is no predictor; choose at least one"]))
    return chosen, notes


def _check_numbers(table: DataTable, response: Field, predictors: Sequence[Field]) -> None:
    faults = []
    if not response.is_numeric and not response.words:
        faults.append(Fault.of_value("response", response.name, "must hold numbers", table.source))
    for field in (field for field in (response, *predictors) if field.words):
        first, *others = field.words
        more = f" (nor is row {listed([str(table.row_numbers[row]) for row in others])})" if others else ""
        rule = f"{quote(field.text(first))} is not a finite number like the others{more}"
        if field is response:
            faults.append(Fault(f"{rule}; the response must be numeric", table.place(field, first)))
        else:
            rule += "; mend it, leave the column out, or read it as categories"
            faults.append(Fault(rule, table.place(field, first), remedy="categorical"))
    if faults:
        raise InputError(*faults)


def _check_width(table: DataTable, numeric_columns: int, codings: Sequence[Coding]) -> None:
    if (width := numeric_columns + sum(coding.width for coding in codings)) > MAX_MODEL_COLUMNS:
        widest = max(codings, key=lambda coding: coding.width, default=None)
        cause = f" ({quote(widest.name)} has {len(widest.levels):,} categories)" if widest else ""
        raise InputError(
            f"{table.source}: the model would have {width:,} columns{cause}; the limit is {MAX_MODEL_COLUMNS}"
        )


def _complete_rows(table: DataTable, fields: Sequence[Field], categories: Sequence[Field]) -> tuple[Array, str]:
    """Which rows have every value, and the column that lacks the most."""
    missing = {
        field.name: np.array([level is None for level in field.levels])
        if field in categories
        else np.isnan(field.numbers)
        for field in fields
    }
    complete = ~np.any(list(missing.values()), axis=0)
    worst = max(missing, key=lambda name: missing[name].sum())
    if not complete.any():
        raise InputError(
            f"{table.source}: no row has a value in every chosen column; "
            f"{quote(worst)} is missing in {missing[worst].sum():,} of {len(complete):,}"
        )
    return complete, worst


def _powers(table: DataTable, field: Field, rows: Array, degree: int) -> list[ModelColumn]:
    values = field.numbers if len(rows) == len(field.numbers) else field.numbers[rows]
    low, high = float(values.min()), float(values.max())
    size = max(-low, high)
    if size and abs(math.log10(size)) * degree > LARGEST_EXPONENT:
        raise InputError(
            f"{table.source}: column {quote(field.name)}: values near {size:g}, to the power {degree}, lie outside "
            f"1e-{LARGEST_EXPONENT} to 1e{LARGEST_EXPONENT}; change its units"
        )
    typed = None
    if high - low < 1e-9 * size:
        typed = [Fraction(cells.number_text(field.text(row), field.mark) or values[0]) for row in rows.tolist()]
    return [
        ModelColumn(field.name if power == 1 else f"{field.name}^{power}", field.name, values, power, typed)
        for power in range(1, degree + 1)
    ]
