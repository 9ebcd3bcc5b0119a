"""All that the view says."""

import math

from collinearity_lab.core.solvers import SOLVERS
from collinearity_lab.notation.numbers import brief, listed, tenths
from collinearity_lab.scene.charts import Caption
from collinearity_lab.scene.readouts import BROKE_DOWN, NOT_IDENTIFIABLE, Readout, display
from collinearity_lab.scene.tables import Column, Table
from collinearity_lab.views.precision.compute import Curve, Precision

SOLVER_LABELS = {name: solver.label for name, solver in SOLVERS.items()}

DIGITS = Caption(
    "Correct digits against κ",
    "condition number κ",
    "correct digits",
    {"here": "present ρ", "once": "an error of eps·κ", "twice": "an error of eps·κ²"} | SOLVER_LABELS,
)
BREAKDOWN_TICK = "failed"
INFINITE_KAPPA = "κ is infinite, and is drawn at the right edge."
ANSWERS = "β̂₁, digit by digit"
ANSWERS_ALT = "Each solver's estimate, with its wrong digits underlined"
ANSWERS_HELP = "“Exact” fits the same rows with no rounding. Underlined digits are lost in the solver's rounding error."
EXACT = "Exact"
NO_SOLUTION = "no single solution"
ERRORS = "Errors in β̂₁, on one log scale"
ROUNDING_ERROR = "Rounding: {solver}"
SAMPLING_ERROR = "Sampling: any solver"
NUDGE = "Nudge y, and see what moves"
NUDGE_HELP = (
    "β̂ is all the coefficients, and ŷ is all the fitted values. θ is the angle between y and ŷ, so cos θ is larger "
    "when the fit is closer."
)


def sentence(result: Precision) -> str:
    if result.accuracy.exact is None:
        return "The stored columns are exactly dependent: there is no single solution, and every solver breaks down."
    broken = [SOLVER_LABELS[name] for name, digits in result.digits.items() if math.isnan(digits)]
    kept = {SOLVER_LABELS[name]: round(digits, 1) for name, digits in result.digits.items() if not math.isnan(digits)}
    if not kept:
        return f"{listed(broken)} broke down here: rounding leaves no answer at all."
    best, worst = max(kept, key=kept.__getitem__), min(kept, key=kept.__getitem__)
    if broken:
        return f"{listed(broken)} broke down here, while {best} kept {tenths(kept[best])} correct digits."
    if best == worst:
        return f"Rounding leaves {tenths(kept[best])} correct digits here, whichever solver you choose."
    return f"Rounding leaves {tenths(kept[best])} correct digits with {best}, and {tenths(kept[worst])} with {worst}."


def about_eps(result: Precision) -> str:
    return f"eps, {brief(result.eps)}, is the relative precision of a stored number."


def headlines(result: Precision) -> list[Readout]:
    kappa, eps = result.accuracy.kappa, result.eps
    return [
        Readout("kappa", "κ, raw", kappa, f"eps·κ = {brief(eps * kappa)}"),
        Readout("kappa_gram", "κ², which is κ of XᵀX", kappa**2, f"eps·κ² = {brief(eps * kappa**2)}"),
        *(_digits(name, digits) for name, digits in result.digits.items()),
        Readout("sampling_error", "SD of β̂₁", result.sampling_error, "sampling error", NOT_IDENTIFIABLE),
    ]


def _digits(solver: str, digits: float) -> Readout:
    label, beside = SOLVER_LABELS[solver], "" if math.isnan(digits) else "correct digits"
    return Readout(f"digits_{solver}", label, digits, beside, BROKE_DOWN, show=tenths, shows_rounding=True)


def movements(result: Precision) -> list[Readout]:
    moved = result.perturbation
    return [
        Readout(key, label, value, "many β̂ fit equally well" if math.isnan(value) else beside)
        for key, label, value, beside in (
            ("moved_beta", "β̂ moves by", moved.coefficients, "of its size"),
            ("bound_beta", "Limit for β̂", moved.coefficients_bound, "κ · nudge / cos θ"),
            ("moved_fitted", "ŷ moves by", moved.fitted, "of its size"),
            ("bound_fitted", "Limit for ŷ", moved.fitted_bound, "nudge / cos θ"),
        )
    ]


def digits_table(curve: Curve) -> Table:
    by_solver = [
        Column(f"digits_{name}", SOLVER_LABELS[name], digits, BROKE_DOWN, tenths)
        for name, digits in curve.digits.items()
    ]
    return Table("digits", "Correct digits against κ", [Column("kappa", "κ", curve.kappas), *by_solver])


def solvers_table(result: Precision) -> Table:
    columns = [
        Column("solver", "Solver", list(SOLVERS)),
        Column("beta1", "β̂₁", [answer[1] for answer in result.accuracy.computed.values()], BROKE_DOWN, repr),
        Column("rounding_error", "Rounding error", list(result.rounding_errors.values())),
    ]
    return Table("solvers", "Each solver's β̂₁", columns)


def digits_alt(curve: Curve) -> str:
    ends = []
    for name, digits in curve.digits.items():
        first, last = (display(value, BROKE_DOWN, tenths) for value in (digits[0], digits[-1]))
        ends.append(f"{SOLVER_LABELS[name]} from {first} to {last}")
    return f"Correct digits as κ grows: {'; '.join(ends)}."
