"""Ways to split rows into training and test sets."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np

from linreg._inputs import Data, options, selection
from linreg._numerics import Index
from linreg._storage import stored
from linreg.errors import ValidationWarning, warn

Tests: TypeAlias = Any  # a list of arrays of row numbers or, for folds of one row, an n × 1 array


class Splitter:
    """What the splitters share. Each lists its test sets, and says what trains for one."""

    n_splits: int

    def split(self, X: Data, y: Data = None, groups: Data = None) -> Iterator[tuple[Index, Index]]:
        """Yield the row numbers of each training set and its test set.

        Parameters
        ----------
        X : array-like
            The rows to split.
        y : array-like, optional
            Ignored. scikit-learn passes it.
        groups : array-like or str, optional
            For `GroupKFold`, each row's group, or the name of that column.

        Examples
        --------
        >>> import linreg
        >>> [len(test) for train, test in linreg.KFold(3).split(range(10))]
        [4, 3, 3]
        """
        n = selection.count_rows(X)
        return ((self._train(test, n), test) for test in held_out(self, X, groups))

    def get_n_splits(self, X: Data = None, y: Data = None, groups: Data = None) -> int:
        """Return the number of splits.

        Parameters
        ----------
        X : array-like, optional
            The rows to split, which `LeaveOneOut` has to count.
        y : array-like, optional
            Ignored.
        groups : array-like, optional
            Ignored.

        Examples
        --------
        >>> import linreg
        >>> linreg.KFold().get_n_splits()
        5
        """
        return self.n_splits if hasattr(self, "n_splits") else selection.count_rows(X)

    def _tests(self, X: Data, groups: Data) -> Tests:
        raise NotImplementedError

    def _train(self, test: Index, n: int) -> Index:
        return others(test, n)


@stored
@dataclass(frozen=True)
class KFold(Splitter):
    r"""Cut the rows into $k$ folds, and hold out each in turn.

    Each fold has $\lfloor n/k \rfloor$ or $\lceil n/k \rceil$ rows, so every row is tested once,
    by a fit to the share $1 - 1/k$ of the rows. They are shuffled by default, because files are
    often sorted. Rows in time order need [`TimeSeriesSplit`][linreg.TimeSeriesSplit], and rows in
    groups need [`GroupKFold`][linreg.GroupKFold]. The course explains this in chapter 7.

    Parameters
    ----------
    n_splits : int
        $k$, from 2 to the number of rows.
    shuffle : bool
        If False, each fold is a run of neighbouring rows.
    random_state : int or None
        The seed of the shuffle. None gives new folds each time.

    Examples
    --------
    >>> import linreg
    >>> for train, test in linreg.KFold(2, shuffle=False).split([10, 20, 30, 40, 50]):
    ...     print(train, test)
    [3 4] [0 1 2]
    [0 1 2] [3 4]
    """

    n_splits: int = 5
    shuffle: bool = True
    random_state: int | None = 0

    def __post_init__(self) -> None:
        options.whole(self.n_splits, "The number of folds", 2)
        options.flag(self.shuffle, "shuffle")
        options.seed(self.random_state)

    def _tests(self, X: Data, groups: Data) -> Tests:
        n = selection.count_rows(X)
        if self.n_splits > n:
            raise ValueError(f"Cannot cut {n} row(s) into {self.n_splits} folds. Use fewer folds.")
        order = _order(n, self.shuffle, self.random_state)
        if self.n_splits == n:
            return order[:, None]
        return [np.sort(test) for test in np.array_split(order, self.n_splits)]


@stored
@dataclass(frozen=True)
class LeaveOneOut(Splitter):
    r"""Hold out each of the $n$ rows in turn.

    Each fit has all but one row, and nothing is left to chance. For least squares and ridge, a
    row with residual $e_i$ and leverage $h_i$ has the held-out residual

    $$
    \frac{e_i}{1 - h_i} ,
    $$

    so one fit gives them all. Score with `"mse"`: one row has no $R^2$, and its RMSE is its
    absolute error. The course explains this in chapter 7.

    Examples
    --------
    >>> import linreg
    >>> [(train.tolist(), test.tolist()) for train, test in linreg.LeaveOneOut().split(range(3))]
    [([1, 2], [0]), ([0, 2], [1]), ([0, 1], [2])]
    """

    def _tests(self, X: Data, groups: Data) -> Tests:
        return held_out(KFold(max(selection.count_rows(X), 2), shuffle=False), X)


@stored
@dataclass(frozen=True)
class GroupKFold(Splitter):
    r"""Cut the rows into $k$ folds, keeping each group whole.

    Rows of one person, school or shop resemble each other. If a group is on both sides of a split,
    the score measures how well the model knows that group, not how it does on a new one. The
    groups are dealt out largest first, each to the fold with the fewest rows so far, which brings
    every fold close to $n/k$. The course explains this in chapter 19.

    Parameters
    ----------
    n_splits : int
        $k$, from 2 to the number of groups.

    Examples
    --------
    >>> import linreg
    >>> [test for train, test in linreg.GroupKFold(2).split(range(5), groups=list("aaabc"))]
    [array([0, 1, 2]), array([3, 4])]
    """

    n_splits: int = 5

    def __post_init__(self) -> None:
        options.whole(self.n_splits, "The number of folds", 2)

    def _tests(self, X: Data, groups: Data) -> Tests:
        if groups is None:
            raise ValueError("GroupKFold needs groups=, with each row's group.")
        codes = selection.group_codes(X, groups)
        sizes = np.bincount(codes)
        if self.n_splits > len(sizes):
            raise ValueError(f"Cannot cut {len(sizes)} group(s) into {self.n_splits} folds.")
        rows, fold_of = [0] * self.n_splits, np.empty(len(sizes), dtype=np.intp)
        for group in np.argsort(sizes, kind="stable")[::-1].tolist():
            fold_of[group] = rows.index(min(rows))
            rows[fold_of[group]] += int(sizes[group])
        return np.split(np.argsort(fold_of[codes], kind="stable"), np.cumsum(rows[:-1]))


@stored
@dataclass(frozen=True)
class TimeSeriesSplit(Splitter):
    r"""Train on the past and test on what comes next, $k$ times, moving forward.

    A shuffled fold lets a model fill in a day from the days on either side, which no forecast can
    do. Here the last $km$ rows are cut into $k$ test sets of $m$ rows, and each is predicted from
    earlier rows alone. The rows must be in time order. The course explains this in chapter 19.

    Parameters
    ----------
    n_splits : int
        $k$.
    max_train_size : int, optional
        Train on at most this many of the latest rows.
    test_size : int, optional
        $m$. By default $\lfloor n / (k + 1) \rfloor$.
    gap : int
        The number of rows to leave out just before each test set.

    Examples
    --------
    >>> import linreg
    >>> for train, test in linreg.TimeSeriesSplit(2).split(range(6)):
    ...     print(train, test)
    [0 1] [2 3]
    [0 1 2 3] [4 5]
    """

    n_splits: int = 5
    max_train_size: int | None = None
    test_size: int | None = None
    gap: int = 0

    def __post_init__(self) -> None:
        for name, low in {"n_splits": 2, "max_train_size": 1, "test_size": 1, "gap": 0}.items():
            if getattr(self, name) is not None:
                options.whole(getattr(self, name), name, low)

    def _tests(self, X: Data, groups: Data) -> Tests:
        selection.require_time_order(X)
        n = selection.count_rows(X)
        size = self.test_size or n // (self.n_splits + 1)
        first = n - self.n_splits * size
        if not size or first <= self.gap:
            raise ValueError(f"{n} row(s) are too few for {self}: nothing is left to train on.")
        return np.split(np.arange(first, n), self.n_splits)

    def _train(self, test: Index, n: int) -> Index:
        end = test[0] - self.gap
        return np.arange(max(end - (self.max_train_size or n), 0), end)


def train_test_split(
    *arrays: Data,
    test_size: float = 0.25,
    shuffle: bool | None = None,
    random_state: int | None = 0,
) -> list[Data]:
    r"""Hold out some rows for testing, the same ones from each array.

    A fit leans towards the noise of its own rows, so its error on them is too low. Its error on
    rows that it never saw is an unbiased estimate of its error on new ones. With $m$ test rows
    and normal errors, their RMSE is uncertain by the share $1/\sqrt{2m}$. The course explains
    this in chapter 7.

    Parameters
    ----------
    *arrays : array-like
        Lists, arrays, frames or series with $n$ rows each. Frames stay frames.
    test_size : float or int
        A share $s$ between 0 and 1, for $\lceil sn \rceil$ rows, or a number of rows.
    shuffle : bool, optional
        If False, the last rows are held out. By default the rows are shuffled, with a warning if
        their index shows them to be in time order.
    random_state : int or None
        The seed of the shuffle.

    Returns
    -------
    list
        The training part and then the test part of each array.

    Examples
    --------
    >>> import linreg
    >>> linreg.train_test_split([1, 2, 3, 4], [10, 20, 30, 40], shuffle=False)
    [[1, 2, 3], [4], [10, 20, 30], [40]]
    """
    if not arrays:
        raise ValueError("Pass at least one array to split.")
    n = selection.count_shared_rows(**{f"array {k}": array for k, array in enumerate(arrays, 1)})
    if isinstance(test_size, Integral):
        held = options.whole(test_size, "test_size", 1)
    else:  # rounded, since 0.07 * 100 is 7.000000000000001
        held = math.ceil(round(n * options.number(test_size, "test_size", 0, 1, ends="()"), 6))
    if not 0 < held < n:
        raise ValueError(f"test_size={test_size} leaves one side of {n} row(s) empty.")
    if shuffle is None:
        warn_if_in_time_order(*arrays, remedy="Pass shuffle=False, or shuffle=True if you mean it.")
    shuffle = shuffle is None or options.flag(shuffle, "shuffle")
    order = _order(n, shuffle, options.seed(random_state))
    sides = (order[held:], order[:held]) if shuffle else (order[:-held], order[-held:])
    return [selection.take_rows(array, side) for array in arrays for side in sides]


def warn_if_in_time_order(*data: Data, remedy: str) -> None:
    for index in map(selection.time_index, data):
        if index is not None and (index.is_monotonic_increasing or index.is_monotonic_decreasing):
            message = "The rows are in time order, so shuffling lets the model see the future"
            return warn(f"{message} and flatters its score. {remedy}", ValidationWarning)


def held_out(splitter: Splitter, X: Data, groups: Data = None) -> Tests:
    """Return the row numbers of each test set alone."""
    if groups is not None and not isinstance(splitter, GroupKFold):
        raise ValueError(f"{type(splitter).__name__} does not keep groups whole: use GroupKFold.")
    return splitter._tests(X, groups)


def others(test: Index | int, n: int) -> Index:
    return np.delete(np.arange(n), test)


def _order(n: int, shuffle: bool, seed: int | None) -> Index:
    # The legacy generator's numbers are frozen, and give the same folds as scikit-learn's.
    order = np.random.RandomState(seed).permutation(n) if shuffle else np.arange(n)
    return order.astype(np.intp, copy=False)
