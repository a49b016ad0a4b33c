"""The Erdős–Rényi process, which the explorers of section 2.3 watch."""

import functools
import math
from dataclasses import dataclass
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc import models
from mnc.core.arrays import edge_array, from_edges
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike
from mnc.core.seeds import generator, seeded
from mnc.explore.kit.controls import slider
from mnc.explore.kit.explorer import Result
from mnc.explore.kit.groups import component_sizes
from mnc.explore.kit.names import Values, numbered
from mnc.explore.kit.subject import Subject, edges_among
from mnc.plot.artists.graph import GraphDrawing


@dataclass
class Run:
    """One order in which the edges arrive, and the part of it that is drawn."""

    graph: ig.Graph
    growth: pd.DataFrame
    xy: np.ndarray
    edges: np.ndarray
    arrival: np.ndarray

    def after(self, m: int) -> ig.Graph:
        """Return the graph of all nodes and the first m edges."""
        return self.graph.subgraph_edges(range(m), delete_vertices=False)

    def drawn_edges(self, m: int) -> np.ndarray:
        """Return the drawn edges that are among the first m."""
        return self.edges[: np.searchsorted(self.arrival, m)]


class Process:
    """The Erdős–Rényi process, or the edges of the user's graph in random order."""

    def __init__(
        self, graph: "GraphLike | None", n: int, *, top: float, clear_until: float
    ) -> None:
        self.own = None if graph is None else Subject(graph, "", simple=True, min_nodes=3)
        self.n = n if self.own is None else self.own.graph.vcount()
        self.m = round(top * self.n / 2)
        if self.own is not None:
            self.m = min(self.m, self.own.graph.ecount())
            if self.m < 2:
                raise InputError("This explorer adds edges one by one, so it needs at least two.")
        self.top = 2 * self.m / self.n
        self.drawn = np.arange(n) if self.own is None else self.own.drawn
        self.caption = f"G(n, m) on {n} nodes" if self.own is None else self.own.caption
        self.slow = self.own is not None and self.own.large
        self._clear_until = clear_until
        self.run = functools.lru_cache(maxsize=2)(self._run)

    def _run(self, seed: int) -> Run:
        if self.own is None:
            g = models.erdos_renyi_process(self.n, edges=self.m, seed=seed)
            # Early edges pull hardest, so that small components stand apart while they exist.
            late = np.maximum(0, 2 * np.arange(self.m) / self.n - self._clear_until)
            with seeded(seed):
                places = g.layout_fruchterman_reingold(
                    np.exp(-4 * late) + 0.02, niter=250, grid=False
                )
            xy = _even_disc(np.array(places.coords))
        else:
            g = from_edges(
                self.n, generator(seed).permutation(edge_array(self.own.graph))[: self.m]
            )
            xy = self.own.xy
        return Run(g, models.component_growth(g), xy, *edges_among(edge_array(g), self.drawn))

    def describe(self, drawing: GraphDrawing, now: ig.Graph, values: Values | None = None) -> None:
        """Name the drawn nodes, with their degrees and components in the graph so far."""
        told = {"degree": now.degree(), "nodes in its component": component_sizes(now)}
        if self.own is None:
            numbered(drawing, {**told, **(values or {})})
        else:
            self.own.describe(drawing, {**told, **(values or {})})

    def edges_at(self, mean_degree: float) -> int:
        """Return the number of edges that gives this mean degree."""
        return min(self.m, round(mean_degree * self.n / 2))

    def slider(self, start: float) -> Any:
        """Make the control for the mean degree."""
        top = math.ceil(self.top * 20) / 20
        return slider("mean degree", 0.0, top, min(start, round(top / 2, 1)), step=0.05)

    def steps(self) -> np.ndarray:
        """Return enough edge counts for a smooth curve."""
        return np.unique(np.linspace(0, self.m, 500).astype(int))

    def code(self, result: Result) -> str:
        """Return the lines that make `now`, the graph in the picture."""
        if self.own is None:
            return (
                f"process = mnc.models.erdos_renyi_process({self.n}, edges={self.m}, "
                f"seed={result.seed})\n"
                f"now = process.subgraph_edges(range({result.m}), delete_vertices=False)\n"
            )
        return (
            f"{self.own.code}\n"
            f"order = np.random.default_rng({result.seed}).permutation(g.ecount())\n"
            f"now = g.subgraph_edges(order[:{result.m}], delete_vertices=False)\n"
        )


def _even_disc(xy: np.ndarray) -> np.ndarray:
    """Spread a layout evenly over a disc, keeping each node's direction from the centre."""
    offsets = (xy - np.median(xy, axis=0)) @ [1, 1j]
    radii = np.sqrt((np.abs(offsets).argsort().argsort() + 0.5) / len(xy))
    return np.c_[radii * np.cos(np.angle(offsets)), radii * np.sin(np.angle(offsets))]
