"""The route to every row's held-out residual under least squares or ridge, from one fit."""

from collections.abc import Callable

import numpy as np

from linreg._numerics.blocks import BLOCK_ENTRIES, Blocks
from linreg._numerics.floats import LARGEST, SMALLEST
from linreg._numerics.problem import Problem
from linreg.solvers import Array

NO_ROOM = 1e-6  # 1 - h has lost six digits to cancellation by the time that it is this small
CONDITION = 1e9  # past this, the SVD blurs the weakest direction


def leave_one_out(
    problem: Problem,
    rows: tuple[Array, Array, Array | None],
    alphas: Array,
    refit: Callable[[int], Array],
) -> Blocks | None:
    r"""Return $e_i / (1 - h_i)$, a block of rows at a time, for each descending $\alpha$.

    Ridge gives up the share $\alpha / (s^2 + \alpha)$ of each direction, which adds to both parts
    of that fraction for least squares. A row that alone decides a slope is left to `refit`.
    """
    X, y, weights = rows
    turn, effects, lost = problem.root.T, problem.y, np.zeros((len(alphas), problem.rank))
    if alphas.any() and problem.rank:
        U, s, _ = np.linalg.svd(problem.X, full_matrices=False)
        if not SMALLEST < s[0] < min(LARGEST, CONDITION * s[-1]):
            return None
        turn, effects, lost = U.T @ turn, effects @ U, alphas[:, None] / (s * s + alphas[:, None])

    @np.errstate(divide="ignore", invalid="ignore")
    def block(part: slice) -> Array:
        Z, w = turn @ problem.centre(X[part]).T, 1.0 if weights is None else weights[part]
        residuals, errors = (effects * lost) @ Z, problem.centre_target(y[part]) - effects @ Z
        squares = np.multiply(Z, Z if weights is None else Z * w, out=Z)
        room = lost @ squares
        if problem.df_residual:  # else least squares leaves exactly no residual, and no room
            residuals += errors
            room += 1 - w * problem.fit_intercept / problem.weight - squares.sum(axis=0)
        residuals /= room
        for i in np.flatnonzero(room[-1] <= (NO_ROOM if problem.df_residual else 0)):
            residuals[:, i] = refit(part.start + int(i))
        return np.asarray(residuals)

    height = max(BLOCK_ENTRIES // (problem.rank + len(alphas)), problem.rank, 1)
    return lambda: (block(slice(start, start + height)) for start in range(0, len(X), height))
