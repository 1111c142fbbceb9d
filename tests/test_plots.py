import io
import pickle
from itertools import pairwise

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.api as sm
from matplotlib.colors import to_hex
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures

from linreg import (
    DivergenceError,
    GradientDescent,
    LassoCV,
    LinearRegression,
    MiniBatchDescent,
    NotFittedError,
    Ridge,
    RidgeCV,
    plots,
)
from linreg.datasets import load_ames, load_anscombe, make_houses, make_line, make_plane

LINE, HOUSES = make_line(noise=15), make_houses()
FRAME = pd.DataFrame(HOUSES.X, columns=HOUSES.feature_names)
EXACT = LinearRegression().fit(*HOUSES)
ROW_PLOTS = [
    plots.fit,
    plots.residuals,
    plots.histogram,
    plots.qq,
    plots.predicted_vs_observed,
    plots.influence,
]
DASHBOARDS = [plots.training_dashboard, plots.residual_dashboard, plots.model_report]


@pytest.fixture(autouse=True)
def start_with_no_figures():
    plt.close("all")
    plt.switch_backend("agg")


def dots(ax):
    return np.asarray(ax.collections[-1].get_offsets())


def line(ax, label):
    (found,) = (line for line in ax.lines if line.get_label().startswith(label))
    return found.get_xydata()


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def ticks(ax):
    return [text.get_text() for text in ax.get_yticklabels()]


def ols(X, y):
    return sm.OLS(y, sm.add_constant(X)).fit()


def divergence(rate):
    with pytest.raises(DivergenceError) as caught:
        GradientDescent(learning_rate=rate, standardize=False).fit(*LINE)
    return caught.value


def test_a_diverged_run_is_counted_in_its_own_steps_or_epochs():
    with pytest.raises(DivergenceError) as caught:
        MiniBatchDescent(learning_rate=3).fit(*LINE)
    assert plots.loss_curve(pickle.loads(pickle.dumps(caught.value))).get_xlabel() == "Epoch"
    assert plots.loss_curve(divergence(0.001)).get_xlabel() == "Step"


def test_fit_draws_the_data_and_the_line_across_them():
    X, y = LINE
    ax = plots.fit(LinearRegression().fit(X, y), X[:, 0].tolist(), y)
    assert_array_equal(dots(ax), np.column_stack([X, y]))
    x = np.linspace(X.min(), X.max(), 100)
    assert_allclose(line(ax, "Fit").T, [x, 2.957022851919 * x + 10.11141744796])


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_fit_of_several_features_is_a_partial_residual_plot(frame):
    X = frame(dict(zip(HOUSES.feature_names, HOUSES.X.T, strict=True)))
    ax = plots.fit(LinearRegression().fit(X, HOUSES.y), X, HOUSES.y, feature="rooms")
    x, adjusted = dots(ax).T
    assert ax.get_xlabel() == "rooms"
    assert_allclose(ols(x, adjusted).params[1], 14.37285713966)
    assert_allclose(ols(x, adjusted).resid, ols(*HOUSES).resid, atol=1e-9)
    assert_allclose(np.polyfit(*line(ax, "Fit").T, 1), np.polyfit(x, adjusted, 1))


def test_columns_that_the_model_does_not_use_are_ignored():
    wider = FRAME.assign(street="Elm")[["street", *FRAME.columns[::-1]]]
    model = GradientDescent().fit(FRAME, HOUSES.y)
    for plot in (plots.fit, plots.loss_contours):
        expected = plot(model, FRAME, HOUSES.y).lines[0].get_xydata()
        assert_allclose(plot(model, wider, HOUSES.y).lines[0].get_xydata(), expected)


def test_fit_follows_a_pipelines_curve():
    X = pd.DataFrame({"x": [3.0, -1, 0, 2]})
    squares = make_column_transformer((PolynomialFeatures(include_bias=False), ["x"]))
    model = make_pipeline(squares, LinearRegression()).fit(X, X.x**2)
    x, y = line(plots.fit(model, X, X.x**2), "Fit").T
    assert_allclose(y, x**2, atol=1e-12)


def test_residuals_need_only_predictions_so_text_columns_are_fine():
    X, y = pd.DataFrame({"kind": list("aabb")}), [1, 3, 10, 14]
    encoder = OneHotEncoder(drop="first", sparse_output=False)
    model = make_pipeline(encoder, LinearRegression()).fit(X, y)
    assert_allclose(dots(plots.residuals(model, X, y)), [[2, -1], [2, 1], [12, -2], [12, 2]])


def test_weighted_residuals_are_scaled_and_absent_rows_left_out():
    weights = np.arange(500) % 3
    model = LinearRegression().fit(*HOUSES, sample_weight=weights)
    X, y = HOUSES.X[weights > 0], HOUSES.y[weights > 0]
    expected = sm.WLS(y, sm.add_constant(X), weights[weights > 0]).fit().wresid
    first, _, _, last = plots.residual_dashboard(model, *HOUSES, sample_weight=weights).axes
    assert_allclose(dots(first)[:, 1], expected)
    assert len(dots(last)) == len(y)


def test_predictions_go_up_and_the_identity_line_spans_both_ranges():
    ax = plots.predicted_vs_observed(EXACT, *HOUSES)
    assert_allclose(dots(ax).T, [HOUSES.y, ols(*HOUSES).fittedvalues])
    assert_allclose(line(ax, "ŷ = y").T, 2 * [[dots(ax).min(), dots(ax).max()]])


def test_histogram_counts_the_residuals_under_a_normal_curve_of_equal_area():
    errors = ols(*HOUSES).resid
    counts, edges = np.histogram(errors, 30)
    ax = plots.histogram(EXACT, *HOUSES)
    assert_array_equal([bar.get_height() for bar in ax.patches], counts)
    x, height = line(ax, "Normal").T
    assert_allclose(height, 500 * (edges[1] - edges[0]) * stats.norm.pdf(x, 0, errors.std()))


def test_qq_uses_normal_quantiles_and_a_line_through_the_quartiles():
    X, y = make_plane()
    ax = plots.qq(LinearRegression().fit(X, y), X, y)
    z, errors = dots(ax).T
    assert_allclose(z, stats.norm.ppf((np.arange(1, 201) - 0.5) / 200))
    assert_allclose(errors, np.sort(ols(X, y).resid))
    on_line = np.interp(stats.norm.ppf([0.25, 0.75]), *ax.lines[0].get_data())
    assert_allclose(on_line, np.percentile(errors, [25, 75]))


def test_influence_agrees_with_statsmodels():
    expected = ols(*HOUSES).get_influence()
    ax = plots.influence(EXACT, *HOUSES)
    assert_allclose(dots(ax).T, [expected.hat_matrix_diag, expected.resid_studentized_external])
    distance = expected.cooks_distance[0]
    assert legend(ax) == [f"Row {i}: D = {distance[i]:.2g}" for i in np.argsort(-distance)[:3]]


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_row_of_leverage_one_is_not_lost():
    X, y = load_anscombe(4)
    ax = plots.influence(LinearRegression().fit(X, y), X, y)
    assert legend(ax)[0] == "Row 7: D undefined"
    assert_allclose(line(ax, "Row 7")[:, 0], 1)
    assert ax.get_xlim()[1] > 1


@pytest.mark.parametrize("unit", [1, 100])
def test_effects_are_signed_sorted_and_free_of_units(unit):
    X = FRAME.assign(area=FRAME.area / unit)
    ax = plots.effects(LinearRegression().fit(X, HOUSES.y), X[X.columns[::-1]])
    assert ticks(ax) == ["area", "location_score", "rooms", "distance_to_centre"]
    widths = [bar.get_width() for bar in ax.patches]
    assert_allclose(widths, [59.45670919385, 51.65732442316, 20.69010601647, -15.40884851357])


def test_many_features_are_cut_to_the_largest_and_the_plot_says_so():
    X, y = make_plane(n_features=30)
    model = RidgeCV(alphas=[1, 10]).fit(X, y)
    ax = plots.effects(model, X)
    assert ax.get_title() == "Largest 20 of 30 effects"
    largest = np.sort(np.abs(model.coef_ * X.std(axis=0)))[:-21:-1]
    assert_allclose([abs(bar.get_width()) for bar in ax.patches], largest)
    assert np.isfinite(line(plots.penalty_path(model), "18 more")[:, 1]).sum() == 18 * 2


def test_loss_curves_are_logarithmic_and_runs_differ_by_more_than_colour():
    model = GradientDescent(learning_rate=0.1).fit(*LINE)
    ax = plots.loss_curve(model, label="slow")
    plots.loss_curve(divergence(0.001), label="too fast", ax=ax)
    assert ax.get_yscale() == "log"
    assert_array_equal(line(ax, "slow").T, [np.arange(model.n_iter_ + 1), model.loss_history_])
    assert (np.diff(line(ax, "too fast")[:, 1]) > 0).all()
    assert ax.lines[0].get_linestyle() != ax.lines[1].get_linestyle()
    assert plots.loss_curve(MiniBatchDescent().fit(*LINE)).get_xlabel() == "Epoch"


def contour_points(ax):
    """A point on each contour, and the loss that it claims."""
    rings = ax.collections[0]
    paths = zip(rings.get_paths(), rings.levels, strict=True)
    found = [(*path.vertices[0], level) for path, level in paths if len(path.vertices)]
    assert len(found) >= 8
    return found


@pytest.mark.parametrize("weights", [None, np.arange(100) % 3])
def test_contours_of_a_line_are_levels_of_half_the_mean_squared_error(weights):
    X, y = LINE
    model = GradientDescent(learning_rate=0.3).fit(X, y, sample_weight=weights)
    ax = plots.loss_contours(model, X, y, sample_weight=weights)
    for w, b, level in contour_points(ax):
        loss = np.average((w * X[:, 0] + b - y) ** 2, weights=weights) / 2
        assert loss == pytest.approx(level, rel=0.01)
    assert_array_equal(line(ax, "Path").T, [model.coef_path_[:, 0], model.intercept_path_])
    assert_allclose(line(ax, "Least squares")[0], line(ax, "Path")[-1], rtol=1e-4)


def test_contours_of_two_slopes_take_the_best_of_the_other_parameters():
    X, y = HOUSES
    model = GradientDescent().fit(FRAME, y)
    ax = plots.loss_contours(model, FRAME, y, features=("rooms", 0))
    for rooms, area, level in contour_points(ax):
        rest = ols(X[:, 2:], y - X[:, :2] @ [area, rooms])
        assert rest.ssr / 1000 == pytest.approx(level, rel=0.01)
    assert_allclose(line(ax, "Least squares"), [[14.37285713966, 0.7970346831136]])


@pytest.mark.parametrize("rate", [0.001, 0.01, 1e6])
def test_a_diverged_path_is_shown_zigzagging_out(rate):
    error = divergence(rate)
    ax = plots.loss_contours(error, *LINE)
    miss = line(ax, "Path")[:, 0] - 2.957
    assert len(miss) >= 2 and (miss[1:] / miss[:-1] < -1).all()
    assert "diverged" in ax.get_title()
    plots.loss_curve(error).figure.canvas.draw()


def test_penalty_path_and_validation_curve_show_the_search():
    model = LassoCV(standardize=True).fit(FRAME, HOUSES.y)
    raw, scaled = plots.penalty_path(model), plots.penalty_path(model, FRAME)
    for name, path in zip(FRAME, model.coef_path_.T, strict=True):
        assert_array_equal(line(raw, name).T, [model.alphas_, path])
        assert_allclose(line(scaled, name)[:, 1], path * FRAME[name].std(ddof=0))
    curve = plots.validation_curve(model)
    alphas, mean = line(curve, "Mean").T
    band = curve.collections[0].get_paths()[0].vertices[:, 1]
    assert band.max() == pytest.approx((mean + stats.sem(model.mse_path_, axis=1)).max())
    for ax in (raw, curve):
        assert ax.get_xscale() == "log"
        assert line(ax, "Chosen")[0, 0] == alphas[mean.argmin()]


def test_the_validation_band_survives_a_huge_target():
    ax = plots.validation_curve(RidgeCV(alphas=[1, 10]).fit(HOUSES.X, HOUSES.y * 1e100))
    assert 1e202 < ax.collections[0].get_paths()[0].vertices[:, 1].max() < 1e203


def test_a_penalty_of_zero_stays_on_the_axis():
    ax = plots.validation_curve(RidgeCV(alphas=[0, 1, 100]).fit(*HOUSES))
    assert ax.get_xlim()[0] <= 0 and ax.get_xlim()[1] >= 100


def test_a_crowd_is_shaded_and_its_outlier_stays_visible():
    X, y = make_line(n_samples=100_000)
    y[123] += 150
    model = LinearRegression().fit(X, y)
    outlier = y[123] - model.predict(X)[123]
    scatter, bars, quantiles, influence = plots.residual_dashboard(model, X, y).axes
    assert scatter.collections[0].get_array().sum() + len(dots(scatter)) == 100_000
    for ax in (scatter, quantiles):
        assert len(dots(ax)) < 2000
        assert dots(ax)[:, 1].max() == pytest.approx(outlier)
    assert bars.lines[0].get_xdata().max() == pytest.approx(outlier, abs=5)
    assert dots(influence)[:, 1].max() > 10


def test_dashboards_hold_their_panels():
    titles = [ax.get_title() for ax in plots.residual_dashboard(Ridge().fit(*LINE), *LINE).axes]
    assert titles == ["Residuals", "Distribution of residuals", "Normal Q-Q"]
    figure = plots.model_report(EXACT, HOUSES.X, pd.Series(HOUSES.y, name="price"), title="Houses")
    assert figure.get_suptitle() == "Houses"
    labels = ["Change in price per SD", "price", "Observed price", "Predicted price"]
    assert [ax.get_xlabel() for ax in figure.axes] == labels
    heights = [bar.get_height() for bar in figure.axes[1].patches]
    assert_array_equal(heights, np.histogram(HOUSES.y, 30)[0])


def test_new_rows_have_no_influence_panel():
    X, y = make_houses(50, random_state=0)
    with pytest.raises(ValueError, match="not the rows"):
        plots.residual_dashboard(EXACT, X, y)
    first, _, _ = plots.residual_dashboard(EXACT, X, y, held_out=True).axes
    assert_allclose(dots(first)[:, 1], y - EXACT.predict(X))


@pytest.mark.parametrize("dashboard", DASHBOARDS)
@pytest.mark.parametrize("data", [load_anscombe(1), load_ames()], ids=["few rows", "prices"])
def test_panels_are_roomy_and_their_ticks_do_not_collide(dashboard, data):
    model = GradientDescent() if dashboard is plots.training_dashboard else LinearRegression()
    figure = dashboard(model.fit(*data), pd.DataFrame(data.X, columns=data.feature_names), data.y)
    figure.draw_without_rendering()
    for ax in figure.axes:
        assert min(ax.get_position().size) > 0.25
        boxes = [text.get_window_extent() for text in ax.get_xticklabels()]
        assert all(left.x1 < right.x0 for left, right in pairwise(boxes))


def test_dollar_signs_stay_text():
    name, (X, y) = "US$_a_b HK$", LINE  # not valid as a formula
    X, y = pd.DataFrame({name: X[:, 0]}), pd.Series(y, name=name)
    model = GradientDescent().fit(X, y)
    for figure in (
        plots.training_dashboard(model, X, y, title=name),
        plots.effects(model, X).figure,
        plots.loss_curve(model, label=name).figure,
        plots.loss_contours(model, X, y).figure,
        plots.penalty_path(RidgeCV().fit(X, y)).figure,
    ):
        with plt.rc_context({"svg.fonttype": "none"}):
            figure.savefig(svg := io.StringIO(), format="svg")
        assert f"{name}</text>" in svg.getvalue()


@pytest.mark.parametrize("plot", ROW_PLOTS)
def test_a_plot_uses_the_given_axes_and_the_current_style_and_changes_no_setting(plot):
    style = {"axes.prop_cycle": plt.cycler(color=["#112233", "#445566"]), "text.color": "#778899"}
    with plt.rc_context(style):
        _, ax = plt.subplots()
        before = dict(plt.rcParams)
        assert plot(EXACT, *HOUSES, ax=ax) is ax
        assert dict(plt.rcParams) == before and len(plt.get_fignums()) == 1
        colours = {to_hex(line.get_color()) for line in ax.lines}
        colours |= {to_hex(mark.get_facecolor()) for mark in [*ax.collections, *ax.patches]}
    assert "#112233" in colours and colours <= {"#112233", "#445566", "#778899"}
    assert ax.get_xlabel() and ax.get_ylabel()


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([1, 2, 3], [1, 3, 2]),
        ([1, 2, 3, 4], [0, 0, 0, 0]),
        ([5, 5, 5, 5], [1, 2, 3, 4]),
        (np.arange(6000), np.full(6000, 0.1)),
        ([1e150, 2e150, 3e150, 5e150], [1e-150, 3e-150, 2e-150, 4e-150]),
    ],
)
def test_degenerate_data_stays_in_view(x, y):
    model = LinearRegression().fit(x, y)
    ax = plots.fit(model, x, y)
    assert ax.get_ylim()[0] <= min(y) and max(y) <= ax.get_ylim()[1]
    bars = plots.residual_dashboard(model, x, y).axes[1].patches
    assert sum(bar.get_height() for bar in bars) == len(y)


@pytest.mark.parametrize("plot", ROW_PLOTS + DASHBOARDS)
def test_bad_input_is_refused_and_leaves_no_figure(plot):
    with pytest.raises(NotFittedError):
        plot(LinearRegression(), *HOUSES)
    with pytest.raises(ValueError, match="499"):
        plot(EXACT, HOUSES.X, HOUSES.y[1:])
    with pytest.raises(ValueError, match="index"):
        plot(EXACT, FRAME, pd.Series(HOUSES.y)[::-1])
    assert not plt.get_fignums()


def test_errors_say_what_the_plot_needs():
    with pytest.raises(TypeError, match="needs a descent model"):
        plots.loss_curve(EXACT)
    with pytest.raises(TypeError, match="needs a RidgeCV or a LassoCV"):
        plots.penalty_path(EXACT)
    with pytest.raises(TypeError, match="must be a fitted model"):
        plots.fit(*HOUSES, EXACT)
    with pytest.raises(ValueError, match="2 names for 4 features"):
        plots.effects(EXACT, HOUSES.X, feature_names=["a", "b"])
    with pytest.raises(ValueError, match=r"X has 1 feature.*4"):
        plots.effects(EXACT, LINE.X)
    with pytest.raises(ValueError, match="no feature 'size'"):
        plots.fit(EXACT, FRAME, HOUSES.y, feature="size")
    with pytest.raises(ValueError, match="two different features"):
        plots.loss_contours(GradientDescent().fit(*HOUSES), *HOUSES, features=(1, 1))


def test_the_influence_legend_covers_no_row():
    X, y = make_plane()
    figure = plots.residual_dashboard(LinearRegression().fit(X, y), X, y)
    figure.draw_without_rendering()
    ax = figure.axes[-1]
    rows = ax.transData.transform(ax.collections[0].get_offsets())
    assert len(rows) == 200
    assert ax.get_legend().get_window_extent().count_contains(rows) == 0
