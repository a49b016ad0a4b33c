"""The explorer for the growth of a hypergraph (section 10.3)."""

import math
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from mnc import hypergraphs, models, robustness
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, graph_name
from mnc.core.hypergraph import Hypergraph
from mnc.core.notices import progress
from mnc.explore.hypergraphs._subject import COMPUTED, hypergraph_subject, small_part
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider, toggle
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.snippets import listing
from mnc.plot.artists.pointing import describe
from mnc.plot.style import BLUE, GREEN, GREY, RED, THEORY, literal

NESTING = [0.0, 0.25, 0.5, 0.7, 0.8, 0.85, 0.9, 0.95, 1.0]
HYPERGRAPHS, ORDERS = 12, 15


def simplicial_growth(graph: "Hypergraph | GraphLike | None" = None) -> Explorer:
    """Make hyperedges nest, and see how fast the largest component grows (section 10.3).

    Parameters
    ----------
    graph
        Your own hypergraph, with hyperedges of several sizes; the primary school by default. Past
        2,000 nodes or 13,000 hyperedges, a part is used, with a notice.

    Examples
    --------
    >>> explorer = mnc.explore.simplicial_growth(mnc.datasets.load("toy-hypergraph"))
    >>> explorer.result.curves["model"].index.tolist()
    [0, 1, 2, 3, 4, 5, 6, 7, 8]
    """
    h, source = small_part(*hypergraph_subject(graph, "contacts-primary"), *COMPUTED)
    if len(np.unique(h.sizes[h.sizes > 1])) < 2:
        raise InputError(
            "Hyperedges can nest only if they differ in size, which the edges of a graph do not. "
            "Pass a hypergraph with pairs and larger groups, as from mnc.read_hypergraph(path)."
        )
    # 400 for the primary school, as in Figure 10.7.
    most = min(len(h.sizes), math.ceil(1.65 * len(h.vs)))
    connected = bool(np.maximum(h.sizes - 1, 0).sum() >= 2 * len(h.vs))

    def grown(samples: list[Hypergraph]) -> pd.Series:
        runs = [
            robustness.growth(x, edges=most, runs=ORDERS, seed=s) for s, x in enumerate(samples)
        ]
        return sum(runs) / len(runs)

    def study(q: float) -> dict[str, Any]:
        drawn = [
            models.simplicial_chung_lu(h, q=q, connected=connected, seed=s)
            for s in range(HYPERGRAPHS)
        ]
        refilled = [models.chung_lu_hypergraph(x, seed=s) for s, x in enumerate(drawn)]
        return {
            "curves": {"model": grown(drawn), "refilled": grown(refilled)},
            "fes": hypergraphs.simpliciality(drawn[0])["fes"],
            "hub": round(np.mean([np.bincount(x.members).max() for x in drawn])),
        }

    studies = {q: study(q) for q in progress(NESTING, "hypergraphs")}
    data, data_fes = grown([h] * HYPERGRAPHS), hypergraphs.simpliciality(h)["fes"]
    fes = [studies[q]["fes"] for q in NESTING]

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2, sharey=True, width_ratios=[1.25, 1])
        figure.subplots_adjust(wspace=0.16)
        # Blue and green are q = 0 and q = 1 in Figure 10.7.
        left.plot(studies[0.0]["curves"]["model"], color=BLUE, label="model, q = 0")
        (model,) = left.plot([], [], color=GREEN, label="model, this q")
        left.plot(data, color=RED, linewidth=1.4, label="the data")
        (refilled,) = left.plot([], [], **THEORY, label="refilled (tick the box)")
        marker = left.axvline(0, color=GREY, linewidth=1, clip_on=False)
        left.set(xlim=(0, most), ylim=(0, 1.02), title=literal(graph_name(h.node_graph)))
        left.set(xlabel="hyperedges added", ylabel="share in the largest component")
        left.legend(loc="lower right")
        (across,) = right.plot([], [], "o-", color=GREEN, markersize=4, clip_on=False)
        (chosen,) = right.plot([], [], "o", color=GREEN, markersize=12, clip_on=False)
        (real,) = right.plot([], [], "D", color=RED, markersize=10, clip_on=False)
        right.set(xlim=(0, 1), xlabel="face edit simpliciality")

        def update(result: Result) -> None:
            model.set_data(data.index, result.curves["model"])
            refilled.set(data=(data.index, result.curves["refilled"]), visible=result.control)
            marker.set_xdata([result.edges] * 2)
            across.set_data(fes, [studies[q]["curves"]["model"][result.edges] for q in NESTING])
            chosen.set_data([result.fes], [result.curves["model"][result.edges]])
            real.set_data([data_fes], [data[result.edges]])
            for points, labels in [
                (across, [f"q = {q:g}" for q in NESTING]),
                (chosen, [f"q = {result.q:g}"]),
                (real, ["the data"]),
            ]:
                told = {
                    "simpliciality": points.get_xdata(),
                    "share in the largest component": points.get_ydata(),
                }
                describe(points, values=told, labels=labels)
            right.set_title(f"Every q, after {result.edges:,} hyperedges")

        return update

    return Explorer(
        "Growth against simpliciality",
        controls={
            "q": choice("chance of nesting, q", {f"{q:g}": q for q in NESTING}, 1.0, ordered=True),
            "edges": slider("hyperedges added", 0, most, math.ceil(most / 8)),
            "control": toggle("show the same degrees, refilled at random"),
        },
        compute=lambda q, edges, control: studies[q],
        setup=setup,
        play="edges",
        readout=lambda result: {
            "share in the largest component": result.curves["model"][result.edges],
            "share at q = 0": studies[0.0]["curves"]["model"][result.edges],
            "simpliciality": result.fes,
            "highest degree": f"{result.hub:,} (data: {np.bincount(h.members).max():,})",
        },
        code=lambda r: listing(
            source,
            "def draw(q):",
            f"    return [mnc.models.simplicial_chung_lu(h, q=q, connected={connected}, seed=s) "
            f"for s in range({HYPERGRAPHS})]",
            "def grow(samples):",
            f"    runs = [mnc.robustness.growth(x, edges={most}, runs={ORDERS}, seed=s) "
            "for s, x in enumerate(samples)]",
            "    return sum(runs) / len(runs)",
            f"drawn = draw({r.q:g})",
            'curves = pd.DataFrame({"model": grow(drawn), "q = 0": grow(draw(0))})',
            'curves["refilled"] = grow(mnc.models.chung_lu_hypergraph(x, seed=s) '
            "for s, x in enumerate(drawn))" * r.control,
            f'curves.plot().axvline({r.edges}, color="grey")',
            "hub = round(np.mean([x.degree().max() for x in drawn]))",
            {
                "share in the largest component": f'curves["model"][{r.edges}]',
                "share at q = 0": f'curves["q = 0"][{r.edges}]',
                "simpliciality": 'mnc.hypergraphs.simpliciality(drawn[0])["fes"]',
                "highest degree": 'hub, "data:", h.degree().max()',
            },
        ),
    )
