"""A formula's columns, which linreg multiplies out itself, are formulaic's own."""

import formulaic
import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose

import linreg

rng = np.random.default_rng(0)
ROWS = pd.DataFrame(
    {
        "x": rng.uniform(1, 9, 48),
        "floor area": rng.uniform(1, 9, 48),
        "g": np.resize(list("bca"), 48),
        "h": np.resize(list("vuwz"), 48),
        "k": np.resize([3, 1, 1, 2, 3], 48),
        "one": "same",
        "y": rng.normal(size=48),
    },
    index=rng.permutation(48) // 2,
)


@pytest.mark.parametrize(
    "terms",
    [
        "x * g * h",
        "0 + g + h",
        "g:h",
        "0 + g:h:x",
        "x + g:x + h / `floor area`",
        "2:x + 0.5:g:`floor area`",
        "C(k) * C(g, Sum) + C(h, Treatment('w'))",
        "C(g, contr.poly) + C(h, contr.helmert):x + C(k, contr.diff) + C(x > 5, contr.SAS)",
        "C(g, [[1, 0], [2, 1], [4, 0]]) + C(h, spans_intercept=False)",
        "C(g, levels=['c', 'a', 'b']) + I(h)",
        "one + one:x + one:g + C(one, Sum):h",
        "poly(x, 3) * g + scale(`floor area`)",
        "bs(x, df=4):poly(k, 2) + cc(`floor area`, df=3)",
        "bs(x, df=5, include_intercept=True)",
        "0 + bs(x, df=5, include_intercept=True) + scale(bs(`floor area`, df=3))",
        "I(g == 'a') + I(x > 3):h + {x.clip(2, 7)} + np.where(h.isin(['u']), x, 0)",
        "x:np.sqrt(2) + I(2):g + I(3)",
        "I({'u': {'p': x, 'q': k}, '__v': y}) + hashed(h, levels=3, contrasts=contr.sum)",
        "C((`floor area` > 3) & (`floor area` < 6))",
        "I(center(`floor area`) * scale(`floor area`))",
        "hashed(h, levels=3) + x + log(Q('x'))",
    ],
)
def test_the_columns_are_formulaics(terms):
    expected = formulaic.model_matrix(terms, ROWS.astype(dict.fromkeys("gh", "category")))
    expected = expected.drop(columns="Intercept", errors="ignore").astype(float)
    model = linreg.Ridge(formula=f"y ~ {terms}").fit(ROWS)
    assert len(model.named_coef_) == expected.shape[1]
    assert_allclose(model.design_matrix(ROWS), expected, atol=1e-13)
    assert_allclose(model.design_matrix(pl.from_pandas(ROWS)), expected, atol=1e-13)
    assert_allclose(model.design_matrix(ROWS.iloc[7].to_dict()), expected[7:8], atol=1e-13)


@pytest.mark.parametrize("dtype", [pl.String, pl.Categorical, pl.Enum(list("cab"))])
def test_polars_text_keeps_its_values_and_its_blanks(dtype):
    rows = pl.from_pandas(ROWS).cast({"g": dtype})
    model = linreg.LinearRegression(formula="y ~ g").fit(rows)
    assert_allclose(model.predict(rows), ROWS.groupby("g").y.transform("mean"))
    for blanks, first in ([5], 5), (range(48), 0):
        texts = [None if i in blanks else text for i, text in enumerate(ROWS.g)]
        with pytest.raises(ValueError, match=f"'g', row {first}.*blank"):
            model.predict(rows.with_columns(g=pl.Series(texts, dtype=dtype)))


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ("x.astype('str')", r"C\("),
        ("np.where(x > 3, 'a', 'b')", "fails on these rows"),
        ("np.nothing(x)", r"term I\(np.nothing\(x\)\) fails on these rows"),
        ("np.diff(x)", r"np.diff.*47 value\(s\) for 48"),
        ("np.mean(x)", "depend on other rows"),
        ("poly(log(x - 2), 1)", "poly"),
    ],
)
def test_terms_that_make_no_numbers_are_named(terms, message):
    with pytest.raises(ValueError, match=message):
        linreg.LinearRegression(formula=f"y ~ I({terms})").fit(ROWS)


@pytest.mark.parametrize("contain", [pd.DataFrame.copy, lambda d: {k: np.array(d[k]) for k in d}])
def test_a_formula_cannot_change_the_callers_rows(contain):
    rows = contain(ROWS)
    model = linreg.Ridge(formula="y ~ np.maximum(k, y * 0, x) + np.sqrt(x) + x").fit(rows)
    assert_allclose(model.design_matrix(rows), np.transpose([ROWS.k, ROWS.x**0.5, ROWS.x]))
    assert_allclose(rows["x"], ROWS.x)


@pytest.mark.parametrize("twin", ["floor_area", "floor-area"])
def test_names_that_differ_only_in_signs_never_share_what_is_learnt(twin):
    rows = ROWS.rename(columns={"x": twin})
    with pytest.raises(ValueError, match=f"'{twin}' and 'floor area'.*Rename"):
        linreg.Ridge(formula=f"y ~ center(`floor area`) + center(`{twin}`)").fit(rows)
    quoted = twin if twin.isidentifier() else f"`{twin}`"
    model = linreg.Ridge(formula=f"y ~ I(`floor area` / {quoted}) + center(k)").fit(rows)
    assert_allclose(model.design_matrix(rows)[:, 0], ROWS["floor area"] / ROWS.x)


@pytest.mark.parametrize("word", ["now", " today", "soon"])
def test_a_word_among_dates_is_not_read_off_the_clock(word):
    rows = {"y": [1, 3, 2, 5], "day": ["2024-01-01", "2024-01-05", word, "2024-02-01"]}
    with pytest.raises(ValueError, match=f"'day', row 2: '{word}' is not a date"):
        linreg.LinearRegression(formula="y ~ day").fit(rows)


def test_an_interaction_past_the_limit_is_refused_before_it_is_made():
    k = np.arange(300_000)
    with pytest.raises(ValueError, match="limit of 1,000,000,000"):
        linreg.Ridge(formula="y ~ C(a):C(b)").fit({"a": k % 61, "b": k % 67, "y": np.sin(k)})
