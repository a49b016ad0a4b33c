"""Explorers for chapter 4: two models that make degree correlations."""

import functools
from typing import Any, NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from scipy import sparse

from mnc import models
from mnc.core.arrays import edge_array
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike
from mnc.correlations._ends import Ends
from mnc.explore._canvas import Update
from mnc.explore._controls import choice, slider
from mnc.explore._explorer import Explorer, Result
from mnc.explore._subject import Subject
from mnc.models._spa import spa_arrays
from mnc.models._xulvi_brunet_sokolov import correlate_edges
from mnc.plot._curves import tail_points
from mnc.plot._drawing import GraphDrawing, node_area
from mnc.plot._style import BLUE, GREY, ORANGE, RED, THEORY, literal

NODES, EDGES = 3000, 6000
# The shares of the edges that are kept: mean degrees 0.25 to 4 in the default graph.
KEPT = np.array([1, 2, 3, 4, 5, 6, 8, 11, 16]) / 16
STEPS_PER_EDGE = 6


class Family(NamedTuple):
    """A graph at each mean degree, and the share of the nodes in its largest component."""

    edges: list[np.ndarray]
    largest: list[float]


def _family(n: int, edges: list[np.ndarray]) -> Family:
    matrices = (sparse.csr_array((np.ones(len(e)), e.T), shape=(n, n)) for e in edges)
    labels = (sparse.csgraph.connected_components(matrix, directed=False)[1] for matrix in matrices)
    return Family(edges, [np.bincount(component).max() / n for component in labels])


def assortative_rewiring(graph: "GraphLike | None" = None) -> Explorer:
    """Rewire towards assortative or disassortative, and watch k_nn and the giant component (4.7).

    Parameters
    ----------
    graph
        Your own graph; a random graph with 3,000 nodes by default. A lower mean degree keeps a
        random part of its edges, and those are then rewired.

    Examples
    --------
    >>> explorer = mnc.explore.assortative_rewiring()
    >>> explorer.controls["q"].value = -0.7
    >>> round(explorer.result.r, 1)
    -0.5
    """
    if graph is None:
        g = models.erdos_renyi_process(NODES, edges=EDGES, seed=1)
        start = f"g = mnc.models.erdos_renyi_process({NODES}, edges={EDGES}, seed=1)"
    else:
        subject = Subject(graph, "", simple=True)
        g, start = subject.graph, subject.code
    n, edges = g.vcount(), edge_array(g)
    if len(edges) < 2:
        raise InputError("Rewiring exchanges the ends of two edges. Pass a graph with more edges.")
    counts = np.unique(np.ceil(KEPT * len(edges)).astype(int)).tolist()
    mean_degrees = 2 * np.array(counts) / n

    @functools.lru_cache(maxsize=2)
    def thinned(seed: int) -> Family:
        order = np.random.default_rng(seed).permutation(len(edges))
        return _family(n, [edges[np.sort(order[:count])] for count in counts])

    @functools.lru_cache(maxsize=2)
    def rewired(q: float, seed: int) -> Family:
        rewire = functools.partial(correlate_edges, q=abs(q), assortative=q >= 0, seed=seed)
        return _family(n, [rewire(e, steps=STEPS_PER_EDGE * len(e)) for e in thinned(seed).edges])

    def compute(q: float, kept: int, seed: int) -> dict[str, Any]:
        start, end, step = thinned(seed), rewired(round(q, 2), seed), counts.index(kept)
        before, after = Ends(n, start.edges[step]), Ends(n, end.edges[step])
        return {
            "knn_before": before.knn(),
            "knn": after.knn(),
            "neutral": after.neutral(),
            "r_before": before.r(),
            "r": after.r(),
            "largest_before": start.largest,
            "largest": end.largest,
            "step": step,
        }

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        curves, giants = (
            [ax.plot([], [], "o", color=colour, markersize=5)[0] for colour in (GREY, BLUE)]
            for ax in (left, right)
        )
        level, cursor = left.axhline(1, **THEORY), right.axvline(0, color=ORANGE, linewidth=1.5)
        top = g.maxdegree()
        if top > 30:
            left.set(xscale="log", yscale="log", xlim=(0.8, 1.3 * top), ylim=(0.8, 1.3 * top))
        else:
            left.set(xlim=(0, top + 1), ylim=(0, top + 1))
            left.xaxis.set_major_locator(MaxNLocator(integer=True))
        left.set(xlabel="degree ℓ", ylabel="neighbours' mean degree")
        left.legend([level], ["neutral"], loc="upper right")
        for line in giants:
            line.set_linestyle("-")
        right.set(xlim=(0, 1.03 * mean_degrees[-1]), ylim=(-0.02, 1.02), xlabel="mean degree")
        right.set_ylabel("share in the largest component")
        right.legend(giants, ["before", "rewired"], loc="lower right", bbox_to_anchor=(0.95, 0))

        def update(result: Result) -> None:
            for line, curve in zip(curves, (result.knn_before, result.knn), strict=True):
                line.set_data(curve.index, curve.to_numpy())
            giants[0].set_data(mean_degrees, result.largest_before)
            giants[1].set_data(mean_degrees, result.largest)
            level.set_ydata([result.neutral] * 2)
            cursor.set_xdata([mean_degrees[result.step]] * 2)

        return update

    labels = {f"{k:.3g}": count for k, count in zip(mean_degrees, counts, strict=True)}
    return Explorer(
        "Rewiring towards assortative or disassortative",
        controls={
            "q": slider("q (negative: disassortative)", -1, 1, 0.65, step=0.05),
            "kept": choice("mean degree", labels, counts[-1], ordered=True),
        },
        compute=compute,
        setup=setup,
        readout=lambda result: {
            "r before": result.r_before,
            "r after": result.r,
            "largest component before": result.largest_before[result.step],
            "after": result.largest[result.step],
        },
        code=lambda result: (
            f"{start}\n"
            f"kept = np.random.default_rng({result.seed}).permutation(g.ecount())[:{result.kept}]\n"
            "g = ig.Graph(g.vcount(), [g.es[e].tuple for e in sorted(kept)])\n"
            f"h = mnc.models.xulvi_brunet_sokolov(g, q={abs(result.q):.2f}, "
            f"assortative={round(result.q, 2) >= 0}, steps={STEPS_PER_EDGE * result.kept}, "
            f"seed={result.seed})\n"
            "mnc.plot.knn(h)\n"
            "h.assortativity_degree(), max(h.connected_components().sizes()) / h.vcount()"
        ),
        random=True,
        slow=graph is not None and subject.large,
    )


SPA_SIZES = [5, 7, 10, 14, 20, 30, 45, 70, 100, 150, 220, 330, 500, 750, 1000]
SPHERES = 3
DRAWN_ARCS = 1500


def spa_growth(graph: "GraphLike | None" = None) -> Explorer:
    """Grow a spatial preferential attachment graph, with its hubs' spheres of influence (4.6).

    Parameters
    ----------
    graph
        Your own graph, whose in-degrees (or degrees) are drawn for comparison.

    Examples
    --------
    >>> explorer = mnc.explore.spa_growth()
    >>> explorer.controls["n"].value = 100
    >>> len(explorer.result.in_degrees)
    100
    """
    own = None if graph is None else Subject(graph, "")

    def compute(n: int, p: float, a1: float, a2: float, seed: int) -> dict[str, Any]:
        points, arcs = spa_arrays(n, p=round(p, 2), a1=round(a1, 2), a2=a2, seed=seed)
        return {
            "points": points,
            "arcs": arcs,
            "in_degrees": np.bincount(arcs[:, 1], minlength=n),
            "gamma": 1 + 1 / (p * a1),
        }

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        drawing = GraphDrawing(left)
        left.set(xlim=(-0.01, 1.01), ylim=(-0.01, 1.01))
        left.plot([0, 1, 1, 0, 0], [0, 0, 1, 1, 0], color=GREY, linewidth=1)
        (spheres,) = left.plot([], [], color=RED, linewidth=1.6, zorder=4)
        # A sphere that crosses a border comes back on the far side.
        circle = np.append(np.exp(2j * np.pi * np.linspace(0, 1, 60)), np.nan)
        copies = np.add.outer([-1, 0, 1], [-1j, 0, 1j]).reshape(-1, 1, 1)
        if own is not None:
            tail = tail_points(own.graph.indegree())
            right.plot(*tail, "o", color=GREY, markersize=4, label=literal(own.name))
        (dots,) = right.plot([], [], "o", color=BLUE, markersize=4, label="SPA")
        (slope,) = right.plot([], [], **THEORY, label="predicted slope")
        right.set(xscale="log", yscale="log", xlim=(0.9, 1200), ylim=(7e-4, 1.3))
        right.set(xlabel="in-degree k", ylabel="share with in-degree ≥ k")
        right.legend(loc="lower left")

        def update(result: Result) -> None:
            xy, k = result.points, result.in_degrees
            inside = result.arcs[np.abs(np.diff(xy[result.arcs], axis=1)).max(axis=(1, 2)) < 0.5]
            drawing.show(
                xy,
                inside[-DRAWN_ARCS:],
                color=colormaps["viridis"](0.9 * np.log1p(np.arange(len(k))) / np.log(len(k))),
                area=min(30, node_area(len(k))) + 60 * k / max(1, k.max()),
            )
            hubs = np.argsort(-k, kind="stable")[:SPHERES]
            radii = np.sqrt(np.minimum(1, (result.a1 * k[hubs] + result.a2) / len(k)) / np.pi)
            outline = (copies + (xy[hubs] @ [1, 1j])[:, None] + np.outer(radii, circle)).ravel()
            spheres.set_data(outline.real, outline.imag)
            newest = f", newest {DRAWN_ARCS:,} arcs" * (len(inside) > DRAWN_ARCS)
            left.set_title(f"Old nodes are dark{newest}")
            values, shares = tail_points(k)
            dots.set_data(values, shares)
            # The law holds for the tail, so its line goes through a point well down the curve.
            slope.set_data([], [])
            if len(values):
                anchor, span = np.argmin(np.abs(shares - 0.1)), np.array([1.0, 1000.0])
                slope.set_data(span, shares[anchor] * (span / values[anchor]) ** (1 - result.gamma))

        return update

    def readout(result: Result) -> dict[str, Any]:
        limit = result.p * result.a2 / (1 - result.p * result.a1)
        return {
            "mean out-degree": len(result.arcs) / result.n,
            "its limit": limit,
            "predicted exponent γ": result.gamma,
            "r (in, in)": Ends(result.n, result.arcs, ("in", "in")).r(),
            "r (out, out)": Ends(result.n, result.arcs, ("out", "out")).r(),
        }

    return Explorer(
        "Spatial preferential attachment, with the spheres of the three largest hubs",
        controls={
            "n": choice("nodes so far", SPA_SIZES, 220, ordered=True),
            "p": slider("link probability p", 0.05, 0.95, 0.65, step=0.05),
            "a1": slider("volume per in-arc A₁", 0.1, 1.5, 1.0, step=0.05),
            "a2": slider("starting volume A₂", 0.5, 5, 2.0, step=0.5),
        },
        compute=compute,
        setup=setup,
        readout=readout,
        code=lambda result: (
            f"g = mnc.models.spa({result.n}, p={result.p:.2f}, a1={result.a1:.2f}, "
            f"a2={result.a2:g}, seed={result.seed})\n"
            "mnc.plot.graph(g, size=g.indegree(), labels=False)\n"
            "mnc.plot.degree_tail(g.indegree())\n"
            'mnc.correlations.assortativity(g, modes=("out", "out"))'
        ),
        random=True,
    )
