"""The linear algebra of the lasso's active columns, kept quick by updating instead of redoing."""

import numpy as np

from linreg.solvers.arrays import Array, eigenvalues_exceed, norm


class ActiveSet:
    """The active columns and their signs, with the QR factorisation of those columns."""

    def __init__(self, X: Array, y: Array, costs: Array) -> None:
        self.X, self.y, self.costs = X, y, costs
        self.signs = np.zeros(X.shape[1])
        self.members: list[int] = []
        size = min(X.shape)
        self.Qt = np.zeros((size, len(X)))
        self.inverse = np.zeros((size, size))  # of the factor R in X[:, members] = Q R

    def set_sign(self, j: int, sign: float) -> None:
        """Let column `j` join with this sign, or leave if the sign is 0."""
        self.signs[j], m = sign, len(self.members)
        Qt, inverse = self.Qt[:m], self.inverse[:m, :m]
        if sign:  # Gram-Schmidt; the second round removes the rounding error of the first
            along = Qt @ self.X[:, j]
            rest = self.X[:, j] - along @ Qt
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

    def line(self) -> tuple[Array, Array, Array, Array]:
        """Return a, b, c, d: at penalty λ the slopes are a - λb and the correlations c + λd."""
        members, m = np.array(self.members, dtype=np.intp), len(self.members)
        Qt, inverse = self.Qt[:m], self.inverse[:m, :m]
        parts = np.array([Qt @ self.y, (self.costs[members] * self.signs[members]) @ inverse])
        slopes = np.zeros((2, len(self.signs)))
        slopes[:, members] = parts @ inverse.T
        residuals = parts @ Qt
        residuals[0] = self.y - residuals[0]
        correlation, drift = residuals @ self.X
        # A column that the active ones already span has only rounding error to offer.
        correlation[np.abs(correlation) < 1e-13] = 0.0
        correlation[members] = 0.0
        return slopes[0], slopes[1], correlation, drift


def guess_solution(X: Array, y: Array, penalties: Array) -> Array | None:
    """Try to jump straight to the lasso solution: guess every sign, solve, and guess again.

    On well-conditioned columns a few rounds settle it, where the path would bend once for every
    column. The caller checks the answer.
    """
    if len(X) < X.shape[1]:
        return None
    gram, target = X.T @ X, X.T @ y
    if not eigenvalues_exceed(gram, 1e-3):  # the Gram matrix would cost digits
        return None
    w, signs = np.zeros(len(gram)), np.zeros(len(gram))
    for _ in range(12):
        correlation = target - gram @ w
        wanted = np.sign(correlation) * (np.abs(correlation) > penalties)
        guess = np.where(signs == 0, wanted, signs * (w * signs > 0))
        if np.array_equal(guess, signs):
            return w
        signs, on, w = guess, np.flatnonzero(guess), np.zeros(len(gram))
        w[on] = np.linalg.solve(gram[on][:, on], (target - penalties * signs)[on])
    return None
