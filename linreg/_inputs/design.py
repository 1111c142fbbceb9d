"""Multiply out the terms of a formula.

formulaic decides, from one row, which columns each term has and how categories are coded. After
that, a column is just a product of *factors*, and a category is a look-up in a small table. Asking
formulaic again on each call would cost milliseconds, even for a single row.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial, reduce, update_wrapper
from typing import Any

import numpy as np
import pandas as pd
from formulaic import ModelSpec, SimpleFormula, transforms
from formulaic.parser.types import Factor, Term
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
        terms = SimpleFormula([Term(map(_looked_up, term.factors)) for term in side])
        spec = ModelSpec(terms, na_action="ignore", output="numpy")
        with _blaming(f"The formula {side}"):
            matrix = spec.get_model_matrix(first, evaluate(side, row, state))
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
            value = np.column_stack(_flattened(value)[factor.reduced :])
        rows = np.asarray(value, dtype=np.float64).reshape(len(frame.index), -1).T
        if not np.isfinite(rows.sum()):
            column = pd.Series(rows.sum(axis=0), frame.index, name=factor.factor.expr)
            remedy = "A logarithm needs values above 0. Drop such rows, or change the term."
            cells.refuse(column, ~np.isfinite(column), "the value is {}", remedy)
        return rows


def evaluate(side: Any, frame: Frame, state: dict[str, Any]) -> dict[str, Any]:
    """Return the raw columns and the Python expressions' values. These learn what `state` lacks."""
    code = {f.expr for term in side for f in term.factors if f.eval_method.value == "python"}
    return frame.columns | {text: _value(text, frame, state) for text in sorted(code)}


def _value(expression: str, frame: Frame, state: dict[str, Any]) -> Any:
    # Copies, since np.maximum(a, b, c) writes into c.
    series = {name: frame[name].copy() for name in frame.columns if name in expression}
    text = expression
    for name in list(series):  # formulaic would give a repeated `name` a random alias on each call
        if (alias := python_name(name)) not in series:
            series[alias], text = series[name], text.replace(f"`{name}`", f" {alias} ")
    names = LayeredMapping(LayeredMapping(series, name="data"), FUNCTIONS, transforms.TRANSFORMS)
    with _blaming(f"The term {expression}"):
        value, n = stateful_eval(text, names, None, state, None), len(frame.index)
        if np.ndim(value) and len(value) != n:
            raise ValueError(f"It gives {len(value):,} value(s) for {n:,} row(s).")
    return value if np.ndim(value) or isinstance(value, dict) else np.full(n, value)


@contextmanager
def _blaming(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the formula is its author's Python, and may raise anything
        raise ValueError(f"{what} fails on these rows. {type(error).__name__}: {error}") from error


def python_name(column: str) -> str:
    """Return the name under which formulaic files what a call learns about a column."""
    return re.sub(r"\W|^(?=\d)", "_", column)


def _looked_up(factor: Any) -> Any:
    """Have formulaic take an expression's value from `evaluate`, as it would take a column's."""
    is_code = factor.eval_method.value == "python"
    return Factor(factor.expr, eval_method="lookup") if is_code else factor


def _flattened(value: Any) -> list[Any]:
    if not isinstance(value, dict):
        return [value]
    return [part for key in value if str(key)[:2] != "__" for part in _flattened(value[key])]


@transforms.stateful_transform  # type: ignore[untyped-decorator]
def _categories(data: Any, *args: Any, levels: Any = None, _state: Any, **options: Any) -> Any:
    """formulaic's `C`, remembering its levels and refusing new ones."""
    column = pd.Series(data)
    if "levels" not in _state:
        _state["levels"] = cells.levels_of(column, levels)
    return transforms.C(cells.as_levels(column, _state["levels"]), *args, **options)


def _hashed(data: Any, levels: int, contrasts: Any = None, **options: Any) -> Any:
    """formulaic's `hashed`, as a category whose coding it reports."""
    bins = pd.Categorical(np.asarray(transforms.hashed(data, levels, **options)), range(levels))
    return transforms.C(bins, contrasts, spans_intercept=options.get("spans_intercept", False))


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
