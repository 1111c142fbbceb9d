"""The routes of cross-validation give what refitting gives, in little memory."""

import copy
import pickle
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import model_selection as sk

import linreg
from linreg._inputs import rows
from linreg.solvers.ridge import ridge
from tests.oracle import planted

pytestmark = pytest.mark.filterwarnings(
    "ignore::linreg.RankWarning", "ignore::linreg.ValidationWarning"
)
ALPHAS = np.geomspace(100, 0.01, 5)


@pytest.fixture
def rows_read(monkeypatch):
    """Count the rows that are compressed."""
    counts, compress = [], rows.compress_rows
    monkeypatch.setattr(
        rows, "compress_rows", lambda *a: counts.append(compress(*a).n_rows) or compress(*a)
    )
    return counts


def refitted(X, y, alphas, splits, **options):
    def error(alpha, train, test):
        model = linreg.Ridge(alpha, **options).fit(X[train], y[train])
        return linreg.mean_squared_error(y[test], model.predict(X[test]))

    return [[error(alpha, *split) for split in splits] for alpha in alphas]


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(
    ("shape", "cv"), [((25, 4), 25), ((12, 40), 12), ((12, 40), 3), ((70, 4), 9)]
)
@pytest.mark.parametrize("weighted", [False, True])
def test_held_out_errors_equal_refitting(shape, cv, intercept, weighted):
    X, y, w = planted(*shape)
    w, splits = w if weighted else np.ones(len(y)), list(linreg.KFold(cv).split(X))

    def error(alpha, train, test):
        x0, y0 = (intercept * np.average(a[train], 0, w[train]) for a in (X, y))
        root = w[train] ** 0.5
        coef = ridge((X[train] - x0) * root[:, None], (y[train] - y0) * root, alpha)
        return np.average((y[test] - y0 - (X[test] - x0) @ coef) ** 2, weights=w[test])

    expected = [[error(alpha, *split) for split in splits] for alpha in ALPHAS]
    weights = w if weighted else None
    assert_allclose(
        linreg.RidgeCV(ALPHAS, cv, False, intercept).fit(X, y, weights).mse_path_, expected
    )
    model = linreg.Ridge(ALPHAS[2], fit_intercept=intercept)
    assert_allclose(
        linreg.cross_val_score(model, X, y, cv, "mse", sample_weight=weights), expected[2]
    )


@pytest.mark.parametrize("cv", [linreg.LeaveOneOut(), sk.LeaveOneOut(), 40])
@pytest.mark.parametrize("kind", ["plain", "far off", "dependent", "a level with one row", "wide"])
def test_leave_one_out_for_least_squares(cv, kind):
    X, y, _ = planted(40, 50 if kind == "wide" else 3)
    extra = {
        "far off": 1.7e9 + np.arange(40),
        "dependent": 2 * X[:, 0],
        "a level with one row": y == y[3],
    }
    X = np.c_[X, extra.get(kind, np.sin(y))]
    expected = sk.cross_val_predict(linreg.LinearRegression(), X, y, cv=sk.LeaveOneOut())
    assert_allclose(linreg.cross_val_predict(linreg.LinearRegression(), X, y, cv), expected)


def test_only_a_row_that_alone_decides_a_slope_is_refitted(rows_read):
    X, y, _ = planted(3000, 3)
    X, alphas = np.c_[X, np.arange(3000) == 2900], np.geomspace(1, 1e-12, 100)
    splits = [(np.delete(np.arange(3000), i), [i]) for i in (0, 2900, 2999)]
    search = linreg.RidgeCV(alphas, linreg.LeaveOneOut()).fit(X, y)
    with pytest.warns(linreg.RankWarning, match="only in its held-out rows"):
        scores = linreg.cross_val_score(linreg.LinearRegression(), X, y, search.cv, "mse")
    assert sum(rows_read) < 5 * len(y)
    assert_allclose(scores[[0, 2900, 2999]], refitted(X, y, [0], splits)[0])
    assert_allclose(search.mse_path_[::99, [0, 2900, 2999]], refitted(X, y, alphas[::99], splits))


def test_refitting_without_each_row_does_not_read_them_all_each_time(rows_read):
    X, y, _ = planted(256, 6)
    search = linreg.RidgeCV(ALPHAS, linreg.LeaveOneOut(), standardize=True).fit(X, y)
    assert sum(rows_read) <= 10 * len(y)  # once for all, once alone, and once for each halving
    splits = list(search.cv.split(X))[::51]
    assert_allclose(search.mse_path_[:, ::51], refitted(X, y, ALPHAS, splits, standardize=True))


@pytest.mark.parametrize("shape", [(40, 3), (12, 40)])
def test_a_penalty_of_zero_is_least_squares_in_every_fold(shape):
    X, y, _ = planted(*shape)
    X *= np.arange(1, shape[1] + 1)
    search = linreg.RidgeCV([1, 0], len(y)).fit(X, y)
    assert_allclose(search.mse_path_, refitted(X, y, [1, 0], list(linreg.KFold(len(y)).split(X))))


def test_errors_that_are_worked_out_late_are_those_of_the_fit():
    X, y, w = planted(50, 2)
    model = linreg.RidgeCV(cv=50)
    with pytest.raises(linreg.NotFittedError):
        _ = model.mse_path_
    expected = model.fit(X, y, w).mse_path_
    late = model.fit(X, y, w).set_params(standardize=True, fit_intercept=False)
    X[:], y[:], w[:] = 0, 0, 0
    saved = pickle.dumps(late)
    assert b"FoldErrors" not in saved
    for same in late, pickle.loads(saved), copy.deepcopy(late):
        assert_array_equal(same.mse_path_, expected)
        assert not same.mse_path_.flags.writeable
        assert same.alpha_ == same.alphas_[expected.mean(axis=1).argmin()] <= same.alpha_1se_
    with pytest.raises(AttributeError, match="result of fit"):
        late.mse_path_ = expected


@pytest.mark.parametrize(
    ("shape", "model", "cv"),
    [
        ((3000, 60), linreg.RidgeCV(cv=3000), None),
        ((100, 3000), linreg.RidgeCV(cv=100), None),
        ((29_300, 3), linreg.RidgeCV(cv=29_300), None),
        ((100_000, 1), linreg.RidgeCV(cv=linreg.LeaveOneOut()), None),
        ((100, 3000), linreg.RidgeCV(cv=50), None),
        ((29_300, 3), linreg.LinearRegression(), sk.LeaveOneOut()),
        ((3000, 20), linreg.Lasso(), 150),
        ((3000, 5), linreg.Ridge(), linreg.TimeSeriesSplit(150)),
        ((3000, 5), linreg.Ridge(), sk.ShuffleSplit(150, random_state=0)),
    ],
)
def test_any_number_of_folds_needs_under_ten_times_the_data(shape, model, cv):
    X, y, _ = planted(*shape)
    tracemalloc.start()
    linreg.cross_val_score(model, X, y, cv, "mse") if cv else model.fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * X.nbytes
