"""Cars that drive random trips."""

import numpy as np
import pandas as pd

from mnc.core.arguments import integer
from mnc.core.arrays import edge_array
from mnc.core.graphs import GraphLike, as_graph, per_node
from mnc.core.routes import Routes
from mnc.core.seeds import Seed, generator
from mnc.roads._kernels.driving import Entering, drive

MAX_TRIPS = 10_000_000


def simulate(
    graph: GraphLike, *, trips: int = 20_000, length: str | None = None, seed: Seed = None
) -> pd.Series:
    """Drive random trips, and find the share that passes through each node (section 11.2).

    A trip joins two different nodes, drawn uniformly. Among cheapest routes that tie, each is
    equally likely. The result therefore estimates ``traffic(graph).nodes / (n * (n - 1))``. A
    trip with no route passes no node. Direction, loops and repeats are as in `traffic`.
    Section 11.2 of the lesson builds the plain version, ``drive``.

    Parameters
    ----------
    graph
        An igraph or networkx graph with at least two nodes.
    trips
        Number of trips, up to ten million.
    length
        Edge attribute that drivers minimise. By default every edge costs 1.
    seed
        An int or a NumPy Generator.

    Examples
    --------
    >>> mnc.roads.simulate(ig.Graph.Formula("a-b-c"), seed=1).round(1).to_dict()
    {'a': 0.0, 'b': 0.3, 'c': 0.0}
    """
    network = Routes(as_graph(graph, min_nodes=2), length=length)
    trips, rng = integer("trips", trips, at_least=1, at_most=MAX_TRIPS), generator(seed)
    n, edges = network.n, edge_array(network.g)
    lengths = np.ones(len(edges)) if network.lengths is None else network.lengths
    if not network.directed:
        edges, lengths = np.vstack([edges, edges[:, ::-1]]), np.tile(lengths, 2)
    by_head = np.argsort(edges[:, 1], kind="stable")
    starts = np.searchsorted(edges[by_head, 1], np.arange(n + 1))
    entering = Entering(starts, edges[by_head, 0], lengths[by_head])

    leaving, passes = rng.multinomial(trips, np.full(n, 1 / n)), np.zeros(n)
    for origins, block in network.distance_blocks(np.flatnonzero(leaving)):
        passes += drive(entering, block, block.argsort(axis=1), leaving[origins], rng)
    return per_node(network.g, passes / trips, "share of trips")
