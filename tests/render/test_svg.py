"""Each chart's SVG, read back and compared with its scene."""

from functools import cache

import numpy as np
import pytest

from collinearity_lab import run
from collinearity_lab.files import File
from collinearity_lab.render.axes import Axis
from collinearity_lab.views import all_views, find_view
from tests.render.reading import Picture, value_of

CASES = {view: (view, {}) for view in all_views()} | {
    "pinned": ("sampling", {"pin": {"rho": 0, "refits": 20}, "refits": 20}),
    "ρ = 1": ("sampling", {"rho": 1, "refits": 20}),
    "twelve nines": ("spectrum", {"rho": 1 - 1e-12, "refits": 20}),
    "two designs": ("spectrum", {"design": "pair", "refits": 20}),
    "marks on the edge": ("remedies", {"sigma": 0, "rho": -0.5, "refits": 20}),
    "breakdowns": ("precision", {"dtype": "float32"}),
    "away from 0": ("data", {"dataset": "macro"}),
}
every_chart = pytest.mark.parametrize(
    ("case", "name"), [(case, name) for case, (view, _) in CASES.items() for name in find_view(view).layout.charts]
)

# Listed here, and not taken from the layers' own flags, so that a flag left off is caught.
GIVEAWAYS = {"truth", "theory", "uncorrelated", "ellipse", "crossover", "once", "twice"}
GIVEAWAY_LABELS = {"truth", "theory", "population", "holds 95%", "equal fits", "drop overtakes keep"}
GIVEAWAY_LABELS |= {"at ρ = 0", "true β₁", "an error of eps·κ", "an error of eps·κ²"}


@cache
def computed(case):
    name, chosen = CASES[case]
    view, result = find_view(name), run(name, **chosen)
    pinned = view.settings(**chosen["pin"]) if "pin" in chosen else None
    return result, view.scene(view.settings(**result.settings), pinned)


def both_sides(case, name):
    result, scene = computed(case)
    [chart] = [chart for chart in scene.drawings if chart.name == name]
    return Picture(result.svg(name)), chart, scene.drawings[chart]


class Ruler:
    """An axis as its tick labels tell it. Where they are words, the chart says what they stand for."""

    def __init__(self, ticks, words, is_log, edges):
        self.scaled = np.log10 if is_log else np.asarray
        if words is None:
            marks = {pixel: value_of(label) for pixel, label in ticks.items()}
        else:
            assert sorted(ticks.values()) == sorted(words.values())
            values = {label: value for value, label in words.items()}
            marks = {pixel: values[label] for pixel, label in ticks.items()} or edges
        assert len(marks) >= 2, "one tick gives no scale"
        self.slope, self.offset = np.polyfit(list(marks), self.scaled(list(marks.values())), 1)
        self.check(np.array(list(marks)), list(marks.values()))
        self.check(np.array(list(edges)), list(edges.values()))

    def check(self, pixels, values):
        """To a twentieth of a pixel, or to four digits far outside the frame."""
        np.testing.assert_allclose((self.scaled(values) - self.offset) / self.slope, pixels, atol=0.05, rtol=1e-4)


def visible(chart, drawing, layer):
    """The layer's points that should be drawn, and whether a line leads to each."""
    x, y = drawing.points(layer)
    is_drawn = np.isfinite(x + y)
    if chart.layers[layer].kind in ("line", "area"):
        is_joined = np.r_[False, is_drawn[:-1]] & is_drawn
    else:
        is_drawn &= (drawing.x[0] <= x) & (x <= drawing.x[1]) & (drawing.y[0] <= y) & (y <= drawing.y[1])
        is_joined = np.zeros(len(x), bool)
    return x[is_drawn], y[is_drawn], list(is_joined[is_drawn])


@every_chart
def test_the_paths_and_ticks_give_back_the_scene(case, name):
    picture, chart, drawing = both_sides(case, name)
    expected = {layer: visible(chart, drawing, layer) for layer in chart.layers if drawing.points(layer).size}
    assert list(picture.layers) == [layer for layer, (x, _, _) in expected.items() if len(x)]
    frame = next(iter(picture.layers.values()))
    width, height = float(frame.get("width")), float(frame.get("height"))
    across = Ruler(picture.ticks("x"), chart.x_ticks, chart.x_log, {0: drawing.x[0], width: drawing.x[1]})
    up = Ruler(picture.ticks("y"), chart.y_ticks, chart.y_log, {height: drawing.y[0], 0: drawing.y[1]})
    assert width == height or not chart.square
    for layer, element in picture.layers.items():
        (x, y, joined), (pixels, lines) = expected[layer], picture.pen(layer)
        across.check(pixels[0], x)
        up.check(pixels[1], y)
        assert lines == joined
        assert chart.layers[layer].colour in (element[0].get("fill"), element[0].get("stroke"))


@every_chart
def test_the_words_are_all_there(case, name):
    picture, chart, drawing = both_sides(case, name)
    caption = drawing.caption or chart.caption
    assert [picture.text(part) for part in ("title", "x-label", "y-label", "note")] == [
        caption.title,
        caption.x,
        caption.y,
        drawing.note,
    ]
    assert picture.description == drawing.alt
    assert sorted(picture.legend) == sorted(label for layer, label in caption.legend.items() if layer in picture.layers)


@every_chart
def test_an_exam_s_figure_gives_nothing_away_and_keeps_the_rest(case, name):
    full, _, _ = both_sides(case, name)
    exam = Picture(computed(case)[0].svg(name, truth=False))
    hidden = GIVEAWAYS | ({"pinned"} if name == "cloud" else set())  # there it is an ellipse around the truth
    hidden_labels = GIVEAWAY_LABELS | (hidden & {"pinned"})
    assert list(exam.layers) == [layer for layer in full.layers if layer not in hidden]
    assert exam.legend == [label for label in full.legend if label not in hidden_labels]
    assert all(np.array_equal(exam.pen(layer)[0], full.pen(layer)[0]) for layer in exam.layers)
    assert exam.description == ("" if hidden & full.layers.keys() else full.description)


def cloud_of(across, up):
    random = np.random.default_rng(0)
    rows = "\n".join(",".join(map(str, row)) for row in random.normal(size=(12, 3)))
    upload = File("mine.csv", f"{across},{up},y\n{rows}".encode())
    return Picture(run("data", dataset="upload", upload=upload, cloud_x=across, cloud_y=up).svg("cloud"))


@pytest.mark.parametrize("name", ["<b>bold</b>", "</text><rect/>", "a &amp; b ]]>", "{{ 1 + 1 }}"])
def test_a_column_s_name_stays_text(name):
    picture, usual = cloud_of(name, "other"), cloud_of("plain", "other")
    assert picture.text("x-label") == name
    assert name in picture.description
    assert [element.tag for element in picture.root.iter()] == [element.tag for element in usual.root.iter()]


def test_a_long_name_is_wrapped_and_a_very_long_one_is_cut():
    long = "Household income before housing costs and after tax in thousands of euros"
    picture = cloud_of(long, "W" * 150)
    assert len(picture.of_class("x-label")) == 2
    assert picture.text("x-label") == long
    assert len(picture.of_class("y-label")) == 3
    assert picture.text("y-label").endswith("…")


@pytest.mark.parametrize(
    ("span", "room", "labels"),
    [
        ((-1.5, 1.5), 0.3, ["−1", "0", "1"]),
        ((-1e6, 1e6), 0, ["−1×10⁶", "−5×10⁵", "0", "5×10⁵", "1×10⁶"]),
        ((0, 50_000), 0.3, ["0", "20,000", "40,000"]),
        ((0.9999999, 1.0000001), 0.3, ["0.9999999", "1", "1.0000001"]),
    ],
)
def test_tick_labels_are_short_and_have_room(span, room, labels):
    assert list(Axis(span, is_log=False, fixed_ticks=None).ticks(room).values()) == labels
