"""The splits of one cross-validation, and the compressed table of each side."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, starmap
from typing import Any, TypeAlias

import numpy as np

from linreg._inputs import Data, Rows, Summed, options, selection
from linreg._numerics import Compressed, Index
from linreg._progress import progress
from linreg.model_selection import splitters
from linreg.model_selection.splitters import GroupKFold, KFold, LeaveOneOut, others

# A number of folds, an object with `split(X, y)`, or (train, test) pairs of row numbers.
CV: TypeAlias = Any
TABLE_OVERHEAD, SPARE = 100, 10_000  # in floats: what Python spends on a table, and on anything
TALL = 6  # with fewer rows per column, compressing them is quicker than adding two tables


@dataclass(frozen=True, eq=False)
class Folds:
    """The splits of one cross-validation. They never hold more than a few copies of the rows."""

    n: int
    tests: Sequence[Index]  # if they share out the rows, and each trains on all the others
    splits: Iterable[tuple[Index, Index]] = ()  # any other kind, to be read once
    seen: Sequence[Index] = ()  # the first few of their test sets

    @classmethod
    def read(cls, cv: CV, X: Data, y: Data, groups: Data, fewer: bool = False) -> "Folds":
        """Read the caller's `cv`. With `fewer`, a number of folds is cut to that of the groups."""
        n, groups = selection.count_rows(X), selection.column_named(X, groups)
        if isinstance(cv, type):
            raise TypeError(f"cv must be a splitter, such as {cv.__name__}(), not its class.")
        if isinstance(cv, str) or not (hasattr(cv, "split") or isinstance(cv, Iterable)):
            k = options.whole(cv, "cv, unless a splitter or a list of splits,", 2)
            if groups is None:
                remedy = "Pass cv=TimeSeriesSplit(), or cv=KFold()."
                splitters.warn_if_in_time_order(X, y, remedy=remedy)
            elif fewer:
                k = int(np.clip(selection.group_codes(X, groups).max() + 1, 2, k))
            cv = KFold(k) if groups is None else GroupKFold(k)
        if type(cv).__name__ == "LeaveOneOut":  # scikit-learn's would list n training sets
            cv = LeaveOneOut()
        if type(cv) in (KFold, GroupKFold, LeaveOneOut):
            return cls(n, splitters.held_out(cv, X, groups))
        if groups is not None:
            selection.count_shared_rows(X=X, groups=groups)
            if not hasattr(cv, "split"):
                raise ValueError("groups needs a splitter, but cv is a ready-made list of splits.")
        if hasattr(cv, "split"):
            cv = cv.split(X, y) if groups is None else cv.split(X, y, groups)
        return cls._from_splits(n, (_checked(split, n) for split in cv))

    @classmethod
    def _from_splits(cls, n: int, splits: Iterator[tuple[Index, Index]]) -> "Folds":
        """Keep just the test sets, for as long as the splits look like k-fold's."""
        tests: list[Index] = []
        times = np.zeros(n, dtype=np.intp)
        for train, test in splits:
            times += np.bincount(test, minlength=n)
            if times.max() > 1 or not np.array_equal(train, others(test, n)):
                every = chain(cls(n, tests).pairs(), [(train, test)], splits)
                return cls(n, (), every, seen=[*tests, test])
            tests.append(test)
        if not tests:
            raise ValueError("cv gave no splits. If it is a generator, it can be used only once.")
        return cls(n, tests) if times.all() else cls(n, (), cls(n, tests).pairs(), seen=tests)

    def pairs(self) -> Iterator[tuple[Index, Index]]:
        every = chain(((others(test, self.n), test) for test in self.tests), self.splits)
        return progress(every, "folds", len(self.tests) or None)

    def tables(self, rows: Rows) -> Iterator[tuple[Summed, Compressed]]:
        """Compress both sides of each split, without reading all the rows again for each."""
        k, width = len(self.tests), rows.features.values.shape[1] + 1
        sides: Iterator[tuple[Compressed, Compressed]]
        if rows.learns:
            sides = ((a.table, b.table) for a, b in starmap(rows.split, self.pairs()))
        elif not k or self.n < TALL * width:
            sides = ((rows.compress(train), rows.compress(test)) for train, test in self.pairs())
        elif k * (4 * width**2 + TABLE_OVERHEAD) < self.n * width + SPARE:  # all their tables fit
            tables = [rows.compress(test) for test in self.tests]
            sides = progress(_halve(tables, sum), "folds", k)
        else:
            sides = progress(_halve(self.tests, lambda t: rows.compress(np.hstack(t))), "folds", k)
        return ((Summed(train, rows.intercept, rows), test) for train, test in sides)

    def are_single(self, rows: Rows) -> bool:
        """Tell whether each fold leaves out one row of positive weight."""
        return len(self.tests) == self.n and rows.present() is None


def _halve(folds: Any, table: Callable[[Any], Any], outside: Any = 0) -> Iterator[tuple[Any, Any]]:
    """Yield each fold's training table and its own. Either half of the folds trains the other."""
    if len(folds) == 1:
        yield outside, table(folds)
    else:
        first, second = folds[: len(folds) // 2], folds[len(folds) // 2 :]
        yield from _halve(first, table, outside + table(second))
        yield from _halve(second, table, outside + table(first))


def _checked(split: Any, n: int) -> tuple[Index, Index]:
    if len(split) != 2:
        raise ValueError("Each split in cv must be a (train, test) pair: cv=[(train, test)].")
    train, test = (_row_numbers(side, n) for side in split)
    shared = np.bincount(train, minlength=n)[test] > 0
    if shared.any():
        raise ValueError(
            f"Row {test[shared.argmax()]} is in both the training and the test rows of a split, "
            "which would flatter the score. Make the two sides disjoint."
        )
    return train, test


def _row_numbers(side: Data, n: int) -> Index:
    index = np.asarray(side)
    if index.dtype == bool and index.shape == (n,):
        index = np.flatnonzero(index)
    if index.ndim != 1 or not index.size or index.dtype.kind not in "iu":
        raise ValueError("Each side of a split must be a non-empty list of row numbers.")
    if index.min() < 0 or index.max() >= n:
        raise ValueError(f"A split names a row outside 0 to {n - 1}.")
    return index.astype(np.intp, copy=False)
