"""A check that cannot fail would let every oracle pass. So each of the subtle ones meets a wrong answer here."""

from fractions import Fraction
from math import inf, nan
from types import SimpleNamespace

import numpy as np
import pytest

from collinearity_lab.scene.items import MarkedNumber, Paragraph
from tests.oracles.checks.histograms import histogram
from tests.oracles.checks.items import check_marked, paragraph
from tests.oracles.checks.layers import contour
from tests.oracles.checks.texts import check_text
from tests.oracles.checks.values import check_value, tiny


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("SD 0.446", 0.4464, 0.4466),
        ("β̂₁ is −1.50", -1.5, 1.5),
        ("5,290×", 5294, 5296),
        ("ε·κ = 1.4×10⁻¹⁵", tiny(1.44e-15), tiny(1.44e-14)),
        ("95.2% of it", 0.952, 95.2),
        ("> 99.9%", 0.9999, 0.998),
        ("x1 and year^2 give 1/3", 1 / 3, 0.33),
        ("truth 2", 2, 2.1),
        ("large n: ∞", inf, nan),
    ],
)
def test_a_figure_is_compared_to_the_digits_shown(text, right, wrong):
    check_text(text, [right])
    with pytest.raises(AssertionError, match="expected"):
        check_text(text, [wrong])


def test_a_figure_without_an_oracle_fails():
    with pytest.raises(AssertionError, match="quotes 2 figures"):
        check_text("1.5 ± 0.1", [1.5])


@pytest.mark.parametrize(("shown", "expected"), [(nan, 1), (1, nan), (1e300, inf), (None, 0), (0, tiny(1e-20))])
def test_special_values_match_only_themselves(shown, expected):
    with pytest.raises(AssertionError, match="expected"):
        check_value(shown, expected)


def test_a_histogram_must_count_its_values():
    x, y, chart = np.repeat([0, 1, 2], 2), np.array([0, 1, 1, 0.5, 0.5, 0]), SimpleNamespace(x_range=(-5, 5))
    histogram(np.array([0.2, 0.7, 1.5, 9]))(x, y, chart)
    for wrong in ([0.2, 1.2, 1.5], [0.2, 0.7, 1.5, 3]):
        with pytest.raises(AssertionError):
            histogram(np.array(wrong))(x, y, chart)


def test_a_contour_must_go_all_the_way_round():
    angles, unit_circle = np.linspace(0, 2 * np.pi, 20), contour(np.hypot, (0, 0), height=1)
    unit_circle(np.cos(angles), np.sin(angles), None)
    with pytest.raises(AssertionError):
        unit_circle(np.cos(angles / 2), np.sin(angles / 2), None)


def test_a_figure_in_an_aside_needs_an_oracle():
    item = Paragraph("Estimable.", aside="It is 3.")
    paragraph(aside=[3])(item, None)
    with pytest.raises(AssertionError, match="quotes 1 figures"):
        paragraph()(item, None)


@pytest.mark.parametrize(("right", "wrong"), [("1.23", "456"), ("1.2345", "6"), ("1.234", "57")])
def test_the_marked_digits_must_start_where_the_error_does(right, wrong):
    value, exact = Fraction("1.23456"), Fraction("1.23426")
    check_marked(MarkedNumber("", "1.234", "56"), value, exact)
    with pytest.raises(AssertionError, match="expected"):
        check_marked(MarkedNumber("", right, wrong), value, exact)
