"""Steer descent: measure the curvature, choose the rate, record the run and know when to stop."""

from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from linreg.solvers.arrays import EPS, LARGEST, SMALLEST, Array, Index, norms, power_of_two
from linreg.solvers.descent import gradient_descent, mini_batch_epoch
from linreg.solvers.factor import factor_rows
from linreg.solvers.problem import Line, Problem

PATH_ROWS, PATH_ENTRIES = 10_000, 2_000_000


class Bowl:
    r"""The loss as descent sees it: a small table over the parameters (intercept, slopes).

    The target is measured from its mean, in a power of two near its spread. That moves the start
    away from zero and changes no step, but it keeps far-off and huge targets accurate.
    """

    def __init__(self, problem: Problem, standardize: bool, y_sd: float) -> None:
        self.problem, p = problem, len(problem.lengths)
        mean, root_weight = problem.shift + problem.remainder, problem.weight**0.5
        self.standardize, self.y_mean = standardize, float(mean[-1])
        self.scale = problem.sd if standardize else np.ones(p)
        size = problem.total / root_weight or abs(self.y_mean) or 1.0
        # Accuracy is judged against the target's SD, as far as rounding at its size allows.
        self.spread = max(y_sd, 1e-8 * size)
        self.rounding = 1e-13 * size / self.spread
        self.unit = float(power_of_two(self.spread))

        X = np.column_stack([np.zeros(problem.rank), problem.X / self.scale / root_weight])
        y = problem.y / root_weight / self.unit
        if problem.fit_intercept:  # one more row holds the error at the mean
            X = np.vstack([np.append(1.0, np.zeros(p) if standardize else mean[:-1]), X])
            y = np.append(0.0, y)
        elif not problem.rank:  # all features are zero, and any rate will do
            X, y = np.eye(1, p + 1), np.zeros(1)
        self.widest = float(norms(X).max())
        U, singular, _ = np.linalg.svd(
            factor_rows(X)[0].T if p > 2 * len(X) else X, full_matrices=False
        )
        if not SMALLEST < singular[0] < LARGEST:
            raise ValueError("The features are too large or too small: use standardize=True.")
        singular = np.maximum(singular, EPS * singular[0])
        self.steepest, self.flattest = float(singular[0]) ** 2, float(singular[-1]) ** 2
        self.axes = (U / singular).T / len(X) ** 0.5
        self.X, self.y = X * len(X) ** 0.5, y * len(X) ** 0.5  # `gradient` divides by the rows
        self.floor = 0.5 * (problem.unexplained / root_weight / self.unit) ** 2
        self.start = np.append(-self.y_mean / self.unit, np.zeros(p))

    def losses(self, W: Array) -> Array:
        """Return the loss for each row of parameters, in units of `unit` squared."""
        errors = W @ self.X.T - self.y
        return np.asarray(0.5 * np.einsum("ij,ij->i", errors, errors) / len(self.y) + self.floor)

    def distances(self, W: Array) -> Array:
        """Return each row's distance from the minimum, in standardised units.

        Along each axis of the bowl, that is the gradient divided by the curvature.
        """
        remaining = norms(self.axes @ (self.X @ W.T - self.y[:, None]))
        return np.asarray(remaining * self.widest * self.unit / self.spread)

    def rows(self, X: Array, y: Array, weights: Array | None) -> tuple[Array, Array]:
        """Return the original rows in the same coordinates, for mini-batches."""
        problem = self.problem
        features = np.empty((len(X), X.shape[1] + 1))
        features[:, 0] = problem.fit_intercept
        features[:, 1:] = problem.centre(X) if self.standardize else X
        if self.standardize:
            features *= np.append(1.0, (problem.lengths > 0) / self.scale)
        target = problem.centre_target(y) / self.unit
        if weights is not None:
            root = np.sqrt(weights / weights.mean())
            features *= root[:, None]
            target *= root
        return features, target

    def original_units(self, W: Array) -> tuple[Array, Array]:
        """Return the slopes and the intercept for each row of parameters."""
        coef = W[:, 1:] * self.unit / self.scale
        level = W[:, 0] * self.unit + self.y_mean
        mean = (self.problem.shift + self.problem.remainder)[:-1]
        return coef, level - coef @ mean if self.standardize else level

    def line(self, w: Array) -> Line:
        (coef,), (intercept,) = self.original_units(w[None])
        best = self.problem.line(coef)
        lift = float(w[0] * self.unit if self.standardize else intercept - best.intercept)
        return Line(coef, float(intercept), best.origin, best.height + lift, lift)


class Record:
    """Every loss of a run, and its parameters, thinned evenly once they pass the size limit."""

    def __init__(self, bowl: Bowl) -> None:
        self.bowl, self.last, self.overflowed = bowl, bowl.start, False
        self.losses = [bowl.losses(bowl.start[None])]
        self.kept, self.steps, self.stride = [bowl.start], 0, 1
        self.capacity = max(2, min(PATH_ROWS, PATH_ENTRIES // len(bowl.start)))

    def add(self, W: Array) -> bool:
        """Append steps up to the first whose loss is astronomical. Return whether all were."""
        losses = self.bowl.losses(W)
        sane = np.logical_and.accumulate(losses < 1e200)
        W = W[sane]
        self.losses.append(losses[sane])
        self.kept.extend(W[-(self.steps + 1) % self.stride :: self.stride].copy())
        self.steps += len(W)
        self.last = W[-1] if len(W) else self.last
        while len(self.kept) > self.capacity + 1:
            self.kept, self.stride = self.kept[::2], 2 * self.stride
        self.overflowed = not sane.all()
        return not self.overflowed

    def blew_up(self) -> bool:
        """Tell whether the run ended far above where it began."""
        return self.overflowed or bool(self.bowl.losses(self.last[None]) > 100 * self.losses[0])

    def history(self) -> tuple[Array, Array, Array, Index]:
        """Return the losses, slopes, intercepts and kept steps, in original units."""
        steps = np.unique(np.append(np.arange(0, self.steps + 1, self.stride), self.steps))
        with np.errstate(over="ignore"):
            losses = np.concatenate(self.losses) * self.bowl.unit * self.bowl.unit
            path = self.bowl.original_units(np.array([*self.kept, self.last][: len(steps)]))
        return losses, *path, steps


def best_momentum(bowl: Bowl) -> float:
    r"""Return $(1 - \sqrt{\mu/L})^2$, which at rate $1/L$ just avoids swinging past the minimum."""
    return float((1 - (bowl.flattest / bowl.steepest) ** 0.5) ** 2)


def reachable_tol(bowl: Bowl) -> float:
    """Return the tightest tolerance that rounding in the gradient is sure to allow."""
    return min(max(1e-12, bowl.rounding * bowl.steepest / bowl.flattest), 1e-7)


def run_full_batch(bowl: Bowl, rate: float, momentum: float, steps: int, tol: float) -> Record:
    """Descend until within `tol` of the minimum, or for `steps` steps."""
    record = Record(bowl)
    walk = gradient_descent(bowl.X, bowl.y, bowl.start, rate, momentum)
    with np.errstate(all="ignore"):
        while record.steps < steps:  # judging a stretch at once is cheaper than step by step
            stretch = min(steps - record.steps, 4 + record.steps // 2, 256)
            W = np.array(list(islice(walk, stretch)))
            arrived = np.flatnonzero(bowl.distances(W) < tol)
            if not record.add(W[: arrived[0] + 1] if len(arrived) else W) or len(arrived):
                break
    return record


def safe_batch_rate(bowl: Bowl, X: Array, batch_size: int) -> float:
    r"""Return $1 / (L + \max_i \|x_i\|^2 / |B|)$: a batch can be steeper than the whole."""
    return 1 / (bowl.steepest + float(np.einsum("ij,ij->i", X, X).max()) / batch_size)


def decaying_rates(rate: float, batches: int, epochs: int | None) -> Iterator[Array]:
    """Yield each epoch's rates, falling linearly to zero over `epochs` epochs.

    With no limit, start again each time for twice as long, since nobody knows the length needed.
    """
    for length in [epochs] if epochs else (2**k * -(-100 // batches) for k in count()):
        for epoch in range(length):
            yield rate * (1 - (epoch + np.arange(batches) / batches) / length)


def run_mini_batches(
    bowl: Bowl, X: Array, y: Array, rates: Iterator[Array], batch_size: int, seed: int | None
) -> Record:
    """Run an epoch for each set of rates, until the loss is within 0.1% of the least."""
    record, rng = Record(bowl), np.random.default_rng(seed)
    with np.errstate(all="ignore"):
        for epoch_rates in rates:
            w = mini_batch_epoch(X, y, record.last, epoch_rates.tolist(), batch_size, rng)
            if not record.add(w[None]) or near_least_loss(bowl, w, 0.001):
                break
    return record


def near_least_loss(bowl: Bowl, w: Array, share: float) -> bool:
    """Tell whether the loss is within `share` of the least, or next to nothing for exact data."""
    return bool(bowl.losses(w[None])[0] - bowl.floor <= share * max(bowl.floor, 1e-10))
