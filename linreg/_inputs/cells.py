"""Read the cells of a raw column: it holds numbers, dates or categories."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from linreg._inputs import options, tables
from linreg._numerics import Index
from linreg.errors import listing, row_name

Levels: TypeAlias = tuple[Any, ...]
Kind: TypeAlias = str | Levels  # "number", "date", "date with zone", or a category's levels
Column: TypeAlias = Any  # a pandas series

NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal", "boolean", "empty"}
MARKERS = -99, -999, -9999  # what files write for a blank, among numbers that are never negative
ISO_DATE = r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d.*)?"
ZONE = re.compile(r":\d\d[\d.]* ?(?:Z|[-+]\d\d:?\d*)\s*$")
OTHER_DATE = (  # 31/01/2024, 2024年1月31日, 2024-01, 12:30, 31 Jan 2024 and Jan 31, 2024
    r"(?i)\d{1,4}([-/.年])(\d\d?|[a-z]{3})(\1|月)\d{1,4}日?( .*)?|\d{4}[-/年]\d\d月?|\d\d?:\d\d.*|"
    r"(\d\d? )?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?,? \d.*"
)
NUMBER = r"[-−+($€£¥ ]*\.?\d[\d.,'’ ]*([eE][-+]?\d+)?[ %)€元万]*"
FEW_LEVELS = 20  # a small table may have this many levels, even with a row or two in each


def as_array(column: Any) -> Any:
    """Return any column, or one cell, as an array of NumPy's or pandas'."""
    if isinstance(column, pd.Categorical):
        return column
    if isinstance(column, float | int):
        return np.array([column])
    if type(column).__module__.startswith("polars"):
        return _from_polars(column)
    if hasattr(column, "to_pandas"):
        column = column.to_pandas()
    if not isinstance(column, pd.Series):
        column = pd.Series(column if pd.api.types.is_list_like(column) else [column], copy=False)
    return column.array


def _from_polars(column: Any) -> Any:
    import polars as pl

    if column.dtype in (pl.String, pl.Categorical, pl.Enum):  # convert each text once, not each row
        ordered = column.dtype == pl.Enum
        texts = column.dtype.categories if ordered else column.unique().drop_nulls().cast(pl.String)
        codes = column.cast(pl.Enum(texts)).to_physical().cast(pl.Int64).fill_null(-1).to_numpy()
        labels = pd.Categorical(texts, texts) if ordered else pd.Series(texts.to_numpy()).array
        return labels.take(codes, allow_fill=True)
    array: Any = pd.Series(column.to_numpy(), copy=False).array
    return array.tz_localize("UTC") if getattr(column.dtype, "time_zone", None) else array


def as_series(column: Any, name: str) -> Column:
    """Return any column, or one cell, as pandas holds it."""
    return pd.Series(as_array(column), tables.row_labels(column), name=name)


def refuse(column: Column, bad: Any, fault: str, remedy: str) -> None:
    """If any cell is bad, raise an error about the first; `{}` in `fault` stands for its value."""
    if bad.any():
        first = int(np.argmax(bad))
        value = repr(column.iloc[[first]].tolist()[0])[:40]
        raise ValueError(
            f"Column {column.name!r}, {row_name(column.index, first)}: {fault.format(value)} "
            f"({np.sum(bad):,} such row(s) in all). {remedy}"
        )


def kind_of(column: Column, wrapped: list[str]) -> Kind:
    """Decide what a column holds. If it is `wrapped` in `C()`, its text is categories."""
    found = pd.api.types.infer_dtype(column)
    if found in NUMBERS or found.startswith("timedelta"):
        numbers = convert(column, "number")
        least = numbers.min()
        if least in MARKERS and (numbers[numbers > least] >= 0).all():
            remedy = f"Read the file with na_values=[{least:g}], then drop or fill the blanks."
            refuse(column, numbers == least, "{} looks like a marker for a blank", remedy)
        return "number"
    refuse_blanks(column, column.isna())
    if found.startswith("date"):
        return _date_kind(column.iloc[:1])  # `convert` holds the other rows to it
    if not wrapped and found != "categorical":
        escape, seen = f"If these are categories, write C({column.name}).", column.unique()
        if _share(seen, ISO_DATE) > 0.5:
            return _date_kind(column.iloc[:1])
        if _share(seen, OTHER_DATE) > 0.5:
            remedy = f"Convert it with pandas.to_datetime, giving its format. {escape}"
            refuse(column, column.notna(), "{} is in a column of dates stored as text", remedy)
        if _share(seen, NUMBER) >= 0.5:
            _refuse_text(column, escape)
            return "number"
        if len(set(map(_key, seen.tolist()))) > max(FEW_LEVELS, len(column) / 2):
            remedy = f"Leave it out, or convert it if it holds numbers or dates. {escape}"
            refuse(column, ~column.duplicated(), "{} starts a new category, like most rows", remedy)
    levels = levels_of(column)
    if not any("levels=" in code for code in wrapped):
        _refuse_lookalikes(column, levels)
    return levels


def _share(seen: Any, pattern: str) -> float:
    """Return the share of the distinct values that match a pattern, judging by a few hundred."""
    sample = set(map(_key, seen[:: 1 + len(seen) // 200]))
    return sum(bool(re.fullmatch(pattern, text)) for text in sample) / len(sample)


def convert(column: Column, kind: Kind) -> Any:
    """Return categories, or float64: a date is in days since 1970-01-01, a duration in days."""
    refuse_blanks(column, pd.isna(column.array))
    if isinstance(kind, tuple):
        return as_levels(column, kind)
    if kind != "number":
        if _date_kind(column) != kind:
            remedy = "Give times with a time zone in both, or in neither."
            refuse(column, column.notna(), "{} does not match the fit's dates", remedy)
        return _days(column)
    found = pd.api.types.infer_dtype(column)
    if found.startswith("timedelta"):
        column = pd.to_timedelta(column) / pd.Timedelta(days=1)
    elif found not in NUMBERS:
        _refuse_text(column, "If it is a date, the fit had its dates as plain numbers.")
    numbers = column.to_numpy(np.float64)
    refuse(column, np.isinf(numbers), "the value is {}", "Correct it, or drop the row.")
    return numbers


def refuse_blanks(column: Column, blank: Any) -> None:
    remedy = f"Fill the missing values, or drop their rows: .dropna(subset=[{column.name!r}])."
    refuse(column, blank, "the cell is blank", remedy)


def _refuse_text(column: Column, escape: str) -> None:
    words = pd.to_numeric(column.astype(str), errors="coerce").isna()
    text = words if words.any() else column.map(lambda value: isinstance(value, str))
    remedy = (
        "Correct the cell, or read the file with the right na_values=, decimal= and thousands=; "
        f"pandas.to_numeric converts a column. {escape}"
    )
    refuse(column, text, "{} is text, in a column of numbers", remedy)


def _days(column: Column) -> Any:
    given = column.array
    if column.dtype.kind != "M":  # pandas would read these two words off the clock
        texts = (str(value).strip() for value in column.tolist())
        given = ["" if text in ("now", "today") else text for text in texts]
    dates = pd.to_datetime(given, format="ISO8601", errors="coerce", utc=True, cache=False)
    refuse(column, dates.isna(), "{} is not a date", "Write it as year-month-day: 2024-01-31.")
    return (dates.tz_localize(None).to_numpy() - np.datetime64(0, "s")) / np.timedelta64(1, "D")


def _date_kind(column: Column) -> str:
    sample = column.array[:1] if column.dtype.kind == "M" else column.array
    zoned = np.array([bool(ZONE.search(str(value))) for value in sample.tolist()])
    if zoned.any():
        refuse(column, ~zoned, "{} has no time zone, but others do", "Give all of them one.")
    return "date with zone" if zoned.any() else "date"


def _label(value: Any) -> Any:
    """Return a level as a plain value, whatever container it came in."""
    if not isinstance(value, str) and isinstance(value, Real | np.bool_):
        return int(value) if float(value).is_integer() else float(value)  # type: ignore[arg-type]
    return " ".join(unicodedata.normalize("NFC", str(value)).split())


def _key(value: Any) -> str:
    """Levels that differ only in surrounding spaces or Unicode form are one level."""
    return unicodedata.normalize("NFKC", str(_label(value)))


def levels_of(column: Column, given: Iterable[Any] | None = None) -> Levels:
    """Return the levels that some row has, in a category's own order or else sorted."""
    refuse_blanks(column, column.isna())
    if given is not None:
        return tuple(map(_label, given))
    if isinstance(column.dtype, pd.CategoricalDtype):
        labels = list(map(_label, column.cat.remove_unused_categories().cat.categories.tolist()))
    else:
        labels = sorted(map(_label, column.unique().tolist()), key=lambda v: (type(v) is str, v))
    levels: dict[str, Any] = {}
    for label in labels:
        levels.setdefault(_key(label), label)
    return tuple(levels.values())


def _refuse_lookalikes(column: Column, levels: Levels) -> None:
    """Levels that differ in case or inner spaces may be one, or as different as Aa and AA."""
    spellings: dict[str, Any] = {}
    for level in levels:
        spelling = _key(level).casefold().replace(" ", "").strip(".,;:!?'\"。、")
        other = spellings.setdefault(spelling, level)
        if other != level:
            rarer = min((column.map(_key) == _key(v) for v in (level, other)), key=np.sum)
            fault = "{} differs from another level only in case, spaces or stops"
            remedy = (
                f"Spell {listing([other, level])} one way or, if they do differ, list every "
                f"level: C({column.name}, levels=[...])."
            )
            refuse(column, rarer, fault, remedy)


def as_levels(column: Column, levels: Levels) -> Any:
    remedy = "Merge rare levels, or leave it out."
    options.require_room(len(column), len(levels), f"levels of {column.name!r}", remedy)
    return pd.Categorical.from_codes(codes_of(column, levels), dtype=_dtype(levels))


def codes_of(column: Column, levels: Levels) -> Index:
    """Return the position of each cell among the levels."""
    codes, seen = column.array.factorize(use_na_sentinel=False)
    keys, position = list(map(_key, seen.tolist())), _positions(levels)
    found = np.array([position.get(key, -1) for key in keys], dtype=np.intp)[codes]
    if "" in keys:
        refuse_blanks(column, np.equal(keys, "")[codes])
    if found.min() < 0:
        remedy = f"Use one of {listing(levels)}, or fit again with rows that have it."
        refuse(column, found < 0, "{} is a level that the fit never saw", remedy)
    return np.asarray(found)


@lru_cache(maxsize=16)
def _positions(levels: Levels) -> dict[str, int]:
    return {_key(level): j for j, level in enumerate(levels)}


@lru_cache(maxsize=16)
def _dtype(levels: Levels) -> Any:
    # formulaic would drop a level such as __missing__, taking it for something of its own.
    return pd.CategoricalDtype([f" {v}" if str(v).startswith("__") else v for v in levels])
