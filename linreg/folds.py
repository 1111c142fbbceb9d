"""Ways to split rows into training and test sets, and the compressed table of each side."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np

from linreg import _options
from linreg._inputs import Data, require_same_rows
from linreg.compression import Rows
from linreg.solvers.arrays import Index, gather
from linreg.solvers.compress import Compressed

# A number of folds, an object with `split(X, y)`, or (train, test) pairs of row numbers.
Splitter: TypeAlias = Any


@dataclass(frozen=True)
class KFold:
    r"""Cut the rows into $k$ folds, and hold out each in turn.

    Each fold has $\lfloor n/k \rfloor$ or $\lceil n/k \rceil$ rows. They are shuffled by default,
    because files are often sorted. Rows in time order, or in groups, need a splitter that knows
    it, such as scikit-learn's `TimeSeriesSplit` or `GroupKFold`.

    Parameters
    ----------
    n_splits : int
        From 2 to the number of rows.
    shuffle : bool
    random_state : int or None
        The seed of the shuffle. None gives new folds each time.

    Examples
    --------
    >>> for train, test in KFold(2, shuffle=False).split([10, 20, 30, 40, 50]):
    ...     print(train, test)
    [3 4] [0 1 2]
    [0 1 2] [3 4]
    """

    n_splits: int = 5
    shuffle: bool = True
    random_state: int | None = 0

    def __post_init__(self) -> None:
        _options.whole(self.n_splits, "The number of folds", 2)
        _options.flag(self.shuffle, "shuffle")
        _options.seed(self.random_state)

    def split(self, X: Data, y: Data = None, groups: Data = None) -> Iterator[tuple[Index, Index]]:
        """Yield the row numbers of each training set and its test set.

        Examples
        --------
        >>> [len(test) for train, test in KFold(3).split(range(10))]
        [4, 3, 3]
        """
        if groups is not None:
            raise ValueError("KFold does not keep groups together: use scikit-learn's GroupKFold.")
        n = _count(X)
        return ((_others(test, n), test) for test in self._tests(n))

    def get_n_splits(self, X: Data = None, y: Data = None, groups: Data = None) -> int:
        """Return $k$.

        Examples
        --------
        >>> KFold().get_n_splits()
        5
        """
        return self.n_splits

    def _tests(self, n: int) -> list[Index]:
        if self.n_splits > n:
            raise ValueError(f"Cannot cut {n} row(s) into {self.n_splits} folds. Use fewer folds.")
        order = _order(n, self.shuffle, self.random_state)
        return [np.sort(test) for test in np.array_split(order, self.n_splits)]


def train_test_split(
    *arrays: Data, test_size: float = 0.25, shuffle: bool = True, random_state: int | None = 0
) -> list[Data]:
    r"""Hold out some rows for testing, the same ones from each array.

    The error on rows that the fit never saw is an unbiased estimate of the error on new ones.

    Parameters
    ----------
    *arrays
        Lists, arrays, frames or series with $n$ rows each. Frames stay frames.
    test_size : float or int
        A share $s$ between 0 and 1, for $\lceil sn \rceil$ rows, or a number of rows.
    shuffle : bool
        If False, the last rows are held out.
    random_state : int or None

    Returns
    -------
    list
        The training part and then the test part of each array.

    Examples
    --------
    >>> train_test_split([1, 2, 3, 4], [10, 20, 30, 40], shuffle=False)
    [[1, 2, 3], [4], [10, 20, 30], [40]]
    """
    if not arrays:
        raise ValueError("Pass at least one array to split.")
    require_same_rows(**{f"array {k + 1}": (a, range(_count(a))) for k, a in enumerate(arrays)})
    n = _count(arrays[0])
    if isinstance(test_size, Integral):
        held = _options.whole(test_size, "test_size", 1)
    else:  # rounded, since 0.07 * 100 is 7.000000000000001
        held = math.ceil(round(n * _options.number(test_size, "test_size", 0, 1, above=True), 6))
    if not 0 < held < n:
        raise ValueError(f"test_size={test_size} leaves one side of {n} row(s) empty.")
    order = _order(n, _options.flag(shuffle, "shuffle"), _options.seed(random_state))
    sides = (order[held:], order[:held]) if shuffle else (order[:-held], order[-held:])
    return [take_rows(array, side) for array in arrays for side in sides]


def take_rows(data: Data, index: Index) -> Data:
    """Select rows by position, keeping the kind of container."""
    if isinstance(data, dict):
        return {name: take_rows(column, index) for name, column in data.items()}
    if isinstance(data, list | tuple | range):
        return [data[i] for i in index]
    if type(data) is np.ndarray:
        return gather(data, index)
    return data.iloc[index] if hasattr(data, "iloc") else _array_like(data)[index]


@dataclass(frozen=True, eq=False)
class Folds:
    """The splits of one cross-validation."""

    n: int
    tests: list[Index]
    trains: list[Index] | None  # None if each is simply all the other rows

    @classmethod
    def read(cls, cv: Splitter, X: Data, y: Data, groups: Data = None) -> "Folds":
        n = _count(X)
        if isinstance(cv, str) or not (hasattr(cv, "split") or isinstance(cv, Iterable)):
            cv = KFold(_options.whole(cv, "cv, unless a splitter or a list of splits,", 2))
        if type(cv) is KFold and groups is None:
            return cls(n, cv._tests(n), None)
        if isinstance(cv, type):
            raise TypeError(f"cv must be a splitter, such as {cv.__name__}(), not its class.")
        if groups is not None:
            require_same_rows(X=(X, range(n)), groups=(groups, groups))
            if not hasattr(cv, "split"):
                raise ValueError("groups needs a splitter, but cv is a ready-made list of splits.")
        if hasattr(cv, "split"):
            cv = cv.split(X, y) if groups is None else cv.split(X, y, groups)
        splits = list(cv)
        if any(len(split) != 2 for split in splits):
            raise ValueError("Each split in cv must be a (train, test) pair: cv=[(train, test)].")
        pairs = [(_row_numbers(train, n), _row_numbers(test, n)) for train, test in splits]
        if not pairs:
            raise ValueError("cv gave no splits. If it is a generator, it can be used only once.")
        folds = cls(n, [test for _, test in pairs], [train for train, _ in pairs])
        rest = all(_each_once(np.concatenate(pair), n) for pair in pairs)
        return cls(n, folds.tests, None) if rest and folds.is_partition() else folds

    def is_partition(self) -> bool:
        """Tell whether every row is tested exactly once."""
        return _each_once(np.concatenate(self.tests), self.n)

    def pairs(self) -> Iterator[tuple[Index, Index]]:
        trains = self.trains or (_others(test, self.n) for test in self.tests)
        return zip(trains, self.tests, strict=True)

    def tables(self, rows: Rows) -> list[tuple[Compressed, Compressed]]:
        """Compress both sides of each split; for k-fold, in one pass over the rows."""
        tests = [rows.compress(test) for test in self.tests]
        if self.trains:
            return list(zip(map(rows.compress, self.trains), tests, strict=True))
        before = list(accumulate(tests[:-1]))
        after = list(accumulate(tests[:0:-1]))[::-1]
        trains = [
            after[0],
            *(a + b for a, b in zip(before[:-1], after[1:], strict=True)),
            before[-1],
        ]
        return list(zip(trains, tests, strict=True))


def _array_like(data: Data) -> Data:
    array = data if hasattr(data, "shape") else np.asarray(data)
    if not array.shape:
        raise TypeError(
            f"Expected rows of data, not {data!r}. Pass options by name: test_size=0.2."
        )
    return array


def _count(data: Data) -> int:
    data = next(iter(data.values()), []) if isinstance(data, dict) else data
    return len(data) if isinstance(data, list | tuple | range) else int(_array_like(data).shape[0])


def _order(n: int, shuffle: bool, seed: int | None) -> Index:
    # The legacy generator's numbers are frozen, and give the same folds as scikit-learn's.
    order = np.random.RandomState(seed).permutation(n) if shuffle else np.arange(n)
    return order.astype(np.intp, copy=False)


def _others(test: Index, n: int) -> Index:
    return np.delete(np.arange(n), test)


def _each_once(index: Index, n: int) -> bool:
    return len(index) == n and bool(np.bincount(index, minlength=n).all())


def _row_numbers(side: Data, n: int) -> Index:
    index = np.asarray(side)
    if index.dtype == bool and index.shape == (n,):
        index = np.flatnonzero(index)
    if index.ndim != 1 or not index.size or index.dtype.kind not in "iu":
        raise ValueError("Each side of a split must be a non-empty list of row numbers.")
    if index.min() < 0 or index.max() >= n:
        raise ValueError(f"A split names a row outside 0 to {n - 1}.")
    return index.astype(np.intp, copy=False)
