"""Brings a user's graph into the form that a method can take, by one rule for every topic."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import igraph as ig
import numpy as np
from scipy import sparse

from mnc.core.arrays import distinct_edges, edge_array, edge_matrix, with_edges
from mnc.core.graphs import GraphLike, as_graph, edge_values
from mnc.core.notices import notice, plural


@dataclass(frozen=True, eq=False)
class Prepared:
    """A graph `g` with the user's nodes, and at most one edge for each pair of them.

    `values` has the weight or length of each edge, or is None if all count the same. `g` may be
    the caller's own graph, so never change it, and do not rely on its edge attributes.
    """

    g: ig.Graph
    values: np.ndarray | None

    @cached_property
    def edges(self) -> np.ndarray:
        """The edges, as an m × 2 array of node positions."""
        return edge_array(self.g)

    @cached_property
    def matrix(self) -> sparse.csr_array:
        """The adjacency matrix, which holds the values. Row v has the arcs that leave v."""
        return edge_matrix(self.g.vcount(), self.edges, self.values, directed=self.g.is_directed())

    @property
    def weights(self) -> list[float] | None:
        """The values for igraph's ``weights=``, which reads a list faster than an array."""
        return None if self.values is None else self.values.tolist()


def prepare(
    graph: GraphLike,
    *,
    weight: str | None = None,
    length: str | None = None,
    directed: bool = False,
    loops: bool = False,
    repeats: Literal["once", "add", "shortest"] = "once",
    min_nodes: int = 0,
) -> Prepared:
    """Keep what a method can use of a graph, with a notice of what is lost.

    Parameters
    ----------
    weight, length
        The edge attribute that gives the values, if any. An edge of weight 0 is no edge.
    directed
        The method follows arcs. If not, two opposite arcs are one edge, whose weight is their sum.
    loops
        The method can use loops.
    repeats
        What repeated edges without weights are to the method: one edge, or a heavier edge.
        Weights always add up. For paths, the ``"shortest"`` stands for all, and nothing is lost.
    """
    given = as_graph(graph, min_nodes=min_nodes)
    for_paths = repeats == "shortest"
    option, attribute = ("length", length) if for_paths else ("weight", weight)
    values = edge_values(given, attribute, option)
    loses_direction = given.is_directed() and not directed
    has_shape = not given.has_multiple() if loops else given.is_simple()
    if has_shape and not loses_direction and (values is None or values.all()):
        return Prepared(given, values)

    edges = edge_array(given)
    dropped_loops = (edges[:, 0] == edges[:, 1]) & (not loops)
    kept = ~dropped_loops if values is None else ~dropped_loops & (values > 0)
    arcs, arc_of_edge = distinct_edges(given.vcount(), edges[kept])
    ends = np.sort(arcs, axis=1) if loses_direction else arcs
    pairs, pair_of_arc = distinct_edges(given.vcount(), ends)

    if values is not None:
        combine = np.minimum if for_paths else np.add
        values = _combined(combine, values[kept], pair_of_arc[arc_of_edge])
    elif repeats == "add" and len(arcs) < len(arc_of_edge):
        values = _combined(np.maximum, np.bincount(arc_of_edge), pair_of_arc)
    if not for_paths:
        lost_repeats = len(arc_of_edge) - len(arcs) if values is None else 0
        _tell_losses(loses_direction, int(dropped_loops.sum()), lost_repeats)

    g = with_edges(given, pairs, directed=given.is_directed() and directed)
    for name in given.attributes():
        g[name] = given[name]
    return Prepared(g, values)


def _combined(combine: np.ufunc, values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Reduce the values to one for each group, where no group from 0 on is empty."""
    order = np.argsort(groups, kind="stable")
    firsts = np.flatnonzero(np.diff(groups[order], prepend=-1))
    return combine.reduceat(values[order].astype(float), firsts)


def _tell_losses(direction: bool, loops: int, repeats: int) -> None:
    if direction:
        notice("Edge directions are ignored: opposite arcs count as one edge.")
    if lost := [plural(*kind) for kind in [(loops, "loop"), (repeats, "repeated edge")] if kind[0]]:
        notice(f"Left out {' and '.join(lost)}.")
