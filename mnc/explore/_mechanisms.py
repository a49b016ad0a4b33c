"""Explorers of two mechanisms: shortcuts, and "the rich get richer" (section 2.11)."""

import functools
from typing import Any

import igraph as ig
import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure

from mnc import structure
from mnc.core.arrays import edge_array, from_edges
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike
from mnc.core.seeds import generator, seeded
from mnc.explore._canvas import Update
from mnc.explore._controls import choice
from mnc.explore._explorer import Explorer, Result
from mnc.explore._subject import Subject, edges_among
from mnc.plot._curves import tail_points
from mnc.plot._drawing import GraphDrawing, node_area
from mnc.plot._style import BLUE, GREY, ORANGE, THEORY, literal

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
        graph.vs["x"], graph.vs["y"], graph["name"] = points.real, points.imag, "A ring lattice"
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
        left.set_title(subject.caption)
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
            relative = result.curves / np.where(start > 0, start, np.nan)
            clustering.set_data(result.seen, relative[:, 0])
            distance.set_data(result.seen, relative[:, 1])

        return update

    return Explorer(
        "The small world of Watts and Strogatz",
        controls={"p": choice("rewired share p", REWIRED, 0.03, ordered=True)},
        compute=compute,
        setup=setup,
        readout=lambda result: {
            "clustering": (result.clustering, start[0] * (1 - result.p) ** 3),
            "mean distance": result.distance,
            "before rewiring": start[1],
        },
        code=lambda result: (
            f"{source or subject.code}\n"
            f"rng, n = np.random.default_rng({result.seed}), g.vcount()\n"
            "u, v = np.array(g.get_edgelist()).T\n"
            f"moved = rng.random(len(u)) < {result.p}\n"
            "v = np.where(moved, (u + rng.integers(1, n, len(u))) % n, v)\n"
            "rewired = ig.Graph(n, np.c_[u, v]).simplify()\n"
            "rewired.transitivity_undirected(), rewired.average_path_length()"
        ),
        slow=len(edges) > 2 * RING_NODES * RING_REACH,
        random=True,
    )


TREE_NODES = 300
RULES = {"in proportion to degree": 1.0, "uniformly": 0.0, "in proportion to degree^1.5": 1.5}
GROWN = [3, 5, 10, 15, 20, 30, 50, 75, 100, 150, 200, 300, 1000, 3000, 10_000]


def preferential_attachment(graph: "GraphLike | None" = None) -> Explorer:
    """Grow a tree whose newcomers prefer well-linked nodes, and watch hubs form (problem 2.8).

    Parameters
    ----------
    graph
        Your own graph, whose degrees are drawn beside the tree's.

    Examples
    --------
    >>> explorer = mnc.explore.preferential_attachment()
    >>> explorer.controls["n"].value = 10
    >>> int(explorer.result.degrees.sum())
    18
    """
    own = None if graph is None else Subject(graph, "")

    @functools.lru_cache(maxsize=len(RULES))
    def grow(power: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
        with seeded(seed):
            tree = ig.Graph.Barabasi(GROWN[-1], 1, power=power, zero_appeal=0)
        places = tree.induced_subgraph(range(TREE_NODES)).layout_reingold_tilford_circular(root=[0])
        return edge_array(tree), np.array(places.coords)

    def compute(n: int, power: float, seed: int) -> dict[str, Any]:
        edges, xy = grow(power, seed)
        return {"edges": edges, "xy": xy, "degrees": np.bincount(edges[: n - 1].ravel())}

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        drawing = GraphDrawing(left)
        k = np.arange(1, 1000)
        if own is not None:
            right.plot(*tail_points(own.graph.degree()), ".", color=GREY, label=literal(own.name))
        right.plot(k, 2 / (k * (k + 1)), **THEORY, label="limit if proportional")
        right.plot(
            k[:20], 2.0 ** (1 - k[:20]), color="black", linestyle=":", label="limit if uniform"
        )
        (dots,) = right.plot([], [], "o", color=BLUE, markersize=5)
        right.set(xscale="log", yscale="log", xlim=(0.8, 1.2e4), ylim=(5e-5, 1.5))
        right.set(xlabel="degree k", ylabel="share with degree ≥ k")
        right.legend(loc="upper right")

        def update(result: Result) -> None:
            shown = min(result.n, TREE_NODES)
            edges = result.edges[: shown - 1]
            drawing.frame(result.xy, margin=0.03)
            drawing.show(
                result.xy[:shown],
                edges,
                color=colormaps["viridis"](0.9 * np.log1p(np.arange(shown)) / np.log(TREE_NODES)),
                area=np.minimum(8 + 7 * np.bincount(edges.ravel()), 300),
            )
            left.set_title(f"The first {shown} nodes; the old are dark")
            dots.set_data(*tail_points(result.degrees))

        return update

    def readout(result: Result) -> dict[str, Any]:
        leaves = np.mean(result.degrees == 1)
        limit = {1.0: 2 / 3, 0.0: 1 / 2, 1.5: 1.0}[result.power]
        return {
            "largest degree": result.degrees.max(),
            "that node arrived as number": result.degrees.argmax() + 1,
            "share of leaves": (leaves, limit),
        }

    return Explorer(
        "Preferential attachment",
        controls={"n": choice("nodes", GROWN, 300, ordered=True), "power": choice("attach", RULES)},
        compute=compute,
        setup=setup,
        readout=readout,
        code=lambda result: (
            f"""
            with mnc.seeded({result.seed}):
                tree = ig.Graph.Barabasi({GROWN[-1]}, 1, power={result.power}, zero_appeal=0)
            mnc.plot.degree_tail(tree.induced_subgraph(range({result.n})).degree())
        """
        ),
        random=True,
    )
