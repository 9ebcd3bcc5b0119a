"""A chart's ticks, grid and labels as HTML. They then cost no painting time, and follow the page's fonts."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from collinearity_lab.notation.numbers import short
from collinearity_lab.render.axes import Axis
from collinearity_lab.render.templating import TEMPLATES, macros
from collinearity_lab.scene.charts import Chart, Drawing, Range

LETTER = 0.65  # the width of a wide digit, in ems
LINE = 1.3
# Only the browser knows how long an axis is. Its style sheet has a rule for each of these lengths, in ems.
LENGTHS = (4, 6, 8, 10, 12, 14, 17, 20, 24, 28, 34, 42, 60)
TEMPLATES.globals["axis_lengths"] = LENGTHS

_MACROS = "render/templates/ticks.html"

_FixedTicks = tuple[tuple[float, str], ...] | None


class Tick(NamedTuple):
    share: float  # of the way along the axis
    label: str
    needs: int  # the shortest axis on which its label has room; 0 if it always shows


class Ticks(NamedTuple):
    html: Markup
    labels: str  # one on each line, so that the page can make room for the widest


def ticks(chart: Chart, drawing: Drawing) -> Ticks:
    across = _axis("x", drawing.x, chart.x_log, _hashable(chart.x_ticks))
    up = _axis("y", drawing.y, chart.y_log, _hashable(chart.y_ticks_of(drawing)))
    return Ticks(across.html + up.html, up.labels)


def labels(chart: Chart, drawing: Drawing) -> Markup:
    if not drawing.labels:
        return Markup()
    across, up = Axis(drawing.x, chart.x_log, None), Axis(drawing.y, chart.y_log, None)
    return macros(_MACROS).labels([(across.share(x), up.share(y), text) for x, y, text in drawing.labels])


def _hashable(fixed: Mapping[float, str] | None) -> _FixedTicks:
    return None if fixed is None else tuple(fixed.items())


@lru_cache(maxsize=512)
def _axis(name: str, span: Range, is_log: bool, fixed: _FixedTicks) -> Ticks:
    axis = Axis(span, is_log, None if fixed is None else dict(fixed))
    placed = axis.ticks() if fixed is not None or is_log else _shortened(axis.ticks())
    texts, shares = list(placed.values()), axis.share(list(placed)).tolist()
    if fixed is None and len(texts) > 2:
        room = LETTER * max(map(len, texts)) + 1 if name == "x" else LINE
        needs = _lengths_needed(texts, room / float(np.diff(shares).min()))
    else:
        needs = [0] * len(texts)
    has_grid = name == "x" or fixed is None
    return Ticks(macros(_MACROS).axis(name, list(map(Tick, shares, texts, needs)), has_grid), "\n".join(texts))


def _shortened(ticks: Mapping[float, str]) -> Mapping[float, str]:
    """As 20k or 5M, so that an axis that grows does not take its chart's room for its labels."""
    for unit, letter in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if 0 in ticks and unit <= max(map(abs, ticks)) < 1000 * unit:
            return {value: f"{short(round(value / unit, 9))}{letter}" if value else "0" for value in ticks}
    return ticks


def _lengths_needed(texts: list[str], for_all: float) -> list[int]:
    """On a short axis every other label goes, and then every other again. Two always stay, to give the scale."""
    places = range(len(texts))
    first = texts.index("0") % 2 if "0" in texts and len(texts) > 3 else 0
    every_other = places[first::2]
    always = (every_other[0], every_other[-1])

    def needed(place: int) -> int:
        length = for_all / 2 if place in every_other else for_all
        return next((enough for enough in LENGTHS if enough >= length), LENGTHS[-1])

    return [0 if place in always else needed(place) for place in places]
