"""What the view's buttons do."""

import math
from functools import partial
from typing import Any

from collinearity_lab.core import pair_theory
from collinearity_lab.core.designs import INTERCEPT
from collinearity_lab.scene.buttons import Button, Buttons
from collinearity_lab.scene.space import HALF_FLOOR, HALF_HEIGHT, Camera
from collinearity_lab.views.plane import words
from collinearity_lab.views.plane.settings import PlaneSettings

LEAST_Y_REACH = 10


def camera(settings: PlaneSettings) -> Camera:
    """The box holds the rows and the true plane at any ρ, so it stands still while ρ moves."""
    steepest = abs(settings.true_beta1) + abs(settings.true_beta2)
    needed = INTERCEPT + HALF_FLOOR * math.hypot(steepest, settings.sigma)
    return Camera(settings.turn, settings.tilt, max(math.ceil(needed), LEAST_Y_REACH))


def _draw(count: int, settings: PlaneSettings) -> dict[str, Any]:
    """Once all the refits are drawn, it goes round them again."""
    if settings.dots == settings.refits:
        return {"refit": (settings.refit + count) % settings.refits}
    drawn = min(settings.dots + count, settings.refits)
    return {"drawn": drawn, "refit": drawn - 1}


def _along_the_fence(settings: PlaneSettings) -> dict[str, Any]:
    """From its higher end and down its slope, so that the true plane is seen edge on."""
    sign = pair_theory.stable_sign(settings.population())
    rise = (settings.true_beta1 + sign * settings.true_beta2) / math.sqrt(2) * HALF_HEIGHT / camera(settings).y_reach
    towards_positive_x1 = 90 + 45 * sign
    return {"turn": towards_positive_x1 - (180 if rise < 0 else 0), "tilt": round(math.degrees(math.atan(abs(rise))))}


def _case(side: int, settings: PlaneSettings) -> dict[str, Any]:
    return {"case_x1": 1, "case_x2": side * pair_theory.stable_sign(settings.population())}


def _button(name: str, change: Any, **options: Any) -> Button:
    return Button(name, words.BUTTONS[name], change, **options)


DRAW = Buttons(
    words.DRAW_BUTTONS,
    [
        _button("draw-1", partial(_draw, 1), is_main=True),
        _button("draw-10", partial(_draw, 10)),
        _button("play", partial(_draw, 1), stop_label=words.PAUSE),
        _button("start-again", lambda settings: {"drawn": 1, "refit": 0, "lift": 0}),
    ],
)
LOOK = Buttons(
    words.LOOK_BUTTONS,
    [
        _button("along", _along_the_fence),
        _button("above", lambda settings: {"turn": 0, "tilt": 90}),
        _button("aslant", lambda settings: {"turn": PlaneSettings.turn, "tilt": PlaneSettings.tilt}),
    ],
)
CASE = Buttons(words.CASE_BUTTONS, [_button("on-fence", partial(_case, 1)), _button("off-fence", partial(_case, -1))])
