"""The raw rows that a formula reads, out of any container."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from linreg._inputs import Data, Names, cells, tables
from linreg.errors import row_name

TOTAL = r"(?i)\s*((grand |sub)?totals?|sum|[合总小]\s*计|总和|汇总)\s*[:：]?\s*"
SAME_SUM = 1e-4  # a total may come from values that were rounded afterwards


@dataclass(frozen=True, eq=False)
class Frame:
    """Named arrays of one length. A pandas frame takes longer to build than a row to predict."""

    columns: dict[str, Any]
    index: Any  # the rows' labels

    @classmethod
    def read(cls, table: dict[str, Any], names: list[str]) -> "Frame":
        """Read these columns, or else any one to count the rows by."""
        tables.positions(tuple(table), tuple(names), "X")
        given = {name: table[name] for name in names or list(table)[:1]}
        raw = {name: cells.as_array(column) for name, column in given.items()}
        tables.require_same_rows(**{f"column {k!r}": (given[k], raw[k]) for k in raw})
        n, index = min(map(len, raw.values())), tables.row_labels(given)
        if not n:
            raise ValueError("X is empty: it has no rows.")
        return cls(raw, pd.RangeIndex(n) if index is None else index)

    def __getitem__(self, name: str) -> cells.Column:
        column = self.columns[name]
        return pd.Series(column, self.index, column.dtype, name, copy=False)

    def take(self, rows: Any) -> "Frame":
        columns = {name: column[rows] for name, column in self.columns.items()}
        return Frame(columns, self.index[rows])

    def convert(self, kinds: dict[str, cells.Kind]) -> "Frame":
        """Return the columns as categories or float64. Plain finite numbers need no closer look."""
        columns = {}
        for name in filter(self.columns.__contains__, kinds):
            plain = kinds[name] == "number" and self.columns[name].dtype.kind in "biuf"
            if plain and np.isfinite(numbers := np.asarray(self.columns[name], float)).all():
                columns[name] = numbers
            else:
                columns[name] = cells.convert(self[name], kinds[name])
        return Frame(columns, self.index)


def columns_of(X: Data, needs: Names | None = None) -> dict[str, Any]:
    """Return the raw columns of any container, by name."""
    tables.require_in_memory(X, "X")
    table = tables.named_table(X, needs)
    if table is not None:
        return {name: table[key] for name, key in tables.column_keys(table).items()}
    if not tables.name_of(X):
        raise TypeError("A formula needs named columns: pass a frame, or a dict of columns.")
    return {X.name: X}


def refuse_totals(table: dict[str, Any], frame: Frame) -> None:
    """Spreadsheets often end in a row of totals, which would outweigh all the others."""
    if len(frame.index) <= 2:
        return
    sums = []
    for values in (column for column in frame.columns.values() if column.dtype == float):
        gaps = np.abs(values - values.sum() / 2)
        row = int(gaps.argmin())
        value = values[row]
        # A doubling series also ends in about the sum of the rest.
        if gaps[row] < SAME_SUM * abs(value) and np.isin(values, [value, value / 2]).sum() == 1:
            sums.append(row)
    for row in {0, len(frame.index) - 1, *sums}:
        adds_up = sums.count(row) > 1 and len(frame.index) > 4
        if adds_up or any(_says_total(column, row) for column in table.values()):
            raise ValueError(
                f"{row_name(frame.index, row, 'Row')} looks like the total of the other rows, not "
                "an observation. Drop it, as .iloc[:-1] does for the last row."
            )


def _says_total(column: Any, row: int) -> bool:
    label = getattr(column, "iloc", column)[row]
    return bool(re.fullmatch(TOTAL, str(label))) and list(column).count(label) == 1
