"""Summaries, tests, diagnostics and formulas, beside statsmodels."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from statsmodels.stats.outliers_influence import variance_inflation_factor

import linreg
from linreg.solvers import Array
from scripts.benchmarks.contest import Call, Contest, Prepare

FORMULA = "y ~ x0 + x1 + x2 * x3 + np.log(x4 + 20) + x5 + level"


def both_methods(job: Callable[[str], Any]) -> dict[str, Call]:
    return {"statsmodels": partial(job, "pinv"), 'statsmodels, method="qr"': partial(job, "qr")}


def table_of(fit: Any) -> Any:
    """Work out a summary's numbers, without its slower normality tests; return the errors."""
    return np.sort((fit.pvalues, fit.conf_int(), fit.rsquared, fit.fvalue, fit.bse)[-1])


def summary(X: Array, y: Array) -> Contest:
    Z = sm.add_constant(X)
    return (
        lambda: np.sort(linreg.LinearRegression().fit(X, y).summary().std_error),
        both_methods(lambda method: table_of(sm.OLS(y, Z).fit(method))),
    )


def robust_summary(cov_type: str) -> Prepare:
    def prepare(X: Array, y: Array) -> Contest:
        Z, groups = sm.add_constant(X), np.arange(len(y)) % (len(y) // 6)
        options: dict[str, Any] = {
            "HC3": ({}, {}),
            "cluster": ({"groups": groups}, {"groups": groups}),
            "HAC": ({"lags": 8}, {"maxlags": 8, "use_correction": True}),
        }
        ours, theirs = options[cov_type]
        model = linreg.LinearRegression()
        return (
            lambda: np.sort(model.fit(X, y).robust_summary(X, y, **ours).std_error),
            both_methods(lambda method: table_of(sm.OLS(y, Z).fit(method, cov_type, theirs, True))),
        )

    return prepare


def intervals(X: Array, y: Array) -> Contest:
    Z = sm.add_constant(X)
    ours, theirs = linreg.LinearRegression().fit(X, y), sm.OLS(y, Z).fit()
    return partial(ours.predict_interval, X), {
        "statsmodels": lambda: theirs.get_prediction(Z).conf_int(obs=True)
    }


def influence(X: Array, y: Array) -> Contest:
    ours, theirs = linreg.LinearRegression().fit(X, y), sm.OLS(y, sm.add_constant(X)).fit()
    return lambda: linreg.diagnose(ours, X, y).cooks_distance, {
        "statsmodels": lambda: theirs.get_influence().cooks_distance[0]
    }


def inflation(X: Array, y: Array) -> Contest:
    Z, columns = sm.add_constant(X), range(1, X.shape[1] + 1)
    return partial(linreg.vif, X), {
        "statsmodels": lambda: [variance_inflation_factor(Z, j) for j in columns],
        "NumPy": lambda: np.linalg.inv(np.corrcoef(X.T)).diagonal(),
    }


def for_statsmodels(table: Any) -> Any:
    """Its formulas want pandas; the conversion is left out of its time."""
    return table if isinstance(table, pd.DataFrame) else table.to_pandas()


def formula_summary(table: Any, y: Array) -> Contest:
    model, frame = linreg.LinearRegression(formula=FORMULA), for_statsmodels(table)
    return (
        lambda: np.sort(model.fit(table).summary().std_error),
        both_methods(lambda method: table_of(smf.ols(FORMULA, frame).fit(method))),
    )


def formula_clusters(table: Any, y: Array) -> Contest:
    model, frame = linreg.LinearRegression(formula=FORMULA), for_statsmodels(table)
    options = "cluster", {"groups": frame["group"]}, True
    return (
        lambda: np.sort(model.fit(table).robust_summary(table, groups="group").std_error),
        both_methods(lambda method: table_of(smf.ols(FORMULA, frame).fit(method, *options))),
    )


def formula_predicts(one_row: bool) -> Prepare:
    def prepare(frame: Any, y: Array) -> Contest:
        ours, theirs = linreg.LinearRegression(formula=FORMULA), smf.ols(FORMULA, frame)
        new = frame.iloc[0].to_dict() if one_row else frame
        return partial(ours.fit(frame).predict, new), {
            "statsmodels": partial(theirs.fit().predict, new)
        }

    return prepare


def curve_one_out(frame: Any, y: Array) -> Contest:
    model = linreg.LinearRegression(formula="y ~ poly(x0, 3) + level")
    powers = partial(smf.ols, "y ~ x0 + I(x0**2) + I(x0**3) + level", frame)
    return partial(linreg.cross_val_score, model, frame, cv=linreg.LeaveOneOut(), scoring="mse"), {
        "statsmodels, resid_press": lambda: powers().fit().get_influence().resid_press ** 2
    }


def joint_test(frame: Any, y: Array) -> Contest:
    ours = linreg.LinearRegression(formula=FORMULA).fit(frame).summary()
    theirs = smf.ols(FORMULA, frame).fit()
    rows = np.eye(len(theirs.params))[theirs.params.index.str.startswith("level")]
    return lambda: ours.test("level").f_statistic, {
        "statsmodels": lambda: theirs.f_test(rows).fvalue
    }


def nested_models(frame: Any, y: Array) -> Contest:
    formulas = "y ~ x0 + x1", FORMULA
    ours = [linreg.LinearRegression(formula=text).fit(frame) for text in formulas]
    small, large = (smf.ols(text, frame).fit() for text in formulas)
    return lambda: linreg.anova(*ours).f_statistic[1], {
        "statsmodels": lambda: sm.stats.anova_lm(small, large)["F"][1],
        "statsmodels, compare_f_test": lambda: large.compare_f_test(small)[0],
    }
