"""Linear regression in NumPy: small enough to read, accurate and fast enough to use.

Examples
--------
>>> import linreg
>>> X, y = linreg.datasets.make_line()
>>> linreg.LinearRegression().fit(X, y).coef_.round(1)
array([3.])
"""

import importlib
from typing import TYPE_CHECKING

from linreg import _format1  # noqa: F401 (importing it lets the first pickles open)
from linreg._inputs.rows import compress as compress
from linreg._language import set_language as set_language
from linreg._numerics.table import Compressed as Compressed
from linreg._storage import Stored as Stored
from linreg.errors import (
    ConvergenceError as ConvergenceError,
    ConvergenceWarning as ConvergenceWarning,
    DivergenceError as DivergenceError,
    NotFittedError as NotFittedError,
    RankWarning as RankWarning,
    UndefinedWarning as UndefinedWarning,
    ValidationWarning as ValidationWarning,
)
from linreg.inference.diagnostics import (
    Diagnostics as Diagnostics,
    diagnose as diagnose,
    vif as vif,
)
from linreg.inference.summary import Summary as Summary
from linreg.inference.tests import Anova as Anova, FTest as FTest, anova as anova
from linreg.metrics import (
    mean_absolute_error as mean_absolute_error,
    mean_squared_error as mean_squared_error,
    r2_score as r2_score,
    root_mean_squared_error as root_mean_squared_error,
)
from linreg.model_selection.splitters import (
    GroupKFold as GroupKFold,
    KFold as KFold,
    LeaveOneOut as LeaveOneOut,
    TimeSeriesSplit as TimeSeriesSplit,
    train_test_split as train_test_split,
)
from linreg.model_selection.validation import (
    cross_val_predict as cross_val_predict,
    cross_val_score as cross_val_score,
)
from linreg.models.descent import (
    GradientDescent as GradientDescent,
    MiniBatchDescent as MiniBatchDescent,
)
from linreg.models.lasso import Lasso as Lasso
from linreg.models.least_squares import (
    LinearRegression as LinearRegression,
    normal_equation as normal_equation,
)
from linreg.models.ridge import Ridge as Ridge
from linreg.models.search import LassoCV as LassoCV, RidgeCV as RidgeCV
from linreg.preprocessing import (
    MinMaxScaler as MinMaxScaler,
    PolynomialFeatures as PolynomialFeatures,
    StandardScaler as StandardScaler,
)

__version__ = "0.2.1"

if TYPE_CHECKING:
    from linreg import datasets as datasets, plots as plots, practice as practice
else:
    _LAZY = "datasets", "plots", "practice"  # loaded on first use: `import linreg` needs only NumPy
    # Every class and function imported above is public. `as` says the same to a type checker.
    __all__ = [name for name in dir() if callable(globals()[name])] + list(_LAZY)

    def __getattr__(name: str) -> object:
        if name in _LAZY:
            return importlib.import_module(f"linreg.{name}")
        raise AttributeError(f"module 'linreg' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
