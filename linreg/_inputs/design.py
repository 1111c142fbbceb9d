"""Multiply out the terms of a formula.

formulaic decides, from one row, which columns each term has and how categories are coded. After
that, a column is just a product of *factors*, and a category is a look-up in a small table. Asking
formulaic again on each call would cost milliseconds, even for a single row.
"""

from functools import partial, reduce, update_wrapper
from typing import Any

import numpy as np
import pandas as pd
from formulaic import ModelSpec, transforms
from formulaic.utils.layered_mapping import LayeredMapping
from formulaic.utils.stateful_transforms import stateful_eval

from linreg._inputs import cells, options
from linreg._inputs.frames import Frame
from linreg._numerics import Array


class Design:
    """The columns that one side of a formula makes, without the intercept's."""

    def __init__(self, side: Any, frame: Frame, state: dict[str, Any]) -> None:
        row = frame.take([0])
        first = pd.DataFrame(row.columns, row.index)
        spec = ModelSpec(side, na_action="ignore", output="numpy", transform_state=state)
        matrix = spec.get_model_matrix(first, FUNCTIONS)
        structure = [term for term in matrix.model_spec.structure if str(term.term) != "1"]
        self.groups = {str(term.term): tuple(term.columns) for term in structure}
        self.names = sum(self.groups.values(), ())
        self.products = [each for term in structure for each in term.scoped_terms]
        contrasts = matrix.model_spec.factor_contrasts
        self.codings = {
            each: contrasts[each.factor.expr].get_coding_matrix(each.reduced)
            for product in self.products
            for each in product.factors
            if each.factor.expr in contrasts
        }

    def values(self, factors: dict[str, Any], frame: Frame) -> Array:
        """Return the n × p table, given what `evaluate` returned."""
        n = len(frame.index)
        options.require_room(n, len(self.names), "columns", "Merge rare levels, or drop a term.")
        blocks = [np.empty((0, n))]
        for product in self.products:
            parts = [self._rows(each, factors[each.factor.expr], frame) for each in product.factors]
            block = reduce(lambda a, b: (b[:, None] * a).reshape(-1, n), parts)
            blocks.append(block if product.scale == 1 else product.scale * block)
        return np.concatenate(blocks).T

    def _rows(self, factor: Any, value: Any, frame: Frame) -> Array:
        """Return a row for each column of one factor."""
        if factor in self.codings:
            coding = self.codings[factor]
            value = cells.as_array(getattr(value, "__wrapped__", value))  # C() wraps its result
            if not (hasattr(value, "codes") and coding.index.equals(value.categories)):
                raise ValueError(f"Put C() round {factor.factor.expr}, which gives categories.")
            return np.asarray(coding.to_numpy(float).T.take(value.codes, axis=1))
        if isinstance(value, dict):  # a spline: its first column may repeat the intercept
            value = np.column_stack(list(value.values())[factor.reduced :])
        rows = np.asarray(value, dtype=np.float64).reshape(len(frame.index), -1).T
        if not np.isfinite(rows.sum()):
            column = pd.Series(rows.sum(axis=0), frame.index, name=factor.factor.expr)
            remedy = "A logarithm needs values above 0. Drop such rows, or change the term."
            cells.refuse(column, ~np.isfinite(column), "the value is {}", remedy)
        return rows


def evaluate(side: Any, frame: Frame, state: dict[str, Any]) -> dict[str, Any]:
    """Return the raw columns and the Python expressions' values. These learn what `state` lacks."""
    code = {f.expr for term in side for f in term.factors if f.eval_method.value == "python"}
    series = {name: frame[name] for name in frame.columns if any(name in text for text in code)}
    names = LayeredMapping(LayeredMapping(series, name="data"), FUNCTIONS, transforms.TRANSFORMS)
    return frame.columns | {text: stateful_eval(text, names, None, state, None) for text in code}


@transforms.stateful_transform  # type: ignore[untyped-decorator]
def _categories(data: Any, *args: Any, levels: Any = None, _state: Any, **options: Any) -> Any:
    """formulaic's `C`, remembering its levels and refusing new ones."""
    column = pd.Series(data)
    if "levels" not in _state:
        _state["levels"] = cells.levels_of(column, levels)
    return transforms.C(cells.as_levels(column, _state["levels"]), *args, **options)


def _hashed(data: Any, levels: int, *args: Any, spans_intercept: bool = False) -> Any:
    """formulaic's `hashed`, as a category whose coding it reports."""
    bins = pd.Categorical(np.asarray(transforms.hashed(data, levels)), range(levels))
    return transforms.C(bins, *args, spans_intercept=spans_intercept)


def _with_defaults(transform: Any, **defaults: Any) -> Any:
    return update_wrapper(partial(transform, **defaults), transform)


FUNCTIONS = {
    "C": _categories,
    "bs": _with_defaults(transforms.basis_spline, extrapolation="extend"),  # to held-out rows
    "cr": _with_defaults(transforms.natural_cubic_spline, constraints="center"),  # no constant
    "hashed": _hashed,
    "sqrt": np.sqrt,
    "exp10": lambda x: 10.0**x,
}
