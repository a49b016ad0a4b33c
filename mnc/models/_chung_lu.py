"""The Chung-Lu model with a fixed number of edges."""

import math
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core import arguments
from mnc.core.arrays import from_edges
from mnc.core.errors import InputError
from mnc.core.seeds import Seed, generator
from mnc.models._machinery.names import named_like

INDEPENDENT_PAIRS = "or join pairs independently with igraph.Graph.Chung_Lu(weights, loops=False)."


def chung_lu(weights: Any, *, seed: Seed = None) -> ig.Graph:
    """Draw a simple graph whose expected degrees are close to the weights (section 2.5).

    This is the variant of the book's experiments. Both ends of an edge are drawn in proportion to
    the weights, and loops and repeats are discarded, until there are ⌊W/2⌋ edges, where W is the
    total weight. So hubs fall a little short, and some nodes stay isolated.

    Parameters
    ----------
    weights
        The expected degree of each node. The keys of a Series or dict become node names.
    seed
        An int or a NumPy Generator.

    See Also
    --------
    igraph.Graph.Chung_Lu : Joins each pair independently, so that the number of edges varies.

    Examples
    --------
    >>> g = mnc.models.chung_lu([4] * 10 + [1] * 40, seed=1)
    >>> g.vcount(), g.ecount(), g.is_simple()
    (50, 40, True)
    """
    w = arguments.non_negative("weights", weights)
    arguments.check_edge_count(w.sum() / 2)
    m = math.floor(round(w.sum() / 2, 6))
    room = math.comb(np.count_nonzero(w), 2)
    if m > room:
        raise InputError(
            f"These weights ask for {m:,} edges, but the nodes of positive weight have only "
            f"{room:,} pairs. Lower the weights, {INDEPENDENT_PAIRS}"
        )
    keys = np.sort(_distinct_pairs(w, m, generator(seed)))  # igraph indexes sorted edges faster
    return named_like(from_edges(len(w), np.c_[keys >> 32, keys & 0xFFFFFFFF]), weights)


def _distinct_pairs(weights: np.ndarray, m: int, rng: np.random.Generator) -> np.ndarray:
    """Return the first m distinct pairs of an endless sequence of draws, packed as integers."""
    keys = np.empty(0, np.int64)
    draws, spent = m + m // 8 + 16, 0
    while len(keys) < m:
        if spent > 20 * m + 2_000_000:
            raise InputError(
                f"The weights are too uneven for {m:,} distinct edges: nearly every draw repeats "
                f"an edge among the heaviest nodes. Lower the largest weights, {INDEPENDENT_PAIRS}"
            )
        # Shuffled multinomial counts are independent draws, without a search for each.
        ends = np.arange(len(weights)).repeat(rng.multinomial(2 * draws, weights / weights.sum()))
        rng.shuffle(ends)
        u, v = ends[:draws], ends[draws:]
        keys = pd.unique(np.append(keys, (np.minimum(u, v) << 32 | np.maximum(u, v))[u != v]))
        spent += draws
        draws = min(spent, 2 * m + 1_000_000)
    return keys[:m]
