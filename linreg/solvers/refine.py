"""Win back the digits that rounding cost, by fitting the residual in twice the precision."""

import numpy as np

from linreg.solvers.arrays import Array, norms, power_of_two
from linreg.solvers.factor import SAFE_INFLATION
from linreg.solvers.problem import Line, Problem

MAX_ENTRIES = 100_000  # refinement makes some thirty passes over the rows


def two_sum(a: Array, b: Array | float) -> tuple[Array, Array]:
    """Return the rounded sum and its rounding error, which add up to exactly `a + b` (Knuth).

    Examples
    --------
    >>> two_sum(np.array([1e16]), 1.0)
    (array([1.e+16]), array([1.]))
    """
    total = a + b
    part = total - a
    return total, (a - (total - part)) + (b - part)


def split(a: Array) -> tuple[Array, Array]:
    """Cut each float into two of 26 bits, whose products with each other are exact (Veltkamp)."""
    stretched = a * (2.0**27 + 1)
    high = stretched - (stretched - a)
    return high, a - high


def two_product(a: Array, b: Array) -> tuple[Array, Array]:
    """Return the rounded product and its rounding error (Dekker)."""
    (a1, a2), (b1, b2), product = split(a), split(b), a * b
    return product, a2 * b2 - (((product - a1 * b1) - a2 * b1) - a1 * b2)


def precise_dot(A: Array, v: Array) -> tuple[Array, Array]:
    """Return `A @ v` to about 30 digits, as a rounded value and the rest."""
    products, errors = two_product(A, v)
    # Adding and removing a large power of two rounds the terms to a grid on which sums are exact.
    grid = power_of_two(8 * np.abs(products).sum(axis=-1, keepdims=True))
    coarse = (products + grid) - grid
    return two_sum(coarse.sum(axis=-1), ((products - coarse) + errors).sum(axis=-1))


def needs_refining(problem: Problem) -> bool:
    """Tell whether a small, full-rank fit is delicate: some column, or y, is nearly explained."""
    p = len(problem.lengths)
    if problem.rank < p or problem.n_rows * p > MAX_ENTRIES:
        return False
    near_perfect = problem.total > SAFE_INFLATION**0.5 * problem.unexplained
    return near_perfect or bool(problem.inflation().max() > SAFE_INFLATION)


def refine(
    problem: Problem, line: Line, X: Array, y: Array, weights: Array | None
) -> tuple[Line, float]:
    r"""Correct a fit by one step of iterative refinement; return it and its residual's length.

    At the exact solution the residual $r = y - Xw - b$ satisfies $X^\top r = 0$. What is left
    of $X^\top r$ therefore measures the error in $w$, and

    $$
    w \leftarrow w + (X^\top X)^{-1} X^\top r
    $$

    removes it. Both $r$ and $X^\top r$ are tiny differences of large numbers, so they are worked
    out in pairs of floats. The correction itself needs only a few digits.
    """
    # Work on [X y 1], measured exactly from the line's origin, in units that keep products safe.
    shift = np.concatenate([line.origin, [line.height, 0.0]])
    table, table_rest = two_sum(np.column_stack([X, y, np.ones(len(y))]), -shift)
    units = power_of_two(np.abs(table).max(axis=0))
    table, table_rest = table / units, table_rest / units
    x_units, y_unit = units[:-2], units[-2]

    v = np.concatenate([-line.coef * x_units / y_unit, [1.0, 0.0]])
    residual, rest = precise_dot(table, v)
    residual, rest = two_sum(residual, rest + table_rest @ v)
    pull, pull_rest, w_unit = residual, rest, 1.0
    if weights is not None:
        w_unit = float(power_of_two(weights.max()))
        pull, pull_rest = two_product(residual, weights / w_unit)
        pull_rest += rest * (weights / w_unit)
    gradient = precise_dot(table.T, pull)[0] + (pull_rest @ table + pull @ table_rest)

    mean = problem.remainder[:-1] / x_units
    root = problem.root * x_units[:, None] * w_unit**0.5
    step = root @ (root.T @ (gradient[:-2] - mean * gradient[-1]))
    lift = problem.fit_intercept * (gradient[-1] * w_unit / problem.weight - mean @ step)
    residual = residual - (table[:, :-2] @ step + lift)
    length = norms((residual if weights is None else residual * np.sqrt(weights))[:, None])[0]

    origin = line.origin / x_units
    intercept = precise_dot(np.append(origin, line.height / y_unit), v[:-1])[0]
    intercept = (intercept + (lift - origin @ step)) * y_unit
    coef = line.coef + step * y_unit / x_units
    return Line(coef, float(intercept), line.origin, line.height + lift * y_unit), length * y_unit
