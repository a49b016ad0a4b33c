"""The explorer of the two clustering coefficients (section 1.11)."""

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure

from mnc import structure
from mnc.core.arrays import edge_array
from mnc.core.graphs import GraphLike
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.names import numbered
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.plot.artists.graph import GraphDrawing, node_area
from mnc.plot.style import BLUE, GREY, ORANGE, THEORY, literal
from mnc.structure import clustering_coefficients

FAMILY_SIZES = [2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 27, 35, 45, 64, 90, 125, 180, 250]


def clustering_gap(graph: "GraphLike | None" = None) -> Explorer:
    """Grow a bike wheel or a lollipop, and see the two clustering coefficients part (1.11).

    Parameters
    ----------
    graph
        Your own graph, whose two coefficients are marked for comparison.

    Examples
    --------
    >>> explorer = mnc.explore.clustering_gap()
    >>> explorer.controls["n"].value = 10
    >>> round(float(explorer.result.global_clustering), 2)
    0.25
    """
    own = None if graph is None else Subject(graph, "", simple=True)
    families = {"bike_wheel": structure.bike_wheel, "lollipop": structure.lollipop}
    graphs = {name: [build(n) for n in FAMILY_SIZES] for name, build in families.items()}
    curves = {name: np.array(list(map(clustering_coefficients, gs))) for name, gs in graphs.items()}

    def compute(family: str, n: int) -> dict[str, Any]:
        step = FAMILY_SIZES.index(n)
        c_global, c_local = curves[family][step]
        return {
            "graph": graphs[family][step],
            "global_clustering": c_global,
            "local_clustering": c_local,
        }

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        drawing = GraphDrawing(left)
        drawing.frame(np.array([[-1, -1], [1, 1]]))
        (local,) = right.plot([], [], color=ORANGE, label="average local")
        (overall,) = right.plot([], [], color=BLUE, label="global")
        cursor = right.axvline(2, **THEORY)
        if own is not None:
            for value, colour in zip(
                clustering_coefficients(own.graph), (BLUE, ORANGE), strict=True
            ):
                right.axhline(value, color=colour, linestyle=":")
            right.plot([], [], ":", color=GREY, label=literal(own.name))
        right.set(xscale="log", xlim=(1.9, 260), ylim=(0, 1.02), xlabel="n", ylabel="clustering")
        right.legend(loc="lower center", bbox_to_anchor=(0.5, 0.98), ncols=3, columnspacing=1)

        def update(result: Result) -> None:
            g = result.graph
            c = np.nan_to_num(g.transitivity_local_undirected())
            xy = _family_layout(result.family, result.n, g.vcount())
            drawing.show(
                xy,
                edge_array(g),
                color=colormaps["viridis"](0.9 * c),
                area=min(120, 6 + node_area(len(xy))),
            )
            local_values = {
                "degree": g.degree(),
                "local clustering": g.transitivity_local_undirected(),
            }
            numbered(drawing, local_values)
            left.set_title("Local clustering: 0 is dark, 1 is light")
            overall.set_data(FAMILY_SIZES, curves[result.family][:, 0])
            local.set_data(FAMILY_SIZES, curves[result.family][:, 1])
            cursor.set_xdata([result.n] * 2)

        return update

    def readout(result: Result) -> dict[str, Any]:
        wheel = result.family == "bike_wheel"
        return {
            "global clustering": result.global_clustering,
            "limit of the global clustering": 0 if wheel else 1,
            "average local clustering": result.local_clustering,
            "limit of the local clustering": 1 if wheel else 0,
        }

    return Explorer(
        "Two clustering coefficients",
        controls={
            "n": choice("n", FAMILY_SIZES, 8, ordered=True),
            "family": choice("family", {name.replace("_", " "): name for name in families}),
        },
        compute=compute,
        setup=setup,
        play="n",
        readout=readout,
        code=lambda r: listing(
            f"g = mnc.structure.{r.family}({r.n})",
            'mnc.plot.graph(g, color=g.transitivity_local_undirected(mode="zero"))',
            {
                "global clustering": "g.transitivity_undirected()",
                "average local clustering": "g.transitivity_avglocal_undirected()",
            },
        ),
    )


def _family_layout(family: str, n: int, nodes: int) -> np.ndarray:
    """Put the wheel's rim on a circle, and wind the lollipop's stick around its head."""
    if family == "bike_wheel":
        points = np.append([-0.2, 0.2], np.exp(2j * np.pi * (np.arange(n) + 0.25) / n))
    else:
        head, along = nodes - n, np.arange(1, n + 1) / n
        stick = (0.55 + 0.45 * along) * np.exp(2j * np.pi * along * np.sqrt(n) / 8)
        points = np.append(0.36 * np.exp(2j * np.pi * np.arange(1, head + 1) / head), stick)
    return np.c_[points.real, points.imag]
