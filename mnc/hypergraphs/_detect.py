"""The three ways to find communities in a hypergraph."""

import numpy as np
import pandas as pd

from mnc.communities.louvain_leiden import OPTIMISERS, optimise
from mnc.core.arguments import integer, one_of
from mnc.core.arrays import from_edges
from mnc.core.hypergraph import Hypergraph, as_hypergraph
from mnc.core.notices import progress
from mnc.core.partitions import as_partition, renumbered
from mnc.core.seeds import Seed, generator
from mnc.hypergraphs._modularity import checked_parameters, part_counts
from mnc.hypergraphs.h_louvain import h_louvain
from mnc.hypergraphs.projections import pair_sums

METHODS = ("h_louvain", "kumar", *OPTIMISERS)
KUMAR_ROUNDS, KUMAR_SETTLED = 51, 0.01


def detect(
    hypergraph: Hypergraph,
    method: str = "h_louvain",
    *,
    tau: float = 2,
    resolution: float = 1,
    tries: int = 30,
    seed: Seed = None,
) -> pd.Series:
    """Find communities in a hypergraph (section 7.5).

    Repeats and weights count, and singleton hyperedges do not. A node with no neighbour is a
    community of its own.

    Parameters
    ----------
    hypergraph
        A `mnc.Hypergraph`.
    method
        ``"h_louvain"``
            Search for high τ-modularity, starting from the modularity of the 2-section.
        ``"kumar"``
            Repeat Louvain on the 2-section, shifting weight to the hyperedges that were cut least.
            Each round halves the part that the hyperedges' own weights play.
        ``"leiden"``, ``"louvain"``
            Run once on the weighted `two_section`.
    tau
        The τ that h-Louvain aims at; ``math.inf`` is strict. The other methods have no τ.
    resolution
        Larger values give smaller communities.
    tries
        h-Louvain keeps the best of this many runs. Each shifts between the two modularities at a
        pace drawn at random, where the book tunes it by Bayesian optimisation.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    pandas.Series
        The community of each node, numbered from 0 in order of first node.

    Examples
    --------
    >>> toy = mnc.datasets.load("toy-hypergraph")
    >>> mnc.hypergraphs.detect(toy, "h_louvain", seed=1).to_dict()
    {'A': 0, 'B': 0, 'C': 0, 'D': 1, 'E': 1, 'F': 1, 'G': 0}
    """
    given, rng = as_hypergraph(hypergraph), generator(seed)
    one_of("method", method, METHODS)
    tau, resolution = checked_parameters(tau, resolution)
    tries = integer("tries", tries, at_least=1)
    labels = -1 - np.arange(len(given.vs))
    linked = np.unique(given.members[given.sizes.repeat(given.sizes) > 1])
    if len(linked):
        h = given.select(given.sizes > 1, nodes=linked)
        if method == "h_louvain":
            labels[linked] = h_louvain(h, tau, resolution, tries, rng)
        elif method == "kumar":
            labels[linked] = _kumar(h, resolution, rng)
        else:
            pairs, weights = pair_sums(h, h.weights / (h.sizes - 1))
            labels[linked] = optimise(
                from_edges(len(linked), pairs), weights, method, resolution, rng
            )
    return as_partition(given.node_graph, labels)


def _kumar(h: Hypergraph, resolution: float, rng: np.random.Generator) -> np.ndarray:
    weights, change = h.weights, np.inf
    g = from_edges(len(h.vs), pair_sums(h, weights)[0])
    for _ in progress(range(1 + KUMAR_ROUNDS), "Kumar"):
        pair_weights = pair_sums(h, weights / (h.sizes - 1))[1]
        labels = renumbered(optimise(g, pair_weights, "louvain", resolution, rng))
        if change <= KUMAR_SETTLED:
            break
        step = (kumar_weights(h, labels) - weights) / 2
        weights, change = weights + step, np.abs(step).max()
    return labels


def kumar_weights(h: Hypergraph, labels: np.ndarray) -> np.ndarray:
    """Return (|e| + K)/m · Σ 1/(k + 1), where e has k nodes in each of the K parts."""
    table = part_counts(h, labels)
    m, parts = table.shape
    # A part that misses the hyperedge adds 1, so only the others need a term of their own.
    shortfall = np.add.reduceat(table.data / (table.data + 1), table.indptr[:-1])
    return (h.sizes + parts) / m * (parts - shortfall)
