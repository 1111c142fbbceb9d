"""Ridge and the lasso, at the penalty that cross-validation prefers."""

import math
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Self

import numpy as np

from linreg._inputs import Data, Features, Rows, Summed, as_vector, options
from linreg._numerics import Array, Compressed, Problem, norms
from linreg._numerics.blocks import Blocks
from linreg._numerics.factor import factor_rows
from linreg._numerics.floats import TINY
from linreg._numerics.lasso_routes import lasso_path
from linreg._numerics.one_out import leave_one_out
from linreg._numerics.ridge_routes import ridge_path, turn_to_square
from linreg.errors import ValidationWarning, warn
from linreg.model_selection.fold_errors import FoldErrors
from linreg.model_selection.folds import CV, Folds
from linreg.model_selection.splitters import others
from linreg.models.base import LinearModel
from linreg.models.penalty import penalised_slopes, require_no_lost_rows, scale_of

Found = tuple[Array, FoldErrors, Array]  # penalties, their errors, and their slopes on all the rows

GRID_SIZE, PER_DECADE = 100, 6  # a default grid has at least this many penalties, this close
SLIGHT = 1e-3  # at the ends of a default grid, slopes are within this share of zero or of exact
LEAST_NOISE = 1e-6  # of the target's spread: assumed where least squares leaves no residual
RESOLVED = 1e-6  # of the shortest column: the SVD may report 0 for a direction weaker than this


@dataclass(eq=False, repr=False)
class Search(LinearModel):
    """A model that tries many penalties on each fold, and keeps the best."""

    needs_rows = True
    alpha_: float = field(init=False)
    alphas_: Array = field(init=False)
    coef_path_: Array = field(init=False)

    alphas: Data = None
    cv: CV = 5
    standardize: bool = False
    fit_intercept: bool = True
    formula: str | None = field(default=None, kw_only=True)

    def fit(
        self, X: Data, y: Data = None, sample_weight: Data = None, *, groups: Data = None
    ) -> Self:
        r"""Score each penalty on each fold, refit all the rows with the best, and return the model.

        Parameters
        ----------
        X : array-like
            The $n \times p$ features. With a formula, the raw rows.
        y : array-like, optional
            The $n$ targets, unless the formula has a left side.
        sample_weight : array-like or str, optional
            The weights, or the name of their column. They are used both to fit and to score.
        groups : array-like or str, optional
            Each row's group, or the name of that column. A number of folds then keeps groups whole.

        Examples
        --------
        >>> import linreg
        >>> linreg.RidgeCV(alphas=[0.1, 10], cv=2).fit([0, 1, 2, 3], [1, 3, 5, 7]).alpha_
        0.1
        """
        # Check.
        rows = self._check(X, y, sample_weight)
        folds = Folds.read(self.cv, rows.y if X is rows else X, y, groups, fewer=True)
        # Compress.
        problem = self._compress(rows)
        # Solve: on each fold, and then on all the rows.
        alphas, errors, path = self._search(rows, folds, problem)
        best = errors.best()
        require_no_lost_rows(problem, self._penalties(problem, alphas)[best], self.standardize)
        if self.alphas is not None and best == 0 and alphas[0] > alphas[-1] and path[0].any():
            warn(
                f"The best alpha, {alphas[0]:g}, is the largest that you gave, so a larger one may "
                "be better. Extend alphas, or leave it out.",
                ValidationWarning,
            )
        # Recover the intercept.
        learnt = {"alphas_": alphas, "mse_path_": errors, "coef_path_": path}
        return self._keep_line(rows, problem.line(path[best]), alpha_=float(alphas[best]), **learnt)

    @property
    def mse_path_(self) -> Array:
        """The held-out errors, with a row for each penalty and a column for each fold.

        With a fold for each row, this can be far larger than the data. `RidgeCV` may then keep a
        copy of the rows instead, and work it out when you first read it or pickle the model.
        """
        if not self.__sklearn_is_fitted__():
            raise AttributeError  # which `__getattr__` turns into NotFittedError
        errors = vars(self)["mse_path_"]
        return errors.squares if isinstance(errors, FoldErrors) else np.asarray(errors)

    @property
    def alpha_1se_(self) -> float:
        r"""The largest penalty whose error is within one standard error of the best.

        That standard error is the standard deviation of the $k$ folds' errors, over $\sqrt k$.
        """
        best = self.mse_path_[self.alphas_ == self.alpha_][0]
        margin = best.std(ddof=1) / len(best) ** 0.5 if len(best) > 1 else 0.0
        within = self.mse_path_.mean(axis=1) <= best.mean() + margin
        return float(self.alphas_[within].max(initial=self.alpha_))

    def _search(self, rows: Rows, folds: Folds, problem: Problem) -> Found:
        alphas = self._grid(problem)
        errors = FoldErrors(self._errors(rows, folds, problem, alphas))
        return alphas, errors, self._path(problem, alphas)

    def _errors(self, rows: Rows, folds: Folds, problem: Problem, alphas: Array) -> Blocks:
        """Return the held-out RMSE, with a row for each penalty and a column for each fold."""
        errors = (self._error(train, test, alphas) for train, test in folds.tables(rows))
        table: Array = np.fromiter(errors, f"({len(alphas)},)f8").T
        return lambda: iter([table])

    def _error(self, train: Summed, test: Compressed, alphas: Array) -> Array:
        fold = self._compress(train)
        return test.errors(self._path(fold, alphas), fold.shift, fold.remainder)

    def _grid(self, problem: Problem) -> Array:
        if self.alphas is not None:
            if np.ndim(self.alphas) == 0:
                raise TypeError(f"alphas must be a list of penalties to try, not {self.alphas!r}.")
            alphas = np.sort(as_vector(self.alphas, "alphas"))[::-1].copy()
            options.number(alphas[-1], "Each of alphas", 0)
            return alphas
        if not problem.y.any():  # the slopes are zero at every penalty
            return np.geomspace(1.0, SLIGHT, GRID_SIZE)
        # When one feature dominates, a slight share of its effect can still dwarf the noise, and
        # all the other features. So the grid goes down until the shrinkage is slight beside that.
        noise = problem.unexplained / max(problem.df_residual, 1) ** 0.5 / problem.total
        share = min(SLIGHT, max(noise, LEAST_NOISE) / 100)
        scale = scale_of(problem, self.standardize)
        with np.errstate(over="ignore"):
            high, low = self._grid_ends(problem.X / scale, problem, share)
        if not TINY < low <= high < 1 / TINY:
            raise ValueError(
                "Penalties for data this large or small lie outside float64. "
                "Use standardize=True, or change the units."
            )
        decades = math.log10(high) - math.log10(low)
        return np.geomspace(high, low, max(GRID_SIZE, round(PER_DECADE * decades)))

    def _grid_ends(self, X: Array, problem: Problem, share: float) -> tuple[float, float]:
        """Return a penalty that all but erases the slopes, and one that shrinks them by `share`."""
        raise NotImplementedError

    def _penalties(self, problem: Problem, alphas: Array) -> Array:
        """Return what each alpha charges against the sum, not the mean, of the squared errors."""
        return alphas

    def _path(self, problem: Problem, alphas: Array) -> Array:
        """Return the slopes at each alpha."""
        raise NotImplementedError


class RidgeCV(Search):
    r"""[`Ridge`][linreg.Ridge] with the $\alpha$ of least mean held-out squared error.

    Training error always prefers $\alpha = 0$, so each penalty is scored on $k$ folds of rows that
    its fit did not see:

    $$
    \hat\alpha = \arg\min_\alpha \frac{1}{k} \sum_{f=1}^{k} \text{MSE}_f(\alpha) .
    $$

    All the rows are then fitted with $\hat\alpha$. A hundred penalties cost little more than one,
    because a single SVD $X = USV^\top$ of each fold's compressed table serves them all, in
    [`ridge_by_svd`][linreg.solvers.ridge.ridge_by_svd]:

    $$
    w(\alpha) = \sum_k \frac{s_k}{s_k^2 + \alpha} \, (u_k^\top y) \, v_k .
    $$

    The least error is a little optimistic, because it was picked for being low. Report the error
    on rows that the search never saw. The course derives this in chapter 10.

    Parameters
    ----------
    alphas : array-like, optional
        The penalties to try. By default 100 or more, evenly spaced in logarithm, from one that all
        but erases the slopes to one whose effect is slight beside the noise.
    cv : int, splitter or iterable
        A number of shuffled folds, or anything else that
        [`cross_val_score`][linreg.cross_val_score] takes.
    standardize : bool
        Penalise the slopes of standardised columns. The scaling is learnt inside each fold.
    fit_intercept : bool
        If False, $b = 0$.
    formula : str, optional
        What to fit, such as `"np.log(price) ~ area + district"`; see
        [`LinearRegression`][linreg.LinearRegression].

    Attributes
    ----------
    alpha_ : float
        The chosen penalty.
    alphas_ : ndarray
        The penalties tried, largest first.
    mse_path_ : ndarray
        The held-out errors, with a row for each penalty and a column for each fold.
    coef_path_ : ndarray
        The slopes on all the rows, in original units, with a row for each penalty.

    Examples
    --------
    >>> import linreg
    >>> model = linreg.RidgeCV(alphas=[1, 1e3, 1e6]).fit(*linreg.datasets.make_houses())
    >>> model.alpha_, model.mse_path_.shape
    (1.0, (3, 5))
    """

    def _grid_ends(self, X: Array, problem: Problem, share: float) -> tuple[float, float]:
        narrow = factor_rows(X)[0] if 2 * len(X) < X.shape[1] else X
        singular = np.linalg.svd(narrow, compute_uv=False)
        smallest = max(singular[-1], RESOLVED * norms(X)[problem.lengths > 0].min())
        return singular[0] ** 2 / SLIGHT, share * smallest**2

    def _search(self, rows: Rows, folds: Folds, problem: Problem) -> Found:
        own_units = self.standardize or rows.learns  # each fold then has a penalty of its own
        if not own_units and (turned := turn_to_square(rows.features.values, rows.intercept)):
            square = replace(rows, features=Features(turned[0]))
            alphas, errors, path = super()._search(square, folds, self._compress(square))
            if alphas.all():  # least squares breaks ties on standardised columns, which cannot turn
                path = turned[1](path)
                path[:, problem.lengths == 0] = 0.0
                return alphas, errors, path
        return super()._search(rows, folds, problem)

    def _errors(self, rows: Rows, folds: Folds, problem: Problem, alphas: Array) -> Blocks:
        single = folds.are_single(rows) and not (self.standardize or rows.learns)
        blocks = _one_out(rows, folds, problem, alphas) if single else None
        return blocks or super()._errors(rows, folds, problem, alphas)

    def _path(self, problem: Problem, alphas: Array) -> Array:
        return penalised_slopes(ridge_path, problem, alphas, self.standardize)


def _one_out(rows: Rows, folds: Folds, problem: Problem, alphas: Array) -> Blocks | None:
    """Return the held-out residuals of ridge. If the rows take less room, keep those instead."""
    rows = rows.take(np.ravel(folds.tests))  # a copy, which the caller cannot change

    def refit(i: int) -> Array:
        train = Summed(rows.compress(others(i, folds.n)), rows.intercept)
        # A bare model, so that the caller's later changes to theirs cannot reach this.
        return RidgeCV()._error(train, rows.compress(np.array([i])), alphas)

    blocks = leave_one_out(problem, rows.arrays(), alphas, refit)
    if blocks and len(alphas) < 2 * problem.table.n_features:  # about as small as the rows
        return partial(iter, list(blocks()))
    return blocks


class LassoCV(Search):
    r"""[`Lasso`][linreg.Lasso] with the $\alpha$ of least mean held-out squared error.

    Every slope is zero until the penalty falls below

    $$
    \alpha_{\max} = \frac{1}{n} \max_j |x_j^\top (y - \bar y)| .
    $$

    From there the slopes move along straight lines, which bend only where a column joins or
    leaves. [`lasso_segments`][linreg.solvers.lasso.lasso_segments] follows that path once on each
    of $k$ folds, every penalty is scored on the rows left out, and all the rows are fitted with

    $$
    \hat\alpha = \arg\min_\alpha \frac{1}{k} \sum_{f=1}^{k} \text{MSE}_f(\alpha) .
    $$

    That choice aims at prediction, and tends to let a few useless columns in. For a shorter list,
    fit `Lasso` with `alpha_1se_`. The course derives this in chapter 11.

    Parameters
    ----------
    alphas : array-like, optional
        The penalties to try. By default 100 or more, evenly spaced in logarithm, from
        $\alpha_{\max}$ to one whose effect on every column is slight beside the noise.
    cv : int, splitter or iterable
        A number of shuffled folds, or anything else that
        [`cross_val_score`][linreg.cross_val_score] takes.
    standardize : bool
        Penalise the slopes of standardised columns. The scaling is learnt inside each fold.
    fit_intercept : bool
        If False, $b = 0$.
    formula : str, optional
        What to fit, such as `"np.log(price) ~ area + district"`; see
        [`LinearRegression`][linreg.LinearRegression].

    Attributes
    ----------
    alpha_ : float
        The chosen penalty.
    alphas_ : ndarray
        The penalties tried, largest first.
    mse_path_ : ndarray
        The held-out errors, with a row for each penalty and a column for each fold.
    coef_path_ : ndarray
        The slopes on all the rows, in original units, with a row for each penalty.

    Examples
    --------
    >>> import linreg
    >>> model = linreg.LassoCV().fit(*linreg.datasets.make_houses())
    >>> model.coef_path_[0], model.coef_.round()
    (array([0., 0., 0., 0.]), array([ 1., 14., 20., -2.]))
    """

    def _grid_ends(self, X: Array, problem: Problem, share: float) -> tuple[float, float]:
        live = problem.lengths > 0
        lengths = norms(X)[live]
        pull = np.abs(problem.y @ (X[:, live] / lengths)) / problem.weight
        inflation = np.maximum(problem.inflation()[live], 1.0)
        return (pull * lengths).max(), share * pull.max() * (lengths / inflation**0.5).min()

    def _penalties(self, problem: Problem, alphas: Array) -> Array:
        return alphas * problem.weight

    def _path(self, problem: Problem, alphas: Array) -> Array:
        penalties = self._penalties(problem, alphas)
        return penalised_slopes(lasso_path, problem, penalties, self.standardize)
