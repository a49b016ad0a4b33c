"""Random failures and adaptive attacks."""

import math
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from scipy import sparse

from mnc.core import arguments
from mnc.core.graphs import GraphLike, node_index
from mnc.core.notices import progress
from mnc.core.preparation import prepare
from mnc.core.seeds import Seed, generator
from mnc.robustness._kernels.hubs import by_degree
from mnc.robustness.betweenness_attack import by_betweenness
from mnc.robustness.damage import as_curve, largest_sizes

MAX_RUNS = 1_000_000


def attack(
    graph: GraphLike,
    strategy: str = "degree",
    *,
    fraction: float = 1.0,
    runs: int = 1,
    seed: Seed = None,
) -> pd.Series:
    """Remove nodes one by one, and follow the order parameter (section 10.1).

    The order parameter is the size of the largest component over the *original* number of nodes.
    It starts below 1 if the graph is disconnected, and is NaN for the empty graph. Direction,
    loops and repeats are left out first, with a notice; weights play no part.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    strategy
        ``"random"``, ``"degree"`` or ``"betweenness"``; see `removal_order`.
    fraction
        Stop after this share of the nodes, rounded down.
    runs
        Average this many independent runs.
    seed
        An int or a NumPy Generator. One run follows the `removal_order` of the same seed.

    Returns
    -------
    pandas.Series
        The order parameter by number of nodes removed, from 0.

    Examples
    --------
    >>> mnc.robustness.attack(ig.Graph.Star(5), "degree", fraction=0.4, seed=1).to_dict()
    {0: 1.0, 1: 0.2, 2: 0.2}
    """
    runs, rng = arguments.integer("runs", runs, at_least=1, at_most=MAX_RUNS), generator(seed)
    g, matrix, count = _prepared(graph, strategy, fraction)
    total = np.zeros(count + 1)
    for _ in progress(range(runs), "runs") if runs > 1 else [0]:
        total += largest_sizes(matrix, STRATEGIES[strategy](matrix, count, rng))
    return as_curve(total / runs, g)


def removal_order(
    graph: GraphLike, strategy: str = "degree", *, fraction: float = 1.0, seed: Seed = None
) -> list[Any]:
    """List the nodes in the order in which an attack removes them (section 10.1).

    Attacks are adaptive and exact: each step takes a node with the highest score in the graph
    that is left, and breaks ties at random. Direction, loops and repeats are left out first, with
    a notice; weights play no part. Section 10.1 of the lesson builds the plain version,
    ``plain_attack``.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    strategy
        ``"random"`` and ``"degree"`` take linear time. ``"betweenness"`` counts shortest paths
        without normalising them. Each of its steps costs up to nodes × edges, so it suits a few
        thousand nodes, and refuses more than 100,000.
    fraction
        Stop after this share of the nodes, rounded down. With the same seed, a shorter attack is
        the start of a longer one.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    list
        Node names, or positions if the graph has no names.

    Examples
    --------
    >>> mnc.robustness.removal_order(ig.Graph.Formula("a-b-c-d-e"), "betweenness", fraction=0.2)
    ['c']
    """
    g, matrix, count = _prepared(graph, strategy, fraction)
    return node_index(g)[STRATEGIES[strategy](matrix, count, generator(seed))].tolist()


def _prepared(
    graph: GraphLike, strategy: str, fraction: float
) -> tuple[ig.Graph, sparse.csr_array, int]:
    arguments.one_of("strategy", strategy, list(STRATEGIES))
    fraction = arguments.number("fraction", fraction, at_least=0, at_most=1)
    simple = prepare(graph)
    # In floats, 0.29 * 100 falls just short of 29.
    return simple.g, simple.matrix, math.floor(round(fraction * simple.g.vcount(), 6))


def _at_random(matrix: sparse.csr_array, count: int, rng: np.random.Generator) -> np.ndarray:
    return rng.permutation(matrix.shape[0])[:count]


STRATEGIES = {"random": _at_random, "degree": by_degree, "betweenness": by_betweenness}
