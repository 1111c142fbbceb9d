"""The lasso's route for hundreds of active columns, where the path would bend too often."""

from collections.abc import Callable

import numpy as np

from linreg._numerics.floats import Index, nonzero
from linreg._progress import progress
from linreg.solvers import Array
from linreg.solvers.lasso import ROUNDING

Product = Callable[[Array], Array]  # multiplies rows of slopes by the Gram matrix

ROUNDS = 10  # five is usual
NEARLY = 0.8  # a column this close to offending may well do so once others have moved
LEAST_GAIN, MOST_GAIN = 0.05, 1e-6  # what a round leaves of the error; float32 can do no better


def by_descent(
    exact: Product, rough: Callable[[Index], Product], target: Array, charges: Array, steps: int
) -> Array | None:
    """Return the slopes for each row of charges, or None if that looks like taking over `steps`.

    Take a gradient step, then pull each slope towards zero by its charge. The next learning rate
    is one over the curvature that this step met (Barzilai and Borwein).

    Each round starts from the `exact` gradient, and doubles the digits that are right. It steps
    with `rough(columns)`, which leaves out the idle columns and works in float32, twice as fast.
    """
    path, on, done = np.zeros(charges.shape), np.zeros(0, dtype=np.intp), 0
    for _ in progress(range(ROUNDS), "rounds"):
        pull = target - (exact(path) if done else path)
        errors = np.abs(_shrunk(path + pull, charges) - path)
        if (error := errors.max()) <= ROUNDING:
            return path
        near = np.flatnonzero(((path != 0) | (np.abs(pull) > NEARLY * charges)).any(axis=0))
        if not done or np.delete(errors, on, axis=1).any() or 3 * len(near) < 2 * len(on):
            on, times_gram = near, rough(near)
        w, downhill, charge = (A.take(on, axis=1) for A in (path, pull, charges))
        rate, goal = 1.0, max(error * np.clip(error, MOST_GAIN, LEAST_GAIN), ROUNDING / 3)
        while error > goal:
            previous, w = w, _shrunk(w + rate * downhill, rate * charge)
            move, done = w - previous, done + 1
            if (error := min(error, np.abs(move).max())) > ROUNDING ** (done / steps):
                return None
            turn = times_gram(move.astype(np.float32))
            downhill -= turn
            rate = (np.vecdot(move, move) / nonzero(np.vecdot(move, turn)))[:, None]
        path[:, on] = w
    return None


def _shrunk(w: Array, charges: Array) -> Array:
    return np.asarray(w - np.clip(w, -charges, charges))
