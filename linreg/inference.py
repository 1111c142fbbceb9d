"""Standard errors, tests and intervals for a least-squares fit."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from linreg import _options
from linreg._inputs import (
    Data,
    Features,
    Names,
    as_target,
)
from linreg.errors import RankWarning, warn
from linreg.metrics import r2_from_spreads
from linreg.solvers.arrays import Array, norm, norms
from linreg.solvers.blocks import BLOCK_ENTRIES
from linreg.solvers.problem import Line, Problem
from linreg.summary import Summary

FULL_LEVERAGE = 1 - 1e-10


@dataclass(frozen=True, eq=False)
class TrainingRows:
    """The rows that a model was fitted to, seen through that fit."""

    X: Array
    y: Array
    weights: Array
    residuals: Array
    leverage: Array


def residual_sd(problem: Problem) -> float:
    if problem.df_residual < 1:
        raise ValueError(
            f"There are no residual degrees of freedom: {problem.n_rows} row(s) are fitted exactly "
            "by as many coefficients, so the noise cannot be estimated. Add rows or drop columns."
        )
    return problem.unexplained / math.sqrt(problem.df_residual)


def require_weights(problem: Problem, weights: Array | None) -> None:
    if problem.weighted and weights is None:
        raise ValueError(
            "The model was fitted with weights: pass sample_weight for these rows too."
        )


def critical_t(problem: Problem, level: float) -> float:
    from scipy.special import stdtrit

    tail = (1 - _options.number(level, "level", 0, 1, above=True)) / 2
    return -float(stdtrit(problem.df_residual, tail))


def centred_blocks(problem: Problem, X: Array) -> Iterator[tuple[slice, Array]]:
    """Yield the centred rows a few at a time, so that no copy of `X` is made."""
    height = max(BLOCK_ENTRIES // X.shape[1], 256)
    for start in range(0, len(X), height):
        part = slice(start, start + height)
        yield part, problem.centre(X[part])


def line_variance(problem: Problem, centred: Array) -> Array:
    r"""Return $z^\top (Z^\top Z)^{-1} z$: the variance of each fitted value, over the noise's."""
    whitened = centred @ problem.root
    return np.asarray(
        problem.fit_intercept / problem.weight + np.einsum("ij,ij->i", whitened, whitened)
    )


def margins(problem: Problem, X: Array, level: float, own_variance: Array | float) -> Array:
    """Return the half-width of the interval at each row."""
    scale = residual_sd(problem) * critical_t(problem, level)
    variance, known = np.empty(len(X)), np.empty(len(X), dtype=bool)
    for part, centred in centred_blocks(problem, X):
        variance[part], known[part] = line_variance(problem, centred), problem.determines(centred)
    if np.isinf(variance).any():
        raise ValueError(
            f"Row {variance.argmax()} is too far from the data for float64 arithmetic."
        )
    if not known.all():
        warn(
            f"The interval at row {known.argmin()} is infinite: the row breaks a relation that "
            "held between the columns in the fit, so the data say nothing about it.",
            RankWarning,
        )
    return np.where(known, scale * np.sqrt(variance + own_variance), np.inf)


def training_rows(
    features: Features, X: Data, y: Data, sample_weight: Data, problem: Problem, line: Line
) -> TrainingRows:
    """Work out residuals and leverages, and make sure that these are the rows of the fit."""
    values = features.checked().values
    target, given = as_target(X, values, y, sample_weight)
    require_weights(problem, given)
    residual_sd(problem)
    weights = np.ones(len(target)) if given is None else given

    residuals, leverage = np.empty(len(target)), np.empty(len(target))
    for part, centred in centred_blocks(problem, values):
        residuals[part] = problem.centre_target(target[part]) - centred @ line.coef - line.lift
        leverage[part] = weights[part] * line_variance(problem, centred)

    misfit = norm(problem.y - problem.X @ line.coef)
    expected = math.hypot(problem.unexplained, misfit, line.lift * problem.weight**0.5)
    # What the rank test set aside as noise is still in these rows.
    dropped = problem.noise * (problem.rank < len(line.coef))
    same_residuals = math.isclose(
        norm(residuals * weights**0.5),
        expected,
        rel_tol=1e-5,
        abs_tol=1e3 * problem.rounding(line) + dropped @ np.abs(line.coef),
    )
    same_features = math.isclose(
        leverage.sum(),
        problem.rank + problem.fit_intercept,
        rel_tol=1e-3,
        abs_tol=float(np.square(dropped * problem.root.T).sum()),
    )
    if not (np.count_nonzero(weights) == problem.n_rows and same_residuals and same_features):
        raise ValueError(
            "These are not the rows, or not the weights, that the model was fitted to. "
            "For new rows, look at y - model.predict(X)."
        )
    return TrainingRows(values, target, weights, residuals, np.minimum(leverage, 1.0))


def residuals_without(problem: Problem, rows: TrainingRows, i: int) -> Array:
    """Return the other rows' residuals from the fit that leaves out row `i`, and 0 for its own."""
    whitened = problem.centre(rows.X) @ problem.root
    hat = rows.weights[i] * (problem.fit_intercept / problem.weight + whitened @ whitened[i])
    residuals: Array = rows.residuals + hat * rows.residuals[i] / (1 - rows.leverage[i])
    residuals[i] = 0.0
    return residuals


def sandwich(problem: Problem, rows: TrainingRows) -> Array:
    """Return a square root of the HC3 covariance of (mean, whitened slopes)."""
    if rows.leverage.max() > FULL_LEVERAGE:
        raise ValueError(
            f"Row {rows.leverage.argmax()} has leverage 1: the fit passes through it whatever its "
            "target, as for a category with one row, so HC3 is undefined. Drop or merge it."
        )
    unit = problem.unexplained or 1.0
    pull = rows.weights * (rows.residuals / unit) / (1 - rows.leverage)
    meat = np.zeros((problem.rank + 1, problem.rank + 1))
    for part, centred in centred_blocks(problem, rows.X):
        scores = np.empty((problem.rank + 1, len(centred)))
        scores[0] = problem.fit_intercept / problem.weight**0.5
        np.matmul(problem.root.T, centred.T, out=scores[1:])
        scores *= pull[part]
        meat += scores @ scores.T
    variances, axes = np.linalg.eigh(meat)
    return np.asarray(unit * axes * np.sqrt(np.maximum(variances, 0)))


def summarise(
    problem: Problem, line: Line, labels: Names, level: float, rows: TrainingRows | None = None
) -> Summary:
    """Build the table of a fit; with `rows`, using HC3 standard errors."""
    from scipy.special import fdtrc, stdtr

    sd, df, rank = residual_sd(problem), problem.df_residual, problem.rank
    t_star = critical_t(problem, level)
    # Each coefficient is a combination of rank + 1 uncorrelated effects: the mean, and problem.y.
    zero = problem.centre(np.zeros((1, len(labels))))
    combinations = np.column_stack(
        [np.zeros(len(labels) + 1), np.vstack([zero @ problem.root, problem.root])]
    )
    combinations[0, 0] = problem.weight**-0.5
    known = np.append(problem.determines(zero), problem.identified())
    coef = np.append(line.intercept, line.coef)
    names = ("intercept", *labels)

    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        if rows is None:
            std_error, distance = sd * norms(combinations.T), np.divide(norm(problem.y), sd)
        else:
            spread = sandwich(problem, rows)
            std_error = norms((combinations @ spread).T)
            axes, sds, _ = np.linalg.svd(spread[1:], full_matrices=False)
            # Rows that are all fitted exactly can leave a direction with no variance to test by.
            singular = sds < 1e-7 * sds.max(initial=0)
            distance = norm(problem.y @ axes / np.where(singular, np.nan, sds))
        std_error[~known] = np.nan
        t_value = coef / std_error
        f_statistic = float(distance * distance / np.float64(rank))

    r2 = r2_from_spreads(
        problem.unexplained, problem.total, problem.shift[-1] * problem.weight**0.5
    )
    if math.isnan(r2):  # with a constant target, every slope's test is 0/0
        t_value[1:] = f_statistic = math.nan
    elif problem.unexplained <= (rounding := problem.rounding(line)):
        t_value[np.abs(coef) <= 10 * rounding * norms(combinations.T)] = math.nan  # 0/0 again
    shown = slice(0 if problem.fit_intercept else 1, None)
    return Summary(
        names=names[shown],
        coef=coef[shown],
        std_error=std_error[shown],
        t_value=t_value[shown],
        p_value=2 * stdtr(df, -np.abs(t_value[shown])),
        conf_int=(coef[:, None] + np.outer(std_error, [-t_star, t_star]))[shown],
        level=float(level),
        r2=r2,
        adjusted_r2=1 - (1 - r2) * (df + rank) / df,
        f_statistic=f_statistic,
        f_p_value=float(fdtrc(rank, df, f_statistic)),
        residual_sd=sd,
        df_model=rank,
        df_residual=df,
        n_rows=problem.n_rows,
        has_intercept=problem.fit_intercept,
        weighted=problem.weighted,
        robust=rows is not None,
    )
