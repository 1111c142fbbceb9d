"""Covariances that do not assume independent errors of one variance.

Row $i$ pulls on the coefficients by its *score*, $e_i z_i$. Their covariance is the sum of the
squares of whatever is independent: single scores, each group's total, or the totals of short
stretches of time.
"""

from dataclasses import dataclass

import numpy as np

from linreg._inputs import Data, Rows, options, selection
from linreg._numerics import Array, Line, Problem
from linreg.errors import row_name
from linreg.inference.variance import FULL_LEVERAGE, leverage, training_blocks, whiten

LEVERAGE_POWER = {"HC0": 0, "HC1": 0, "HC2": 0.5, "HC3": 1}  # residuals are divided by (1 - h)^this


@dataclass(frozen=True, eq=False)
class Robust:
    spread: Array  # times its transpose, the covariance of (mean, whitened slopes)
    words: str
    df: int


@np.errstate(over="ignore", invalid="ignore")  # only foreign rows overflow; they are refused
def sandwich(
    problem: Problem, line: Line, rows: Rows, X: Data, kind: str, groups: Data, lags: int | None
) -> Robust:
    """Return the covariance that the caller's options ask for."""
    power = LEVERAGE_POWER[options.choice(kind, "kind", LEVERAGE_POWER)]
    if (groups is not None) + (lags is not None) + (kind in ("HC0", "HC2")) > 1:
        raise ValueError("Pass only one of kind, groups and lags.")
    n, df, unit = problem.table.n_rows, problem.df_residual, problem.unexplained or 1.0
    blocks = training_blocks(problem, line, rows)
    pulls = ((part, centred, w * (e / unit), w) for part, centred, e, w in blocks)
    if groups is not None:
        codes = selection.group_codes(X, groups)
        count = int(np.count_nonzero(np.bincount(codes, rows.weights)))
        if count < 2:
            raise ValueError("Clustered errors need at least 2 groups.")
        totals = np.zeros((len(line.coef) + 1, codes.max() + 1))
        for part, centred, pull, _ in pulls:
            for total, column in zip(totals, [1.0, *centred.T], strict=True):
                np.add.at(total, codes[part], column * pull)
        totals = whiten(problem, totals[1:].T, ones=totals[0])  # far fewer than the rows
        meat = totals @ totals.T * count / (count - 1) * (n - 1) / df
        words, df = f"standard errors clustered in {count:,} groups", count - 1
    elif lags is not None:
        selection.require_time_order(X)
        length = options.whole(lags, "lags", 0) + 1
        if length > n:
            raise ValueError(f"lags must be below the number of rows, {n:,}.")
        # Rows j apart share `length - j` stretches, which gives Newey and West's weights.
        scores = [(whiten(problem, Z) * pull).compress(w > 0, axis=1) for _, Z, pull, w in pulls]
        none = np.zeros((problem.rank + 1, length))
        running = np.hstack([none, *scores, none[:, 1:]]).cumsum(axis=1)
        totals = running[:, length:] - running[:, :-length]
        meat = totals @ totals.T * n / df / length
        words = f"Newey-West standard errors ({lags} lags)"
    else:
        meat, h = np.zeros((problem.rank + 1,) * 2), np.empty(len(rows.y))
        for part, centred, pull, weights in pulls:
            whitened = whiten(problem, centred)
            h[part] = weights * leverage(whitened)
            whitened *= pull / (1 - np.minimum(h[part], FULL_LEVERAGE)) ** power
            meat += whitened @ whitened.T
        if power and h.max() > FULL_LEVERAGE:
            raise ValueError(
                f"{row_name(rows.features.index, h.argmax(), 'Row')} has leverage 1: "
                "the fit passes through it whatever its target, as for a category with one row, "
                f'so {kind} is undefined. Drop or merge it, or use kind="HC1".'
            )
        meat *= n / df if kind == "HC1" else 1.0
        words = f"robust ({kind}) standard errors"
    variances, axes = np.linalg.eigh(meat)
    return Robust(problem.unexplained * axes * np.sqrt(np.maximum(variances, 0)), words, df)
