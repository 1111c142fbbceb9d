"""How far predictions are from the truth."""

import math

import numpy as np

from linreg._inputs.tables import Data, as_vector, as_weights, read_vector, require_same_rows
from linreg._numerics import Array, norm
from linreg._numerics.floats import STORED
from linreg.errors import UndefinedWarning, warn


def mean_squared_error(y_true: Data, y_pred: Data, sample_weight: Data = None) -> float:
    r"""The mean of the squared errors, in the target's units squared.

    $$
    \text{MSE} = \frac{1}{n} \sum_i (y_i - \hat y_i)^2
    $$

    Squaring makes an error of 2 count four times as much as an error of 1. The constant with the
    least MSE is the mean, and its MSE is the variance of $y$. Least squares minimises the MSE of
    the training rows, which is twice the loss $J$ that descent records. The course introduces it
    in chapter 1.

    Parameters
    ----------
    y_true : array-like
        The $n$ observed targets.
    y_pred : array-like
        Their predictions.
    sample_weight : array-like, optional
        The weight of each row. The means become weighted means.

    Examples
    --------
    >>> import linreg
    >>> linreg.mean_squared_error([1, 2, 3, 4], [1, 2, 3, 8])
    4.0
    """
    _, errors, shares = _errors(y_true, y_pred, sample_weight)
    if shares is None:
        return float(np.vdot(errors, errors)) / len(errors)
    return float(np.vdot(errors, errors * shares))


def root_mean_squared_error(y_true: Data, y_pred: Data, sample_weight: Data = None) -> float:
    r"""The typical size of an error, in the target's units.

    $$
    \text{RMSE} = \sqrt{\frac{1}{n} \sum_i (y_i - \hat y_i)^2}
    $$

    Compare it with the standard deviation of $y$, which is the RMSE of always predicting the
    mean. If the errors are normal, about two thirds of them are smaller than the RMSE. The course
    introduces it in chapter 1.

    Parameters
    ----------
    y_true : array-like
        The $n$ observed targets.
    y_pred : array-like
        Their predictions.
    sample_weight : array-like, optional
        The weight of each row. The means become weighted means.

    Examples
    --------
    >>> import linreg
    >>> linreg.root_mean_squared_error([1, 2, 3, 4], [1, 2, 3, 8])
    2.0
    """
    _, errors, shares = _errors(y_true, y_pred, sample_weight)
    return _root_mean_square(errors, shares)


def mean_absolute_error(y_true: Data, y_pred: Data, sample_weight: Data = None) -> float:
    r"""The mean size of an error. One wild row moves it less than it moves the RMSE.

    $$
    \text{MAE} = \frac{1}{n} \sum_i |y_i - \hat y_i|
    $$

    It is never above the RMSE, and is about 0.8 of it for normal errors: a wider gap points to a
    few large ones. The constant with the least MAE is the median. The course uses it in chapter 7.

    Parameters
    ----------
    y_true : array-like
        The $n$ observed targets.
    y_pred : array-like
        Their predictions.
    sample_weight : array-like, optional
        The weight of each row. The means become weighted means.

    Examples
    --------
    >>> import linreg
    >>> linreg.mean_absolute_error([1, 2, 3, 4], [1, 2, 3, 8])
    1.0
    """
    _, errors, shares = _errors(y_true, y_pred, sample_weight)
    return _mean(np.abs(errors, out=errors), shares)


def r2_score(y_true: Data, y_pred: Data, sample_weight: Data = None) -> float:
    r"""The share of the squared error of the mean that the predictions remove.

    $$
    R^2 = 1 - \frac{\sum_i (y_i - \hat y_i)^2}{\sum_i (y_i - \bar y)^2}
    $$

    It is 1 for perfect predictions, 0 for the mean, and negative for anything worse. A constant
    target has nothing to explain: the result is NaN, with an `UndefinedWarning`. On the training
    rows of least squares with an intercept, it is the squared correlation of $y$ and $\hat y$, and
    adding a column never lowers it. It is also called the coefficient of determination. The course
    introduces it in chapter 1.

    Parameters
    ----------
    y_true : array-like
        The $n$ observed targets.
    y_pred : array-like
        Their predictions.
    sample_weight : array-like, optional
        The weight of each row. The means become weighted means.

    Examples
    --------
    >>> import linreg
    >>> round(linreg.r2_score([1, 2, 3, 4], [1, 2, 3, 5]), 6)
    0.8
    """
    truth, errors, shares = _errors(y_true, y_pred, sample_weight)
    error = _root_mean_square(errors, shares)
    deviations = np.subtract(truth, _mean(truth, shares), out=errors)
    deviations -= _mean(deviations, shares)  # what rounding left of the mean
    return r2_from_spreads(error, _root_mean_square(deviations, shares), truth[0])


def r2_from_spreads(error: float, spread: float, mean: float) -> float:
    """Return R² from the RMSE and the target's standard deviation and mean."""
    if spread <= STORED * abs(mean):
        warn(
            "R² is undefined (NaN) because the target is constant, or has only one row. "
            "Use the mean squared error instead.",
            UndefinedWarning,
        )
        return math.nan
    return 1 - (error / spread) * (error / spread)


def _errors(y_true: Data, y_pred: Data, sample_weight: Data) -> tuple[Array, Array, Array | None]:
    """Return the truth, the errors and each row's share of the weight, for the rows that count."""
    truth, guess = read_vector(y_true, "y_true"), read_vector(y_pred, "y_pred")
    weights = as_weights(sample_weight)
    require_same_rows(
        y_true=(y_true, truth), y_pred=(y_pred, guess), sample_weight=(sample_weight, weights)
    )
    with np.errstate(invalid="ignore"):
        errors = truth - guess
    if not math.isfinite(np.vdot(errors, errors)):
        as_vector(y_true, "y_true")
        as_vector(y_pred, "y_pred")
    if weights is None:
        return truth, errors, None
    present = slice(None) if weights.all() else weights > 0
    return truth[present], errors[present], weights[present] / weights.sum()


def _mean(values: Array, shares: Array | None) -> float:
    return float(values.sum() / len(values) if shares is None else shares @ values)


def _root_mean_square(values: Array, shares: Array | None) -> float:
    return norm(values) / math.sqrt(len(values)) if shares is None else norm(values * shares**0.5)
