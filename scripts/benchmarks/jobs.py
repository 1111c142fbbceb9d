"""What is timed: each feature, on several shapes and kinds of data."""

import math
from collections.abc import Iterator
from functools import partial

from sklearn import model_selection

import linreg
from scripts.benchmarks import everyday, inference, models
from scripts.benchmarks.contest import ITERATIVE, ROUGH, Job

LARGE, MEDIUM, SMALL = (500_000, 30), (30_000, 30), (300, 5)
MANY_COLUMNS, WIDE, PANEL = (5_000, 1_000), (100, 20_000), (200_000, 6)
ONE_OUT = 3_000, 60


def least_squares_jobs() -> Iterator[Job]:
    job, both = partial(Job, "least squares", "LinearRegression"), models.least_squares()
    for shape in SMALL, (3_000, 12), MEDIUM, LARGE, (5_000_000, 3), (50_000, 200), MANY_COLUMNS:
        yield job(shape, both, headline=shape == LARGE)
    yield job(WIDE, models.wide_least_squares())
    for kind in "correlated", "pandas", "pandas, mixed types", "Polars":
        yield job(LARGE, both, kind)
    yield job(LARGE, both, "float32", ITERATIVE)
    yield job(LARGE, models.least_squares(models.predictions), "dependent dummies")
    yield job((100_000, 16), both, "object dtype")
    for kind in "pandas", "Polars":
        yield job(SMALL, both, kind)
    for shape in SMALL, LARGE:
        yield job(shape, models.ill_conditioned(), "ill conditioned", ITERATIVE)
    yield Job("least squares", "LinearRegression with weights", LARGE, models.weighted)


def yardstick_jobs() -> Iterator[Job]:
    job = partial(Job, "yardstick", tolerance=math.inf)
    yield job("LinearRegression", LARGE, models.bare_gram(models.least_squares()))
    yield job("Lasso", LARGE, models.bare_gram(models.lasso(0.1)))
    yield job("LeaveOneOut", ONE_OUT, models.bare_gram(models.leave_one_out))
    theirs = models.bare_gram(models.leave_one_out, "RidgeCV([1e-9])")
    yield job("scikit-learn's RidgeCV([1e-9])", ONE_OUT, theirs)


def model_jobs() -> Iterator[Job]:
    job = partial(Job, "models")
    for shape in SMALL, LARGE, MANY_COLUMNS, WIDE:
        yield job("Ridge", shape, models.ridge(tall=shape != WIDE), headline=shape == LARGE)
    lasso = partial(job, "Lasso", tolerance=ITERATIVE)
    for shape in SMALL, (1_000, 40), LARGE:
        yield lasso(shape, models.lasso(0.1), headline=shape == LARGE)
    yield lasso(MEDIUM, models.lasso(0.01), "correlated")
    yield lasso((10_000, 1_000), models.lasso(0.2), "sparse", headline=True)
    yield lasso((3_000, 2_000), models.lasso(0.3), "sparse")
    yield lasso((3_000, 1_000), models.lasso(0.2), "sparse, neighbours")
    yield lasso((500, 5_000), models.lasso(0.5, gram=False), "sparse")
    yield lasso(WIDE, models.lasso(1.0, gram=False), "sparse")
    for task, alpha in ("Lasso, 200 active", 1.05), ("Lasso, 600 active", 0.2):
        yield job(task, MANY_COLUMNS, models.lasso(alpha, lars=False), tolerance=ITERATIVE)
    yield lasso((2_000, 600), models.lasso(0.1, lars=False), "neighbours")
    yield lasso((1_000, 2_000), models.lasso(1.0, gram=False, lars=False))
    yield job("GradientDescent, 1,000 steps", MEDIUM, models.descent)
    for shape in SMALL, MEDIUM:
        yield job("MiniBatchDescent", shape, models.mini_batches, tolerance=ROUGH)


def validation_jobs() -> Iterator[Job]:
    job = partial(Job, "validation")
    for shape in SMALL, LARGE:
        five_folds = models.validates("cross_val_score")
        yield job("cross_val_score", shape, five_folds, headline=shape == LARGE)
    yield job("cross_val_score", MEDIUM, five_folds, "pandas")
    yield job("cross_val_predict", MEDIUM, models.validates("cross_val_predict"))
    for name in "TimeSeriesSplit", "GroupKFold":
        splitters = getattr(linreg, name)(), getattr(model_selection, name)()
        yield job(name, MEDIUM, models.validates("cross_val_score", *splitters, "Group" in name))
    for shape in (2_000, 20), ONE_OUT:
        yield job("LeaveOneOut", shape, models.leave_one_out)
    for shape in ONE_OUT, (4_000, 200), (29_300, 3), WIDE:
        one_out = models.ridge_search(linreg.LeaveOneOut())
        yield job("RidgeCV, leave-one-out", shape, one_out, headline=shape == ONE_OUT)
    for shape in MEDIUM, WIDE, (300, 6_000):
        yield job("RidgeCV", shape, models.ridge_search(), "plain", ROUGH)
    yield job("RidgeCV", (3_000, 500), models.ridge_search(), "mixed units", ROUGH)
    search = partial(job, "LassoCV", tolerance=ITERATIVE)
    for shape in SMALL, MEDIUM:
        yield search(shape, models.lasso_search(2, 2e-3), headline=shape == MEDIUM)
    yield search(MANY_COLUMNS, models.lasso_search(2, 2e-3), "sparse")
    yield search((2_000, 300), models.lasso_search(2, 2e-3), "sparse, neighbours")
    yield search((100, 5_000), models.lasso_search(4, 0.04), "sparse")


def inference_jobs() -> Iterator[Job]:
    job = partial(Job, "inference")
    for shape in SMALL, LARGE:
        yield job("fit and summary", shape, inference.summary, headline=shape == LARGE)
    for shape in SMALL, (100_000, 30):
        for errors, cov_type in ("robust", "HC3"), ("clustered", "cluster"), ("Newey-West", "HAC"):
            yield job(f"fit and {errors} summary", shape, inference.robust_summary(cov_type))
        yield job("predict_interval", shape, inference.intervals)
        yield job("diagnose", shape, inference.influence)
    yield job("vif", (10_000, 30), inference.inflation)


def formula_jobs() -> Iterator[Job]:
    job, small = partial(Job, "formulas", kind="pandas table"), (300, 6)
    for shape in small, PANEL:
        yield job("formula, fit and summary", shape, inference.formula_summary)
    clustered = partial(
        job, "formula, fit and clustered summary", PANEL, inference.formula_clusters
    )
    yield clustered(headline=True)
    yield clustered(kind="Polars table")
    yield job("predict", PANEL, inference.formula_predicts(one_row=False))
    yield job("predict one row", small, inference.formula_predicts(one_row=True))
    yield job("poly, leave-one-out", (3_000, 6), inference.curve_one_out)
    yield job("Summary.test", small, inference.joint_test)
    yield job("anova", small, inference.nested_models)


def everyday_jobs() -> Iterator[Job]:
    job = partial(Job, "everyday")
    for kind in "plain", "pandas", "Polars":
        yield job("predict", LARGE, everyday.predicts(), kind)
        yield job("predict one row", SMALL, everyday.predicts(1), kind)
    for shape in SMALL, LARGE:
        for name in "StandardScaler", "MinMaxScaler":
            yield job(name, shape, everyday.transforms(name))
        yield job("train_test_split", shape, everyday.splits)
    to_frames = everyday.transforms("StandardScaler", output="pandas")
    yield job("StandardScaler", MEDIUM, to_frames, "pandas")
    for kind in "plain", "pandas":
        yield job("StandardScaler, one row", SMALL, everyday.transforms("StandardScaler", 1), kind)
    for shape in SMALL, (200_000, 10):
        yield job("PolynomialFeatures", shape, everyday.transforms("PolynomialFeatures"))
    for name in "mean_squared_error", "mean_absolute_error", "r2_score":
        for shape in (300, 1), (5_000_000, 1):
            yield job(name, shape, everyday.metric(name))


JOBS = [
    *least_squares_jobs(),
    *yardstick_jobs(),
    *model_jobs(),
    *validation_jobs(),
    *inference_jobs(),
    *formula_jobs(),
    *everyday_jobs(),
]
