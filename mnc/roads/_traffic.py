"""The traffic of one trip between every ordered pair of nodes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core import brandes
from mnc.core.arguments import integer, non_negative, number
from mnc.core.arrays import edge_array
from mnc.core.dangling_trees import two_way_trips
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, edge_values, node_position, per_node
from mnc.core.notices import notice
from mnc.core.routes import Routes
from mnc.core.seeds import Seed, generator

# Nodes along a one-way chain tie. Rounding keeps the order of a sum from breaking the tie.
DECIMALS = 6
# Origins × (nodes + edges) for origins="auto": a few seconds.
AUTO_WORK, FEWEST_ORIGINS = 100_000_000, 100


@dataclass(frozen=True, eq=False)
class Traffic:
    """What `traffic` finds.

    Attributes
    ----------
    nodes
        Trips that pass through each node: its betweenness over ordered pairs, not rescaled.
    arcs
        Trips along each edge, in the graph's edge order.
    trips, cut_off
        Numbers of ordered pairs with and without a route.
    mean_trip
        The mean route's number of ``arcs``, and its ``length`` and ``time`` if the graph has those
        edge attributes. Pairs that are cut off do not count.

    Examples
    --------
    >>> found = mnc.roads.traffic(ig.Graph.Formula("a->b->c"))
    >>> found.arcs.tolist(), found.trips, found.cut_off
    ([2.0, 2.0], 3, 3)
    """

    nodes: pd.Series
    arcs: np.ndarray
    trips: int
    cut_off: int
    mean_trip: pd.Series


def traffic(
    graph: GraphLike,
    *,
    length: str | None = None,
    closed: Iterable[tuple[Any, Any]] = (),
    origins: int | str | None = None,
    seed: Seed = None,
) -> Traffic:
    """Send one trip between every ordered pair of nodes along the cheapest routes (section 11.2).

    Routes that tie share the trip equally. An undirected edge is a two-way road, repeated edges
    are different roads, and loops carry nothing. So this is also the betweenness of the nodes and
    edges of any graph: igraph's values, doubled if the graph is undirected.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    length
        Edge attribute that drivers minimise, such as ``"length"`` or ``"time"``. By default every
        edge costs 1.
    closed
        Pairs of nodes. All edges between the two are closed, in both directions.
    origins
        Estimate everything from the trips that start at this many random nodes, with a notice.
        ``"auto"`` takes as many as fit into a few seconds, which is all of them in a town of
        5,000 nodes. By default the result is exact, and its time grows with the square of the size.
    seed
        An int or a NumPy Generator, for `origins`.

    Examples
    --------
    >>> block = ig.Graph.Formula("a-b-c-d-a")
    >>> mnc.roads.traffic(block).nodes.to_dict()
    {'a': 1.0, 'b': 1.0, 'c': 1.0, 'd': 1.0}
    >>> mnc.roads.traffic(block, closed=[("a", "d")]).nodes.to_dict()
    {'a': 0.0, 'b': 4.0, 'c': 4.0, 'd': 0.0}
    """
    network = Routes(graph, length=length)
    g, n, edges = network.g, network.n, edge_array(network.g)
    is_open, sources = _open_edges(g, edges, closed), _origins(g, origins, seed)
    lanes, roads = _lanes(network, edges, is_open)
    if network.directed or len(sources) < n:
        found = brandes.trips(lanes, sources, by_arc=True)
    else:
        found = two_way_trips(lanes, by_arc=True)
    scale = n / max(1, len(sources))
    arcs, through = scale * np.bincount(roads, found.along, len(edges)), scale * found.through
    trips = round(scale * found.reached.sum())
    totals = {"arcs": arcs.sum()}
    for attribute in ("length", "time"):
        if attribute in g.es.attributes():
            totals[attribute] = arcs @ np.asarray(edge_values(g, attribute, "length"))
    mean_trip = pd.Series(totals, name="mean trip") / (trips or np.nan)
    nodes = per_node(g, through.round(DECIMALS), "traffic")
    return Traffic(nodes, arcs.round(DECIMALS), trips, n * (n - 1) - trips, mean_trip)


def _open_edges(g: ig.Graph, edges: np.ndarray, closed: Iterable[Any]) -> np.ndarray:
    is_open = np.ones(len(edges), dtype=bool)
    for pair in closed if isinstance(closed, Iterable) else [closed]:
        if not isinstance(pair, tuple | list | np.ndarray) or len(pair) != 2:
            raise InputError("closed takes a list of pairs of nodes, such as [('12', '40')].")
        ends = [node_position(g, node) for node in pair]
        between = (edges == ends).all(axis=1) | (edges == ends[::-1]).all(axis=1)
        if not between.any():
            raise InputError(f"No road joins {pair[0]!r} and {pair[1]!r}. Name two neighbours.")
        is_open &= ~between
    return is_open


def _origins(g: ig.Graph, origins: int | str | None, seed: Seed) -> np.ndarray:
    n, rng = g.vcount(), generator(seed)
    if origins == "auto":
        origins = max(FEWEST_ORIGINS, AUTO_WORK // (1 + n + g.ecount()))
    if origins is None or (count := integer("origins", origins, at_least=1)) >= n:
        return np.arange(n)
    notice(f"The traffic is an estimate, from the trips that start at {count:,} of {n:,} nodes.")
    return np.sort(rng.choice(n, count, replace=False))


def _lanes(
    network: Routes, edges: np.ndarray, is_open: np.ndarray
) -> tuple[brandes.Arcs, np.ndarray]:
    """Return an arc for each direction of each open road, and the edge that each belongs to."""
    roads = np.flatnonzero(is_open)
    ends = edges[roads]
    if not network.directed:
        roads, ends = np.tile(roads, 2), np.vstack([ends, ends[:, ::-1]])
    order = np.argsort(ends[:, 0], kind="stable")
    roads, (tails, heads) = roads[order], ends[order].T
    starts = np.searchsorted(tails, np.arange(network.n + 1))
    lengths = np.empty(0) if network.lengths is None else network.lengths[roads]
    return brandes.Arcs(starts.astype(np.uint32), heads.astype(np.uint32), lengths), roads


def busiest(trips: Any, share: float) -> Any:
    """Flag the top share of the nodes, as Figures 11.5 to 11.7 do (section 11.2).

    A node is flagged if it has traffic and reaches the quantile 1 − `share`. Ties stay together.

    Parameters
    ----------
    trips
        A number per node, as a Series or a list.
    share
        0.01 for the top 1%.

    Examples
    --------
    >>> mnc.roads.busiest(pd.Series({"a": 0, "b": 4, "c": 4, "d": 1}), 0.25).to_dict()
    {'a': False, 'b': True, 'c': True, 'd': False}
    """
    share, values = number("share", share, above=0, at_most=1), non_negative("trips", trips)
    flags = (values > 0) & (values >= (np.quantile(values, 1 - share) if len(values) else 0))
    return pd.Series(flags, trips.index, name="busiest") if isinstance(trips, pd.Series) else flags
