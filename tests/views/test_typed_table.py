"""The table that is typed or pasted into `exact` is read by the rules for a file."""

from fractions import Fraction

import pytest

from collinearity_lab.views.exact.typed import numbers, small_table


@pytest.mark.parametrize(
    ("text", "first_column"),
    [
        ("x\ty\n1,200\t2.5\n850\t3", [1200, 850]),
        ("x\ty\n1,200\t2\n1,200,000\t3", [1200, 1_200_000]),
        ('x,y\n"1,200",2\n850,3', [1200, 850]),
        ("x;y\n1,200;2,5\n3;3", [Fraction(6, 5), 3]),
        ("x;y\n1.200;2\n1/3;3", [Fraction(6, 5), Fraction(1, 3)]),
        ("1, 2\n3, 4", [1, 3]),
        ("x y\n1 2\n3,4", [1, 3]),
        ("1 2 3\n1 1 2\n2 3 5", [1, 1, 2]),
    ],
)
def test_it_is_read_exactly(text, first_column):
    assert [row[0] for row in small_table(text).rows] == first_column


@pytest.mark.parametrize("read", [lambda: small_table("x\ty\n1,200\t2\n850\t3"), lambda: numbers("1,200; 3")])
def test_a_number_with_two_readings_is_refused(read):
    with pytest.raises(ValueError, match=r"'1,200' can be read two ways; write 1200 or 1\.200"):
        read()
