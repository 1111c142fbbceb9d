"""Formulas: raw rows in, and each of formulaic's traps either right or refused."""

import datetime
import pickle
import re
import subprocess
import sys
import unicodedata

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

import linreg
from linreg import LinearRegression
from tests.oracle import MODELS, params

rng = np.random.default_rng(0)
flats = pd.DataFrame(
    {
        "area": rng.uniform(40, 160, 60).round(1),
        "age": rng.integers(1, 60, 60),
        "district": np.resize(["North", "Centre", "South"], 60),
        "sold": pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 9000, 60), "h"),
        "note": [None, "anything"] * 30,
    },
    index=[f"flat {i}" for i in range(60)],
)
flats["price"] = np.exp(4 + 0.01 * flats.area + rng.normal(0, 0.1, 60))
flats["days"] = (flats.sold - pd.Timestamp("1970-01-01")) / pd.Timedelta(days=1)
FORMULA = "np.log(price) ~ area * district + sold"
CONTAINERS = {
    "pandas": lambda frame: frame,
    "objects": lambda frame: frame.astype(object),
    "categories": lambda frame: frame.astype({"district": "category", "age": "Int64"}),
    "polars": lambda frame: pl.from_pandas(frame),
    "arrow": lambda frame: pa.Table.from_pandas(frame, preserve_index=False),
    "dict of lists": lambda frame: frame.to_dict("list"),
    "dict of series": dict,
    "records": lambda frame: frame.to_dict("records"),
}


def fit(formula, rows=flats, **options):
    return LinearRegression(formula=formula).fit(rows, **options)


def changed(column, value, row=7, dtype=object):
    frame = flats.astype({column: dtype})
    frame.iloc[row, frame.columns.get_loc(column)] = value
    return frame


@pytest.mark.parametrize("container", CONTAINERS)
def test_every_container_agrees_with_statsmodels(container):
    rows = CONTAINERS[container](flats)
    model, theirs = fit(FORMULA, rows), smf.ols(FORMULA.replace("sold", "days"), flats).fit()
    expected = theirs.params.rename({"days": "sold"})
    assert model.named_coef_ == pytest.approx(dict(expected[1:]), rel=1e-8)
    assert_allclose(model.predict(rows), theirs.fittedvalues)
    assert_allclose(model.predict_interval(rows), theirs.get_prediction().conf_int(obs=True))
    assert model.score(rows) == pytest.approx(theirs.rsquared)
    assert_allclose(linreg.diagnose(model, rows).leverage, theirs.get_influence().hat_matrix_diag)
    assert_allclose(linreg.cross_val_score(model, rows), linreg.cross_val_score(model, flats))
    assert "sold is in days since 1970-01-01" in str(model.robust_summary(rows))


@pytest.mark.parametrize("make", MODELS)
def test_every_model_fits_the_columns_that_the_formula_makes(make):
    model, y = make(formula=FORMULA).fit(flats), np.log(flats.price)
    X = np.asarray(model.design_matrix(flats))
    assert_allclose(model.predict(flats), make().fit(X, y).predict(X))
    assert_allclose(make(formula="area * district + sold").fit(flats, y).coef_, model.coef_)
    assert_allclose(
        linreg.cross_val_predict(model, flats, cv=2), linreg.cross_val_predict(make(), X, y, 2)
    )


def test_one_raw_row_in_any_form():
    model = fit("price ~ poly(area, 2) + C(age > 30) + district + sold")
    row = flats.iloc[4]
    for form in (
        row,
        dict(row),
        {**row, "sold": str(row.sold), "district": f" {row.district} "},
        next(flats[4:].itertuples()),
        pl.from_pandas(flats[4:5]),
    ):
        assert_allclose(model.predict(form), model.predict(flats)[4:5])


def test_a_pickle_predicts_a_raw_row_in_a_new_process(tmp_path):
    model = fit("np.log(price) ~ bs(area, df=4) + scale(age) + C(district, Sum) + sold")
    row = {"area": 80, "age": 3, "district": "South", "sold": "2020-06-01"}
    (tmp_path / "model").write_bytes(pickle.dumps(model))
    program = f"import pickle; print(pickle.load(open('model', 'rb')).predict({row})[0])"
    found = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert float(found) == pytest.approx(model.predict(row)[0])


@pytest.mark.parametrize(
    ("formula", "rows", "message"),
    [
        ("price ~ area + area^2", flats, r"write I\(area\*\*2\)"),
        ("price ~ area + area**3", flats, r"write I\(area\*\*3\)"),
        ("price ~ area + area*area", flats, r"write I\(area\*\*2\)"),
        ("price ~ np.log(area)^2", flats, r"write I\(np.log\(area\)\*\*2\)"),
        ("price ~ I(age^2)", flats, r"write I\(age \*\* 2\)"),
        ("price ~ rng", flats, "names 'rng', but the columns"),
        ("price ~ I(area * rng)", flats, "names 'rng', but the columns"),
        ("price ~ . - nite", flats, "names 'nite'"),
        ("price ~ floor area", flats, "backticks"),
        ("price ~ area + price", flats, "would fit itself"),
        ("price + age ~ area", flats, "one target"),
        ("district ~ area", flats, "must be .*number"),
        ("price ~ I(area - area.mean())", flats, r"center\(x\)"),
        ("price ~ area", changed("area", "?"), r"'area', row 'flat 7'.*'\?' is text.*na_values"),
        ("price ~ area", changed("price", "1,200"), r"'price', row 'flat 7'.*'1,200' is text"),
        ("price ~ age", flats.astype({"age": str}), r"'age', row 'flat 0'.*C\(age\)"),
        (
            "price ~ area",
            changed("area", np.nan, dtype=float),
            "'area', row 'flat 7'.*blank.*dropna",
        ),
        ("price ~ district", changed("district", None), "'district', row 'flat 7'.*blank"),
        ("price ~ district", changed("district", " "), "'district', row 'flat 7'.*blank"),
        ("price ~ sold", changed("sold", pd.NaT), "'sold', row 'flat 7'.*blank"),
        ("price ~ sold", changed("sold", "soon"), "'sold', row 'flat 7'.*'soon' is not a date"),
        ("price ~ area", changed("area", -999, dtype=float), "'area', row 'flat 7'.*marker"),
        ("price ~ np.log(age)", changed("age", 0), r"'np.log\(age\)', row 'flat 7'.*-inf.*above 0"),
        ("np.log(age) ~ area", changed("age", 0), r"'np.log\(age\)', row 'flat 7'.*-inf"),
        ("price ~ district", changed("district", "north"), "row 'flat 7'.*'north' differs.*case"),
        ("price ~ C(district)", changed("district", "No rth"), "row 'flat 7'.*spaces"),
        ("price ~ sold", flats.assign(sold=flats.sold.dt.strftime("%d/%m/%Y")), "to_datetime"),
        ("price ~ area", flats.assign(area=flats.area.map("{} m2".format)), "new category"),
        ("price ~ district", changed("district", "North."), "row 'flat 7'.*stops"),
        ("price ~ sold", flats.assign(sold=flats.sold.dt.strftime("%b %Y")), "to_datetime"),
        ("price ~ area", flats.assign(**{"price.1": 1}), "Two columns are headed 'price'"),
        ("price ~ area", changed("area", np.inf), "'area', row 'flat 7'.*inf.*Correct"),
        ("price ~ area", flats.to_numpy(), "named columns"),
        ("price - area ~ age", flats, r"I\(a - b\)"),
        ("price - area ~ area", flats, r"I\(a - b\)"),
        ("price ~ area - age", flats, r"I\(a - b\)"),
        ("price ~ np.clip(area, 0, area.quantile(.97))", flats, "depend on other rows"),
        ("price ~ I(area - area.values[0])", flats, "depend on other rows"),
        ("price ~ .", flats[["price", "area"]].assign(Intercept=flats.age), "'Intercept'.*Rename"),
        ("price ~ .", flats[["price", "area"]].set_axis(["price", 1], axis=1), "'1'.*Rename"),
        ("price ~ C(`class`)", flats.assign(**{"class": flats.district}), "rename.*keyword"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_traps_are_named(formula, rows, message):
    with pytest.raises((ValueError, TypeError), match=message):
        fit(formula, rows)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"district": "East"}, "'district', row 0.*'East'.*never saw.*'Centre', 'North', 'South'"),
        ({"age": 99}, "'age', row 0.*99.*never saw"),
        ({"area": "big"}, "'area', row 0.*'big' is text"),
        ({"area": None}, "'area', row 0.*blank"),
        ({"sold": 18300}, "'sold', row 0.*not a date"),
        ({"sold": "01/02/2020"}, "'sold', row 0.*not a date"),
        ({"sold": "2020-02-01 10:00+08:00"}, "time zone"),
    ],
)
def test_traps_in_new_rows(change, message):
    model = fit("price ~ area + district + sold + C(age)", flats.assign(age=flats.age % 3))
    row = {"area": 80, "district": "North", "sold": "2020-02-01", "age": 1}
    with pytest.raises(ValueError, match=message):
        model.predict(row | change)
    with pytest.raises(ValueError, match=r"lacks.*'sold'"):
        model.predict({"area": 80, "district": "North", "age": 1})


def test_integer_powers_do_not_overflow():
    k = np.arange(10_000, 10_020, dtype=np.int32) * 7
    assert fit("y ~ I(k**5)", {"k": k, "y": 2.0 * k**5.0}).coef_ == pytest.approx(2)


def test_dates_keep_their_hours_and_zones():
    moments = pd.date_range("2021-03-27", periods=48, freq="h", tz="Europe/Paris")  # clocks change
    for column in (
        moments,
        moments.tz_convert(None).strftime("%Y-%m-%d %H:%M"),
        moments - moments[0],
    ):
        assert fit("y ~ t", {"t": column, "y": np.arange(48)}).coef_ == pytest.approx(24)
    model = fit("y ~ t", pl.DataFrame({"t": pl.Series(pd.Series(moments)), "y": np.arange(48)}))
    assert model.predict({"t": moments[5].tz_convert("Asia/Tokyo")}) == pytest.approx(5)
    days = [datetime.date(1970, 1, k) for k in (1, 2, 4)]
    assert_allclose(params(fit("y ~ t", {"t": days, "y": [5, 6, 8]})), [5, 1])


def test_levels():
    order = ["West", "South", "North", "Centre"]  # no row is in the West
    for rows in (
        flats.astype({"district": pd.CategoricalDtype(order)}),
        pl.from_pandas(flats).cast({"district": pl.Enum(order)}),
    ):
        assert list(fit("price ~ district", rows).named_coef_) == [
            "district[T.North]",
            "district[T.Centre]",
        ]
    cafes = [unicodedata.normalize(form, "Café") for form in ("NFC", "NFD")]
    rows = {"shop": [*cafes, "Bar", " Bar\u00a0", "Ｂａｒ", "Inn"], "y": [4, 6, 1, 2, 3, 9]}
    assert fit("y ~ shop", rows).named_coef_ == pytest.approx({"shop[T.Café]": 3, "shop[T.Inn]": 7})
    genes = {"g": ["aa", "Aa", "AA"] * 2, "y": [0, 1, 2] * 2}
    assert_allclose(fit("y ~ C(g, levels=['aa', 'Aa', 'AA'])", genes).coef_, [1, 2])
    for codes in [1, 1, 2, 2], ["1", "1", "2", "2"], [1.0, 1.0, 2.0, 2.0]:
        model = fit("y ~ C(shop)", {"shop": codes, "y": [1, 3, 5, 7]})
        assert list(model.named_coef_) == ["C(shop)[T.2]"]
        assert_allclose(model.predict({"shop": [1, 2]}), [2, 6])


def test_a_totals_row_is_named_and_a_coincidence_is_not():
    books = pd.DataFrame({"spend": rng.uniform(1, 9, 40), "rate": rng.uniform(0, 1, 40)})
    books = books.assign(profit=3 * books.spend - 14 + rng.normal(size=40), shop="a").round(2)
    summed = pd.concat([books, books.sum().to_frame().T.assign(shop="a")], ignore_index=True)
    with pytest.raises(ValueError, match="Row 40 looks like the total"):
        fit("profit ~ spend", summed)
    summed.loc[40, ["rate", "shop"]] = 0.5, "合计"
    with pytest.raises(ValueError, match="Row 40 looks like the total"):
        fit("profit ~ rate", pl.from_pandas(summed.infer_objects()))
    assert fit("y ~ x", {"x": [1, 2, 3, 4], "y": [2, 3, 5, 10]}).coef_ == pytest.approx(2.6)
    doubling = 2.0 ** np.arange(30)
    assert fit("y ~ x", {"x": doubling, "y": 3 * doubling}).coef_ == pytest.approx(3)


def test_the_rest_of_the_language():
    few = flats[["price", "area", "age"]]
    assert list(fit("price ~ .", few).named_coef_) == ["area", "age"]
    assert len(fit("price ~ (area + age)^2").coef_) == 3
    assert_allclose(fit("price ~ 1").predict(flats), flats.price.mean())
    assert fit("price ~ 1").summary().std_error == pytest.approx(flats.price.sem())
    means = flats.groupby("district").price.mean()
    for model in fit("price ~ 0 + district"), LinearRegression(False, formula="price ~ district"):
        assert_allclose(model.fit(flats).coef_, means)
        assert model.summary().r2 == pytest.approx(fit("price ~ district").summary().r2)
    odd = few.set_axis(["价格", "floor area", "scale"], axis=1)
    assert_allclose(
        fit("价格 ~ np.log(`floor area`) + I(scale * 2)", odd).predict(odd),
        fit("price ~ np.log(area) + age").predict(flats),
    )
    weighted = smf.wls("price ~ area", flats, weights=flats.age).fit()
    assert_allclose(params(fit("price ~ area", sample_weight="age")), weighted.params)


def test_names_and_cells_never_become_code():
    code = "__import__('sys').exit(3)"
    rows = {"y": [1, 2, 4, 3, 7, 9], code: [1, 2, 3, 4, 5, 7], "g": [code, "<b>"] * 3}
    model = fit("y ~ .", rows)
    assert list(model.named_coef_) == [code, f"g[T. {code}]"]
    assert model.summary().test(f"{code} = 0").df_model == 1


def test_y_beside_a_left_side_must_agree_with_it():
    assert_allclose(fit(FORMULA, y=np.log(flats.price)).coef_, fit(FORMULA).coef_)
    with pytest.raises(ValueError, match="left side"):
        fit(FORMULA, y=flats.price)


@pytest.mark.parametrize("make", [linreg.Ridge, lambda **kw: linreg.RidgeCV([9], 2, **kw)])
def test_a_fold_learns_nothing_but_levels_from_its_test_rows(make):
    model = make(formula="price ~ scale(area) + poly(age, 2) + district")
    splits = list(linreg.KFold(3).split(flats))
    fits = [make(formula=model.formula).fit(flats.iloc[train]) for train, _ in splits]
    scores = [m.score(flats.iloc[test]) for m, (_, test) in zip(fits, splits, strict=True)]
    assert_allclose(linreg.cross_val_score(model, flats, cv=3), scores)
    rare = changed("district", "West")
    assert np.isfinite(linreg.cross_val_predict(model, rare, cv=3)).all()


@pytest.mark.parametrize("cv", [linreg.KFold(3), linreg.LeaveOneOut()], ids=repr)
@pytest.mark.parametrize(
    ("terms", "recombines"),
    [
        ("poly(a, 3)", True),
        ("center(a) * g + scale(`b c`)", True),
        ("poly(a, 2) * center(`b c`)", True),
        ("center(a):g + g", True),
        ("poly(a, 2) - 1", False),
        ("center(a):g", False),
        ("center(a):center(`b c`) + center(a)", False),
        ("I(center(a) ** 2)", False),
        ("{center(a) * center(`b c`)}", False),
        ("{poly(a, 2)[:, 1]}", False),
        ("np.exp(scale(a))", False),
        ("center(center(a) ** 2)", False),
        ("bs(a, df=5) + center(`b c`)", False),
    ],
)
def test_least_squares_skips_relearning_only_where_it_changes_nothing(terms, recombines, cv):
    rng = np.random.default_rng(0)
    rows = pd.DataFrame(rng.gamma(3, size=(30, 3)), columns=["y", "a", "b c"])
    rows["g"] = list("uv") * 15
    formula, refitted = f"y ~ {terms}", np.empty(30)
    for train, test in cv.split(rows):
        refitted[test] = fit(formula, rows.iloc[train]).predict(rows.iloc[test])
    model = fit(formula, rows)
    assert model.columns_.formula.only_recombines == recombines
    assert_allclose(linreg.cross_val_predict(model, rows, cv=cv), refitted, rtol=1e-9)


@pytest.mark.filterwarnings("ignore::linreg.RankWarning")
@pytest.mark.parametrize("cv", [linreg.KFold(), linreg.TimeSeriesSplit(2), linreg.LeaveOneOut()])
@pytest.mark.parametrize("terms", ["poly(x, 6)", "center(x) * g"])
def test_far_off_rows_and_rare_levels_are_scored_as_by_refitting(terms, cv):
    x = np.linspace(1, 5, 40)
    rows = pd.DataFrame({"x": [*x[:-1], 500], "g": ["b"] * 2 + ["a"] * 38, "y": np.sin(x)})
    formula, errors = f"y ~ {terms}", []
    for train, test in cv.split(rows):
        predicted = fit(formula, rows.iloc[train]).predict(rows.iloc[test])
        errors.append(np.mean((rows.y[test] - predicted) ** 2))
    for scoring in "mse", lambda y, guess: np.mean((y - guess) ** 2):
        scores = linreg.cross_val_score(LinearRegression(formula=formula), rows, None, cv, scoring)
        assert_allclose(scores, errors, rtol=1e-4)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("term", ["bs(a, df=6)", "cr(a, df=5)", "(poly(a, 5))**1"])
def test_splines_have_full_rank_and_reach_held_out_rows(term):
    rows = {"y": np.sin(np.arange(60) / 10), "a": np.arange(60)}
    model = fit(f"y ~ {term}", rows)
    assert linreg.cross_val_score(model, rows).min() > 0.99
    assert model.predict({"a": 7}) == pytest.approx(model.predict(rows)[7])


def test_too_many_levels_are_refused_at_once():
    with pytest.raises(ValueError, match="limit of 1,000,000,000"):
        fit("y ~ C(k)", {"k": np.arange(50_000), "y": np.sin(np.arange(50_000))})


def test_text_without_a_formula_shows_the_formula_to_write():
    X = flats[["area", "district"]].rename(columns={"area": "floor area"})
    with pytest.raises(TypeError) as caught:
        LinearRegression().fit(X, flats.price)
    advice = str(caught.value).partition("use a formula: ")[2]
    assert len(eval(advice, {**vars(linreg), "X": X, "y": flats.price}).coef_) == 3


@pytest.mark.parametrize(
    "make", [LinearRegression, linreg.GradientDescent, linreg.MiniBatchDescent]
)
@pytest.mark.parametrize("term", ["area", "poly(area, 2)"])
@pytest.mark.parametrize(
    ("level", "groups"), [("West", None), ("Abbey", None), ("North", "district")]
)
def test_a_level_that_a_fold_lacks_is_blamed_on_the_fold(make, term, level, groups):
    model, rows = make(formula=f"price ~ {term} + district"), changed("district", level)
    for validate in linreg.cross_val_score, linreg.cross_val_predict:
        with pytest.warns(linreg.RankWarning) as caught:
            validate(model, rows, cv=3, groups=groups)
        for message in (str(warning.message) for warning in caught):
            assert re.search(r"a fold .*'district\[T.*only in its held-out rows.*Merge", message)


def test_a_column_that_is_redundant_in_all_the_rows_is_not_blamed_on_a_fold():
    with pytest.warns(linreg.RankWarning, match="Drop the redundant"):
        linreg.cross_val_score(LinearRegression(formula="price ~ area + I(2 * area)"), flats)


def test_a_name_with_a_dot_works_inside_a_call():
    rows = flats.rename(columns={"area": "Floor.Area", "district": "age.group"})
    model = fit("price ~ log(`Floor.Area`) + C(`age.group`) + I(age * `Floor.Area`)", rows)
    plain = fit("price ~ log(area) + C(district) + I(age * area)")
    assert_allclose(model.predict(rows), plain.predict(flats))


@pytest.mark.parametrize("term", ["scale({})", "center({})", "poly({}, 1)"])
def test_centring_inside_a_formula_does_not_pass_rounding_for_a_feature(term):
    r = np.random.default_rng(0)
    start, length = 1.7e9 + r.uniform(0, 86400, 60), r.uniform(1, 60, 60)
    celsius = r.uniform(5, 35, 60)
    for columns in (
        {"a": length, "b": r.dirichlet(np.ones(8), 60).sum(axis=1)},
        {"a": start, "b": length, "c": start + length},
        {"a": np.float32(celsius), "b": np.float32(celsius + 273.15)},
    ):
        rows = flats.assign(**columns)
        with pytest.warns(linreg.RankWarning):
            raw = fit("price ~ " + " + ".join(columns), rows)
            held_out = linreg.cross_val_predict(raw, rows)
        with pytest.warns(linreg.RankWarning):
            model = fit("price ~ " + " + ".join(map(term.format, columns)), rows)
            assert_allclose(linreg.cross_val_predict(model, rows), held_out, rtol=1e-5)
        new = rows.assign(b=0.999 * rows.b)
        assert_allclose(model.predict(new), raw.predict(new), rtol=1e-4)


def test_an_equation_may_have_an_exponent():
    summary = fit("price ~ area + age").summary()
    found, expected = (summary.test(t) for t in ("2.5E1 * area = 1e-3", "25 * area = 0.001"))
    assert found.f_statistic == expected.f_statistic
