"""Brings a user's graph into the form that a clustering method can take."""

import igraph as ig
import numpy as np

from mnc.core.arrays import distinct_edges, edge_array, from_edges
from mnc.core.graphs import edge_values
from mnc.core.notices import notice

Weights = np.ndarray | None


def note_ignored_direction(g: ig.Graph) -> None:
    """Tell the user, if the graph has directions, that they play no part."""
    if g.is_directed():
        notice("Edge directions are ignored: two opposite arcs count as an edge of double weight.")


def merged(g: ig.Graph, weights: Weights, *, directed: bool = False) -> tuple[ig.Graph, Weights]:
    """Add up repeated edges and drop those of weight 0. The nodes keep their positions."""
    directed = directed and g.is_directed()
    if directed == g.is_directed() and not g.has_multiple() and (weights is None or weights.all()):
        return g, weights
    edges = edge_array(g) if directed else np.sort(edge_array(g), axis=1)
    pairs, copies = distinct_edges(g.vcount(), edges)
    totals = np.bincount(copies, weights).astype(float)
    return from_edges(g.vcount(), pairs[totals > 0], directed=directed), totals[totals > 0]


def prepared(
    g: ig.Graph, weight: str | None, *, directed: bool = False
) -> tuple[ig.Graph, Weights]:
    """Return the `merged` graph for a ``weight=`` option, with a notice if direction is lost."""
    weights = edge_values(g, weight, "weight")
    if not directed:
        note_ignored_direction(g)
    return merged(g, weights, directed=directed)


def listed(weights: Weights) -> list[float] | None:
    """Return weights as a list, which igraph reads faster than an array."""
    return None if weights is None else weights.tolist()
