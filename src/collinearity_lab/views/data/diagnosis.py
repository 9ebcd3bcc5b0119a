"""A regression with its names: what the page, the command and `diagnose()` all report."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from collinearity_lab.core.measured import Measured
from collinearity_lab.core.regression import MAX_EXACT_RANK, Regression, regress
from collinearity_lab.progress import Progress
from collinearity_lab.report import BROKE_DOWN, NOT_IDENTIFIABLE, Column, Readout, Table, table
from collinearity_lab.report.export import strict
from collinearity_lab.report.numbers import counted, number, tenths
from collinearity_lab.report.terminal import printable, to_text, wrapped
from collinearity_lab.tables.design import ModelColumn, ModelMatrix
from collinearity_lab.views.data.findings import Findings


@dataclass(frozen=True, eq=False, repr=False)
class Diagnosis:
    """Each key of `to_dict()` is an attribute too. There, what has no value is NaN rather than None."""

    matrix: ModelMatrix
    regression: Regression
    digits: dict[str, float]  # that each floating-point solver keeps

    @staticmethod
    def of(matrix: ModelMatrix, progress: Progress) -> "Diagnosis":
        def measured(column: ModelColumn) -> Measured:
            return Measured.of(column.values, column.term, column.power, column.typed)

        columns = list(map(measured, matrix.columns))
        regression = regress(columns, measured(matrix.response), matrix.has_intercept, progress)
        return Diagnosis(matrix, regression, {name: regression.digits_kept(name) for name in ("qr", "normal")})

    @cached_property
    def names(self) -> list[str]:
        return [column.name for column in self.matrix.columns]

    @cached_property
    def terms(self) -> list[str]:
        return list(dict.fromkeys(column.term for column in self.matrix.columns[self.matrix.has_intercept :]))

    @property
    def identifiable(self) -> list[str]:
        entangled = self.regression.structure.entangled
        return [name for column, name in enumerate(self.names) if column not in entangled]

    @cached_property
    def words(self) -> Findings:
        return Findings(self.regression, self.names, self.matrix.response.name)

    @property
    def sentence(self) -> str:
        return self.words.headline

    @cached_property
    def _facts(self) -> dict[str, Any]:
        fit, names, structure = self.regression, self.names, self.regression.structure
        indices, proportions = fit.belsley
        return {
            "response": self.matrix.response.name,
            "method": "qr" if fit.exact is None else "exact",
            "rows_used": fit.rows,
            "rows_dropped": len(self.matrix.dropped_rows),
            "dropped_rows": [row if isinstance(row, int) else str(row) for row in self.matrix.dropped_rows],
            "columns": len(names),
            "rank": structure.rank,
            "df_residual": fit.df_residual,
            "r_squared": fit.r_squared,
            "residual_se": fit.residual_se,
            **dict(zip(("kappa_raw", "kappa_scaled", "kappa_centred"), fit.kappas, strict=True)),
            "coefficients": dict(zip(names, fit.coefficients.tolist(), strict=True)),
            "standard_errors": dict(zip(names, fit.standard_errors.tolist(), strict=True)),
            "intervals": {row["name"]: [row["low"], row["high"]] for row in self._coefficients.rows},
            "vif": {term: fit.term_inflation(term) for term in self.terms if fit.has_intercept},
            "condition_indices": indices.tolist(),
            "variance_proportions": proportions.tolist(),
            "correlations": fit.correlations.tolist(),
            "dependencies": {
                names[column]: {names[other]: str(weight) for other, weight in weights.items()}
                for column, weights in structure.relations.items()
            },
            "equations": self.words.equations,
            "not_identifiable": [names[column] for column in sorted(structure.entangled)],
            "estimable": self._estimable.rows,
            "digits_qr": self.digits["qr"],
            "digits_normal": self.digits["normal"],
            "findings": [self.sentence, *self.words.details],
            "notes": self.remarks,
        }

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or hasattr(type(self), name) or name not in self._facts:
            raise AttributeError(name)
        return self._facts[name]

    def to_dict(self) -> dict[str, Any]:
        """What `diagnose --json` prints."""
        return strict(self._facts)

    def __repr__(self) -> str:
        bullets = [wrapped(printable(f"- {line}"), indent="  ") for line in (*self.words.details, *self.remarks)]
        return to_text(self, after_sentence="\n".join(bullets))

    @cached_property
    def remarks(self) -> list[str]:
        notes = list(self.matrix.notes)
        if not self.matrix.has_intercept:
            notes.append("With no intercept, R² is measured around 0, and the usual, centred VIF does not apply.")
        if self.regression.exact is None:
            return [*notes, f"Solved by QR on centred, scaled columns, as there are more than {MAX_EXACT_RANK}."]
        return [*notes, "Solved in exact arithmetic."]

    @cached_property
    def readouts(self) -> list[Readout]:
        facts = self._facts
        unmeasured = BROKE_DOWN if self.regression.exact else "not measured"
        return [
            Readout("rows_used", "Rows used", facts["rows_used"], f"{facts['rows_dropped']:,} dropped"),
            Readout("rank", "Rank", facts["rank"], f"of {counted(facts['columns'], 'column')}"),
            Readout("r_squared", "R²", facts["r_squared"], show=lambda value: number(value, 4)),
            Readout("residual_se", "Residual SE", facts["residual_se"], f"{facts['df_residual']:,} df"),
            Readout("kappa_raw", "κ, raw", facts["kappa_raw"]),
            Readout("kappa_scaled", "κ, scaled", facts["kappa_scaled"]),
            Readout("kappa_centred", "κ, centred", facts["kappa_centred"], "and scaled"),
            *(
                Readout(
                    key, label, facts[key], "digits, in its worst coefficient", unmeasured, show=tenths, rounding=True
                )
                for key, label in (("digits_qr", "QR"), ("digits_normal", "Normal equations"))
            ),
        ]

    @cached_property
    def _coefficients(self) -> Table:
        fit = self.regression
        reach = fit.critical_t * fit.standard_errors
        columns = [
            Column("name", "Coefficient"),
            Column("estimate", "Estimate", NOT_IDENTIFIABLE),
            Column("standard_error", "Standard error"),
            Column("low", "95% from"),
            Column("high", "to"),
            Column("blur", "√VIF" if fit.has_intercept else "√VIF, uncentred"),
        ]
        values = (
            fit.coefficients,
            fit.standard_errors,
            fit.coefficients - reach,
            fit.coefficients + reach,
            fit.inflation**0.5,
        )
        return table("Coefficients", columns, self.names, *(column.tolist() for column in values))

    @cached_property
    def _estimable(self) -> Table:
        columns = [
            Column("combination", "Combination of coefficients"),
            Column("estimate", "Estimate"),
            Column("standard_error", "Standard error"),
        ]
        keys = [column.key for column in columns]
        return Table("Still estimable", columns, [dict(zip(keys, row, strict=True)) for row in self.words.estimable])

    @cached_property
    def tables(self) -> dict[str, Table]:
        vif = self._facts["vif"]
        widths = [sum(column.term == term for column in self.matrix.columns) for term in vif]
        blurs = [math.pow(value, 1 / (2 * width)) for value, width in zip(vif.values(), widths, strict=True)]
        vif_columns = [
            Column("name", "Predictor"),
            Column("columns", "Columns"),
            Column("vif", "VIF"),
            Column("blur", "√VIF, per column"),
        ]
        indices, proportions = self.regression.belsley
        shares = [Column(f"share of {name}", name, show="{:.2f}".format) for name in self.names]
        return {
            "coefficients": self._coefficients,
            "estimable": self._estimable,
            "vif": table(
                "Variance inflation (generalised for several columns)",
                vif_columns,
                list(vif),
                widths,
                list(vif.values()),
                blurs,
            ),
            "belsley": table(
                "Condition indices and variance proportions",
                [Column("index", "Index"), *shares],
                indices,
                *proportions.T,
            ),
        }
