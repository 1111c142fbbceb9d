"""Robust, clustered and Newey-West covariances, beside statsmodels'."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import linreg
from linreg import LinearRegression
from tests.oracle import planted


@pytest.mark.parametrize("shape", [(60, 3), (9000, 14)], ids=["one block", "several blocks"])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("weighted", [False, True])
def test_every_kind_agrees_with_statsmodels(shape, intercept, weighted):
    X, y, w = planted(*shape, noise=5)
    given, w = (w, w) if weighted else (None, np.ones(len(y)))
    groups = np.arange(len(y)) * 7 % 23 * 2
    model = LinearRegression(intercept).fit(X, y, given)
    reference = sm.OLS(y * w**0.5, (sm.add_constant(X) if intercept else X) * w[:, None] ** 0.5)
    for ours, kind, theirs in [
        *(({"kind": kind}, kind, {}) for kind in ("HC0", "HC1", "HC2", "HC3")),
        ({"groups": groups}, "cluster", {"groups": groups}),
        ({"lags": 4}, "HAC", {"maxlags": 4, "use_correction": True}),
    ]:
        found = model.robust_summary(X, y, sample_weight=given, **ours)
        expected = reference.fit(cov_type=kind, cov_kwds=theirs, use_t=True)
        assert_allclose(found.cov, expected.cov_params(), atol=1e-10 * found.cov.max())
        assert_allclose(found.conf_int, expected.conf_int(), atol=1e-9)


@pytest.mark.parametrize("options", [{}, {"groups": np.arange(60) % 9}, {"lags": 3}])
def test_offsets_units_and_absent_rows_change_nothing(options):
    X, y, w = planted()
    X, w = np.round(X * 64), np.where(np.arange(60) % 11, w, 0.0)
    kept = w > 0
    fewer = {name: value[kept] if name == "groups" else value for name, value in options.items()}

    def errors(X, y, w, **options):
        summary = LinearRegression().fit(X, y, w).robust_summary(X, y, sample_weight=w, **options)
        return summary.std_error[1:]

    expected = errors(X[kept], y[kept], w[kept], **fewer)
    assert_allclose(errors(X + 1e14, y, w, **options), expected, rtol=1e-10)
    assert_allclose(errors(X * 1e-150, y * 1e100, w, **options), expected * 1e250, rtol=1e-10)


@pytest.mark.parametrize("options", [{}, {"groups": np.arange(60) % 9}, {"lags": 3}])
def test_other_features_with_the_same_residuals_are_refused(options):
    X, y, _ = planted()
    model = LinearRegression().fit(X, y)
    with pytest.raises(ValueError, match="not the rows"):
        model.robust_summary(2 * X, y + X @ model.coef_, **options)


def test_groups_are_the_same_however_they_are_labelled():
    X, y, _ = planted()
    ids, model = np.arange(60) % 9, LinearRegression().fit(X, y)
    expected = model.robust_summary(X, y, groups=ids).std_error
    names = [f"school {k}" for k in ids]
    for groups in (
        *(3 * ids.astype(np.uint8), -ids, ids * 10**17, ids / 2, ids.tolist(), names),
        *(pd.Series(names), pd.Categorical(names), pl.Series(names), pl.Series(ids)),
        [0, *ids[1:].astype(str)],
    ):
        assert_allclose(model.robust_summary(X, y, groups=groups).std_error, expected)
    for blank in None, " ":
        with pytest.raises(ValueError, match=r"'groups', row 59.*blank"):
            model.robust_summary(X, y, groups=[*names[:-1], blank])
    with pytest.raises(ValueError, match="one column"):
        model.robust_summary(X, y, groups=np.c_[ids, ids])


def test_many_named_groups_make_no_columns_and_so_have_no_limit():
    X, y, _ = planted(70_000, 1)
    ids, model = np.arange(70_000) // 4, LinearRegression().fit(X, y)
    named = pd.Series(ids).map("person {}".format)
    assert_allclose(*(model.robust_summary(X, y, groups=g).std_error for g in (named, ids)))
    assert len(linreg.cross_val_score(model, X, y, groups=named)) == 5
