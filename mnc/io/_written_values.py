"""Names and attributes as the plain values that a file can hold."""

import numbers
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.errors import InputError
from mnc.core.graphs import node_index

Columns = dict[str, list[Any]]


def names_of(g: ig.Graph) -> list[str]:
    """Return the names as text, and see that they still differ."""
    names = list(map(str, node_index(g) if "name" not in g.vs.attributes() else g.vs["name"]))
    if (repeated := pd.Index(names, dtype=object).duplicated()).any():
        raise InputError(f"Two nodes have the name {names[repeated.argmax()]!r}. Rename one.")
    return names


def plain(value: Any) -> Any:
    """Return a value as None, a truth value, a number or text."""
    if isinstance(value, np.generic):
        value = value.item()
    if type(value) in (type(None), bool, int, float, str):
        return value
    if isinstance(value, numbers.Real):
        return float(value)
    return None if pd.isna(value) is True else str(value)


def columns_of(items: Any, *, but: str | None = None) -> Columns:
    """Return the attributes of nodes or edges."""
    return {t: list(map(plain, items[t])) for t in items.attributes() if t != but}
