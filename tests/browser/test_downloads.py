import io
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from collinearity_lab import run, simulate
from collinearity_lab.views import all_views


def figure(tab, name, ending, truth="true"):
    tab.click(f"[data-block={name}] .figure-menu summary")
    return tab.download(tab.locator(f"[data-name={name}][data-format={ending}][data-truth={truth}]")).read_bytes()


@pytest.mark.parametrize("view", all_views())
def test_every_chart_and_table_downloads_as_python_gives_it(open_tab, view):
    tab, result = open_tab(f"view={view}"), run(view)
    for name in result.figures[:3]:
        assert figure(tab, name, "svg").decode() == result.svg(name)
    assert tab.locator(".figure-menu").count() == len(result.figures)
    tab.click("#downloads-toggle")
    for name in (name for name, rows in result.tables.items() if rows):
        saved = tab.download(tab.locator(f"#download-{name}")).read_bytes()
        assert saved == result.csv(name).encode("utf-8-sig")


def test_a_png_is_the_figure_and_an_exam_s_has_no_truth(open_tab):
    tab = open_tab("rho=0.99")
    size = ElementTree.fromstring(run("sampling", rho=0.99).svg("cloud")).attrib
    whole, exam = (Image.open(io.BytesIO(figure(tab, "cloud", "png", truth))) for truth in ("true", "false"))
    assert whole.size == (3 * int(size["width"]), 3 * int(size["height"]))
    dark_whole, dark_exam = ((np.asarray(image.convert("L"))[250:] < 50).sum() for image in (whole, exam))
    assert dark_whole > 1000 > dark_exam


def test_this_dataset_is_the_one_on_screen(open_tab):
    tab = open_tab("rho=0.5&n=30")
    tab.click("#downloads-toggle")
    rows = pd.read_csv(tab.download(tab.locator("#download-dataset")))
    X, y = simulate(rho=0.5, n=30).dataset(0)
    assert rows[["x1", "x2", "y"]].to_numpy() == pytest.approx(np.column_stack([X[:, 1:], y]))
    assert "lm(y ~ x1 + x2" in tab.inner_text("#downloads")
