"""Turn raw rows into columns of numbers, the same way for every later row."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from linreg._inputs import Data, Features, Names, cells
from linreg._inputs.design import Design, evaluate, python_name
from linreg._inputs.frames import Frame, columns_of, refuse_totals
from linreg._inputs.tables import read_features
from linreg._inputs.terms import Terms, parse
from linreg._numerics import EPS, Array
from linreg._storage import stored

SAME_ROW = 1e-9  # of a column's size: a row evaluated alone may round differently
CENTRES = r"\b(?:center|scale|standardize|poly)\("
CENTRED = CENTRES + r"`?([^`,()]+)`?(?:,[^()]*)?\)"  # of one column, and nothing more
# What could read other rows: a method or attribute, an index, or one of Python's own summaries.
MAY_READ_OTHERS = r"\.(?!(log|exp|sqrt)\()[a-z]|\w\[|\b(len|sum|min|max)\("


@stored
@dataclass(frozen=True, eq=False)
class Formula:
    """A formula, and what it learnt from the rows of a fit, as plain values."""

    text: str
    kinds: dict[str, cells.Kind]  # of the raw columns that it reads
    precision: dict[str, float]  # of those that were coarser than float64
    state: dict[str, Any] = field(default_factory=dict)  # of poly(), center(), C() and the like
    names: Names = ()  # of the columns that it makes
    groups: dict[str, Names] = field(default_factory=dict)  # the same, term by term

    @cached_property
    def terms(self) -> Terms:
        return parse(self.text, tuple(self.kinds))

    @property
    def dates(self) -> Names:
        return tuple(name for name, kind in self.kinds.items() if kind[:4] == "date")

    @property
    def learners(self) -> list[str]:
        """The calls that learn more than levels from the rows, as `poly` and `scale` do."""
        return [code for code, state in self.state.items() if set(state) - {"levels"}]

    @property
    def only_recombines(self) -> bool:
        """Whether it can draw the same curves, whichever rows it learns from.

        Another mean turns `center(x):g` into itself plus a multiple of `g`. So nothing changes if
        each such term is also there without its centred factor.
        """
        terms = {frozenset(f.expr for f in term.factors) - {"1"} for term in self.terms.right}
        centred = [(term, code) for term in terms for code in term if re.search(CENTRES, code)]
        covered = (re.fullmatch(CENTRED, code) and term - {code} in terms for term, code in centred)
        return all(covered) and all(re.match(CENTRES, code) for code in self.learners)

    @cached_property
    def designs(self) -> dict[str, Design]:
        """Of the left side and the right, each made when it is first needed."""
        return {}

    @classmethod
    def learn(cls, text: str, X: Data) -> tuple["Formula", Frame, Features]:
        """Return the formula for these rows, the columns that it reads, and those it makes."""
        table = columns_of(X)
        terms = parse(text, tuple(table), strict=True)
        needs = terms.left_needs + terms.right_needs
        frame = Frame.read(table, [name for name in table if name in needs])
        raw = {name: frame[name] for name in frame.columns}
        kinds = {name: cells.kind_of(raw[name], terms.wrapped(name)) for name in raw}
        coarse = [name for name in raw if raw[name].dtype.kind == "f" and raw[name].dtype != float]
        precision = {name: float(np.max(read_features(raw[name]).rounding)) for name in coarse}
        frame = frame.convert(kinds)
        refuse_totals(table, frame)
        formula, features = cls(text, kinds, precision).relearn(frame)
        formula._require_distinct_names()
        formula._require_rowwise(frame, features)
        return formula, frame, features

    def relearn(self, frame: Frame) -> tuple["Formula", Features]:
        """Learn all but the levels from these rows, which have been converted already."""
        state = {code: learnt for code, learnt in self.state.items() if "levels" in learnt}
        features = self._evaluate("right", frame, state)
        design = self.designs["right"]
        fresh = replace(self, state=state, names=design.names, groups=design.groups)
        fresh.designs.update(self.designs)
        return fresh, self._rounded(features, frame)

    def read(self, X: Data, with_target: bool = False) -> Frame:
        """Check and convert the columns that the right side reads, and the left's if X has them."""
        table = columns_of(X, self.terms.right_needs)
        left = [name for name in self.terms.left_needs if with_target and name in table]
        return Frame.read(table, [*self.terms.right_needs, *left]).convert(self.kinds)

    def features(self, frame: Frame) -> Features:
        return self._evaluate("right", frame, self.state)

    def y(self, frame: Frame) -> Array:
        if self.kinds.get(str(self.terms.target)) == "number":
            return np.asarray(frame.columns[str(self.terms.target)])
        target = self._evaluate("left", frame, self.state)
        if target.names != (self.terms.target,):
            raise ValueError(f"The target, {self.terms.target}, must be one column of numbers.")
        return target.values[:, 0]

    @np.errstate(all="ignore")  # a value that is not finite is refused by name
    def _evaluate(self, side: str, frame: Frame, state: dict[str, Any]) -> Features:
        terms = getattr(self.terms, side)
        factors = evaluate(terms, frame, state)
        if side not in self.designs:
            self.designs[side] = Design(terms, frame, state)
        design = self.designs[side]
        return Features(design.values(factors, frame), design.names, index=frame.index)

    def _rounded(self, features: Features, frame: Frame) -> Features:
        """Note how finely each column was measured and, as a scaler does, how far from zero."""
        precision = np.array([self.precision.get(name, EPS) for name in features.labels])
        offsets = np.zeros(len(precision))
        for j, name in enumerate(features.labels):
            centred = re.fullmatch(CENTRED + r"(?:\[\d+\])?", name)
            if centred and centred[1] in frame.columns:
                raw = np.asarray(frame.columns[centred[1]], float)
                precision[j] = self.precision.get(centred[1], EPS)
                offsets[j] = raw.mean() * features.values[:, j].std() / (raw.std() or 1.0)
        scaling = np.array([offsets, np.ones(len(offsets))]) if offsets.any() else None
        return replace(features, precision=precision, scaling=scaling)

    def _require_distinct_names(self) -> None:
        """`center` would learn one mean for `price $` and `price €`."""
        seen: dict[str, str] = {}
        for name in self.kinds:
            other = seen.setdefault(python_name(name), name)
            if other != name and python_name(name) in " ".join(self.state):
                raise ValueError(
                    f"The columns {other!r} and {name!r} differ only in spaces or signs, which "
                    "calls such as center() and C() cannot tell apart. Rename one."
                )

    def _require_rowwise(self, frame: Frame, features: Features) -> None:
        """An expression such as `x - x.mean()` would mean something else on new rows."""
        code = " ".join(code for code in self.terms.code if re.search(MAY_READ_OTHERS, code))
        n = len(frame.index)
        rows = {0, n // 2, n - 1} if code else set()
        for name in (name for name in self.kinds if name in code):
            rows |= {int(frame.columns[name].argmin()), int(frame.columns[name].argmax())}
        for row in rows:
            with suppress(ValueError):
                gap = self.features(frame.take([row])).values[0] - features.values[row]
                if (np.abs(gap) <= SAME_ROW * np.abs(features.values).max(axis=0)).all():
                    continue
            raise ValueError(
                f"In {self.text!r}, a row's terms depend on other rows, so new rows would be "
                "treated differently. Use center(x), scale(x) or C(...), or add a column first."
            )
