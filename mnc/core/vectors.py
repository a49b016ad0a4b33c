"""Checks the vectors that a user gives for the nodes, and the size of those asked for."""

from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arguments import finite_rows, integer
from mnc.core.errors import InputError
from mnc.core.graphs import in_node_order

MAX_DIM = 4096
MAX_CELLS = 10**9


def dimension(dim: Any, rows: int, name: str = "dim") -> int:
    """Return the number of columns asked for, if that many fit in memory."""
    return integer(name, dim, at_least=1, at_most=min(MAX_DIM, MAX_CELLS // max(rows, 1)))


def coordinates(g: ig.Graph, embedding: Any) -> np.ndarray:
    """Return an embedding as an array in node order."""
    if isinstance(embedding, pd.DataFrame):
        rows = pd.Series(np.arange(len(embedding)), embedding.index)
        embedding = embedding.to_numpy()[in_node_order(g, rows, "The embedding")]
    elif isinstance(embedding, dict | pd.Series | str):
        embedding = in_node_order(g, embedding, "The embedding").tolist()
    points = finite_rows(getattr(embedding, "coords", embedding), g.vcount())
    if points is None:
        raise InputError(
            f"The embedding must have a row of finite numbers for each of the {g.vcount():,} nodes."
        )
    return points
