"""Column arithmetic that is quick, and survives very large, very small and far-off numbers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Index = NDArray[np.intp]
Mask = NDArray[np.bool_]

EPS = float(np.finfo(np.float64).eps)
# Lengths in this range can be squared, and the squares added, without leaving float64.
SMALLEST, LARGEST = 1e-130, 1e130


def norms(A: Array) -> Array:
    """Return the length of each column, even where its squares overflow or vanish."""
    lengths: Array = np.sqrt(np.einsum("ij,ij->j", A, A))
    if not SMALLEST < lengths[lengths.argmin()] <= lengths[lengths.argmax()] < LARGEST:
        risky = ~((lengths > SMALLEST) & (lengths < LARGEST)) & A.any(axis=0)
        lengths[risky] = np.hypot.reduce(A[:, risky], axis=0, initial=0.0)
    return lengths


def norm(v: Array) -> float:
    """Return the length of a vector, even where its squares overflow or vanish."""
    length = float(np.vdot(v, v)) ** 0.5
    return length if SMALLEST < length < LARGEST else float(np.hypot.reduce(v, initial=0.0))


def nonzero(scale: Array) -> Array:
    """Return `scale` with 1 in place of 0, so that dividing leaves a zero column as it is."""
    return np.where(scale > 0, scale, 1.0)


def power_of_two(size: Array | float) -> Array:
    """Return a power of two near `size`. Dividing by it changes no digit."""
    return np.asarray(np.ldexp(0.5, np.frexp(size)[1]))


def rough_mean(A: Array, weights: Array | None = None, rows: Index | None = None) -> Array:
    """Estimate the column means from a few rows; exact for a constant column.

    Subtracting this first keeps a large offset from swamping the digits that vary.
    """
    step = 1 + len(A if rows is None else rows) // 32
    picked = slice(None, None, step) if rows is None else rows[::step]
    sample = np.asarray(A[picked], dtype=np.float64)
    if weights is None:
        return np.asarray(sample[0] + (sample - sample[0]).sum(axis=0) / len(sample))
    heaviest = weights.argmax() if rows is None else rows[weights[rows].argmax()]
    anchor = np.asarray(A[heaviest], dtype=np.float64)  # it can hold the mean almost alone
    shares = weights[picked] / (weights[picked].sum() + weights[heaviest])
    return np.asarray(anchor + shares @ (sample - anchor))


def gather(A: NDArray[Any], rows: Index) -> NDArray[Any]:
    """Return `A[rows]`. `take` is quicker, but would first copy an array that is not contiguous."""
    if A.flags.c_contiguous:
        return A.take(rows, axis=0)
    return A.T.take(rows, axis=-1).T if A.flags.f_contiguous else A[rows]


def side_by_side(A: Array) -> Array | None:
    """View a tall, narrow, row-major table as longer rows, leaving out the last few.

    NumPy is slow to broadcast over, or reduce, rows shorter than its buffer of 8,192 entries.
    """
    n, p = A.shape
    together = 8_192 // p + 1
    if n < 4 * together or p == 1 or not A.flags.c_contiguous:
        return None
    return A[: n - n % together].reshape(-1, together * p)


def each_row(operation: np.ufunc, A: Array, row: Array, out: Array | None = None) -> Array:
    """Return `operation(A, row)`. If given, `out` must be `A` itself."""
    if (wide := side_by_side(A)) is None:
        return np.asarray(operation(A, row, out=out))
    out, done = np.empty(A.shape) if out is None else out, wide.size // len(row)
    tiled = row[None].repeat(done // len(wide), axis=0).ravel()
    operation(wide, tiled, out=out[:done].reshape(wide.shape))
    operation(A[done:], row, out=out[done:])
    return out


def each_column(operation: np.ufunc, A: NDArray[Any]) -> NDArray[Any]:
    """Return `operation.reduce(A, axis=0)`."""
    if (wide := side_by_side(A)) is not None:
        p = A.shape[1]
        A = np.vstack([operation.reduce(wide).reshape(-1, p), A[wide.size // p :]])
    return np.asarray(operation.reduce(A))


def eigenvalues_exceed(symmetric: Array, floor: float) -> bool:
    """Tell whether every eigenvalue is above `floor`, for a small part of the cost of finding them.

    Only a positive definite matrix has a Cholesky factor.
    """
    lowered = symmetric.copy()
    lowered.flat[:: len(lowered) + 1] -= floor
    try:
        np.linalg.cholesky(lowered)
    except np.linalg.LinAlgError:
        return False
    return True


def is_rounding(spread: Array | float, mean: Array | float) -> Mask:
    """Tell whether a standard deviation is only the rounding error of values near `mean`."""
    return np.asarray(spread <= 2 * EPS * np.abs(mean))
