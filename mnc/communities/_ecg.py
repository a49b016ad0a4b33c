"""Ensemble clustering for graphs: quick, rough partitions vote on the edges."""

from dataclasses import dataclass

import igraph as ig
import numpy as np
import pandas as pd

from mnc.communities._kernels.local_moves import as_links, first_phase
from mnc.communities.louvain_leiden import OPTIMISERS, optimise
from mnc.core.arguments import integer, number, one_of
from mnc.core.arrays import edge_array, from_edges
from mnc.core.graphs import WEIGHT, GraphLike, as_graph
from mnc.core.notices import progress
from mnc.core.partitions import as_partition
from mnc.core.preparation import prepare
from mnc.core.seeds import Seed, generator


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
    weight: str | None = WEIGHT,
    resolution: float = 1,
    seed: Seed = None,
) -> Ensemble:
    """Find communities by ECG, and weigh each edge by how surely it is inside one (section 5.4).

    Each member of the ensemble runs the first phase of Louvain. An edge's weight is
    ``min_weight + (1 - min_weight) * votes / members``, or `min_weight` outside the 2-core.
    The graph is then clustered with these weights. Lesson 5 builds this in a few lines, under
    "ECG: let an ensemble vote".

    Direction is ignored, with a notice. Repeats count as a heavier edge, and neither they nor loops
    put a node in the 2-core. An isolated node is a community of its own.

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
        Edge attribute holding strengths, or None to ignore them. The members use them, and the
        last step uses the ECG weights alone.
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
    rng, network = generator(seed), prepare(g, weight=weight, loops=True, repeats="add")
    # The result lists the user's edges. The prepared ones follow them, where the two differ.
    edges = network.edges if network.g is g else np.vstack([edge_array(g), network.edges])
    tails, heads = edges.T.astype(np.int32, order="C")

    links, votes = as_links(network.matrix), np.zeros(len(edges), dtype=np.int64)
    for _ in progress(range(members), "ECG"):
        labels = first_phase(links, rng)
        votes += labels[tails] == labels[heads]
    in_core = _in_two_core(network.g)[edges].all(axis=1)
    weights = min_weight + (1 - min_weight) * votes / members * in_core

    voted = weights[len(edges) - len(network.edges) :]
    kept = network.g if voted.all() else from_edges(g.vcount(), network.edges[voted > 0])
    membership = optimise(kept, voted[voted > 0], final, resolution, rng)
    return Ensemble(as_partition(g, membership), weights[: g.ecount()], votes[: g.ecount()])


def _in_two_core(g: ig.Graph) -> np.ndarray:
    return np.array((g if g.is_simple() else g.copy().simplify()).coreness()) >= 2
