"""The explorer of the random geometric graph (section 2.8)."""

import functools
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from scipy import spatial

from mnc import models
from mnc.core.arrays import from_edges
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, largest_component
from mnc.core.seeds import generator
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import slider, toggle
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.groups import component_sizes
from mnc.explore.kit.names import numbered
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.models.geometric import largest_by_radius
from mnc.plot.artists.graph import GraphDrawing, group_colours, node_area, segments
from mnc.plot.layouts import own_positions
from mnc.plot.style import GREY, ORANGE, RED, THEORY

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
    own = None if graph is None else Subject(graph, "", min_nodes=2)
    places = None if own is None else _places(own)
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
        dot.set_label("now")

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
            told = {
                "degree": result.graph.degree(),
                "nodes in its component": component_sizes(result.graph),
            }
            if own is None:
                numbered(drawing, told, movable=False)
            else:
                chosen = generator(result.seed).permutation(own.graph.vcount())[
                    :n
                ]  # As in `scatter`.
                own.names.describe(drawing, chosen, told, movable=False)
            seen = radii <= result.radius + 1e-9
            curve.set_data(degrees[seen], result.curve[seen])
            dot.set_data([(n - 1) * np.pi * result.radius**2], [len(result.giant) / n])

        return update

    def code(r: Result) -> str:
        points = f"points = np.random.default_rng({r.seed}).random(({n}, 2))"
        if own is not None:
            points = listing(
                own.code,
                "xy = mnc.plot.layout(g).to_numpy()",
                "xy = (xy - xy.min(axis=0)) / (1.001 * np.ptp(xy, axis=0).max())",
                f"points = np.random.default_rng({r.seed}).permutation(xy)[:{n}]",
            )
        return listing(
            "from scipy.spatial import KDTree",
            points,
            f"pairs = KDTree(points, boxsize={1 if r.torus else None}).query_pairs({r.radius:g})",
            f"near = ig.Graph({n}, list(pairs))",
            "mnc.plot.graph(near, positions=points)",
            {
                "mean degree": "np.mean(near.degree())",
                "share in the largest component": f"max(near.connected_components().sizes()) / {n}",
                "clustering": "near.transitivity_undirected()",
            },
        )

    return Explorer(
        "The random geometric graph",
        controls={
            "radius": slider("radius", 0.0, radii[-1], round(0.6 * radii[-1], 3), step=0.001),
            "torus": toggle("wrap around (torus)"),
        },
        compute=compute,
        setup=setup,
        play="radius",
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
