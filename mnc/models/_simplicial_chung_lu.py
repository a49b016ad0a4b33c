"""The Chung-Lu hypergraph in which hyperedges tend to nest."""

import numpy as np

from mnc.core import arguments
from mnc.core.errors import InputError
from mnc.core.hypergraph import Hypergraph, as_hypergraph
from mnc.core.seeds import Seed, generator, kernel_state
from mnc.models._kernels.simplicial import Filling, fill_nested, fill_skeleton


def simplicial_chung_lu(
    hypergraph: Hypergraph, *, q: float, connected: bool = False, seed: Seed = None
) -> Hypergraph:
    """Refill every hyperedge, often as a subset or superset of an earlier one (section 10.3).

    The hyperedges are refilled in random order. With probability q, one is built on a uniformly
    drawn earlier hyperedge of another size: as a random subset if that is larger, and else as a
    copy with more nodes. Otherwise, or if there is none, it starts empty. Missing nodes are drawn
    in proportion to their degrees, skipping those already in it.

    Sizes, weights, nodes and their attributes stay, and hyperedges may repeat. Degrees are kept
    only at q = 0, roughly: nodes that are drawn early are copied again and again, and become hubs.

    Parameters
    ----------
    hypergraph
        The `mnc.Hypergraph` whose degrees and sizes to start from.
    q
        The chance of nesting. At 0, this is the model of `chung_lu_hypergraph`.
    connected
        Spend the first hyperedges on a skeleton that joins all nodes of positive degree, as for
        Figure 10.7. Each takes its nodes from different components, and none is built on later.
    seed
        An int or a NumPy Generator.

    Examples
    --------
    >>> h = mnc.models.simplicial_chung_lu(mnc.Hypergraph(["ab", "cdef"]), q=1, seed=1)
    >>> h.edges[0] < h.edges[1]
    True
    """
    h, rng = as_hypergraph(hypergraph), generator(seed)
    q = arguments.number("q", q, at_least=0, at_most=1)
    degrees = np.bincount(h.members, minlength=len(h.vs))
    stubs, members = np.arange(len(degrees)).repeat(degrees), np.empty_like(h.members)
    order, state = rng.permutation(np.flatnonzero(h.sizes)), kernel_state(rng)
    components = np.count_nonzero(degrees) if connected else 1
    if len(members) - len(order) < components - 1:
        raise InputError(
            f"These hyperedges are too few to connect {components:,} nodes. Use connected=False."
        )
    filling = Filling(len(degrees), h.starts, members, stubs)
    used = fill_skeleton(filling, components, order, state)
    order = order[used:]
    counts = np.bincount(h.sizes[order])
    kinds = ((counts > 0).cumsum() - 1)[h.sizes[order]]
    first = np.r_[0, counts[counts > 0].cumsum()]
    fill_nested(filling, q, order, kinds, first, state)
    return Hypergraph.from_arrays(h.node_graph, members, h.sizes, h.weights)
