import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
import scipy.sparse
from numpy.testing import assert_allclose

import linreg
from linreg import LinearRegression
from tests.oracle import MODELS, TRANSFORMERS, exact_fit, params

a, b = [1, 2, 3, 5, 8, 9], [0, 1, 1, 0, 1, 0]
X, y = np.c_[a, b], np.array([2.0, 5, 5, 7, 13, 12])
frame = pd.DataFrame({"a": a, "b": b})

FORMS = {
    "lists": X.tolist(),
    "uint8": X.astype(np.uint8),
    "float32": X.astype(np.float32),
    "longdouble": X.astype(np.longdouble),
    "big-endian": X.astype(">f8"),
    "Fortran": np.asfortranarray(X, dtype=float),
    "strided": np.repeat(X * 1.0, 2, axis=1)[:, ::2],
    "read-only": np.broadcast_to(X * 1.0, X.shape),
    "nothing masked": np.ma.array(X),
    "decimals": [[Decimal(int(v)) for v in row] for row in X],
    "records": frame.to_records(index=False),
    "dict": {"a": a, "b": b},
    "pandas": frame,
    "pandas, mixed": frame.astype({"a": float, "b": bool}),
    "pandas, nullable": frame.astype({"a": "Int64", "b": "boolean"}),
    "pandas, all nullable": frame.astype("Float64"),
    "pandas, objects": frame.astype(object),
    "polars": pl.DataFrame({"a": a, "b": b}),
    "polars, mixed": pl.DataFrame({"a": a, "b": b}).cast({"a": pl.Decimal(9, 2), "b": pl.Boolean}),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_fit(form):
    right = exact_fit(X, y)
    for target in y, y[:, None], list(y), pd.Series(y), pd.DataFrame({"y": y}), pl.Series(y):
        model = LinearRegression().fit(FORMS[form], target)
        assert_allclose(params(model), right, rtol=1e-12)
    predictions = model.predict(FORMS[form])
    assert type(predictions) is np.ndarray and predictions.dtype == np.float64
    assert_allclose(predictions, right[0] + X @ right[1:], rtol=1e-12)
    assert_allclose(
        linreg.cross_val_predict(model, FORMS[form], y, 6), linreg.cross_val_predict(model, X, y, 6)
    )


@pytest.mark.parametrize("make", MODELS + TRANSFORMERS)
def test_read_only_memory_maps_work_so_nothing_writes_to_its_input(make, tmp_path):
    np.save(tmp_path / "data.npy", np.c_[X, y])
    data = np.load(tmp_path / "data.npy", mmap_mode="r")
    use = "predict" if make in MODELS else "transform"
    assert_allclose(
        getattr(make().fit(data[:, :2], data[:, 2]), use)(data[:, :2]),
        getattr(make().fit(X, y), use)(X),
    )


def test_one_row_in_any_form():
    model = LinearRegression().fit(frame, y)
    wider = frame.assign(note="text")[["note", "b", "a"]]
    for row in (
        [2, 1],
        [[2, 1]],
        {"b": 1, "a": 2},
        wider.iloc[1],
        wider.iloc[[1]],
        pl.DataFrame({"b": [1], "a": [2]}),
    ):
        assert_allclose(model.predict(row), model.predict(X)[1:2])
    single = LinearRegression().fit(frame["a"], y)
    for row in 2, [2], wider.iloc[1], frame["a"][1:2]:
        assert_allclose(single.predict(row), single.predict(a)[1:2])


def test_numbered_columns_are_matched_by_label():
    model = LinearRegression().fit(pd.DataFrame(X), y)
    assert_allclose(model.predict(pd.DataFrame(X)[[1, 0]]), model.predict(X))
    assert_allclose(model.predict(pd.DataFrame(X)[[1, 0]].iloc[0]), model.predict(X)[:1])


def with_b(values, library=pd):
    return library.DataFrame({"a": a, "b": values})


BAD_X = {
    "NaN.*column 'b', row 2": with_b([0, 1, np.nan, 0, np.nan, 0]),
    "NaN.*column 'b', row 3": with_b(pd.array([0, 1, 1, None, 1, 0], dtype="boolean")),
    "NaN.*column 'b', row 1": with_b([0, None, 1, 0, 1, 0], pl),
    "NaN.*column 1, row 4": [[1, 2]] * 4 + [[1, None]] * 2,
    "Infinite.*column 0, row 3": np.where(X == 5, -np.inf, X),
    "Masked.*column 0, row 3": np.ma.masked_equal(X, 5),
    "text 'n/a'.*column 'b', row 4": with_b([0, 1, 1, 0, "n/a", 0]),
    "text '7'.*column 1, row 5": [[1, 2]] * 5 + [[1, "7"]],
    "text 'x'.*column 'b', row 0": with_b(list("xyzxyz"), pl),
    "Categories.*column 'b'": with_b(pd.Categorical(b)),
    "date.*column 'b'": with_b(pd.date_range("2020", periods=6)),
    "date.*column 'b', row 0": with_b([datetime.date(2020, 1, k) for k in a], pl),
    "date or time": X.astype("timedelta64[ns]"),
    "complex": X * 1j,
    "sparse": scipy.sparse.csr_array(X),
    "X is None": None,
    "collect": pl.LazyFrame({"a": a}),
    "one number for each row": pl.DataFrame({"a": a, "b": X}),
    "empty": X[:, :0],
    "same length": [[1, 2]] * 5 + [[1]],
    "rows by columns": X[..., None],
    "more than one column called 'a'": frame.set_axis(["a", "a"], axis=1),
}


@pytest.mark.parametrize("message", BAD_X)
def test_bad_features_are_named_everywhere(message):
    calls = [lambda X, make=make: make().fit(X, y) for make in MODELS + TRANSFORMERS]
    calls += [linreg.vif, LinearRegression().fit(X, y).predict, linreg.Lasso(99).fit(X, y).predict]
    for call in calls:
        with pytest.raises((ValueError, TypeError), match=message):
            call(BAD_X[message])


@pytest.mark.parametrize("where", [(0, 0), (4999, 2), (1234, 1)])
def test_a_bad_value_among_many_rows(where):
    big = np.random.default_rng(0).normal(size=(5000, 3))
    big[where] = np.inf
    with pytest.raises(ValueError, match=f"column {where[1]}, row {where[0]}"):
        LinearRegression().fit(big, np.ones(5000))


@pytest.mark.parametrize("order", ["C", "F"])
def test_every_cell_of_a_large_array_of_objects_is_read_and_checked(order):
    r = np.random.default_rng(0)
    columns = r.random(70_000) < 0.3, r.integers(-5, 300, 70_000), r.normal(size=70_000)
    cells = np.array([column.tolist() for column in columns], dtype=object).T.copy(order)
    model = LinearRegression().fit(cells, r.normal(size=70_000))
    assert (model.design_matrix(cells) == np.column_stack(columns)).all()
    for stray, message in ("7", "text '7'"), (None, "NaN"):
        cells[1, 0] = stray
        with pytest.raises((TypeError, ValueError), match=f"{message}.*column 0, row 1"):
            model.predict(cells)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((X, y[1:]), "X has 6, y has 5"),
        ((X, None), "y is None"),
        ((X, X), "one number for each row"),
        ((frame, pd.Series(y)[::-1]), "different pandas indexes"),
        ((X, y, [1, 1, -1, 1, 1, 1]), "negative at row 2"),
        ((X, y, [0] * 6), "zero"),
        ((X, y, [1, 2]), "sample_weight has 2"),
    ],
)
def test_bad_targets_and_weights(arguments, message):
    for make in MODELS:
        with pytest.raises(ValueError, match=message):
            make().fit(*arguments)


def test_wrong_columns_at_predict_time():
    model = LinearRegression().fit(frame, y)
    with pytest.raises(ValueError, match=r"lacks the column.* 'b'"):
        model.predict(frame.rename(columns={"b": "c"}))
    with pytest.raises(ValueError, match=r"3 feature.*the fit had 2"):
        model.predict(np.ones((4, 3)))
    with pytest.raises(ValueError, match=r"1 feature.*the fit had 2"):
        model.predict(frame["a"][:2])
    with pytest.raises(ValueError, match="different pandas indexes"):
        model.score(frame, pd.Series(y)[::-1])


@pytest.mark.parametrize(
    "model",
    [
        LinearRegression(fit_intercept="no"),
        linreg.Ridge(alpha=-1),
        linreg.Lasso(alpha=np.nan),
        linreg.Ridge(standardize=None),
        linreg.RidgeCV(alphas=[1, -1]),
        linreg.LassoCV(alphas=10),
        linreg.GradientDescent(learning_rate=0),
        linreg.GradientDescent(learning_rate="fast"),
        linreg.GradientDescent(max_iter=0),
        linreg.GradientDescent(momentum=1),
        linreg.GradientDescent(tol=-1),
        linreg.MiniBatchDescent(batch_size=0.5),
        linreg.MiniBatchDescent(random_state=-1),
        linreg.PolynomialFeatures(degree=0),
    ],
    ids=repr,
)
def test_bad_options_are_named(model):
    option = repr(model).split("(")[1].split("=")[0]
    with pytest.raises((ValueError, TypeError), match=option):
        model.fit(X, y)
