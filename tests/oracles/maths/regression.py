"""A regression on a built-in dataset or an upload, read by pandas and fitted by statsmodels."""

from importlib import resources
from math import inf, nan

import numpy as np
import pandas as pd
from numpy.linalg import det, norm
from statsmodels.regression.linear_model import OLS

from tests.oracles.maths import uploads
from tests.oracles.maths.dependencies import Dependencies, unit_length

RESPONSES = {"longley": "employed", "macro": "realcons", "penguins": "body_mass_g", "upload": "y"}
MACRO_PREDICTORS = ["realgdp", "realdpi", "cpi", "pop", "tbilrate", "infl", "realint"]
INTERCEPT = "(Intercept)"
MAX_EXACT_RANK = 50  # above it the lab has no exact solution


def path_of(dataset):
    """Searched for, so that it does not matter which part of the package keeps the files."""
    return next(resources.files("collinearity_lab").rglob(f"{dataset}.csv"))


def read(settings, **options):
    if settings.dataset == "upload":
        return uploads.read(settings.upload, settings.sheet, **options)
    return pd.read_csv(path_of(settings.dataset), **options)


class Regression:
    """Series are indexed by column name. `fit` leaves out the dependent columns, and scales the rest to length 1."""

    def __init__(self, settings, only_rows=None):
        self.file = settings.upload if settings.dataset == "upload" else None
        self.sheets = uploads.sheet_names(self.file) if self.file else []
        self.frame = frame = read(settings)
        self.categorical = settings.categorical or ()
        self.response = settings.response or RESPONSES[settings.dataset]
        usual = MACRO_PREDICTORS if settings.dataset == "macro" else list(frame.columns.drop(self.response))
        self.predictors = list(settings.predictors or usual)
        rows = frame[[self.response, *self.predictors]].dropna()
        rows = rows if only_rows is None else rows.loc[only_rows]
        self.rows_dropped, self.y = len(frame) - len(rows), rows[self.response]

        self.has_intercept = settings.intercept
        self.terms = terms(rows[self.predictors], settings)
        self.X = pd.concat(self.terms.values(), axis=1)
        if self.has_intercept:
            self.X.insert(0, INTERCEPT, 1.0)
        self.dependencies = Dependencies(self.X.to_numpy())
        self.entangled = list(self.X.columns[self.dependencies.entangled])
        self.identifiable = list(self.X.columns.drop(self.entangled))
        self.slopes = [name for name in self.X if name != INTERCEPT]
        self.reduced = self.X.iloc[:, self.dependencies.kept]

        self.lengths = np.sqrt((self.reduced**2).sum())
        self.fit = OLS(self.y, self.reduced / self.lengths, hasconst=None).fit()
        self.estimates, self.standard_errors = self.fit.params / self.lengths, self.fit.bse / self.lengths
        self.blurs = np.sqrt(pd.Series({name: self._vif(name) for name in self.X}))

    def equations(self):
        return self.dependencies.equations(["" if name == INTERCEPT else name for name in self.X])

    def where_identifiable(self, values):
        return values.reindex(self.X.columns).mask(self.X.columns.isin(self.entangled))

    def _on_the_others(self, name):
        columns = self._slopes()
        return OLS(columns[name], columns.drop(columns=name), hasconst=False).fit()

    def _vif(self, name):
        if name == INTERCEPT:
            return nan
        return inf if name in self.entangled else 1 / self._on_the_others(name).ssr  # its total sum of squares is 1

    def _slopes(self):
        """Centring them takes the place of the intercept."""
        columns = self.reduced.drop(columns=INTERCEPT, errors="ignore")
        return unit_length(columns - columns.mean() if self.has_intercept else columns)

    def generalised_vif(self, term):
        """Fox and Monette's ratio of determinants of correlation matrices."""
        own, R = list(self.terms[term]), self._slopes().T @ self._slopes()
        if set(own) & set(self.entangled):
            return inf
        return det(R.loc[own, own]) * det(R.drop(index=own, columns=own)) / det(R)

    def worst_first(self):
        """The identifiable predictors' √VIF. Rounding keeps ties in the model's order."""
        roots = np.sqrt(pd.Series({term: self.generalised_vif(term) for term in self.terms}))
        return roots[np.isfinite(roots)].sort_values(ascending=False, kind="stable", key=lambda values: values.round(7))

    def closest_partner(self, term):
        """The predictor with the largest part in the regression of this one's orthonormal basis on the rest."""
        own = list(self.terms[term])
        rest = self._slopes().drop(columns=own)
        weights = np.linalg.lstsq(rest, np.linalg.qr(self._slopes()[own])[0])[0]
        groups = {other: rest.columns.isin(columns.columns) for other, columns in self.terms.items() if other != term}
        return max(groups, key=lambda other: norm(rest.to_numpy()[:, groups[other]] @ weights[groups[other]]))


def terms(predictors, settings):
    """Each predictor's columns: its powers, or an indicator for each level but the first."""
    columns, needs_reference = {}, settings.intercept
    for name, values in predictors.items():
        if name in (settings.categorical or ()) or not pd.api.types.is_numeric_dtype(values):
            indicators = pd.get_dummies(values, drop_first=needs_reference, dtype=float)
            columns[name] = indicators.add_prefix(f"{name}[").add_suffix("]")
            needs_reference = True  # a full set of levels adds up to an intercept
        else:
            powers = {f"{name}^{power}": values.astype(float) ** power for power in range(1, settings.degree + 1)}
            columns[name] = pd.DataFrame(powers).rename(columns={f"{name}^1": name})
    return columns
