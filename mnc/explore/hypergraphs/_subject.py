"""The hypergraph that an explorer works on: the user's, or a dataset."""

from typing import Any

from mnc import datasets
from mnc.core.errors import InputError
from mnc.core.graphs import graph_name
from mnc.core.hypergraph import Hypergraph, as_hypergraph
from mnc.core.notices import notice, plural
from mnc.explore.kit.snippets import given_code
from mnc.hypergraphs import dense_part

# The most nodes and hyperedges that an explorer clusters or samples. The schools fit.
COMPUTED = 2000, 13_000


def hypergraph_subject(given: Any, default: str) -> tuple[Hypergraph, str]:
    """Return the hypergraph, and a line of code that names it ``h``."""
    if given is None:
        h = datasets.load(default, stand_in=True)
        return h, f'h = mnc.datasets.load("{default}"{", stand_in=True" * h["stand_in"]})'
    h = as_hypergraph(given)
    if not (h.sizes > 1).any():
        raise InputError("This explorer needs a hyperedge with two or more nodes. Add one.")
    return h, given_code("h", h, "hypergraph")


def small_part(h: Hypergraph, code: str, max_nodes: int, max_edges: int) -> tuple[Hypergraph, str]:
    """Cut the hypergraph down to what an explorer holds, with a notice, and extend the code."""
    nodes, edges = dense_part(h, max_nodes=max_nodes, max_edges=max_edges)
    if len(edges) == 0:
        raise InputError(
            f"Every hyperedge has over {max_nodes:,} nodes, too many for this explorer. "
            "Keep some of the nodes with h.select(nodes=...)."
        )
    if len(nodes) == len(h.vs) and len(edges) == len(h.sizes):
        return h, code
    size = f"{plural(len(nodes), 'node')} and {plural(len(edges), 'hyperedge')}"
    notice(f"The explorer works on a dense part with {size}.")
    limits = f"max_nodes={max_nodes}, max_edges={max_edges}"
    code += f"\nnodes, edges = mnc.hypergraphs.dense_part(h, {limits})"
    part = h.select(edges, nodes=nodes)
    part["name"] = f"{graph_name(h.node_graph)}, a part"
    return part, f"{code}\nh = h.select(edges, nodes=nodes)"
