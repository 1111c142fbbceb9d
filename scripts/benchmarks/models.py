"""Fitting and cross-validating, beside each setting of a peer that might be the quickest."""

from functools import partial
from typing import Any

import numpy as np
import statsmodels.api as sm
from polars_ds.linear_models import LR, ElasticNet
from sklearn import linear_model, model_selection, preprocessing

import linreg
from linreg.solvers import Array
from scripts.benchmarks.contest import Call, Contest, Prepare

SHUFFLED = model_selection.KFold(5, shuffle=True, random_state=0)  # the folds of our cv=5
RIDGE_ALPHAS = np.geomspace(1e-3, 1e3, 100)


def slopes(model: Any, X: Any, y: Array, *weights: Array) -> Call:
    if isinstance(model, LR | ElasticNet):
        return lambda: model.fit(X, y).coeffs()
    return lambda: model.fit(X, y, *weights).coef_


def predictions(model: Any, X: Any, y: Array) -> Call:
    """For data that do not pin the slopes down."""
    return lambda: model.fit(X, y).predict(X[:3])


def fits(ours: Any, peers: dict[str, Any], compare: Any = slopes) -> Prepare:
    def prepare(X: Any, y: Array) -> Contest:
        # polars-ds fits arrays of float64 only.
        plain = isinstance(X, np.ndarray) and X.dtype == np.float64
        usable = {name: peer for name, peer in peers.items() if plain or "polars" not in name}
        return compare(ours, X, y), {name: compare(peer, X, y) for name, peer in usable.items()}

    return prepare


def least_squares(compare: Any = slopes, **more: Any) -> Prepare:
    peers = {
        "LinearRegression()": linear_model.LinearRegression(),
        'Ridge(0, solver="cholesky")': linear_model.Ridge(0, solver="cholesky"),
        "polars-ds": LR(has_bias=True),
        "polars-ds, cholesky": LR(has_bias=True, solver="cholesky"),
    }
    return fits(linreg.LinearRegression(), peers | more, compare)


def ill_conditioned() -> Prepare:
    careful = {
        "LinearRegression(tol=0)": linear_model.LinearRegression(tol=0),
        'Ridge(0, solver="svd")': linear_model.Ridge(0, solver="svd"),
    }
    return least_squares(**careful)


def wide_least_squares() -> Prepare:
    peers = {
        "LinearRegression()": linear_model.LinearRegression(),
        "Ridge(1e-6)": linear_model.Ridge(1e-6),
    }
    return fits(linreg.LinearRegression(), peers, predictions)


def weighted(X: Array, y: Array) -> Contest:
    w = 1 + np.arange(len(y)) % 3 / 2
    return slopes(linreg.LinearRegression(), X, y, w), {
        "LinearRegression()": slopes(linear_model.LinearRegression(), X, y, w),
        'Ridge(0, solver="cholesky")': slopes(linear_model.Ridge(0, solver="cholesky"), X, y, w),
    }


def ridge(tall: bool = True) -> Prepare:
    peers = {
        "Ridge()": linear_model.Ridge(),
        'Ridge(solver="lsqr", tol=1e-10)': linear_model.Ridge(solver="lsqr", tol=1e-10),
    }
    if tall:  # polars-ds would form a p × p matrix
        peers["polars-ds, cholesky"] = LR(has_bias=True, lambda_=1.0, solver="cholesky")
    return fits(linreg.Ridge(), peers)


def lasso(alpha: float, gram: bool = True, lars: bool = True) -> Prepare:
    """A Gram matrix is hopeless on a wide table, and so is LARS with hundreds of columns active."""
    make = partial(linear_model.Lasso, alpha)
    peers = {
        "Lasso()": make(),
        "Lasso(tol=1e-2)": make(tol=1e-2),
        "Lasso(tol=1e-6)": make(tol=1e-6),
    }
    if gram:
        peers["Lasso(precompute=True)"] = make(precompute=True)
        peers["Lasso(precompute=True, tol=1e-8)"] = make(precompute=True, tol=1e-8, max_iter=10**5)
        peers["polars-ds"] = ElasticNet(alpha, 0.0, has_bias=True)
    if lars:
        peers["LassoLars()"] = linear_model.LassoLars(alpha, fit_path=False)
    return fits(linreg.Lasso(alpha), peers)


def lasso_search(high: float, low: float) -> Prepare:
    alphas = np.geomspace(high, low, 100)
    make = partial(linear_model.LassoCV, alphas=alphas, cv=SHUFFLED)
    peers = {
        "LassoCV()": make(),
        "LassoCV(tol=1e-2)": make(tol=1e-2),
        "LassoCV(tol=1e-6)": make(tol=1e-6),
    }
    return fits(linreg.LassoCV(alphas), peers)


def ridge_search(cv: Any = 5) -> Prepare:
    peers = {
        "RidgeCV()": linear_model.RidgeCV(RIDGE_ALPHAS),
        'RidgeCV(gcv_mode="svd")': linear_model.RidgeCV(RIDGE_ALPHAS, gcv_mode="svd"),
    }
    return fits(linreg.RidgeCV(RIDGE_ALPHAS, cv), peers, predictions)


def leave_one_out(X: Array, y: Array) -> Contest:
    Z, shortcut = sm.add_constant(X), linear_model.RidgeCV([1e-9], store_cv_results=True)
    refit = partial(model_selection.cross_val_score, linear_model.LinearRegression(), X, y)
    ours = partial(linreg.cross_val_score, linreg.LinearRegression(), X, y)
    return lambda: ours(linreg.LeaveOneOut(), "mse"), {
        "cross_val_score()": lambda: (
            -refit(cv=model_selection.LeaveOneOut(), scoring="neg_mean_squared_error")
        ),
        "RidgeCV([1e-9])": lambda: shortcut.fit(X, y).cv_results_,
        "statsmodels, resid_press": lambda: sm.OLS(y, Z).fit().get_influence().resid_press ** 2,
    }


def validates(name: str, ours: Any = 5, theirs: Any = SHUFFLED, grouped: bool = False) -> Prepare:
    def prepare(X: Any, y: Array) -> Contest:
        # Groups of distinct sizes leave the two libraries no ties to break differently.
        groups = np.sqrt(np.arange(len(y))).astype(int) if grouped else None
        peer = partial(getattr(model_selection, name), X=X, y=y, cv=theirs, groups=groups)
        return partial(
            getattr(linreg, name), linreg.LinearRegression(), X, y, ours, groups=groups
        ), {
            "LinearRegression()": partial(peer, linear_model.LinearRegression()),
            'Ridge(0, solver="cholesky")': partial(peer, linear_model.Ridge(0, solver="cholesky")),
        }

    return prepare


def descent(X: Array, y: Array) -> Contest:
    def plain_loop() -> Array:
        w, b = np.zeros(X.shape[1]), 0.0
        for _ in range(1000):
            error = X @ w + b - y
            w, b = w - 1e-4 * (X.T @ error) / len(y), b - 1e-4 * error.mean()
        return w

    model = linreg.GradientDescent(1e-4, max_iter=1000, tol=0, standardize=False)
    return slopes(model, X, y), {"NumPy": plain_loop}


def mini_batches(X: Array, y: Array) -> Contest:
    def theirs(**options: Any) -> float:
        Z = preprocessing.StandardScaler().fit_transform(X)
        model = linear_model.SGDRegressor(penalty=None, random_state=0, **options)
        return float(model.fit(Z, y).score(Z, y))

    return lambda: linreg.MiniBatchDescent().fit(X, y).score(X, y), {
        "SGDRegressor()": theirs,
        "SGDRegressor(n_iter_no_change=1)": partial(theirs, n_iter_no_change=1),
    }


def bare_gram(contest: Prepare, peer: str | None = None) -> Prepare:
    """Set our side of a contest, or one of its peers, beside a bare product."""

    def prepare(X: Array, y: Array) -> Contest:
        ours, peers = contest(X, y)
        return peers[peer] if peer else ours, {"X.T @ X": lambda: X.T @ X}

    return prepare
