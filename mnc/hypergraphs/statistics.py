"""First numbers of a hypergraph: sizes, degrees, and how they go together."""

import numpy as np
import pandas as pd
from scipy import sparse, special

from mnc.core.arrays import edge_matrix, ratio
from mnc.core.hypergraph import Hypergraph, as_hypergraph
from mnc.hypergraphs.projections import pair_sums


def summary(hypergraph: Hypergraph) -> pd.Series:
    """Survey a hypergraph (sections 7.2 and 7.9).

    Degrees count repeated and singleton hyperedges. ``repeated`` is the number of hyperedges that
    equal an earlier one, and ``isolated`` the number of nodes in none.

    Parameters
    ----------
    hypergraph
        A `mnc.Hypergraph`.

    Examples
    --------
    >>> h = mnc.Hypergraph(["abc", "cba", "cd", "de", "e", "f"])
    >>> mnc.hypergraphs.summary(h)[["nodes", "repeated", "singletons"]].tolist()
    [6.0, 1.0, 2.0]
    """
    h = as_hypergraph(hypergraph)
    degrees = h.degree()
    rows = {
        "nodes": len(degrees),
        "hyperedges": len(h.sizes),
        "repeated": len(h.sizes) - len(h.merged().sizes),
        "singletons": (h.sizes == 1).sum(),
        "isolated": (degrees == 0).sum(),
    }
    for name, values in {"degree": degrees, "size": h.sizes, "weight": h.weights}.items():
        rows |= {f"{of}_{name}": pd.Series(values).agg(of) for of in ("min", "mean", "max")}
    return pd.Series(rows, dtype=float, name="summary")


def degree_size_correlation(hypergraph: Hypergraph) -> float:
    """Correlate a node's degree with its hyperedge's size, over all incidences (section 7.7).

    Repeats and singletons count; weights do not. The result is NaN if all sizes, or all degrees,
    are equal.

    Parameters
    ----------
    hypergraph
        A `mnc.Hypergraph`.

    Examples
    --------
    >>> round(mnc.hypergraphs.degree_size_correlation(mnc.Hypergraph(["ab", "ab", "xyz"])), 3)
    -1.0
    """
    h = as_hypergraph(hypergraph)
    degrees, sizes = np.bincount(h.members)[h.members], h.sizes.repeat(h.sizes)
    if len(sizes) == 0 or np.ptp(sizes) == 0 or np.ptp(degrees) == 0:
        return np.nan
    return float(np.corrcoef(degrees, sizes)[0, 1])


def rich_club(hypergraph: Hypergraph) -> pd.Series:
    """Compare the hyperedges among nodes of degree at least ℓ with chance (section 7.7).

    The null model keeps every degree and size and deals the incidences at random, so that a node
    may land twice in a hyperedge. Its mean is computed exactly, with no sampling. Singletons are
    left out first. Repeats count and weights do not.

    Parameters
    ----------
    hypergraph
        A `mnc.Hypergraph`.

    Returns
    -------
    pandas.Series
        ρ(ℓ) for each degree ℓ that occurs. It is NaN where no hyperedge could fit.

    Examples
    --------
    >>> mnc.hypergraphs.rich_club(mnc.Hypergraph(["ab", "ax", "by"])).round(2).to_dict()
    {1: 1.0, 2: 0.83}
    """
    h = as_hypergraph(hypergraph)
    h = h.select(h.sizes > 1)
    degrees = np.bincount(h.members)[h.members]
    levels, stubs = np.unique(degrees, return_counts=True)
    poorest = np.sort(np.minimum.reduceat(degrees, h.starts[:-1]))
    observed = len(poorest) - np.searchsorted(poorest, levels)
    rich = stubs[::-1].cumsum()[::-1]
    expected = np.zeros(len(levels))
    for d, count in zip(*np.unique(h.sizes, return_counts=True), strict=True):
        # The chance that d stubs drawn without replacement are all rich.
        orders = special.gammaln(rich + 1) - special.gammaln(np.maximum(rich - d + 1, 0))
        expected += count * np.exp(orders - orders[0])
    return pd.Series(ratio(observed, expected), pd.Index(levels, name="degree"), name="rich_club")


def motif_counts(hypergraph: Hypergraph) -> pd.Series:
    """Count the three motifs of Figure 7.1, whose 2-sections are the same (section 7.3).

    On four nodes, ``H1`` is ab, ac, bc, bd, cd; ``H2`` is abc, bd, cd; and ``H3`` is abc, bcd.
    Further hyperedges among the four nodes do not spoil a copy. Repeats count once.

    Parameters
    ----------
    hypergraph
        A `mnc.Hypergraph`.

    Examples
    --------
    >>> mnc.hypergraphs.motif_counts(mnc.Hypergraph(["abc", "bd", "cd"])).to_dict()
    {'H1': 0, 'H2': 1, 'H3': 0}
    """
    h = as_hypergraph(hypergraph).merged()
    edges, triples = h.select(h.sizes == 2), h.select(h.sizes == 3)
    linked, in_triples = _symmetric(edges), _symmetric(triples)
    # Only the common neighbours of a pair inside some hyperedge matter.
    u, v = sparse.triu(linked + in_triples).coords
    common = linked[u].multiply(linked[v]).sum(axis=1)
    is_edge, triple_count = (m[u, v] if len(u) else np.zeros(0) for m in (linked, in_triples))
    corners = triples.incidence()
    sides = (linked @ corners).multiply(corners).sum(axis=0) // 2
    counts = {
        "H1": is_edge @ special.comb(common, 2),
        # The fourth node must not be the triple's own third.
        "H2": triple_count @ common - special.comb(sides, 2).sum(),
        "H3": special.comb(triple_count, 2).sum(),
    }
    return pd.Series(counts, name="copies").round().astype(np.int64)


def _symmetric(h: Hypergraph) -> sparse.csr_array:
    """Count the hyperedges at each pair of different nodes."""
    pairs, counts = pair_sums(h, np.ones(len(h.sizes), np.int64))
    return edge_matrix(len(h.vs), pairs, counts, directed=False)
