"""Reads a node attribute as categories or as quantities, for `homophily` and the report."""

import math
from collections.abc import Hashable

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.errors import InputError


def known_values(values: pd.Series) -> tuple[np.ndarray, pd.Series]:
    """Return the positions of the nodes that have a value, and those values."""
    if values.dtype == object and not all(isinstance(value, Hashable) for value in values):
        raise InputError("The attribute must give each node one value, such as a word or a number.")
    nodes = np.flatnonzero(values.notna() & ~values.isin([""]))
    return nodes, values.iloc[nodes].infer_objects()


def looks_numeric(values: pd.Series) -> bool:
    """Whether the values are numbers, and no codes that count up from −1, 0 or 1 and repeat."""
    if values.dtype.kind not in "iuf" or values.empty:
        return False
    distinct = np.unique(values)
    codes = distinct[0] in (-1, 0, 1) and (np.diff(distinct) == 1).all()
    return not (codes and 2 * len(distinct) <= len(values))


def coefficient(g: ig.Graph, values: np.ndarray, *, numeric: bool) -> float:
    """Return Newman's assortativity by quantities, or by categories that are numbered from 0."""
    linked = values[np.flatnonzero(g.degree())]
    if len(linked) == 0 or np.ptp(linked) == 0:
        return math.nan
    if numeric:  # Centred, because igraph subtracts sums of squares, which timestamps would swamp.
        return g.assortativity((values - linked.mean()).tolist())
    return g.assortativity_nominal(values.astype(int).tolist())
