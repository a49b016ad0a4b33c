"""See hubs make loops and repeats, and what each remedy does to the degrees (section 2.7)."""

from typing import Any

import igraph as ig
import numpy as np
from matplotlib.figure import Figure

from mnc import models
from mnc.core.arrays import edge_array
from mnc.core.graphs import GraphLike
from mnc.core.notices import plural
from mnc.core.seeds import generator
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.names import Names
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject, edges_among
from mnc.plot.artists.graph import GraphDrawing
from mnc.plot.artists.pointing import describe
from mnc.plot.style import BLUE, THEORY

CIRCLE_NODES = 40
METHODS = {
    "pairing": "pairing",
    "erased": "erased",
    "switched": "switched",
    "Viger–Latapy": "viger_latapy",
}


def configuration(graph: "GraphLike | None" = None) -> Explorer:
    """See hubs make loops and repeats, and what each remedy does to the degrees (section 2.7).

    Parameters
    ----------
    graph
        Your own graph, or a part with 1,000 of its nodes, for the degrees. The picture shows
        the 40 largest nodes.

    Examples
    --------
    >>> explorer = mnc.explore.configuration()
    >>> explorer.controls["method"].value = "switched"
    >>> explorer.result.graph.is_simple()
    True
    """
    law = {"gamma": 2.3, "min_degree": 2, "max_degree": 24}
    wanted = models.power_law_weights(CIRCLE_NODES, **law).round()
    options = ", ".join(f"{name}={value}" for name, value in law.items())
    source = f"wanted = mnc.models.power_law_weights({CIRCLE_NODES}, {options}).round()"
    names = Names(ig.Graph(CIRCLE_NODES))
    if graph is not None:
        subject = Subject(graph, "", simple=True, limits=(1000, 5000))
        names = subject.names
        wanted, source = np.array(subject.graph.degree()), f"{subject.code}\nwanted = g.degree()"
    top = max(3, int(wanted.max()))
    drawn = np.sort(np.argsort(-wanted, kind="stable")[:CIRCLE_NODES])
    angles = 2 * np.pi * generator(0).permutation(len(drawn)) / len(drawn)
    xy = np.c_[np.cos(angles), np.sin(angles)]

    def compute(max_degree: int, method: Any, seed: int) -> dict[str, Any]:
        degrees = np.minimum(wanted, max_degree).astype(int)
        degrees[degrees.argmax()] -= degrees.sum() % 2
        g = models.configuration(degrees, method=method, seed=seed)
        return {
            "degrees": degrees,
            "graph": g,
            "loops": sum(g.is_loop()),
            "repeats": sum(g.is_multiple()),
        }

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        drawing = GraphDrawing(left)
        drawing.frame(xy, margin=0.08)
        left.set_title("Loops and repeated edges are red")
        right.plot([0, top], [0, top], **THEORY, label="nothing lost")
        (dots,) = right.plot([], [], "o", color=BLUE, alpha=0.7)
        right.set(xlabel="degree asked for", ylabel="degree obtained")
        right.locator_params(integer=True, min_n_ticks=1)

        def update(result: Result) -> None:
            g = result.graph
            edges, rows = edges_among(edge_array(g), drawn)
            bad = np.logical_or(g.is_loop(rows), g.is_multiple(rows))
            area = 15 + 200 * result.degrees[drawn] / top
            drawing.show(xy, edges[~bad], area=area, highlighted=edges[bad])
            degrees = np.array([result.degrees, g.degree()])
            told = dict(
                zip(["degree asked for", "degree obtained"], degrees[:, drawn], strict=True)
            )
            names.describe(drawing, drawn, told, prominence=None if graph is not None else False)
            points, spots, counts = np.unique(
                degrees, axis=1, return_inverse=True, return_counts=True
            )
            dots.set_data(*points)
            describe(
                dots,
                values={"degree asked for": points[0], "degree obtained": points[1]},
                labels=[plural(count, "node") for count in counts],
                members=[
                    names.index[drawn[spots.ravel()[drawn] == i]].tolist()
                    for i in range(len(counts))
                ],
            )

        return update

    def readout(result: Result) -> dict[str, Any]:
        d = result.degrees
        excess = (d * (d - 1)).sum() / max(1, d.sum())
        return {
            "loops": (result.loops, excess / 2) if result.method == "pairing" else result.loops,
            "repeats": result.repeats,
            "edges lost": d.sum() // 2 - result.graph.ecount(),
            "components": len(result.graph.connected_components()),
        }

    return Explorer(
        "The configuration model",
        controls={
            "max_degree": slider("largest degree", 2, top, top),
            "method": choice("method", METHODS),
        },
        compute=compute,
        setup=setup,
        readout=readout,
        code=lambda r: listing(
            source,
            f"degrees = np.minimum(wanted, {r.max_degree})",
            "degrees[degrees.argmax()] -= degrees.sum() % 2  # the sum must be even",
            f'model = mnc.models.configuration(degrees, method="{r.method}", seed={r.seed})',
            {
                "loops": "sum(model.is_loop())",
                "repeats": "sum(model.is_multiple())",
                "edges lost": "degrees.sum() // 2 - model.ecount()",
                "components": "len(model.connected_components())",
            },
        ),
        random=True,
    )
