"""What a tap or a drag on a notebook's figure does."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import numpy as np

from collinearity_lab.errors import InputError
from collinearity_lab.scene.charts import BACKGROUND, Chart, Grip

if TYPE_CHECKING:
    from collinearity_lab.hosts.notebook.viewer import Lab

TAP_REACH, GRIP_REACH = 0.1, 0.04  # as shares of the frame


class Pointer:
    def __init__(self, chart: Chart, lab: "Lab") -> None:
        self._chart, self._lab = chart, lab
        self._grips: Sequence[Grip] = ()
        self._start = (0.0, 0.0)

    def listen_to(self, plot: Any) -> None:
        if self._chart.picks or self._chart.taps:
            plot.on_event("tap", lambda event: self.tap(event.x, event.y))
            plot.on_event("panstart", lambda event: self.take_hold(event.x, event.y))
            plot.on_event("pan", lambda event: self.drag(event.x, event.y))

    def tap(self, x: float, y: float) -> None:
        self._pick(x, y)
        if point := self._nearest(self._chart.taps, x, y, TAP_REACH):
            layer, index = point
            self._set({self._chart.taps[layer]: index})

    def take_hold(self, x: float, y: float) -> None:
        grips = self._lab.scene.drawings[self._chart].grips
        handles = grips.keys() - self._chart.taps.keys() - {BACKGROUND}
        layer, _ = self._nearest(handles, x, y, GRIP_REACH) or (BACKGROUND, 0)
        self._grips, self._start = grips.get(layer, ()), (x, y)

    def drag(self, x: float, y: float) -> None:
        self._pick(x, y)
        across, up = x - self._start[0], y - self._start[1]
        self._slide({grip.setting: grip.start + grip.per_x * across + grip.per_y * up for grip in self._grips})

    def _pick(self, x: float, y: float) -> None:
        self._slide({name: x if axis == "x" else y for axis, name in self._chart.picks.items()})

    def _nearest(self, layers: Iterable[str], x: float, y: float, reach: float) -> tuple[str, int] | None:
        drawing, best = self._lab.scene.drawings[self._chart], None
        for layer in layers:
            offsets = (drawing.points(layer).T - (x, y)) / np.ptp([drawing.x, drawing.y], axis=1)
            distances = np.nan_to_num(np.hypot(*offsets.T), nan=np.inf)
            if distances.min(initial=np.inf) < reach:
                reach, best = distances.min(), (layer, int(distances.argmin()))
        return best

    def _slide(self, values: Mapping[str, float]) -> None:
        controls = self._lab.settings.controls()
        self._set({name: controls[name].nearest_stop(value) for name, value in values.items()})

    def _set(self, values: Mapping[str, Any]) -> None:
        if values:
            with suppress(InputError):  # a setting that is locked just stays
                self._lab.change_by_hand(values)
