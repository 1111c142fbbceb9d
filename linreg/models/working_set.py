"""The lasso's routes for many columns. They never compress them all."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from linreg._inputs import Rows
from linreg._numerics import Array, Index, Line, gather, nonzero, norm, row_blocks
from linreg._numerics.blocks import column_moments
from linreg._numerics.floats import STORED
from linreg._numerics.lasso_descent import NEARLY, Product, by_descent

FIRST = 32  # columns to start from; each round at most doubles those that are active
CROWDED = 0.7  # if this share of the columns looks likely to matter, compress them all
ROUNDS = 30  # a dozen is usual
PASSES = 10  # solving for m offenders takes about m³ operations; `by_rows`, this many times n p
QUICK_GRAM = 500  # a Gram matrix of fewer columns costs less than the steps that it speeds up
# Descent does not centre the rows, so a column this many standard deviations from zero costs it
# four digits. And it could mistake a smaller charge than this for none.
FAR_OFF, SLIGHT = 100, 1e-6


@np.errstate(invalid="ignore", over="ignore")  # the ordinary route names a value that is not finite
def by_working_set(
    fit_line: Callable[[Rows], Line], rows: Rows, alpha: float, standardize: bool
) -> Line | None:
    """Fit a few columns, swap the idle ones for the worst offenders, and repeat.

    An offender breaks the optimality conditions. One product with the residuals finds them all.
    The result is None if most of the columns look likely to matter.
    """
    X, y, weights = rows.features.values, rows.y, rows.weights
    shares = np.full(len(y), 1 / len(y)) if weights is None else weights / weights.sum()
    prices = alpha * (nonzero(column_moments(X, weights)[1]) if standardize else 1.0)
    chosen, line, pull = np.zeros(0, dtype=np.intp), None, shares * (y - shares @ y)
    (coef, origin), heaviest = np.zeros((2, X.shape[1])), X[shares.argmax()]
    for done in range(ROUNDS):
        # The second term bounds the rounding error that a far-off column brings.
        worth = (np.abs(pull @ X) + STORED * np.abs(pull).sum() * np.abs(heaviest)) / prices
        if line and np.delete(worth, chosen).max(initial=0) <= 1:
            return replace(line, coef=coef, origin=origin)
        active, offenders = np.flatnonzero(coef), int(np.sum(worth[coef == 0] > 1))
        many = done == 2 and offenders**3 > PASSES * X.size and rows.intercept
        if many and (line := by_rows(X, y, shares, prices)):
            return line
        likely = min(len(active) + offenders, len(X)) / len(worth)
        if (done >= 2 and likely > CROWDED) or not np.isfinite(worth).all():
            break
        close = np.flatnonzero((worth > NEARLY) & (coef == 0))
        worst = close[np.argsort(-worth[close])][: max(FIRST, len(active))]
        chosen = np.union1d(active, worst if len(worst) else [0])
        features = rows.features.select(chosen)
        line = fit_line(replace(rows, features=features))
        coef[chosen], origin[chosen] = line.coef, line.origin
        pull = shares * (y - line.predict(features.values))
    return None


def by_rows(X: Array, y: Array, shares: Array, prices: Array | float) -> Line | None:
    """The route for hundreds of active columns: descent, with products of the rows."""
    X, (mean, sd), height = np.asarray(X, float), column_moments(X, shares), float(shares @ y)
    sd, size = nonzero(sd), norm(shares**0.5 * (y - height))
    if (np.abs(mean) > FAR_OFF * sd).any() or (charges := prices / sd / size).min() < SLIGHT:
        return None

    single = np.empty_like(X, np.float32)  # the standardised columns, each of length 1
    for part in row_blocks(*X.shape):
        np.multiply(X[part] - mean, 1 / sd, out=single[part])
    single *= np.sqrt(shares, dtype=np.float32)[:, None]

    def correlate(v: Array) -> Array:
        return np.atleast_2d(shares * (v - shares @ v) @ X / sd)

    def rough(on: Index) -> Product:
        Z = gather(single.T, on)
        return (Z @ Z.T).__rmatmul__ if len(on) < QUICK_GRAM else lambda w: (w @ Z) @ Z.T

    target, steps = correlate(y / size), min(X.shape)  # about the cost of the working set
    w = by_descent(lambda w: correlate(X @ (w[0] / sd)), rough, target, charges[None], steps)
    coef = None if w is None else w[0] * size / sd
    return None if coef is None else Line(coef, height - float(mean @ coef), mean, height, False)
