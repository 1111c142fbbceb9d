"""Least squares by walking downhill."""

from collections.abc import Iterator
from itertools import islice, repeat
from typing import Any, Literal, Self

import numpy as np

from linreg import _options
from linreg._inputs import Data, Names
from linreg.compression import Rows
from linreg.errors import ConvergenceError, ConvergenceWarning, DivergenceError, warn
from linreg.models.base import LinearModel, TableModel, warn_if_dependent
from linreg.solvers import steering
from linreg.solvers.arrays import Array, Index
from linreg.solvers.compress import Compressed
from linreg.solvers.problem import Problem
from linreg.solvers.steering import Bowl, Record

MAX_STEPS = 200_000
MAX_BATCH_STEPS = 1_000_000
MAX_BATCH_EPOCHS = 30_000


class _Descent(LinearModel):
    """What both kinds of descent do with a finished run."""

    standardize: bool
    loss_history_: Array
    coef_path_: Array
    intercept_path_: Array
    path_steps_: Index
    n_iter_: int
    converged_: bool
    learning_rate_: float
    max_stable_rate_: float
    _problem: Problem

    def _bowl(self, table: Compressed) -> Bowl:
        problem = self._reduce(table)
        return Bowl(problem, _options.flag(self.standardize, "standardize"), table.target_sd)

    def _advice(self) -> str:
        return "" if self.standardize else "Try standardize=True. "

    def _gave_up(self, bowl: Bowl) -> ConvergenceError:
        ratio = bowl.steepest / bowl.flattest
        return ConvergenceError(
            "Descent cannot reach the minimum in a reasonable number of steps: the loss is "
            f"{ratio:.3g} times as curved in one direction as in another. {self._advice()}"
            "LinearRegression solves this exactly."
        )

    def _diverged(self, record: Record, cause: str, limit: float) -> DivergenceError:
        advice = f'Use a smaller rate, or learning_rate="auto". {self._advice()}'.strip()
        message, by_epoch = f"Descent diverges: {cause}. {advice}", hasattr(self, "batch_size")
        return DivergenceError(message, limit, *record.history(), by_epoch)

    def _keep_run(self, names: Names | None, record: Record, converged: bool, **rates: Any) -> Self:
        bowl = record.bowl
        warn_if_dependent(bowl.problem, names)
        if not converged:
            warn(
                f"Descent stopped short of the minimum, at its limit of {record.steps:,}. Allow a "
                f"longer run, or use the default settings. {self._advice()}".strip(),
                ConvergenceWarning,
            )
        fields = "loss_history_", "coef_path_", "intercept_path_", "path_steps_"
        learnt = dict(zip(fields, record.history(), strict=True), **rates, _problem=bowl.problem)
        line = bowl.line(record.last)
        return self._keep_line(
            names, bowl.problem, line, n_iter_=record.steps, converged_=converged, **learnt
        )


def _rate_or_auto(value: object) -> float | None:
    if isinstance(value, str) and value == "auto":
        return None
    return _options.number(value, 'learning_rate, unless "auto",', 0, above=True)


def _above_limit(rate: float, limit: float) -> str | None:
    if rate < limit * (1 - 1e-12):
        return None
    return f"the learning rate {rate:g} is not below the stable limit of {limit:.3g} for these data"


class GradientDescent(_Descent, TableModel):
    r"""Least squares by full-batch gradient descent, from zero.

    With $\theta = (b, w)$, $Z = [1\ X]$ and the loss $J = \frac{1}{2n} \|Z\theta - y\|^2$,

    $$
    v \leftarrow \beta v - \frac{\eta}{n} Z^\top (Z\theta - y),
    \qquad \theta \leftarrow \theta + v .
    $$

    Let $L$ and $\mu$ be the largest and smallest curvature of $J$. The steps are stable for
    $\eta < 2(1 + \beta)/L$. They run on the compressed table, so their cost does not depend on
    $n$. With a numeric rate and `standardize=False`, they are exactly the textbook steps.

    Parameters
    ----------
    learning_rate : float or "auto"
        $\eta$. "auto" is $1/L$.
    max_iter : int, optional
        The most steps to take. By default 200,000.
    tol : float, optional
        Stop once the standardised coefficients are within `tol` of the minimum, as judged from
        the gradient and the curvature. By default, aim for 1e-12 as far as rounding allows, and
        count 1e-6 as converged. With 0, take all `max_iter` steps.
    momentum : float or "auto"
        $\beta$, from 0 up to 1. "auto" is $(1 - \sqrt{\mu/L})^2$ with an automatic rate, else 0.
    standardize : bool
        Descend on standardised features. Results are always in the original units.
    fit_intercept : bool

    Attributes
    ----------
    coef_, intercept_
    loss_history_ : ndarray of shape (n_iter_ + 1,)
        $J$ at the start and after each step.
    coef_path_, intercept_path_ : ndarray
        The same for the parameters. Past 10,000 steps or 2 million numbers they are thinned
        evenly, keeping the first and the last.
    path_steps_ : ndarray
        The step number of each row of the paths.
    n_iter_ : int
    converged_ : bool
        False, with a `ConvergenceWarning`, if your own settings left the run unfinished.
    learning_rate_, max_stable_rate_ : float

    Raises
    ------
    DivergenceError
        If the rate is at or above the stable limit.
    ConvergenceError
        If automatic settings cannot reach the minimum.

    Examples
    --------
    >>> model = GradientDescent().fit([50, 80, 100, 120, 150], [170, 260, 320, 380, 470])
    >>> model.coef_.round(6), round(model.intercept_, 6), model.converged_
    (array([3.]), 20.0, True)
    """

    def __init__(
        self,
        learning_rate: float | Literal["auto"] = "auto",
        max_iter: int | None = None,
        tol: float | None = None,
        momentum: float | Literal["auto"] = "auto",
        standardize: bool = True,
        fit_intercept: bool = True,
    ) -> None:
        self.learning_rate = learning_rate
        self.max_iter = max_iter
        self.tol = tol
        self.momentum = momentum
        self.standardize = standardize
        self.fit_intercept = fit_intercept

    def _fit(self, table: Compressed, rows: Rows | None) -> Self:
        given_rate = _rate_or_auto(self.learning_rate)
        steps = MAX_STEPS if self.max_iter is None else _options.whole(self.max_iter, "max_iter", 1)
        bowl = self._bowl(table)
        rate = given_rate or 1 / bowl.steepest
        if self.momentum == "auto":
            momentum = 0.0 if given_rate else steering.best_momentum(bowl)
        else:
            momentum = _options.number(self.momentum, 'momentum, unless "auto",', 0, 1)
        tol = (
            steering.reachable_tol(bowl)
            if self.tol is None
            else _options.number(self.tol, "tol", 0)
        )

        limit = 2 * (1 + momentum) / bowl.steepest
        if cause := _above_limit(rate, limit):
            shown = 200 if self.max_iter is None else min(steps, steering.PATH_ROWS)
            raise self._diverged(
                steering.run_full_batch(bowl, rate, momentum, shown, 0), cause, limit
            )
        automatic = given_rate is None and self.max_iter is None and self.momentum == "auto"
        if automatic and bowl.flattest < 1e-9 * bowl.steepest:
            raise self._gave_up(bowl)
        record = steering.run_full_batch(bowl, rate, momentum, steps, tol)
        converged = bool(bowl.distances(record.last[None])[0] <= (self.tol or 1e-6))
        if automatic and not converged:
            raise self._gave_up(bowl)
        return self._keep_run(
            table.names, record, converged, learning_rate_=rate, max_stable_rate_=limit
        )


class MiniBatchDescent(_Descent):
    r"""Least squares by descent on a few rows at a time. The result is approximate.

    Each epoch shuffles the rows and takes one step for each batch $B$:

    $$
    \theta \leftarrow \theta - \frac{\eta}{|B|} Z_B^\top (Z_B \theta - y_B)
    $$

    The run stops when the loss is within 0.1% of the least possible, which the compressed table
    tells us, and counts as converged within 1%. This is how neural networks are trained; for a
    linear model, [`LinearRegression`][linreg.LinearRegression] is both faster and exact.

    Parameters
    ----------
    batch_size : int
        Capped at $n$.
    learning_rate : float or "auto"
        A number is held constant. "auto" starts at $1 / (L + \max_i \|z_i\|^2 / |B|)$ and falls
        to zero over `max_epochs`; with no limit, it does so in rounds of doubling length.
    max_epochs : int, optional
        By default, as many as make a million steps, from 7 up to 30,000.
    standardize, fit_intercept : bool
    random_state : int or None
        The seed of the shuffles.
    verbose : bool
        Show a progress bar.

    Attributes
    ----------
    coef_, intercept_, loss_history_, coef_path_, intercept_path_, path_steps_, n_iter_, converged_
        As for [`GradientDescent`][linreg.GradientDescent], counting epochs instead of steps.
    learning_rate_ : float
        The starting rate.
    max_stable_rate_ : float
        The full-batch limit, $2/L$. Small batches can diverge below it.

    Examples
    --------
    >>> import linreg
    >>> X, y = linreg.datasets.make_houses()
    >>> round(MiniBatchDescent().fit(X, y).score(X, y), 3)
    0.938
    """

    def __init__(
        self,
        batch_size: int = 32,
        learning_rate: float | Literal["auto"] = "auto",
        max_epochs: int | None = None,
        standardize: bool = True,
        fit_intercept: bool = True,
        random_state: int | None = 0,
        verbose: bool = False,
    ) -> None:
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.max_epochs = max_epochs
        self.standardize = standardize
        self.fit_intercept = fit_intercept
        self.random_state = random_state
        self.verbose = verbose

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        """Descend from zero, and return the model. The arguments are as for every model.

        Examples
        --------
        >>> MiniBatchDescent().fit([0, 1, 2], [1, 3, 5]).coef_.round(3)
        array([2.])
        """
        given_rate = _rate_or_auto(self.learning_rate)
        seed = _options.seed(self.random_state, bits=128)
        epochs = (
            None if self.max_epochs is None else _options.whole(self.max_epochs, "max_epochs", 1)
        )
        rows = Rows.read(X, y, sample_weight)
        table = rows.compress()
        size = min(_options.whole(self.batch_size, "batch_size", 1), table.n_rows)
        bowl, batches = self._bowl(table), -(-table.n_rows // size)
        features, target = bowl.rows(*rows.arrays())
        safe, limit = steering.safe_batch_rate(bowl, features, size), 2 / bowl.steepest

        rate = given_rate or safe
        cause = _above_limit(rate, limit)
        rates: Iterator[Array] = repeat(np.full(batches, rate))
        if given_rate is None:
            rates = steering.decaying_rates(rate, batches, epochs)
        budget = 20 if cause else min(max(MAX_BATCH_STEPS // batches, 7), MAX_BATCH_EPOCHS)
        rates = islice(rates, epochs or budget)
        if _options.flag(self.verbose, "verbose"):
            from tqdm.auto import tqdm

            rates = iter(tqdm(rates, total=epochs, unit=" epochs"))
        record = steering.run_mini_batches(bowl, features, target, rates, size, seed)

        if cause or (given_rate and record.blew_up()):
            small = f"the rate {rate:g} is too large for batches of {size}; {safe:.3g} is safe"
            raise self._diverged(record, cause or small, limit if cause else safe)
        converged = steering.near_least_loss(bowl, record.last, 0.01)
        if not (converged or given_rate or epochs):
            raise self._gave_up(bowl)
        return self._keep_run(
            table.names, record, converged, learning_rate_=rate, max_stable_rate_=limit
        )
