"""The maths: arrays in, frozen dataclasses out.

A batch of datasets is an array of shape (columns, datasets, rows) with y as its last column,
so that one NumPy call works on the same column of every dataset. NaN means "has no value".
"""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
