"""Carries node names from a model's input to its graph."""

from collections.abc import Mapping
from typing import Any

import igraph as ig
import pandas as pd


def named_like(g: ig.Graph, values: Any) -> ig.Graph:
    """Name the nodes after the keys of a dict or a labelled Series."""
    if isinstance(values, Mapping):
        g.vs["name"] = list(values)
    elif isinstance(values, pd.Series) and not values.index.equals(pd.RangeIndex(len(values))):
        g.vs["name"] = values.index.tolist()
    return g
