"""Argument checks that raise `InputError` with the cause and the remedy."""

import difflib
import math
import numbers
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from mnc.core.errors import InputError

# Far above the book's graphs, and about what 16 GB of memory holds as an igraph graph.
MAX_NODES = 50_000_000
MAX_EDGES = 100_000_000


def number(
    name: str,
    value: Any,
    *,
    at_least: float | None = None,
    above: float | None = None,
    at_most: float | None = None,
    below: float | None = None,
    allow_infinite: bool = False,
) -> float:
    """Return `value` as a float, if it is a number within the bounds."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real) or math.isnan(value):
        raise InputError(f"{name} must be a number, not {value!r}.")
    real = float(value)
    if math.isinf(real) and not allow_infinite:
        raise InputError(f"{name} must be finite, not {value}.")
    for words, bound, holds in [
        ("at least", at_least, real.__ge__),
        ("above", above, real.__gt__),
        ("at most", at_most, real.__le__),
        ("below", below, real.__lt__),
    ]:
        if bound is not None and not holds(float(bound)):
            raise InputError(f"{name} must be {words} {bound:,.12g}, not {real:,.12g}.")
    return real


def integer(name: str, value: Any, *, at_least: int = 0, at_most: int | None = None) -> int:
    """Return `value` as an int, if it is a whole number within the bounds (``1e4`` counts)."""
    if not number(name, value, at_least=at_least, at_most=at_most).is_integer():
        raise InputError(f"{name} must be a whole number, not {value}.")
    return int(value)


def node_count(n: Any, *, at_least: int = 0) -> int:
    """Return the number of nodes asked of a model, if it is within the size limit."""
    return integer("n", n, at_least=at_least, at_most=MAX_NODES)


def check_edge_count(edges: float) -> None:
    """Refuse a graph past the size limit before any memory goes into it."""
    if edges > MAX_EDGES:
        raise InputError(
            f"These parameters ask for about {edges:,.0f} edges, and the limit is {MAX_EDGES:,}. "
            "Use fewer nodes or lower degrees."
        )


def one_of(name: str, value: Any, options: Collection[Any]) -> Any:
    """Return `value`, if it is among the options; the error suggests the nearest."""
    if any(value is option or (np.isscalar(value) and value == option) for option in options):
        return value
    listed = ", ".join(map(repr, options))
    raise InputError(f"{name} must be one of {listed}, not {value!r}.{suggestion(value, options)}")


def suggestion(value: Any, options: Iterable[Any]) -> str:
    """Return a sentence naming the option that is spelt most like `value`, or nothing."""
    spellings = {str(option).lower(): option for option in options}
    near = difflib.get_close_matches(str(value).lower(), spellings, n=1)
    return f" Did you mean {spellings[near[0]]!r}?" if near else ""


def non_negative(name: str, values: Any) -> np.ndarray:
    """Return a flat float array, if `values` are finite numbers and none is negative."""
    if isinstance(values, Mapping):
        values = values.values()
    try:
        array = np.asarray(values if hasattr(values, "__array__") else list(values), dtype=float)
    except (TypeError, ValueError):
        array = np.empty(())
    if array.ndim != 1 or isinstance(values, str):
        raise InputError(f"{name} must be a flat list of numbers, such as g.degree().")
    if not np.isfinite(array).all():
        raise InputError(f"{name} has missing or infinite values. Remove or fill them.")
    if (array < 0).any():
        raise InputError(f"{name} must not be negative, but one is {array.min():g}.")
    return array


def finite_rows(values: Any, count: int) -> np.ndarray | None:
    """Return a new array of `count` rows, or None unless each is as many finite numbers."""
    try:
        rows = np.array(values, dtype=float)
    except (TypeError, ValueError):
        return None
    rows = rows[:, None] if rows.ndim == 1 else rows
    return rows if rows.ndim == 2 and len(rows) == count and np.isfinite(rows).all() else None


def counts(name: str, values: Any) -> np.ndarray:
    """Return a flat integer array, if `values` are whole numbers and none is negative."""
    array = non_negative(name, values)
    fractional = array[array != np.floor(array)]
    if fractional.size:
        raise InputError(f"{name} must be whole numbers, but one is {fractional[0]:g}. Round them.")
    number(f"The largest of {name}", array.max(initial=0), at_most=2**53)
    return array.astype(np.int64)


def in_order_of(reference: Any, name: str, values: Any) -> Any:
    """Put `values` in the order of `reference`: by name where both have names, else as they are."""
    if isinstance(values, Mapping):
        values = pd.Series(list(values.values()), _names(values))
    names, own = _names(reference), _names(values)
    if names is None or own is None or own.equals(names):
        return values
    if not (names.is_unique and own.is_unique and len(own) == len(names) and names.isin(own).all()):
        raise InputError(
            f"{name} is indexed by other nodes than the arguments before it. "
            "Use the same names in all, or pass plain lists in one order."
        )
    return values.reindex(names)


def _names(values: Any) -> pd.Index | None:
    if isinstance(values, Mapping):
        return pd.Index(list(values), tupleize_cols=False)
    return values.index if isinstance(values, pd.Series | pd.DataFrame) else None
