"""Each view against its oracle, in every case that the oracle lists."""

from contextlib import contextmanager
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import SimpleNamespace
from typing import get_args

import numpy as np
import pytest

from collinearity_lab.scene.items import Item
from collinearity_lab.views import all_views
from tests.oracles.checks.layers import drawn
from tests.oracles.checks.texts import check_text
from tests.oracles.checks.values import check_value
from tests.support.shown import shown

ORACLES = {view: import_module(f"tests.oracles.{view}") for view in all_views() if find_spec(f"tests.oracles.{view}")}
every_case = pytest.mark.parametrize(
    ("view", "case"), [(view, case) for view, oracle in ORACLES.items() for case in oracle.CASES]
)


@cache
def page_of(view, case):
    return shown(view, **ORACLES[view].CASES[case])


@cache
def expected_of(view, case):
    """The oracle sees only the settings: the case's own, and the lab's defaults for the rest."""
    chosen = ORACLES[view].CASES[case]
    settings = SimpleNamespace(**page_of(view, case).settings | chosen)
    if "pin" in chosen:
        settings.pin = SimpleNamespace(**shown(view, **chosen["pin"]).settings | chosen["pin"])
    with np.errstate(divide="ignore", invalid="ignore"):  # ∞ and NaN are answers here
        return ORACLES[view].expected(settings)


def paired(kind, on_page, in_oracle):
    """Each name with its two sides. A name that has only one side is a failure."""
    unchecked, unshown = sorted(on_page.keys() - in_oracle.keys()), sorted(in_oracle.keys() - on_page.keys())
    assert not unchecked, f"no oracle for the {kind} {unchecked}: add one to the view's module in tests/oracles"
    assert not unshown, f"the oracle expects the {kind} {unshown}, which the view does not show"
    return [(name, on_page[name], in_oracle[name]) for name in on_page]


@contextmanager
def at(place):
    try:
        yield
    except AssertionError as error:
        raise AssertionError(f"{place}: {error}") from None


@pytest.mark.parametrize("view", all_views())
def test_the_view_has_an_oracle(view):
    assert view in ORACLES, f"write tests/oracles/{view}.py, with CASES and expected(settings)"
    assert ORACLES[view].CASES, f"tests/oracles/{view}.py has no cases"


@every_case
def test_sentence(view, case):
    check_text(page_of(view, case).sentence, expected_of(view, case).sentence)


@every_case
def test_readouts(view, case):
    for key, value, expected in paired("readouts", page_of(view, case).readouts, expected_of(view, case).readouts):
        with at(f"readout {key}"):
            check_value(value, expected)


@every_case
def test_small_print(view, case):
    beside = page_of(view, case).beside
    no_figures = {key: [] for key in beside}
    for key, text, quoted in paired("small print of", beside, no_figures | expected_of(view, case).beside):
        with at(f"beside {key}"):
            check_text(text, quoted)


@every_case
def test_tables(view, case):
    for name, rows, columns in paired("tables", page_of(view, case).tables, expected_of(view, case).tables):
        for key, values in columns.items():
            assert len(rows) == len(values), f"table {name} has {len(rows)} rows, but its {key} expects {len(values)}"
        for index, row in enumerate(rows):
            for key, value, expected in paired(f"columns of table {name}", row, columns):
                with at(f"table {name}, row {index}, column {key}"):
                    check_value(value, expected[index])


@every_case
def test_charts(view, case):
    for name, chart, expected in paired("charts", page_of(view, case).charts, expected_of(view, case).charts):
        for layer, (x, y), check in paired(f"layers of chart {name}", chart.layers, expected.layers):
            with at(f"chart {name}, layer {layer}"):
                check(x, y, chart)
        with at(f"chart {name}, alt text"):
            check_text(chart.alt, expected.alt)
        with at(f"chart {name}, note"):
            check_text(chart.note, expected.note(chart) if callable(expected.note) else expected.note)
        with at(f"chart {name}, labels"):
            assert chart.labels == chart.fixed_labels | expected.labels


@every_case
def test_small_print_in_tables(view, case):
    page, oracle = page_of(view, case), expected_of(view, case)
    for column, texts, cells in paired("small print of", page.small_print, oracle.small_print):
        for index, (text, quoted) in enumerate(zip(texts, cells, strict=True)):
            with at(f"under {column}, row {index}"):
                check_text(text, quoted)


@every_case
def test_panes(view, case):
    page = page_of(view, case)
    for name, items, checks in paired("panes", filled(page.panes), filled(expected_of(view, case).panes)):
        assert len(items) == len(checks), f"pane {name} has {len(items)} items, but its oracle has {len(checks)}"
        for index, (item, check) in enumerate(zip(items, checks, strict=True)):
            with at(f"pane {name}, item {index}"):
                check(item, page)


def filled(panes):
    return {name: items for name, items in panes.items() if items}


@pytest.mark.parametrize("view", ORACLES)
def test_every_pane_is_filled_in_some_case(view):
    met = {name for case in ORACLES[view].CASES for name in filled(page_of(view, case).panes)}
    assert met == all_views()[view].layout.panes.keys()


def test_every_kind_of_item_is_met_in_some_case():
    pages = [page_of(view, case) for view, oracle in ORACLES.items() for case in oracle.CASES]
    assert {type(item) for page in pages for items in page.panes.values() for item in items} == set(get_args(Item))


@pytest.mark.parametrize("view", ORACLES)
def test_every_layer_and_table_is_filled_in_some_case(view):
    """An oracle that only ever meets an empty layer checks nothing."""
    sizes = [size for case in ORACLES[view].CASES for size in sizes_on(page_of(view, case))]
    always_empty = {place for place, _ in sizes} - {place for place, size in sizes if size}
    assert not always_empty, f"empty in every case: {sorted(always_empty)}. Is a name misspelt, or a case missing?"


def sizes_on(page):
    for name, rows in page.tables.items():
        yield f"table {name}", len(rows)
    for name, chart in page.charts.items():
        for layer, path in chart.layers.items():
            yield f"chart {name}, layer {layer}", len(drawn(*path))
