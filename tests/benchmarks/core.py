"""The Python interface against NumPy and statsmodels."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.api as sm
from statsmodels.stats.outliers_influence import variance_inflation_factor

from collinearity_lab import diagnose, simulate
from tests.benchmarks.measure import heading, median_ms, ratio


def draw(rho, n, refits):
    z1, z2, noise = np.random.default_rng(1).standard_normal((3, refits, n))
    data = np.empty((refits, n, 4))
    data[..., 0], data[..., 1], data[..., 2] = 1, z1, rho * z1 + np.sqrt(1 - rho**2) * z2
    data[..., 3] = 0.5 + 1.5 * z1 - data[..., 2] + 1.5 * noise
    return data


def batched_numpy(rho, n, refits):
    triangle = np.linalg.qr(draw(rho, n, refits), mode="r")
    return np.linalg.solve(triangle[:, :3, :3], triangle[:, :3, 3:])


def statsmodels_loop(rho, n, refits):
    return [sm.OLS(data[:, 3], data[:, :3]).fit().params for data in draw(rho, n, refits)]


def statsmodels_diagnosis(frame):
    X = sm.add_constant(frame.drop(columns="y")).to_numpy()
    fit = sm.OLS(frame["y"].to_numpy(), X).fit()
    return fit.params, fit.bse, [variance_inflation_factor(X, column) for column in range(1, X.shape[1])]


def compare_simulation(label, baseline, n, refits, target, new_seed=False):
    def ours(repeat):
        return simulate(rho=0.9 + repeat / 100, n=n, refits=refits, seed=2 + repeat if new_seed else 1).coefficients

    ours(-1)
    ratio(label, median_ms(ours), median_ms(lambda repeat: baseline(0.9 + repeat / 100, n, refits)), target)


def compare_diagnosis(rows, predictors, folder=None):
    random = np.random.default_rng(1)
    values = random.standard_normal((rows, predictors + 1)) + random.standard_normal((rows, 1))
    frame = pd.DataFrame(values, columns=["y", *(f"x{index}" for index in range(predictors))])
    if folder:
        frame.to_csv(source := folder / "table.csv", index=False, float_format="%.6g")
    ours = median_ms(lambda _: diagnose(source if folder else frame, "y").to_dict(), 3)
    baseline = median_ms(lambda _: statsmodels_diagnosis(pd.read_csv(source) if folder else frame), 3)
    ratio(f"{rows:,} × {predictors}, from a {'CSV file' if folder else 'DataFrame'}", ours, baseline, 2)


def compare_untidy_file(rows, folder):
    """As a spreadsheet in much of Europe saves it: with decimal commas, gaps, a category and a name for each row."""
    random = np.random.default_rng(2)
    values = random.standard_normal((rows, 19)) + random.standard_normal((rows, 1))
    values[random.random(values.shape) < 0.005] = np.nan
    frame = pd.DataFrame(values, columns=["y", *(f"x{index}" for index in range(18))])
    frame = frame.assign(region=random.choice(["Nord", "Süd", "West"], rows), name=[f"P-{row}" for row in range(rows)])
    frame.to_csv(source := folder / "untidy.csv", index=False, sep=";", decimal=",", float_format="%.6g")

    def baseline(_):
        complete = pd.read_csv(source, sep=";", decimal=",").drop(columns="name").dropna()
        return statsmodels_diagnosis(pd.get_dummies(complete, drop_first=True, dtype=float))

    ours = median_ms(lambda _: diagnose(source, "y").to_dict(), 5)
    ratio(f"{rows:,} × 20, with text, gaps, decimal commas", ours, median_ms(baseline, 5), 2)


def run():
    heading("simulate after a change of ρ, against drawing and one batched numpy.linalg.qr")
    for n, refits in ((120, 200), (100, 1000), (1000, 2000), (17, 7300), (6100, 90)):
        compare_simulation(f"n × refits = {n:,} × {refits:,}", batched_numpy, n, refits, 2)
    compare_simulation("120 × 200, against a statsmodels loop", statsmodels_loop, 120, 200, 20)
    compare_simulation("1,000 × 2,000 with a new seed", batched_numpy, 1000, 2000, 1, new_seed=True)

    heading("diagnose, against statsmodels' OLS and its VIFs")
    compare_diagnosis(10_000, 20)
    compare_diagnosis(100_000, 20)
    with tempfile.TemporaryDirectory() as folder:
        compare_diagnosis(10_000, 20, Path(folder))
        compare_diagnosis(43_000, 23, Path(folder))
        compare_untidy_file(10_000, Path(folder))
        compare_untidy_file(50_000, Path(folder))
