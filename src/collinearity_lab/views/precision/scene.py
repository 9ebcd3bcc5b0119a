import math
from dataclasses import replace
from decimal import Context, Decimal

import numpy as np

from collinearity_lab.core.solvers import SOLVERS
from collinearity_lab.notation.numbers import brief
from collinearity_lab.scene import Scene, phrases, shapes, theme
from collinearity_lab.scene.charts import HERE, Chart, Drawing, Layer, series
from collinearity_lab.scene.dataset import Dataset
from collinearity_lab.scene.items import Bar, Bars, Cards, Digits, MarkedNumber, Paragraph
from collinearity_lab.scene.layout import READOUTS, Layout, Pane
from collinearity_lab.scene.readouts import BROKE_DOWN, display
from collinearity_lab.views import Pipeline
from collinearity_lab.views.precision import words
from collinearity_lab.views.precision.compute import Precision, compute
from collinearity_lab.views.precision.settings import PrecisionSettings

KAPPA_RANGE = (0.8, 1e9)
BREAKDOWN_ROW = -2.6
PRINTED_DIGITS = {"float64": 17, "float32": 9}  # enough to tell any two stored numbers apart
ERROR_DECADES = (-17, 9)

MARKS = {name: series(index, "marks") for index, name in enumerate(SOLVERS)}
MARKS["qr"] = replace(MARKS["qr"], weight=7)  # large enough to show from under the SVD's, which lie on top

DIGITS = Chart(
    "digits",
    words.DIGITS,
    {
        "here": HERE,
        "once": Layer("line", theme.INK, weight=1.1, reveals_truth=True),
        "twice": Layer("line", MARKS["normal"].colour, weight=2.5, reveals_truth=True),
        **MARKS,
    },
    x_log=True,
    y_ticks={BREAKDOWN_ROW: words.BREAKDOWN_TICK} | {digits: str(digits) for digits in range(0, 17, 4)},
    width=1.1,
)
ANSWERS = Pane("answers", words.ANSWERS)
NUDGE = Pane("nudge", words.NUDGE, ("nudge", "direction"))

LAYOUT = Layout(
    lead_controls=("rho",),
    controls=("dtype", "sigma", "n", "seed"),
    rows=((DIGITS, ANSWERS), (READOUTS,), (NUDGE,)),
    lead=DIGITS,
)


def scene(result: Precision, pinned: Precision | None) -> Scene:
    headlines, movements = words.headlines(result), words.movements(result)
    dataset = Dataset(result.accuracy.columns[1:-1], result.accuracy.columns[-1])
    return Scene(
        sentence=words.sentence(result),
        readouts=headlines + movements,
        tables=[words.digits_table(result.curve), words.solvers_table(result), dataset.table()],
        drawings={DIGITS: _digits(result)},
        panes={
            ANSWERS: [
                Digits(words.ANSWERS_ALT, _answers(result)),
                Paragraph(words.ANSWERS_HELP, "help"),
                Paragraph(words.ERRORS, "heading"),
                _errors(result),
            ],
            READOUTS: [Cards(headlines)],
            NUDGE: [Cards(movements), Paragraph(words.NUDGE_HELP, "help")],
        },
        refit_code=dataset.refit_code(),
    )


def _digits(result: Precision) -> Drawing:
    most = -math.log10(result.eps)
    kappas = np.append(result.curve.kappas, result.accuracy.kappa).clip(max=KAPPA_RANGE[1] / 1.5)
    layers: dict[str, shapes.Path] = {"once": ([1, 10**most], [most, 0]), "twice": ([1, 10 ** (most / 2)], [most, 0])}
    for name in SOLVERS:
        digits = np.append(result.curve.digits[name], result.digits[name])
        layers[name] = (kappas, np.nan_to_num(digits, nan=BREAKDOWN_ROW))
    note = phrases.note(words.about_eps(result), words.INFINITE_KAPPA if math.isinf(result.accuracy.kappa) else "")
    return Drawing(KAPPA_RANGE, (-3.6, 16.8), layers, words.digits_alt(result.curve), note).with_upright(
        "here", kappas[-1]
    )


def _answers(result: Precision) -> list[MarkedNumber]:
    labels, exact = words.SOLVER_LABELS, result.accuracy.exact
    if exact is None:
        broken = [MarkedNumber(label, BROKE_DOWN) for label in labels.values()]
        return [MarkedNumber(words.EXACT, words.NO_SOLUTION), *broken]
    digits = PRINTED_DIGITS[result.settings.dtype]
    right = Context(prec=digits).divide(exact[1].numerator, exact[1].denominator)
    places = max(digits - 1 - max(right.adjusted(), -3), 0)  # the same for all, so that the digits line up

    def marked(label: str, value: Decimal) -> MarkedNumber:
        if value.is_nan():
            return MarkedNumber(label, BROKE_DOWN)
        text = f"{value:.{places}f}".replace("-", "−")
        lost_from = _first_lost_digit(text, error=abs(value - right))
        return MarkedNumber(label, text[:lost_from], text[lost_from:])

    computed = [marked(labels[name], Decimal(float(answer[1]))) for name, answer in result.accuracy.computed.items()]
    return [marked(words.EXACT, right), *computed]


def _first_lost_digit(text: str, error: Decimal) -> int:
    """The place of the first digit that is worth less than the error. So 1.4999 for 1.5000 counts as nearly right."""
    power = len(text.partition(".")[0].lstrip("−")) - 1
    for place, letter in enumerate(text):
        if letter.isdigit():
            if 2 * error > Decimal(10) ** power:
                return place
            power -= 1
    return len(text)


def _errors(result: Precision) -> Bars:
    rounding = [
        _error_bar(words.ROUNDING_ERROR.format(solver=words.SOLVER_LABELS[name]), error, MARKS[name].colour)
        for name, error in result.rounding_errors.items()
    ]
    return Bars([*rounding, _error_bar(words.SAMPLING_ERROR, result.sampling_error, theme.BETA1)])


def _error_bar(label: str, error: float, colour: str) -> Bar:
    low, high = ERROR_DECADES
    share = min(max((math.log10(error) - low) / (high - low), 0), 1) if error > 0 else 0
    return Bar(label, share, display(error, "—", brief), colour)


PIPELINE = Pipeline(PrecisionSettings, compute, scene, LAYOUT)
