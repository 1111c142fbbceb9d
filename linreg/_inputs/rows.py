"""Pair features with a target and weights, and compress them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from linreg._inputs import tables
from linreg._inputs.columns import Columns
from linreg._inputs.features import Features, require_finite
from linreg._inputs.partitions import compress_partitions
from linreg._inputs.selection import column_named, read_weights
from linreg._inputs.tables import Data
from linreg._numerics import Array, Compressed, Index, gather, norms
from linreg._numerics.table import compress_rows

if TYPE_CHECKING:
    from linreg._inputs.formulas import Formula


@dataclass(frozen=True, eq=False)
class Rows:
    """A data set of matching shapes. Compressing it also proves that its values are finite."""

    features: Features
    y: Array
    weights: Array | None = None
    target: str | None = None  # y's name
    formula: "Formula | None" = None
    frame: Any = None  # the raw columns that the formula read
    intercept: bool = True  # whether their model has one
    whole: "Rows | None" = None  # for the training rows of a fold: all the rows

    @classmethod
    def read(
        cls, X: Data, y: Data, weight: Data = None, formula: Any = None, intercept: bool = True
    ) -> "Rows":
        """Read the rows of a fit."""
        if formula is None:
            return replace(cls.pair(tables.read_features(X), X, y, weight), intercept=intercept)
        from linreg._inputs.formulas import Formula  # it loads pandas and formulaic

        if not isinstance(formula, str):
            raise TypeError(f'formula must be text, such as "y ~ a + b", not {formula!r}.')
        learnt, frame, features = Formula.learn(formula if intercept else f"{formula} - 1", X)
        rows = cls.pair(features, X, y, weight, learnt, frame)
        return replace(rows, intercept=learnt.terms.has_intercept)

    @classmethod
    def read_like(cls, columns: Columns, X: Data, y: Data, sample_weight: Data = None) -> "Rows":
        """Read rows for a model that has been fitted, and check that they are finite."""
        formula = columns.formula
        if not formula:
            return cls.pair(columns.read(X), X, y, sample_weight).checked()
        frame = formula.read(X, with_target=True)
        return cls.pair(formula.features(frame), X, y, sample_weight, formula, frame).checked()

    @classmethod
    def pair(
        cls, known: Features, X: Data, y: Data, weight: Data, formula: Any = None, frame: Any = None
    ) -> "Rows":
        """Read the target and the weights that go with X, which has been read as `known`."""
        if formula and formula.terms.target and set(formula.terms.left_needs) <= set(frame.columns):
            target, name = formula.y(frame), formula.terms.target
            if y is not None and not np.allclose(tables.read_vector(y, "y"), target, atol=0):
                raise ValueError(f"y differs from the formula's left side, {name}. Leave y out.")
        else:
            target, name = tables.read_vector(y, "y"), tables.name_of(y)
        weights = read_weights(X, known, weight, y=(y, target))
        if known.index is None and tables.row_labels(y) is not None:
            known = replace(known, index=tables.row_labels(y))
        rows = cls(known, target, weights, name, formula, frame)
        if weights is not None and not weights.all():
            rows.checked()  # compressing skips the rows of weight zero
        return rows

    def checked(self) -> "Rows":
        """Return the rows in float64, having made sure that every value is finite."""
        features = self.features.checked()
        require_finite(self.y, "y", index=features.index)
        return replace(self, features=features)

    def present(self, index: Index | None = None) -> Index | None:
        """Narrow an index, or all the rows (None), to those of positive weight."""
        if self.weights is None or self.weights.all():
            return index
        index = np.flatnonzero(self.weights) if index is None else index[self.weights[index] > 0]
        if not len(index):
            raise ValueError("A fold has only rows of weight zero. Drop them, or use fewer folds.")
        return index

    def arrays(self) -> tuple[Array, Array, Array | None]:
        """Return X, y and the weights of the rows that count, in float64."""
        kept = self.present()
        rows = self if kept is None else self.take(kept)
        return np.asarray(rows.features.values, dtype=np.float64), rows.y, rows.weights

    def take(self, index: Index) -> "Rows":
        """Return some of the rows."""
        features = replace(self.features, values=gather(self.features.values, index), index=None)
        weights = None if self.weights is None else self.weights[index]
        frame = None if self.frame is None else self.frame.take(index)
        return replace(self, features=features, y=self.y[index], weights=weights, frame=frame)

    def split(self, train: Index, test: Index) -> tuple["Rows", "Rows"]:
        """Return two sets of rows. Whatever the formula learns, it learns from the first alone."""
        first, second = replace(self.take(train), whole=self), self.take(test)
        if not (self.formula and self.learns):
            return first, second
        formula, features = self.formula.relearn(first.frame)
        second = replace(second, features=formula.features(second.frame))
        return replace(first, features=features, formula=formula), second

    @property
    def learns(self) -> bool:
        """Whether the features depend on which rows are there."""
        return bool(self.formula and self.formula.learners)

    @property
    def columns(self) -> Columns:
        """What a model fitted to these rows should expect of new ones."""
        known, sample = self.features, self.features.values[:: 1 + len(self.y) // 32]
        with np.errstate(all="ignore"):
            mean = sample.sum(axis=0, dtype=np.float64) / len(sample)
            cloud = np.array([mean, norms(sample - mean) / len(sample) ** 0.5])
        return Columns(len(mean), known.names, self.formula, known.scaling, cloud)

    @cached_property
    def table(self) -> Compressed:
        return self.compress(None)

    def compress(self, index: Index | None) -> Compressed:
        features = self.features
        with np.errstate(all="ignore"):
            table = compress_rows(features.values, self.y, self.weights, self.present(index))
            means = table.mean * table.weight**0.5
        if not (np.isfinite(table.R).all() and np.isfinite(means).all()):
            self.checked()
            raise ValueError("The data are too large for float64 arithmetic. Use larger units.")
        names, rounding, scaling = features.names, features.rounding, features.scaling
        return replace(table, names=names, target=self.target, precision=rounding, scaling=scaling)


@dataclass(frozen=True, eq=False)
class Summed:
    """Rows of which only the compressed table is at hand."""

    table: Compressed
    intercept: bool
    whole: Rows | None = None

    @property
    def columns(self) -> Columns:
        table = self.table
        cloud = np.array([table.mean, norms(table.R) / table.weight**0.5])[:, :-1]
        return Columns(table.n_features, table.names, scaling=table.scaling, cloud=cloud)


def compress(X: Data, y: Data, sample_weight: Data = None) -> Compressed:
    r"""Reduce a data set to at most $p + 1$ rows with the same squared loss.

    Centre $[X\ y]$ and factor it as $QR$. Since $Q$ changes no length, $R$ has the same sum of
    squared errors as the $n$ centred rows, for every choice of slopes. Tables add up with `+`
    and `sum`, so data larger than memory can be compressed a chunk at a time, in any order, and
    then handed to a model's `fit_compressed`. The course derives this in chapter 16.

    Parameters
    ----------
    X : array-like
        The $n \times p$ features. A Dask frame or array is reduced partition by partition, on its
        own scheduler.
    y : array-like
        The $n$ targets.
    sample_weight : array-like, optional
        The weight of each row's squared error.

    Examples
    --------
    >>> import linreg
    >>> chunks = [([0, 1], [1, 3]), ([2, 3], [5, 7])]
    >>> table = sum(linreg.compress(X, y) for X, y in chunks)
    >>> linreg.LinearRegression().fit_compressed(table).coef_.round(6)
    array([2.])
    """
    if tables.is_dask(X):
        return compress_partitions(compress, X, y, column_named(X, sample_weight))
    return Rows.read(X, y, sample_weight).table
