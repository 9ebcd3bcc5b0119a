"""Chosen columns to a design matrix: complete rows, indicator columns and powers."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from collinearity_lab.errors import InputError, quote
from collinearity_lab.report.numbers import counted, listed
from collinearity_lab.tables import MAX_MODEL_COLUMNS, cells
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


def default_predictors(table: DataTable, response: Field) -> list[Field]:
    return [field for field in table.fields if field is not response and not field.why_left_out]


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
    notes = list(table.notes)
    if predictor_names is None:
        usual = default_predictors(table, response)
        predictors = [
            field for field in table.fields if field in usual or (field in forced and field is not response)
        ]
        left_out = (field for field in table.fields if field is not response and field not in predictors)
        notes += [f"{field.name} is left out: {field.why_left_out}." for field in left_out]
    else:
        predictors = list(dict.fromkeys(table.field(name, "predictor") for name in predictor_names))
    categories = [field for field in predictors if field in forced or not field.is_numeric]
    _check_roles(table, response, predictors, categories)

    complete = _complete_rows(table, [response, *predictors], categories)
    rows = np.flatnonzero(complete)
    coded = {field: _code(table, field, rows, field in forced) for field in categories}
    # Without an intercept, the first category keeps all its levels, so that each has a mean of its own.
    first_level = {
        field: int(len(levels) > 1 and (intercept or field is not categories[0]))
        for field, (levels, _) in coded.items()
    }
    width = intercept + sum(
        len(coded[field][0]) - first_level[field] if field in coded else degree for field in predictors
    )
    if width > MAX_MODEL_COLUMNS:
        widest = max(coded, key=lambda field: len(coded[field][0]), default=None)
        cause = f" ({quote(widest.name)} has {len(coded[widest][0]):,} categories)" if widest else ""
        raise InputError(
            f"{table.source}: the model would have {width:,} columns{cause}; the limit is {MAX_MODEL_COLUMNS}"
        )

    columns = [ModelColumn(INTERCEPT, INTERCEPT, np.ones(len(rows)))] * intercept
    for field in predictors:
        if field in coded:
            levels, codes = coded[field]
            columns += [
                ModelColumn(f"{field.name}[{levels[code]}]", field.name, (codes == code).astype(float))
                for code in range(first_level[field], len(levels))
            ]
            reference = f", against {levels[0]}" if first_level[field] else ""
            notes.append(f"{field.name} is a category with {counted(len(levels), 'level')}{reference}.")
        else:
            columns += _powers(table, field, rows, degree)
    for name, count in Counter(column.name for column in columns).items():
        if count > 1:
            raise InputError(
                f"{table.source}: two columns of the model would be named {quote(name)}; rename one"
            )

    dropped = [table.row_numbers[row] for row in np.flatnonzero(~complete)]
    if dropped:
        notes.append(
            f"{counted(len(dropped), 'row')} dropped for missing values: {listed(list(map(str, dropped)), 12)}."
        )
    return ModelMatrix(_powers(table, response, rows, 1)[0], columns, intercept, dropped, notes)


def _check_roles(
    table: DataTable, response: Field, predictors: Sequence[Field], categories: Sequence[Field]
) -> None:
    if response in predictors:
        raise InputError(
            f"{table.source}: {quote(response.name)} is the response, so it cannot be a predictor too"
        )
    if not predictors:
        raise InputError(
            f"{table.source}: there is no predictor; choose at least one column beside the response"
        )
    faults = []
    if not response.is_numeric and not response.words:
        faults.append(f"{table.source}: response = {quote(response.name)}: must hold numbers")
    for field in (response, *predictors):
        if field.words and field not in categories:
            first, *others = field.words
            more = (
                f" (nor is row {listed([str(table.row_numbers[row]) for row in others])})" if others else ""
            )
            faults.append(
                f"{table.source}: row {table.row_numbers[first]}, column {quote(field.name)}: "
                f"{quote(field.text(first))} is not a finite number{more}"
                + (
                    "; the response must be numeric"
                    if field is response
                    else "; mend it, leave the column out, or read it as categories (--categorical)"
                )
            )
    if faults:
        raise InputError(*faults)


def _complete_rows(table: DataTable, fields: Sequence[Field], categories: Sequence[Field]) -> Array:
    missing = {
        field.name: np.array([level is None for level in field.levels])
        if field in categories
        else np.isnan(field.numbers)
        for field in fields
    }
    complete = ~np.any(list(missing.values()), axis=0)
    if not complete.any():
        worst = max(missing, key=lambda name: missing[name].sum())
        raise InputError(
            f"{table.source}: no row has a value in every chosen column; "
            f"{quote(worst)} is missing in {missing[worst].sum():,} of {len(complete):,}"
        )
    return complete


def _code(table: DataTable, field: Field, rows: Array, as_typed: bool) -> tuple[list[str], Array]:
    """The sorted levels, and each row's place among them."""
    texts = [field.levels[row] or "" for row in rows.tolist()]

    def order(level: str) -> tuple[float, str, str]:
        return float(cells.number_text(level, field.mark) or "inf"), level.casefold(), level

    levels = sorted(set(texts), key=order)
    for first, second in pairwise(levels):
        if first.casefold() == second.casefold() and not (as_typed or field.is_declared_category):
            rare = min(first, second, key=texts.count)
            raise InputError(
                f"{table.source}: row {table.row_numbers[rows[texts.index(rare)]]}, column {quote(field.name)}: "
                f"{quote(first)} and {quote(second)} differ only in letter case; spell them alike, "
                "or keep them apart by reading the column as categories (--categorical)"
            )
    codes = {level: code for code, level in enumerate(levels)}
    return levels, np.array([codes[text] for text in texts])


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
        typed = [
            Fraction(cells.number_text(field.text(row), field.mark) or values[0]) for row in rows.tolist()
        ]
    return [
        ModelColumn(field.name if power == 1 else f"{field.name}^{power}", field.name, values, power, typed)
        for power in range(1, degree + 1)
    ]
