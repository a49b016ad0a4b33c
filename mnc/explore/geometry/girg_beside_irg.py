"""Join the same nodes with and without geometry, and compare three statistics (III to V)."""

import math
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mnc.core.graphs import GraphLike
from mnc.core.seeds import generator
from mnc.explore.geometry._latent_spaces import NODES, areas, pairs_code, pairs_for, refuse
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.names import numbered
from mnc.explore.kit.snippets import listing
from mnc.geometry.statistics import STATISTICS, measure
from mnc.models.girgs import Form, girg_nodes
from mnc.models.irgs import with_mean_degree
from mnc.plot.artists.graph import EDGE_GREY, GraphDrawing, segments
from mnc.plot.artists.pointing import describe
from mnc.plot.style import BLUE, GREEN, GREY, ORANGE, THEORY, plain_log_ticks

GAMMAS = {"1.1": 1.1, "1.25": 1.25, "1.5": 1.5, "2": 2, "3": 3, "5": 5, "∞": math.inf}
FORMS = {"standard": "standard", "equation (2)": "paper"}
READOUT = {
    "GIRG against IRG, edges": ("edges", ","),
    "triangles": ("triangles", ","),
    "clustering": ("clustering", ".2f"),
    "W": ("weighted_triangles", ".2f"),
}


def girg_beside_irg(graph: "GraphLike | None" = None) -> Explorer:
    """Join the same nodes with and without geometry, and compare three statistics (III to V).

    Parameters
    ----------
    graph
        Must be None: the picture needs the model's own positions.

    Examples
    --------
    >>> found = mnc.explore.girg_beside_irg().result.found
    >>> found["GIRG"]["weighted_triangles"] > 10 * found["IRG"]["weighted_triangles"]
    True
    """
    refuse(graph)

    def compute(
        tau: float, gamma: float, mean_degree: int, form: Form, seed: int
    ) -> dict[str, Any]:
        h, xy, scale, ceiling = girg_nodes(NODES, tau, mean_degree, 2, gamma, form, generator(seed))
        flat, flat_scale = with_mean_degree(h, scale, mean_degree)
        pairs, coins = pairs_for(seed)
        u, v = pairs.T
        gaps = (np.abs(axis[u] - axis[v]) for axis in xy.T)
        r = np.maximum(*(np.minimum(gap, 1 - gap) for gap in gaps))
        edges = {
            "GIRG": pairs[coins < ceiling * np.minimum(1, h[u] * h[v] / (scale * r**2)) ** gamma],
            "IRG": pairs[coins < flat[u] * flat[v] / flat_scale],
        }
        found = {name: measure(NODES, joined) for name, joined in edges.items()}
        scales = {"GIRG": scale, "IRG": flat_scale * (h[0] / flat[0]) ** 2}
        return {
            "xy": xy,
            "weights": h,
            "edges": edges,
            "found": found,
            "scales": scales,
            "ceiling": ceiling,
        }

    def setup(figure: Figure) -> Update:
        drawings, colours = {}, {"GIRG": ORANGE, "IRG": BLUE}
        for name, left in zip(colours, (0.005, 0.36), strict=True):
            ax = figure.add_axes((left, 0.01, 0.34, 0.89), xlim=(0, 1), ylim=(0, 1), title=name)
            drawings[name] = GraphDrawing(ax)
        stubs = {
            name: d.ax.plot([], [], color=EDGE_GREY, zorder=1)[0] for name, d in drawings.items()
        }
        ax = figure.add_axes((0.775, 0.2, 0.22, 0.7), yscale="log", ylim=(0.1, 300))
        ax.set(xlim=(-0.6, 2.6), title="GIRG ÷ IRG")
        ax.set_xticks(range(3), ["triangles", "clustering", "W"], rotation=25)
        ax.axhline(1, **THEORY)
        plain_log_ticks(ax.yaxis)
        bars = ax.bar(range(3), 0, bottom=1, color=[GREY, GREY, GREEN])

        def update(result: Result) -> None:
            told = {"weight": result.weights}
            for name, edges in result.edges.items():
                told[f"degree in the {name}"] = np.bincount(edges.ravel(), minlength=NODES)
            for name, drawing in drawings.items():
                edges = result.edges[name]
                inside, ends = _unwrapped(result.xy, edges)
                drawing.show(result.xy, inside, color=colours[name], area=areas(edges))
                numbered(drawing, told, movable=False)
                stubs[name].set(data=segments(ends, np.arange(len(ends)).reshape(-1, 2)))
                stubs[name].set(
                    linewidth=drawing.edges.get_linewidth(), alpha=drawing.edges.get_alpha()
                )
            both = {
                name: [found[key] for key in STATISTICS] for name, found in result.found.items()
            }
            describe(bars, values=both, labels=["triangles", "clustering", "W"])
            for bar, statistic in zip(bars, STATISTICS, strict=True):
                ours, flat = (result.found[name][statistic] + 1e-9 for name in colours)
                bar.set_height(np.clip(ours / flat, 0.1, 300) - 1)

        return update

    return Explorer(
        "The same nodes, with and without geometry",
        controls={
            "tau": slider("exponent τ", 2.05, 3, 2.7, step=0.05),
            "gamma": choice("decay γ", GAMMAS, 2, ordered=True),
            "mean_degree": slider("mean degree", 2, 6, 4),
            "form": choice("form", FORMS),
        },
        compute=compute,
        setup=setup,
        readout=lambda result: {
            label: " against ".join(format(row[key], form) for row in result.found.values())
            for label, (key, form) in READOUT.items()
        },
        code=lambda r: listing(
            f"nodes = mnc.models.girg({NODES}, tau={r.tau:g}, mean_degree={r.mean_degree}, "
            f'dimension=2, gamma={"np." * math.isinf(r.gamma)}{r.gamma}, form="{r.form}", '
            f"seed={r.seed})",
            'h, xy = np.array(nodes.vs["weight"]), np.c_[nodes.vs["x"], nodes.vs["y"]]',
            pairs_code(r.seed),
            "r = np.minimum(abs(xy[u] - xy[v]), 1 - abs(xy[u] - xy[v])).max(axis=1)",
            f"S, S_irg = {r.scales['GIRG']:.10g}, {r.scales['IRG']:.10g}  # for this mean degree",
            f"chance = {r.ceiling:.10g} * np.minimum(1, h[u] * h[v] / (S * r**2)) ** "
            f"{'np.' * math.isinf(r.gamma)}{r.gamma}",
            f"girg = ig.Graph({NODES}, np.c_[u, v][coins < chance])",
            f"irg = ig.Graph({NODES}, np.c_[u, v][coins < h[u] * h[v] / S_irg])",
            "mnc.plot.graph(girg, positions=xy, size=girg.degree())",
            "found = pd.DataFrame(map(mnc.geometry.triangle_statistics, [girg, irg]))",
            {label: f'*found["{key}"]' for label, (key, _) in READOUT.items()},
        ),
        random=True,
        height=3.7,
    )


def _unwrapped(xy: np.ndarray, edges: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the edges that stay in the square, and the ends of two stubs for each that wraps."""
    shifts = np.round(xy[edges[:, 0]] - xy[edges[:, 1]])
    wraps = shifts.any(axis=1)
    u, v = edges[wraps].T
    ends = np.stack([xy[u], xy[v] + shifts[wraps], xy[v], xy[u] - shifts[wraps]], axis=1)
    return edges[~wraps], ends.reshape(-1, 2)
