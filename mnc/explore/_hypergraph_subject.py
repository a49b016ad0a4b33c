"""The hypergraph that an explorer works on: the user's, or a dataset."""

import sys
from typing import Any

from mnc import datasets
from mnc.core.errors import InputError
from mnc.core.hypergraph import Hypergraph, as_hypergraph
from mnc.core.notices import notice, plural
from mnc.plot._hypergraph import drawable


def hypergraph_subject(given: Any, default: str) -> tuple[Hypergraph, str]:
    """Return the hypergraph, and a line of code that names it ``h``."""
    if given is None:
        h = datasets.load(default, stand_in=True)
        return h, f'h = mnc.datasets.load("{default}"{", stand_in=True" * h["stand_in"]})'
    h = as_hypergraph(given)
    if not (h.sizes > 1).any():
        raise InputError("This explorer needs a hyperedge with two or more nodes. Add one.")
    if h is given:
        return h, "h = graph  # the hypergraph that you passed to the explorer"
    xgi = sys.modules.get("xgi")
    kind = "xgi" if xgi and isinstance(given, xgi.Hypergraph | xgi.DiHypergraph) else "graph"
    return h, f"h = mnc.Hypergraph.from_{kind}(graph)"


def small_part(h: Hypergraph, code: str, max_nodes: int, max_edges: int) -> tuple[Hypergraph, str]:
    """Cut the hypergraph down to what a picture holds, with a notice, and extend the code."""
    nodes, edges = drawable(h, max_nodes, max_edges)
    if len(edges) == 0:
        raise InputError(
            f"No hyperedge lies among the {max_nodes} busiest nodes, so there is no small part to "
            "draw. Choose one with h.select or h.star."
        )
    if len(nodes) == len(h.vs) and len(edges) == len(h.sizes):
        return h, code
    notice(f"The explorer works on a dense part with {plural(len(edges), 'hyperedge')}.")
    selection = f"h = h.select({edges.tolist()}, nodes={nodes.tolist()})"
    return h.select(edges, nodes=nodes), f"{code}\n{selection}"
