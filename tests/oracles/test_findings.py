"""The figures in the data view's findings, which `diagnose` also reports."""

from math import sqrt
from types import SimpleNamespace

import numpy as np
import pytest

from collinearity_lab import diagnose
from tests.oracles.checks.texts import check_text
from tests.oracles.maths.regression import Regression, path_of

MODELS = {
    "longley": ("employed", ["gnp_deflator", "gnp", "unemployed", "armed_forces", "population", "year"]),
    "macro": ("realcons", ["realgdp", "realdpi", "cpi", "unemp"]),
    "penguins": ("body_mass_g", ["species", "flipper_length_mm", "bill_depth_mm"]),
}


@pytest.mark.parametrize("dataset", MODELS)
def test_findings(dataset):
    response, predictors = MODELS[dataset]
    options = {"response": response, "predictors": predictors, "categorical": None, "degree": 1, "intercept": True}
    model = Regression(SimpleNamespace(dataset=dataset, **options))
    worst, others, joint, fitted = diagnose(path_of(dataset), response, predictors).findings
    blurs = model.worst_first()

    check_text(worst, [blurs.index[0], blurs.iloc[0]])
    check_text(others, [*(f"{name} (" for name in blurs.index[1:]), *blurs.iloc[1:]])
    check_text(joint, one_sd_more(model, next(name for name in blurs.index if name in predictors)))
    check_text(fitted, [sqrt(np.mean(model.fit.get_prediction().se_mean ** 2))])


def one_sd_more(model, name):
    """Each column follows by its own regression on this one. That move is a contrast, which statsmodels can test."""
    sd = model.X[name].std()
    joint = model.fit.t_test(model.X.cov()[name] / sd / model.lengths)
    return [name, joint.effect.item(), joint.sd.item(), model.estimates[name] * sd, model.standard_errors[name] * sd]
