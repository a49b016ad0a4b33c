"""The largest component of a hypergraph whose hyperedges arrive in random order."""

import numpy as np
import pandas as pd

from mnc.core import arguments
from mnc.core.hypergraph import Hypergraph, as_hypergraph
from mnc.core.notices import progress
from mnc.core.seeds import Seed, generator
from mnc.robustness._kernels.components import largest_after_additions
from mnc.robustness.attacks import MAX_RUNS


def growth(
    hypergraph: Hypergraph, *, edges: int | None = None, runs: int = 1, seed: Seed = None
) -> pd.Series:
    """Add the hyperedges in random order, and follow the largest component (section 10.3).

    All nodes are there from the start. A repeat, a singleton or an empty hyperedge is a step that
    changes nothing, and weights play no part. A hypergraph with no nodes gives NaN.

    Parameters
    ----------
    hypergraph
        A `mnc.Hypergraph`, or a graph.
    edges
        Stop after this many hyperedges, or when none is left. By default, add them all.
    runs
        Average this many independent orders.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    pandas.Series
        The share of the nodes in the largest component, by number of hyperedges added, from 0.

    Examples
    --------
    >>> mnc.robustness.growth(mnc.Hypergraph(["abc", "cde"]), seed=1).tolist()
    [0.2, 0.6, 1.0]
    """
    h, rng = as_hypergraph(hypergraph), generator(seed)
    n, m = len(h.vs), len(h.sizes)
    count = m if edges is None else min(m, arguments.integer("edges", edges))
    runs = arguments.integer("runs", runs, at_least=1, at_most=MAX_RUNS)
    total = np.zeros(count + 1)
    for _ in progress(range(runs), "orders"):
        order = rng.choice(m, count, replace=False)
        total += largest_after_additions(n, h.starts, h.members, order)
    index = pd.RangeIndex(count + 1, name="edges")
    return pd.Series(total / runs / (n or np.nan), index, name="order parameter")
