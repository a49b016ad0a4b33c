"""The Erdős–Rényi process, and the giant component of G(n, p)."""

import math
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from scipy import special

from mnc.core import arguments
from mnc.core.arrays import from_edges
from mnc.core.errors import InputError
from mnc.core.seeds import Seed, generator, kernel_state
from mnc.models._kernels.components import throw_pairs
from mnc.models._machinery.coupling import coupled_runs


def erdos_renyi_process(n: int, *, edges: int, seed: Seed = None) -> ig.Graph:
    """Run the Erdős–Rényi process, which adds one missing edge at a time (section 2.3).

    The edges are stored in their order of arrival, so the first m are a G(n, m) for every m.

    Parameters
    ----------
    n
        Number of nodes.
    edges
        Number of steps.
    seed
        An int or a NumPy Generator.

    Examples
    --------
    >>> g = mnc.models.erdos_renyi_process(100, edges=200, seed=1)
    >>> earlier = g.subgraph_edges(range(50), delete_vertices=False)
    >>> earlier.vcount(), earlier.ecount(), g.is_simple()
    (100, 50, True)
    """
    n = arguments.node_count(n)
    edges = arguments.integer("edges", edges, at_most=math.comb(n, 2))
    arguments.check_edge_count(edges)
    ranks = generator(seed).choice(math.comb(n, 2), size=edges, replace=False)
    # Pairs are ranked (0, 1), (0, 2), (1, 2), (0, 3), ...: those below v number C(v, 2).
    pairs_below = np.arange(n) * (np.arange(n) - 1) // 2
    larger = np.searchsorted(pairs_below, ranks, side="right") - 1
    return from_edges(n, np.c_[ranks - pairs_below[larger], larger])


def giant_share(mean_degree: Any) -> Any:
    """Predict the share β of nodes in the giant component of a large G(n, p) (section 2.3).

    It is 0 up to mean degree k = 1, and then the positive root of β + exp(−βk) = 1.

    Parameters
    ----------
    mean_degree
        A number, or a list of them.

    Examples
    --------
    >>> mnc.models.giant_share([0.5, 1, 2]).round(4).tolist()
    [0.0, 0.0, 0.7968]
    """
    k = arguments.non_negative("mean_degree", np.ravel(mean_degree))
    share = np.zeros_like(k)
    above = k > 1 + 1e-7  # Any closer, and rounding falls off the branch point of Lambert's W.
    share[above] = 1 + special.lambertw(-k[above] * np.exp(-k[above])).real / k[above]
    return share.reshape(np.shape(mean_degree))[()]


def largest_component_binomial(n: int, *, p: Any, runs: int, seed: Seed = None) -> pd.DataFrame:
    """Simulate the largest component of G(n, p) for many p at once (Figures 2.1 and 2.2).

    Each run grows one graph through all the values of p. Every entry has exactly the right
    distribution; entries of one row are dependent, and rows are independent.

    Parameters
    ----------
    n
        Number of nodes.
    p
        Edge probabilities.
    runs
        Number of independent runs.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    pandas.DataFrame
        Nodes in the largest component, with a row per run and a column per p. A graph is
        connected where the entry is n.

    Examples
    --------
    >>> mnc.models.largest_component_binomial(50, p=[0, 1], runs=2, seed=1)
    p    0.0  1.0
    run
    0      1   50
    1      1   50
    """
    n = arguments.node_count(n, at_least=1)
    if (arguments.non_negative("p", np.atleast_1d(p)) > 1).any():
        raise InputError("p must be at most 1. For a mean degree k, use p = k / (n - 1).")

    def run(ascending: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        # Throw Poisson(t n²/2) ordered pairs, repeats allowed: each pair is then an edge
        # independently with probability 1 - exp(-t). Repeats do not change components.
        times = -np.log1p(-np.minimum(ascending, 1 - 1e-16))
        throws = rng.poisson(np.diff(times, prepend=0) * n * n / 2)
        return throw_pairs(n, throws, kernel_state(rng))

    return coupled_runs(run, n, "p", p, runs, seed)
