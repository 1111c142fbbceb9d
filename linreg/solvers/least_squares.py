"""Exact least squares: the normal equation, and the solution through QR."""

import numpy as np

from linreg.solvers.arrays import Array
from linreg.solvers.factor import factor_rows


def normal_equation(X: Array, y: Array) -> Array:
    r"""Solve $X^\top X w = X^\top y$, the equation that sets the gradient of the loss to zero.

    It can lose twice as many digits as the problem itself must, because the condition number of
    $X^\top X$ is the square of that of $X$.

    Examples
    --------
    >>> normal_equation(np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([1.0, 3, 5]))
    array([1., 2.])
    """
    return np.asarray(np.linalg.solve(X.T @ X, X.T @ y))


def least_squares(X: Array, y: Array) -> Array:
    r"""Solve $Xw = y$ for a compressed table with independent rows.

    After compression, the part of the target that no slopes can fit has been set aside, and the
    rest can be matched exactly. A square $X$ is the triangular factor of QR, and has one
    solution, found by back substitution. A wide $X$ has many. The shortest lies among the
    combinations of its rows: with $X^\top = QR$,

    $$
    w = Q z, \qquad R^\top z = y .
    $$

    Parameters
    ----------
    X : ndarray of shape (rank, p)
    y : ndarray of shape (rank,), or (rank, k) for k targets at once

    Examples
    --------
    >>> least_squares(np.array([[2.0, 1], [0, 1]]), np.array([7.0, 3]))
    array([2., 3.])
    >>> least_squares(np.array([[1.0, 1]]), np.array([4.0]))
    array([2., 2.])
    """
    rank, p = X.shape
    if rank == p:
        return np.asarray(np.linalg.solve(X, y))
    R, times_Q = factor_rows(X)
    return times_Q(np.asarray(np.linalg.solve(R.T, y)))
