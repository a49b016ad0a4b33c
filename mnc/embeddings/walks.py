"""Random walks with node2vec's memory of one step."""

from collections.abc import Hashable

import numpy as np
from scipy import sparse

from mnc.core.arguments import integer, number
from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike, node_index, node_position
from mnc.core.notices import progress
from mnc.core.seeds import Seed, generator, kernel_state
from mnc.embeddings._kernels.walks import Bias, arcs_of, fill_walks
from mnc.embeddings.frames import graph_and_matrix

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
    weight: str | None = WEIGHT,
    seed: Seed = None,
) -> list[list[Hashable]]:
    """Draw the walks that node2vec reads as sentences (section 6.4).

    A walk that came to v from t weighs each neighbour x of v by 1/p if x is t, by 1 if x is a
    neighbour of t, and by 1/q otherwise. It follows directions, and ends early at a node with no
    way out. Repeated edges add up, and loops are left out with a notice. The lesson writes the
    rule out as ``next_step``, in its section 6.4.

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
        The default is ``"weight"`` if the graph has it. None ignores weights.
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
    g, a = graph_and_matrix(graph, weight)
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
    arcs, bias = arcs_of(a), Bias(back=1 / p, outward=1 / q)
    state, size = kernel_state(rng), STEPS_PER_CALL // walk_length + 1
    for first in progress(range(0, len(found), size), "walking"):
        fill_walks(found[first : first + size], arcs, bias, state)
    return found
