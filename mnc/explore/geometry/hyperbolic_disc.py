"""Change the exponent and the temperature of a hyperbolic random graph (section II)."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mnc.core.graphs import GraphLike
from mnc.core.seeds import generator
from mnc.explore.geometry._latent_spaces import NODES, areas, pairs_code, pairs_for, refuse
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.names import numbered
from mnc.explore.kit.snippets import listing
from mnc.geometry.statistics import measure
from mnc.models.hyperbolic_graphs import edge_chances, hyperbolic_nodes
from mnc.plot.artists.graph import GraphDrawing
from mnc.plot.artists.tails import tail_points
from mnc.plot.style import BLUE, GREY, THEORY, plain_log_ticks


def hyperbolic_disc(graph: "GraphLike | None" = None) -> Explorer:
    """Change the exponent and the temperature of a hyperbolic random graph (section II).

    Parameters
    ----------
    graph
        Must be None: the picture needs the model's own positions.

    Examples
    --------
    >>> explorer = mnc.explore.hyperbolic_disc()
    >>> cold = explorer.result.found["weighted_triangles"]
    >>> explorer.controls["temperature"].value = 0.9
    >>> explorer.result.found["weighted_triangles"] < cold / 2
    True
    """
    refuse(graph)

    def compute(tau: float, temperature: float, mean_degree: int, seed: int) -> dict[str, Any]:
        r, angles, disc = hyperbolic_nodes(NODES, tau, mean_degree, temperature, generator(seed))
        pairs, coins = pairs_for(seed)

        def chances(pairs: np.ndarray, temperature: float) -> np.ndarray:
            u, v = pairs.T
            return edge_chances(r[u], r[v], angles[u] - angles[v], disc, temperature)

        edges = pairs[coins < chances(pairs, temperature)]
        return {
            "xy": r[:, None] / disc * np.c_[np.cos(angles), np.sin(angles)],
            "edges": edges,
            "far": chances(edges, 0) == 0,
            "disc": disc,
            "found": measure(NODES, edges),
        }

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[1.15, 1])
        left.set_position((0.0, 0.01, 0.54, 0.91))
        drawing, around = GraphDrawing(left), np.linspace(0, 2 * np.pi, 90)
        left.plot(np.cos(around), np.sin(around), color=GREY, linewidth=1, zorder=0)
        left.set(xlim=(-1.03, 1.03), ylim=(-1.03, 1.03), title="Red edges are longer than R")
        (tail,) = right.plot([], [], "o", color=BLUE, markersize=4, label="this graph")
        (law,) = right.plot([], [], **THEORY, label="slope 1 − τ")
        right.set(xscale="log", yscale="log", xlim=(0.9, NODES), ylim=(0.7 / NODES, 1.3))
        right.set(xlabel="degree k", ylabel="share with degree ≥ k")
        right.legend(loc="lower left")
        plain_log_ticks(right.xaxis, right.yaxis)

        def update(result: Result) -> None:
            edges, far = result.edges, result.far
            drawing.show(result.xy, edges[~far], area=areas(edges), highlighted=edges[far])
            degrees = np.bincount(edges.ravel(), minlength=NODES)
            radii = result.disc * np.hypot(*result.xy.T)
            numbered(drawing, {"degree": degrees, "radius": radii}, movable=False)
            values, shares = tail_points(degrees)
            tail.set_data(values, shares)
            start = min(np.searchsorted(values, result.mean_degree), len(values) - 1)
            k = np.array([values[start], NODES])
            law.set_data(k, shares[start] * (k / k[0]) ** (1 - result.tau))

        return update

    return Explorer(
        "The hyperbolic disc",
        controls={
            "tau": slider("exponent τ", 2.05, 3.5, 2.5, step=0.05),
            "temperature": slider("temperature T", 0, 0.95, 0.0, step=0.05),
            "mean_degree": slider("mean degree", 2, 8, 5),
        },
        compute=compute,
        setup=setup,
        readout=lambda result: {
            "mean degree": (2 * len(result.edges) / NODES, result.mean_degree),
            "disc radius R": result.disc,
            "clustering, 0 below degree 2": result.found["clustering"],
            "W": result.found["weighted_triangles"],
            "W without geometry": result.found["baseline"],
        },
        code=lambda r: listing(
            f"disc = mnc.models.hyperbolic({NODES}, tau={r.tau:g}, mean_degree={r.mean_degree}, "
            f"temperature={r.temperature:g}, seed={r.seed})",
            'r, angle = np.array(disc.vs["radius"]), np.array(disc.vs["angle"])',
            'R = disc["disc_radius"]',
            pairs_code(r.seed),
            "spread = 2 * np.sin((angle[u] - angle[v]) / 2) ** 2 * np.sinh(r[u]) * np.sinh(r[v])",
            "distance = np.arccosh(np.cosh(r[u] - r[v]) + spread)",
            f"chance = 1 / (1 + np.exp((distance - R) / (2 * {r.temperature:g})))"
            if r.temperature
            else "chance = distance <= R",
            f"g = ig.Graph({NODES}, np.c_[u, v][coins < chance])",
            "mnc.plot.graph(g, positions=mnc.plot.layout(disc), size=g.degree())",
            "found = mnc.geometry.triangle_statistics(g)",
            {
                "mean degree": "np.mean(g.degree())",
                "disc radius R": "R",
                "clustering, 0 below degree 2": 'found["clustering"]',
                "W": 'found["weighted_triangles"]',
                "W without geometry": 'found["baseline"]',
            },
        ),
        random=True,
        height=4.6,
    )
