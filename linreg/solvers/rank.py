"""Tell the directions that the data measure from those that are only rounding error."""

from dataclasses import dataclass

import numpy as np

from linreg.solvers.arrays import EPS, Array, Mask, eigenvalues_exceed, norm, norms
from linreg.solvers.factor import reflect, triangular_inverse

SPREAD = 20  # directions that differ in strength by no more than this are well conditioned


def column_noise(centred: Array, uncentred: Array, precision: Array | float) -> Array:
    """Bound the length of the rounding error in each column, given the columns' lengths.

    Storing a value blurs it in proportion to its size, offset included; factoring adds an error
    in proportion to the centred length. Neither depends on the units.
    """
    stored = np.maximum(8 * EPS * len(centred) ** 0.5, precision)
    return np.asarray(stored * uncentred + 1e-12 * centred + 1e-320)  # even where they underflow


@dataclass(frozen=True, eq=False)
class RowSpace:
    r"""The combinations of slopes that the data measure: the SVD of $X$ in units of its noise."""

    directions: Array  # (rank, p), orthonormal rows
    strengths: Array  # (rank,), the singular values, all above 1
    noise: Array  # (p,)

    def contains(self, rows: Array, slack: float = 0.0) -> Mask:
        r"""Tell for each row $x$ whether all least-squares solutions agree on $x^\top w$.

        They do when $x$ is a combination of the data's rows. Noise tilts each direction by up to
        one over its strength, so that much of $x$ may stick out.
        """
        with np.errstate(over="ignore", invalid="ignore"):
            scaled = rows / self.noise
            inside = scaled @ self.directions.T
            outside = norms((scaled - inside @ self.directions).T)
            return np.asarray(outside <= 2 * (norms((inside / self.strengths).T) + slack))

    def identified(self) -> Mask:
        """Tell for each slope whether all least-squares solutions agree on it."""
        p = len(self.noise)
        candidates = np.flatnonzero(norms(self.directions) > 0.5)  # few, even when p is huge
        found = np.zeros(p, dtype=bool)
        if len(candidates):
            found[candidates] = self.contains(1.0 * (candidates[:, None] == np.arange(p)))
        return found


def invert_if_independent(R: Array, noise: Array) -> Array | None:
    """Return the inverse of a triangle if its columns are plainly independent, and else None.

    In units of the noise, an inverse shorter than 1 means that every singular value is above 1.
    """
    try:
        with np.errstate(all="ignore"):
            inverse = triangular_inverse(R)
            return inverse if norm((inverse * noise[:, None]).ravel()) < 1 else None
    except np.linalg.LinAlgError:
        return None


def independent_rows(X: Array, noise: Array) -> tuple[Array | None, RowSpace | None]:
    r"""Find an orthonormal $U$ such that $U^\top X$ has independent rows and loses only noise.

    Divide each column by its noise and take the SVD: a singular value below 1 could have come
    from rounding alone. $U$ is None if the rows are independent as they stand, and the row space
    is None if no SVD was needed to see that.
    """
    # More columns only strengthen the rows, so a sample of a very wide table may be proof enough.
    for step in sorted({max(len(noise) // (8 * len(X) + 8), 1), 1}, reverse=True):
        scaled = X[:, ::step] / noise[::step]
        gram = scaled @ scaled.T
        if eigenvalues_exceed(gram, 1 + 1e-12 * gram.trace()):
            return None, None
    U, strengths, directions = np.linalg.svd(scaled, full_matrices=False)
    kept = strengths > 1
    return None if kept.all() else U[:, kept], RowSpace(directions[kept], strengths[kept], noise)


def grade_rows(X: Array, y: Array, noise: Array, alpha: float) -> tuple[Array, Array]:
    r"""Turn the rows of `X` and `y`, strongest first, so that no combination of them cancels.

    This is QR with pivoting, except that what remains of a column is set to zero once it is only
    noise: beside a short column, a long column's noise would pass for a feature. It stops as
    soon as $XX^\top + \alpha I$ is well conditioned on the remaining rows.
    """
    table, previous, tested = np.column_stack([X, y]), np.inf, np.inf
    for top in range(len(table)):
        rest = table[top:]
        lengths = norms(rest[:, :-1])
        spent = np.flatnonzero(lengths <= noise)
        rest[:, spent] = lengths[spent] = 0.0
        j = int(lengths.argmax())
        if lengths[j] <= SPREAD * alpha**0.5:
            break
        # The full test is dear: try it when the lengths level off, and only once at each level.
        if previous / 2 < lengths[j] < tested / 3:
            scaled, tested = rest[:, :-1] / lengths[j], lengths[j]
            if eigenvalues_exceed(scaled @ scaled.T, SPREAD**-2):
                break
        reflect(rest, j)
        rest[1:, j], previous = 0.0, lengths[j]
        noise = np.hypot(noise, rest[0, :-1] / rest[0, j] * noise[j])  # each inherits its share
    return table[:, :-1], table[:, -1]
