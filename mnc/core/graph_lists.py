"""Takes the user's list or dict of graphs in."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import igraph as ig

from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, as_graph

Graphs: TypeAlias = "Iterable[GraphLike] | Mapping[Any, GraphLike]"


def as_graphs(graphs: Graphs) -> dict[Any, ig.Graph]:
    """Return igraph graphs by key or position. They may be the caller's own: never change them."""
    if isinstance(graphs, str) or hasattr(graphs, "degree") or not isinstance(graphs, Iterable):
        raise InputError(
            f"Expected a list or dict of graphs, not {type(graphs).__name__}. "
            "For a single graph, write [g]."
        )
    keyed = dict(graphs.items() if hasattr(graphs, "items") else enumerate(graphs))
    if not keyed:
        raise InputError("The list of graphs is empty.")
    return {key: _checked(key, graph) for key, graph in keyed.items()}


def search_steps(graphs: Iterable[ig.Graph]) -> int:
    """Bound the steps of a search from every node of every graph."""
    return sum(g.vcount() * (g.vcount() + 2 * g.ecount()) for g in graphs)


def _checked(key: Any, graph: Any) -> ig.Graph:
    try:
        g = as_graph(graph, min_nodes=1)
    except InputError as error:
        raise InputError(f"Item {key!r} of the graphs: {error}") from None
    if g is not graph and "label" in graph.graph:
        g["label"] = graph.graph["label"]
    return g
