"""Each thing that hosts/internals.py assumes. The browser tests exercise page/internals.js."""

import re
from pathlib import Path

import panel as pn

import collinearity_lab
from collinearity_lab.hosts import internals
from collinearity_lab.hosts.panel.internals import Channel
from collinearity_lab.views import find_view

SOURCE = Path(collinearity_lab.__file__).parent


def test_bokeh_s_script_is_where_it_is_looked_for():
    assert internals.BOKEH_SCRIPT.is_file()


def test_a_figure_s_json_names_its_plot_and_its_layers_and_none_of_panel_s_models():
    chart = find_view("sampling").layout.charts["cloud"]
    text = str(internals.figure_json(chart, 1))
    assert all(f"'name': '{name}'" in text for name in ("plot", *chart.layers))
    assert "panel" not in text.lower()


def test_panel_still_has_the_private_names():
    assert callable(Channel._send_msg)
    assert isinstance(pn.extension._loaded, bool)


def test_no_other_file_reaches_into_bokeh_or_panel():
    reach = re.compile(
        r"\bBokeh\.\w|\.setv\(|send_msg|bokeh\.(server|settings)|panel\.io\.resources|WSHandler|pn\.[\w.]*\._"
    )
    files = [path for path in SOURCE.rglob("*") if path.suffix in (".py", ".js") and path.stem != "internals"]
    assert [path.name for path in files if reach.search(path.read_text(encoding="utf-8").replace("Bokeh. ", ""))] == []
