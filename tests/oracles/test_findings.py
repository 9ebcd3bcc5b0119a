"""`diagnose` reports the same findings as the data view."""

from types import SimpleNamespace

import pytest

from collinearity_lab import diagnose
from tests.oracles.checks.texts import check_text
from tests.oracles.data_panes import findings, most_entangled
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
    worst, *details = diagnose(path_of(dataset), response, predictors).findings
    check_text(worst, most_entangled(model))
    for text, quoted in zip(details, findings(model), strict=True):
        check_text(text, quoted)
