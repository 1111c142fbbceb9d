"""What every linear model shares."""

import math
from dataclasses import replace
from typing import Any, Self

import numpy as np

from linreg import _options
from linreg._estimator import Estimator
from linreg._inputs import (
    Data,
    Names,
    as_target,
    column_labels,
    listing,
)
from linreg.compression import Rows
from linreg.errors import RankWarning, warn
from linreg.metrics import r2_score
from linreg.solvers.arrays import EPS, Array
from linreg.solvers.compress import Compressed
from linreg.solvers.problem import Line, Problem, reduce


class LinearModel(Estimator):
    """A model that predicts $Xw + b$."""

    fit_intercept: bool
    coef_: Array
    intercept_: float
    _line: Line
    _far_off: bool

    def predict(self, X: Data) -> Array:
        r"""Return $\hat y = Xw + b$, one value for each row.

        Named columns are matched by name, and any others are ignored. One row may also be a flat
        list of $p$ values, a dict, or a row of a pandas frame.

        Examples
        --------
        >>> import linreg
        >>> linreg.LinearRegression().fit([0, 1, 2], [1, 3, 5]).predict([10, 20])
        array([21., 41.])
        """
        features = self._new_rows(X)
        with np.errstate(invalid="ignore", over="ignore"):
            predictions = self._predict(features.values)
        # A NaN or infinity in X shows in the predictions, unless BLAS skipped a zero slope.
        if not (math.isfinite(np.vdot(predictions, predictions)) and self.coef_.all()):
            features.checked()
        return predictions

    def score(self, X: Data, y: Data, sample_weight: Data = None) -> float:
        """Return the $R^2$ of the predictions for `X`; see [`r2_score`][linreg.r2_score].

        Examples
        --------
        >>> import linreg
        >>> model = linreg.LinearRegression().fit([0, 1, 2], [1, 3, 5])
        >>> round(model.score([3, 4], [7, 11]), 6)
        0.5
        """
        predictions = self.predict(X)
        target, weights = as_target(X, predictions, y, sample_weight)
        return r2_score(target, predictions, weights)

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import RegressorTags

        tags = super().__sklearn_tags__()
        tags.estimator_type, tags.regressor_tags = "regressor", RegressorTags()
        tags.target_tags.required = True
        return tags

    def _predict(self, X: Array) -> Array:
        if self._far_off:
            return (X - self._line.origin) @ self.coef_ + self._line.height
        predictions = X.dot(self.coef_)
        predictions += self.intercept_
        return np.asarray(predictions, dtype=np.float64)

    def _reduce(self, table: Compressed) -> Problem:
        intercept = _options.flag(self.fit_intercept, "fit_intercept")
        problem = reduce(table, intercept)
        cut = problem.rank < min(len(table.R), table.n_features) and np.max(table.precision) > EPS
        if cut and reduce(replace(table, precision=EPS), intercept).rank > problem.rank:
            warn(
                "Some columns differ from a constant, or from a combination of others, by no more "
                "than the rounding of float32, so the fit ignores that difference. If it is real, "
                "read the data as float64.",
                RankWarning,
            )
        return problem

    def _keep_line(self, names: Names | None, problem: Problem, line: Line, **learnt: Any) -> Self:
        if not math.isfinite(line.intercept + float(np.abs(line.coef).max())):
            raise ValueError("The slopes are too large for float64. Change the units of X or y.")
        # Far from zero, Xw and b nearly cancel, and their rounding errors would swamp the rest.
        cancelled = np.abs(line.origin) @ np.abs(line.coef)
        far_off = bool(cancelled > 1e4 * problem.total / problem.weight**0.5)
        learnt.update(coef_=line.coef, intercept_=line.intercept, _line=line, _far_off=far_off)
        return self._keep(names, len(line.coef), **learnt)


class TableModel(LinearModel):
    """A model that needs only the compressed table."""

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        r"""Learn the slopes `coef_` and the intercept `intercept_`, and return the model.

        Parameters
        ----------
        X : array-like of shape (n, p), or (n,) for one feature
        y : array-like of shape (n,) or (n, 1)
        sample_weight : array-like of shape (n,), optional
            Row $i$'s squared error is multiplied by its weight. A row of weight 0 is absent.
            Rows over 1e16 times lighter than the rest can be lost to rounding. Where the
            slopes depend on them, least squares warns, and ridge and lasso raise.

        Examples
        --------
        >>> import linreg
        >>> model = linreg.LinearRegression().fit([0, 1, 2, 3], [1, 3, 5, 99], [1, 1, 1, 0])
        >>> model.coef_, model.intercept_
        (array([2.]), 1.0)
        """
        rows = Rows.read(X, y, sample_weight)
        return self._fit(rows.compress(), rows)

    def fit_compressed(self, table: Compressed) -> Self:
        """Fit from the result of [`compress`][linreg.compress], as if from its rows.

        Examples
        --------
        >>> import linreg
        >>> linreg.Ridge(alpha=2).fit_compressed(linreg.compress([0, 1, 2], [1, 3, 5])).coef_
        array([1.])
        """
        if not isinstance(table, Compressed):
            raise TypeError(f"Pass the result of compress(X, y), not a {type(table).__name__}.")
        return self._fit(table, None)

    def _fit(self, table: Compressed, rows: Rows | None) -> Self:
        raise NotImplementedError


def warn_if_dependent(problem: Problem, names: Names | None) -> None:
    """Name the columns whose slopes the data cannot tell apart."""
    p = len(problem.lengths)
    if problem.rank == p:
        return
    labels = column_labels(names, p)
    unknown = listing([labels[j] for j in np.flatnonzero(~problem.identified()).tolist()])
    if problem.n_rows - problem.fit_intercept < p:
        cause, remedy = f"there are only {problem.n_rows} row(s)", "Add rows"
    else:
        cause = "they are constant or combinations of other columns"
        remedy = "Drop the redundant ones"
    if problem.may_have_lost_rows:
        cause += ", once rows whose weight is next to nothing are left aside"
        remedy += ", bring the weights within a factor of 1e16"
    warn(
        f"The data cannot determine the slopes of {unknown}: {cause} (rank {problem.rank} of {p}). "
        f"The fitted values are right, but other slopes fit equally well. {remedy}, or use Ridge.",
        RankWarning,
    )
