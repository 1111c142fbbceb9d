"""Open the pickles of format 1, which name classes by their paths and hold raw attributes."""

import math
import sys
from dataclasses import replace
from typing import Any

import numpy as np

import linreg
from linreg._estimator import Estimator
from linreg._inputs import Columns
from linreg._numerics import Compressed, Problem
from linreg.inference.diagnostics import Diagnostics
from linreg.inference.summary import Summary
from linreg.preprocessing import PolynomialFeatures, Scaler


def _estimator(self: Any, old: dict[str, Any]) -> None:
    options = [name for name in old if name == name.strip("_")]
    vars(self).update({name: old.pop(name) for name in options})
    if "n_features_in_" not in old:
        return
    columns = Columns(old["n_features_in_"], old.pop("_names"))
    if "_line" in old:
        far_off = old.pop("_far_off")
        line = replace(old.pop("_line"), coef=old["coef_"], far_off=far_off)
        old.update(line_=replace(line, intercept=old["intercept_"]), weighted_=False)
    if problem := old.pop("_problem", None):
        old.update(problem_=problem, weighted_=problem.table.weighted)
    if isinstance(self, Scaler):
        old["_flat"] = np.zeros(columns.p)
    if isinstance(self, PolynomialFeatures):
        old["_blurred"] = False
    self._keep(columns, **old)


def _record(self: Any, old: dict[str, Any]) -> None:
    """What a format 1 record did not keep, and cannot be worked out, is NaN."""
    if isinstance(self, Problem | Compressed):
        old["log_weight"] = math.nan if old["weighted"] else 0.0
    if isinstance(self, Problem):  # any table with the same loss will do
        R = np.block([[old["X"], old["y"][:, None]], [0 * old["lengths"], old["unexplained"]]])
        rest = {k: old.pop(k) for k in ("n_rows", "weight", "weighted", "lightest", "log_weight")}
        old["table"] = Compressed(R, old["shift"], old["remainder"], **rest)
    if isinstance(self, Diagnostics):
        e = old["residuals"]
        old["durbin_watson"] = float(np.square(np.diff(e)).sum() / (e @ e or math.nan))
    if isinstance(self, Summary):
        old.update(df_test=old["df_residual"], errors="robust (HC3) standard errors", terms={})
        old.update(log_likelihood=math.nan, cov_root=np.full((len(old["coef"]), 1), math.nan))
    vars(self).update(old)


# `pickle.load` looks a class up in `sys.modules`, and hands its attributes to `__setstate__`.
for path in "diagnostics", "folds", "models.penalised", "summary":  # their classes are all public
    sys.modules[f"linreg.{path}"] = linreg
for path in "problem", "rank":
    sys.modules[f"linreg.solvers.{path}"] = sys.modules[f"linreg._numerics.{path}"]
vars(linreg.solvers.compress).update(Compressed=Compressed)
Estimator.__setstate__ = _estimator  # type: ignore[attr-defined]
for record in Compressed, Diagnostics, Problem, Summary:
    record.__setstate__ = _record  # type: ignore[union-attr]
