"""Turn any container into an array of numbers, or say what is wrong with it and where."""

import struct
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from linreg._inputs.features import Features, Names, Transformed, require_finite
from linreg._numerics import EPS, Array
from linreg.errors import listing, place, row_name

# A list, an array, a dict of columns, or a pandas, Polars or Arrow table or column.
Data: TypeAlias = Any

LIGHT, HEAVY = 1e-290, 1e290  # these leave room to add weights up, and to divide by them


def read_features(X: Data, wanted: Names | None = None, what: str = "X") -> Features:
    """Read a table, or the `wanted` columns of a named one, without copying it if possible."""
    if type(X) is np.ndarray and X.dtype == np.float64 and X.size and 0 < X.ndim < 3:
        return Features(X.reshape(len(X), -1))
    require_in_memory(X, what)
    if isinstance(X, Transformed) and X.known and X.size:
        known = replace(X.known, values=np.asarray(X))
        if wanted and known.names and wanted != known.names and set(wanted) & set(known.names):
            return known.select(positions(known.names, wanted, what))
        return known
    table = named_table(X, wanted, rows=what == "X")
    if table is not None:
        features = _read_columns(table, wanted, what)
    else:
        name = name_of(X)
        names = (name,) if name else None
        if names and wanted and len(wanted) == 1:
            positions(names, wanted, what)
        values = _numbers(X, what, names, names)
        if values.ndim > 2:
            raise ValueError(f"{what} has shape {values.shape}, but must be rows by columns.")
        values = values if values.ndim == 2 else values.reshape(-1, 1)
        features = Features(values, names, precision_of(values), index=row_labels(X))
    if not features.values.size:
        raise ValueError(f"{what} is empty: its shape is {features.values.shape}.")
    return features


def read_vector(values: Data, what: str) -> Array:
    array = read_features(values, what=what).values
    if array.shape[1] != 1:
        raise ValueError(f"{what} has shape {array.shape}, but must have one number for each row.")
    return np.asarray(array[:, 0], dtype=np.float64)


def as_vector(values: Data, what: str) -> Array:
    """Like `read_vector`, and make sure that every value is finite."""
    vector = read_vector(values, what)
    require_finite(vector, what, index=row_labels(values))
    return vector


def as_weights(sample_weight: Data) -> Array | None:
    if sample_weight is None:
        return None
    weights = as_vector(sample_weight, "sample_weight")
    if weights.min() < 0:
        row = row_name(row_labels(sample_weight), np.argmax(weights < 0))
        raise ValueError(f"sample_weight is negative at {row}.")
    if not weights.any():
        raise ValueError("Every sample_weight is zero, which leaves no rows.")
    if not LIGHT < weights.max() < HEAVY:
        raise ValueError(f"Rescale sample_weight: the largest must be from {LIGHT} to {HEAVY}.")
    return weights


def require_in_memory(X: Data, what: str) -> None:
    if X is None:
        raise ValueError(f"{what} is None: pass one row for each observation.")
    if hasattr(type(X), "collect"):
        raise TypeError(f"{what} is a lazy frame: call .collect() first.")
    if hasattr(type(X), "tocsr"):
        raise TypeError(f"{what} is a sparse matrix, which is not supported: use .toarray().")
    if is_dask(X):
        raise TypeError(f"{what} is a Dask collection, but this needs its rows: call .compute().")


def is_dask(X: Data) -> bool:
    return hasattr(type(X), "__dask_graph__") and hasattr(type(X), "to_delayed")


def name_of(column: Data) -> str | None:
    """Return the name of a series, or of a table's only column."""
    if isinstance(column, Mapping) or hasattr(column, "columns"):
        return next(iter(column_keys(named_table(column))), None)
    name = getattr(column, "name", None)
    return name if isinstance(name, str) and name else None


def row_labels(data: Data) -> Any:
    """Return the pandas index of a frame, a series or a dict of series, and else None."""
    if isinstance(data, Features):
        return data.index
    columns = data.values() if isinstance(data, Mapping) else [data]
    return next((column.index for column in columns if hasattr(column, "iloc")), None)


def require_same_rows(**inputs: tuple[Data, Any]) -> None:
    """Check that inputs, each given as (original, converted), describe the same rows."""
    given = {what: pair for what, pair in inputs.items() if pair[0] is not None}
    lengths = {what: len(converted) for what, (_, converted) in given.items()}
    if len(set(lengths.values())) > 1:
        counts = ", ".join(f"{what} has {n:,}" for what, n in lengths.items())
        raise ValueError(f"The numbers of rows differ: {counts}.")
    indexes = [(what, row_labels(data)) for what, (data, _) in given.items()]
    indexes = [(what, index) for what, index in indexes if index is not None]
    for what, index in indexes[1:]:
        if not index.equals(indexes[0][1]):
            row = np.argmax(index.to_numpy() != indexes[0][1].to_numpy())
            raise ValueError(
                f"{indexes[0][0]} and {what} have different pandas indexes, first at row {row}, "
                "so their rows may not match. Align them with .loc, or use .to_numpy() to pair "
                "them by position."
            )


def named_table(X: Data, wanted: Names | None = None, rows: bool = True) -> Data:
    """Return X as a frame or a mapping of columns, or None if its columns have no names.

    With `rows`, one row that names its values counts too, as does a list of such rows.
    """
    if hasattr(type(X), "column_names"):  # Arrow
        return dict(zip(X.column_names, X.columns, strict=True))
    if isinstance(X, Mapping) or hasattr(X, "columns"):
        return X
    if isinstance(X, np.ndarray | np.void) and X.dtype.names:
        return {name: X[name] for name in X.dtype.names}
    if type(getattr(X, "dtype", None)).__name__ == "Struct":  # Polars
        return X.struct.unnest()
    if not rows:
        return None
    if isinstance(X, tuple) and hasattr(X, "_asdict"):
        return X._asdict()
    if hasattr(X, "iloc") and wanted and len(X):
        return X.to_dict() if _series_is_row(X, wanted) else None
    if isinstance(X, list | tuple) and X and _is_named_row(X[0]):
        records = [dict(named_table(row) or row) for row in X]
        keys = dict.fromkeys(key for record in records for key in record)
        return {key: [record.get(key) for record in records] for key in keys}
    return None


def _series_is_row(series: Data, wanted: Names) -> bool:
    """A pandas series is one row if its labels name the columns, and else one column."""
    labels = set(map(str, series.index)) if len(series) < 10_000 + len(wanted) else set()
    if len(wanted) == 1:
        return wanted[0] in labels and series.name != wanted[0]
    return set(wanted) <= labels or isinstance(series.index[0], str)


def _is_named_row(row: Data) -> bool:
    series = hasattr(row, "iloc") and row.ndim == 1 and isinstance(row.index[0], str)
    return series or isinstance(row, Mapping) or hasattr(row, "_asdict")


def column_keys(table: Data, what: str = "X") -> dict[str, Any]:
    """Map the name of each column of a frame or a mapping to the key that selects it."""
    keys = list(table) if isinstance(table, Mapping) else table.columns
    keys = keys if isinstance(keys, list) else keys.tolist()
    if not keys:
        raise ValueError(f"{what} is empty: it has no columns.")
    named = {str(key): key for key in keys}
    if len(named) < len(keys):
        repeated = [name for name, times in Counter(map(str, keys)).items() if times > 1]
        raise ValueError(f"{what} has more than one column called {listing(repeated)}.")
    return named


def positions(names: Names, wanted: Names, what: str) -> list[int]:
    position = {name: j for j, name in enumerate(names)}
    if missing := [name for name in wanted if name not in position]:
        raise ValueError(
            f"{what} lacks the column(s) {listing(missing)} that the fit had. It has "
            f"{listing(names)}. Add them or, if a transformer made them, transform X first."
        )
    return [position[name] for name in wanted]


def precision_of(values: NDArray[Any]) -> float:
    return max(float(np.finfo(values.dtype).eps), EPS) if values.dtype.kind == "f" else EPS


def _read_columns(X: Data, wanted: Names | None, what: str) -> Features:
    keys = column_keys(X, what)
    names = tuple(keys)
    numbered = type(getattr(X, "columns", None)).__name__ == "RangeIndex"  # as DataFrame(array) is
    if wanted and wanted != names and not (numbered and keys.keys().isdisjoint(wanted)):
        positions(names, wanted, what)
        _refuse_new_dummies(X, keys, wanted)
        names, chosen = wanted, [keys[name] for name in wanted]
        X = {key: X[key] for key in chosen} if isinstance(X, Mapping) else X[chosen]

    dtypes = set() if isinstance(X, Mapping) else set(X.dtypes)
    plain = len(dtypes) == 1 and str(*dtypes).lower() in ("float64", "float32", "int64")
    if plain and (values := X.to_numpy()).dtype.kind in "fi":  # not if it holds pandas' NA
        precision: Any = precision_of(values)
    else:
        values, precision = _stack({name: X[keys[name]] for name in names}, what)
    scaling = None
    if hasattr(X, "iloc") and "linreg" in X.attrs:  # left by a transformer
        facts = np.array([X.attrs["linreg"].get(name, (EPS, 0.0, 1.0)) for name in names]).T
        precision, scaling = np.maximum(facts[0], precision), facts[1:]
    return Features(values, names, precision, scaling, row_labels(X))


def _stack(given: dict[str, Data], what: str) -> tuple[Array, Array]:
    """Return columns of different types as one table, and the precision of each."""
    names = tuple(given)
    columns = {name: np.atleast_1d(_numbers(given[name], what, (name,), names)) for name in names}
    if any(column.ndim > 1 for column in columns.values()):
        raise ValueError(f"Each column of {what} must hold one number for each row.")
    require_same_rows(**{f"column {name!r}": (given[name], columns[name]) for name in names})
    precision = np.array([precision_of(column) for column in columns.values()])
    return np.array(list(columns.values()), dtype=np.float64).T, precision


def _refuse_new_dummies(X: Data, keys: dict[str, Any], wanted: Names) -> None:
    """Ignoring the 0/1 column of a new category would price its rows as the reference.

    Such a column shares a prefix with fitted ones, and no row has a 1 in two of that family.
    """
    fitted = set(wanted)
    others = {name for name in keys if name not in fitted and _is_dummy(X[keys[name]])}
    for prefix in (_prefixes(fitted) & _prefixes(others)) - {"is_", "has_"}:
        related = {name: X[keys[name]] for name in keys if name.startswith(prefix)}
        family = {k: np.atleast_1d(column) for k, column in related.items() if _is_dummy(column)}
        # The first of a family, if it was left out, is the reference. A dict has no order to go by.
        reference = min(family) if isinstance(X, Mapping) else next(iter(family))
        new = [k for k in family if k in others and k != reference and family[k].any()]
        # With no prefix to go by, only three or more dummies, all in use, count as a family.
        plain = prefix or (len(family) > 2 and all(map(np.any, family.values())))
        if new and plain and fitted & set(family) and np.max(sum(family.values())) == 1:
            raise ValueError(
                f"{new[0]!r} marks a category that the fit never saw, at "
                f"{row_name(row_labels(X), family[new[0]].argmax())}. Drop such rows or, if the "
                "column is unrelated, pass only the fitted columns."
            )


def _prefixes(names: set[str]) -> set[str]:
    return {name[:j] for name in names for j in range(len(name)) if not j or name[j - 1] == "_"}


def _is_dummy(column: Data) -> bool:
    values = np.atleast_1d(column.head(100) if hasattr(column, "head") else column)
    return values.dtype.kind in "biuf" and bool((values == (values != 0)).all())


def _numbers(data: Data, what: str, names: Names | None, table: Names | None) -> NDArray[Any]:
    """Return an array of real numbers, with NaN for missing values."""
    try:
        array = np.asarray(data)
    except ValueError as error:
        raise ValueError(f"The rows of {what} are not all the same length.") from error
    if isinstance(data, np.ma.MaskedArray) and np.ma.is_masked(data):
        where = place(what, names, None, np.argwhere(data.mask)[0].tolist())
        raise ValueError(f"Masked value in {where}. Drop or fill missing values first.")
    coded = hasattr(getattr(data, "dtype", None), "categories") and array.dtype.kind in "biuf"
    if array.dtype.kind in "biuf" and not coded:
        return array
    if array.dtype.kind in "US":  # NumPy turns a whole list to text if one entry is
        array = np.asarray(data, dtype=object)
    # Looking at every cell's type would take longer than the fit. A sample finds a column of dates.
    sample = np.atleast_1d(array)[:: 1 + array.size // 5_000]
    if not coded and all(map(_is_number, set(map(type, sample.flat)))):
        with suppress(struct.error):
            order: Any = "F" if np.isfortran(array) else "C"  # as the cells lie in memory
            runs = np.array_split(array.ravel(order), 1 + array.size // 30_000)  # to suit caches
            flat = np.concatenate([_unbox(run.tolist()) for run in runs], dtype=np.float64)
            return flat.reshape(array.shape, order=order)
    numbers = np.full(array.shape, np.nan)
    for cell, value in np.ndenumerate(array):
        if _is_number(type(value)) and not coded:
            numbers[cell] = value
        elif type(value).__name__ not in ("NoneType", "NAType"):
            found = "Categories" if coded else f"Found {_describe(value)}"
            where = place(what, names, row_labels(data), cell)
            advice = "Convert it to a number, as pandas.to_numeric does for numbers stored as text."
            raise TypeError(f"{found} in {where}. {advice}{_formula(table) if what == 'X' else ''}")
    return numbers


def _unbox(cells: list[Any]) -> NDArray[Any]:
    """Read Python's numbers. Unlike `astype`, this refuses text, even if it spells a number."""
    with suppress(TypeError, ValueError):  # dummies fit in bytes, which are twice as quick to make
        return np.frombuffer(bytearray(cells), dtype=np.uint8)
    return np.frombuffer(struct.Struct(f"{len(cells)}d").pack(*cells))


def _formula(names: Names | None) -> str:
    """Suggest the formula for a table with these columns."""
    terms = " + ".join(name if name.isidentifier() else f"`{name}`" for name in names or "ab")
    model = f'LinearRegression(formula="{terms if len(terms) < 200 else "."}")'
    return f" For categories and dates, use a formula: {model}.fit(X, y)"


def _is_number(kind: type) -> bool:
    return kind is not np.timedelta64 and issubclass(kind, Real | Decimal | np.bool_)


def _describe(value: object) -> str:
    kind = type(value).__name__
    if isinstance(value, str | bytes):
        return f"the text {str(value)[:40]!r}"
    if "date" in kind.lower() or "time" in kind.lower():
        return "a date or time"
    return f"a value of type {kind}, where a real number is needed,"
