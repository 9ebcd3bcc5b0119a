"""The diagnosis of each built-in dataset, and of uploaded files. Its panes are in data_panes.py."""

from math import inf, nan, sqrt

import numpy as np
from numpy.linalg import norm

from tests.oracles.checks.items import offers
from tests.oracles.checks.layers import NOTHING, beyond_axes, crosshair, points
from tests.oracles.checks.texts import FIGURE
from tests.oracles.checks.values import Between
from tests.oracles.data_panes import cloud_pair, most_entangled, moved_table, panes, preview_table
from tests.oracles.expected import Chart, Expected
from tests.oracles.maths import draws, rounding, uploads
from tests.oracles.maths.dependencies import in_words, unit_length
from tests.oracles.maths.regression import MAX_EXACT_RANK, Regression

CASES = {
    "longley": {},
    "macro": {"dataset": "macro", "seed": 4},
    "penguins": {"dataset": "penguins"},
    "other response, chosen cloud": {"response": "gnp", "cloud_x": "(Intercept)", "cloud_y": "unemployed"},
    "squares": {"predictors": ["unemployed", "gnp"], "degree": 2},
    "no intercept": {"dataset": "penguins", "predictors": ["species", "sex", "bill_length_mm"], "intercept": False},
    "an exact dependency": {"dataset": "macro", "predictors": ["quarter", "unemp"], "degree": 4},
    "no cloud": {"dataset": "macro", "predictors": ["quarter"], "degree": 4},
    "many levels, lost rank": {"dataset": "macro", "predictors": ["year", "unemp"], "categorical": ["year"]},
    "one predictor fewer": {
        "predictors": ["year", "unemployed", "population"],
        "pin": {"predictors": ["gnp", "year", "unemployed", "population"]},
    },
    "a swap that loses rows": {
        "dataset": "penguins",
        "predictors": ["sex", "bill_length_mm", "flipper_length_mm"],
        "pin": {"dataset": "penguins", "predictors": ["flipper_length_mm", "bill_depth_mm"]},
    },
    "an uploaded file": {"dataset": "upload", "upload": uploads.CSV},
    "an uploaded workbook": {"dataset": "upload", "upload": uploads.WORKBOOK, "sheet": "survey"},
    "a question": {"dataset": "upload", "upload": uploads.WITH_A_CODE},
}

RESAMPLES = 200


def expected(settings):
    if getattr(settings, "upload", None) is uploads.WITH_A_CODE:
        return asked_about_a_code(settings)
    model, compared = Regression(settings), None
    if hasattr(settings, "pin"):
        before = Regression(settings.pin).y.index
        shared = before.intersection(model.y.index)
        set_aside = len(before.symmetric_difference(model.y.index))
        compared = Regression(settings.pin, shared), Regression(settings, shared), set_aside
    return Expected(
        sentence=sentence(model),
        readouts={
            "rows_used": len(model.y),
            "rank": model.reduced.shape[1],
            "r_squared": model.fit.rsquared,
            "residual_se": sqrt(model.fit.mse_resid),
            "digits_qr": digits(model, "qr"),
            "digits_normal": digits(model, "normal"),
            "digits_svd": digits(model, "svd"),
            **kappas(model),
        },
        beside={"rows_used": [model.rows_dropped], "rank": [model.X.shape[1]], "residual_se": [model.fit.df_resid]},
        tables={
            "coefficients": coefficients(model),
            "estimable": estimable(model),
            "vif": vif_table(model),
            "belsley": belsley(model),
            "correlations": correlations(model),
            "preview": preview_table(model),
            **({"moved": moved_table(*compared[:2])} if compared else {}),
        },
        charts={"cloud": cloud(model, settings)},
        panes=panes(model, compared, settings),
    )


def asked_about_a_code(settings):
    model = Regression(settings)
    others = model.frame.age.drop(11)
    shown = panes(model, None, settings)
    ways = offers(("-999 means missing", "missing", "-999"), ("-999 is a real value", "numeric", "age"))
    return Expected(
        sentence=["trees.csv: row 13, column 'age': -999 may be a code", others.min(), others.max()],
        readouts={},
        beside={},
        tables={"preview": preview_table(model)},
        charts={},
        panes={name: shown[name] for name in ("file", "pickers", "preview")} | {"questions": [ways]},
    )


def sentence(model):
    if model.entangled:
        [equation] = model.equations()
        cause = equation if len(FIGURE.findall(equation)) <= 2 else "is a combination of other columns"
        return [cause, *model.entangled, "not identifiable"]
    return most_entangled(model)


def kappas(model):
    if model.entangled:
        return {"kappa_raw": inf, "kappa_scaled": inf, "kappa_centred": inf}
    return {
        "kappa_raw": np.linalg.cond(model.X),
        "kappa_scaled": np.linalg.cond(unit_length(model.X)),
        "kappa_centred": sqrt(np.linalg.cond(model.X.iloc[:, 1:].corr())) if model.has_intercept else nan,
    }


def digits(model, solver):
    """Of the worst coefficient. On columns of one length they share one error, so that is the smallest one."""
    if model.reduced.shape[1] > MAX_EXACT_RANK:
        return nan
    scaled = model.fit.params
    error = rounding.typical_error(unit_length(model.reduced), model.y, solver)
    error *= norm(scaled) / scaled.abs().min()
    if solver == "svd":  # unlike the other two, it mixes the columns, and so feels their units
        error = max(error, np.finfo(float).eps * np.linalg.cond(model.reduced))
    return rounding.digits_kept(error)


def coefficients(model):
    intervals = model.fit.conf_int()
    values = {
        "estimate": model.estimates,
        "standard_error": model.standard_errors,
        "low": intervals[0] / model.lengths,
        "high": intervals[1] / model.lengths,
    }
    columns = {key: list(model.where_identifiable(column)) for key, column in values.items()}
    return columns | {"name": list(model.X), "blur": list(model.blurs)}


def estimable(model):
    """Once the dependent columns are dropped, each entangled coefficient that is left estimates a combination."""
    recipes = dict(zip(model.reduced, model.dependencies.recipes, strict=True))
    names = [name for name in model.reduced if name in model.entangled]
    return {
        "combination": [in_words(recipes[name], [f"β[{column}]" for column in model.X]) for name in names],
        "estimate": list(model.estimates[names]),
        "standard_error": list(model.standard_errors[names]),
    }


def vif_table(model):
    terms = model.terms if model.has_intercept else {}
    widths = np.array([columns.shape[1] for columns in terms.values()])
    vifs = np.array([model.generalised_vif(term) for term in terms])
    return {"name": list(terms), "columns": widths, "vif": vifs, "blur": vifs ** (0.5 / widths)}


def belsley(model):
    """For at most one dependency. Its index is infinite, and it takes all the variance of the columns in it."""
    _, singular, vectors = np.linalg.svd(unit_length(model.X), full_matrices=False)
    indices = singular[0] / singular
    variances = (vectors * indices[:, None]) ** 2
    if model.entangled:
        entangled = model.X.columns.isin(model.entangled)
        variances[:, entangled] = 0
        indices[-1], variances[-1] = inf, entangled
    # Equal indices have no vectors of their own, so any split of the variance between them is right.
    tied = np.isclose(indices, indices[:, None], rtol=1e-9).sum(axis=1) > 1
    shares = np.where(tied[:, None], Between(0, 1), variances / variances.sum(axis=0))
    return {"index": indices} | {f"share of {name}": column for name, column in zip(model.X, shares.T, strict=True)}


def correlations(model):
    matrix = model.X[model.slopes].corr()
    return {"name": model.slopes} | {f"with {name}": list(matrix[name]) for name in model.slopes}


def cloud(model, settings):
    if (pair := cloud_pair(model, settings)) is None:
        why = ["needs two identifiable coefficients", "below 10¹²"]
        return Chart({"zero": NOTHING, "resamples": NOTHING, "estimate": NOTHING}, alt=why, note=why)
    across, up = pair
    x, y = bootstrap(model, settings.seed).T[model.reduced.columns.get_indexer([across, up])]
    lost = [RESAMPLES - len(x), "dependent columns"] if len(x) < RESAMPLES else []
    return Chart(
        {"zero": crosshair(0, 0), "resamples": points(x, y), "estimate": points(*model.estimates[[across, up]])},
        alt=[f"{across} and {up}", RESAMPLES, np.corrcoef(x, y)[0, 1]],
        note=lambda chart: beyond_axes(chart, x, y) + lost,
        labels={"x axis": across, "y axis": up},
    )


def bootstrap(model, seed):
    """One row of coefficients for each resample that keeps its rank."""
    random = draws.generator(seed, 3)
    X, y, refits = unit_length(model.reduced.to_numpy()), model.y.to_numpy(), []
    for _ in range(RESAMPLES):
        rows = random.integers(len(y), size=len(y))
        scaled, _, rank, _ = np.linalg.lstsq(X[rows], y[rows])
        if rank == X.shape[1]:
            refits.append(scaled)
    return np.array(refits) / model.lengths.to_numpy()
