"""Steer descent: measure the curvature, choose the rate, record the run and know when to stop."""

from dataclasses import replace
from itertools import islice

import numpy as np

from linreg._numerics.factor import factor_rows
from linreg._numerics.floats import EPS, LARGEST, SMALLEST, Index, norms, power_of_two
from linreg._numerics.problem import Line, Problem
from linreg._progress import progress
from linreg.solvers import Array
from linreg.solvers.descent import gradient_descent

PATH_ROWS, PATH_ENTRIES = 10_000, 2_000_000  # the most of a run's path that is kept
LEAST_SPREAD = 1e-8  # of the target's size: a smaller spread could not be matched to many digits
GRADIENT_ROUNDING = 1e-13  # the relative error of a gradient, with a wide margin
TIGHTEST, LOOSEST = 1e-12, 1e-7  # the automatic tolerance lies between these
ASTRONOMICAL = 1e200  # a loss whose next step may overflow
BLOWN_UP = 100  # a loss this many times the starting one is no passing bump


class Bowl:
    r"""The loss as descent sees it: a small table over the parameters (intercept, slopes).

    The target is measured from its mean, in a power of two near its spread. That moves the start
    away from zero and changes no step, but it keeps far-off and huge targets accurate.
    """

    def __init__(self, problem: Problem, standardize: bool) -> None:
        self.problem, self.standardize = problem, standardize
        self.mean = problem.shift + problem.remainder
        p, root_weight = len(problem.lengths), problem.weight**0.5
        self.scale = problem.sd if standardize else np.ones(p)
        size = problem.total / root_weight or abs(float(self.mean[-1])) or 1.0
        # Accuracy is judged against the target's SD, as far as rounding at its size allows.
        self.spread = max(problem.table.target_sd, LEAST_SPREAD * size)
        self.rounding = GRADIENT_ROUNDING * size / self.spread
        self.unit = float(power_of_two(self.spread))
        self.start = np.append(-self.mean[-1] / self.unit, np.zeros(p))
        self.floor = 0.5 * (problem.unexplained / root_weight / self.unit) ** 2  # the least loss

        X = np.column_stack([np.zeros(problem.rank), problem.X / self.scale / root_weight])
        y = problem.y / root_weight / self.unit
        if problem.fit_intercept:  # one more row holds the error at the mean
            X = np.vstack([np.append(1.0, np.zeros(p) if standardize else self.mean[:-1]), X])
            y = np.append(0.0, y)
        elif not problem.rank:  # all features are zero, and any rate will do
            X, y = np.eye(1, p + 1), np.zeros(1)
        self.X, self.y = X * len(X) ** 0.5, y * len(X) ** 0.5  # `gradient` divides by the rows
        self.widest = float(norms(X).max())

        # The SVD gives the axes of the bowl, and the curvature along each.
        narrow = factor_rows(X)[0].T if p > 2 * len(X) else X
        U, singular, _ = np.linalg.svd(narrow, full_matrices=False)
        if not SMALLEST < singular[0] < LARGEST:
            raise ValueError("The features are too large or too small: use standardize=True.")
        singular = np.maximum(singular, EPS * singular[0])
        self.axes = (U / singular).T / len(X) ** 0.5
        self.curvatures = singular**2
        self.steepest, self.flattest = float(self.curvatures[0]), float(self.curvatures[-1])

    def losses(self, W: Array) -> Array:
        """Return the loss for each row of parameters, in units of `unit` squared."""
        errors = W @ self.X.T - self.y
        return np.asarray(0.5 * np.einsum("ij,ij->i", errors, errors) / len(self.y) + self.floor)

    def gaps(self, W: Array) -> Array:
        """Return how far each row of parameters is from the minimum along each axis of the bowl.

        That is the gradient divided by the curvature.
        """
        return np.asarray((W @ self.X.T - self.y) @ self.axes.T)

    def distances(self, gaps: Array) -> Array:
        """Return the length of each row of gaps, in standardised units."""
        return np.asarray(norms(gaps.T) * self.widest * self.unit / self.spread)

    def original_units(self, W: Array) -> tuple[Array, Array]:
        """Return the slopes and the intercept for each row of parameters."""
        coef = W[:, 1:] * self.unit / self.scale
        level = W[:, 0] * self.unit + self.mean[-1]
        return coef, (level - coef @ self.mean[:-1] if self.standardize else level)

    def line(self, w: Array) -> Line:
        (coef,), (intercept,) = self.original_units(w[None])
        best = self.problem.line(coef)
        lift = float(w[0] * self.unit if self.standardize else intercept - best.intercept)
        return replace(best, intercept=float(intercept), height=best.height + lift, lift=lift)


class Record:
    """Every loss of a run, and its parameters, thinned evenly once they pass the size limit."""

    def __init__(self, bowl: Bowl) -> None:
        self.bowl, self.last = bowl, bowl.start
        self.steps, self.overflowed = 0, False
        self.losses = [bowl.losses(bowl.start[None])]
        self.kept, self.stride = [bowl.start], 1
        self.capacity = max(2, min(PATH_ROWS, PATH_ENTRIES // len(bowl.start)))

    def add(self, W: Array) -> bool:
        """Append steps up to the first whose loss is astronomical. Return whether all were."""
        losses = self.bowl.losses(W)
        sane = np.logical_and.accumulate(losses < ASTRONOMICAL)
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
        return self.overflowed or bool(self.losses[-1][-1] > BLOWN_UP * self.losses[0][0])

    def history(self) -> tuple[Array, Array, Array, Index]:
        """Return the losses, slopes, intercepts and kept steps, in original units."""
        steps = np.append(np.arange(0, self.steps, self.stride), self.steps)
        with np.errstate(over="ignore"):
            losses = np.concatenate(self.losses) * self.bowl.unit * self.bowl.unit
            path = self.bowl.original_units(np.array([*self.kept, self.last][: len(steps)]))
        return losses, *path, steps


def best_momentum(bowl: Bowl) -> float:
    r"""Return $(1 - \sqrt{\mu/L})^2$, which at rate $1/L$ just avoids swinging past the minimum."""
    return float((1 - (bowl.flattest / bowl.steepest) ** 0.5) ** 2)


def reachable_tol(bowl: Bowl) -> float:
    """Return the tightest tolerance that rounding in the gradient is sure to allow."""
    return min(max(TIGHTEST, bowl.rounding * bowl.steepest / bowl.flattest), LOOSEST)


def distance_after(bowl: Bowl, steps: int) -> float:
    r"""Foresee how far from the minimum the automatic rate and momentum will be after some steps.

    Along the flattest axis, the gap shrinks as $(1 + x) e^{-x}$, with $x = t \sqrt{\mu/L}$.
    """
    x = steps * (bowl.flattest / bowl.steepest) ** 0.5
    return float(bowl.distances(bowl.gaps(bowl.start[None])[:, -1:])[0] * (1 + x) * np.exp(-x))


def run_full_batch(bowl: Bowl, rate: float, momentum: float, steps: int, tol: float) -> Record:
    """Descend until within `tol` of the minimum, or for `steps` steps."""
    record = Record(bowl)
    walk = progress(gradient_descent(bowl.X, bowl.y, bowl.start, rate, momentum), "steps")
    with np.errstate(all="ignore"):
        while record.steps < steps:  # judging a stretch at once is cheaper than step by step
            stretch = min(steps - record.steps, 4 + record.steps // 2, 256)
            W = np.array(list(islice(walk, stretch)))
            arrived = np.flatnonzero(bowl.distances(bowl.gaps(W)) < tol)
            if not record.add(W[: arrived[0] + 1] if len(arrived) else W) or len(arrived):
                break
    return record
