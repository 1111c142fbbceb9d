"""Checks on the options that users pass."""

import math
from collections.abc import Collection
from numbers import Integral, Real

import numpy as np

MAX_ENTRIES = 10**9  # of a table that the library makes: 8 GB


def number(value: object, name: str, low: float, high: float = math.inf, ends: str = "[)") -> float:
    """Return a real number from `low` to `high`. A square bracket in `ends` allows that end."""
    wanted = f"{name} must be a number {'of at least' if ends[0] == '[' else 'above'} {low:g}"
    if high < math.inf:
        wanted += f" and {'at most' if ends[1] == ']' else 'below'} {high:g}"
    if name == "level" and hasattr(value, "__len__") and not isinstance(value, str):
        raise TypeError(f"{wanted}, not one for each row. Pass weights by name: sample_weight=.")
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{wanted}, not {value!r}.")
    result = float(value)
    if low < result < high or (result, ends[0]) == (low, "[") or (result, ends[1]) == (high, "]"):
        return result
    raise ValueError(f"{wanted}, not {result!r}.")


def whole(value: object, name: str, low: int) -> int:
    wanted = f"{name} must be a whole number of at least {low}, not {value!r}."
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(wanted)
    if int(value) < low:
        raise ValueError(wanted)
    return int(value)


def flag(value: object, name: str) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise TypeError(f"{name} must be True or False, not {value!r}.")
    return bool(value)


def choice(value: object, name: str, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")
    return value


def seed(random_state: object, bits: int = 32) -> int | None:
    if random_state is None:
        return None
    value = whole(random_state, "random_state", 0)
    if value >= 2**bits:
        raise ValueError(f"random_state must be below 2**{bits}, not {value}.")
    return value


def require_room(rows: int, columns: int, what: str, remedy: str) -> None:
    """Refuse to make a table past the size limit."""
    if rows * columns > MAX_ENTRIES:
        raise ValueError(
            f"{rows:,} rows of {columns:,} {what} would pass the limit of {MAX_ENTRIES:,} "
            f"entries. {remedy}"
        )
