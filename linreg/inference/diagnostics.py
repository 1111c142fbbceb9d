"""Which rows, and which columns, deserve a second look."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from linreg._display import Shown, Table, number
from linreg._estimator import Estimator
from linreg._inputs import Data, Rows, tables
from linreg._numerics import Array, norm, reduce
from linreg._storage import stored
from linreg.errors import UndefinedWarning, row_name, warn
from linreg.inference.variance import FULL_LEVERAGE, leverage, training_blocks, whiten

MOST_OF_THE_ERROR = 0.999  # past this share of the RSS, subtracting a row's own part costs digits
COLUMNS = ["fitted", "residuals", "leverage", "studentized", "cooks_distance"]


@stored
@dataclass(frozen=True, eq=False, repr=False)
class Diagnostics(Shown):
    r"""How each row sits in a fit. Each array has one entry for each row.

    It prints as a table of the five most influential rows.

    The course explains this in chapter 8.

    Attributes
    ----------
    fitted : ndarray
        $\hat y_i$.
    residuals : ndarray
        $e_i = y_i - \hat y_i$.
    leverage : ndarray
        $h_i$, from 0 to 1: how much of a change in $y_i$ its own fitted value follows.
    studentized : ndarray
        $e_i / (s_{(i)} \sqrt{1 - h_i})$, where $s_{(i)}$ is the residual SD without row $i$.
    cooks_distance : ndarray
        $e_i^2 h_i / (k s^2 (1 - h_i)^2)$ for $k$ coefficients: how far the fit moves without
        row $i$.
    durbin_watson : float
        $\sum_i (e_i - e_{i-1})^2 / \sum_i e_i^2$, in the order given. It is near 2 for independent
        errors, and near 0 when each is like the one before.
    index : sequence or None
        The rows' labels, if they came with a pandas index.

    Examples
    --------
    >>> import linreg
    >>> X, y = [1, 2, 3, 4], [1, 3, 2, 5]
    >>> linreg.diagnose(linreg.LinearRegression().fit(X, y), X, y).leverage
    array([0.7, 0.3, 0.3, 0.7])
    """

    fitted: Array
    residuals: Array
    leverage: Array
    studentized: Array
    cooks_distance: Array
    durbin_watson: float
    index: Any = None

    def to_frame(self) -> Any:
        """Return a pandas frame with a column for each array, under the rows' own labels.

        Examples
        --------
        >>> import linreg
        >>> X, y = [1, 2, 3, 4, 10], [1, 2, 3, 5, 2]
        >>> report = linreg.diagnose(linreg.LinearRegression().fit(X, y), X, y)
        >>> int(report.to_frame()["cooks_distance"].idxmax())
        4
        """
        import pandas as pd

        return pd.DataFrame({name: getattr(self, name) for name in COLUMNS}, self.index)

    def _table(self) -> Table:
        influence = np.where(self.leverage > FULL_LEVERAGE, np.inf, self.cooks_distance)
        rows = [["row", "fitted", "residual", "leverage", "studentized", "Cook's D"]]
        for i in np.argsort(-influence, kind="stable")[:5]:
            label = i if self.index is None else self.index[i]
            rows.append([str(label), *(number(getattr(self, name)[i]) for name in COLUMNS)])
        title = f"The {len(rows) - 1} most influential of {len(influence):,} rows"
        return Table(title, rows, [f"Durbin-Watson {self.durbin_watson:.2f}"])


def diagnose(model: Any, X: Data, y: Data = None, sample_weight: Data = None) -> Diagnostics:
    r"""Measure how unusual and how influential each training row is.

    The leverages are the diagonal of the hat matrix $Z (Z^\top Z)^{-1} Z^\top$. Leaving out row
    $i$ would turn its residual into $e_i / (1 - h_i)$, so no refitting is needed.

    Pass the rows, and any weights, that the model was fitted to. With weights, the last two
    measures use $e_i$ times the root of its weight, and are 0 for a row of weight zero. Where
    they are $0/0$ they are NaN, with an `UndefinedWarning`. The course explains them in chapter 8.

    Parameters
    ----------
    model : estimator
        A fitted `LinearRegression`, `GradientDescent` or `MiniBatchDescent`.
    X : array-like
        The rows of the fit.
    y : array-like, optional
        Their targets, unless the formula has a left side.
    sample_weight : array-like or str, optional
        The weights of the fit, or the name of their column.

    Examples
    --------
    >>> import linreg
    >>> X, y = [1, 2, 3, 4, 10], [1, 2, 3, 5, 2]
    >>> linreg.diagnose(linreg.LinearRegression().fit(X, y), X, y).cooks_distance.round(1)
    array([ 0.4,  0. ,  0. ,  0.3, 16.7])
    """
    if hasattr(model, "steps"):
        raise TypeError(
            "diagnose needs the last step of a pipeline, and the rows as that step saw them: "
            "diagnose(pipeline[-1], pipeline[:-1].transform(X), y)."
        )
    if not isinstance(model, Estimator):
        raise TypeError(f"diagnose needs a fitted linreg model, not a {type(model).__name__}.")
    columns = model.columns_
    if not hasattr(model, "problem_"):
        raise TypeError(
            f"diagnose needs a least-squares model, not {type(model).__name__}: its formulas do "
            "not hold under a penalty. For residuals, use y - model.predict(X)."
        )
    problem, line = model.problem_, model.line_  # type: ignore[attr-defined]
    rows = Rows.read_like(columns, X, y, sample_weight)
    residuals, h, weights = (np.empty(len(rows.y)) for _ in range(3))
    for part, centred, e, w in training_blocks(problem, line, rows):
        residuals[part], weights[part] = e, w
        h[part] = np.minimum(w * leverage(whiten(problem, centred)), 1.0)
    df, index = problem.df_residual, rows.features.index
    scaled = residuals * weights**0.5
    length = norm(scaled)
    with np.errstate(divide="ignore", invalid="ignore"):
        signed = scaled / length / np.sqrt(1 - h)
        share = signed * signed  # of the residual sum of squares, which goes if the row does
        studentized = signed * np.sqrt((df - 1) / (1 - share))
        for i in np.flatnonzero((share > MOST_OF_THE_ERROR) & (h < FULL_LEVERAGE) & (df > 1)):
            # Without row i, each other residual gains its share of that row's held-out one.
            Z = whiten(problem, problem.centre(rows.features.values)) * weights**0.5
            left = norm(np.delete(scaled + Z[:, i] @ Z * scaled[i] / (1 - h[i]), i))
            studentized[i] = signed[i] * length * np.sqrt(df - 1) / left
        cooks = share * h / (1 - h) * df / max(problem.rank + problem.fit_intercept, 1)
        durbin_watson = float(np.square(np.diff(scaled[weights > 0] / length)).sum())

    if length <= problem.rounding(line):
        studentized[:] = cooks[:] = np.nan
        warn("The fit is perfect, so residuals have no scale to be judged by.", UndefinedWarning)
    elif df == 1:
        studentized[:] = np.nan
        warn("Studentized residuals need 2 residual degrees of freedom, not 1.", UndefinedWarning)
    pinned = h > FULL_LEVERAGE
    if pinned.any():
        studentized[pinned] = cooks[pinned] = np.nan
        warn(
            f"{row_name(index, pinned.argmax(), 'Row')} has leverage 1: the fit passes through it "
            "whatever its target, so its studentized residual and Cook's distance are NaN.",
            UndefinedWarning,
        )
    return Diagnostics(rows.y - residuals, residuals, h, studentized, cooks, durbin_watson, index)


def vif(X: Data) -> Array:
    r"""Return each column's variance inflation factor.

    $$
    \text{VIF}_j = \frac{1}{1 - R_j^2}
    $$

    $R_j^2$ comes from regressing column $j$ on the others, with an intercept. Overlap with them
    makes its slope's standard error $\sqrt{\text{VIF}_j}$ times as large. A column that is
    constant, or an exact combination of others, gets infinity. The course explains this in
    chapter 14.

    Parameters
    ----------
    X : array-like
        The features. For a formula's columns, pass `model.design_matrix(rows)`.

    Examples
    --------
    >>> import linreg
    >>> linreg.vif([[1, 1], [2, 3], [3, 2], [4, 4]]).round(3)
    array([2.778, 2.778])
    """
    features = tables.read_features(X)
    problem = reduce(Rows(features, np.zeros(len(features.values))).table, True)
    return np.where(problem.identified(), problem.inflation(), np.inf)
