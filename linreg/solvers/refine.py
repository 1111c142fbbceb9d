"""Win back the digits that rounding cost, by fitting the residual in twice the precision."""

import math

import numpy as np

from linreg.solvers.arrays import EPS, Array, norm, power_of_two
from linreg.solvers.factor import SAFE_INFLATION
from linreg.solvers.problem import Line, Problem

MAX_ENTRIES = 100_000  # refinement makes some twenty passes over the rows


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


def cut(A: Array, bits: int) -> Array:
    """Cut `A` exactly into three: whole numbers, the next `bits` binary places, and the rest.

    Examples
    --------
    >>> cut(np.array([5.3]), bits=2).T
    array([[5.  , 0.25, 0.05]])
    """
    whole, middle, rest = pieces = np.empty((3, *A.shape))
    np.subtract(A, np.rint(A, out=whole), out=rest)
    grid = 1.5 * 2.0 ** (52 - bits)  # adding and removing this rounds off the lower places
    np.subtract(np.add(rest, grid, out=middle), grid, out=middle)
    rest -= middle
    return pieces


def precise_dot(pieces: Array, v: Array, bits: int) -> tuple[Array, Array]:
    """Return `A @ v` as a rounded value and the rest, from the pieces of `A`.

    The leading pieces are so short that a plain matrix product of them never rounds (Ozaki).
    That leaves some 27 digits, counted from the largest entries of `A` and `v`.
    """
    unit = power_of_two(np.abs(v).max()) / 2.0**bits
    (aa, ab, ac), (ba, bb, bc), c = (cut(v / unit, bits) @ pieces.mT) * unit
    total, rest = two_sum(aa, ab + ba)
    return two_sum(total, rest + (ac + bb + bc + c.sum(axis=0)))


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
    n, p = X.shape
    table, shift = np.ones((p + 2, n)), np.append(line.origin, [line.height, 0.0])
    table[:p], table[p] = X.T, y  # a row for each column
    table, table_rest = two_sum(table, -shift[:, None])
    root_unit, row_units = 1.0, np.ones(n)
    if weights is not None:  # move all but a factor of four of each weight into its row
        roots = power_of_two(np.sqrt(weights))
        root_unit, weights = float(roots.max()), weights / roots / roots
        row_units = roots / root_unit
        table, table_rest = table * row_units, table_rest * row_units
    bits = (50 - max(n, p + 2).bit_length()) // 2  # leave room to add up the products
    units = power_of_two(np.maximum(np.abs(table).max(axis=1), EPS * np.abs(shift))) / 2.0**bits
    table /= units[:, None]
    table_rest /= units[:, None]
    pieces, x_units, y_unit = cut(table, bits), units[:p], units[p]
    pieces[-1] += table_rest

    v = np.concatenate([-line.coef * x_units / y_unit, [1.0, 0.0]])
    pull, pull_rest = residual, rest = precise_dot(pieces.mT, v, bits)
    if weights is not None:
        pull, pull_rest = two_product(residual, weights)
        pull_rest += rest * weights
    gradient = precise_dot(pieces, pull, bits)[0] + table @ pull_rest
    gradient[-1] *= units[-1]

    mean = problem.remainder[:-1] / x_units
    root = problem.root * x_units[:, None] * root_unit
    step = root @ (root.T @ (gradient[:-2] - mean * gradient[-1]))
    lift = problem.fit_intercept * (gradient[-1] * (root_unit**2 / problem.weight) - mean @ step)
    residual = residual - (step @ table[:p] + lift * row_units)
    length = root_unit * norm(residual if weights is None else residual * np.sqrt(weights))

    origin = line.origin / x_units
    intercept = math.fsum(np.concatenate(two_product((shift / units)[:-1], v[:-1])).tolist())
    intercept = (intercept + (lift - origin @ step)) * y_unit
    coef = line.coef + step * y_unit / x_units
    return Line(coef, float(intercept), line.origin, line.height + lift * y_unit), length * y_unit
