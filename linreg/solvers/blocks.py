"""Fast routes to the triangular factor of many rows, one block at a time."""

from collections.abc import Callable, Iterator
from typing import Literal

import numpy as np

from linreg.solvers.arrays import LARGEST, SMALLEST, Array, Index, Mask, each_row, norm
from linreg.solvers.gram import upper_gram

Blocks = Callable[[], Iterator[Array]]

BLOCK_ENTRIES = 49_152
FEW_ENTRIES = 2_000  # below this, QR costs no more than the shortcut
NARROW = 12  # with this many features or fewer, short blocks stored by column are quicker
# A column's variance inflation factor is 1 / (1 - R²) of that column on the others. A Gram
# matrix costs about log10 of the largest one in digits.
SAFE_INFLATION = 1e3
REPAIRABLE_INFLATION = 1e11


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
        if isinstance(part, slice) or not X.flags.forc:
            features = X[part]
        else:
            features = X.T.take(part, axis=1).T if by_column else X.take(part, axis=0)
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


def triangular_inverse(R: Array) -> Array:
    """Invert an upper triangle by halves, skipping the zeros that a general inverse works on."""
    half = len(R) // 2
    if half < 32:
        return np.asarray(np.linalg.inv(R))
    top, bottom = triangular_inverse(R[:half, :half]), triangular_inverse(R[half:, half:])
    return np.block([[top, -top @ R[:half, half:] @ bottom], [0 * R[half:, :half], bottom]])


def gram_factor(blocks: Blocks, repair: bool = True) -> Array | None:
    r"""Return $R$ with $R^\top R = A^\top A$ by Cholesky, or None where that would cost digits.

    Forming $A^\top A$ is the fastest pass over the rows that there is, but it squares the
    condition number. Where that matters, a second pass repairs it: the columns of $AR^{-1}$ are
    nearly orthonormal, so their Gram matrix is safe, and its factor corrects $R$.
    """
    gram = upper_gram(blocks())
    lengths = np.sqrt(gram.diagonal())
    empty: Mask = lengths == 0
    if not (empty | (lengths > SMALLEST) & (lengths < LARGEST)).all():
        return None
    if empty.any():  # constant columns, unless their squares underflowed
        if any(block[:, empty].any() for block in blocks()):
            return None
        gram[empty, empty] = 1.0
    try:
        R = np.asarray(np.linalg.cholesky(gram, upper=True))
        inverse = triangular_inverse(R)
        inflation = (np.einsum("ij,ij->i", inverse, inverse) * gram.diagonal()).max()
        if not inflation < (REPAIRABLE_INFLATION if repair else SAFE_INFLATION):
            return None
        if inflation > SAFE_INFLATION:
            gram = upper_gram(block @ inverse for block in blocks())
            gram[empty, empty] = 1.0
            R = np.linalg.cholesky(gram, upper=True) @ R
    except np.linalg.LinAlgError:
        return None
    return np.asarray(R * ~empty)


def qr_factor(blocks: Blocks) -> Array:
    """Return the same factor by QR of each block under the factor so far. It is always safe."""
    R = None
    for block in blocks():
        R, k = block if R is None else np.vstack([R, block]), block.shape[1]
        # QR rereads its rows, so it is quickest on short stacks, which BLAS keeps to one thread.
        height = max(8_000 // k, 6 * k)
        while (stacks := len(R) // height) > 1:
            factors = np.linalg.qr(R[: stacks * height].reshape(stacks, height, k), mode="r")
            R = np.vstack([*factors, R[stacks * height :]])
        R = np.asarray(np.linalg.qr(R, mode="r"))
    return np.asarray(R)


def triangular_factor(blocks: Blocks, entries: int) -> Array:
    r"""Return $R$ with $R^\top R = A^\top A$, by the quickest route that keeps its digits."""
    R = gram_factor(blocks) if entries > FEW_ENTRIES else None
    return qr_factor(blocks) if R is None else R


def reflect(A: Array, j: int) -> Array:
    """Take one step of QR, in place: turn the rows so that column `j` is zero below row 0."""
    unit = A[:, j] / np.copysign(norm(A[:, j]), A[0, j])
    top = unit @ A
    A[1:] -= np.outer(unit[1:] / (1 + unit[0]), top + A[0])
    A[0] = top
    return A


def factor_rows(X: Array) -> tuple[Array, Callable[[Array], Array]]:
    r"""Factor a wide table as $X^\top = QR$. Return $R$, and a function that multiplies by $Q$."""
    if X.size > BLOCK_ENTRIES:
        with np.errstate(all="ignore"):
            R = gram_factor(lambda: iter([X.T]), repair=False)
        if R is not None:
            return R, lambda z: np.asarray(X.T @ np.linalg.solve(R, z))
    Q, R = np.linalg.qr(X.T)
    return R, lambda z: np.asarray(Q @ z)
