"""What the reader of each format hands over, before weights and repeats are settled."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from mnc.core.errors import InputError
from mnc.io._table import Origin

# A few bytes can declare any number of nodes, so this is checked before they are made.
MAX_DECLARED_NODES = 10_000_000
# igraph keeps a value of every attribute for every node or edge, even where the file has none.
MAX_VALUES = 200_000_000


@dataclass
class Draft:
    """A graph as its file lists it."""

    origin: Origin
    names: np.ndarray
    edges: np.ndarray
    # For the whole graph, or for each edge
    directed: bool | np.ndarray = False
    node_columns: dict[str, Any] = field(default_factory=dict)
    # Each is indexed by line. If `titles` is set, they are columns of a table with those titles.
    edge_columns: dict[str, pd.Series] = field(default_factory=dict)
    titles: list[str] | None = None
    typed: bool = True
    attributes: dict[str, Any] = field(default_factory=dict)


def check_declared(origin: Origin, count: int) -> None:
    """Refuse a number of nodes that is past the limit."""
    if count > MAX_DECLARED_NODES:
        raise InputError(
            f"{origin.name} declares {count:,} nodes, and the limit is {MAX_DECLARED_NODES:,}. "
            "Correct the count, or read a part of the graph."
        )


def check_values(origin: Origin, count: int) -> None:
    """Refuse attributes that would not fit in memory."""
    if count > MAX_VALUES:
        raise InputError(
            f"{origin.name} has so many attributes that it is past the limit of {MAX_VALUES:,} "
            "values. Export only those you need."
        )


def numbered(origin: Origin, count: int, *, start: int) -> np.ndarray:
    """Return the names of nodes that have only a number."""
    check_declared(origin, count)
    return np.fromiter(map(str, range(start, start + count)), object, count)


def two_modes(draft: Draft, left: np.ndarray, right: np.ndarray) -> None:
    """Give a draft two sets of nodes, which the two ends of its edges count apart."""
    advice = "Its two ends are different kinds of node, told apart by vs['type']"
    if not set(left).isdisjoint(right):
        left, right = "left " + left, "right " + right
        advice += f" and named like {left[0]!r} and {right[0]!r}"
    draft.names = np.r_[left, right]
    draft.edges = draft.edges + np.array([0, len(left)])
    draft.node_columns["type"] = [False] * len(left) + [True] * len(right)
    draft.origin.said.append(advice + ".")
