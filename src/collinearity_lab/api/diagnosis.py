from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any

from collinearity_lab.core.exact.gram import in_full
from collinearity_lab.diagnosis import figures, findings
from collinearity_lab.diagnosis.analysis import Analysis, analyse
from collinearity_lab.diagnosis.options import Options
from collinearity_lab.errors import within
from collinearity_lab.files import File, read_bytes
from collinearity_lab.progress import unwatched
from collinearity_lab.render.export import strict
from collinearity_lab.render.text import to_text
from collinearity_lab.tables import MAX_BYTES


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Diagnosis:
    """What `diagnose` found. A value that is undefined or not identifiable is NaN. docs/data.md has the details."""

    response: str
    method: str  # "exact" or "qr"
    rows_used: int
    rows_dropped: int
    dropped_rows: list[int | str]
    rows_skipped: int  # titles, notes and statistics
    skipped_rows: list[int | str]
    columns: int
    rank: int
    df_residual: int
    r_squared: float
    residual_se: float
    kappa_raw: float
    kappa_scaled: float
    kappa_centred: float
    coefficients: dict[str, float]  # by column, in the order of the model
    standard_errors: dict[str, float]
    intervals: dict[str, list[float]]  # 95%
    vif: dict[str, float]  # by predictor; generalised for one of several columns
    condition_indices: list[float]
    variance_proportions: list[list[float]]  # one row for each index
    correlations: list[list[float]]
    dependencies: dict[str, dict[str, str]]  # each dependent column's exact weights
    equations: list[str]  # the same in words
    not_identifiable: list[str]
    estimable: list[dict[str, Any]]  # the combinations that stand in for those
    digits: dict[str, float]  # that each solver keeps; also as digits_qr and so on
    findings: list[str]
    notes: list[str]
    _analysis: Analysis = field(repr=False)

    def __getattr__(self, name: str) -> float:
        if name.startswith("digits_") and (solver := name.removeprefix("digits_")) in self.digits:
            return self.digits[solver]
        raise AttributeError(f"a diagnosis has no {name!r}")

    def to_dict(self) -> dict[str, Any]:
        """What `diagnose --json` prints."""
        facts = {item.name: getattr(self, item.name) for item in fields(self) if item.repr}
        digits = {f"digits_{solver}": value for solver, value in facts.pop("digits").items()}
        return strict(facts | digits)

    def with_options_named(self, name_of: Callable[[str], str]) -> "Diagnosis":
        """For a host whose options go by other names."""
        return replace(self, notes=_notes(self._analysis, name_of))

    def __repr__(self) -> str:
        analysis, (headline, *details) = self._analysis, self.findings
        readouts = figures.fit_readouts(analysis) + figures.digits_readouts(analysis)
        tables = [figures.coefficients_table, figures.estimable_table, figures.vif_table, figures.belsley_table]
        if findings.is_too_wide(analysis):
            tables = []
        return to_text(headline, readouts, [table(analysis) for table in tables], points=details + self.notes)


def diagnose(data: Any, response: str, predictors: Sequence[str] | None = None, **options: Any) -> Diagnosis:
    """Fits `response` on `predictors`, or on every other usable column, and diagnoses collinearity.

    `data` is the path of a CSV, TSV, xlsx, Stata or SPSS file, or a pandas, polars or Arrow table. The options are
    degree, intercept, categorical, numeric, missing, first_row and last_row, and for a file encoding, separator,
    decimal, sheet and header_row. Raises InputError, a ValueError, for bad input, and where the table can be read
    two ways.
    """
    if predictors is not None and not isinstance(predictors, str):
        predictors = list(map(str, predictors))
    chosen = Options(response=str(response), predictors=predictors, **options)
    if isinstance(data, str | PathLike):
        table = chosen.read_table(File(str(data), read_bytes(Path(data), MAX_BYTES)), unwatched)
    else:
        from collinearity_lab.tables.frames import from_frame  # a file need not wait for its library

        with within("DataFrame"):
            table = from_frame(data, chosen.reading)
    return _diagnosis(analyse(chosen.model_matrix(table), unwatched))


def _row_name(row: Any) -> int | str:
    return int(row) if isinstance(row, Integral) else str(row)


def _notes(analysis: Analysis, name_of: Callable[[str], str]) -> list[str]:
    return [f"{note.worded(name_of)}." for note in findings.notes(analysis)]


def _diagnosis(analysis: Analysis) -> Diagnosis:
    fit, names, dropped = analysis.regression, analysis.names, findings.dropped_rows(analysis)
    indices, proportions = fit.belsley
    return Diagnosis(
        response=analysis.matrix.response.name,
        method="qr" if fit.exact is None else "exact",
        rows_used=fit.ols.rows,
        rows_dropped=len(dropped),
        dropped_rows=list(map(_row_name, dropped)),
        rows_skipped=len(analysis.matrix.table.skipped),
        skipped_rows=[_row_name(row.number) for row in analysis.matrix.table.skipped],
        columns=len(names),
        rank=fit.ols.rank,
        df_residual=fit.ols.df_residual,
        r_squared=float(fit.ols.r_squared),
        residual_se=float(fit.ols.residual_se),
        kappa_raw=fit.kappas.raw,
        kappa_scaled=fit.kappas.scaled,
        kappa_centred=fit.kappas.centred,
        coefficients=dict(zip(names, fit.coefficients.tolist(), strict=True)),
        standard_errors=dict(zip(names, fit.standard_errors.tolist(), strict=True)),
        intervals=dict(zip(names, analysis.intervals.T.tolist(), strict=True)),
        vif=analysis.vif,
        condition_indices=indices.tolist(),
        variance_proportions=proportions.tolist(),
        correlations=fit.correlations.tolist(),
        dependencies={
            names[column]: {names[other]: in_full(weight) for other, weight in weights.items()}
            for column, weights in fit.structure.relations.items()
        },
        equations=findings.dependencies(analysis),
        not_identifiable=[names[column] for column in sorted(fit.structure.entangled)],
        estimable=figures.estimable_table(analysis).rows(),
        digits=analysis.digits,
        findings=findings.all_findings(analysis),
        notes=_notes(analysis, str),
        _analysis=analysis,
    )
