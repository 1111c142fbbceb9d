"""Hand over many rows a block at a time, so that no copy of them all is made."""

from collections.abc import Callable, Iterator
from typing import Literal

import numpy as np

from linreg.solvers.arrays import Array, Index, each_row, gather

Blocks = Callable[[], Iterator[Array]]

BLOCK_ENTRIES = 49_152
NARROW = 12  # with this many features or fewer, short blocks stored by column are quicker


def shifted_blocks(
    X: Array, y: Array, shift: Array, weights: Array | None, rows: Index | None
) -> Iterator[Array]:
    """Yield the rows of √weight · [1, X - shift, y - shift] in one reused float64 buffer."""
    n, p = len(X if rows is None else rows), X.shape[1]
    # NumPy is quick only along a long run of neighbours in memory.
    by_column = X.strides[0] < X.strides[1]
    order: Literal["C", "F"] = "F" if by_column or p <= NARROW else "C"
    # Tall blocks are quicker, but must stay a small share of X. Columns whose length is a power
    # of two would clash in the cache.
    height = max(BLOCK_ENTRIES // (p + 2), min(n // 32, 16_000) * (p > NARROW), p + 2) | 8
    buffer = np.empty((min(n, height), p + 2), order=order)
    offsets = np.concatenate([[0.0], shift])
    for start in range(0, n, height):
        part = slice(start, start + height) if rows is None else rows[start : start + height]
        features = X[part] if isinstance(part, slice) else gather(X, part)
        block = buffer[: n - start]
        if start == 0 or weights is not None:
            block[:, 0] = 1.0
        if by_column or p == 1:
            np.subtract(features, shift[:-1], out=block[:, 1:-1], dtype=np.float64)
            np.subtract(y[part], shift[-1], out=block[:, -1])
        else:
            copy_rows(features, block[:, 1:-1])
            block[:, -1] = y[part]
            each_row(np.subtract, block, offsets, out=block)
        if weights is not None:
            block *= np.sqrt(weights[part])[:, None]
        yield block


def copy_rows(source: Array, target: Array) -> None:
    """Copy a table. Where the layouts allow, each row moves as one item, which is quicker."""
    if source.dtype == target.dtype and source.strides[1] == target.strides[1] == target.itemsize:
        row = np.dtype((np.void, target.itemsize * target.shape[1]))
        source, target = source.view(row), target.view(row)
    target[:] = source
