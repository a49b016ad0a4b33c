"""Cars that drive random trips."""

import numpy as np
import pandas as pd

from mnc.core.arguments import integer
from mnc.core.arrays import edge_array
from mnc.core.graphs import GraphLike, as_graph, per_node
from mnc.core.jit import kernel
from mnc.core.routes import SAME_LENGTH, Routes
from mnc.core.seeds import Seed, generator

MAX_TRIPS = 10_000_000


def simulate(
    graph: GraphLike, *, trips: int = 20_000, length: str | None = None, seed: Seed = None
) -> pd.Series:
    """Drive random trips, and find the share that passes through each node (section 11.2).

    A trip joins two different nodes, drawn uniformly. Among cheapest routes that tie, each is
    equally likely. The result therefore estimates ``traffic(graph).nodes / (n * (n - 1))``. A
    trip with no route passes no node. Direction, loops and repeats are as in `traffic`.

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
    tails, lengths = edges[by_head, 0], lengths[by_head]

    leaving, passes = rng.multinomial(trips, np.full(n, 1 / n)), np.zeros(n)
    for origins, block in network.distance_blocks(np.flatnonzero(leaving)):
        _drive(starts, tails, lengths, block, block.argsort(axis=1), leaving[origins], rng, passes)
    return per_node(network.g, passes / trips, "share of trips")


@kernel
def _is_cheapest(before: float, length: float, after: float) -> bool:
    return before < after < np.inf and after >= (before + length) * (1 - SAME_LENGTH)


@kernel
def _drive(
    starts: np.ndarray,
    tails: np.ndarray,
    lengths: np.ndarray,
    block: np.ndarray,
    orders: np.ndarray,
    cars: np.ndarray,
    rng: np.random.Generator,
    passes: np.ndarray,
) -> None:
    """Trace each car back from its destination, choosing a road by the routes that use it."""
    n = len(passes)
    for row in range(len(block)):
        distances, origin, routes = block[row], orders[row, 0], np.zeros(n)
        routes[origin] = 1
        for v in orders[row]:
            for e in range(starts[v], starts[v + 1]):
                if _is_cheapest(distances[tails[e]], lengths[e], distances[v]):
                    routes[v] += routes[tails[e]]
        for _ in range(cars[row]):
            v = (origin + 1 + int(rng.random() * (n - 1))) % n
            while routes[v] and v != origin:
                ticket, previous = rng.random() * routes[v], origin
                for e in range(starts[v], starts[v + 1]):
                    if ticket >= 0 and _is_cheapest(distances[tails[e]], lengths[e], distances[v]):
                        previous = tails[e]
                        ticket -= routes[previous]
                v = previous
                passes[v] += v != origin
