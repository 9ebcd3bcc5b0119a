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
    "Correct digits against κ(X)",
    "κ(X)",
    "correct digits",
    {"here": "present ρ", "once": "error ε·κ", "twice": "error ε·κ²"} | SOLVER_LABELS,
)
BREAKDOWN_TICK = "broke"
INFINITE_KAPPA = "κ is infinite, and is drawn at the right edge."
ANSWERS = "β̂₁, digit by digit"
ANSWERS_ALT = "Each solver's estimate, with its wrong digits underlined"
ANSWERS_HELP = "Underlined digits are lost in the solver's rounding error."
EXACT = "Exact"
NO_SOLUTION = "no single solution"
ERRORS = "Errors in β̂₁, on one log scale"
ROUNDING_ERROR = "Rounding: {solver}"
SAMPLING_ERROR = "Sampling: any solver"
NUDGE = "Nudge y, and see what moves"


def sentence(result: Precision) -> str:
    if result.accuracy.exact is None:
        return "The stored columns are exactly dependent: there is no single solution, and every solver breaks down."
    outcomes = listed([_outcome(SOLVER_LABELS[name], digits) for name, digits in result.digits.items()])
    start = f"Correct digits at κ = {brief(result.accuracy.kappa)}, in {result.settings.dtype}: {outcomes}."
    if result.settings.sigma == 0:
        return f"{start} With no noise, rounding is the only error."
    errors = [error for error in result.rounding_errors.values() if not math.isnan(error)]
    if not errors:
        return start
    return (
        f"{start} Rounding moves β̂₁ by up to about {brief(max(errors))}; "
        f"sampling moves it by about {brief(result.sampling_error)}, whatever the solver."
    )


def _outcome(solver: str, digits: float) -> str:
    return f"{solver} broke down" if math.isnan(digits) else f"{solver} kept {tenths(digits)}"


def headlines(result: Precision) -> list[Readout]:
    kappa, epsilon = result.accuracy.kappa, result.epsilon
    return [
        Readout("kappa", "κ(X), raw", kappa, f"ε·κ = {brief(epsilon * kappa)}"),
        Readout("kappa_gram", "κ(XᵀX)", kappa**2, f"ε·κ² = {brief(epsilon * kappa**2)}"),
        *(_digits(name, digits) for name, digits in result.digits.items()),
        Readout("sampling_error", "SD of β̂₁", result.sampling_error, "sampling error", NOT_IDENTIFIABLE),
    ]


def _digits(solver: str, digits: float) -> Readout:
    label, beside = SOLVER_LABELS[solver], "" if math.isnan(digits) else "correct digits"
    return Readout(f"digits_{solver}", label, digits, beside, BROKE_DOWN, show=tenths, shows_rounding=True)


def movements(result: Precision) -> list[Readout]:
    moved = result.perturbation
    return [
        Readout(key, label, value, "" if math.isnan(value) else beside, NOT_IDENTIFIABLE)
        for key, label, value, beside in (
            ("moved_beta", "The nudge moves β̂ by", moved.coefficients, "of its length"),
            ("bound_beta", "At most, for β̂", moved.coefficients_bound, "κ · nudge / cos θ"),
            ("moved_fitted", "It moves ŷ by", moved.fitted, "of its length"),
            ("bound_fitted", "At most, for ŷ", moved.fitted_bound, "nudge / cos θ"),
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
