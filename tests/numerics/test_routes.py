"""Each quicker or safer route gives the answer of the textbook function that it stands in for."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import linreg
from linreg._numerics import factor, lasso_routes, ridge_routes
from linreg.models import lasso, working_set
from linreg.solvers.compress import shrink
from linreg.solvers.lasso import lasso_piece, lasso_segments
from linreg.solvers.least_squares import least_squares
from linreg.solvers.ridge import ridge
from tests.oracle import exact_fit, params, planted

pytestmark = pytest.mark.filterwarnings(
    "ignore::linreg.RankWarning", "ignore::linreg.ValidationWarning"
)
ALPHAS = np.geomspace(100, 0.01, 5)


@pytest.fixture
def taken(monkeypatch):
    """Watch a route, and fail unless it gave an answer."""
    answers = []

    def watch(module, name):
        route = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a: answers.append(route(*a)) or answers[-1])

    yield watch
    assert any(answer is not None for answer in answers)


def centred(*arrays):
    return [a - a.mean(axis=0) for a in arrays]


def textbook_lasso(X, y, alpha, piece=lambda X: lasso_piece):
    X, y = centred(X, y)
    lengths, size = np.linalg.norm(X, axis=0), np.linalg.norm(y)
    penalty = len(y) * alpha / size
    for end, start, drift in lasso_segments(X / lengths, y / size, 1 / lengths, piece(X)):
        if end <= penalty:
            return (start - penalty * drift) * size / lengths


def sparse(n, p):
    rng = np.random.default_rng(n)
    X = rng.normal(size=(n, p)) * rng.uniform(0.5, 2, p) + rng.uniform(-5, 5, p)
    return X, X[:, :8] @ rng.uniform(1, 3, 8) + rng.normal(size=n)


@pytest.mark.parametrize("shape", [(30, 4), (4, 4), (4, 30)])
def test_least_squares_takes_any_shape_and_several_targets(shape):
    X, y, w = planted(*shape)
    for target in y, np.c_[y, w]:
        assert_allclose(least_squares(X, target), np.linalg.lstsq(X, target)[0])


@pytest.mark.parametrize(
    ("closeness", "route"),
    [(1, "gram_factor"), (1e-4, "gram_factor"), (1e-9, "remeasure_weak_directions")],
)
def test_routes_to_the_triangle(closeness, route, taken):
    taken(factor, route)
    X, y, _ = planted(3000, 70)
    X[:, 1] = X[:, 0] + closeness * X[:, 1]
    expected = shrink(np.column_stack(centred(X, y)))
    assert_allclose(
        abs(linreg.compress(X, y).R.diagonal()), abs(expected.diagonal()), rtol=1e-13 / closeness
    )


def test_qr_by_blocks_and_the_wide_factor():
    A = planted(9000, 5)[0]
    R = factor.triangular_factor(lambda: iter(np.split(A, [4000, 8998])), 0, "none")
    assert_allclose(abs(R), abs(shrink(A)))
    X, y, _ = planted(30, 2000)
    R, times_Q = factor.factor_rows(X)
    assert_allclose(times_Q(least_squares(R.T, y)), least_squares(X, y), atol=1e-13)


@pytest.mark.parametrize(
    ("shape", "span", "route"),
    [
        ((60, 6), 6, "by_newton_steps"),
        ((20, 60), 0, "by_row_gram"),
        ((20, 60), 20, "by_graded_rows"),
    ],
)
def test_ridge_routes(shape, span, route, taken):
    taken(ridge_routes, route)
    X, y, _ = planted(*shape)
    X[:, :6] *= np.logspace(0, span, 6) ** 0.6
    path, sd = linreg.RidgeCV(ALPHAS).fit(X, y).coef_path_, X.std(axis=0)
    assert_allclose(path * sd, [ridge(*centred(X, y), alpha) * sd for alpha in ALPHAS], atol=1e-10)


@pytest.mark.parametrize("span", [0, 4, 6, 8, 12])
@pytest.mark.parametrize("closeness", [1, 1e-3])
def test_many_penalties_on_many_columns(span, closeness):
    X, y, _ = planted(400, 110)
    X[:, 1] = X[:, 0] + closeness * X[:, 1]
    X *= np.random.default_rng(0).permutation(np.logspace(-2, span - 2, 110))
    path, sd = linreg.RidgeCV(ALPHAS, 2).fit(X, y).coef_path_, X.std(axis=0)
    expected = np.array([ridge(*centred(X, y), alpha) * sd for alpha in ALPHAS])
    assert_allclose(path * sd, expected, rtol=0, atol=1e-11 * abs(expected).max())


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("kind", ["plain", "mixed units", "a constant", "a repeated row"])
def test_a_wide_search_turns_its_slopes_back(kind, intercept):
    X, y, w = planted(20, 90)
    X[:, :3] *= [1e-9, 1e-3, 9] if kind == "mixed units" else 1
    X[:, 5] = 0.1 if kind == "a constant" else X[:, 5]
    X[4] = X[0 if kind == "a repeated row" else 4]
    search = linreg.RidgeCV(ALPHAS, fit_intercept=intercept).fit(X, y, w)
    x0, y0 = (intercept * np.average(a, 0, w) for a in (X, y))
    expected = [ridge((X - x0) * w[:, None] ** 0.5, (y - y0) * w**0.5, alpha) for alpha in ALPHAS]
    assert_allclose(search.coef_path_, expected, rtol=1e-8, atol=1e-20)
    one = linreg.Ridge(search.alpha_, fit_intercept=intercept).fit(X, y, w)
    assert_allclose(search.predict(X + 1), one.predict(X + 1))


@pytest.mark.parametrize("alpha", [1e-6, 1.0, 1e12, 1e22])
def test_ridge_on_far_off_columns_with_no_intercept(alpha, taken):
    taken(ridge_routes, "by_heaviest_rows")
    X, y, _ = planted(15, 6)
    X += 10.0 ** np.array([9, 0, 8, 3, 9, 6])
    model = linreg.Ridge(alpha, fit_intercept=False).fit(X, y)
    right = exact_fit(X, y, alpha=alpha, intercept=False)[1:]
    assert_allclose(model.coef_, right, rtol=0, atol=1e-11 * abs(right).max())


def test_the_updated_piece():
    X, y, _ = planted(30, 8)
    updated, charges = lasso_routes.UpdatedPiece(X), np.zeros(8)
    for j in 3, 5, 0, 5, 7, 3:
        charges[j] = 0.0 if charges[j] else (-1.0) ** j
        assert_allclose(updated(X, y, charges), lasso_piece(X, y, charges), atol=1e-11)


@pytest.mark.parametrize(
    ("shape", "module", "route"),
    [
        ((200, 12), lasso_routes, "by_guessing_signs"),
        ((200, 60), lasso_routes, "by_guessing_signs"),
        ((700, 400), lasso, "by_working_set"),
        ((60, 3000), lasso, "by_working_set"),
    ],
)
def test_lasso_routes(shape, module, route, taken):
    taken(module, route)
    X, y = sparse(*shape)
    assert_allclose(linreg.Lasso(0.2).fit(X, y).coef_, textbook_lasso(X, y, 0.2), atol=1e-11)


def test_lasso_by_descent(taken):
    taken(lasso_routes, "by_descent")
    X, y = sparse(3000, 120)
    path = linreg.LassoCV([1, 0.1, 0.02], cv=2).fit(X, y).coef_path_
    expected = [textbook_lasso(X, y, alpha) for alpha in (1, 0.1, 0.02)]
    assert_allclose(path, expected, atol=1e-11)
    assert np.array_equal(path == 0, np.equal(expected, 0))


@pytest.fixture(scope="module")
def dense():
    rng = np.random.default_rng(0)
    X = (rng.normal(size=(2000, 700)) + rng.uniform(-5, 5, 700)) * rng.uniform(0.5, 2, 700)
    return X, X @ rng.normal(size=700) + rng.normal(size=2000)


@pytest.mark.parametrize("kind", ["plain", "wide", "neighbours", "offset", "orthogonal"])
def test_lasso_by_rows(kind, dense, taken):
    taken(working_set, "by_rows")
    X, y = dense
    if kind == "wide":
        X, y = X[:340], y[:340]
    elif kind == "orthogonal":  # in float32, one step seems to end at the very minimum
        X = np.linalg.qr(centred(X)[0])[0] * len(y) ** 0.5
    else:
        X = X + {"plain": 0, "neighbours": np.roll(X, 1, axis=1) / 2, "offset": 20}[kind]
    alpha = 1.0 if kind in ("wide", "neighbours") else 0.2
    expected = textbook_lasso(X, y, alpha, lasso_routes.UpdatedPiece)
    coef = linreg.Lasso(alpha).fit(X, y).coef_
    assert_allclose(coef, expected, atol=1e-10)
    assert np.array_equal(coef == 0, expected == 0)


@pytest.mark.parametrize(
    "kind", ["weights", "float32", "constant", "tiny", "far off", "correlated"]
)
def test_hundreds_of_active_columns(kind, dense):
    X, y = dense
    weights = planted(len(y))[2] if kind == "weights" else None
    X = {
        "float32": X.astype(np.float32),
        "constant": np.where(np.arange(700) == 9, 0.1, X),
        "tiny": X * 1e-170,
        "far off": X + 1e9 * (np.arange(700) == 2),
        "correlated": X + X[:, :1],
    }.get(kind, X)
    model = linreg.Lasso(0.2, standardize=True).fit(X, y, weights)
    whole = linreg.Lasso(0.2, standardize=True).fit_compressed(linreg.compress(X, y, weights))
    assert_allclose(model.coef_, whole.coef_, atol=1e-10 * abs(whole.coef_).max())
    assert_allclose(model.predict(X), whole.predict(X), atol=1e-8)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("alpha", [0.3, 1e3])
def test_the_working_set_with_weights_names_and_a_far_off_column(standardize, alpha, taken):
    taken(lasso, "by_working_set")
    X, y = sparse(200, 700)
    X[:, 2] += 1e15
    X[:, 9] = 0.1
    frame, weights = pd.DataFrame(X).add_prefix("c"), planted(200)[2]
    model = linreg.Lasso(alpha, standardize).fit(frame, y, weights)
    whole = linreg.Lasso(alpha, standardize).fit_compressed(linreg.compress(frame, y, weights))
    assert_allclose(params(model), params(whole), atol=1e-10)
    assert_allclose(model.predict(frame.iloc[:, ::-1]), whole.predict(frame))
    frame.iloc[7, 500] = np.nan
    with pytest.raises(ValueError, match="column 'c500', row 7"):
        model.fit(frame, y)


@pytest.mark.parametrize(("standardize", "intercept"), [(False, False), (True, True)])
@pytest.mark.parametrize("hundreds", [False, True])
def test_the_working_set_with_absent_rows_or_no_intercept(standardize, intercept, hundreds, dense):
    X, y = dense if hundreds else sparse(200, 700)
    X, weights = X - X.mean(axis=0) + 0.02, np.arange(len(y)) % 50 / 25
    X[0] = 1e6
    model = linreg.Lasso(0.3, standardize, intercept)
    whole = params(model.fit_compressed(linreg.compress(X, y, weights)))
    assert_allclose(params(model.fit(X, y, weights)), whole, atol=1e-9)


def test_a_large_table_of_objects():
    X, y, _ = planted(30_000)
    objects = pd.get_dummies(
        pd.DataFrame(X).assign(g=np.resize(list("abc"), 30_000)), drop_first=True
    ).values
    assert objects.dtype == object
    fit = linreg.LinearRegression().fit
    assert_allclose(fit(objects, y).coef_, fit(objects.astype(float), y).coef_)
    for bad, message in ("?", "text '\\?'"), (None, "NaN"), (pd.NA, "NaN"):
        objects[20_001, 1] = bad
        with pytest.raises((TypeError, ValueError), match=f"{message}.*column 1, row 20001"):
            fit(objects, y)
