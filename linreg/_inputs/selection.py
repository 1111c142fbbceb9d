"""Count, pick and group the rows of any container, without reading its values."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from linreg._inputs import tables
from linreg._inputs.features import Features, Transformed
from linreg._inputs.tables import Data, require_same_rows
from linreg._numerics import Array, Index, gather
from linreg.errors import row_name


def count_rows(data: Data) -> int:
    tables.require_in_memory(data, "X")
    if isinstance(data, Mapping):
        return count_shared_rows(**{f"column {key!r}": part for key, part in data.items()})
    if isinstance(data, list | tuple | range):
        return len(data)
    shape = data.shape if hasattr(data, "shape") else np.asarray(data).shape
    if not shape:
        raise TypeError(f"Expected rows, not {data!r}. Pass options by name: test_size=0.2.")
    return int(shape[0])


def count_shared_rows(**inputs: Data) -> int:
    """Count the rows of several inputs, having checked that they are the same rows."""
    counts = {what: count_rows(data) for what, data in inputs.items()}
    require_same_rows(**{what: (inputs[what], range(n)) for what, n in counts.items()})
    return max(counts.values(), default=0)


def take_rows(data: Data, index: Index) -> Data:
    """Select rows by position, keeping the kind of container."""
    if data is None:
        return None
    if isinstance(data, Mapping):
        return {name: take_rows(column, index) for name, column in data.items()}
    if isinstance(data, list | tuple | range):
        return [data[i] for i in index]
    if type(data) is np.ndarray:
        return gather(data, index)
    if hasattr(data, "iloc") or type(data).__module__.startswith("pyarrow"):
        return data.take(index)
    return (data if hasattr(data, "shape") else np.asarray(data))[index]


def column_named(X: Data, value: Data) -> Data:
    """Return the column of X that a string names. Anything else is returned as it is."""
    if not isinstance(value, str):
        return value
    table = tables.named_table(X)
    keys = {} if table is None else tables.column_keys(table)
    if value not in keys:
        raise ValueError(f"X has no column called {value!r}.")
    return table[keys[value]]


def read_weights(X: Data, features: Features, sample_weight: Data, **others: Any) -> Array | None:
    """Read the weights of X, which has been read as `features`, and check that all rows pair up."""
    given = column_named(X, sample_weight)
    weights = tables.as_weights(given)
    # The labels of a single row name its columns, and a transformer's array keeps its own aside.
    labelled = features if features.index is None or isinstance(X, Transformed) else X
    require_same_rows(X=(labelled, features.values), **others, sample_weight=(given, weights))
    return weights


def group_codes(X: Data, groups: Data) -> Index:
    """Number the groups from 0, in sorted order. They are read as a formula reads a category."""
    groups = column_named(X, groups)
    count_shared_rows(X=X, groups=groups)
    first = np.asarray(take_rows(groups, np.zeros(1, np.intp)))
    if first.ndim != 1:
        raise ValueError("groups must be one column, with a label for each row.")
    if first.dtype.kind in "biu" and (ids := np.asarray(groups)).dtype.kind in "biu":
        if ids.min() < 0 or ids.max() > 10 * len(ids):  # smaller numbers need no sorting
            ids = np.unique(ids, return_inverse=True)[1]
        ids = ids.astype(np.intp, copy=False)
        return np.asarray(np.cumsum(np.bincount(ids) > 0)[ids] - 1)
    from linreg._inputs import cells  # it loads pandas

    column = cells.as_series(groups, "groups")
    return cells.codes_of(column, cells.levels_of(column))


def time_index(data: Data) -> Any:
    """Return the rows' pandas index if it holds dates, and else None."""
    index = tables.row_labels(data)
    return index if type(index).__name__ in ("DatetimeIndex", "PeriodIndex") else None


def require_time_order(X: Data) -> None:
    index = time_index(X)
    if index is not None and not index.is_monotonic_increasing:
        row = row_name(index, np.argmin(index[1:] >= index[:-1]) + 1)
        raise ValueError(f"The rows are not in time order, from {row}. Use .sort_index() first.")
