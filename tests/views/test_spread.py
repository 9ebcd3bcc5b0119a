"""As |ρ| rises, the picture must never say that the estimates have become steadier."""

import numpy as np
import pytest

from collinearity_lab import run
from collinearity_lab.settings.shared import Rho
from tests.support.shown import shown

SIZES = [stop for stop in Rho.controls()["rho"].stops if 0 <= stop < 1]
SETTINGS = [{}, {"n": 8, "sigma": 6, "seed": 5}, {"true_beta1": 0, "true_beta2": 0}, {"true_beta1": 9, "n": 700}]


def share_of_axis(chart, values):
    return values / (chart.x_range[1] - chart.x_range[0])


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("settings", SETTINGS, ids=str)
def test_the_drawn_spread_never_shrinks_and_the_axes_say_when_they_grow(settings, sign):
    pages = [shown("sampling", rho=sign * size, **settings) for size in SIZES]
    clouds, histograms = ([page.charts[name] for page in pages] for name in ("cloud", "histograms"))
    ellipses = [share_of_axis(cloud, np.ptp(cloud.layers["ellipse"][0])) for cloud in clouds]
    dots = [share_of_axis(cloud, cloud.layers["refits"][1].std()) for cloud in clouds]
    slopes = [share_of_axis(chart, page.readouts["sd_beta2"]) for chart, page in zip(histograms, pages, strict=True)]
    for widths in (ellipses, dots, slopes):
        assert (np.diff(widths) > -1e-3 * widths[-1]).all()  # to a thousandth, since the ellipse is a polygon
        assert widths[-1] > 1.5 * widths[0] or "widened" in clouds[0].note
    for chart in (*clouds, *histograms):
        assert len(chart.layers["uncorrelated"][0])
        assert "widened" in chart.note or chart.x_range == clouds[0].x_range


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
def test_nor_does_it_shrink_beside_the_plane(settings):
    clouds = [shown("plane", rho=size, drawn=200, **settings).charts["cloud"] for size in SIZES]
    assert (np.diff([share_of_axis(cloud, cloud.layers["refits"][1].std()) for cloud in clouds]) > -1e-6).all()


def test_the_axes_grow_without_a_jump():
    reaches = [shown("sampling", rho=rho, refits=10).charts["cloud"].x_range[1] for rho in np.linspace(0.98, 0.998, 90)]
    assert reaches[0] == reaches[40] == 5
    assert 1 < max(np.divide(reaches[1:], reaches[:-1])) < 1.05


def test_the_plane_s_refits_are_the_home_page_s():
    settings = {"rho": 0.9995, "n": 40, "seed": 9, "refit": 17, "solver": "normal"}
    plane, home = shown("plane", drawn=200, **settings), shown("sampling", **settings)
    assert plane.tables == home.tables
    assert np.array_equal(plane.charts["cloud"].layers["refits"], home.charts["cloud"].layers["refits"])


@pytest.mark.parametrize("settings", [{}, {"rho": 1 - 1e-15, "solver": "normal", "n": 10, "sigma": 0}])
def test_this_dataset_is_its_row_of_the_table_to_the_last_digit(settings):
    rows = run("sampling", **settings).tables["refits"]
    for refit in range(0, 200, 9):
        assert repr(run("sampling", refit=refit, **settings).readouts["beta1"]) == repr(rows[refit]["beta1"])


def test_a_dataset_beyond_the_refits_is_still_its_own_and_says_so():
    page = shown("sampling", refit=700)
    assert page.readouts["beta1"] == shown("sampling", refits=1000).tables["refits"][700]["beta1"]
    assert "700 is not among" in page.charts["cloud"].note
