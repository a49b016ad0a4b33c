"""Explorers of three mechanisms: nearness, shortcuts and "the rich get richer" (2.8 and 2.11)."""

import functools
from typing import Any

import igraph as ig
import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure
from scipy import spatial

from mnc import models, structure
from mnc.core.arrays import edge_array, from_edges
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, largest_component
from mnc.core.seeds import generator, seeded
from mnc.explore._canvas import Update
from mnc.explore._controls import choice, slider, toggle
from mnc.explore._explorer import Explorer, Result
from mnc.explore._subject import Subject, edges_among
from mnc.models._geometric import largest_by_radius
from mnc.plot._curves import tail_points
from mnc.plot._drawing import GraphDrawing, group_colours, node_area, segments
from mnc.plot._layout import own_positions
from mnc.plot._style import BLUE, GREY, ORANGE, RED, THEORY, literal

POINTS = 400
RGG_THRESHOLD = 4.52


def geometric(graph: "GraphLike | None" = None) -> Explorer:
    """Widen the radius of a random geometric graph, on the square or the torus (section 2.8).

    Parameters
    ----------
    graph
        Your own graph, if its nodes have ``lon`` and ``lat``, or ``x`` and ``y``. Up to 400 of
        its places take the place of the uniform points.

    Examples
    --------
    >>> explorer = mnc.explore.geometric()
    >>> explorer.controls["radius"].value = 0
    >>> explorer.result.graph.ecount()
    0
    """
    places = None if graph is None else _places(Subject(graph, "", min_nodes=2))
    n = POINTS if places is None else min(POINTS, len(places))
    radii = np.linspace(0, 0.1 if n == POINTS else min(0.5, round(2 / np.sqrt(n), 2)), 101)
    degrees = (n - 1) * np.pi * radii**2

    @functools.lru_cache(maxsize=4)
    def scatter(seed: int, torus: bool) -> tuple[np.ndarray, np.ndarray]:
        rng = generator(seed)
        points = rng.random((n, 2)) if places is None else rng.permutation(places)[:n]
        return points, largest_by_radius(points, radii, torus) / n

    def compute(radius: float, torus: bool, seed: int) -> dict[str, Any]:
        points, curve = scatter(seed, torus)
        tree = spatial.KDTree(points, boxsize=1 if torus else None)
        edges = tree.query_pairs(radius, output_type="ndarray")
        g = from_edges(n, edges)
        return {
            "points": points,
            "curve": curve,
            "edges": edges,
            "graph": g,
            "giant": largest_component(g),
        }

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        drawing = GraphDrawing(left)
        left.set(
            xlim=(-0.01, 1.01), ylim=(-0.01, 1.01), title=f"{n} points; largest component in red"
        )
        left.plot([0, 1, 1, 0, 0], [0, 0, 1, 1, 0], color="black", linewidth=0.6)
        (stubs,) = left.plot([], [], color=ORANGE, linewidth=1)
        right.plot(degrees, models.giant_share(degrees), **THEORY, label="G(n, p)")
        right.axvline(RGG_THRESHOLD, color=GREY, linestyle=":", label="threshold, 4.52")
        (curve,) = right.plot([], [], color=ORANGE, label="these points")
        (dot,) = right.plot([], [], "o", color=RED, markersize=10, clip_on=False)
        right.set(xlabel="nominal mean degree (n − 1)πr²", ylabel="share in the largest component")
        right.set(xlim=(0, degrees[-1]), ylim=(0, 1.02))
        right.legend(loc="lower right")

        def update(result: Result) -> None:
            points, edges = result.points, result.edges
            jumps = np.round(points[edges[:, 1]] - points[edges[:, 0]]) * result.torus
            wraps = jumps.any(axis=1)
            # An edge that wraps around leaves the square on both sides.
            u, v = points[edges[wraps].T]
            ends = np.stack([u, v - jumps[wraps], v, u + jumps[wraps]], axis=1).reshape(-1, 2)
            stubs.set_data(segments(ends, np.arange(len(ends)).reshape(-1, 2)))
            colours = group_colours(np.where(np.isin(np.arange(n), result.giant), 3, 0))
            drawing.show(points, edges[~wraps], color=colours, area=0.8 * node_area(n))
            seen = radii <= result.radius + 1e-9
            curve.set_data(degrees[seen], result.curve[seen])
            dot.set_data([(n - 1) * np.pi * result.radius**2], [len(result.giant) / n])

        return update

    def code(result: Result) -> str:
        drawn = f"np.random.default_rng({result.seed}).random(({n}, 2))"
        return f"""
            from scipy.spatial import KDTree

            points = {drawn if places is None else f"np.array({result.points.round(5).tolist()})"}
            tree = KDTree(points, boxsize={1 if result.torus else None})
            pairs = tree.query_pairs({result.radius:g})
            mnc.plot.graph(ig.Graph({n}, list(pairs)), positions=points)
        """

    return Explorer(
        "The random geometric graph",
        controls={
            "radius": slider("radius", 0.0, radii[-1], round(0.6 * radii[-1], 3), step=0.001),
            "torus": toggle("wrap around (torus)"),
        },
        compute=compute,
        setup=setup,
        readout=lambda result: {
            "mean degree": (2 * len(result.edges) / n, (n - 1) * np.pi * result.radius**2),
            "share in the largest component": len(result.giant) / n,
            "clustering": (
                result.graph.transitivity_undirected(),
                1 - 3 * np.sqrt(3) / (4 * np.pi),
            ),
        },
        code=code,
        random=True,
    )


def _places(subject: Subject) -> np.ndarray:
    """Return a graph's own coordinates, scaled into the unit square."""
    xy = own_positions(subject.graph)
    if xy is None or not np.ptp(xy, axis=0).any():
        raise InputError(
            "This explorer joins points that are near each other, so the nodes need places: "
            "give them the attributes 'lon' and 'lat', or 'x' and 'y'."
        )
    return (xy - xy.min(axis=0)) / (1.001 * np.ptp(xy, axis=0).max())


RING_NODES, RING_REACH = 200, 3
REWIRED = [
    0.001,
    0.002,
    0.003,
    0.005,
    0.01,
    0.015,
    0.02,
    0.03,
    0.05,
    0.07,
    0.1,
    0.15,
    0.2,
    0.3,
    0.5,
    0.7,
    1.0,
]


def small_world(graph: "GraphLike | None" = None) -> Explorer:
    """Rewire a few edges of a ring: distances collapse long before clustering (problem 2.7).

    Parameters
    ----------
    graph
        Your own graph, to rewire in place of the ring.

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
    subject = Subject(graph, "", simple=True, min_nodes=3)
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
