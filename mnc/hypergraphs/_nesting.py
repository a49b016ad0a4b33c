"""Simplicial pairs, in which one hyperedge lies strictly inside another."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from mnc.core.arguments import integer
from mnc.core.hypergraph import Hypergraph, as_hypergraph
from mnc.core.jit import kernel
from mnc.core.notices import notice, progress
from mnc.core.seeds import Seed, kernel_state
from mnc.core.stubs import draw_members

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
    all sizes are equal, the ratio is 1.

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
    h = h.select(np.argsort(h.sizes, kind="stable")[(h.sizes < 2).sum() :])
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


class Nesting(NamedTuple):
    """The pairs counted three ways: by outer hyperedge, by inner one, and by the two sizes."""

    inside: np.ndarray
    around: np.ndarray
    by_size: np.ndarray


def nesting(n: int, starts: np.ndarray, members: np.ndarray, kinds: np.ndarray) -> Nesting:
    """Find the pairs among hyperedges in order of size. `kinds` numbers the sizes from 0."""
    m, count = len(kinds), kinds.max(initial=-1) + 1
    found = Nesting(
        np.zeros(m, np.int64), np.zeros(m, np.int64), np.zeros((count, count), np.int64)
    )
    starts, members = starts.copy(), members.copy()  # Read-only arrays would compile a second time.
    index = _index(n, starts, members)
    for first in range(0, m, PIECE):
        _count(first, min(first + PIECE, m), starts, members, kinds, *index, *found)
    return found


@kernel
def _index(
    n: int, starts: np.ndarray, members: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """List each node's hyperedges, largest first, and fold each hyperedge into 64 bits."""
    star_starts = np.zeros(n + 1, np.int64)
    for v in members:
        star_starts[v] += 1
    for v in range(n):
        star_starts[v + 1] += star_starts[v]
    star_edges, folded = np.zeros(len(members), np.int64), np.zeros(len(starts) - 1, np.int64)
    for e in range(len(starts) - 1):
        for i in range(starts[e], starts[e + 1]):
            star_starts[members[i]] -= 1
            star_edges[star_starts[members[i]]] = e
            folded[e] |= 1 << (members[i] & 63)
    return star_starts, star_edges, folded


@kernel
def _count(
    first: int,
    last: int,
    starts: np.ndarray,
    members: np.ndarray,
    kinds: np.ndarray,
    star_starts: np.ndarray,
    star_edges: np.ndarray,
    folded: np.ndarray,
    inside: np.ndarray,
    around: np.ndarray,
    by_size: np.ndarray,
) -> None:
    marked_by = np.zeros(len(star_starts) - 1, np.int64)
    for e in range(first, last):
        # Whatever contains e is among the hyperedges of its rarest node.
        low, high = 0, len(members) + 1
        for i in range(starts[e], starts[e + 1]):
            v = members[i]
            marked_by[v] = e + 1
            if star_starts[v + 1] - star_starts[v] < high - low:
                low, high = star_starts[v], star_starts[v + 1]
        for j in range(low, high):
            f = star_edges[j]
            if kinds[f] <= kinds[e]:
                break
            if folded[e] & ~folded[f]:
                continue
            shared = 0
            for i in range(starts[f], starts[f + 1]):
                shared += marked_by[members[i]] == e + 1
            if shared == starts[e + 1] - starts[e]:
                inside[f] += 1
                around[e] += 1
                by_size[kinds[e], kinds[f]] += 1
