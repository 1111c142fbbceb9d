"""Cross-validation of any model."""

import copy
import warnings
from collections.abc import Callable, Iterator
from numbers import Integral
from typing import Any

import numpy as np

from linreg import metrics
from linreg._inputs import Data, Features, Rows, Summed, options, tables
from linreg._inputs.selection import column_named, take_rows
from linreg._numerics import Array, Compressed, Index, Line, gather, reduce
from linreg._numerics.one_out import leave_one_out
from linreg.errors import UndefinedWarning, ValidationWarning, warn
from linreg.model_selection.folds import CV, Folds
from linreg.model_selection.splitters import others
from linreg.models.least_squares import LinearRegression
from linreg.models.ridge import Ridge
from linreg.models.search import Search

_METRICS: dict[str, Callable[..., float]] = {
    "r2": metrics.r2_score,
    "mse": metrics.mean_squared_error,
    "rmse": metrics.root_mean_squared_error,
    "mae": metrics.mean_absolute_error,
}


def cross_val_score(
    model: Any,
    X: Data,
    y: Data = None,
    cv: CV = 5,
    scoring: str | Callable[..., float] = "r2",
    *,
    groups: Data = None,
    sample_weight: Data = None,
) -> Array:
    r"""Fit a copy of the model without each fold, and score it on that fold.

    The mean of the $k$ scores estimates how the model does on new rows:

    $$
    \text{CV} = \frac{1}{k} \sum_{f=1}^{k} \text{score}\big(y_f, \hat y^{(-f)}(X_f)\big)
    $$

    Least squares, ridge, the lasso and full-batch descent need one pass over the rows: each fold
    is compressed once, and each training table is the sum of the others. A formula takes its
    levels from all the rows, so that a rare one cannot break a fold, and all else from the
    training rows. The course explains this in chapter 7.

    Parameters
    ----------
    model : estimator
        Anything with `fit` and `predict`, such as a scikit-learn pipeline. It is left unchanged.
    X : array-like
        The features, or the raw rows for a model with a formula.
    y : array-like, optional
        The targets, unless the formula has a left side.
    cv : int, splitter or iterable
        A number of shuffled folds, an object with `split`, or (train, test) pairs of row numbers.
    scoring : str or callable
        `"r2"`, `"mse"`, `"rmse"`, `"mae"`, or a function that is called as `f(y_true, y_pred)`.
        Errors are reported as positive numbers.
    groups : array-like or str, optional
        Each row's group, or the name of that column. A number of folds then keeps groups whole,
        as does the search inside a `RidgeCV` or `LassoCV`.
    sample_weight : array-like or str, optional
        The weights, or the name of their column. They are used both to fit and to score. A
        pipeline's last step gets them.

    Returns
    -------
    ndarray
        One score for each split.

    Examples
    --------
    >>> import linreg
    >>> X, y = linreg.datasets.make_houses()
    >>> linreg.cross_val_score(linreg.LinearRegression(), X, y, cv=3, scoring="rmse").round()
    array([22., 20., 21.])
    """
    if hasattr(scoring, "_score_func"):
        raise TypeError("Pass scoring=f, a function of (y_true, y_pred), without make_scorer.")
    if not callable(scoring):
        scoring = _METRICS[options.choice(scoring, "scoring", _METRICS)]
    trial = Trial(model, X, y, cv, groups, sample_weight)
    folds = trial.folds
    if len(folds.tests) == folds.n or 1 in map(len, [*folds.tests, *folds.seen]):
        remedy = 'Use scoring="mse", and take the root of its mean for the RMSE.'
        if scoring is _METRICS["rmse"]:
            warn(f'On folds of one row, "rmse" averages to the MAE. {remedy}', ValidationWarning)
        if scoring is _METRICS["r2"]:
            warn(f"R² is undefined (NaN) on folds of one row. {remedy}", UndefinedWarning)
            with warnings.catch_warnings(action="ignore", category=UndefinedWarning):
                return trial.scores(scoring)
    return trial.scores(scoring)


def cross_val_predict(
    model: Any,
    X: Data,
    y: Data = None,
    cv: CV = 5,
    *,
    groups: Data = None,
    sample_weight: Data = None,
) -> Array:
    r"""Predict each row $i$ by $\hat y^{(-f)}(x_i)$, from the fit that left out its fold $f$.

    No prediction has seen its own target, so the residuals are those of new rows: plot them, or
    score them all together. The course explains this in chapter 7.

    Parameters
    ----------
    model : estimator
        Anything with `fit` and `predict`. It is left unchanged.
    X : array-like
        The features, or the raw rows for a model with a formula.
    y : array-like, optional
        The targets, unless the formula has a left side.
    cv : int, splitter or iterable
        As for [`cross_val_score`][linreg.cross_val_score]. Every row must be in exactly one test
        set.
    groups : array-like or str, optional
        Each row's group, or the name of that column.
    sample_weight : array-like or str, optional
        The weights to fit with, or the name of their column.

    Examples
    --------
    >>> import linreg
    >>> linreg.cross_val_predict(linreg.LinearRegression(), [0, 1, 2], [0, 1, 4], cv=3).round(6)
    array([-2.,  2.,  2.])
    """
    return Trial(model, X, y, cv, groups, sample_weight).predictions()


def _score(line: Line, test: Compressed, metric: Callable[..., float]) -> float:
    """A squared error can be read off the test rows' table."""
    rmse = float(test.errors(line.coef[None], np.append(line.origin, line.height))[0])
    if metric is _METRICS["r2"]:
        return metrics.r2_from_spreads(rmse, test.target_sd, test.mean[-1])
    return rmse if metric is _METRICS["rmse"] else rmse * rmse


class Trial:
    """A model, its rows and their folds, and the quickest way to fit it without each fold."""

    def __init__(self, model: Any, X: Data, y: Data, cv: CV, groups: Data, weight: Data) -> None:
        if isinstance(model, type) or not hasattr(model, "fit"):
            raise TypeError(f"model must be an estimator, such as Ridge(), not {model!r}.")
        self.model = model
        self.X, self.y = X, y
        self.groups = column_named(X, groups)
        self.folds = Folds.read(cv, X, y, self.groups)
        # A subclass with its own `fit` or `predict` must have them called, with the caller's rows.
        methods = model.fit, getattr(model, "predict", None)
        self.ours = all(method.__module__.startswith("linreg.models") for method in methods)
        self.by_tables = self.ours and not model.needs_rows
        if self.ours or getattr(model, "formula", None):
            rows = Rows.read(X, y, weight, model.formula, model.fit_intercept)
        else:  # only the model reads X, which may hold text for a pipeline to encode
            no_columns = Features(np.empty((self.folds.n, 0)), index=tables.row_labels(X))
            rows = Rows.pair(no_columns, X, y, weight)
        # Compressing names a bad row by its place in all of X, but a fold's own fit could not.
        self.rows = rows if self.by_tables else rows.checked()

    def weights(self, index: Index) -> dict[str, Any]:
        return {} if self.rows.weights is None else {"sample_weight": self.rows.weights[index]}

    def line(self, training: Rows | Summed, **extra: Data) -> Any:
        return copy.copy(self.model).fit(training, **extra).line_

    def scores(self, metric: Callable[..., float]) -> Array:
        """Return each fold's score."""
        rows, folds = self.rows, self.folds
        if len(folds.tests) == folds.n:
            return self._row_scores(metric)
        if metric in _METRICS.values() and self.by_tables and metric is not _METRICS["mae"]:
            scores = [_score(self.line(train), test, metric) for train, test in folds.tables(rows)]
        else:
            scores = [metric(rows.y[i], guess, **self.weights(i)) for i, guess in self.held_out()]
        return np.array(scores)

    def _row_scores(self, metric: Callable[..., float]) -> Array:
        """Score folds of one row, from all their predictions at once."""
        y, tests = self.rows.y, self.folds.tests
        if metric is _METRICS["r2"]:
            return np.full(len(tests), np.nan)
        guesses = self.predictions()
        if metric not in _METRICS.values():
            return np.array([metric(y[i], guesses[i], **self.weights(i)) for i in tests])
        errors = (y - guesses)[np.ravel(tests)]
        return errors * errors if metric is _METRICS["mse"] else np.abs(errors)

    def predictions(self) -> Array:
        """Return each row's held-out prediction."""
        rows, folds = self.rows, self.folds
        if self._has_shortcut() and folds.are_single(rows):
            fit = copy.copy(self.model).fit(Summed(rows.table, rows.intercept))  # it checks, too
            problem = getattr(fit, "problem_", None) or reduce(rows.table, rows.intercept)
            alphas = np.array([getattr(self.model, "alpha", 0.0)])
            if blocks := leave_one_out(problem, rows.arrays(), alphas, self._residual):
                return np.asarray(rows.y - np.hstack(list(blocks()))[0])
        predictions, times = np.empty(folds.n), np.zeros(folds.n)
        for test, predicted in self.held_out():
            predictions[test] = predicted
            np.add.at(times, test, 1)
        if (times != 1).any():
            raise ValueError("cross_val_predict needs every row to be in exactly one test set.")
        return predictions

    def held_out(self) -> Iterator[tuple[Index, Array]]:
        """Yield each test set's row numbers and predictions."""
        rows, folds = self.rows, self.folds
        if self.by_tables and len(folds.tests) and not rows.learns:
            for test, (training, _) in zip(folds.tests, folds.tables(rows), strict=True):
                yield test, self.line(training).predict(gather(rows.features.values, test))
        else:
            yield from ((test, self._refit(train, test)) for train, test in folds.pairs())

    def _has_shortcut(self) -> bool:
        """Tell whether leaving out a row changes neither the penalty nor the possible curves."""
        if type(self.model) is LinearRegression:
            return not self.rows.formula or self.rows.formula.only_recombines
        return type(self.model) is Ridge and not (self.model.standardize or self.rows.learns)

    def _residual(self, i: int) -> Any:
        return self.rows.y[i] - self._refit(others(i, self.folds.n), np.array([i]))

    def _refit(self, train: Index, test: Index) -> Any:
        model, extra = self.model, {}
        step, last = model.steps[-1] if hasattr(model, "steps") else ("", model)
        inner = last.cv if isinstance(last, Search) else None
        if self.groups is not None and (isinstance(inner, Integral) or "Group" in repr(inner)):
            extra["groups"] = np.asarray(self.groups)[train]
        if self.ours:
            training, held_out = self.rows.split(train, test)
            return self.line(training, **extra).predict(held_out.features.values)
        extra = {f"{step}__{k}" if step else k: v for k, v in (extra | self.weights(train)).items()}
        fresh = getattr(type(model), "__sklearn_clone__", copy.deepcopy)(model)
        fresh.fit(take_rows(self.X, train), take_rows(self.y, train), **extra)
        return tables.as_vector(fresh.predict(take_rows(self.X, test)), "the predictions")
