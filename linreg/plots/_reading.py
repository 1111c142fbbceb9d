"""What the plots need to know about a model and its data.

This is the only module of the plots that imports the library's private parts.
"""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from linreg._inputs.columns import Columns
from linreg._inputs.features import Features, column_labels
from linreg._inputs.rows import Rows
from linreg._inputs.selection import column_named, time_index
from linreg._inputs.tables import (
    Data as Data,
    as_vector,
    as_weights,
    column_keys,
    name_of,
    named_table,
    read_features,
    require_same_rows,
    row_labels,
)
from linreg._language import current
from linreg._numerics.floats import norms
from linreg.errors import NotFittedError, RankWarning, listing
from linreg.inference.variance import FULL_LEVERAGE, margins
from linreg.solvers import Array

__all__ = ["FULL_LEVERAGE", "current", "norms"]

Names = Sequence[str] | None
ROW_ORDER = "row", "order", "row order"


@dataclass(frozen=True)
class Variable:
    """A column to put on an axis, as numbers. A blank is NaN."""

    name: str | None  # None for the order of the rows
    values: Array
    levels: tuple[Any, ...] | None = None  # of a category, whose values count them from 0
    dated: bool = False  # in days since 1970-01-01

    def take(self, kept: Any) -> "Variable":
        return replace(self, values=self.values[kept])


@dataclass(frozen=True)
class Outcomes:
    """What was predicted and observed, in the rows whose weight is not zero."""

    predicted: Array
    observed: Array
    weights: Array | None
    kept: Any  # a mask of those rows


# The model.


def final(model: Any) -> Any:
    """The estimator at the end of a pipeline or of scikit-learn's search."""
    if hasattr(model, "steps"):
        return final(model.steps[-1][1])
    return final(model.best_estimator_) if hasattr(model, "best_estimator_") else model


def as_final_sees(model: Any, X: Data) -> Data:
    """The rows as they reach that estimator."""
    if hasattr(model, "steps"):
        return as_final_sees(model[-1], model[:-1].transform(X) if len(model.steps) > 1 else X)
    return as_final_sees(model.best_estimator_, X) if hasattr(model, "best_estimator_") else X


def learnt(model: object, name: str, source: str) -> Array:
    """Read a result of `fit`, or say which models have it."""
    if hasattr(model, name):
        return np.asarray(getattr(model, name), dtype=np.float64)
    kind = type(model).__name__
    if hasattr(model, "fit") and not hasattr(model, "n_features_in_"):
        raise NotFittedError(f"This {kind} is not fitted yet. Call fit first.")
    raise TypeError(f"This plot needs {source}, but {kind} has no {name}.")


def formula_of(model: Any) -> Any:
    return getattr(_expected(final(model)), "formula", None)


def is_least_squares(model: Any) -> bool:
    return hasattr(final(model), "problem_")


def has_intercept(model: Any) -> bool:
    """For a descent model, or for its error, in which an absent intercept stays at zero."""
    return bool(
        final(model).problem_.fit_intercept
        if is_least_squares(model)
        else model.intercept_path.any()
    )


def determined_slopes(model: Any, p: int) -> Any:
    """A mask of the slopes that the data determine. A penalty is taken to settle them all."""
    return final(model).problem_.identified() if is_least_squares(model) else np.full(p, True)


def require_weights(model: Any, sample_weight: Data) -> None:
    if sample_weight is None and getattr(final(model), "weighted_", False):
        raise ValueError(
            "The model was fitted with weights: pass sample_weight for these rows. For an "
            "unweighted picture, pass a weight of 1 for each."
        )


def _expected(model: Any) -> Columns | None:
    """What one of the library's own models expects of its input."""
    columns = getattr(model, "columns_", None)
    return columns if isinstance(columns, Columns) else None


def _fitted_names(model: Any) -> tuple[str, ...] | None:
    if expected := _expected(model):
        return expected.names
    names = getattr(model, "feature_names_in_", None)
    return None if names is None else tuple(names)


# Names.


def target_of(model: Any, y: Data, target_name: str | None) -> str:
    formula = formula_of(model)
    return target_name or (formula and formula.terms.target) or name_of(y) or "y"


def slope_names(model: Any, p: int, feature_names: Names) -> list[str]:
    return _renamed(column_labels(_fitted_names(model), p), feature_names)


def position(feature: object, labels: list[str]) -> int:
    """The index of a feature given by its name or its index."""
    if isinstance(feature, str) and feature in labels:
        return labels.index(feature)
    if isinstance(feature, int | np.integer) and 0 <= feature < len(labels):
        return int(feature)
    raise ValueError(
        f"There is no feature {feature!r}. Give an index from 0 to {len(labels) - 1} or a name: "
        f"{listing(labels)}."
    )


def row_names(X: Data, y: Data, positions: list[int]) -> list[str]:
    """The caller's labels for some rows, and their positions where there are no labels."""
    index = row_labels(y) if row_labels(X) is None else row_labels(X)
    if index is None:
        return list(map(str, positions))
    labels = (str(label).removesuffix(" 00:00:00") for label in index[positions].tolist())
    if index.is_unique:
        return list(labels)
    return [f"{label} [{i}]" for label, i in zip(labels, positions, strict=True)]


def _renamed(default: Sequence[str], feature_names: Names) -> list[str]:
    if feature_names is None:
        return list(default)
    names = [feature_names] if isinstance(feature_names, str) else list(feature_names)
    if len(names) != len(default):
        raise ValueError(f"feature_names has {len(names)} names for {len(default)} features.")
    return names


# The rows.


def design(model: Any, X: Data, p: int | None, feature_names: Names) -> tuple[Features, list[str]]:
    """The model's p columns of numbers, in its own order, and their labels."""
    names = _fitted_names(model)
    expected = _expected(model) or (None if p is None else Columns(p, names))
    features = (expected.read(X) if expected else read_features(X)).checked()
    return features, _renamed(names or features.labels, feature_names)


def spreads(
    model: Any, X: Data, p: int, sample_weight: Data, feature_names: Names
) -> tuple[Array, list[str]]:
    """The standard deviation of the column that each slope multiplies, and its label."""
    features, labels = design(final(model), as_final_sees(model, X), p, feature_names)
    values, weights = features.values, read_weights(X, features.values, sample_weight)
    shares = np.full(len(values), 1 / len(values)) if weights is None else weights / weights.sum()
    return norms((values - shares @ values) * np.sqrt(shares)[:, None]), labels


def predictions(model: Any, X: Data) -> Array:
    if not hasattr(model, "predict"):
        raise TypeError(
            f"The first argument must be a fitted model, but {type(model).__name__} cannot predict."
        )
    return as_vector(model.predict(X), "the model's prediction")


def outcomes(model: Any, X: Data, y: Data, sample_weight: Data) -> Outcomes:
    """Only the model reads X, so it may hold text that a formula or a pipeline encodes."""
    predicted = predictions(model, X)
    observed = read_target(model, X, predicted, y)
    weights = read_weights(X, predicted, sample_weight, y)
    if weights is None:
        return Outcomes(predicted, observed, None, np.full(len(observed), True))
    kept = weights > 0
    return Outcomes(predicted[kept], observed[kept], weights[kept], kept)


def read_target(model: Any, X: Data, rows: Array, y: Data) -> Array:
    """Read the target that goes with `X`, which has already been read as `rows`."""
    if formula_of(model):
        return Rows.read_like(final(model).columns_, as_final_sees(model, X), y).y
    target = as_vector(y, "y")
    require_same_rows(X=(X, rows), y=(y, target))
    return target


def read_weights(X: Data, rows: Array, sample_weight: Data, y: Data = None) -> Array | None:
    given = column_named(X, sample_weight)
    weights = as_weights(given)
    require_same_rows(X=(X, rows), y=(y, rows), sample_weight=(given, weights))
    return weights


# Columns for an axis.


def variable(model: Any, X: Data, n: int, against: Data, feature_names: Names) -> Variable:
    """Find what `against` stands for, among X's n rows."""
    if not isinstance(against, str | int | np.integer):
        found = _read_column(against, name_of(against) or "x")
        require_same_rows(X=(X, range(n)), against=(against, found.values))
        return found

    table, index = named_table(X), row_labels(X)
    keys = {} if table is None else column_keys(table)
    if isinstance(against, str) and against in keys:
        return _read_column(table[keys[against]], against, formula_of(model))
    if isinstance(against, str) and against in getattr(index, "names", ()):
        return _read_column(index.get_level_values(against), against)
    if against in ROW_ORDER and against not in (() if feature_names is None else feature_names):
        dates = time_index(X)
        if dates is not None and dates.is_monotonic_increasing:
            return replace(_read_column(dates, "date"), name=dates.name)
        return Variable(None, np.arange(n, dtype=np.float64))

    if isinstance(against, str) and feature_names is None and keys:
        made = getattr(formula_of(model), "names", ())
        if against not in made:
            raise ValueError(
                f"There is no column {against!r}. Give one of {listing(list(keys))}, or "
                '"row" for the order of the rows.'
            )
        features, labels = design(final(model), as_final_sees(model, X), None, None)
        return Variable(against, features.values[:, labels.index(against)])
    variables = Inputs.read(model, X, feature_names).variables
    return variables[position(against, [str(each.name) for each in variables])]


def _read_column(column: Data, name: str, formula: Any = None) -> Variable:
    """Read numbers, dates or categories as a formula does, but let blanks through."""
    import pandas as pd  # only now, since it is slow to load

    from linreg._inputs import cells

    series = cells.as_series(column, name)
    if str(series.dtype).startswith("period"):
        series = series.dt.to_timestamp()
    present = series.notna().to_numpy()
    if not present.any():
        raise ValueError(f"Column {name!r} is blank in every row.")
    series = series[present]
    kind = formula.kinds.get(name) if formula else None
    kind = kind or cells.kind_of(series, wrapped=[])
    if kind == "number" and (series.dtype.kind == "b" or (formula and formula.terms.wrapped(name))):
        kind = cells.levels_of(series)
    converted, values = cells.convert(series, kind), np.full(len(present), np.nan)
    if isinstance(kind, tuple):
        values[present] = pd.Categorical(converted).codes
        return Variable(name, values, levels=kind)
    values[present] = converted
    return Variable(name, values, dated=kind != "number")


@dataclass(frozen=True)
class Inputs:
    """The raw columns that a model reads, and what it would predict at other values of them."""

    model: Any
    variables: list[Variable]
    names: tuple[str, ...] | None  # by which the model knows them
    container: Any = None  # a kind of frame, since a pipeline may pick its columns by name

    @classmethod
    def read(cls, model: Any, X: Data, feature_names: Names) -> "Inputs":
        if formula := formula_of(model):
            table, names = named_table(as_final_sees(model, X)), formula.terms.right_needs
            if not names:
                raise ValueError(f"The formula {formula.text!r} has no feature to plot against.")
            keys, labels = column_keys(table), _renamed(names, feature_names)
            variables = [
                replace(_read_column(table[keys[name]], name, formula), name=label)
                for name, label in zip(names, labels, strict=True)
            ]
            return cls(final(model), variables, names)
        features, labels = design(model, X, getattr(model, "n_features_in_", None), feature_names)
        variables = [Variable(*pair) for pair in zip(labels, features.values.T, strict=True)]
        return cls(model, variables, features.names, type(X) if hasattr(X, "columns") else None)

    def interact(self, j: int, k: int) -> bool:
        """Tell whether some term of the formula holds both of these variables."""
        if not (self.names and (formula := formula_of(self.model))):
            return False
        terms = (
            {str(name) for factor in term.factors for name in factor.required_variables}
            for term in formula.terms.right
        )
        return any({self.names[j], self.names[k]} <= names for names in terms)

    def predict(self, values: Array) -> Array:
        """Predict for a table with a column for each variable."""
        if formula_of(self.model):
            return np.asarray(self.model.line_.predict(self._design(values)))
        return predictions(self.model, self._rows(values))

    def determines_shape(self, values: Array) -> bool:
        """Tell whether the data determine how the predictions differ among these rows."""
        if not is_least_squares(self.model):
            return True
        rows = self._design(values)
        return bool(final(self.model).problem_.determines(rows - rows[0]).all())

    def margins(self, values: Array, level: float | None) -> Array | None:
        """The half-width of the confidence interval for each mean, if there is one."""
        model = final(self.model)
        if level is None or not (is_least_squares(model) and hasattr(model, "predict_interval")):
            return None
        if model.problem_.df_residual < 1:
            return None
        with warnings.catch_warnings(action="ignore", category=RankWarning):
            widths = margins(model.problem_, self._design(values), level, 0.0)
        return widths if np.isfinite(widths).all() else None

    def _rows(self, values: Array) -> Data:
        if not (self.names and self.container):
            return values
        return self.container(dict(zip(self.names, values.T, strict=True)))

    def _design(self, values: Array) -> Array:
        if not (formula := formula_of(self.model)):
            rows = as_final_sees(self.model, self._rows(values))
            return design(final(self.model), rows, None, None)[0].values
        from linreg._inputs.frames import Frame  # only now, since it loads pandas

        columns, kinds = {}, {}
        for name, each, column in zip(self.names or (), self.variables, values.T, strict=True):
            levels = np.array(each.levels, dtype=object)
            columns[name] = levels[column.astype(np.intp)] if each.levels else column
            kinds[name] = formula.kinds[name] if each.levels else "number"  # dates are days here
        frame = Frame.read(columns, list(columns)).convert(kinds)
        return np.asarray(formula.features(frame).values)
