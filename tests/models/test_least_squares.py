import numpy as np
import pytest
from numpy.testing import assert_allclose

import linreg
from tests.oracle import exact_fit, params, planted


def test_ames_matches_exact_arithmetic():
    X, y = linreg.datasets.load_ames()
    assert_allclose(
        params(linreg.LinearRegression().fit(X[::7], y[::7])), exact_fit(X[::7], y[::7]), rtol=1e-10
    )


@pytest.mark.parametrize("shape", [(5, 6), (10, 40), (40, 2000)])
def test_wide_data_get_the_shortest_standardised_slopes(shape):
    X, y, _ = planted(*shape)
    X *= np.geomspace(1e-6, 1e6, shape[1])
    with pytest.warns(linreg.RankWarning, match=f"only {shape[0]} row"):
        model = linreg.LinearRegression().fit(X, y)
    shortest = np.linalg.pinv((X - X.mean(axis=0)) / X.std(axis=0), 1e-10) @ (y - y.mean())
    assert model.rank_ == shape[0] - 1
    assert_allclose(model.coef_ * X.std(axis=0), shortest, atol=1e-9)


def test_warnings_point_at_the_callers_line():
    with pytest.warns(linreg.RankWarning) as caught:
        linreg.LinearRegression().fit([1, 1, 1], [1, 2, 3])
    assert caught[0].filename == __file__


def test_normal_equation_is_right_or_refuses():
    X, y, _ = planted()
    assert_allclose(linreg.normal_equation(np.c_[np.ones(60), X], y), exact_fit(X, y))
    for design in np.c_[X, X[:, 0] * 10.7639], np.c_[np.ones(60), X + 1.7e9], X[:2], 0 * X:
        with pytest.raises(ValueError, match="cannot be trusted"):
            linreg.normal_equation(design, y[: len(design)])


@pytest.mark.parametrize("level", [1.7e18, 1e200])
def test_a_huge_constant_column_leaves_the_intercept_alone(level):
    X, y, _ = planted(200, 4)
    padded = np.insert(X, 2, level, axis=1)
    with pytest.warns(linreg.RankWarning):
        model = linreg.LinearRegression().fit(padded, y)
    assert_allclose(params(model), np.insert(exact_fit(X, y), 3, 0))
    assert linreg.diagnose(model, padded, y).leverage.sum() == pytest.approx(5)


@pytest.mark.parametrize("seed", range(8))
def test_refinement_keeps_its_digits_when_light_rows_are_large(seed):
    X, y, _ = planted(40, 3, seed)
    X[:, 1] = X[:, 0] + 1e-5 * X[:, 1]
    sizes = np.geomspace(1, 1e12, 40)
    X, y, weights = X * sizes[:, None] + 100, y * sizes, sizes**-2
    model = linreg.LinearRegression().fit(X, y, weights)
    assert_allclose(params(model), exact_fit(X, y, weights), rtol=1e-13)


@pytest.mark.filterwarnings("error")
def test_a_column_at_the_bottom_of_float64_asks_for_other_units():
    X, y, _ = planted(50, 2)
    with pytest.raises(ValueError, match="Change the units"):
        linreg.LinearRegression().fit(X * [1, 1e-314], y)
