"""The table of edge ends, from which every measure of chapter 4 follows."""

import math
from typing import Any, TypeAlias

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arguments import one_of
from mnc.core.errors import InputError
from mnc.core.graphs import MODES, GraphLike, Mode, as_graph
from mnc.core.preparation import prepare

Modes: TypeAlias = tuple[Mode, Mode]
OUT_IN: Modes = ("out", "in")


def graph_to_measure(graph: GraphLike, multigraph: bool) -> ig.Graph:
    """Return the graph to measure: without loops and repeats, unless they are asked for."""
    one_of("multigraph", multigraph, (False, True))
    return as_graph(graph) if multigraph else prepare(graph, directed=True).g


def checked_modes(modes: Any) -> Modes:
    """Return the kinds of degree to read at an arc's source and at its target."""
    if not isinstance(modes, tuple | list) or len(modes) != 2:
        raise InputError(f"modes must be a pair such as ('out', 'in'), not {modes!r}.")
    return one_of("Each of modes", modes[0], MODES), one_of("Each of modes", modes[1], MODES)


def degree_array(g: ig.Graph, mode: Mode = "all") -> np.ndarray:
    """Return the degrees as integers, also for a graph with no nodes."""
    return np.array(g.degree(mode=mode), dtype=np.int64)


def by_degree(values: Any, degrees: Any, name: str) -> pd.Series:
    """Label a curve."""
    return pd.Series(values, pd.Index(degrees, dtype=np.int64, name="degree"), float, name)


class Ends:
    """The degrees x and y at the two ends of every arc. An undirected edge is two arcs.

    Parameters
    ----------
    n
        Number of nodes.
    edges
        An m × 2 array.
    modes
        The kinds of degree at the source and the target, or None if the edges have no direction.
    """

    def __init__(self, n: int, edges: np.ndarray, modes: Modes | None = None) -> None:
        self.sources, targets = (np.vstack([edges, edges[:, ::-1]]) if modes is None else edges).T
        leaving, entering = (np.bincount(end, minlength=n) for end in (self.sources, targets))
        degrees = {"out": leaving, "in": entering, "all": leaving + entering}
        source_mode, target_mode = modes or OUT_IN
        self.x, self.y = degrees[source_mode][self.sources], degrees[target_mode][targets]

    def knn(self) -> pd.Series:
        """Return the mean of y for each x that occurs."""
        arcs = np.bincount(self.x)
        seen = np.flatnonzero(arcs)
        return by_degree(np.bincount(self.x, self.y)[seen] / arcs[seen], seen, "knn")

    def neutral(self) -> float:
        """Return the mean of all y."""
        return float(self.y.mean()) if len(self.y) else math.nan

    def r(self) -> float:
        """Return Pearson's correlation of x and y."""
        if len(self.x) == 0 or np.ptp(self.x) == 0 or np.ptp(self.y) == 0:
            return math.nan
        return float(np.corrcoef(self.x, self.y)[0, 1])

    def paradox_share(self) -> float:
        """Return the share of sources whose mean y is above their x."""
        # Sums of integers, so that rounding never turns a tie into a paradox.
        surplus = np.bincount(self.sources, self.y - self.x)[np.bincount(self.sources) > 0]
        return float((surplus > 0).mean()) if len(surplus) else math.nan


def ends_of(g: ig.Graph, edges: np.ndarray, modes: Any) -> Ends:
    """Tabulate edges on the nodes of `g`. An undirected graph has only one kind of degree."""
    modes = checked_modes(modes)
    return Ends(g.vcount(), edges, modes if g.is_directed() else None)


def log_slope(curve: pd.Series) -> float:
    """Fit ln k_nn to ln ℓ with one point per degree, leaving out the zeros."""
    degrees, means = curve.index.to_numpy(), curve.to_numpy()
    kept = (degrees > 0) & (means > 0)
    if kept.sum() < 2:
        return math.nan
    return float(np.polyfit(np.log(degrees[kept]), np.log(means[kept]), 1)[0])
