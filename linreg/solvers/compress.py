"""Replace n rows by at most p + 1 that have the same squared loss."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from linreg.solvers.arrays import EPS, Array, Index, norm, norms, rough_mean
from linreg.solvers.blocks import shifted_blocks
from linreg.solvers.factor import reflect, triangular_factor


def shrink(table: Array) -> Array:
    r"""Return a table with no more rows than columns, and the same $\|Tv\|$ for every $v$.

    Write $T = QR$, where $Q$ has orthonormal columns and $R$ is triangular. $Q$ changes no
    length, so $\|Tv\| = \|Rv\|$. With $T = [X\ y]$ and $v = (w, -1)$ that is $\|Xw - y\|$.

    Examples
    --------
    >>> table = np.array([[1.0, 2], [2, 3], [3, 7], [4, 8]])
    >>> v = np.array([2.0, -1])
    >>> print(np.linalg.norm(table @ v).round(6), np.linalg.norm(shrink(table) @ v).round(6))
    1.414214 1.414214
    """
    rows, columns = table.shape
    return np.asarray(np.linalg.qr(table, mode="r")) if rows >= columns else table


@dataclass(frozen=True, eq=False, repr=False)
class Compressed:
    r"""All that a squared loss can see of a data set, in at most $p + 1$ rows.

    For any slopes $w$ and intercept $b$, with total weight $W$ ($n$ without weights),

    $$
    \|y - Xw - b\|^2 = \left\| R \begin{bmatrix} w \\ -1 \end{bmatrix} \right\|^2
    + W (\bar y - \bar x^\top w - b)^2 .
    $$

    Make one with [`compress`][linreg.compress]. `a + b` and `sum(...)` give the table of all
    their rows together.

    Attributes
    ----------
    R : ndarray of shape (at most p + 1, p + 1)
        Stands in for the centred $[X\ y]$. Triangular when it is square.
    shift, remainder : ndarray of shape (p + 1,)
        The column means are their sum. Kept apart, they hold more digits than one float.
    n_rows : int
        The number of rows of positive weight.
    weight : float
        Their total weight.
    weighted : bool
        Whether weights were given.
    precision : ndarray of shape (p,) or float
        The relative rounding error of each feature as it arrived.
    names : tuple of str or None
        The feature names, if the columns had names.
    lightest : float
        The least weight of any of the rows.

    Examples
    --------
    >>> import linreg
    >>> table = linreg.compress([1, 2], [3, 5]) + linreg.compress([3, 6], [7, 9])
    >>> table, table.mean
    (Compressed(n_rows=4, n_features=1), array([3., 6.]))
    """

    R: Array
    shift: Array
    remainder: Array
    n_rows: int
    weight: float
    weighted: bool = False
    precision: Array | float = EPS
    names: tuple[str, ...] | None = None
    lightest: float = 1.0

    @property
    def mean(self) -> Array:
        """The means of the features, and then of the target."""
        return self.shift + self.remainder

    @property
    def n_features(self) -> int:
        """The number of features, $p$."""
        return len(self.shift) - 1

    @property
    def target_sd(self) -> float:
        """The standard deviation of the target."""
        return float(norm(self.R[:, -1]) / self.weight**0.5)

    def __add__(self, other: "Compressed") -> "Compressed":
        """Stack both tables with one row for the gap between their means, and shrink again."""
        if not isinstance(other, Compressed):
            return NotImplemented
        other = other._aligned_with(self)
        if other.weight > self.weight:  # the heavier table's shift is nearer the new mean
            self, other = other, self
        weight = self.weight + other.weight
        share = other.weight / weight
        gap = (other.shift - self.shift) + (other.remainder - self.remainder)
        return Compressed(
            R=shrink(np.vstack([self.R, other.R, np.sqrt(self.weight * share) * gap])),
            shift=self.shift,
            remainder=self.remainder + share * gap,
            n_rows=self.n_rows + other.n_rows,
            weight=weight,
            weighted=self.weighted or other.weighted,
            precision=np.maximum(self.precision, other.precision),
            names=self.names or other.names,
            lightest=min(self.lightest, other.lightest),
        )

    def __radd__(self, other: int) -> "Compressed":
        return self if other == 0 else NotImplemented  # sum() starts from 0

    def __repr__(self) -> str:
        return f"Compressed(n_rows={self.n_rows}, n_features={self.n_features})"

    def _aligned_with(self, other: "Compressed") -> "Compressed":
        """Return this table with its named columns in the order that `other` has them."""
        mine, theirs = self.names, other.names
        if mine and theirs and mine != theirs:
            if unshared := sorted(set(mine) ^ set(theirs)):
                raise ValueError(f"Cannot add tables: only one has the columns {unshared}.")
            order = [*map(mine.index, theirs), self.n_features]
            return replace(
                self,
                R=shrink(self.R[:, order]),
                shift=self.shift[order],
                remainder=self.remainder[order],
                precision=np.broadcast_to(self.precision, self.n_features)[order[:-1]],
                names=theirs,
            )
        if self.n_features != other.n_features:
            raise ValueError(
                f"Cannot add a table of {self.n_features} features to one of {other.n_features}."
            )
        return self

    def errors(self, slopes: Array, shift: Array, remainder: Array | float = 0.0) -> Array:
        """Return the RMSE on these rows of each line through the point `shift + remainder`.

        Examples
        --------
        >>> import linreg
        >>> linreg.compress([1, 2], [3, 5]).errors(np.array([[2.0]]), np.zeros(2)).round(6)
        array([1.])
        """
        V = np.vstack([slopes.T, np.full(len(slopes), -1.0)])
        miss = ((self.shift - shift) + (self.remainder - remainder)) @ V
        return np.asarray(np.hypot(norms(self.R @ V) / self.weight**0.5, miss))


def compress_rows(
    X: Array, y: Array, weights: Array | None = None, rows: Index | None = None
) -> Compressed:
    r"""Compress $[X\ y]$, or the given `rows` of it. Weights must be positive.

    Factor $[1\ X\ y]$ as $QR$. The first step of QR subtracts from every column its part along
    the ones, which is to centre it. So the first row of $R$ holds the means, and the rest of $R$
    stands in for the centred data.

    Examples
    --------
    >>> table = compress_rows(np.array([[1.0], [2], [3]]), np.array([2.0, 4, 9]))
    >>> table.mean, table.R.shape
    (array([2., 5.]), (2, 2))
    """
    n, p = len(X if rows is None else rows), X.shape[1]
    shift = np.concatenate([rough_mean(A, weights, rows) for A in (X, y[:, None])])
    blocks = partial(shifted_blocks, X, y, shift, weights, rows)
    if n <= p + 1:  # the remaining steps of QR would not make the table any shorter
        R = reflect(next(blocks()), 0)
    else:
        qr_is_slow = (n - 4 * p) * (p + 2) ** 2 > 1e6
        R = triangular_factor(blocks, n * p, "any" if qr_is_slow else "full rank")
    table = R[1:, 1:], shift, R[0, 1:] / R[0, 0], n
    if weights is None:
        return Compressed(*table, float(n))
    used = weights if rows is None else weights[rows]
    return Compressed(*table, float(used.sum()), weighted=True, lightest=float(used.min()))
