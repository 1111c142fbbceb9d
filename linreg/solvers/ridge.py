"""Ridge regression: least squares with a charge on the squared length of the slopes."""

import numpy as np

from linreg.solvers.arrays import LARGEST, SMALLEST, Array, eigenvalues_exceed, norm, norms
from linreg.solvers.compress import shrink
from linreg.solvers.factor import triangular_factor
from linreg.solvers.rank import grade_rows

FEW_PENALTIES = 4  # too few to repay an SVD


def ridge(X: Array, y: Array, alpha: float) -> Array:
    r"""Minimise $\|y - Xw\|^2 + \alpha \|w\|^2$, for $\alpha > 0$.

    The penalty is the squared error of $p$ invented rows, each saying that one slope is zero:

    $$
    \left\| \begin{bmatrix} y \\ 0 \end{bmatrix}
    - \begin{bmatrix} X \\ \sqrt{\alpha}\, I \end{bmatrix} w \right\|^2 .
    $$

    So ridge is least squares on a taller table, and QR solves it, in any mix of units.

    Examples
    --------
    >>> ridge(np.eye(2), np.array([4.0, 6]), alpha=1.0)
    array([2., 3.])
    """
    p = X.shape[1]
    data = np.column_stack([X, y])
    invented = np.sqrt(alpha) * np.eye(p, p + 1)
    R = shrink(heaviest_first(data, invented))
    return np.asarray(np.linalg.solve(R[:p, :p], R[:p, p]))


def heaviest_first(data: Array, invented: Array) -> Array:
    """Stack two tables so that row j is the invented one wherever that dominates column j.

    The order of rows changes no solution, but QR rounds away a light row that it meets first.
    """
    p = len(invented)
    stacked = np.vstack([data, np.zeros((max(p - len(data), 0), p + 1)), invented])
    heavy = np.flatnonzero(invented.diagonal() > norms(data)[:p])
    stacked[heavy], stacked[heavy - p] = stacked[heavy - p], stacked[heavy]
    return stacked


def ridge_by_svd(X: Array, y: Array, alphas: Array) -> Array:
    r"""Return the ridge slopes for many penalties, one row each, from one SVD $X = USV^\top$.

    $$
    w(\alpha) = \sum_k \frac{s_k}{s_k^2 + \alpha} \, (u_k^\top y) \, v_k
    $$

    Weak directions, those with $s_k^2$ below $\alpha$, are shrunk the most. The SVD loses the
    digits of short columns beside very long ones, so it suits columns of similar size.

    Examples
    --------
    >>> ridge_by_svd(np.eye(2), np.array([4.0, 6]), alphas=np.array([1.0, 3]))
    array([[2. , 3. ],
           [1. , 1.5]])
    """
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return np.asarray(((U.T @ y) / (s + alphas[:, None] / s)) @ Vt)


def ridge_path(X: Array, y: Array, alphas: Array, noise: Array) -> Array:
    """Return the ridge slopes for each penalty, by the quickest route that keeps their digits.

    `X` has independent rows, and `noise` bounds the rounding error in each of its columns.
    """
    with np.errstate(over="ignore"):  # a penalty that overflows leaves a slope of zero
        square = len(X) == X.shape[1]
        return _square_path(X, y, alphas) if square else _wide_path(X, y, alphas, noise)


def _square_path(X: Array, y: Array, alphas: Array) -> Array:
    if len(alphas) > FEW_PENALTIES:
        lengths = norms(X)
        if lengths.max() < 10 * lengths.min():
            return ridge_by_svd(X, y, alphas)
        _, s, Vt = np.linalg.svd(X)
        if max(SMALLEST, 1e-9 * s[0]) < s[-1] <= s[0] < LARGEST:
            path, alphas = np.zeros((len(alphas), len(s))), alphas[:, None]
            for _ in range(3):  # each Newton step wins back digits of the short columns
                downhill = (y - path @ X.T) @ X - alphas * path
                path += (downhill @ Vt.T) / (s * s + alphas) @ Vt
            return path
    return np.array([ridge(X, y, alpha) if alpha else np.linalg.solve(X, y) for alpha in alphas])


def _wide_path(X: Array, y: Array, alphas: Array, noise: Array) -> Array:
    r"""The slopes are a combination of the rows, $X^\top z$, with $(XX^\top + \alpha I) z = y$."""
    least, identity = alphas.min(), np.eye(len(X))
    with np.errstate(all="ignore"):
        gram = X @ X.T
        size = norm(gram.ravel())
    if SMALLEST < size < LARGEST and eigenvalues_exceed(gram, 1e-4 * size - least):
        if len(alphas) <= FEW_PENALTIES:
            z = np.array([np.linalg.solve(gram + alpha * identity, y) for alpha in alphas])
        else:
            squares, U = np.linalg.eigh(gram)
            z = (y @ U) / (squares + alphas[:, None]) @ U.T
        return np.asarray(z @ X)

    longest_first = np.argsort(-norms(X))  # for QR's sake
    X, y = grade_rows(X, y, noise, least)
    columns = X.T[longest_first]
    # With RᵀR = XXᵀ + least · I, the vector Rz is the ridge fit of Rᵀ at the remaining penalty.
    with np.errstate(all="ignore"):
        R = triangular_factor(lambda: iter([columns, least**0.5 * identity]), X.size, "full rank")
    path, units = _square_path(R.T, y, alphas - least), norms(R)  # z itself could underflow
    return np.asarray(np.linalg.solve(R / units, path.T).T @ (X / units[:, None]))
