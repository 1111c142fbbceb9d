"""Ridge and lasso, at one penalty or at the one that cross-validation prefers."""

from typing import Any, Self

import numpy as np

from linreg import _options
from linreg._inputs import Data, as_vector
from linreg.compression import Rows
from linreg.folds import Folds, Splitter
from linreg.models.base import LinearModel, TableModel, warn_if_dependent
from linreg.solvers.arrays import Array, norms
from linreg.solvers.compress import Compressed
from linreg.solvers.lasso import lasso_path
from linreg.solvers.problem import Problem
from linreg.solvers.ridge import ridge_path

GRID_SIZE = 100


class _Penalised(LinearModel):
    standardize: bool

    def _penalties(self, problem: Problem, alphas: Array) -> Array:
        """Return what each alpha charges against the sum, not the mean, of the squared errors."""
        return alphas

    def _solve(self, X: Array, y: Array, penalties: Array, noise: Array) -> Array:
        raise NotImplementedError

    def _scaled(self, problem: Problem) -> tuple[Array, Array | float]:
        """Return the columns that the penalty sees, and what they were divided by."""
        if _options.flag(self.standardize, "standardize"):
            return problem.X / problem.sd, problem.sd
        return problem.X, 1.0

    def _path(self, problem: Problem, alphas: Array) -> Array:
        """Return the slopes, in original units, for each of some descending penalties."""
        X, scale = self._scaled(problem)
        path, positive = np.zeros((len(alphas), X.shape[1])), alphas > 0
        penalties, noise = self._penalties(problem, alphas[positive]), problem.noise / scale
        if problem.rank and positive.any():
            path[positive] = self._solve(X, problem.y, penalties, noise) / scale
            path[:, problem.lengths == 0] = 0.0
        if not positive.all():
            path[~positive] = problem.solve(problem.y)
        return path

    def _require_no_loss(self, problem: Problem, alpha: float) -> None:
        """Refuse, unless the penalty would overrule any rows that rounding took from the table.

        It would if their weight is slight beside it, or the noise that hides them is.
        """
        if not (problem.may_have_lost_rows and alpha):
            return
        (penalty,) = self._penalties(problem, np.array([alpha]))
        hidden = (problem.noise / self._scaled(problem)[1])[~problem.identified()].max(initial=0)
        if 1e-20 * problem.weight > 1e-6 * penalty and hidden > 1e-3 * penalty**0.5:
            raise ValueError(
                "The weights are too far apart: what the light rows say about the slopes is lost "
                "in the rounding of the heavy ones. Bring the weights within a factor of 1e16."
            )


class _RidgePenalty(_Penalised):
    def _solve(self, X: Array, y: Array, penalties: Array, noise: Array) -> Array:
        return ridge_path(X, y, penalties, noise)


class _LassoPenalty(_Penalised):
    def _penalties(self, problem: Problem, alphas: Array) -> Array:
        return alphas * problem.weight

    def _solve(self, X: Array, y: Array, penalties: Array, noise: Array) -> Array:
        return lasso_path(X, y, penalties)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.regressor_tags.poor_score = True  # alpha=1 zeroes every slope of standardised data
        return tags


class _OnePenalty(_Penalised, TableModel):
    def __init__(
        self, alpha: float = 1.0, standardize: bool = False, fit_intercept: bool = True
    ) -> None:
        self.alpha = alpha
        self.standardize = standardize
        self.fit_intercept = fit_intercept

    def _fit(self, table: Compressed, rows: Rows | None) -> Self:
        alpha, problem = _options.number(self.alpha, "alpha", 0), self._reduce(table)
        if alpha == 0:
            warn_if_dependent(problem, table.names)
        self._require_no_loss(problem, alpha)
        (coef,) = self._path(problem, np.array([alpha]))
        return self._keep_line(table.names, problem, problem.line(coef))


class _BestPenalty(_Penalised):
    alpha_: float
    alphas_: Array
    mse_path_: Array
    coef_path_: Array

    def __init__(
        self,
        alphas: Data = None,
        cv: Splitter = 5,
        standardize: bool = False,
        fit_intercept: bool = True,
    ) -> None:
        self.alphas = alphas
        self.cv = cv
        self.standardize = standardize
        self.fit_intercept = fit_intercept

    def _grid_ends(self, X: Array, problem: Problem) -> tuple[float, float]:
        raise NotImplementedError

    def _grid(self, problem: Problem) -> Array:
        if self.alphas is not None:
            if np.ndim(self.alphas) == 0:
                raise TypeError(f"alphas must be a list of penalties to try, not {self.alphas!r}.")
            alphas = np.sort(as_vector(self.alphas, "alphas"))[::-1].copy()
            _options.number(alphas[-1], "Each of alphas", 0)
            return alphas
        if not problem.y.any():  # the slopes are zero at every penalty
            return np.geomspace(1.0, 1e-3, GRID_SIZE)
        with np.errstate(over="ignore"):
            high, low = self._grid_ends(self._scaled(problem)[0], problem)
        if not 1e-306 < low <= high < 1e308:
            raise ValueError(
                "Penalties for data this large or small lie outside float64. "
                "Use standardize=True, or change the units."
            )
        return np.geomspace(high, low, GRID_SIZE)

    def fit(self, X: Data, y: Data, sample_weight: Data = None, *, groups: Data = None) -> Self:
        """Score each penalty on each fold, refit all the rows with the best, and return the model.

        `sample_weight` is used both to fit and to score. `groups` is passed to the splitter.

        Examples
        --------
        >>> RidgeCV(alphas=[0.1, 10], cv=2).fit([0, 1, 2, 3], [1, 3, 5, 7]).alpha_
        0.1
        """
        rows = Rows.read(X, y, sample_weight)
        folds = Folds.read(self.cv, X, y, groups)
        tables = folds.tables(rows)
        whole = rows.compress() if folds.trains else tables[0][0] + tables[0][1]
        problem = self._reduce(whole)
        alphas = self._grid(problem)

        rmse = np.empty((len(alphas), len(tables)))
        for k, (train, test) in enumerate(tables):
            fold = self._reduce(train)
            rmse[:, k] = test.errors(self._path(fold, alphas), fold.shift, fold.remainder)
        best = int(norms(rmse.T).argmin())
        self._require_no_loss(problem, alphas[best])
        path = self._path(problem, alphas)
        with np.errstate(over="ignore"):
            learnt = {"alphas_": alphas, "mse_path_": rmse * rmse, "coef_path_": path}
        line = problem.line(path[best].copy())
        return self._keep_line(whole.names, problem, line, alpha_=float(alphas[best]), **learnt)


class Ridge(_RidgePenalty, _OnePenalty):
    r"""Least squares with all slopes shrunk towards zero. It steadies correlated columns.

    $$
    \min_{w, b} \; \|y - Xw - b\|^2 + \alpha \|w\|^2
    $$

    Parameters
    ----------
    alpha : float
        The penalty $\alpha$. With 0, this is least squares.
    standardize : bool
        Penalise the slopes of standardised columns, so that units do not matter. `coef_` is
        still in the original units. Without an intercept, each column is divided by its root
        mean square.
    fit_intercept : bool
        The intercept is never penalised.

    Examples
    --------
    >>> Ridge(alpha=2).fit([0, 1, 2], [1, 3, 5]).coef_  # least squares gives 2
    array([1.])
    """


class Lasso(_LassoPenalty, _OnePenalty):
    r"""Least squares with a penalty that sets some slopes to exactly zero.

    $$
    \min_{w, b} \; \frac{1}{2n} \|y - Xw - b\|^2 + \alpha \|w\|_1
    $$

    The solution is exact, and is checked against the optimality conditions, so there is no
    tolerance or step limit to set. With weights, $n$ is their sum.

    Parameters
    ----------
    alpha, standardize, fit_intercept
        As for [`Ridge`][linreg.Ridge]. The squared error is divided by $2n$ here, so the two
        alphas are on different scales.

    Examples
    --------
    >>> X = [[1, 0], [2, 1], [3, 1], [4, 0]]
    >>> Lasso(alpha=0.25).fit(X, [2, 4.1, 6.1, 8]).coef_
    array([1.8, 0. ])
    """


class RidgeCV(_RidgePenalty, _BestPenalty):
    r"""[`Ridge`][linreg.Ridge] with the $\alpha$ of least mean held-out squared error.

    $$
    \hat\alpha = \arg\min_\alpha \frac{1}{k} \sum_{f=1}^{k} \text{MSE}_f(\alpha)
    $$

    Parameters
    ----------
    alphas : array-like, optional
        The penalties to try. By default 100, evenly spaced in logarithm, from 1,000 times the
        largest squared singular value of $X$ down to a thousandth of the smallest.
    cv : int, splitter or iterable
        As for [`cross_val_score`][linreg.cross_val_score].
    standardize, fit_intercept : bool
        Standardising is learnt inside each fold.

    Attributes
    ----------
    alpha_ : float
    alphas_ : ndarray
        The penalties tried, largest first.
    mse_path_ : ndarray of shape (alphas, folds)
    coef_path_ : ndarray of shape (alphas, p)
        The slopes on all the rows, in original units.

    Examples
    --------
    >>> import linreg
    >>> model = RidgeCV(alphas=[1, 1e3, 1e6]).fit(*linreg.datasets.make_houses())
    >>> model.alpha_, model.mse_path_.shape
    (1.0, (3, 5))
    """

    def _grid_ends(self, X: Array, problem: Problem) -> tuple[float, float]:
        singular = np.linalg.svd(X, compute_uv=False)
        # Beside a very long column the SVD can report 0 for a short one.
        smallest = max(singular[-1], 1e-6 * norms(X)[problem.lengths > 0].min())
        return 1e3 * singular[0] ** 2, 1e-3 * smallest**2


class LassoCV(_LassoPenalty, _BestPenalty):
    r"""[`Lasso`][linreg.Lasso] with the $\alpha$ of least mean held-out squared error.

    The parameters and attributes are those of [`RidgeCV`][linreg.RidgeCV]. The default grid starts
    at the smallest penalty that makes every slope zero,

    $$
    \alpha_{\max} = \frac{1}{n} \max_j |x_j^\top (y - \bar y)| ,
    $$

    and ends a thousand times lower, or lower still where a column is in small units or overlaps
    with others, so that every column has its chance.

    Examples
    --------
    >>> import linreg
    >>> model = LassoCV().fit(*linreg.datasets.make_houses())
    >>> model.coef_path_[0], model.coef_.round(1)
    (array([0., 0., 0., 0.]), array([ 0.8, 14.3, 19.8, -1.9]))
    """

    def _grid_ends(self, X: Array, problem: Problem) -> tuple[float, float]:
        live = problem.lengths > 0
        lengths = norms(X)[live]
        pull = np.abs(problem.y @ (X[:, live] / lengths)) / problem.weight
        inflation = np.maximum(problem.inflation()[live], 1.0)
        return (pull * lengths).max(), 1e-3 * pull.max() * (lengths / inflation**0.5).min()
