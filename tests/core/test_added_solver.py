"""A solver is one function and one row of SOLVERS, even if it iterates. It is added in a process of its own."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from collinearity_lab import run, simulate


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    table = tmp_path_factory.mktemp("solver") / "table.csv"
    np.savetxt(table, np.random.default_rng(1).normal(size=(30, 3)), delimiter=",", header="y,a,b", comments="")
    script = Path(__file__).with_name("added_solver.py")
    return json.loads(subprocess.check_output([sys.executable, "-W", "error::RuntimeWarning", script, table]))


def test_it_is_a_choice_and_simulates_as_qr_does(seen):
    assert "cg" in seen["choices"]
    assert seen["coefficients"] == pytest.approx(simulate(refits=20).coefficients)


@pytest.mark.parametrize("view", ["sampling", "sweep"])
def test_the_views_that_refit_use_it(seen, view):
    with_qr = run(view, refits=20).to_dict()["readouts"]
    with_qr.pop("digits", None)  # the solver's own
    assert seen[view]["settings"]["solver"] == "cg"
    assert {key: seen[view]["readouts"][key] for key in with_qr} == pytest.approx(with_qr)


def test_the_precision_view_measures_and_draws_it(seen):
    tables = seen["precision"]["tables"]
    beta1 = {row["solver"]: row["beta1"] for row in tables["solvers"]}
    assert seen["precision"]["readouts"]["digits_cg"] > 10
    assert tables["digits"][0]["digits_cg"] > 10
    assert beta1["cg"] == pytest.approx(beta1["qr"])
    assert seen["dots"]["Conjugate gradients"] == seen["dots"]["QR"] > 0


def test_the_data_view_and_diagnose_measure_it(seen):
    assert seen["data"]["readouts"]["digits_cg"] > 3
    assert seen["diagnosis"]["digits_cg"] > 10
    assert seen["attributes"] == [seen["diagnosis"]["digits_cg"]] * 2


def test_a_fit_that_has_not_converged_counts_as_failed(seen):
    unconverged = seen["unconverged"]
    assert unconverged["failed_refits"] == unconverged["sampling"]["readouts"]["failed_refits"] == 20
    assert unconverged["sampling"]["readouts"]["beta1"] is None
    assert unconverged["sweep"]["readouts"] != seen["sweep"]["readouts"]
    for readouts in (seen["precision"]["readouts"], seen["data"]["readouts"], seen["diagnosis"]):
        assert readouts["digits_hasty"] is None
