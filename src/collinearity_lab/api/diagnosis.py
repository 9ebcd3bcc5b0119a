from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from collinearity_lab.diagnosis import figures, findings
from collinearity_lab.diagnosis.analysis import Analysis, analyse
from collinearity_lab.diagnosis.options import Options
from collinearity_lab.errors import Fault, InputError
from collinearity_lab.progress import unwatched
from collinearity_lab.render.export import strict
from collinearity_lab.render.text import to_text
from collinearity_lab.tables.source import DataFile, from_frame

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Diagnosis:
    """What `diagnose` found. A value that is undefined or not identifiable is NaN. docs/data.md has the details."""

    response: str
    method: str  # "exact" or "qr"
    rows_used: int
    rows_dropped: int
    dropped_rows: list[int | str]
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

    def __repr__(self) -> str:
        analysis, (headline, *details) = self._analysis, self.findings
        readouts = figures.fit_readouts(analysis) + figures.digits_readouts(analysis)
        tables = [figures.coefficients_table, figures.estimable_table, figures.vif_table, figures.belsley_table]
        return to_text(headline, readouts, [table(analysis) for table in tables], points=details + self.notes)


def diagnose(
    data: "str | PathLike[str] | pandas.DataFrame",
    response: str,
    predictors: Sequence[str] | None = None,
    **options: Any,
) -> Diagnosis:
    """Fits `response` on `predictors`, or on every other usable column, and diagnoses collinearity.

    `data` is the path of a CSV, TSV or xlsx file, or a DataFrame. The options are degree, intercept and
    categorical, and for a file separator, decimal and sheet. Raises InputError, a ValueError, for bad input.
    """
    if predictors is not None and not isinstance(predictors, str):
        predictors = list(map(str, predictors))
    chosen = Options(response=str(response), predictors=predictors, **options)
    if isinstance(data, str | PathLike):
        table = chosen.read_table(DataFile.open(Path(data)), unwatched)
    elif hasattr(data, "iloc") and data.ndim == 2:
        table = from_frame(data)
    else:
        raise InputError(Fault.of_value("data", type(data).__name__, "must be a path or a pandas DataFrame"))
    return _diagnosis(analyse(chosen.model_matrix(table), unwatched))


def _diagnosis(analysis: Analysis) -> Diagnosis:
    fit, names, dropped = analysis.regression, analysis.names, analysis.matrix.dropped_rows
    indices, proportions = fit.belsley
    return Diagnosis(
        response=analysis.matrix.response.name,
        method="qr" if fit.exact is None else "exact",
        rows_used=fit.ols.rows,
        rows_dropped=len(dropped),
        dropped_rows=[row if isinstance(row, int) else str(row) for row in dropped],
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
            names[column]: {names[other]: str(weight) for other, weight in weights.items()}
            for column, weights in fit.structure.relations.items()
        },
        equations=findings.dependencies(analysis),
        not_identifiable=[names[column] for column in sorted(fit.structure.entangled)],
        estimable=figures.estimable_table(analysis).rows(),
        digits=analysis.digits,
        findings=[findings.headline(analysis), *findings.details(analysis)],
        notes=findings.notes(analysis),
        _analysis=analysis,
    )
