"""Routes to the lasso slopes. The textbook one is `lasso_segments`."""

from collections.abc import Iterable
from functools import partial
from itertools import islice

import numpy as np

from linreg._numerics.floats import Index, eigenvalues_exceed, nonzero, norm, norms
from linreg._numerics.lasso_descent import Product, by_descent
from linreg._progress import progress
from linreg.errors import ConvergenceError
from linreg.solvers import Array
from linreg.solvers.lasso import ROUNDING, Piece, is_lasso_minimum, lasso_piece, lasso_segments

FEW_COLUMNS = 48  # up to here, solving each piece of the path afresh is quick enough
FEW_BENDS = 6  # with no more columns than this, no shortcut beats the path
BENDS_PER_ROW = 50  # a real path has two or three; more means that rounding has it in a loop
SAFE_EIGENVALUE = 1e-3  # of the columns' correlations; below it, a Gram matrix would cost digits
GUESSES = 12
COLUMNS_PER_STEP = 2  # a step of descent, for 100 penalties, costs about as much as two bends


@np.errstate(over="ignore", divide="ignore")  # a huge penalty; a slope that leaves without moving
def lasso_path(X: Array, y: Array, penalties: Array, noise: Array | None = None) -> Array:
    r"""Minimise $\frac12 \|y - Xw\|^2 + \lambda \|w\|_1$ for some descending $\lambda > 0$."""
    # In units where everything has length 1, one tolerance serves every column.
    lengths, size = nonzero(norms(X)), norm(y) or 1.0
    X, y, costs, penalties = X / lengths, y / size, 1 / lengths, penalties[:, None] / size
    charges = np.minimum(penalties * costs, 2.0)  # no correlation exceeds 1
    gram = X.T @ X if len(X) == X.shape[1] else None
    safe = gram is not None and eigenvalues_exceed(gram, SAFE_EIGENVALUE)
    path, p = None, X.shape[1]
    if gram is not None and safe and p > FEW_BENDS and len(penalties) == 1:
        path = by_guessing_signs(gram, y @ X, charges)
    elif gram is not None and safe and p > FEW_COLUMNS:
        exact, rough = gram.__rmatmul__, partial(_rough_product, gram)
        path = by_descent(exact, rough, y @ X, charges, p // COLUMNS_PER_STEP)
    if path is None or not is_lasso_minimum(X, y, path, charges):
        piece = lasso_piece if safe and p <= FEW_COLUMNS else UpdatedPiece(X)
        segments = islice(lasso_segments(X, y, costs, piece), BENDS_PER_ROW * (len(X) + 1))
        path = _follow(segments, penalties, p)
        if not is_lasso_minimum(X, y, path, charges):
            raise ConvergenceError(
                "The lasso could not reach its minimum: some columns are too nearly dependent for "
                "so small an alpha. Raise alpha, use standardize=True, or use Ridge."
            )
    path = np.where(np.abs(path) > ROUNDING, path, 0.0).reshape(charges.shape)  # at a bend or a tie
    return np.asarray(path * size / lengths)


def _rough_product(gram: Array, on: Index) -> Product:
    return gram[on].take(on, axis=1).astype(np.float32).__rmatmul__


def _follow(segments: Iterable[tuple[float, Array, Array]], penalties: Array, p: int) -> Array:
    """Read the slopes at each penalty off the straight piece that it lies on."""
    starts, drifts = np.zeros((2, len(penalties), p))
    done = 0
    for end, start, drift in progress(segments, "bends"):
        reached = int(np.count_nonzero(penalties >= end))
        starts[done:reached], drifts[done:reached], done = start, drift, reached
        if done == len(penalties):
            break
    path = starts - penalties * drifts
    return np.where(np.abs(path) > ROUNDING * np.maximum(np.abs(starts), 1), path, 0.0)


class UpdatedPiece:
    """The route of `lasso_piece` for many columns, or nearly dependent ones.

    Only one column joins or leaves at a bend, so it updates a factorisation of the active columns
    instead of starting again. That is QR, which keeps the digits that a normal equation loses.
    """

    def __init__(self, X: Array) -> None:
        self.members: list[int] = []
        self.Qt = np.zeros((min(X.shape), len(X)))
        self.inverse = np.zeros((min(X.shape), min(X.shape)))  # of R in X[:, members] = Q R

    def __call__(self, X: Array, y: Array, charges: Array) -> Piece:
        for j in set(self.members) ^ set(np.flatnonzero(charges).tolist()):
            self._toggle(j, X[:, j])
        members, m = np.array(self.members, dtype=np.intp), len(self.members)
        Qt, inverse = self.Qt[:m], self.inverse[:m, :m]
        fit, push = Qt @ y, charges[members] @ inverse
        start, drift = np.zeros((2, len(charges)))
        start[members], drift[members] = inverse @ fit, inverse @ push
        return start, drift, (y - fit @ Qt) @ X, (push @ Qt) @ X

    def _toggle(self, j: int, column: Array) -> None:
        m = len(self.members)
        Qt, inverse = self.Qt[:m], self.inverse[:m, :m]
        if (
            j not in self.members
        ):  # Gram-Schmidt; the second round removes the rounding of the first
            along = Qt @ column
            rest = column - along @ Qt
            rest -= (Qt @ rest) @ Qt
            length = norm(rest)
            self.Qt[m] = rest / length
            self.inverse[:m, m] = inverse @ along / -length
            self.inverse[m, :m], self.inverse[m, m] = 0.0, 1 / length
            self.members.append(j)
        else:  # reflect the basis so that only column j needs its last vector, and drop both
            i = self.members.index(j)
            mirror = inverse[i] / norm(inverse[i])
            mirror[-1] += np.copysign(1.0, mirror[-1])
            mirror *= np.sqrt(2) / norm(mirror)
            Qt -= np.outer(mirror, mirror @ Qt)
            inverse -= np.outer(inverse @ mirror, mirror)
            inverse[i:-1] = inverse[i + 1 :]
            self.members.pop(i)


def by_guessing_signs(gram: Array, target: Array, charges: Array) -> Array | None:
    """The route for one penalty on many columns: guess every sign, solve, and guess again.

    A few rounds usually settle it, where the path would bend once for every column.
    """
    w, signs = np.zeros((2, len(gram)))
    for _ in range(GUESSES):
        correlation = target - gram @ w
        wanted = np.sign(correlation) * (np.abs(correlation) > charges[0])
        guess = np.where(signs == 0, wanted, signs * (w * signs > 0))
        if np.array_equal(guess, signs):
            return w
        signs, on, w = guess, np.flatnonzero(guess), np.zeros(len(gram))
        w[on] = np.linalg.solve(gram[on][:, on], (target - charges[0] * signs)[on])
    return None
