"""`explore` and `run` in a real Jupyter, and inside a user's own Panel app."""

import json
import re
import sys

import pytest
from playwright.sync_api import expect

from collinearity_lab import run
from collinearity_lab.notation.numbers import number
from tests.support import chromium, servers

CELLS = [
    "from collinearity_lab import explore, run\nfirst = explore('sampling', rho=0.99)\nfirst",
    "second = explore('sampling', rho=0)\nsecond",
    "run('remedies', rho=0.9)",
    "second.settings.rho = 0.6\nprint('first is at', first.settings.rho)",
    "first",
    "from collinearity_lab import explore\nexplore('data')",
    "from collinearity_lab import explore\nexplore('indicator')",
]
DRAWN = """() => Bokeh.documents.flatMap(each => [...each.all_models])
    .filter(model => model.name === "refits").map(source => source.data.x[0])"""


def wait_until_drawn(page, *rhos):
    firsts = [run("sampling", rho=rho).readouts["beta1"] for rho in rhos]
    servers.eventually(lambda: page.evaluate(DRAWN) == pytest.approx(firsts))


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport=chromium.LAPTOP | {"height": 2600})
    yield page
    page.close()


@pytest.fixture
def jupyter(tmp_path, monkeypatch):
    for variable in ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(variable, str(tmp_path / variable))
    cells = [
        {
            "cell_type": "code",
            "id": f"cell{index}",
            "source": source,
            "metadata": {},
            "outputs": [],
            "execution_count": None,
        }
        for index, source in enumerate(CELLS)
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    (tmp_path / "lab.ipynb").write_text(
        json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": kernel, "cells": cells})
    )
    options = ("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port={port}", "--IdentityProvider.token=t")
    command = (sys.executable, "-m", "notebook", *options, f"--ServerApp.root_dir={tmp_path}")
    with servers.Server(*command, path="/notebooks/lab.ipynb?token=t") as server:
        yield server


def open_notebook(page, jupyter):
    """Gives a function that runs a cell."""
    page.goto(jupyter.url)
    expect(page.locator(".jp-Toolbar-kernelName")).to_contain_text("ipykernel", timeout=90_000)
    page.wait_for_selector(".jp-Notebook-ExecutionIndicator[data-status=idle]", timeout=90_000)
    cells = page.locator(".jp-CodeCell")

    def run_cell(index):
        cells.nth(index).locator(".cm-content").click()
        page.keyboard.press("Control+Enter")

    return run_cell


def test_two_labs_and_a_result_live_in_one_notebook(page, jupyter):
    run_cell, cells = open_notebook(page, jupyter), page.locator(".jp-CodeCell")
    for index in range(3):
        run_cell(index)
    vif = page.locator("[data-readout=vif]")
    expect(vif).to_have_text(["50.25", "1.000"], timeout=90_000)
    expect(cells.nth(2).locator("img")).to_have_count(3)

    cells.nth(0).get_by_role("slider").first.press("ArrowLeft")
    expect(vif).to_have_text(["25.25", "1.000"])
    run_cell(3)
    expect(cells.nth(3)).to_contain_text("first is at 0.98")
    expect(vif).to_have_text(["25.25", "1.562"])
    expect(cells.nth(1)).to_contain_text(re.compile(r"ρ:\s*0\.6"))
    wait_until_drawn(page, 0.98, 0.6)


def test_a_lab_that_is_shown_twice_stays_in_step_and_comes_back_after_a_reload(page, jupyter):
    run_cell, vif = open_notebook(page, jupyter), page.locator("[data-readout=vif]")
    run_cell(0)
    run_cell(4)
    expect(vif).to_have_text(["50.25", "50.25"], timeout=90_000)
    for slider, expected in ((page.get_by_role("slider").first, "25.25"), (page.get_by_role("slider").first, "16.92")):
        slider.press("ArrowLeft")
        expect(vif).to_have_text([expected, expected])
    wait_until_drawn(page, 0.97, 0.97)
    for _ in range(6):  # quickly, so that the echoes from the second display come late
        page.get_by_role("slider").first.press("ArrowLeft", delay=60)
    page.wait_for_timeout(4000)
    for _ in range(3):
        assert vif.all_inner_texts() == [number(1 / (1 - 0.91**2), 4)] * 2
        page.wait_for_timeout(400)
    expect(page.get_by_text("Traceback")).to_have_count(0)
    open_notebook(page, jupyter)(0)
    expect(vif.first).to_have_text("50.25", timeout=60_000)


def test_uploads_keep_their_names_and_the_point_can_be_placed(page, jupyter):
    run_cell, cells = open_notebook(page, jupyter), page.locator(".jp-CodeCell")
    run_cell(5)
    expect(page.locator("[data-readout=rows_used]")).to_have_text("16", timeout=90_000)
    table = b"x,y\n1,2\n2,5\n3,5\n"
    for name, content, said in (
        ("a.csv", table, "a.csv: 3 rows"),
        ("b.csv", table + b"4,9\n", "b.csv: 4 rows"),
        ("c.csv", b"", "c.csv: the file is empty"),
    ):
        page.locator(".jp-OutputArea input[type=file]").set_input_files(
            {"name": name, "mimeType": "text/csv", "buffer": content}
        )
        expect(page.get_by_text(said)).to_be_visible()
    expect(page.get_by_text("b.csv: 4 rows")).to_be_visible()

    run_cell(6)
    before = cells.nth(6).get_by_role("slider").evaluate_all
    plot = cells.nth(6).locator(".bk-events").first
    plot.scroll_into_view_if_needed()
    places = before("all => all.map(slider => slider.ariaValueNow)")
    plot.click(position={"x": 120, "y": 100})
    servers.eventually(lambda: before("all => all.map(slider => slider.ariaValueNow)") != places)


def test_the_example_app_binds_its_own_widget(page):
    errors = []
    page.on("pageerror", errors.append)
    with servers.panel_serve(servers.ROOT / "apps/my_app.py") as server:
        page.goto(server.url)
        expect(page.locator("[data-readout=vif]")).to_have_text("50.25")
        page.get_by_role("slider").first.press("ArrowLeft")
        wait_until_drawn(page, 0.98)
        page.get_by_label("Rows in our study").fill("6000")
        page.keyboard.press("Enter")
        expect(page.get_by_text("wrong sign in 0% of the refits")).to_be_visible()
        expect(page.locator("[data-readout=sd_beta1]")).to_have_text(
            number(run("more-data", rho=0.98).readouts["sd_beta1"])
        )
        assert (errors, "Traceback" in server.log) == ([], False)
