"""The Chung-Lu hypergraph in which hyperedges tend to nest."""

import numpy as np

from mnc.core import arguments
from mnc.core.errors import InputError
from mnc.core.hypergraph import Hypergraph, as_hypergraph
from mnc.core.jit import kernel
from mnc.core.jit.draws import below, uniform
from mnc.core.jit.union_find import find, union
from mnc.core.seeds import Seed, generator, kernel_state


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
    used = _skeleton(len(degrees), components, h.starts, order, stubs, members, state)
    order = order[used:]
    counts = np.bincount(h.sizes[order])
    kinds = ((counts > 0).cumsum() - 1)[h.sizes[order]]
    first = np.r_[0, counts[counts > 0].cumsum()]
    _nest(len(degrees), q, h.starts, order, kinds, first, stubs, members, state)
    return Hypergraph.from_arrays(h.node_graph, members, h.sizes, h.weights)


@kernel
def _skeleton(
    n: int,
    components: int,
    starts: np.ndarray,
    order: np.ndarray,
    stubs: np.ndarray,
    members: np.ndarray,
    state: np.ndarray,
) -> int:
    """Fill hyperedges until one component is left, and return how many that took."""
    parent, last_edge, used = np.full(n, -1), np.full(n, -1), 0
    while components > 1:
        e, used = order[used], used + 1
        edge, filled = members[starts[e] : starts[e + 1]], 1
        edge[0] = stubs[below(state, len(stubs))]
        while filled < len(edge) and components > 1:
            # A stub picks a component by its volume, and a node in it by its degree.
            v = stubs[below(state, len(stubs))]
            if find(parent, v) != find(parent, edge[0]):
                union(parent, v, edge[0])
                edge[filled], filled, components = v, filled + 1, components - 1
        _fill(edge, filled, e, last_edge, stubs, state)
    return used


@kernel
def _nest(
    n: int,
    q: float,
    starts: np.ndarray,
    order: np.ndarray,
    kinds: np.ndarray,
    first: np.ndarray,
    stubs: np.ndarray,
    members: np.ndarray,
    state: np.ndarray,
) -> None:
    """Fill the rest. Finished hyperedges of the k-th size are listed from ``first[k]`` on."""
    finished, counts = np.empty(len(order), np.int64), np.zeros(len(first), np.int64)
    last_edge = np.full(n, -1)
    for step in range(len(order)):
        e, kind = order[step], kinds[step]
        edge, filled = members[starts[e] : starts[e + 1]], 0
        if uniform(state) < q and step > counts[kind]:
            rank, other = below(state, step - counts[kind]), 0
            while other == kind or rank >= counts[other]:
                rank -= counts[other] * (other != kind)
                other += 1
            base = finished[first[other] + rank]
            source = members[starts[base] : starts[base + 1]]
            filled = min(len(edge), len(source))
            for i in range(filled):  # A partial shuffle, which leaves the source the same set.
                j = i + below(state, len(source) - i)
                source[i], source[j] = source[j], source[i]
                edge[i] = source[i]
        _fill(edge, filled, e, last_edge, stubs, state)
        finished[first[kind] + counts[kind]] = e
        counts[kind] += 1


@kernel
def _fill(
    edge: np.ndarray,
    filled: int,
    e: int,
    last_edge: np.ndarray,
    stubs: np.ndarray,
    state: np.ndarray,
) -> None:
    for i in range(filled):
        last_edge[edge[i]] = e
    while filled < len(edge):
        v = stubs[below(state, len(stubs))]
        if last_edge[v] != e:
            last_edge[v], edge[filled], filled = e, v, filled + 1
