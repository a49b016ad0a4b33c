"""Rewire a few edges of a ring: distances collapse long before clustering (problem 2.7)."""

import functools
from typing import Any

import igraph as ig
import numpy as np
from matplotlib.figure import Figure

from mnc import structure
from mnc.core.arrays import edge_array, from_edges
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike
from mnc.core.seeds import generator
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject, edges_among
from mnc.plot.artists.graph import GraphDrawing, node_area
from mnc.plot.style import BLUE, ORANGE, THEORY

RING_NODES, RING_REACH = 200, 3
REWIRED = [
    k / 1000 for k in (1, 2, 3, 5, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000)
]


def small_world(graph: "GraphLike | None" = None) -> Explorer:
    """Rewire a few edges of a ring: distances collapse long before clustering (problem 2.7).

    Parameters
    ----------
    graph
        Your own graph, or a part with 2,000 of its nodes, to rewire in place of the ring.

    Examples
    --------
    >>> explorer = mnc.explore.small_world()
    >>> explorer.controls["p"].value = 1.0
    >>> bool(explorer.result.clustering < 0.1)
    True
    """
    source = f"g = ig.Graph.Lattice([{RING_NODES}], nei={RING_REACH})"
    if graph is None:
        graph, angles = ig.Graph.Lattice([RING_NODES], nei=RING_REACH), np.arange(RING_NODES)
        # A zigzag keeps the ring's short edges from hiding behind each other.
        points = (1 - 0.05 * (angles % 4)) * np.exp(2j * np.pi * angles / RING_NODES)
        graph.vs["x"], graph.vs["y"], graph["name"] = points.real, points.imag, "Ring lattice"
    else:
        source = ""
    subject = Subject(graph, "", simple=True, min_nodes=3, limits=(2000, 10_000))
    n, edges = subject.graph.vcount(), edge_array(subject.graph)
    if len(edges) == 0:
        raise InputError("The graph has no edges to rewire.")

    def rewired(p: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
        rng = generator(seed)
        moved = rng.random(len(edges)) < p
        elsewhere = (edges[:, 0] + rng.integers(1, n, len(edges))) % n
        return np.c_[edges[:, 0], np.where(moved, elsewhere, edges[:, 1])], moved

    @functools.lru_cache(maxsize=4 * len(REWIRED))
    def measure(p: float, seed: int) -> tuple[float, float]:
        g = from_edges(n, rewired(p, seed)[0]).simplify()
        pairs = structure.distance_counts(g, sources=RING_NODES, seed=1)
        return g.transitivity_undirected(mode="zero"), np.average(pairs.index, weights=pairs)

    start = np.array(measure(0.0, 1))

    def compute(p: float, seed: int) -> dict[str, Any]:
        seen = REWIRED[: REWIRED.index(p) + 1]
        curves = np.array([measure(q, seed) for q in seen])
        return {
            "seen": seen,
            "curves": curves,
            "clustering": curves[-1, 0],
            "distance": curves[-1, 1],
        }

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        drawing = GraphDrawing(left)
        drawing.frame(subject.xy, margin=0.02)
        (clustering,) = right.plot([], [], "o-", markersize=4, color=BLUE, label="clustering")
        (distance,) = right.plot([], [], "o-", markersize=4, color=ORANGE, label="mean distance")
        right.plot(REWIRED, (1 - np.array(REWIRED)) ** 3, **THEORY, label="(1 − p)³")
        right.set(
            xscale="log", xlim=(0.0009, 1.1), ylim=(0, 1.25), xlabel="share of edges rewired, p"
        )
        right.set_ylabel("relative to p = 0")
        right.xaxis.set_major_formatter("{x:g}")
        right.legend(loc="lower left")

        def update(result: Result) -> None:
            now, moved = rewired(result.p, result.seed)
            shown, rows = edges_among(now, subject.drawn)
            area = 0.5 * node_area(len(subject.xy))
            drawing.show(subject.xy, shown[~moved[rows]], area=area, highlighted=shown[moved[rows]])
            told = {"degree": now, "rewired edges": now[moved]}
            subject.describe(
                drawing, {k: np.bincount(e.ravel(), minlength=n) for k, e in told.items()}
            )
            left.set_title(f"{subject.caption}, {moved.mean():.1%} rewired")
            relative = result.curves / np.where(start > 0, start, np.nan)
            clustering.set_data(result.seen, relative[:, 0])
            distance.set_data(result.seen, relative[:, 1])

        return update

    return Explorer(
        "The small world of Watts and Strogatz",
        controls={"p": choice("rewired share p", REWIRED, 0.03, ordered=True)},
        compute=compute,
        setup=setup,
        play="p",
        readout=lambda result: {
            "clustering": (result.clustering, start[0] * (1 - result.p) ** 3),
            "mean distance": result.distance,
            "mean distance before rewiring": start[1],
        },
        code=lambda r: listing(
            source or subject.code,
            f"rng, n = np.random.default_rng({r.seed}), g.vcount()",
            "u, v = np.array(g.get_edgelist()).T",
            f"moved = rng.random(len(u)) < {r.p}",
            "v = np.where(moved, (u + rng.integers(1, n, len(u))) % n, v)",
            "rewired = ig.Graph(n, np.c_[u, v]).simplify()",
            {"clustering": 'rewired.transitivity_undirected(mode="zero")'},
            'for label, h in [("mean distance:", rewired), ("mean distance before rewiring:", g)]:',
            f"    pairs = mnc.structure.distance_counts(h, sources={RING_NODES}, seed=1)",
            "    print(label, np.average(pairs.index, weights=pairs))",
        ),
        slow=len(edges) > 2 * RING_NODES * RING_REACH,
        random=True,
    )
