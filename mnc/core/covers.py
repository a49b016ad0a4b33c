"""Moves covers between the user's sets of names and a sparse community × node matrix."""

from collections.abc import Iterable, Mapping, Set
from itertools import chain, pairwise
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from scipy import sparse

from mnc.core.arguments import integer
from mnc.core.errors import InputError
from mnc.core.graphs import in_node_order, node_index

PER_NODE = str | Mapping | pd.Series | ig.VertexClustering


def read_cover(g: ig.Graph, communities: Any) -> sparse.csr_array:
    """Return the 0/1 matrix with a row for each community that is not empty."""
    if isinstance(communities, ig.VertexCover):
        names = node_index(communities.graph if "name" in g.vs.attributes() else g)
        communities = [set(names[members]) for members in communities]
    if isinstance(communities, PER_NODE):
        return _from_labels(g, communities)
    if not isinstance(communities, Iterable) or isinstance(communities, pd.DataFrame):
        raise InputError(f"A cover is a list of sets of nodes, not {type(communities).__name__}.")
    parts = list(communities)
    collections = [pd.api.types.is_list_like(part) for part in parts]
    if parts and not any(collections) and not isinstance(communities, Set):
        return _from_labels(g, parts)
    if not all(collections):
        raise InputError("A cover is a list of sets of nodes. Write one community as [{a, b}].")
    if len(parts) == g.vcount() and not all(isinstance(part, Set) for part in parts):
        raise InputError(
            "This list could hold the communities of each node or the nodes of each community. "
            "Pass a dict or an attribute's name for the first, and a list of sets for the second."
        )
    return _from_sets(g, [part for part in map(list, parts) if part])


def _from_sets(g: ig.Graph, parts: list[list[Any]]) -> sparse.csr_array:
    position = {name: v for v, name in enumerate(node_index(g))}
    try:
        nodes = [position[name] for name in chain.from_iterable(parts)]
    except (KeyError, TypeError) as error:
        raise InputError(
            f"The cover holds something that is no node of the graph ({error}). "
            "Use names, or positions if the graph has no names."
        ) from None
    return incidence(np.arange(len(parts)).repeat([len(part) for part in parts]), nodes, len(g.vs))


def _from_labels(g: ig.Graph, values: Any) -> sparse.csr_array:
    labels = in_node_order(g, values, "The cover").reset_index(drop=True).explode().dropna()
    labels = labels[labels != -1]
    return incidence(pd.factorize(labels, sort=True)[0], labels.index, g.vcount())


def incidence(communities: Any, nodes: Any, n: int) -> sparse.csr_array:
    """Build the matrix from (community, node) pairs, which may repeat."""
    communities, nodes = np.asarray(communities, np.int64), np.asarray(nodes, np.int64)
    shape = (int(communities.max(initial=-1)) + 1, n)
    matrix = sparse.csr_array((np.ones(len(nodes)), (communities, nodes)), shape=shape)
    matrix.data[:] = 1
    return matrix


def write_cover(g: ig.Graph, matrix: sparse.csr_array, min_size: int = 1) -> list[set[Any]]:
    """List the distinct communities of at least `min_size` nodes, largest first."""
    large = np.flatnonzero(np.diff(matrix.indptr) >= integer("min_size", min_size, at_least=1))
    rows = set(map(tuple, _rows(matrix[large].sorted_indices())))
    return _sets(g, sorted(rows, key=lambda row: (-len(row), row)))


def as_sets(g: ig.Graph, matrix: sparse.csr_array) -> list[set[Any]]:
    """List the communities in the order of their rows."""
    return _sets(g, _rows(matrix))


def _rows(matrix: sparse.csr_array) -> list[list[int]]:
    nodes = matrix.indices.tolist()
    return [nodes[start:stop] for start, stop in pairwise(matrix.indptr.tolist())]


def _sets(g: ig.Graph, rows: Iterable[Iterable[int]]) -> list[set[Any]]:
    names = node_index(g).tolist()
    return [set(map(names.__getitem__, row)) for row in rows]
