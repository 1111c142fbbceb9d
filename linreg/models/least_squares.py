"""Exact least squares, and how sure of it we can be."""

from typing import Literal, Self

import numpy as np

from linreg._inputs import Data, Rows, options, read_weights
from linreg._numerics import Array, Problem, nonzero, norm, norms
from linreg._numerics.refine import needs_refining, refine
from linreg.inference import variance
from linreg.inference.sandwich import sandwich
from linreg.inference.summary import Summary, summarise
from linreg.models.base import LinearModel
from linreg.models.dependence import warn_if_dependent
from linreg.solvers import least_squares

TRUSTED_CONDITION = 1e9  # of XᵀX: beyond it, fewer than about six digits are left


def normal_equation(X: Data, y: Data) -> Array:
    r"""Solve the textbook formula, for a design matrix exactly as given.

    $$
    X^\top X w = X^\top y
    $$

    No intercept is added: include a column of ones if you want one. The formula squares the
    condition number of $X$, so this raises where fewer than about six digits would be left.
    [`LinearRegression`][linreg.LinearRegression] has no such limit. The course derives this in
    chapter 4.

    Parameters
    ----------
    X : array-like
        The $n \times p$ design matrix.
    y : array-like
        The $n$ targets.

    Returns
    -------
    ndarray
        The $p$ coefficients.

    Examples
    --------
    >>> import linreg
    >>> linreg.normal_equation([[1, 0], [1, 1], [1, 2]], [1, 3, 5]).round(6)
    array([1., 2.])
    """
    rows = Rows.read(X, y).checked()
    # Columns of length 1 give the same solution, and cannot overflow when multiplied.
    lengths, size = nonzero(norms(rows.features.values)), norm(rows.y) or 1.0
    design = rows.features.values / lengths
    if len(design) >= len(lengths):
        curvatures = np.linalg.eigvalsh(design.T @ design)
        if TRUSTED_CONDITION * curvatures[0] > curvatures[-1]:
            return least_squares.normal_equation(design, rows.y / size) * size / lengths
    raise ValueError(
        "The normal equation cannot be trusted here: XᵀX is singular or nearly so, because "
        "columns depend on each other, sit far from zero, or outnumber the rows. "
        "Use LinearRegression."
    )


class LinearRegression(LinearModel):
    r"""Ordinary least squares, solved exactly. Start with this one.

    $$
    \min_{w, b} \; \sum_{i=1}^{n} (y_i - x_i^\top w - b)^2
    $$

    The best line passes through the means, so $b = \bar y - \bar x^\top w$. With $X$ and $y$
    centred, setting the gradient to zero leaves the residuals uncorrelated with every column:

    $$
    X^\top (y - Xw) = 0, \qquad w = (X^\top X)^{-1} X^\top y .
    $$

    Each slope is the change in the prediction for one more unit of its column, with the others
    held fixed. The fit never forms that inverse. It compresses the rows to a triangle, in about
    $np^2$ operations, which [`least_squares`][linreg.solvers.least_squares.least_squares] solves.
    A delicate fit of up to 100,000 entries is then refined in twice the precision.

    The result does not depend on the units or offsets of the columns. If columns depend on each
    other, many slopes fit equally well: you get the shortest on standardised columns, and a
    `RankWarning` names them. One wild row can move the whole line, so look at
    [`diagnose`][linreg.diagnose]. The course derives this in chapter 4.

    Parameters
    ----------
    fit_intercept : bool
        If False, $b = 0$.
    formula : str, optional
        What to fit, such as `"np.log(price) ~ area * district + poly(age, 2)"`. Every method then
        takes raw rows, and `y` is the left side. Text becomes one 0/1 column for each level but the
        first, and a date becomes days since 1970-01-01. The formula runs as Python, so write it
        yourself; column names and cells never become code.

    Attributes
    ----------
    coef_ : ndarray
        The $p$ slopes $w$.
    intercept_ : float
        The intercept $b$.
    rank_ : int
        The number of independent columns, after centring if there is an intercept.
    n_features_in_ : int
        The number of columns that the model reads.
    feature_names_in_ : ndarray
        Their names, if they had names.

    Examples
    --------
    >>> import linreg
    >>> model = linreg.LinearRegression().fit([50, 80, 100, 120], [170, 260, 320, 380])
    >>> model.coef_, model.intercept_
    (array([3.]), 20.0)
    >>> flats = {"area": [50, 80, 60, 90], "side": list("NNSS"), "price": [170, 260, 210, 300]}
    >>> linreg.LinearRegression(formula="price ~ area + side").fit(flats).named_coef_
    {'area': 3.0, 'side[T.S]': 10.0}
    """

    rank_: int
    problem_: Problem

    def __init__(self, fit_intercept: bool = True, *, formula: str | None = None) -> None:
        self.fit_intercept = fit_intercept
        self.formula = formula

    def fit(self, X: Data, y: Data = None, sample_weight: Data = None) -> Self:
        # Check.
        rows = self._check(X, y, sample_weight)
        # Compress.
        problem = self._compress(rows)
        with np.errstate(over="ignore", invalid="ignore"):  # `_keep_line` reports overflow
            # Solve.
            coef = problem.solve(problem.y)
            warn_if_dependent(problem, rows, coef)
            # Recover the intercept, and any digits that rounding cost.
            line = problem.line(coef)
            if isinstance(rows, Rows) and needs_refining(problem):
                problem, line = refine(problem, line, *rows.arrays())
        return self._keep_line(rows, line, rank_=problem.rank, problem_=problem)

    def summary(self, level: float = 0.95) -> Summary:
        r"""Return standard errors, tests and confidence intervals for the coefficients.

        With $Z$ the design matrix, ones included, and $s^2$ the residual sum of squares over its
        degrees of freedom, the coefficients have covariance

        $$
        s^2 (Z^\top Z)^{-1} .
        $$

        This assumes independent errors of equal variance; with weights, of variance
        proportional to one over the weight. A coefficient that the data cannot determine gets NaN.
        The course derives this in chapter 13.

        Parameters
        ----------
        level : float
            The confidence level of the intervals.

        Examples
        --------
        >>> import linreg
        >>> summary = linreg.LinearRegression().fit([1, 2, 3, 4], [1, 3, 2, 5]).summary()
        >>> summary.std_error.round(4), summary.df_residual
        (array([1.423 , 0.5196]), 2)
        """
        return summarise(self.problem_, self.line_, self.columns_, level)

    def robust_summary(
        self,
        X: Data,
        y: Data = None,
        level: float = 0.95,
        sample_weight: Data = None,
        *,
        kind: Literal["HC0", "HC1", "HC2", "HC3"] = "HC3",
        groups: Data = None,
        lags: int | None = None,
    ) -> Summary:
        r"""Like `summary`, but valid when the errors have unequal variances, or are dependent.

        Each row's own residual $e_i$ stands for its noise, in the *sandwich* covariance

        $$
        (Z^\top Z)^{-1} \, M \, (Z^\top Z)^{-1}, \qquad M = \sum_i e_i^2 \, z_i z_i^\top .
        $$

        With `groups`, the $e_i z_i$ of each group are added up before they are squared, so its rows
        may be correlated in any way. With `lags`, $M$ adds the products of rows $j \le L$ apart,
        with the weight $1 - j/(L + 1)$ (Newey and West). Both equal statsmodels' with
        `use_correction=True, use_t=True`. Clustered errors are too small with under about 40
        groups. The course derives these in chapter 13 and chapter 19.

        Parameters
        ----------
        X : array-like
            The rows of the fit.
        y : array-like, optional
            Their targets, unless the formula has a left side.
        level : float
            The confidence level of the intervals.
        sample_weight : array-like or str, optional
            The weights of the fit, or the name of their column.
        kind : str
            For independent rows, how to allow for residuals being smaller than the errors. `"HC0"`
            does not; `"HC1"` multiplies $M$ by $n/\text{df}$; `"HC2"` divides $e_i^2$ by $1 - h_i$,
            for leverage $h_i$, and `"HC3"` by its square.
        groups : array-like or str, optional
            Each row's group, or the name of that column, for clustered errors. Tests then have
            $G - 1$ degrees of freedom, for $G$ groups.
        lags : int, optional
            $L$, for Newey-West errors. The rows must be in time order, and evenly spaced.

        Examples
        --------
        >>> import linreg
        >>> X, y = [1, 2, 3, 4, 5, 6], [1, 2, 3, 5, 3, 9]
        >>> linreg.LinearRegression().fit(X, y).robust_summary(X, y).std_error.round(3)
        array([1.56 , 0.685])
        """
        level = options.number(level, "level", 0, 1, ends="()")
        rows = Rows.read_like(self.columns_, X, y, sample_weight)
        robust = sandwich(self.problem_, self.line_, rows, X, kind, groups, lags)
        return summarise(self.problem_, self.line_, self.columns_, level, robust)

    def predict_interval(
        self,
        X: Data,
        level: float = 0.95,
        kind: Literal["prediction", "mean"] = "prediction",
        sample_weight: Data = None,
    ) -> Array:
        r"""Return a lower and an upper bound for each row, as an (n, 2) array.

        With $h = z^\top (Z^\top Z)^{-1} z$, which grows with the distance from the data,

        $$
        \hat y \pm t \, s \sqrt{1 + h} \quad \text{(prediction)}, \qquad
        \hat y \pm t \, s \sqrt{h} \quad \text{(mean)} .
        $$

        Where dependent columns leave a prediction undetermined, the interval is infinite. The
        course derives this in chapter 13.

        Parameters
        ----------
        X : array-like
            New rows, as for `predict`.
        level : float
            The share of such intervals that hold the truth.
        kind : str
            `"prediction"` for one new observation, which assumes normal errors, or `"mean"` for
            the line itself.
        sample_weight : array-like or str, optional
            The new rows' weights, which turn the 1 above into one over the weight. Prediction
            intervals need them after a weighted fit.

        Examples
        --------
        >>> import linreg
        >>> model = linreg.LinearRegression().fit([1, 2, 3, 4, 5], [2, 4, 5, 8, 10])
        >>> model.predict_interval([3]).round(2), model.predict_interval([3], kind="mean").round(2)
        (array([[4. , 7.6]]), array([[5.07, 6.53]]))
        """
        features = self.columns_.read(X).checked()
        weights = read_weights(X, features, sample_weight)
        own_variance: Array | float = 0.0
        if options.choice(kind, "kind", ("prediction", "mean")) == "prediction":
            variance.require_weights(self.weighted_, weights)
            with np.errstate(divide="ignore"):
                own_variance = 1.0 if weights is None else 1 / weights
        margins = variance.margins(self.problem_, features.values, level, own_variance)
        predictions = self.line_.predict(features.values)
        return np.column_stack([predictions - margins, predictions + margins])
