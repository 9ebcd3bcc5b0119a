"""Seeded standard normals, in blocks that fit the processor's cache.

Each block has a generator of its own, so any dataset can be drawn without those before it,
and more refits never change the earlier ones. Links depend on these numbers: a test pins them.
"""

from collections.abc import Iterator
from enum import IntEnum

import numpy as np

from collinearity_lab.core import Array
from collinearity_lab.memory import BUDGET
from collinearity_lab.progress import Progress, unwatched

BLOCK_ROWS = 24_576
# One huge run may fill only part of the cache, or it would evict everyone else's draws and its own.
CACHED_BLOCKS_PER_RUN = 128


class Purpose(IntEnum):
    """Each use of a seed, other than the refits' own rows, has random numbers of its own."""

    TRIANGLES = 0
    NUDGE = 1
    INDICATOR = 2
    BOOTSTRAP = 3


def generator(seed: int, purpose: Purpose, *part: int) -> np.random.Generator:
    return _generator(seed, purpose.value, *part)


def blocks(seed: int, n: int, refits: int, streams: int, progress: Progress = unwatched) -> Iterator[Array]:
    """Read-only normals of shape (streams, datasets, n), until `refits` datasets are covered."""
    for index, first in enumerate(range(0, refits, _datasets_per_block(n))):
        progress(first / refits)
        draw = _cached_block if index < CACHED_BLOCKS_PER_RUN else _block
        yield draw(seed, n, index, streams)[:, : refits - first]


def one_dataset(seed: int, n: int, streams: int, refit: int = 0) -> Array:
    """The normals behind one refit, as a batch of one."""
    index, offset = divmod(refit, _datasets_per_block(n))
    return _cached_block(seed, n, index, streams)[:, offset : offset + 1]


def triangles(seed: int, n: int, refits: int, streams: int) -> Array:
    """A few rows for each dataset that least squares cannot tell from its n rows, however large n is.

    They are the R in the QR factorisation of a column of ones and the normals, drawn from its exact law (Bartlett's).
    """
    size = 1 + streams
    triangle = np.tril(generator(seed, Purpose.TRIANGLES, 0).standard_normal((refits, size, size)), -1)
    triangle[:, 0, 0] = np.sqrt(float(n))
    for column in range(1, size):
        squares = generator(seed, Purpose.TRIANGLES, column).chisquare(float(n - column), refits)
        triangle[:, column, column] = np.sqrt(squares)
    return triangle.transpose(1, 0, 2)


def _generator(seed: int, *key: int) -> np.random.Generator:
    return np.random.Generator(np.random.PCG64(np.random.SeedSequence(seed, spawn_key=key)))


def _datasets_per_block(n: int) -> int:
    return max(BLOCK_ROWS // n, 1)


def _block(seed: int, n: int, index: int, streams: int) -> Array:
    normals = _generator(seed, index, n).standard_normal((streams, _datasets_per_block(n), n))
    normals.flags.writeable = False
    return normals


def _cached_block(*key: int) -> Array:
    return BUDGET.cached(("draws", *key), lambda: _block(*key), lambda block: block.nbytes)
