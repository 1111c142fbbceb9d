"""F tests of several coefficients at once."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from typing import Any

import numpy as np

from linreg._display import Shown, Table, number, p_value
from linreg._inputs import Names
from linreg._numerics import Array, nonzero, norm, norms
from linreg._numerics.floats import STORED
from linreg._storage import stored
from linreg.errors import ValidationWarning, listing, warn
from linreg.inference.variance import residual_sd

NO_VARIANCE = 1e-7  # the root of rounding error: a direction this much narrower has none at all
SAME = 1e-9  # two fits to the same rows agree on the target's mean and spread to well within this


@stored
@dataclass(frozen=True, repr=False)
class FTest(Shown):
    """The result of [`Summary.test`][linreg.Summary.test]. It prints as a table.

    The course explains this in chapter 18.

    Attributes
    ----------
    hypothesis : str
        What was tested.
    f_statistic : float
        About 1 if the hypothesis is true, and larger the further the data are from it.
    p_value : float
        The chance of an $F$ this large if the hypothesis were true.
    df_model : int
        The number of restrictions.
    df_residual : int
        The degrees of freedom of the noise's estimate.

    Examples
    --------
    >>> import linreg
    >>> model = linreg.LinearRegression().fit({"dose": [1, 2, 3, 4]}, [2, 4, 3, 6])
    >>> round(model.summary().test("dose").p_value, 4)
    0.1685
    """

    hypothesis: str
    f_statistic: float
    p_value: float
    df_model: int
    df_residual: int

    def _table(self) -> Table:
        df = f"{self.df_model}, {self.df_residual}"
        row = [self.hypothesis, number(self.f_statistic), df, p_value(self.p_value)]
        return Table("Wald F test", [["", "F", "df", "p"], row])


@stored
@dataclass(frozen=True, eq=False, repr=False)
class Anova(Shown):
    """The result of [`anova`][linreg.anova]. It prints as a table, with one row for each model.

    The course explains this in chapter 18.

    Attributes
    ----------
    names : tuple of str
        Each model's formula, or else its columns.
    df_residual : ndarray
        Each model's residual degrees of freedom.
    rss : ndarray
        Its residual sum of squares.
    f_statistic : ndarray
        The test of it against the model before; NaN for the first.
    p_value : ndarray
        The chance of an $F$ this large if the smaller of the two were enough.

    Examples
    --------
    >>> import linreg
    >>> rows = {"x": [1, 2, 3, 4, 5], "y": [2, 4, 3, 6, 9]}
    >>> models = [linreg.LinearRegression(formula=f).fit(rows) for f in ("y ~ 1", "y ~ x")]
    >>> linreg.anova(*models).rss.round(1)
    array([30.8,  5.2])
    """

    names: Names
    df_residual: Array
    rss: Array
    f_statistic: Array
    p_value: Array

    def _table(self) -> Table:
        rows = [["", "residual df", "RSS", "df", "sum of squares", "F", "p"]]
        for j, (df, rss) in enumerate(zip(self.df_residual, self.rss, strict=True)):
            step = [f"{self.df_residual[j - 1] - df:,}", number(self.rss[j - 1] - rss)]
            test = [number(self.f_statistic[j]), p_value(self.p_value[j])]
            rows.append([str(j + 1), f"{df:,}", number(rss), *(step + test if j else [""] * 4)])
        notes = [f"{j}: {name}" for j, name in enumerate(self.names, 1)]
        return Table("Analysis of variance", rows, notes)


def anova(*models: Any) -> Anova:
    r"""Test each of some nested least-squares models against the one before.

    A larger model always fits better. If its $q$ extra columns are useless, each removes about
    one noise variance from the residual sum of squares, so that

    $$
    F = \frac{(\text{RSS}_\text{smaller} - \text{RSS}_\text{larger}) / q}{s^2}
    $$

    is about 1. As in R, $s^2$ comes from the largest model. This assumes independent errors of
    equal variance; otherwise, use [`test`][linreg.Summary.test] on a robust summary. The course
    derives this in chapter 18.

    Parameters
    ----------
    *models : LinearRegression
        Two or more fits to the same rows and target, each containing the one before.

    Examples
    --------
    >>> import linreg
    >>> rows = {"x": [1, 2, 3, 4, 5, 6], "y": [2, 1, 3, 6, 11, 19]}
    >>> line = linreg.LinearRegression(formula="y ~ x").fit(rows)
    >>> curve = linreg.LinearRegression(formula="y ~ x + I(x**2)").fit(rows)
    >>> linreg.anova(line, curve).p_value.round(4)
    array([   nan, 0.0005])
    """
    from scipy.special import fdtrc

    if len(models) < 2 or not all(hasattr(model, "summary") for model in models):
        raise TypeError("Pass two or more fitted LinearRegression models: anova(small, large).")
    problems = [model.problem_ for model in models]
    for pair in pairwise(models):
        _require_nested(*sorted(pair, key=lambda model: -model.problem_.df_residual))
    df = np.array([problem.df_residual for problem in problems])
    rss = np.square([problem.unexplained for problem in problems])
    with np.errstate(divide="ignore", invalid="ignore"):
        f = np.diff(rss) / np.diff(df) / np.square(residual_sd(problems[df.argmin()]))
    f = np.append(np.nan, np.maximum(f, 0))
    columns = [model.columns_ for model in models]
    names = tuple(c.formula.text if c.formula else listing(c.labels) for c in columns)
    p = np.asarray(fdtrc(np.abs(np.diff(df, prepend=0)), df.min(), f), dtype=np.float64)
    return Anova(names, df, rss, f, p)


def _require_nested(small: Any, large: Any) -> None:
    one, other = small.problem_, large.problem_
    a, b = one.table, other.table
    gap = math.hypot(a.mean[-1] - b.mean[-1], a.target_sd - b.target_sd)
    same_target = gap <= SAME * a.target_sd + STORED * abs(a.mean[-1])
    if not (same_target and a.n_rows == b.n_rows and math.isclose(a.weight, b.weight)):
        raise ValueError(
            f"The models were fitted to different rows ({a.n_rows:,} and {b.n_rows:,}), "
            "weights or targets. Fit them all to the same ones."
        )
    worse = other.unexplained > one.unexplained + SAME * one.total
    if one.df_residual == other.df_residual or worse:
        raise ValueError("The models are not nested. Compare them by AIC or cross-validation.")
    used = [set(getattr(model, "feature_names_in_", ())) for model in (small, large)]
    lacking = sorted(used[0] - used[1])
    if used[1] and lacking:
        warn(
            f"The larger model lacks {listing(lacking)}. The test means nothing unless its own "
            "columns can make those.",
            ValidationWarning,
        )


def wald(gaps: Array, spread: Array) -> float:
    """Return the F statistic of some estimates whose covariance is `spread @ spread.T`."""
    scale = nonzero(norms(spread.T))
    axes, sds, _ = np.linalg.svd(spread / scale[:, None], full_matrices=False)
    if not len(gaps) or len(sds) < len(gaps) or sds[-1] <= NO_VARIANCE * sds[0]:
        return math.nan
    distance = norm((gaps / scale) @ axes / sds)
    return distance * distance / len(gaps)


def restrictions(
    hypothesis: str | Iterable[str], names: Names, terms: Mapping[str, Names]
) -> Array:
    """Return [A c], for the hypothesis that A @ coef = c."""
    known = {name: (name,) for name in names} | dict(terms)
    rows: set[tuple[float, ...]] = set()  # a restriction counts once, however often it is named
    for part in [hypothesis] if isinstance(hypothesis, str) else hypothesis:
        alike = (known[key] for key in reversed(known) if _plain(key) == _plain(str(part)))
        if chosen := known.get(part) or next(alike, None):
            rows.update((*[name == one for name in names], 0) for one in chosen)
        elif "=" in str(part):
            rows.update(map(tuple, _equations(part, names)))
        else:
            raise ValueError(
                f"There is no term or coefficient {part!r}. Test some of "
                f'{listing(list(dict.fromkeys([*terms, *names])))}, or an equation such as "a = b".'
            )
    if not rows:
        raise ValueError("The hypothesis is empty: name a term, coefficients or an equation.")
    return np.array(sorted(rows), dtype=np.float64)


def _plain(term: str) -> str:
    """Spaces, C() and the order of an interaction do not change which term is meant."""
    factors = re.sub(r"[\s`]", "", term).split(":")
    return ":".join(sorted(re.sub(r"^C\((\w+)(,.*)?\)$", r"\1", factor) for factor in factors))


def _equations(text: str, names: Names) -> Array:
    from formulaic.errors import FormulaicError
    from formulaic.utils.constraints import LinearConstraints

    # Names may hold any sign, so each is swapped for a plain one before the text is parsed.
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = rf"`?(?<![\w.])({choices})(?![\w.])`?"
    swapped = re.sub(pattern, lambda match: f"_{names.index(match[1])}", text)
    # formulaic cannot read 1e-3.
    swapped = re.sub(r"\d*\.?\d+[eE][-+]?\d+", lambda match: f"{Decimal(match[0]):f}", swapped)
    try:
        found = LinearConstraints.from_spec(swapped, [f"_{j}" for j in range(len(names))])
    except (FormulaicError, KeyError, RuntimeError, ValueError):
        raise ValueError(f"{text!r} is not a linear equation in {listing(names)}.") from None
    return np.column_stack([found.constraint_matrix, found.constraint_values])
