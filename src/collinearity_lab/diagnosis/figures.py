"""A diagnosis as readouts and tables."""

from collections import Counter

from collinearity_lab.core.solvers import SOLVERS
from collinearity_lab.diagnosis.analysis import Analysis
from collinearity_lab.notation.equations import combination
from collinearity_lab.notation.numbers import counted, hundredths, number, tenths
from collinearity_lab.scene.readouts import BROKE_DOWN, NOT_IDENTIFIABLE, Readout
from collinearity_lab.scene.tables import Column, Table


def fit_readouts(analysis: Analysis) -> list[Readout]:
    ols, kappas = analysis.regression.ols, analysis.regression.kappas
    not_used = len(analysis.matrix.dropped) + len(analysis.matrix.table.skipped)
    return [
        Readout("rows_used", "Rows used", ols.rows, f"{not_used:,} not used"),
        Readout("rank", "Rank", ols.rank, f"of {counted(len(analysis.names), 'column')}"),
        Readout("r_squared", "R²", float(ols.r_squared), show=lambda value: number(value, 4)),
        Readout("residual_se", "Residual SE", float(ols.residual_se), f"{ols.df_residual:,} degrees of freedom"),
        Readout("kappa_raw", "κ, raw", kappas.raw, "changes with units and origin"),
        Readout("kappa_scaled", "κ, scaled", kappas.scaled, "changes with origin, not units"),
        Readout("kappa_centred", "κ, centred", kappas.centred, "ignores units and origin"),
    ]


def digits_readouts(analysis: Analysis) -> list[Readout]:
    beside, absent = "correct digits, at worst", BROKE_DOWN if analysis.regression.exact else "not measured"
    return [
        Readout(f"digits_{name}", SOLVERS[name].label, digits, beside, absent, show=tenths, shows_rounding=True)
        for name, digits in analysis.digits.items()
    ]


def coefficients_table(analysis: Analysis) -> Table:
    fit, (low, high) = analysis.regression, analysis.intervals
    columns = [
        Column("name", "Coefficient", analysis.names),
        Column("estimate", "Estimate", fit.coefficients, NOT_IDENTIFIABLE),
        Column("standard_error", "Standard error", fit.standard_errors),
        Column("low", "Lower 95%", low),
        Column("high", "Upper 95%", high),
        Column("blur", "√VIF" if fit.has_intercept else "√VIF, uncentred", fit.inflation**0.5),
    ]
    return Table("coefficients", "Coefficients", columns)


def estimable_table(analysis: Analysis) -> Table:
    """What stands in for the coefficients that are not identifiable."""
    ols, structure = analysis.regression.ols, analysis.regression.structure
    symbols, entangled = [f"β[{name}]" for name in analysis.names], structure.entangled
    places = [place for place, column in enumerate(structure.kept) if column in entangled]
    basis = structure.estimable_basis() if places else []
    names = [combination(zip(basis[place], symbols, strict=True)) for place in places]
    columns = [
        Column("combination", "Combination of coefficients", names),
        Column("estimate", "Estimate", ols.coefficients[places]),
        Column("standard_error", "Standard error", ols.standard_errors[places]),
    ]
    return Table("estimable", "Still estimable", columns)


def vif_table(analysis: Analysis) -> Table:
    vif, widths = analysis.vif, Counter(column.term for column in analysis.matrix.columns)
    columns = [
        Column("name", "Predictor", list(vif)),
        Column("columns", "Columns", [widths[term] for term in vif]),
        Column("vif", "VIF", list(vif.values())),
        Column("blur", "√VIF, per column", [value ** (1 / (2 * widths[term])) for term, value in vif.items()]),
    ]
    note = (
        "√VIF is how many times wider collinearity makes an interval. A category or a polynomial has several columns: "
        "they share one generalised VIF, and the last figure is the typical widening for each."
    )
    return Table("vif", "Variance inflation (generalised for several columns)", columns, note)


def belsley_table(analysis: Analysis) -> Table:
    indices, proportions = analysis.regression.belsley
    shares = [
        Column(f"share of {name}", name, values, show=hundredths, is_shaded=True)
        for name, values in zip(analysis.names, proportions.T, strict=True)
    ]
    index = Column("index", "Index", indices, show=lambda value: number(value, 3))
    note = (
        "A row with a large condition index is a combination of columns that hardly varies. Its cells give the share "
        "of each coefficient's variance that it causes, so the columns that are dark together in it are entangled."
    )
    return Table("belsley", "Condition indices and variance proportions", [index, *shares], note)


def correlations_table(analysis: Analysis) -> Table:
    names = analysis.names[analysis.regression.first_slope :]
    pairs = [
        Column(f"with {name}", name, values, show=hundredths, is_shaded=True)
        for name, values in zip(names, analysis.regression.correlations, strict=True)
    ]
    note = "Pairs only: a dependency among three or more columns can hide here."
    return Table("correlations", "Correlations", [Column("name", "Column", names), *pairs], note)
