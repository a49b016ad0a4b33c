"""Recursive feature extraction: a structural embedding."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from mnc.core.arguments import integer, number
from mnc.core.graphs import WEIGHT, GraphLike, node_index
from mnc.core.triangles import triangle_sides
from mnc.core.vectors import coordinates
from mnc.embeddings.frames import graph_and_matrix, linked, notice_zero_rows


def refex(
    graph: GraphLike,
    *,
    rounds: int = 3,
    max_correlation: float = 0.95,
    features: Any = None,
    weight: str | None = WEIGHT,
) -> pd.DataFrame:
    """Describe each node's role by sums and means over ever wider neighbourhoods (section 6.4).

    ReFeX starts from the degree, the edges inside the ego-net and the edges that leave it. Each
    round adds the neighbours' sum and mean of every feature from the round before. Nodes in the
    same role get the same row, however far apart they are. Features keep their own scales, so
    standardise them before measuring distances.

    A directed graph starts with in and out versions, and neighbours count either way. Repeats add
    up, and loops are left out. An isolated node has zeros, with a notice, unless you give features.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    rounds
        The most rounds, up to 10. It stops sooner if a round keeps nothing.
    max_correlation
        Drop a new feature that is constant, or correlates this strongly with one already kept.
    features
        Your own starting features: a DataFrame by node name, or an array in node order.
    weight
        Edge attribute holding strengths. Edge counts, sums and means are then weighted.
        The default is ``"weight"`` if the graph has it. None ignores weights.

    Examples
    --------
    >>> mnc.embeddings.refex(ig.Graph.Formula("a-b-c-d"), rounds=0)
       degree  edges inside  edges leaving
    node
    a     1.0           1.0            1.0
    b     2.0           2.0            1.0
    c     2.0           2.0            1.0
    d     1.0           1.0            1.0
    """
    g, arcs = graph_and_matrix(graph, weight)
    rounds = integer("rounds", rounds, at_most=10)
    max_correlation = number("max_correlation", max_correlation, above=0, at_most=1)
    ties = arcs + arcs.T if g.is_directed() else arcs
    if features is None:
        notice_zero_rows(g, linked(arcs))
        fresh = ego_net_features(arcs, ties, directed=g.is_directed())
    else:
        columns = coordinates(g, features).T
        names = getattr(features, "columns", range(len(columns)))
        fresh = dict(zip(map(str, names), columns, strict=True))
    kept, strength = dict(fresh), ties.sum(axis=1)
    directions = [_unit(values) for values in kept.values()]
    for _ in range(rounds):
        sources, fresh = fresh, {}
        for name, values in sources.items():
            total = ties @ values
            for how, new in [("sum", total), ("mean", total / np.where(strength, strength, 1))]:
                unit = _unit(new)
                if unit.any() and all(abs(unit @ d) < max_correlation - 1e-9 for d in directions):
                    fresh[f"{how}({name})"] = new
                    directions.append(unit)
        kept |= fresh
    return pd.DataFrame(kept, index=node_index(g))


def ego_net_features(
    arcs: sparse.csr_array, ties: sparse.csr_array, *, directed: bool
) -> dict[str, np.ndarray]:
    """Return the features that ReFeX starts from. `ties` is `arcs` without direction."""
    upper = sparse.triu(ties).tocoo()
    among_neighbours = triangle_sides(ties.shape[0], np.transpose(upper.coords), upper.data)[1]
    inside = ties.sum(axis=1) + among_neighbours
    out, into = arcs.sum(axis=1), arcs.sum(axis=0)
    # The degrees in an ego-net count an edge inside it twice, and an arc inside it once.
    counted = inside if directed else 2 * inside
    leaving, entering = (d + ties.sign() @ d - counted for d in (out, into))
    if not directed:
        return {"degree": out, "edges inside": inside, "edges leaving": leaving}
    return {
        "out-degree": out,
        "in-degree": into,
        "arcs inside": inside,
        "arcs leaving": leaving,
        "arcs entering": entering,
    }


def _unit(values: np.ndarray) -> np.ndarray:
    """Centre and scale a feature, so that a dot product is a correlation. A constant gives 0."""
    centred = values - values.mean()
    length = np.linalg.norm(centred)
    return centred / length if length > 1e-9 * np.linalg.norm(values) else 0 * centred
