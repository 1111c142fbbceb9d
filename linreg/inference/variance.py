"""The variance of a least-squares fit's coefficients and predictions."""

import math
from collections.abc import Iterator

import numpy as np

from linreg._inputs import Rows, options
from linreg._numerics import Array, Line, Problem, norm, row_blocks
from linreg.errors import RankWarning, warn

FULL_LEVERAGE = 1 - 1e-10  # 1, to within the rounding of a delicate fit
# Other rows would miss the length of the fit's residuals, or of its features, by far more.
SAME_RESIDUALS, SAME_FEATURES = 1e-5, 5e-4


def residual_sd(problem: Problem) -> float:
    if problem.df_residual < 1:
        raise ValueError(
            f"There are no residual degrees of freedom: {problem.table.n_rows} row(s) are fitted "
            "exactly by as many coefficients, so the noise cannot be estimated. Add rows or drop "
            "columns."
        )
    return problem.unexplained / math.sqrt(problem.df_residual)


def require_weights(weighted: bool, weights: object) -> None:
    if weighted and weights is None:
        raise ValueError("The model was fitted with weights: pass sample_weight for these rows.")


def critical_t(df: int, level: float) -> float:
    from scipy.special import stdtrit

    tail = (1 - options.number(level, "level", 0, 1, ends="()")) / 2
    return -float(stdtrit(df, tail))


def whiten(problem: Problem, centred: Array, ones: Array | float = 1.0) -> Array:
    r"""Turn each row $z$, with its 1 for the intercept, to axes in which $Z^\top Z = I$.

    The result has a column for each row.
    """
    whitened = np.empty((problem.rank + 1, len(centred)))
    whitened[0] = ones * problem.fit_intercept / problem.weight**0.5
    np.matmul(problem.root.T, centred.T, out=whitened[1:])
    return whitened


def leverage(whitened: Array) -> Array:
    r"""Return $z^\top (Z^\top Z)^{-1} z$: the variance of each fitted value, over the noise's."""
    return np.asarray(np.einsum("ij,ij->j", whitened, whitened))


def margins(problem: Problem, X: Array, level: float, own_variance: Array | float) -> Array:
    """Return the half-width of the interval at each row."""
    scale = residual_sd(problem) * critical_t(problem.df_residual, level)
    variance, known = np.empty(len(X)), np.empty(len(X), dtype=bool)
    for part in row_blocks(*X.shape):
        centred = problem.centre(X[part])
        variance[part] = leverage(whiten(problem, centred))
        known[part] = problem.determines(centred)
    if np.isinf(variance).any():
        raise ValueError(f"Row {variance.argmax()} is too far from the data for float64.")
    if not known.all():
        warn(
            f"The interval at row {known.argmin()} is infinite: the row breaks a relation that "
            "held between the columns in the fit, so the data say nothing about it.",
            RankWarning,
        )
    return np.where(known, scale * np.sqrt(variance + own_variance), np.inf)


def training_blocks(
    problem: Problem, line: Line, rows: Rows
) -> Iterator[tuple[slice, Array, Array, Array]]:
    """Yield each block's place, centred features, residuals and weights.

    After the last block, make sure that these were the rows of the fit.
    """
    require_weights(problem.table.weighted, rows.weights)
    residual_sd(problem)
    X, y = rows.features.values, rows.y
    weights = np.ones(len(y)) if rows.weights is None else rows.weights
    mix = problem.root.sum(axis=1)  # the sum of the whitened columns, each of length 1
    length = mixed = 0.0
    for part in row_blocks(*X.shape):
        centred, roots = problem.centre(X[part]), np.sqrt(weights[part])
        residuals = problem.centre_target(y[part]) - centred @ line.coef - line.lift
        length = math.hypot(length, norm(roots * residuals))
        mixed = math.hypot(mixed, norm(roots * (centred @ mix)))
        yield part, centred, residuals, weights[part]

    misfit = norm(problem.y - problem.X @ line.coef)
    expected = math.hypot(problem.unexplained, misfit, line.lift * problem.weight**0.5)
    # What the rank test set aside as noise is still in these rows.
    dropped = problem.noise * (problem.rank < len(line.coef))
    slack = 1000 * problem.rounding(line) + dropped @ np.abs(line.coef)
    same_residuals = math.isclose(length, expected, rel_tol=SAME_RESIDUALS, abs_tol=slack)
    slack = dropped @ np.abs(mix)
    same_features = math.isclose(mixed, problem.rank**0.5, rel_tol=SAME_FEATURES, abs_tol=slack)
    if not (same_residuals and same_features and np.count_nonzero(weights) == problem.table.n_rows):
        raise ValueError(
            "These are not the rows, or not the weights, that the model was fitted to. "
            "For new rows, look at y - model.predict(X)."
        )
