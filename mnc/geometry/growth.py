"""One network at several sizes: snapshots in time, and subsamples of a single snapshot."""

import numbers
from typing import Any, Literal

import igraph as ig
import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse import csgraph

from mnc.core import arguments
from mnc.core.arrays import edge_array, edge_matrix, from_edges
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, as_graph
from mnc.core.notices import progress
from mnc.core.preparation import prepare
from mnc.core.seeds import Seed, generator
from mnc.geometry.statistics import measure, simple_edges

SHARES = (0.2, 0.4, 0.6, 0.8, 1.0)
MAX_RUNS = 10_000


def snapshots(graph: GraphLike, *, time: str | None = None, shares: Any = SHARES) -> pd.DataFrame:
    """Measure a network as it grew, as the paper does for Bitcoin (section VI, Figure 2d).

    A snapshot holds the earliest edges, and only the nodes that they touch. Edges with the same
    time arrive together. Repeats, loops and opposite arcs count towards the share, and are then
    left out.

    Parameters
    ----------
    graph
        An igraph or networkx graph, with an edge for each event.
    time
        The edge attribute that holds the times: numbers, dates, or text such as ``2024-03-09``. By
        default edges arrive in the order of igraph's edge list.
    shares
        The share of all edges in each snapshot.

    Returns
    -------
    pandas.DataFrame
        A row of `triangle_statistics` for each share.

    Examples
    --------
    >>> g = ig.Graph([(0, 1), (1, 2), (2, 0), (2, 3)], edge_attrs={"year": [1, 2, 3, 4]})
    >>> mnc.geometry.snapshots(g, time="year", shares=[0.75, 1])[["nodes", "weighted_triangles"]]
           nodes  weighted_triangles
    share
    0.75       3            0.125000
    1.00       4            0.083333
    """
    g, shares = as_graph(graph), _checked(shares)
    if g.ecount() == 0:
        raise InputError("The graph has no edges, so there is nothing to put in order of time.")
    times = np.arange(g.ecount()) if time is None else _times(g, time)
    edges, rows = edge_array(g), []
    for cut in np.sort(times)[_how_many(shares, len(times)) - 1]:
        ends, seen = pd.factorize(edges[times <= cut].ravel())
        rows.append(measure(len(seen), simple_edges(from_edges(len(seen), ends).simplify())))
    return pd.DataFrame(rows, index=pd.Index(shares, name="share"))


def subsamples(
    graph: GraphLike,
    *,
    method: Literal["ball", "nodes"] = "ball",
    shares: Any = SHARES,
    runs: int = 5,
    seed: Seed = None,
) -> pd.DataFrame:
    """Measure parts of one snapshot, which section VII of the paper leaves for future work.

    Each run puts the nodes in an order, and measures the subgraphs induced by the first ones.
    Direction, loops and repeats are left out first, with a notice.

    Parameters
    ----------
    graph
        An igraph or networkx graph with at least one node.
    method
        ``"ball"`` is a breadth-first search from a random node, which goes on from another when
        its component is used up. ``"nodes"`` is a uniformly random order, which breaks most
        triangles and lowers every degree.
    shares
        The share of all nodes in each subsample.
    runs
        Number of orders.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    pandas.DataFrame
        The columns ``run`` and ``share``, then those of `triangle_statistics`.

    Examples
    --------
    >>> parts = mnc.geometry.subsamples(ig.Graph.Full(3) * 100, shares=[0.2, 1], seed=1)
    >>> parts.groupby("nodes")["weighted_triangles"].mean().to_dict()
    {60: 2.5, 300: 12.5}
    """
    g, shares, rng = prepare(graph, min_nodes=1).g, _checked(shares), generator(seed)
    arguments.one_of("method", method, ("ball", "nodes"))
    runs = arguments.integer("runs", runs, at_least=1, at_most=MAX_RUNS)
    n, edges, rows = g.vcount(), simple_edges(g), []
    for run in progress(range(runs), "subsampling"):
        ranked = rng.permutation(n)[edges]
        if method == "ball":
            ranked = _breadth_first_ranks(n, ranked)[ranked]
        last = np.maximum(*ranked.T)
        for share, size in zip(shares, _how_many(shares, n).tolist(), strict=True):
            rows.append({"run": run, "share": share, **measure(size, ranked[last < size])})
    return pd.DataFrame(rows)


def _breadth_first_ranks(n: int, edges: np.ndarray) -> np.ndarray:
    """Rank the nodes by a search of each component, in the order of their first nodes."""
    links = edge_matrix(n, edges, None, directed=False)
    component = csgraph.connected_components(links, connection="strong")[1]
    first = np.unique(component, return_index=True)[1]
    # One search from an extra node keeps the order within each component.
    heads = np.concatenate([links.indices, first], dtype=np.int32)
    starts = np.concatenate([links.indptr, [len(heads)]], dtype=np.int32)
    rooted = sparse.csr_array((np.ones(len(heads)), heads, starts), shape=(n + 1, n + 1))
    reached = csgraph.breadth_first_order(rooted, n, return_predecessors=False)[1:]
    return np.argsort(reached[np.argsort(first[component[reached]], kind="stable")])


def _checked(shares: Any) -> np.ndarray:
    values = arguments.non_negative("shares", [shares] if np.isscalar(shares) else shares)
    if len(values) == 0 or values.min() == 0 or values.max() > 1:
        raise InputError("shares must be above 0 and at most 1, as in [0.25, 0.5, 1].")
    return values


def _how_many(shares: np.ndarray, total: int) -> np.ndarray:
    return np.maximum(np.ceil(np.round(shares * total, 6)), 1).astype(np.int64)


def _times(g: ig.Graph, time: str) -> np.ndarray:
    if not g.es.attributes():
        raise InputError(
            f"The edges have no attributes, so no {time!r}. Add a column of times to the edge "
            "list, or leave out time= to take the edges in their order."
        )
    values = pd.Series(g.es[arguments.one_of("time", time, g.es.attributes())])
    if values.isna().any():
        raise InputError(f"Some edges have no {time!r}. Give each a time, or remove them.")
    if isinstance(values[0], numbers.Real | str):
        as_numbers = pd.to_numeric(values, errors="coerce")
        if as_numbers.notna().all():
            return as_numbers.to_numpy()
    # Only year-month-day: 03/09/2024 could be in March or in September.
    dates = pd.to_datetime(values, format="ISO8601", utc=True, errors="coerce")
    if dates.isna().any():
        raise InputError(
            f"The edge attribute {time!r} holds {values[dates.isna()].iloc[0]!r}. "
            "Write times as numbers, or as dates such as 2024-03-09."
        )
    return dates.astype(np.int64).to_numpy()
