"""`python -m tests.reference_check FOLDER`: diagnose against NIST's certified values and R's figures.

FOLDER holds nist/ (the 11 linear sets as CSV, and certified.json) and real/ (three tables, and expected.json).
"""

import json
import math
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np

from collinearity_lab import diagnose


def worst_digits(found, certified):
    errors = [
        abs(Fraction(ours) - Fraction(theirs)) / (abs(Fraction(theirs)) or 1)
        for ours, theirs in zip(found.values(), certified, strict=True)
    ]
    return -math.log10(max(*errors, 1e-15))


def check_nist(folder):
    for name, certified in json.loads((folder / "certified.json").read_text()).items():
        found = diagnose(
            folder / f"{name}.csv", "y", degree=certified.get("degree") or 1, intercept=certified["intercept"]
        )
        coefficients = worst_digits(found.coefficients, certified["coefficients"])
        errors = worst_digits(found.standard_errors, certified["standard_errors"])
        print(f"{name:<10} {coefficients:4.1f} digits in coefficients, {errors:4.1f} in standard errors")
        yield coefficients >= 13 and errors >= 10


def check_against_r(folder):
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        found = diagnose(folder / expected["file"], expected["response"], expected["predictors"])
        pairs = [
            (list(found.coefficients.values()), expected["coefficients"]),
            (list(found.standard_errors.values()), expected["standard_errors"]),
            (list(found.vif.values()), [term["gvif"] for term in expected["vif"].values()]),
            (found.residual_se, expected["sigma"]),
            *(
                (getattr(found, key), expected[key])
                for key in ("r_squared", "kappa_raw", "condition_indices", "variance_proportions")
            ),
        ]
        worst = max(np.abs(np.divide(ours, theirs) - 1).max() for ours, theirs in pairs)
        print(f"{name:<10} differs from R by at most {worst:.1e}")
        yield worst < 1e-9


if __name__ == "__main__":
    root = Path(sys.argv[1])
    outcomes = [*check_nist(root / "nist"), *check_against_r(root / "real")]
    print(f"reference: {sum(outcomes)} passed, {len(outcomes) - sum(outcomes)} failed")
    sys.exit(not all(outcomes))
