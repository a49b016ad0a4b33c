"""Power iteration, with every step kept (section 3.2)."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from mnc.centrality._network import Network
from mnc.centrality.matrix_measures import attenuation
from mnc.centrality.weighting import WALK_MEASURES
from mnc.core.arguments import integer, one_of
from mnc.core.arrays import ratio
from mnc.core.graphs import WEIGHT, GraphLike, as_graph, node_index

MAX_STEPS, MAX_CELLS = 100_000, 200_000_000


def power_steps(
    graph: GraphLike,
    measure: str = "eigenvector",
    *,
    steps: int = 30,
    lazy: bool = False,
    weight: str | None = WEIGHT,
    alpha: float | None = None,
    damping: float = 0.85,
) -> pd.DataFrame:
    """Run the book's iteration for a matrix measure from equal scores (section 3.2).

    This shows how the scores settle, or fail to; `table` gives their limit, on the same scale.
    Any graph with a node will do. Scores that die out, as on an acyclic graph, become NaN.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    measure
        ``"eigenvector"``, ``"katz"``, ``"pagerank"``, ``"hub"`` or ``"authority"``.
    steps
        How many times to update the scores.
    lazy
        Move only half way at each step. This stops the swinging on a bipartite graph.
    weight, alpha, damping
        As for `table`.

    Returns
    -------
    pandas.DataFrame
        A row per node, and a column per step from 0.

    Examples
    --------
    >>> mnc.centrality.power_steps(ig.Graph.Formula("a-b-c"), steps=3).loc["a"].tolist()
    [1.0, 0.5, 1.0, 0.5]
    """
    network = Network(as_graph(graph, min_nodes=1), weight=weight, alpha=alpha, damping=damping)
    steps = integer("steps", steps, at_most=min(MAX_STEPS, MAX_CELLS // network.n))
    update = _update(network, one_of("measure", measure, WALK_MEASURES))
    scores = [np.full(network.n, 1 / network.n if measure == "pagerank" else 1.0)]
    for _ in range(steps):
        new = (update(scores[-1]) + scores[-1]) / 2 if lazy else update(scores[-1])
        scores.append(new if measure in ("katz", "pagerank") else _scaled(new))
    return pd.DataFrame(np.transpose(scores), node_index(network.g)).rename_axis(columns="step")


def _scaled(scores: np.ndarray) -> np.ndarray:
    return ratio(scores, scores.max())


def _update(network: Network, measure: str) -> Callable[[np.ndarray], np.ndarray]:
    into, out_of = network.incoming, network.incoming.T
    if measure == "katz":
        alpha = attenuation(network)
        return lambda c: alpha * (into @ c) + 1
    if measure == "pagerank":
        share = np.nan_to_num(ratio(network.damping, into.sum(axis=0)))

        def surf(c: np.ndarray) -> np.ndarray:
            followed = into @ (c * share)
            return followed + (1 - followed.sum()) / network.n

        return surf
    if measure == "eigenvector":
        return lambda c: _scaled(into @ c)
    first, second = (into, out_of) if measure == "hub" else (out_of, into)
    return lambda c: _scaled(second @ (first @ c))
