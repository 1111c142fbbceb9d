"""Routes to the ridge slopes. The textbook ones are `ridge` and `ridge_by_svd`."""

from collections.abc import Callable

import numpy as np

from linreg._numerics.factor import gram_factor, reflect, triangular_factor
from linreg._numerics.floats import (
    LARGEST,
    SMALLEST,
    STORED,
    eigenvalues_exceed,
    nonzero,
    norm,
    norms,
)
from linreg.solvers import Array
from linreg.solvers.least_squares import least_squares
from linreg.solvers.ridge import ridge, ridge_by_svd

FEW_PENALTIES = 4  # too few to repay an SVD
SIMILAR_LENGTHS = 300  # the SVD costs the shortest column about log10 of this ratio in digits
SIMILAR_ROWS = 1e3  # `ridge` costs about log10 of this ratio between rows' lengths in digits
MANY_COLUMNS = 100  # with fewer, an SVD takes too little time to be worth saving
# Up to these condition numbers, of X and of XᵀX, a few Newton steps win back what the SVD lost.
BLURRED_SVD, BLURRED_GRAM, NEWTON_STEPS = 1e9, 1e14, 3
GRAM_CONDITION = 1e4  # up to here, XXᵀ + αI keeps twelve digits
SPREAD = 20  # directions that differ in strength by no more than this are well conditioned


def ridge_path(X: Array, y: Array, alphas: Array, noise: Array) -> Array:
    """Return the ridge slopes for each penalty, by the quickest route that keeps their digits.

    `X` has independent rows, and `noise` bounds the rounding error in each of its columns.
    """
    with np.errstate(all="ignore"):  # a penalty that overflows leaves a slope of zero
        if len(X) == X.shape[1]:
            return _square_path(X, y, alphas)
        path = by_row_gram(X, y, alphas)
        return by_graded_rows(X, y, alphas, noise) if path is None else path


def _square_path(X: Array, y: Array, alphas: Array) -> Array:
    if len(alphas) > FEW_PENALTIES:
        if len(X) > MANY_COLUMNS and (path := by_newton_steps(X, y, alphas, True)) is not None:
            return path
        lengths = norms(X)
        if lengths.max() < SIMILAR_LENGTHS * lengths.min():
            return ridge_by_svd(X, y, alphas)
        if (path := by_newton_steps(X, y, alphas)) is not None:
            return path
    rows = norms(X.T)
    solve = by_heaviest_rows if rows.max() > SIMILAR_ROWS * rows.min() else ridge
    return np.array([solve(X, y, alpha) if alpha else least_squares(X, y) for alpha in alphas])


def by_heaviest_rows(X: Array, y: Array, alpha: float) -> Array:
    """The route for rows of very different lengths, as from far-off columns with no intercept.

    The order of rows changes no solution, but QR rounds away a light row that it meets first. So
    row j is the invented one only where that dominates column j.
    """
    p = len(X)
    stacked = np.vstack([np.column_stack([X, y]), np.sqrt(alpha) * np.eye(p, p + 1)])
    heavy = np.flatnonzero(np.sqrt(alpha) > norms(X))
    stacked[heavy], stacked[heavy + p] = stacked[heavy + p], stacked[heavy]
    return least_squares(stacked[:, :-1], stacked[:, -1])


def by_newton_steps(X: Array, y: Array, alphas: Array, by_gram: bool = False) -> Array | None:
    r"""The route for many penalties on many columns, or on columns in very different units.

    The SVD blurs short columns. Taking it `by_gram`, from $X^\top X$, halves the time and blurs
    them more. Either is still good enough to aim a Newton step from the true gradient, and each
    step wins back the same number of digits.
    """
    if not SMALLEST < (lengths := norms(X)).min() <= lengths.max() < LARGEST:
        return None
    _, s, Vt = np.linalg.svd(X.T @ X if by_gram else X, hermitian=by_gram)
    if s[0] > (BLURRED_GRAM if by_gram else BLURRED_SVD) * s[-1]:
        return None
    curvatures, last = (s if by_gram else s * s) + alphas[:, None], 1.0
    path = (Vt @ (y @ X) / curvatures) @ Vt
    for _ in range(NEWTON_STEPS):
        downhill = (y - path @ X.T) @ X - alphas[:, None] * path
        path += (step := (downhill @ Vt.T) / curvatures @ Vt)
        size = (norms((step * lengths).T) / nonzero(norms((path * lengths).T))).max()
        if size * size / last <= STORED:  # the next step would be only rounding error
            return np.asarray(path)
        last = size
    return None if by_gram else np.asarray(path)


def by_row_gram(X: Array, y: Array, alphas: Array) -> Array | None:
    r"""The route for fewer rows than columns, where they are well conditioned.

    The slopes are a combination of the rows, $X^\top z$, with $(XX^\top + \alpha I) z = y$. That
    is one equation for each row instead of each column.
    """
    gram = X @ X.T
    size = norm(gram.ravel())
    floor = size / GRAM_CONDITION - alphas.min()
    if not (SMALLEST < size < LARGEST and eigenvalues_exceed(gram, floor)):
        return None
    if len(alphas) <= FEW_PENALTIES:
        z = np.array([np.linalg.solve(gram + alpha * np.eye(len(X)), y) for alpha in alphas])
    else:
        squares, U = np.linalg.eigh(gram)
        z = (y @ U) / (squares + alphas[:, None]) @ U.T
    return np.asarray(z @ X)


def by_graded_rows(X: Array, y: Array, alphas: Array, noise: Array) -> Array:
    r"""The route for any other wide table, or dependent columns: the same $z$, through QR."""
    least, longest_first = alphas.min(), np.argsort(-norms(X))  # for QR's sake
    X, y = grade_rows(X, y, noise, least)
    blocks = X.T[longest_first], least**0.5 * np.eye(len(X))
    # With RᵀR = XXᵀ + least · I, the vector Rz is the ridge fit of Rᵀ at the remaining penalty.
    R = triangular_factor(lambda: iter(blocks), X.size, "full rank")
    path, units = _square_path(R.T, y, alphas - least), norms(R)  # z itself could underflow
    return np.asarray(np.linalg.solve(R / units, path.T).T @ (X / units[:, None]))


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


def turn_to_square(X: Array, intercept: bool) -> tuple[Array, Callable[[Array], Array]] | None:
    """The route for cross-validating a wide, well-conditioned table.

    Turning the axes changes no length, and so no ridge prediction. And n rows need only n axes.
    Return the turned rows, and a function that turns rows of slopes back.
    """
    if 2 * len(X) > X.shape[1] or len(X) < 2:
        return None
    rows = np.subtract(X[1:], X[0], dtype=np.float64) if intercept else np.asarray(X, float)
    if (R := gram_factor(lambda: iter([rows.T]), repair="none")) is None or not R.diagonal().all():
        return None
    return np.pad(R.T, [(int(intercept), 0), (0, 0)]), lambda w: np.linalg.solve(R, w.T).T @ rows
