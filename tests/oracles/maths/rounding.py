"""How many digits a solver should keep. Processors round differently, so this is only an order of magnitude."""

from math import log10

import numpy as np

from tests.oracles.checks.values import Between

UNLUCKY = 1.5  # digits


def typical_error(X, y, solver, dtype="float64"):
    """Relative to ‖β̂‖: eps·κ for QR and the SVD, eps·κ² for the normal equations. A residual adds a κ² term to all."""
    beta = np.linalg.lstsq(X, y)[0]
    kappa = np.linalg.cond(X)
    # The residual's SD, not its length: rounding errors do not line up with it, so they mostly cancel.
    residual = np.std(y - X @ beta) / (np.linalg.norm(X, 2) * np.linalg.norm(beta))
    return float(np.finfo(dtype).eps) * (kappa ** (2 if solver == "normal" else 1) + kappa**2 * residual)


def digits_kept(error, dtype="float64"):
    """A solver may break down only where next to no digits would be left.

    Errors can cancel by chance, so one figure has no ceiling but the arithmetic's. test_rounding.py holds it tighter.
    """
    most, typical = -log10(np.finfo(dtype).eps / 2), max(-log10(error), 0)
    return Between(max(typical - UNLUCKY, 0), most, or_nan=typical < UNLUCKY)
