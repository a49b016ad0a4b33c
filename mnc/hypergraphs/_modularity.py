"""How well a partition fits a hypergraph."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse, special

from mnc.core.arguments import number
from mnc.core.hypergraph import Hypergraph, as_hypergraph
from mnc.core.partitions import read_partition

# A chance this small changes no digit of a modularity.
NEGLIGIBLE = 1e-24


def modularity(
    hypergraph: Hypergraph,
    partition: Any,
    *,
    tau: float = 2,
    resolution: float = 1,
    singletons: bool = False,
) -> float:
    """Compute the τ-modularity of equations (7.5) and (7.6) (section 7.4).

    A hyperedge of size d with a majority of c nodes in one part scores (c/d)^τ. The result is the
    mean score, less the mean in the Chung-Lu model. Weights count like repeats. Time and memory are
    linear in the incidences. With no hyperedge to count, the result is NaN. Lesson 7 builds the
    plain version, in its section 7.4.

    Parameters
    ----------
    hypergraph
        A `mnc.Hypergraph`. Pass ``h.unweighted()`` to ignore its weights.
    partition
        A part for each node (Series, dict, list or attribute name), or a list of sets of nodes.
    tau
        0 is the majority modularity, and ``math.inf`` the strict one.
    resolution
        Multiplies the expected score. Larger values favour smaller parts.
    singletons
        Count hyperedges of one node too. The book ignores them, and they do change the value.

    Examples
    --------
    >>> h = mnc.Hypergraph(["abc", "cba", "cd", "de", "e", "f"])
    >>> round(mnc.hypergraphs.modularity(h, [set("abc"), set("def")], tau=np.inf), 3)
    0.275
    """
    h = as_hypergraph(hypergraph)
    tau, resolution = checked_parameters(tau, resolution)
    weights = h.weights * (h.sizes >= (1 if singletons else 2))
    return score(h, read_partition(h.node_graph, partition)[0], weights, tau, resolution)


def composition(hypergraph: Hypergraph, partition: Any) -> pd.DataFrame:
    """Count the hyperedges of each type (d, c) (sections 7.5 and 7.9, Table 7.6).

    d is the size, and c the most nodes that one part has in the hyperedge. Repeats and singletons
    count; weights do not.

    Parameters
    ----------
    hypergraph
        A `mnc.Hypergraph`.
    partition
        As for `modularity`.

    Returns
    -------
    pandas.DataFrame
        By (d, c), commonest first: the ``kind``, which is "pure" if c = d, else "majority" if
        c > d/2, else "noise"; and the ``count``.

    Examples
    --------
    >>> mnc.hypergraphs.composition(mnc.Hypergraph(["ab", "abc", "abd"]), [0, 0, 1, 1])
             kind  count
    d c
    3 2  majority      2
    2 2      pure      1
    """
    h = as_hypergraph(hypergraph)
    largest = largest_counts(part_counts(h, read_partition(h.node_graph, partition)[0]))
    types = pd.DataFrame({"d": h.sizes, "c": largest}).groupby(["d", "c"]).size()
    d, c = (types.index.get_level_values(level) for level in "dc")
    kind = np.select([2 * c <= d, c == d], ["noise", "pure"], "majority")
    table = pd.DataFrame({"kind": kind, "count": types})
    return table.sort_values("count", ascending=False, kind="stable")


def checked_parameters(tau: float, resolution: float) -> tuple[float, float]:
    """Return τ and the resolution, if they make sense."""
    return (
        number("tau", tau, at_least=0, allow_infinite=True),
        number("resolution", resolution, at_least=0),
    )


def part_counts(h: Hypergraph, labels: np.ndarray) -> sparse.csr_array:
    """Count the nodes that each hyperedge (row) has in each part (column)."""
    table = sparse.csr_array(
        (np.ones(len(h.members), np.int64), labels[h.members], h.starts.copy()),
        shape=(len(h.sizes), labels.max(initial=0) + 1),
    )
    table.sum_duplicates()
    return table


def largest_counts(table: sparse.csr_array) -> np.ndarray:
    """Return the maximum of each row."""
    largest, filled = np.zeros(table.shape[0], np.int64), np.diff(table.indptr) > 0
    largest[filled] = np.maximum.reduceat(table.data, table.indptr[:-1][filled])
    return largest


def score(
    h: Hypergraph, labels: np.ndarray, weights: np.ndarray, tau: float, resolution: float
) -> float:
    """Compute the modularity from arrays. A hyperedge of weight 0 is ignored."""
    if not weights.any():
        return np.nan
    table = part_counts(h, labels)
    volumes = weights @ table
    observed = weights @ eta(largest_counts(table), h.sizes, tau) / weights.sum()
    expected = degree_tax(volumes / volumes.sum(), h.sizes, weights, tau).sum()
    return float(observed - resolution * expected)


def eta(c: Any, d: Any, tau: float) -> np.ndarray:
    """Return what a hyperedge of size d scores with c nodes in one part."""
    return np.where(2 * c > d, (c / np.maximum(d, 1)) ** tau, 0.0)


def degree_tax(
    shares: np.ndarray, sizes: np.ndarray, weights: np.ndarray, tau: float
) -> np.ndarray:
    """Return what chance gives a part that has each share of the volume."""
    by_size = np.bincount(sizes, weights) / weights.sum()
    tax, parts = np.zeros(len(shares)), np.arange(len(shares))
    for d in np.flatnonzero(by_size):
        # Chernoff's bound on a majority. Without it, each large size would cost d for every part.
        p = shares[parts]
        parts = parts[(p > 0.5) | ((4 * p * (1 - p)) ** (d / 2) > NEGLIGIBLE)]
        p, c = shares[parts, None], np.arange(d // 2 + 1, d + 1)
        ways = special.gammaln(d + 1) - special.gammaln(c + 1) - special.gammaln(d - c + 1)
        chances = np.exp(ways + special.xlogy(c, p) + special.xlog1py(d - c, -p))
        tax[parts] += by_size[d] * (chances @ eta(c, d, tau))
    return tax
