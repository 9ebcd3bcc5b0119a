"""Adds a solver as a developer would, then prints as JSON where it turns up. test_added_solver.py runs this."""

import json
import sys

import numpy as np

from collinearity_lab.core.solvers import SOLVERS, Fits, Solver


def conjugate_gradients(batch, steps=60):
    X, y = batch[:-1], batch[-1]
    coefficients = np.zeros(X.shape[:2], batch.dtype)
    direction = gradient = np.vecdot(X, y)
    size = (gradient**2).sum(axis=0)
    small_enough = size * (100 * np.finfo(batch.dtype).eps) ** 2
    for _ in range(steps):
        is_moving = size > small_enough
        image = np.einsum("jdr,jd->dr", X, direction)
        length = np.where(is_moving, size / np.vecdot(image, image), 0)
        coefficients += length * direction
        gradient = gradient - length * np.vecdot(X, image)
        size, last_size = (gradient**2).sum(axis=0), size
        direction = gradient + np.where(is_moving, size / last_size, 0) * direction
    return Fits.of_iteration(batch, coefficients, converged=size <= small_enough)


def observe(table):
    # Only now, since the rest of the lab reads the solvers as it is imported.
    from collinearity_lab import diagnose, run, simulate
    from collinearity_lab.settings.shared import SolvedExperiment

    diagnosis, precision = diagnose(table, "y"), run("precision")
    [legend] = precision.figure("digits").legend
    return {
        "choices": SolvedExperiment.param.solver.objects,
        "coefficients": simulate(solver="cg", refits=20).coefficients.tolist(),
        "sampling": run("sampling", solver="cg", refits=20).to_dict(),
        "sweep": run("sweep", solver="cg", refits=20).to_dict(),
        "precision": precision.to_dict(),
        "dots": {item.label.value: len(item.renderers[0].data_source.data["x"]) for item in legend.items},
        "data": run("data", dataset="penguins").to_dict(),
        "diagnosis": diagnosis.to_dict(),
        "attributes": [diagnosis.digits_cg, diagnosis.digits["cg"]],
        "unconverged": {
            "failed_refits": simulate(solver="hasty", refits=20).failed_refits,
            "sampling": run("sampling", solver="hasty", refits=20).to_dict(),
            "sweep": run("sweep", solver="hasty", refits=20).to_dict(),
        },
    }


if __name__ == "__main__":
    SOLVERS["cg"] = Solver("Conjugate gradients", conjugate_gradients)
    SOLVERS["hasty"] = Solver("One step only", lambda batch: conjugate_gradients(batch, steps=1))
    print(json.dumps(observe(sys.argv[1])))
