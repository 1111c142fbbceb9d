import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from statsmodels.stats.outliers_influence import variance_inflation_factor

import linreg
from linreg import LinearRegression
from tests.oracle import planted


def close(found, expected):
    assert_allclose(found, expected, rtol=1e-9, atol=1e-300)


@pytest.fixture(params=[(60, 3), (12, 1), (20_000, 4)], ids=str)
def shape(request):
    return request.param


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("weighted", [False, True])
def test_agreement_with_statsmodels(shape, intercept, weighted):
    X, y, w = planted(*shape, noise=5)
    given, w = (w, w) if weighted else (None, np.ones(len(y)))
    Z = sm.add_constant(X) if intercept else X
    model, reference = LinearRegression(intercept).fit(X, y, given), sm.WLS(y, Z, w)
    for ours, theirs in [
        (model.summary(0.9), reference.fit()),
        (model.robust_summary(X, y, 0.9, given), reference.fit(cov_type="HC3", use_t=True)),
    ]:
        close(
            np.c_[ours.coef, ours.std_error, ours.t_value],
            np.c_[theirs.params, theirs.bse, theirs.tvalues],
        )
        close(np.c_[ours.p_value, ours.conf_int], np.c_[theirs.pvalues, theirs.conf_int(0.1)])
        close(
            [ours.r2, ours.adjusted_r2, ours.residual_sd**2],
            [theirs.rsquared, theirs.rsquared_adj, theirs.scale],
        )
        close(
            [ours.f_statistic, ours.f_p_value, ours.df_residual],
            [theirs.fvalue, theirs.f_pvalue, theirs.df_resid],
        )

    bands = reference.fit().get_prediction(Z[:9], weights=w[:9])
    close(model.predict_interval(X[:9], 0.8, "mean"), bands.conf_int(alpha=0.2))
    close(model.predict_interval(X[:9], sample_weight=w[:9]), bands.conf_int(obs=True))

    report = linreg.diagnose(model, X, y, given)
    influence = sm.OLS(y * w**0.5, Z * w[:, None] ** 0.5).fit().get_influence()
    assert_allclose(report.residuals, reference.fit().resid, atol=1e-10)
    close(report.leverage, influence.hat_matrix_diag)
    assert_allclose(report.cooks_distance, influence.cooks_distance[0], atol=1e-12)
    if len(y) < 100:
        close(report.studentized, influence.resid_studentized_external)


def test_vif(shape):
    X = planted(*shape)[0]
    close(
        linreg.vif(X),
        [variance_inflation_factor(sm.add_constant(X), j + 1) for j in range(shape[1])],
    )


@pytest.mark.filterwarnings("ignore::linreg.RankWarning", "ignore::linreg.UndefinedWarning")
def test_row_statistics_accept_their_rows_after_float32_noise_was_cut():
    for rng in map(np.random.default_rng, range(40)):
        X = (rng.uniform(3, 4, (30, 1)) ** np.arange(1, 9) + 500).astype(np.float32)
        y = X @ rng.normal(size=8) + rng.normal(size=30)
        model = LinearRegression().fit(X, y)
        residuals = linreg.diagnose(model, X, y).residuals
        assert_allclose(residuals, y - model.predict(X), atol=1e-6)


def test_row_statistics_insist_on_the_rows_and_weights_of_the_fit():
    X, y, weights = planted()
    model = LinearRegression().fit(X, y, weights)
    for call in model.robust_summary, lambda X, y, **kw: linreg.diagnose(model, X, y, **kw):
        with pytest.raises(ValueError, match="pass sample_weight"):
            call(X, y)
        for A, b, w in (X[1:], y[1:], weights[1:]), (X, y[::-1], weights), (X, y, weights[::-1]):
            with pytest.raises(ValueError, match="not the rows"):
                call(A, b, sample_weight=w)
    with pytest.raises(ValueError, match="pass sample_weight"):
        model.predict_interval(X)
    with pytest.raises(TypeError, match="penalty"):
        linreg.diagnose(linreg.Ridge().fit(X, y), X, y)


def test_no_residual_degrees_of_freedom():
    X, y = [1, 2], [3, 5]
    model = LinearRegression().fit(X, y)
    for call in (
        model.summary,
        lambda: model.predict_interval(X),
        lambda: model.robust_summary(X, y),
        lambda: linreg.diagnose(model, X, y),
    ):
        with pytest.raises(ValueError, match="no residual degrees of freedom"):
            call()


def test_undefined_row_statistics_say_why():
    X, y, _ = planted()
    X = np.c_[X, np.arange(60) == 7]
    model = LinearRegression().fit(X, y)
    with pytest.raises(ValueError, match="Row 7 has leverage 1"):
        model.robust_summary(X, y)
    with pytest.warns(linreg.UndefinedWarning, match="Row 7 has leverage 1"):
        assert np.flatnonzero(np.isnan(linreg.diagnose(model, X, y).studentized)).tolist() == [7]
    for x, y, cause in (
        ([0.1, 0.2, 0.3, 0.7], [0.3, 0.6, 0.9, 2.1], "perfect"),
        ([1, 2, 3], [1, 3, 2], "not 1"),
    ):
        with pytest.warns(linreg.UndefinedWarning, match=cause):
            assert np.isnan(linreg.diagnose(LinearRegression().fit(x, y), x, y).studentized).all()


@pytest.mark.filterwarnings("ignore::linreg.RankWarning")
def test_degenerate_summaries():
    x, y = [1, 2, 3, 4], [1, 3, 2, 6]
    with pytest.warns(linreg.UndefinedWarning):
        flat = LinearRegression().fit(x, [0.1] * 4).summary()
    assert np.isnan([flat.r2, flat.f_statistic, flat.p_value[1]]).all()
    perfect = LinearRegression().fit(x, [3, 5, 7, 9])
    assert (
        perfect.summary().p_value.max() < 1e-20 and perfect.robust_summary(x, [3, 5, 7, 9]).r2 == 1
    )
    mean_only = LinearRegression().fit([0] * 4, y)
    assert_allclose(mean_only.summary().std_error, [np.std(y, ddof=1) / 2, np.nan])
    assert "n/a" in str(mean_only.robust_summary([0] * 4, y))


def test_the_table_lines_up_and_keeps_names_as_text():
    X, y, _ = planted(p=2)
    summary = LinearRegression(False).fit({"<b>&": X[:, 0], "面积": X[:, 1]}, y).summary()
    assert "&lt;b&gt;&amp;" in summary._repr_html_() and "<b>" not in summary._repr_html_()
    assert "uncentred" in str(summary)
    assert len({len(line.encode("gbk")) for line in str(summary).splitlines()[2:7]}) == 1


def test_a_gross_outlier_is_studentized_by_the_other_rows():
    X, y, _ = planted()
    y[4] = 1e9
    others = np.arange(60) != 4
    fit = sm.OLS(y[others], sm.add_constant(X)[others]).fit()
    guess = fit.get_prediction(sm.add_constant(X)[4])
    found = linreg.diagnose(LinearRegression().fit(X, y), X, y).studentized[4]
    assert found == pytest.approx((y[4] - guess.predicted_mean[0]) / guess.se_obs[0], rel=1e-6)


def test_a_perfect_fit_does_not_test_rounding_error():
    X = np.random.default_rng(7).normal(size=(30, 2))
    p_value = LinearRegression().fit(X, 3 + 2 * X[:, 0]).summary().p_value
    assert p_value[1] < 1e-100 and np.isnan(p_value[2])


def test_robust_f_is_undefined_when_two_groups_have_no_spread():
    X, y = np.eye(3)[np.arange(12) // 4, 1:], [1] * 4 + [2] * 4 + [0, 1, 0, 1]
    assert np.isnan(LinearRegression().fit(X, y).robust_summary(X, y).f_statistic)
