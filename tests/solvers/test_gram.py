import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import linreg
from linreg.solvers import gram
from tests.oracle import exact_fit, params, planted


@pytest.fixture(params=[0, 56], ids=["one product", "panels"])
def either_route(request, monkeypatch):
    """Which route runs depends on the processor, so force each."""
    monkeypatch.setattr(gram, "WIDEST_BY_PANELS", request.param)


@pytest.mark.parametrize("order", "CF")
def test_whole_numbers_multiply_exactly_at_every_width(either_route, order):
    for k in range(1, 59):
        A = np.random.default_rng(k).integers(-99, 99, (4500, k))
        rows = A.astype(float, order=order)
        assert_array_equal(np.triu(gram.upper_gram([rows[:3600], rows[3600:]])), np.triu(A.T @ A))


@pytest.mark.parametrize("closeness", [1, 1e-3])
def test_both_routes_give_the_exact_fit(either_route, closeness):
    X, y, _ = planted(1100, 9)
    X = X[:, :1] + closeness * X
    model = linreg.LinearRegression().fit_compressed(linreg.compress(X, y))
    assert_allclose(params(model), exact_fit(X, y), rtol=1e-12 / closeness)


@pytest.mark.parametrize(
    ("blas", "found", "forced", "expected"),
    [
        ("scipy-openblas", ["X86_V3", "X86_V4"], None, True),
        ("openblas", ["AVX2", "AVX512_SKX"], None, True),
        ("scipy-openblas", ["X86_V3", "X86_V4"], "Haswell", False),
        ("scipy-openblas", ["X86_V3"], None, False),
        ("mkl-sdl", ["X86_V4"], None, False),
        ("accelerate", None, None, False),
    ],
)
def test_panels_are_for_openblas_on_avx512(monkeypatch, blas, found, forced, expected):
    config = {"Build Dependencies": {"blas": {"name": blas}}}
    config["SIMD Extensions"] = {"found": found} if found else {}  # NumPy drops empty entries
    monkeypatch.setattr(np, "show_config", lambda mode: config)
    monkeypatch.setattr(gram.os, "environ", {"OPENBLAS_CORETYPE": forced} if forced else {})
    assert gram.quick_at_small_products() is expected
