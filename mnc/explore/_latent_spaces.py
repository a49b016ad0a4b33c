"""Explorers that draw the paper's models: the hyperbolic disc, and a GIRG beside an IRG."""

import functools
import math
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike
from mnc.core.seeds import generator
from mnc.explore._canvas import Update
from mnc.explore._controls import choice, slider
from mnc.explore._explorer import Explorer, Result
from mnc.geometry._statistics import STATISTICS, measure
from mnc.models._girg import Form, girg_nodes
from mnc.models._hyperbolic import edge_chances, hyperbolic_nodes
from mnc.models._irg import with_mean_degree
from mnc.plot._curves import tail_points
from mnc.plot._drawing import GraphDrawing
from mnc.plot._style import BLUE, GREEN, GREY, ORANGE, THEORY, plain_log_ticks

NODES = 300
GAMMAS = {"1.1": 1.1, "1.25": 1.25, "1.5": 1.5, "2": 2, "3": 3, "5": 5, "∞": math.inf}
FORMS = {"standard": "standard", "equation (2)": "paper"}
READOUT = {
    "GIRG against IRG, edges": "{edges:,}",
    "triangles": "{triangles:,}",
    "clustering": "{clustering:.2f}",
    "W": "{weighted_triangles:.2f}",
}


@functools.lru_cache(maxsize=2)
def _pairs(seed: int) -> tuple[np.ndarray, np.ndarray]:
    """List all pairs, each with a coin that it keeps while the sliders move."""
    pairs = np.transpose(np.triu_indices(NODES, 1))
    return pairs, np.random.default_rng([seed, 1]).random(len(pairs))


def _refuse(graph: "GraphLike | None") -> None:
    if graph is not None:
        raise InputError(
            "This explorer draws a model whose positions are known, and takes no graph. "
            "Try yours in mnc.explore.triangle_growth(graph)."
        )


def _areas(edges: np.ndarray) -> np.ndarray:
    return 5 + 1.6 * np.bincount(edges.ravel(), minlength=NODES)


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
    _refuse(graph)

    def compute(tau: float, temperature: float, mean_degree: int, seed: int) -> dict[str, Any]:
        r, angles, disc = hyperbolic_nodes(NODES, tau, mean_degree, temperature, generator(seed))
        pairs, coins = _pairs(seed)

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
            drawing.show(result.xy, edges[~far], area=_areas(edges), highlighted=edges[far])
            values, shares = tail_points(np.bincount(edges.ravel(), minlength=NODES))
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
            "R": result.disc,
            "clustering": result.found["clustering"],
            "W": result.found["weighted_triangles"],
            "W without geometry": result.found["baseline"],
        },
        code=lambda result: (
            "# The same points. Above temperature 0, the coins for the edges are tossed afresh.\n"
            f"g = mnc.models.hyperbolic({NODES}, tau={result.tau:g}, "
            f"mean_degree={result.mean_degree}, temperature={result.temperature:g}, "
            f"seed={result.seed})\n"
            "mnc.plot.graph(g, size=g.degree())\n"
            "mnc.geometry.triangle_statistics(g)"
        ),
        random=True,
        height=4.6,
    )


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
    _refuse(graph)

    def compute(
        tau: float, gamma: float, mean_degree: int, form: Form, seed: int
    ) -> dict[str, Any]:
        h, xy, scale, ceiling = girg_nodes(NODES, tau, mean_degree, 2, gamma, form, generator(seed))
        flat, flat_scale = with_mean_degree(h, scale, mean_degree)
        pairs, coins = _pairs(seed)
        u, v = pairs.T
        gaps = (np.abs(axis[u] - axis[v]) for axis in xy.T)
        r = np.maximum(*(np.minimum(gap, 1 - gap) for gap in gaps))
        edges = {
            "GIRG": pairs[coins < ceiling * np.minimum(1, h[u] * h[v] / (scale * r**2)) ** gamma],
            "IRG": pairs[coins < flat[u] * flat[v] / flat_scale],
        }
        found = {name: measure(NODES, joined) for name, joined in edges.items()}
        return {"xy": xy, "edges": edges, "found": found}

    def setup(figure: Figure) -> Update:
        drawings, colours = {}, {"GIRG": ORANGE, "IRG": BLUE}
        for name, left in zip(colours, (0.005, 0.36), strict=True):
            ax = figure.add_axes((left, 0.01, 0.34, 0.89), xlim=(0, 1), ylim=(0, 1), title=name)
            drawings[name] = GraphDrawing(ax)
        ax = figure.add_axes((0.775, 0.2, 0.22, 0.7), yscale="log", ylim=(0.1, 300))
        ax.set(xlim=(-0.6, 2.6), title="GIRG ÷ IRG")
        ax.set_xticks(range(3), ["triangles", "clustering", "W"], rotation=25)
        ax.axhline(1, **THEORY)
        plain_log_ticks(ax.yaxis)
        bars = ax.bar(range(3), 0, bottom=1, color=[GREY, GREY, GREEN])

        def update(result: Result) -> None:
            for name, drawing in drawings.items():
                xy, edges = _unwrapped(result.xy, result.edges[name])
                drawing.show(xy, edges, color=colours[name], area=_areas(result.edges[name]))
                drawing.nodes.set_offsets(result.xy)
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
            label: " against ".join(map(text.format_map, result.found.values()))
            for label, text in READOUT.items()
        },
        code=lambda result: (
            "# The same weights and positions, with the coins for the edges tossed afresh.\n"
            f'shared = {{"tau": {result.tau:g}, "mean_degree": {result.mean_degree}, '
            f'"seed": {result.seed}}}\n'
            f"girg = mnc.models.girg({NODES}, dimension=2, "
            f'gamma={"np." * math.isinf(result.gamma)}{result.gamma}, form="{result.form}", '
            "**shared)\n"
            f"irg = mnc.models.irg({NODES}, **shared)\n"
            "mnc.plot.graph(girg, size=girg.degree())\n"
            "pd.DataFrame(map(mnc.geometry.triangle_statistics, [girg, irg]))"
        ),
        random=True,
        height=3.7,
    )


def _unwrapped(xy: np.ndarray, edges: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Draw an edge that wraps round the torus as two stubs, towards copies of its ends."""
    shifts = np.round(xy[edges[:, 0]] - xy[edges[:, 1]])
    wraps = shifts.any(axis=1)
    u, v = edges[wraps].T
    copies = np.r_[xy[v] + shifts[wraps], xy[u] - shifts[wraps]]
    stubs = np.c_[np.r_[u, v], len(xy) + np.arange(len(copies))]
    return np.r_[xy, copies], np.r_[edges[~wraps], stubs]
