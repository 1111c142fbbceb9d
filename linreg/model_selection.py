"""Cross-validation: judge a model on rows that it was not fitted to."""

import copy
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from linreg import _options, metrics
from linreg._inputs import Data, as_target, as_vector
from linreg.compression import Rows
from linreg.folds import Folds, Splitter, take_rows
from linreg.models.base import TableModel
from linreg.solvers.arrays import Array, Index, gather
from linreg.solvers.compress import Compressed

_METRICS: dict[str, Callable[..., float]] = {
    "r2": metrics.r2_score,
    "mse": metrics.mean_squared_error,
    "rmse": metrics.root_mean_squared_error,
    "mae": metrics.mean_absolute_error,
}


def cross_val_score(
    model: Any,
    X: Data,
    y: Data,
    cv: Splitter = 5,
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

    Models with `fit_compressed` need one pass over the rows: each fold is compressed once, and
    each training table is the sum of the others.

    Parameters
    ----------
    model
        Anything with `fit` and `predict`, such as a scikit-learn pipeline. It is left unchanged.
    X, y : array-like
    cv : int, splitter or iterable
        A number of shuffled folds, an object with `split`, or (train, test) pairs of row numbers.
    scoring : {"r2", "mse", "rmse", "mae"} or function
        A function is called as `f(y_true, y_pred)`. Errors are reported as positive numbers.
    groups : array-like, optional
        Passed to the splitter.
    sample_weight : array-like, optional
        Used both to fit and to score.

    Returns
    -------
    ndarray of shape (k,)

    Examples
    --------
    >>> import linreg
    >>> X, y = linreg.datasets.make_houses()
    >>> cross_val_score(linreg.LinearRegression(), X, y, cv=linreg.KFold(random_state=42)).round(3)
    array([0.938, 0.943, 0.926, 0.933, 0.934])
    """
    metric = (
        scoring if callable(scoring) else _METRICS[_options.choice(scoring, "scoring", _METRICS)]
    )
    target, weights, folds = _read(model, X, y, cv, groups, sample_weight)
    if _fits_from_tables(model) and scoring in ("r2", "mse", "rmse"):
        tables = folds.tables(Rows.read(X, y, sample_weight))
        return np.array([_score_table(model, *pair, str(scoring)) for pair in tables])
    return np.array(
        [
            metric(target[test], predicted, **_weighted(weights, test))
            for test, predicted in _held_out(model, X, y, weights, folds)
        ]
    )


def cross_val_predict(
    model: Any,
    X: Data,
    y: Data,
    cv: Splitter = 5,
    *,
    groups: Data = None,
    sample_weight: Data = None,
) -> Array:
    r"""Predict each row $i$ by $\hat y^{(-f)}(x_i)$, from the fit that left out its fold $f$.

    The arguments are those of [`cross_val_score`][linreg.cross_val_score]. Every row must be in
    exactly one test set.

    Examples
    --------
    >>> import linreg
    >>> cross_val_predict(linreg.LinearRegression(), [0, 1, 2], [0, 1, 4], cv=3).round(6)
    array([-2.,  2.,  2.])
    """
    _, weights, folds = _read(model, X, y, cv, groups, sample_weight)
    if not folds.is_partition():
        raise ValueError("cross_val_predict needs every row to be in exactly one test set.")
    predictions = np.empty(folds.n)
    for test, predicted in _held_out(model, X, y, weights, folds):
        predictions[test] = predicted
    return predictions


def _read(
    model: Any, X: Data, y: Data, cv: Splitter, groups: Data, sample_weight: Data
) -> tuple[Array, Array | None, Folds]:
    if isinstance(model, type) or not hasattr(model, "fit"):
        raise TypeError(f"model must be an estimator, such as LinearRegression(), not {model!r}.")
    folds = Folds.read(cv, X, y, groups)
    return *as_target(X, range(folds.n), y, sample_weight), folds


def _fits_from_tables(model: Any) -> bool:
    """A subclass with its own `fit` or `predict` must have them called."""
    cls = type(model)
    return issubclass(cls, TableModel) and (cls.fit, cls.predict) == (
        TableModel.fit,
        TableModel.predict,
    )


def _score_table(model: TableModel, train: Compressed, test: Compressed, scoring: str) -> float:
    line = copy.copy(model).fit_compressed(train)._line
    rmse = float(test.errors(line.coef[None], np.append(line.origin, line.height))[0])
    if scoring == "r2":
        return metrics.r2_from_spreads(rmse, test.target_sd, test.mean[-1])
    return rmse if scoring == "rmse" else rmse * rmse


def _held_out(
    model: Any, X: Data, y: Data, weights: Array | None, folds: Folds
) -> Iterator[tuple[Index, Array]]:
    """Yield each test set's row numbers and predictions."""
    if _fits_from_tables(model):
        rows = Rows.read(X, y, weights)
        for test, (table, _) in zip(folds.tests, folds.tables(rows), strict=True):
            held_out = gather(rows.features.values, test)
            yield test, copy.copy(model).fit_compressed(table).predict(held_out)
        return
    if type(model).__module__.startswith("linreg."):  # name a bad row by its place in all of X
        Rows.read(X, y).require_finite()
    for train, test in folds.pairs():
        fresh = (
            model.__sklearn_clone__()
            if hasattr(model, "__sklearn_clone__")
            else copy.deepcopy(model)
        )
        fresh.fit(take_rows(X, train), take_rows(y, train), **_weighted(weights, train))
        yield test, as_vector(fresh.predict(take_rows(X, test)), "the predictions")


def _weighted(weights: Array | None, index: Index) -> dict[str, Array]:
    return {} if weights is None else {"sample_weight": weights[index]}
