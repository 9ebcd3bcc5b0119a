import math
from dataclasses import replace
from decimal import Context, Decimal

import numpy as np
from markupsafe import Markup

from collinearity_lab.core.solvers import SOLVERS
from collinearity_lab.report import BROKE_DOWN, display
from collinearity_lab.report.numbers import brief, tenths
from collinearity_lab.ui import html, theme
from collinearity_lab.ui.charts import HERE, THEORY, Chart, Drawing, Layer, series
from collinearity_lab.ui.page import READOUTS, Content, Page, Pane
from collinearity_lab.views.precision.model import Precision

KAPPA_RANGE = (0.8, 1e9)
BREAKDOWN_ROW = -1.2
PRINTED_DIGITS = {"float64": 17, "float32": 9}  # enough to tell any two stored numbers apart
ERROR_DECADES = (-17, 9)

DIGITS = Chart(
    "digits",
    "Correct digits against κ(X)",
    "κ(X)",
    "correct digits",
    {
        "here": HERE,
        "once": THEORY.labelled("error ε·κ"),
        "twice": Layer("line", theme.MUTED, "error ε·κ²", weight=3, dash="dotted"),
    }
    | {
        name: replace(series(index, "marks", solver.label), weight=2 if index else 7)
        for index, (name, solver) in enumerate(SOLVERS.items())
    },
    x_log=True,
    y_ticks={BREAKDOWN_ROW: "broke"} | {digits: str(digits) for digits in range(0, 17, 4)},
    width=1.1,
)
ANSWERS = Pane("answers", "β̂₁, digit by digit")
NUDGE = Pane("nudge", "Nudge y, and see what moves", ("nudge", "direction"))


def draw(result: Precision, pinned: None) -> Content:
    return {
        DIGITS: _digits(result),
        ANSWERS: _answers(result),
        READOUTS: html.readouts(result.headlines),
        NUDGE: html.readouts(result.movements),
    }


def _digits(result: Precision) -> Drawing:
    most = -math.log10(result.epsilon)
    kappas = np.append(result.curve.kappas, result.accuracy.kappa).clip(max=KAPPA_RANGE[1] / 1.5)
    layers = {"once": ([1, 10**most], [most, 0]), "twice": ([1, 10 ** (most / 2)], [most, 0])}
    for name in SOLVERS:
        digits = np.append(result.curve.digits[name], result.digits[name])
        layers[name] = (kappas.tolist(), np.nan_to_num(digits, nan=BREAKDOWN_ROW).tolist())
    ends = [
        f"{solver.label} from {display(digits[0], BROKE_DOWN, tenths)} to {display(digits[-1], BROKE_DOWN, tenths)}"
        for solver, digits in zip(SOLVERS.values(), result.curve.digits.values(), strict=True)
    ]
    note = "κ is infinite, and is drawn at the right edge." if math.isinf(result.accuracy.kappa) else ""
    drawing = Drawing(KAPPA_RANGE, (-2, 16.8), layers, f"Correct digits as κ grows: {'; '.join(ends)}.", note)
    return drawing.with_upright("here", kappas[-1])


def _answers(result: Precision) -> Markup:
    exact = result.accuracy.exact
    context = Context(prec=PRINTED_DIGITS[result.settings.dtype])
    truth = context.divide(exact[1].numerator, exact[1].denominator) if exact else None
    rows = [("Exact", _printed(truth, context.prec, truth) if truth is not None else "no single solution", "")]
    for name, solver in SOLVERS.items():
        value = float(result.accuracy.computed[name][1])
        if math.isnan(value) or truth is None:
            rows.append((solver.label, BROKE_DOWN, ""))
        else:
            text = _printed(Decimal(value), context.prec, truth)
            rows.append((solver.label, *_split_at_error(text, abs(Decimal(value) - truth))))
    errors = [(f"Rounding: {solver.label}", result.rounding_errors[name]) for name, solver in SOLVERS.items()]
    errors.append(("Sampling: any solver", result.sampling_error))
    colours = [*(series(index, "marks").colour for index in range(len(SOLVERS))), theme.BETA1]
    bars = [
        (label, _log_share(error), display(error, "—", brief), colour)
        for (label, error), colour in zip(errors, colours, strict=True)
    ]
    return html.macros("views/precision/panes.html").answers(rows, bars)


def _printed(value: Decimal, digits: int, exact: Decimal) -> str:
    """With the same decimal places as the exact value, so that the digits line up."""
    return f"{value:.{max(digits - 1 - max(exact.adjusted(), -3), 0)}f}".replace("-", "−")


def _split_at_error(text: str, error: Decimal) -> tuple[str, str]:
    """The digits worth more than the error, and the rest. So 1.4999 for 1.5000 counts as nearly right."""
    place = len(text.partition(".")[0].lstrip("−")) - 1
    for index, letter in enumerate(text):
        if letter.isdigit():
            if 2 * error > Decimal(10) ** place:
                return text[:index], text[index:]
            place -= 1
    return text, ""


def _log_share(error: float) -> float:
    low, high = ERROR_DECADES
    return min(max((math.log10(error) - low) / (high - low), 0), 1) if error > 0 else 0


PAGE = Page(
    lead_controls=("rho",),
    controls=("dtype", "sigma", "n", "seed"),
    rows=((DIGITS, ANSWERS), (READOUTS,), (NUDGE,)),
    lead=DIGITS,
    draw=draw,
)
