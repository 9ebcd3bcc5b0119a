"""Seeded standard normals, in blocks that fit the processor's cache.

Each block has a generator of its own, so any dataset can be drawn without those before it,
and more refits never change the earlier ones. Links depend on these numbers: a test pins them.
"""

from collections.abc import Iterator
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from collinearity_lab.core import Array
from collinearity_lab.progress import Progress, unwatched

BLOCK_ROWS = 24_576
CACHE_BYTES = 160 * 2**20
# One huge run may fill only part of the cache, or it would evict everyone else's draws and its own.
CACHED_BLOCKS_PER_RUN = 128


def generator(seed: int, *purpose: int) -> np.random.Generator:
    return np.random.Generator(np.random.PCG64(np.random.SeedSequence(seed, spawn_key=purpose)))


def blocks(seed: int, n: int, refits: int, streams: int = 3, progress: Progress = unwatched) -> Iterator[Array]:
    """Read-only normals of shape (streams, datasets, n), until `refits` datasets are covered."""
    for index, first in enumerate(range(0, refits, _datasets_per_block(n))):
        progress(first / refits)
        draw = _cached_block if index < CACHED_BLOCKS_PER_RUN else _block
        yield draw(seed, n, index, streams)[:, : refits - first]


def one_dataset(seed: int, n: int, refit: int = 0, streams: int = 3) -> Array:
    """The normals behind one refit, as a batch of one."""
    index, offset = divmod(refit, _datasets_per_block(n))
    return _cached_block(seed, n, index, streams)[:, offset : offset + 1]


def compressed(seed: int, n: int, refits: int) -> Array:
    """Four rows for each dataset that least squares cannot tell from its n rows, however large n is.

    They are the triangle of the QR factorisation of [1, z₁, z₂, ε], drawn from its exact law (Bartlett's).
    """
    triangle = np.tril(generator(seed, 0, 0).standard_normal((refits, 4, 4)), -1)
    triangle[:, 0, 0] = np.sqrt(float(n))
    for column in (1, 2, 3):
        squares = generator(seed, 0, column).chisquare(float(n - column), refits)
        triangle[:, column, column] = np.sqrt(squares)
    return triangle.transpose(1, 0, 2)


def _datasets_per_block(n: int) -> int:
    return max(BLOCK_ROWS // n, 1)


def _block(seed: int, n: int, index: int, streams: int) -> Array:
    normals = generator(seed, index, n).standard_normal((streams, _datasets_per_block(n), n))
    normals.flags.writeable = False
    return normals


_cached_block = cached(LRUCache(CACHE_BYTES, getsizeof=lambda block: block.nbytes), lock=Lock())(_block)
