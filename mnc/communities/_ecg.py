"""Ensemble clustering for graphs: quick, rough partitions vote on the edges."""

from dataclasses import dataclass

import igraph as ig
import numpy as np
import pandas as pd
from scipy import sparse

from mnc.communities._network import merged, note_ignored_direction
from mnc.communities._optimise import OPTIMISERS, optimise
from mnc.core.arguments import integer, number, one_of
from mnc.core.arrays import edge_array
from mnc.core.graphs import GraphLike, as_graph, edge_values
from mnc.core.jit import kernel
from mnc.core.notices import progress
from mnc.core.partitions import as_partition
from mnc.core.seeds import Seed, generator

# A move must gain more than this share of the node's degree, or rounding could undo it forever.
ROUNDING = 1e-10


@dataclass(frozen=True)
class Ensemble:
    """What `ecg` finds.

    Attributes
    ----------
    partition
        The community of each node.
    weights
        The ECG weight of each edge, in the graph's edge order.
    votes
        For each edge, how many members of the ensemble put its two ends together.

    Examples
    --------
    >>> mnc.communities.ecg(ig.Graph.Full(3), seed=1).votes.tolist()
    [16, 16, 16]
    """

    partition: pd.Series
    weights: np.ndarray
    votes: np.ndarray


def ecg(
    graph: GraphLike,
    *,
    members: int = 16,
    min_weight: float = 0.05,
    final: str = "leiden",
    weight: str | None = None,
    resolution: float = 1,
    seed: Seed = None,
) -> Ensemble:
    """Find communities by ECG, and weigh each edge by how surely it is inside one (section 5.4).

    Each member of the ensemble runs the first phase of Louvain. An edge's weight is
    ``min_weight + (1 - min_weight) * votes / members``, or `min_weight` outside the 2-core.
    The graph is then clustered with these weights.

    Direction is ignored, with a notice. Repeated edges add up, but neither they nor loops put a
    node in the 2-core. An isolated node is a community of its own.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    members
        The size of the ensemble, up to 100,000.
    min_weight
        The book's w*, from 0 to 1.
    final
        The method of the last step: ``"leiden"`` or ``"louvain"``.
    weight
        Edge attribute holding strengths. The members use it, and the last step does not.
    resolution
        The γ of the last step. Larger values give smaller communities.
    seed
        An int or a NumPy Generator.

    Examples
    --------
    >>> found = mnc.communities.ecg(ig.Graph.Formula("a-b-c-a, c-d, d-e-f-d"), seed=1)
    >>> found.partition.to_dict()
    {'a': 0, 'b': 0, 'c': 0, 'd': 1, 'e': 1, 'f': 1}
    >>> found.weights.tolist()
    [1.0, 1.0, 1.0, 0.05, 1.0, 1.0, 1.0]
    """
    g = as_graph(graph)
    members = integer("members", members, at_least=1, at_most=100_000)
    min_weight = number("min_weight", min_weight, at_least=0, at_most=1)
    resolution = number("resolution", resolution, at_least=0)
    one_of("final", final, OPTIMISERS)
    rng, given = generator(seed), edge_values(g, weight, "weight")
    strengths = np.ones(g.ecount()) if given is None else given
    note_ignored_direction(g)
    edges = edge_array(g)
    votes = _votes(g.vcount(), edges, strengths, members, rng)
    in_core = _in_two_core(merged(g, given)[0])[edges].all(axis=1)
    weights = min_weight + (1 - min_weight) * votes / members * in_core
    # An edge of strength 0 is no edge, and must not tie two nodes together.
    membership = optimise(*merged(g, weights * (strengths > 0)), final, resolution, rng)
    return Ensemble(as_partition(g, membership), weights, votes)


def _in_two_core(g: ig.Graph) -> np.ndarray:
    return np.array((g if g.is_simple() else g.copy().simplify()).coreness()) >= 2


def _votes(
    n: int, edges: np.ndarray, strengths: np.ndarray, members: int, rng: np.random.Generator
) -> np.ndarray:
    tails, heads = edges.T.astype(np.int32)
    degrees = np.bincount(edges.ravel(), np.repeat(strengths, 2), minlength=n).astype(float)
    # A loop moves with its node, so it counts only in the degree.
    links = sparse.csr_array((strengths * (tails != heads), (tails, heads)), shape=(n, n))
    links = links + links.T
    links.eliminate_zeros()
    # Unsigned positions spare the kernel a test for negative ones.
    rows = links.indptr.astype(np.uint32), links.indices.astype(np.uint32), links.data
    votes = np.zeros(len(edges), dtype=np.int64)
    for _ in progress(range(members), "ECG"):
        # Ties go to the smallest label, so random labels break them fairly.
        order, labels = rng.permutation(n).astype(np.uint32), rng.permutation(n).astype(np.uint32)
        volumes = np.bincount(labels, degrees, minlength=n).astype(float)
        waiting, safe_until, traffic = np.ones(n, dtype=bool), np.zeros(n), np.zeros(1)
        state = (*rows, degrees, order, labels, volumes, waiting, safe_until, traffic)
        # Most moves follow a neighbour's, so only those nodes are revisited. A move also changes
        # two volumes, though: the phase ends when a round of all nodes moves none.
        while _move_nodes(*state, True):
            while _move_nodes(*state, False):
                pass
        votes += labels[tails] == labels[heads]
    return votes


@kernel
def _move_nodes(
    starts: np.ndarray,
    neighbours: np.ndarray,
    strengths: np.ndarray,
    degrees: np.ndarray,
    order: np.ndarray,
    labels: np.ndarray,
    volumes: np.ndarray,
    waiting: np.ndarray,
    safe_until: np.ndarray,
    traffic: np.ndarray,
    everyone: bool,
) -> int:
    """Offer each waiting node, or everyone, the part that raises modularity most; count moves.

    `traffic` sums the degrees of the nodes moved so far. A move shifts the gap between two volumes
    by at most twice its degree, so a node that is not waiting stays put until `safe_until`.
    """
    total, moves = degrees.sum(), 0
    ties = np.zeros(len(order))
    nearby = np.empty(len(order) + 1, dtype=np.uint32)
    for v in order:
        if not (waiting[v] or (everyone and traffic[0] >= safe_until[v])):
            continue
        waiting[v], count = False, np.uint32(0)
        for slot in range(starts[v], starts[v + np.uint32(1)]):
            part = labels[neighbours[slot]]
            nearby[count] = part
            count += np.uint32(ties[part] == 0)
            ties[part] += strengths[slot]
        own, tax = labels[v], degrees[v] / total
        volumes[own] -= degrees[v]
        staying = ties[own] - tax * volumes[own]
        best, highest = own, -np.inf
        for part in nearby[:count]:
            gain = ties[part] - tax * volumes[part]
            ties[part] = 0
            if part != own and (gain > highest or (gain == highest and part < best)):
                best, highest = part, gain
        safe_until[v] = traffic[0] + (staying - highest) / (2 * tax)
        if highest > staying + ROUNDING * degrees[v]:
            labels[v] = best
            moves += 1
            traffic[0] += degrees[v]
            for u in neighbours[starts[v] : starts[v + np.uint32(1)]]:
                waiting[u] |= labels[u] != best
        volumes[labels[v]] += degrees[v]
    return moves
