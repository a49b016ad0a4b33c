"""Explorers of the thresholds that the Erdős–Rényi process crosses (section 2.3)."""

import functools
import math
from dataclasses import dataclass
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from mnc import models
from mnc.core.arrays import edge_array, from_edges
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, largest_component
from mnc.core.seeds import generator, seeded
from mnc.explore._canvas import Update
from mnc.explore._controls import choice, slider
from mnc.explore._explorer import Explorer, Result
from mnc.explore._subject import Subject, edges_among
from mnc.plot._drawing import GraphDrawing, group_colours, node_area
from mnc.plot._style import BLUE, GREY, RED, THEORY


@dataclass
class Run:
    """One order in which the edges arrive, and the part of it that is drawn."""

    graph: ig.Graph
    growth: pd.DataFrame
    xy: np.ndarray
    edges: np.ndarray
    arrival: np.ndarray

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


def giant_component(graph: "GraphLike | None" = None) -> Explorer:
    """Raise the mean degree through 1, and watch the giant component appear (section 2.3).

    Parameters
    ----------
    graph
        Your own graph, whose edges then arrive in random order beside the curve for G(n, p).

    Examples
    --------
    >>> explorer = mnc.explore.giant_component()
    >>> explorer.controls["mean_degree"].value = 3
    >>> explorer.result.share > 0.85
    True
    """
    process = Process(graph, 400, top=4, clear_until=1.2)
    steps = process.steps()

    def compute(mean_degree: float, seed: int) -> dict[str, Any]:
        run, m = process.run(seed), process.edges_at(mean_degree)
        giant = largest_component(run.graph.subgraph_edges(range(m), delete_vertices=False))
        return {"run": run, "m": m, "giant": giant, "share": len(giant) / process.n}

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        drawing = GraphDrawing(left)
        left.set_title(process.caption)
        k = np.linspace(0, process.top, 200)
        right.plot(k, models.giant_share(k), **THEORY, label="predicted for large G(n, p)")
        (curve,) = right.plot([], [], color=RED, label="this graph")
        (dot,) = right.plot([], [], "o", color=RED, markersize=10, clip_on=False)
        right.set(xlabel="mean degree", ylabel="share in the largest component")
        right.set(xlim=(0, process.top), ylim=(0, 1.02))
        right.legend(loc="lower center", bbox_to_anchor=(0.5, 0.98), ncols=2, columnspacing=1)

        def update(result: Result) -> None:
            run, inside = result.run, np.isin(process.drawn, result.giant)
            edges = run.drawn_edges(result.m)
            drawing.frame(run.xy, margin=0.02)
            drawing.show(
                run.xy,
                edges[~inside[edges[:, 0]]],
                color=group_colours(np.where(inside, 3, 0)),
                area=node_area(len(inside)) * np.where(inside, 1.2, 0.7),
                highlighted=edges[inside[edges[:, 0]]],
            )
            seen = np.append(steps[steps < result.m], result.m)
            sizes = run.growth["largest_component"].to_numpy()
            curve.set_data(2 * seen / process.n, sizes[seen] / process.n)
            dot.set_data([2 * result.m / process.n], [result.share])

        return update

    return Explorer(
        "The giant component",
        controls={"mean_degree": process.slider(1.3)},
        compute=compute,
        setup=setup,
        readout=lambda result: {
            "edges": result.m,
            "share in the largest component": (
                result.share,
                models.giant_share(result.mean_degree),
            ),
            "components": result.run.growth["components"][result.m],
        },
        code=lambda result: (
            process.code(result)
            + (
                "parts = now.connected_components()\n"
                "giant = np.array(parts.membership) == np.argmax(parts.sizes())\n"
                "mnc.plot.graph(now, color=giant)\n"
                f"giant.mean(), mnc.models.giant_share({result.mean_degree:g})"
            )
        ),
        random=True,
    )


def connectivity(graph: "GraphLike | None" = None) -> Explorer:
    """See that a random graph connects when its last isolated node goes (section 2.3).

    Parameters
    ----------
    graph
        Your own graph, whose edges then arrive in random order beside the curve for G(n, p).

    Examples
    --------
    >>> explorer = mnc.explore.connectivity()
    >>> explorer.controls["mean_degree"].value = 0
    >>> int(explorer.result.isolated)
    150
    """
    process = Process(graph, 150, top=10, clear_until=2)
    n, steps = process.n, process.steps()

    def expected_isolated(mean_degree: Any) -> Any:
        return n * (1 - np.minimum(1, mean_degree / (n - 1))) ** (n - 1)

    def compute(mean_degree: float, seed: int) -> dict[str, Any]:
        run, m = process.run(seed), process.edges_at(mean_degree)
        return {"run": run, "m": m, **run.growth.loc[m]}

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        drawing = GraphDrawing(left)
        left.set_title(process.caption)
        k = 2 * steps / n
        (pieces,) = right.step(
            [], [], where="post", color=BLUE, linewidth=4, label="components − 1"
        )
        (alone,) = right.step([], [], where="post", color=RED, label="isolated nodes (red)")
        right.plot(k, expected_isolated(k), **THEORY, label="expected in G(n, p)")
        right.set_yscale("symlog", linthresh=1, linscale=0.5)
        right.yaxis.set_major_formatter("{x:,.0f}")
        right.set(xlabel="mean degree", ylabel="count", xlim=(0, process.top), ylim=(-0.1, 1.3 * n))
        right.legend(loc="upper right")

        def update(result: Result) -> None:
            run = result.run
            now = run.graph.subgraph_edges(range(result.m), delete_vertices=False)
            isolated = np.array(now.degree(process.drawn)) == 0
            outside = ~np.isin(process.drawn, largest_component(now))
            drawing.frame(run.xy, margin=0.03)
            drawing.show(
                run.xy,
                run.drawn_edges(result.m),
                color=group_colours(np.select([isolated, outside], [3, 0], -1)),
                area=node_area(len(isolated)) * np.where(outside, 1.6, 0.6),
            )
            seen = run.growth.loc[np.append(steps[steps < result.m], result.m)]
            pieces.set_data(2 * seen.index / n, seen["components"] - 1)
            alone.set_data(2 * seen.index / n, seen["isolated"])

        return update

    def readout(result: Result) -> dict[str, Any]:
        c = result.mean_degree * n / (n - 1) - math.log(n)
        return {
            "c = np − ln n": round(c, 2),
            "isolated": (result.isolated, round(expected_isolated(result.mean_degree), 2)),
            "connected": "yes" if result.components == 1 else "no",
            "predicted chance of that": round(math.exp(-math.exp(-c)), 2),
        }

    return Explorer(
        "Connectivity",
        controls={"mean_degree": process.slider(3.5)},
        compute=compute,
        setup=setup,
        readout=readout,
        code=lambda result: (
            process.code(result)
            + (
                "mnc.plot.graph(now, color=np.array(now.degree()) == 0)\n"
                "now.degree().count(0), now.is_connected()"
            )
        ),
        random=True,
    )


MOTIFS = {
    "triangle": [(0, 1), (1, 2), (0, 2)],
    "square": [(0, 1), (1, 2), (2, 3), (0, 3)],
    "square with a diagonal": [(0, 1), (1, 2), (2, 3), (0, 3), (0, 2)],
    "4-clique": [(0, 1), (1, 2), (2, 3), (0, 3), (0, 2), (1, 3)],
}


def small_subgraphs(graph: "GraphLike | None" = None) -> Explorer:
    """Watch copies of a small graph appear: the denser it is, the later (section 2.3).

    Parameters
    ----------
    graph
        Your own graph, whose edges then arrive in random order. Of a large graph, only the part
        in the picture is searched.

    Examples
    --------
    >>> explorer = mnc.explore.small_subgraphs()
    >>> explorer.controls["mean_degree"].value = 0
    >>> explorer.result.copies
    0
    """
    whole = None if graph is None else Subject(graph, "", simple=True)
    process = Process(None if whole is None else whole.part, 80, top=10, clear_until=3)
    if whole is not None and process.own is not None:
        process.caption = whole.caption
        process.own.code = f"{whole.code}\ng = g.induced_subgraph({whole.drawn.tolist()})"
    n, steps = process.n, process.steps()[1:]

    @functools.lru_cache(maxsize=8)
    def copies(motif: str, seed: int) -> np.ndarray:
        """List the edge ids of each copy, ordered by when the copy is complete."""
        g = process.run(seed).graph
        edge_id = np.zeros((n, n), dtype=np.int64)
        edge_id[tuple(edge_array(g).T)] = np.arange(g.ecount())
        pattern = ig.Graph(MOTIFS[motif])
        maps = np.array(g.get_subisomorphisms_vf2(pattern), dtype=int).reshape(-1, pattern.vcount())
        ends = maps[:, MOTIFS[motif]]
        ids = np.sort((edge_id + edge_id.T)[ends[..., 0], ends[..., 1]], axis=1)
        return np.unique(ids[:, ::-1], axis=0)

    def expected(motif: str, m: Any) -> Any:
        pattern = ig.Graph(MOTIFS[motif])
        places = math.perm(n, pattern.vcount()) / pattern.count_automorphisms()
        return places * (m / math.comb(n, 2)) ** pattern.ecount()

    def compute(mean_degree: float, motif: str, seed: int) -> dict[str, Any]:
        m, found = process.edges_at(mean_degree), copies(motif, seed)
        return {"m": m, "found": found, "copies": int(np.searchsorted(found[:, 0], m))}

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        drawing = GraphDrawing(left)
        left.set_title(process.caption)
        for motif in MOTIFS:
            right.plot(2 * steps / n, expected(motif, steps), color=GREY, linewidth=1)
        (theory,) = right.plot([], [], **THEORY, label="expected in G(n, p)")
        (curve,) = right.step([], [], where="post", color=RED, label="this graph")
        right.set_yscale("symlog", linthresh=1, linscale=0.5)
        right.yaxis.set_major_formatter("{x:,.0f}")
        right.set(xlabel="mean degree", ylabel="copies", xlim=(0, process.top), ylim=(-0.1, 2e4))
        right.legend(loc="upper left")

        def update(result: Result) -> None:
            run = process.run(result.seed)
            edges = run.drawn_edges(result.m)
            marked = np.isin(np.arange(len(edges)), result.found[: result.copies])
            drawing.frame(run.xy, margin=0.03)
            drawing.show(run.xy, edges[~marked], area=0.4 * node_area(n), highlighted=edges[marked])
            seen = np.append(steps[steps < result.m], result.m)
            curve.set_data(2 * seen / n, np.searchsorted(result.found[:, 0], seen))
            theory.set_data(2 * steps / n, expected(result.motif, steps))

        return update

    def readout(result: Result) -> dict[str, Any]:
        pattern = ig.Graph(MOTIFS[result.motif])
        density = pattern.ecount() / pattern.vcount()
        return {
            "copies": (result.copies, round(expected(result.motif, result.m), 2)),
            "edges per node of the shape": density,
            "threshold, as a mean degree of order": n ** (1 - 1 / density),
        }

    return Explorer(
        "Small subgraphs appear",
        controls={"mean_degree": process.slider(2.5), "motif": choice("shape", list(MOTIFS))},
        compute=compute,
        setup=setup,
        readout=readout,
        code=lambda result: (
            process.code(result)
            + (
                f"shape = ig.Graph({MOTIFS[result.motif]})\n"
                "now.count_subisomorphisms_vf2(shape) // shape.count_automorphisms()"
            )
        ),
        random=True,
    )
