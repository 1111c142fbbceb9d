"""Steer mini-batch descent: choose each epoch's rates, and judge when it is close enough."""

import math
from collections.abc import Iterator
from itertools import count

import numpy as np

from linreg._numerics.floats import norms
from linreg._numerics.steering import Bowl, Record
from linreg.solvers import Array
from linreg.solvers.descent import mini_batch_epoch

# How far the loss may be above the least, as a share of it, and each slope from the exact one,
# in standard errors: to stop a run, and to count a finished one as converged.
STOP, CONVERGED = (0.001, 0.5), (0.01, 1.0)
EXACT = 1e-10  # of the target's variance: a smaller loss counts as this, since there is no noise
FROZEN = 0.02  # once a rate can close only this share of any gap, its round is over


def batch_rows(bowl: Bowl, X: Array, y: Array, weights: Array | None) -> tuple[Array, Array]:
    """Return the original rows in the bowl's coordinates."""
    problem = bowl.problem
    varies = problem.lengths > 0
    features = np.empty((len(X), X.shape[1] + 1))
    features[:, 0] = problem.fit_intercept
    features[:, 1:] = problem.centre(X) * (varies / bowl.scale) if bowl.standardize else X
    target = problem.centre_target(y) / bowl.unit
    if weights is not None:
        root = np.sqrt(weights / weights.mean())
        features *= root[:, None]
        target *= root
    return features, target


def safe_rate(bowl: Bowl, X: Array, batch_size: int) -> float:
    r"""Return $1 / (L + \max_i \|x_i\|^2 / |B|)$: a batch can be steeper than the whole."""
    return 1 / (bowl.steepest + float(np.einsum("ij,ij->i", X, X).max()) / batch_size)


def _noise(bowl: Bowl) -> float:
    """Return the standard error along an axis of curvature 1."""
    return math.sqrt(2 * max(bowl.floor / max(bowl.problem.df_residual, 1), EXACT * STOP[0]))


def steps_needed(bowl: Bowl, rate: float) -> float:
    r"""Return the steps at this rate that bring every gap within a standard error.

    Along an axis of curvature $\lambda$, each step closes the share $\eta \lambda$ of the gap.
    """
    errors = np.abs(bowl.gaps(bowl.start[None])[0]) * bowl.curvatures**0.5 / _noise(bowl)
    return float((np.log(np.maximum(errors / STOP[1], 1)) / bowl.curvatures).max() / rate)


def decaying_rates(bowl: Bowl, rate: float, batches: int, epochs: int | None) -> Iterator[Array]:
    r"""Yield each epoch's rates. Given `epochs`, they fall linearly to zero over that many.

    Otherwise they fall as $e^{-t/\tau}$, which goes as far as $\tau$ steps at the full rate and
    then lets the jitter die down. If that was not enough, the next round falls half as fast.
    """
    steps = np.arange(batches)
    if epochs:
        yield from (rate * (1 - (epoch + steps / batches) / epochs) for epoch in range(epochs))
        return
    for round_ in count():
        tau = 2**round_ * max(1.5 * steps_needed(bowl, rate), batches, 10)
        length = tau * math.log(max(rate * tau * bowl.steepest / FROZEN, math.e))
        for start in range(0, math.ceil(length), batches):
            yield rate * np.exp(-(start + steps) / tau)


def run_mini_batches(
    bowl: Bowl, X: Array, y: Array, rates: Iterator[Array], batch_size: int, seed: int | None
) -> Record:
    """Run an epoch for each set of rates, until the parameters are close enough."""
    record, rng = Record(bowl), np.random.default_rng(seed)
    with np.errstate(all="ignore"):
        for epoch_rates in rates:
            w = mini_batch_epoch(X, y, record.last, epoch_rates.tolist(), batch_size, rng)
            if not record.add(w[None]) or is_close(bowl, w, *STOP):
                break
    return record


def is_close(bowl: Bowl, w: Array, share: float, standard_errors: float) -> bool:
    """Tell whether both the loss and the coefficients are near the exact ones.

    The loss alone is not enough: along a flat valley it hardly changes while slopes change sign.
    """
    if not bowl.losses(w[None])[0] - bowl.floor <= share * max(bowl.floor, EXACT):
        return False
    problem, line = bowl.problem, bowl.line(w)
    misfit = problem.X @ line.coef - problem.y
    allowed = standard_errors * _noise(bowl) * bowl.unit
    # Each coefficient is a combination of the misfit and, for the intercept, the lift.
    mix = np.vstack([problem.root, -line.origin @ problem.root])
    lift = np.append(np.zeros(len(line.coef)), problem.fit_intercept)
    errors = np.hypot(norms(mix.T) * problem.weight**0.5, lift)
    return bool((np.abs(mix @ misfit + lift * line.lift) <= allowed * errors).all())
