"""The table of a least-squares fit."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from linreg._display import Shown, Table, date_notes, number, p_value
from linreg._inputs import Columns, Names
from linreg._numerics import Array, Line, Problem, norm, norms, reduce
from linreg._storage import stored
from linreg.errors import listing
from linreg.inference.sandwich import Robust
from linreg.inference.tests import FTest, restrictions, wald
from linreg.inference.variance import critical_t, residual_sd
from linreg.metrics import r2_from_spreads


@stored
@dataclass(frozen=True, eq=False, repr=False)
class Summary(Shown):
    r"""The coefficients of a least-squares fit, and how sure of them we can be.

    It prints as a table. The arrays have one entry for each name, the intercept first. The course
    explains each heading in chapter 13.

    Attributes
    ----------
    names : tuple of str
        The names of the coefficients.
    coef : ndarray
        The coefficients.
    std_error : ndarray
        How much each coefficient would vary from sample to sample. NaN if the data cannot
        determine it.
    t_value : ndarray
        The coefficient over its standard error.
    p_value : ndarray
        The chance of a $|t|$ this large if the true coefficient were zero.
    conf_int : ndarray
        Two columns: the coefficient $\pm\, t^* \times$ its standard error.
    level : float
        The confidence level of those intervals.
    r2 : float
        $R^2$. Without an intercept, or columns that add up to one, it is uncentred: it compares
        the fit with zero, not with the mean.
    adjusted_r2 : float
        $1 - (1 - R^2)(n - 1)/\text{df}$.
    f_statistic : float
        The test that all slopes are zero.
    f_p_value : float
        Its p-value, on `df_model` and `df_test` degrees of freedom.
    residual_sd : float
        $s = \sqrt{\text{RSS}/\text{df}}$, the estimated standard deviation of the noise.
    df_model : int
        The independent coefficients, not counting the intercept.
    df_residual : int
        df: the rows, less the independent coefficients.
    df_test : int
        The degrees of freedom of the tests: df, or $G - 1$ for $G$ clusters.
    n_rows : int
        The number of rows of positive weight.
    log_likelihood : float
        $\ell$, at its maximum, for independent normal errors.

    Examples
    --------
    >>> import linreg
    >>> print(linreg.LinearRegression().fit({"dose": [1, 2, 3, 4]}, [2, 4, 3, 6]).summary())
    Least squares on 4 rows
    <BLANKLINE>
                coef  std error     t       p  95% low  95% high
    ------------------------------------------------------------
    intercept  1.000      1.423  0.70  0.5550   -5.123     7.123
    dose       1.100     0.5196  2.12  0.1685   -1.136     3.336
    ------------------------------------------------------------
    Residual SD 1.162 on 2 degrees of freedom
    R-squared 0.6914, adjusted 0.5371
    F(1, 2) 4.481, p 0.1685
    """

    names: Names
    coef: Array
    std_error: Array
    t_value: Array
    p_value: Array
    conf_int: Array
    level: float
    r2: float
    adjusted_r2: float
    f_statistic: float
    f_p_value: float
    residual_sd: float
    df_model: int
    df_residual: int
    df_test: int
    n_rows: int
    has_intercept: bool
    weighted: bool
    robust: bool
    errors: str  # the kind of robust standard errors, in words
    log_likelihood: float
    cov_root: Array  # times its transpose, the covariance
    terms: dict[str, Names] = field(default_factory=dict)
    dates: Names = ()

    @property
    def cov(self) -> Array:
        """The covariance matrix of the coefficients. Its diagonal is `std_error` squared."""
        return np.asarray(self.cov_root @ self.cov_root.T)

    @property
    def rss(self) -> float:
        """The residual sum of squares."""
        return self.residual_sd * self.residual_sd * self.df_residual

    @property
    def aic(self) -> float:
        r"""Akaike's information criterion, $2k - 2\ell$ for $k$ coefficients. Lower is better.

        As in statsmodels, $k$ does not count the noise's variance. R does, so its AIC is 2 higher.
        """
        return 2 * (self.n_rows - self.df_residual) - 2 * self.log_likelihood

    @property
    def bic(self) -> float:
        r"""The Bayesian information criterion, $k \log n - 2\ell$. It favours smaller models."""
        return math.log(self.n_rows) * (self.n_rows - self.df_residual) - 2 * self.log_likelihood

    def test(self, hypothesis: str | Iterable[str]) -> FTest:
        r"""Test several coefficients at once, with this summary's covariance $V$ (Wald's test).

        A hypothesis of $q$ equations, $A\theta = c$, is judged by how many standard errors the
        estimates are from meeting it, allowing for their correlations:

        $$
        F = \frac{1}{q} (A\theta - c)^\top (A V A^\top)^{-1} (A\theta - c)
        $$

        For one coefficient, $F = t^2$. The course derives this in chapter 18.

        Parameters
        ----------
        hypothesis : str or list of str
            A term of the formula, such as `"district"`, or a coefficient's name, to test that it
            is zero; an equation, such as `"a = b"`; or a list of those, to test together.

        Examples
        --------
        >>> import linreg
        >>> rows = {"shop": list("aabbcc"), "sales": [1, 2, 2, 4, 7, 8]}
        >>> summary = linreg.LinearRegression(formula="sales ~ shop").fit(rows).summary()
        >>> round(summary.test("shop").f_statistic, 2), summary.test("shop[T.b] = 0").df_model
        (19.5, 1)
        """
        from scipy.special import fdtrc

        table = restrictions(hypothesis, self.names, self.terms)
        used = np.flatnonzero(table[:, :-1].any(axis=0))
        if unknown := [self.names[j] for j in used[np.isnan(self.cov_root[used]).any(axis=1)]]:
            raise ValueError(f"Cannot test {listing(unknown)}: it has no variance in this summary.")
        A, q = table[:, used], len(table)
        f = wald(A @ self.coef[used] - table[:, -1], A @ self.cov_root[used])
        if math.isnan(f):
            raise ValueError(
                f"These {q} restriction(s) cannot be tested together: one follows from the others, "
                "there are too few groups, or the fit is perfect."
            )
        text = hypothesis if isinstance(hypothesis, str) else ", ".join(hypothesis)
        return FTest(text, f, float(fdtrc(q, self.df_test, f)), q, self.df_test)

    def to_frame(self) -> Any:
        """Return the table as a pandas frame, indexed by `names`.

        Examples
        --------
        >>> import linreg
        >>> summary = linreg.LinearRegression().fit({"dose": [1, 2, 3, 4]}, [2, 4, 3, 6]).summary()
        >>> summary.to_frame().columns.tolist()
        ['coef', 'std_error', 't_value', 'p_value', 'low', 'high']
        """
        import pandas as pd

        headings = ["coef", "std_error", "t_value", "p_value", "low", "high"]
        return pd.DataFrame(self._numbers(), list(self.names), headings)

    def _numbers(self) -> Array:
        coef = np.where(np.isnan(self.std_error), np.nan, self.coef)
        return np.column_stack([coef, self.std_error, self.t_value, self.p_value, self.conf_int])

    def _table(self) -> Table:
        percent = f"{100 * self.level:g}%"
        rows = [["", "coef", "std error", "t", "p", f"{percent} low", f"{percent} high"]]
        for name, (coef, error, t, p, *ends) in zip(self.names, self._numbers(), strict=True):
            shown_t = f"{t:.2f}" if abs(t) < 10_000 else number(t)
            interval = [number(end, error) for end in ends]
            rows.append([name, number(coef, error), number(error), shown_t, p_value(p), *interval])
        notes = [
            f"Residual SD {number(self.residual_sd)} on {self.df_residual:,} degrees of freedom",
            f"R-squared {self.r2:.4f}, adjusted {self.adjusted_r2:.4f}"
            + ("" if self.has_intercept else " (uncentred, as there is no intercept)"),
            f"F({self.df_model}, {self.df_test}) {number(self.f_statistic)}, "
            f"p {p_value(self.f_p_value)}",
            *date_notes(self.dates),
        ]
        if np.isnan(self.std_error).any():
            notes.append("n/a: the columns are dependent, so the data cannot determine this one")
        kind = "Weighted least squares" if self.weighted else "Least squares"
        errors = f", with {self.errors}" if self.robust else ""
        return Table(f"{kind} on {self.n_rows:,} rows{errors}", rows, notes)


def summarise(
    problem: Problem, line: Line, columns: Columns, level: float, robust: Robust | None = None
) -> Summary:
    """Build the table of a fit."""
    from scipy.special import fdtrc, stdtr

    sd, table = residual_sd(problem), problem.table
    df = robust.df if robust else problem.df_residual
    t_star = critical_t(df, level)
    # Each coefficient is a combination of rank + 1 uncorrelated effects: the mean, and problem.y.
    zero = problem.centre(np.zeros((1, columns.p)))
    combinations = np.zeros((columns.p + 1, problem.rank + 1))
    combinations[:, 1:] = np.vstack([zero @ problem.root, problem.root])
    combinations[0, 0] = problem.weight**-0.5
    coef = np.append(line.intercept, line.coef)

    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        cov_root = combinations @ robust.spread if robust else combinations * sd
        cov_root[~np.append(problem.determines(zero), problem.identified())] = np.nan
        std_error = norms(cov_root.T)
        t_value = coef / std_error
        df_model, r2, f_statistic = _against_no_slopes(problem, robust)
    if math.isnan(r2):  # with a constant target, every slope's test is 0/0
        t_value[1:] = f_statistic = math.nan
    elif problem.unexplained <= problem.rounding(line):  # so it is for a zero in a perfect fit
        t_value[np.abs(coef) <= 10 * problem.rounding(line) * norms(combinations.T)] = math.nan
    n = table.n_rows
    log_sd = math.log(problem.unexplained / n**0.5) if problem.unexplained else -math.inf

    shown = slice(0 if problem.fit_intercept else 1, None)
    return Summary(
        names=("intercept", *columns.labels)[shown],
        coef=coef[shown],
        std_error=std_error[shown],
        t_value=t_value[shown],
        p_value=2 * stdtr(df, -np.abs(t_value[shown])),
        conf_int=(coef[:, None] + np.outer(std_error, [-t_star, t_star]))[shown],
        level=float(level),
        r2=r2,
        adjusted_r2=1 - (1 - r2) * (problem.df_residual + df_model) / problem.df_residual,
        f_statistic=f_statistic,
        f_p_value=float(fdtrc(df_model, df, f_statistic)),
        residual_sd=sd,
        df_model=df_model,
        df_residual=problem.df_residual,
        df_test=df,
        n_rows=n,
        has_intercept=problem.fit_intercept or df_model < problem.rank,
        weighted=table.weighted,
        robust=robust is not None,
        errors=robust.words if robust else "",
        log_likelihood=table.log_weight / 2 - n * (log_sd + math.log(2 * math.pi * math.e) / 2),
        cov_root=cov_root[shown],
        terms=columns.formula.groups if columns.formula else {},
        dates=columns.formula.dates if columns.formula else (),
    )


def _against_no_slopes(problem: Problem, robust: Robust | None) -> tuple[int, float, float]:
    """Return the degrees of freedom, R² and F of the fit against the mean, or else zero."""
    effects, total = problem.y, problem.total
    spread = robust.spread[1:] if robust else np.zeros((problem.rank, 0))
    # The caller's own columns add up to an intercept just when centring them lowers the rank.
    # Then leave out the one combination of the effects that is the mean.
    if not problem.fit_intercept and reduce(problem.table, True).rank < problem.rank:
        others = np.linalg.svd((problem.table.mean[:-1] @ problem.root)[None]).Vh[1:]
        effects, spread = others @ effects, others @ spread
        total = norm(problem.table.R[:, -1])
    level = math.hypot(problem.shift[-1] * problem.weight**0.5, problem.total)
    r2 = r2_from_spreads(problem.unexplained, total, level)
    classical = np.square(np.divide(norm(effects), residual_sd(problem))) / len(effects)
    return len(effects), r2, wald(effects, spread) if robust else float(classical)
