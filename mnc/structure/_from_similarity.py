"""A graph from a matrix of similarities or correlations."""

from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from scipy import sparse

from mnc.core.arguments import integer, number
from mnc.core.arrays import edge_array, from_edges
from mnc.core.errors import InputError
from mnc.core.graphs import as_graph, node_index
from mnc.core.notices import notice, plural


def from_similarity(
    matrix: Any,
    *,
    threshold: float | None = None,
    neighbours: int | None = None,
    absolute: bool = False,
) -> ig.Graph:
    """Make a graph of the strongest similarities or correlations (section 1.6).

    The diagonal, missing values and values of 0 or less give no edge. Every node stays.
    Correlation is transitive: if a follows b and b follows c, then a tends to follow c. Such a
    graph has more triangles than a rewired one even when the data is noise, so give
    `mnc.null_test` a model that shuffles the raw columns and makes the graph again.

    Parameters
    ----------
    matrix
        A symmetric DataFrame, such as ``table.corr()``, or an array. Larger must mean more alike.
        It may also be a graph with negative weights, which keeps its direction and attributes.
    threshold
        Keep the pairs with at least this value. 0 keeps all the positive ones.
    neighbours
        Keep each node's so many most similar others, and those that tie with the last. A pair
        stays if either node chooses it. With `threshold`, it must pass both.
    absolute
        Drop the signs first, so that a strong negative correlation is a strong tie.

    Returns
    -------
    igraph.Graph
        The values are in ``es["weight"]``, and ``g["made_from"]`` is ``"similarities"``.

    Examples
    --------
    >>> table = pd.DataFrame({"a": [1, 2, 3, 4], "b": [1, 2, 4, 3], "c": [4, 3, 2, 1]})
    >>> g = mnc.structure.from_similarity(table.corr(), threshold=0.5)
    >>> g.vs["name"], g.get_edgelist(), np.round(g.es["weight"], 2).tolist()
    (['a', 'b', 'c'], [(0, 1)], [0.8])
    """
    if threshold is None and neighbours is None:
        raise InputError("Say which pairs to keep, such as threshold=0.5 or neighbours=5.")
    least = 0 if threshold is None else number("threshold", threshold, at_least=0)
    k = None if neighbours is None else integer("neighbours", neighbours, at_least=1)
    if hasattr(matrix, "is_directed"):
        g = _from_graph(as_graph(matrix), least, k, absolute)
    else:
        g = _from_matrix(matrix, least, k, absolute)
    g["made_from"] = "similarities"
    if alone := g.degree().count(0):
        notice(f"That leaves {plural(alone, 'node')} of {g.vcount():,} without an edge.")
    return g


def _strengths(values: Any, absolute: bool) -> np.ndarray:
    """Return a copy in which whatever can be no edge is 0."""
    try:
        array = np.array(values, dtype=float)
    except (TypeError, ValueError):
        raise InputError(
            "The similarities must be numbers. Read a file whose first column has the names "
            "with pd.read_csv(path, index_col=0)."
        ) from None
    return np.fmax(np.abs(array) if absolute else array, 0)


def _from_matrix(matrix: Any, least: float, k: int | None, absolute: bool) -> ig.Graph:
    names = None
    if isinstance(matrix, pd.DataFrame) and len(matrix) == len(matrix.columns):
        rows, columns = matrix.index.map(str), matrix.columns.map(str)
        if columns.is_unique and set(rows) == set(columns):
            matrix = matrix.iloc[:, columns.get_indexer(rows)]
        names = matrix.index if isinstance(matrix.columns, pd.RangeIndex) else matrix.columns
    if sparse.issparse(matrix):
        raise InputError("Make a sparse matrix a graph first: ig.Graph.Weighted_Adjacency(matrix).")
    values = _strengths(matrix, absolute)
    if values.ndim != 2 or len(values) != values.shape[1] or not np.allclose(values, values.T):
        raise InputError(
            "The matrix must be square and symmetric. For a table of measurements, pass "
            "table.corr(). To even out two directions, pass (matrix + matrix.T) / 2."
        )
    n = len(values)
    np.fill_diagonal(values, 0)
    kept = (values > 0) & (values >= least)
    if k is not None and k < n:
        kept &= values >= np.partition(values, n - k, axis=1)[:, [n - k]]
    edges = np.argwhere(np.triu(kept | kept.T))
    g = _weighted(from_edges(n, edges), values[tuple(edges.T)])
    if names is not None:
        g.vs["name"] = names.tolist()
        node_index(g)  # Refuses a repeated name.
    return g


def _from_graph(given: ig.Graph, least: float, k: int | None, absolute: bool) -> ig.Graph:
    if "weight" not in given.es.attributes():
        raise InputError("The graph has no es['weight'] to take as its similarities.")
    edges, values = edge_array(given), _strengths(given.es["weight"], absolute)
    values[edges[:, 0] == edges[:, 1]] = 0
    kept = (values > 0) & (values >= least)
    if k is not None:
        choosers = edges[:, :1] if given.is_directed() else edges
        by_node = pd.Series(values.repeat(choosers.shape[1])).groupby(choosers.ravel())
        ranks = by_node.rank(method="min", ascending=False).to_numpy().reshape(choosers.shape)
        kept &= ranks.min(axis=1) <= k
    g = given.copy()
    g.delete_edges(np.flatnonzero(~kept).tolist())
    return _weighted(g, values[kept])


def _weighted(g: ig.Graph, values: np.ndarray) -> ig.Graph:
    if np.isinf(values).any():
        raise InputError("Some similarities are infinite. Replace them with a number.")
    g.es["weight"] = values.tolist()
    return g
