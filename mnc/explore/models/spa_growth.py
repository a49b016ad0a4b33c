"""The explorer of spatial preferential attachment (section 4.6)."""

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure

from mnc.core.graphs import GraphLike
from mnc.correlations.edge_ends import Ends
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.names import numbered
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.models.spatial_attachment import spa_arrays
from mnc.plot.artists.graph import GraphDrawing, node_area
from mnc.plot.artists.tails import tail_points
from mnc.plot.style import BLUE, GREY, RED, THEORY, literal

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
        (spheres,) = left.plot(
            [], [], color=RED, linewidth=1.6, zorder=4, label="sphere of influence"
        )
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
            told = {"arrived as number": np.arange(len(k)) + 1, "in-degree": k}
            told["out-degree"] = np.bincount(result.arcs[:, 0], minlength=len(k))
            numbered(drawing, told, movable=False)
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
            "limit of the mean out-degree": limit,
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
        play="n",
        readout=readout,
        code=lambda r: listing(
            f"g = mnc.models.spa({r.n}, p={r.p:.2f}, a1={r.a1:.2f}, a2={r.a2:g}, seed={r.seed})",
            "mnc.plot.graph(g, size=g.indegree(), labels=False)",
            "mnc.plot.degree_tail(g.indegree())" * bool(len(r.arcs)),
            {
                "mean out-degree": "g.ecount() / g.vcount()",
                "r (in, in)": 'mnc.correlations.assortativity(g, modes=("in", "in"))',
                "r (out, out)": 'mnc.correlations.assortativity(g, modes=("out", "out"))',
            },
        ),
        random=True,
    )
