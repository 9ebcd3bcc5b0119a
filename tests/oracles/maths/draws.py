"""The seeded random numbers, drawn again with NumPy alone. Saved links rely on this layout."""

import numpy as np

BLOCK_ROWS = 24_576


def generator(seed, *purpose):
    return np.random.Generator(np.random.PCG64(np.random.SeedSequence(seed, spawn_key=purpose)))


def normals(seed, n, refits, streams=3):
    """Shape (refits, streams, n). Each block of datasets has a generator of its own."""
    per_block = max(BLOCK_ROWS // n, 1)
    blocks = [
        generator(seed, block, n).standard_normal((streams, per_block, n))
        for block, _ in enumerate(range(0, refits, per_block))
    ]
    return np.concatenate(blocks, axis=1).swapaxes(0, 1)[:refits]


def normals_for_more_data(seed, n, refits):
    """The lab draws only the R of [1, z₁, z₂, ε] = QR. Any Q that starts with a constant gives n real rows again."""
    Q, _ = np.linalg.qr(np.vander(np.linspace(-1, 1, n), 4, increasing=True))
    Q[:, 0] = 1 / np.sqrt(n)
    R = np.triu(generator(seed, 0, 0).standard_normal((refits, 4, 4)).swapaxes(1, 2), 1)
    for column in (1, 2, 3):
        R[:, column, column] = np.sqrt(generator(seed, 0, column).chisquare(n - column, refits))
    return (Q @ R[:, :, 1:]).swapaxes(1, 2)
