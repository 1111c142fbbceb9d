"""From a compressed table to the small regression that every solver works on, and back."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg._numerics.blocks import BLOCK_ENTRIES, each_row
from linreg._numerics.factor import factor_rows
from linreg._numerics.floats import EPS, STORED, TINY, Mask, nonzero, norm, norms
from linreg._numerics.rank import RowSpace, column_noise, independent_rows, invert_if_independent
from linreg._numerics.table import Compressed, raw_mean
from linreg._storage import stored
from linreg.solvers import Array
from linreg.solvers.compress import shrink
from linreg.solvers.least_squares import least_squares

FAR_OFF = 1e4  # Xw + b may lose up to four digits to cancellation


@stored
@dataclass(frozen=True, eq=False)
class Line:
    """The predictions `X @ coef + intercept`, which are also `height + (X - origin) @ coef`.

    Far from zero the first form's two terms nearly cancel, and their rounding errors would swamp
    the rest. The second, with its origin among the data, keeps its digits.
    """

    coef: Array
    intercept: float
    origin: Array
    height: float
    far_off: bool
    lift: float = 0.0  # how far an unfinished descent sits above the best intercept

    def predict(self, X: Array) -> Array:
        if self.far_off:
            return (X - self.origin) @ self.coef + self.height
        predictions = X.dot(self.coef)
        predictions += self.intercept
        return np.asarray(predictions, dtype=np.float64)


@stored
@dataclass(frozen=True, eq=False)
class Problem:
    r"""A regression with independent rows and no intercept, equivalent to the original.

    For any slopes $w$ with their best intercept, the residual sum of squares of the original
    rows is $\|y - Xw\|^2$ here, plus the square of `unexplained`.
    """

    X: Array  # (rank, p)
    y: Array  # (rank,)
    unexplained: float  # the length of the least-squares residual
    lengths: Array  # of the centred columns; 0 for a constant one
    noise: Array  # a bound on the rounding error in each of them
    space: RowSpace | None  # None where the table's rows were plainly independent
    inverse: Array | None  # of X, where the test of its rank gave that for free
    shift: Array  # the centre of [X y] is shift + remainder; zero without an intercept
    remainder: Array
    fit_intercept: bool
    table: Compressed  # what it was reduced from

    @property
    def weight(self) -> float:
        """The number of original rows, n, or the sum of their weights. `X` has fewer rows."""
        return self.table.weight

    @property
    def rank(self) -> int:
        return len(self.X)

    @property
    def df_residual(self) -> int:
        return self.table.n_rows - self.rank - self.fit_intercept

    @property
    def may_have_lost_rows(self) -> bool:
        """Whether the rank could be short because light rows sank below heavy ones' rounding."""
        short = self.rank < len(self.lengths) and self.df_residual > 0
        return short and self.weight / self.table.n_rows * EPS > 2 * self.table.lightest

    @cached_property
    def total(self) -> float:
        """The length of the centred target."""
        return math.hypot(norm(self.y), self.unexplained)

    @property
    def sd(self) -> Array:
        """What standardising divides each column by."""
        return nonzero(self.lengths / self.weight**0.5)

    def solve(self, target: Array) -> Array:
        """Return the least-squares slopes; among ties, the shortest on standardised columns."""
        if self.rank == len(self.lengths):
            return least_squares(self.X, target)
        scale = nonzero(self.lengths)
        if self.X.size <= BLOCK_ENTRIES:
            slopes = least_squares(self.X / scale, target)
        else:  # the same steps, by a quicker route to Q and R
            R, times_Q = factor_rows(self.X / scale)
            slopes = times_Q(least_squares(R.T, target))
        slopes[self.lengths == 0] = 0.0  # times a large constant, rounding would move the intercept
        return np.asarray((slopes.T / scale).T)

    @cached_property
    def root(self) -> Array:
        r"""The $(p, \text{rank})$ matrix $M$ with $MM^\top = (X^\top X)^{-1}$."""
        return self.solve(np.eye(self.rank)) if self.inverse is None else self.inverse

    def inflation(self) -> Array:
        """Return each column's variance inflation factor."""
        return (norms(self.root.T) * self.lengths) ** 2

    def identified(self) -> Mask:
        """Tell for each slope whether the data determine it."""
        p = len(self.lengths)
        if self.rank == p or self.space is None:
            return np.full(p, self.rank == p)
        return self.space.identified()

    def determines(self, centred: Array) -> Mask:
        """Tell for each centred row whether the data determine the prediction there."""
        if self.rank == len(self.lengths) or self.space is None:
            return np.full(len(centred), self.rank == len(self.lengths))
        return self.space.contains(centred, slack=self.weight**-0.5)

    def centre(self, X: Array) -> Array:
        """Subtract the means: in two steps, if one float cannot hold all the digits that matter."""
        mean = self.shift[:-1] + self.remainder[:-1]
        centred = each_row(np.subtract, X, mean)
        lost = self.shift[:-1] - mean + self.remainder[:-1]
        if (np.abs(lost) * self.weight**0.5 > STORED * self.lengths).any():
            each_row(np.subtract, centred, lost, out=centred)
        return centred

    def centre_target(self, y: Array) -> Array:
        return np.asarray(y - self.shift[-1] - self.remainder[-1])

    def rounding(self, line: Line) -> float:
        """The length of residual that rounding alone would leave on perfectly linear data."""
        sizes = np.hypot(np.append(self.lengths, self.total), self.shift * self.weight**0.5)
        return float(EPS * sizes @ np.append(np.abs(line.coef), 1.0))

    def line(self, coef: Array) -> Line:
        r"""Give slopes their best intercept, $b = \bar y - \bar x^\top w$."""
        origin = self.shift[:-1]
        height = float(self.shift[-1] + (self.remainder[-1] - self.remainder[:-1] @ coef))
        cancelled = float(np.abs(origin) @ np.abs(coef))
        far_off = cancelled > FAR_OFF * self.total / self.weight**0.5
        return Line(coef, height - float(origin @ coef), origin, height, far_off)


def reduce(table: Compressed, fit_intercept: bool) -> Problem:
    """Set aside the intercept, the unexplainable part of the target, and rounding noise."""
    R, p = table.R, table.n_features
    shift, remainder = table.shift, table.remainder
    if not fit_intercept:  # one more row puts the means back
        R = shrink(np.vstack([table.weight**0.5 * table.mean, R]))
        shift = remainder = np.zeros(p + 1)
    X, y = R[:p, :p], R[:p, p]
    unexplained = norm(R[p:, p])

    lengths = norms(X)
    offset = table.weight**0.5 * raw_mean((shift + remainder)[:p], table.scaling)
    noise = column_noise(lengths, offset, table.precision)
    varies = lengths > noise
    if not varies.all():
        X, lengths = X * varies, lengths * varies
        noise = np.maximum(noise, TINY)
    inverse = invert_if_independent(X, noise) if len(R) > p else None
    U, space = independent_rows(X, noise) if inverse is None else (None, None)
    if U is not None:
        unexplained = math.hypot(unexplained, norm(y - U @ (U.T @ y)))
        X, y = U.T @ X, U.T @ y
    return Problem(
        X, y, unexplained, lengths, noise, space, inverse, shift, remainder, fit_intercept, table
    )
