"""Random walks with node2vec's memory of one step."""

from collections.abc import Hashable

import numpy as np
from scipy import sparse

from mnc.core.arguments import integer, number
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, node_index, node_position
from mnc.core.jit import kernel
from mnc.core.jit.draws import below, uniform
from mnc.core.notices import progress
from mnc.core.seeds import Seed, generator, kernel_state
from mnc.embeddings._frames import read_links

MAX_STEPS = 10**9
MAX_WALK_LENGTH = 100_000
MAX_BIAS = 1e9
STEPS_PER_CALL = 50_000


def random_walks(
    graph: GraphLike,
    *,
    p: float = 1,
    q: float = 1,
    walks: int = 10,
    walk_length: int = 80,
    start: Hashable | None = None,
    weight: str | None = None,
    seed: Seed = None,
) -> list[list[Hashable]]:
    """Draw the walks that node2vec reads as sentences (section 6.4).

    A walk that came to v from t weighs each neighbour x of v by 1/p if x is t, by 1 if x is a
    neighbour of t, and by 1/q otherwise. It follows directions, and ends early at a node with no
    way out. Repeated edges add up, and loops are left out with a notice.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    p
        The return parameter: a small p makes the walk step back.
    q
        The in-out parameter: a small q sends the walk outward, and a large one keeps it near.
    walks
        Walks from each node.
    walk_length
        Nodes in a walk.
    start
        Walk from this node only.
    weight
        Edge attribute by which the chance of each step is multiplied.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    list of lists
        The names of the nodes on each walk.

    Examples
    --------
    >>> cycle = ig.Graph.Formula("a -> b -> c -> a")
    >>> mnc.embeddings.random_walks(cycle, walks=1, walk_length=5, start="b")
    [['b', 'c', 'a', 'b', 'c']]
    """
    g, a = read_links(graph, weight)
    starts = np.arange(g.vcount()) if start is None else np.array([node_position(g, start)])
    found = walk_array(a, starts, p=p, q=q, walks=walks, walk_length=walk_length, seed=seed)
    names = node_index(g).to_numpy(object)
    return [names[walk[walk >= 0]].tolist() for walk in found]


def walk_array(
    a: sparse.csr_array,
    starts: np.ndarray,
    *,
    p: float = 1,
    q: float = 1,
    walks: int,
    walk_length: int,
    seed: Seed,
) -> np.ndarray:
    """Return a row of positions per walk, filled up with at least one -1. A has sorted rows."""
    p = number("p", p, at_least=1 / MAX_BIAS, at_most=MAX_BIAS)
    q = number("q", q, at_least=1 / MAX_BIAS, at_most=MAX_BIAS)
    walks = integer("walks", walks, at_least=1)
    walk_length = integer("walk_length", walk_length, at_least=2, at_most=MAX_WALK_LENGTH)
    if len(starts) * walks * walk_length > MAX_STEPS:
        raise InputError(
            f"These walks have {len(starts) * walks * walk_length:,} steps in all, and the limit "
            f"is {MAX_STEPS:,}. Use fewer or shorter walks."
        )
    rng = generator(seed)
    found = np.full((len(starts) * walks, walk_length + 1), -1, np.int32)
    found[:, 0] = rng.permuted(np.tile(starts, (walks, 1)), axis=1).ravel()
    links = a.indptr.astype(np.int64), a.indices.astype(np.int32), _running_shares(a)
    weighted = bool(a.nnz and a.data.min() != a.data.max())
    state, size = kernel_state(rng), STEPS_PER_CALL // walk_length + 1
    for first in progress(range(0, len(found), size), "walking"):
        _walk(found[first : first + size], *links, weighted, 1 / p, 1 / q, state)
    return found


def _running_shares(a: sparse.csr_array) -> np.ndarray:
    """Add up the arcs' shares of their rows, so that a heavy row does not drown a light one."""
    return np.r_[0, np.cumsum(a.data / np.repeat(a.sum(axis=1), np.diff(a.indptr)))]


@kernel
def _bias(
    indptr: np.ndarray, heads: np.ndarray, last: int, candidate: int, back: float, out: float
) -> float:
    if candidate == last:
        return back
    if out == 1:
        return 1.0
    low, high = indptr[last], indptr[last + 1]
    while high - low > 1:
        middle = (low + high) >> 1
        low, high = (middle, high) if heads[middle] <= candidate else (low, middle)
    return 1.0 if heads[low] == candidate else out


@kernel
def _walk(
    walks: np.ndarray,
    indptr: np.ndarray,
    heads: np.ndarray,
    running: np.ndarray,
    weighted: bool,
    back: float,
    out: float,
    state: np.ndarray,
) -> None:
    top = max(back, 1.0, out)
    for w in range(len(walks)):
        for step in range(1, walks.shape[1] - 1):
            node, last = walks[w, step - 1], walks[w, max(step - 2, 0)]
            low, high = indptr[node], indptr[node + 1]
            if low == high:
                break
            # Propose an arc by its weight, and accept it by its bias.
            for _ in range(high - low + 4):
                if weighted:
                    point = running[low] + uniform(state)
                    arc = low + np.searchsorted(running[low + 1 : high], point)
                else:
                    arc = low + below(state, high - low)
                if step == 1 or high - low == 1 or back == out == 1:
                    break
                if uniform(state) * top < _bias(indptr, heads, last, heads[arc], back, out):
                    break
            else:
                # An extreme p or q rejects nearly all proposals: weigh every arc instead.
                total = 0.0
                for other in range(low, high):
                    mass = running[other + 1] - running[other]
                    mass *= _bias(indptr, heads, last, heads[other], back, out)
                    total += mass
                    if uniform(state) * total < mass:
                        arc = other
            walks[w, step] = heads[arc]
