"""Simplicial pairs, in which one hyperedge lies strictly inside another."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mnc.core.arguments import integer
from mnc.core.hyperedge_draws import draw_members
from mnc.core.hypergraph import Hypergraph, as_hypergraph
from mnc.core.notices import notice, progress
from mnc.core.seeds import Seed, kernel_state
from mnc.hypergraphs._kernels.nesting import Nesting, build_index, count_pairs

# Hyperedges for one kernel call, so that it can be interrupted.
PIECE = 20_000


@dataclass(frozen=True)
class SimplicialRatio:
    """Simplicial pairs against chance.

    Attributes
    ----------
    ratio, error
        `pairs` over `expected`, and its standard error.
    pairs, expected
        The pairs in the hypergraph, and their mean in the samples.
    matrix
        The ratio by inner size (rows) and outer size (columns), or NaN if no sample had a pair.

    Examples
    --------
    >>> mnc.hypergraphs.simplicial_ratio(mnc.Hypergraph(["ab", "abc"]), seed=1).pairs
    1
    """

    ratio: float
    error: float
    pairs: int
    expected: float
    matrix: pd.DataFrame


def simplicial_ratio(
    hypergraph: Hypergraph, *, samples: int = 100, seed: Seed = None
) -> SimplicialRatio:
    """Compare the number of simplicial pairs with the Chung-Lu model's (section 7.7).

    The samples are those of `mnc.models.chung_lu_hypergraph`. They may repeat a hyperedge, as in
    the book's printed values. Singletons are left out first. Repeats count and weights do not. If
    all sizes are equal, the ratio is 1. Lesson 7 builds the plain version, under "Similarity and
    simpliciality".

    Parameters
    ----------
    hypergraph
        A `mnc.Hypergraph`. For the local ratio of a node, pass ``h.star(node)``.
    samples
        Number of random hypergraphs.
    seed
        An int or a NumPy Generator.

    Examples
    --------
    >>> toy = mnc.datasets.load("toy-hypergraph")
    >>> result = mnc.hypergraphs.simplicial_ratio(toy, samples=2000, seed=1)
    >>> result.pairs, round(result.ratio, 1)
    (4, 1.4)
    """
    h = as_hypergraph(hypergraph)
    samples, state = integer("samples", samples, at_least=2, at_most=10**7), kernel_state(seed)
    h = smallest_first(h)
    sizes, kinds = np.unique(h.sizes, return_inverse=True)
    n, stubs = len(h.vs), np.sort(h.members)
    observed = nesting(n, h.starts, h.members, kinds).by_size
    drawn, totals = np.zeros_like(observed), np.zeros(samples)
    # Hyperedges of one size, such as a graph's edges, cannot nest.
    for i in progress(range(samples if len(sizes) > 1 else 0), "samples"):
        members = draw_members(n, h.sizes.copy(), stubs, state)
        by_size = nesting(n, h.starts, members, kinds).by_size
        drawn += by_size
        totals[i] = by_size.sum()
    pairs, expected = int(observed.sum()), float(totals.mean())
    if expected:
        ratio = pairs / expected
        error = ratio * float(totals.std(ddof=1)) / expected / samples**0.5
    elif pairs:
        notice(f"No sample had a pair, so the ratio is probably over {pairs * samples:,}.")
        ratio, error = np.inf, np.nan
    else:
        ratio, error = float(len(sizes) < 2), 0.0
    matrix = pd.DataFrame(
        observed * samples / np.where(drawn > 0, drawn, np.nan),
        index=pd.Index(sizes, name="inner"),
        columns=pd.Index(sizes, name="outer"),
    )
    return SimplicialRatio(ratio, error, pairs, expected, matrix.iloc[:-1, 1:])


def smallest_first(h: Hypergraph) -> Hypergraph:
    """Sort the hyperedges by size, and leave out those of fewer than two nodes."""
    order = np.argsort(h.sizes, kind="stable")
    return h.select(order[h.sizes[order] > 1])


def nesting(n: int, starts: np.ndarray, members: np.ndarray, kinds: np.ndarray) -> Nesting:
    """Find the pairs among hyperedges in order of size. `kinds` numbers the sizes from 0."""
    m, count = len(kinds), kinds.max(initial=-1) + 1
    found = Nesting(
        np.zeros(m, np.int64), np.zeros(m, np.int64), np.zeros((count, count), np.int64)
    )
    starts, members = starts.copy(), members.copy()  # Read-only arrays would compile a second time.
    index = build_index(n, starts, members)
    for first in range(0, m, PIECE):
        count_pairs(first, min(first + PIECE, m), index, kinds, found)
    return found
