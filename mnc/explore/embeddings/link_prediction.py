"""Hide ever more edges and try to predict them, with and without a leak (section 6.7)."""

import functools
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mnc import embeddings
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike
from mnc.core.notices import collect_notices
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.plot.artists.graph import GraphDrawing, node_area
from mnc.plot.style import BLUE, ORANGE, RED, THEORY

DIMS = [2, 4, 8, 16, 32]
PERCENTS = range(10, 91, 10)


def link_prediction(graph: "GraphLike | None" = None) -> Explorer:
    """Hide ever more edges and try to predict them, with and without a leak (section 6.7).

    Parameters
    ----------
    graph
        Your own graph; the college football games by default. Of a large graph, the part in the
        picture is used. Direction is ignored. HOPE uses the weights, and the AUC does not.

    Examples
    --------
    >>> explorer = mnc.explore.link_prediction(ig.Graph.Full(12) + ig.Graph.Full(12))
    >>> explorer.controls["dim"].value = 2
    >>> float(explorer.result.honest[0])
    1.0
    """
    subject = Subject(graph, "football", simple=True)
    g = subject.part
    dims = [dim for dim in DIMS if dim <= np.count_nonzero(g.degree()) / 2]
    if g.ecount() < 10 or not dims:
        raise InputError("This graph has too few edges to hide some. Bring one with at least 10.")

    # Every frame of one sample is computed together, so that both sliders are quick.
    @functools.lru_cache(maxsize=1)
    def experiment(seed: int) -> tuple[list[Any], np.ndarray]:
        frames, aucs = [], np.empty((2, len(dims), len(PERCENTS)))
        with collect_notices():  # Hiding edges isolates nodes, as the picture shows.
            whole = embeddings.hope(g, dim=dims[-1])
            for column, percent in enumerate(PERCENTS):
                seen = embeddings.hide_edges(g, share=percent / 100, seed=seed)
                honest = embeddings.hope(
                    seen, dim=min(dims[-1], g.vcount() - seen.degree().count(0))
                )
                for leak, x in enumerate([honest, whole]):
                    aucs[leak, :, column] = [
                        embeddings.predict_links(g, seen, x.iloc[:, :dim], seed=seed).auc
                        for dim in dims
                    ]
                frames.append(_split(subject, seen))
        return frames, aucs

    def compute(percent: int, dim: int, seed: int) -> dict[str, Any]:
        (frames, aucs), column = experiment(seed), PERCENTS.index(percent)
        honest, leaked = aucs[:, dims.index(dim)]
        return {"honest": honest, "leaked": leaked, "column": column, **frames[column]}

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        figure.subplots_adjust(left=0.01, wspace=0.15)
        drawing = GraphDrawing(left)
        drawing.frame(subject.xy)
        left.set_title(subject.weighted_caption)
        ways = {"hide, then embed": BLUE, "embed, then hide (a leak)": ORANGE}
        curves = [
            right.plot([], [], "o-", color=colour, label=way)[0] for way, colour in ways.items()
        ]
        right.axhline(0.5, **THEORY)
        marker = right.axvline(0, ymin=0.2, color=RED, linewidth=1.2)
        right.set(xlim=(5, 95), ylim=(0.3, 1.02), xlabel="edges hidden (red), %", ylabel="AUC")
        right.set_title("Finding the hidden edges with HOPE")
        right.legend(loc="lower left")

        def update(result: Result) -> None:
            area = 0.6 * node_area(g.vcount())
            drawing.show(subject.xy, result.seen, area=area, highlighted=result.hidden)
            subject.describe(
                drawing, {"edges hidden": np.bincount(result.hidden.ravel(), minlength=g.vcount())}
            )
            drawing.highlighted.set_linewidth(1.4 - result.percent / 100)
            for curve, values in zip(curves, (result.honest, result.leaked), strict=True):
                curve.set_data(PERCENTS, values)
            marker.set_xdata([result.percent] * 2)

        return update

    return Explorer(
        "Link prediction as edges are hidden",
        controls={
            "percent": slider("edges hidden, %", PERCENTS[0], PERCENTS[-1], 10, step=PERCENTS.step),
            "dim": choice("dimensions", dims, dims[min(2, len(dims) - 1)], ordered=True),
        },
        compute=compute,
        setup=setup,
        readout=lambda r: {
            "edges hidden": len(r.hidden),
            "honest AUC": r.honest[r.column],
            "AUC with the leak": r.leaked[r.column],
        },
        varies={"honest AUC": 0.02, "AUC with the leak": 0.02},
        code=lambda r: listing(
            subject.part_code,
            f"seen = mnc.embeddings.hide_edges(g, share={r.percent / 100}, seed={r.seed})",
            {"edges hidden": "g.ecount() - seen.ecount()"},
            'for label, known in [("honest AUC:", seen), ("AUC with the leak:", g)]:',
            f"    dim = min({dims[-1]}, np.count_nonzero(known.degree()))",
            "    x = mnc.embeddings.hope(known, dim=dim)",
            f"    x = x.iloc[:, :{r.dim}]  # the leading dimensions",
            f"    print(label, mnc.embeddings.predict_links(g, seen, x, seed={r.seed}).auc)",
        ),
        random=True,
    )


def _split(subject: Subject, seen: Any) -> dict[str, np.ndarray]:
    kept = np.array(seen.get_eids(subject.edges.tolist(), error=False)) >= 0
    return {"seen": subject.edges[kept], "hidden": subject.edges[~kept]}
