"""A part of a large graph, for methods that cannot take the whole."""

import igraph as ig

from mnc.core.arguments import integer
from mnc.core.graphs import GraphLike, as_graph, graph_name, node_index
from mnc.core.notices import notice, plural
from mnc.core.seeds import Seed
from mnc.core.small_parts import small_part


def part(
    graph: GraphLike, *, max_nodes: int = 2000, max_edges: int = 50_000, seed: Seed = 0
) -> ig.Graph:
    """Cut a large graph down to an induced subgraph (section 1.11), with a notice.

    The nodes are the first that a random walk meets, from the hub of the largest component and
    in both directions of arcs. So the part is connected, but richer in hubs than the whole. Where
    a walk would leave a thin trail, as in a lattice, they are the nodes nearest to that hub. If
    every component is small, the part is the largest few. A graph within the limits is copied.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    max_nodes, max_edges
        The most that the part may have. Loops and repeats stay, and count as edges.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    igraph.Graph
        With all attributes. Nodes without names are named by their positions in the whole.

    Examples
    --------
    >>> piece = mnc.structure.part(ig.Graph.Ring(1000), max_nodes=10)
    >>> piece.vcount(), piece.ecount()
    (10, 9)
    """
    g = as_graph(graph)
    nodes = small_part(
        g,
        max_nodes=integer("max_nodes", max_nodes, at_least=2),
        max_edges=integer("max_edges", max_edges, at_least=1),
        seed=seed,
    )
    if len(nodes) == g.vcount():
        return g.copy()
    piece = g.induced_subgraph(nodes)
    piece.vs["name"] = node_index(g)[nodes].tolist()
    piece["name"] = f"part of {graph_name(g)}"
    notice(
        f"The graph has {plural(g.vcount(), 'node')} and {plural(g.ecount(), 'edge')}, so this "
        f"works on a part with {piece.vcount():,} and {piece.ecount():,}. "
        "Its numbers describe the part, not the whole."
    )
    return piece
