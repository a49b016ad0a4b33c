"""The explorers of chapter 10."""

import functools
import math
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from mnc import datasets, hypergraphs, models, robustness
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, graph_name, node_index
from mnc.core.hypergraph import Hypergraph, as_hypergraph
from mnc.core.notices import notice, progress
from mnc.explore._canvas import Update
from mnc.explore._controls import choice, slider, toggle
from mnc.explore._explorer import Explorer, Result
from mnc.explore._subject import Subject
from mnc.plot._drawing import GraphDrawing, node_area
from mnc.plot._style import BLUE, GREEN, GREY, ORANGE, RED, THEORY, literal

# Nodes² × edges of a betweenness attack that takes a few seconds at worst.
BETWEENNESS_WORK = 6e9
NESTING = [0.0, 0.25, 0.5, 0.7, 0.8, 0.85, 0.9, 0.95, 1.0]
HYPERGRAPHS, ORDERS = 12, 15
MAX_INCIDENCES = 500_000


def attack(graph: "GraphLike | None" = None) -> Explorer:
    """Take a network apart by failures or attacks, with the order parameter beside it (10.1).

    Parameters
    ----------
    graph
        Your own graph; the Iberian grid by default. On a much larger or denser one, the
        betweenness attack is left out, with a notice.

    Examples
    --------
    >>> explorer = mnc.explore.attack(ig.Graph.Star(10))
    >>> explorer.controls["removed"].value = 1
    >>> explorer.result.sizes.tolist()
    [1, 1, 1, 1, 1, 1, 1, 1, 1]
    """
    subject = Subject(graph, "grid-iberia", simple=True, min_nodes=3)
    g, names, n = subject.graph, node_index(subject.graph), subject.graph.vcount()
    styles = {"random": ":", "degree": "--", "betweenness": "-"}
    if n * n * g.ecount() > BETWEENNESS_WORK:
        del styles["betweenness"]
        notice(
            "The betweenness attack is left out, since it would take long on this graph. "
            'For its start, call mnc.robustness.attack(g, "betweenness", fraction=0.01).'
        )
    # Go on until random failures, too, have done their work.
    alive = (robustness.attack(g, "random", runs=5, seed=0) > 0.06).mean()
    fraction = max(1, math.ceil(10 * alive)) / 10

    @functools.lru_cache(1)
    def attacks(seed: int) -> tuple[dict[str, np.ndarray], pd.DataFrame]:
        orders = {s: robustness.removal_order(g, s, fraction=fraction, seed=seed) for s in styles}
        curves = {s: robustness.order_parameter(g, order) for s, order in orders.items()}
        positions = {s: pd.Index(order, tupleize_cols=False) for s, order in orders.items()}
        return {s: names.get_indexer(order) for s, order in positions.items()}, pd.DataFrame(curves)

    def compute(strategy: str, removed: int, seed: int) -> dict[str, Any]:
        orders, curves = attacks(seed)
        kept = np.delete(np.arange(n), orders[strategy][:removed])
        piece = np.array(g.induced_subgraph(kept).connected_components().membership, np.int64)
        sizes = np.bincount(piece)
        by_size = np.argsort(-sizes, kind="stable")
        rank = np.full(n, -1)
        rank[kept] = np.argsort(by_size)[piece]
        return {"curves": curves, "rank": rank, "sizes": sizes[by_size]}

    most = len(attacks(1)[1]) - 1

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[1.45, 1])
        figure.subplots_adjust(left=0.01, wspace=0.2)
        drawing = GraphDrawing(left)
        drawing.frame(subject.xy, margin=0.03)
        left.set_title(subject.caption)
        size = math.sqrt(max(9, node_area(len(subject.drawn))))
        # Markers of one colour draw several times as fast as a scatter of many.
        pieces = [
            left.plot([], [], "o", color=colour, markersize=size, markeredgewidth=0, zorder=3)[0]
            for colour in (BLUE, ORANGE, GREEN, GREY)
        ]
        (crosses,) = left.plot([], [], "x", color="black", zorder=4)
        right.plot([0, 100 * fraction], [1, 1 - fraction], color=GREY, linewidth=1)
        lines = {s: right.plot([], [], styles[s], color="#444444", label=s)[0] for s in styles}
        (dot,) = right.plot([], [], "o", color=RED, markersize=10, clip_on=False, zorder=5)
        right.set(xlim=(0, 100 * fraction), ylim=(0, 1.02))
        right.set(xlabel="nodes removed (%)", ylabel="order parameter")
        right.legend(loc="upper right", handlelength=1.5, borderaxespad=0, labelspacing=0.2)

        def update(result: Result) -> None:
            rank = np.minimum(result.rank[subject.drawn], len(pieces) - 1)
            drawing.show(subject.xy, subject.edges[(rank[subject.edges] >= 0).all(axis=1)])
            drawing.nodes.set_visible(False)
            for k, markers in [*enumerate(pieces), (-1, crosses)]:
                markers.set_data(*subject.xy[rank == k].T)
            # A few crosses must stand out, and hundreds must not hide the map.
            boldness = min(1.0, 4 / math.sqrt(1 + (rank < 0).sum()))
            crosses.set(markersize=1 + 8 * boldness, markeredgewidth=0.3 + 1.7 * boldness)
            for strategy, line in lines.items():
                line.set_data(100 * result.curves.index / n, result.curves[strategy])
                line.set_alpha(1 if strategy == result.strategy else 0.35)
            dot.set_data([100 * result.removed / n], [result.sizes[:1].sum() / n])

        return update

    return Explorer(
        "Take the network apart",
        controls={
            "removed": slider("nodes removed", 0, most, math.ceil(most / 50)),
            "strategy": choice("strategy", list(styles), list(styles)[-1]),
        },
        compute=compute,
        setup=setup,
        readout=lambda result: {
            "removed (×)": f"{result.removed / n:.1%}",
            "order parameter": result.sizes[:1].sum() / n,
            "at most": 1 - result.removed / n,
            "components": len(result.sizes),
            "largest (blue, orange, green)": ", ".join(map(str, result.sizes[:3])) or "none",
        },
        code=lambda result: (
            f"{subject.code}\n"
            f'order = mnc.robustness.removal_order(g, "{result.strategy}", '
            f"fraction={fraction}, seed={result.seed})\n"
            f"mnc.robustness.order_parameter(g, order).plot()\n"
            f"mnc.robustness.component_sizes(g, order[:{result.removed}])"
        ),
        random=True,
    )


def simplicial_growth(graph: "Hypergraph | GraphLike | None" = None) -> Explorer:
    """Make hyperedges nest, and see how fast the largest component grows (section 10.3).

    Parameters
    ----------
    graph
        Your own hypergraph, with hyperedges of several sizes; the primary school by default.

    Examples
    --------
    >>> explorer = mnc.explore.simplicial_growth(mnc.datasets.load("toy-hypergraph"))
    >>> explorer.result.curves["model"].index.tolist()
    [0, 1, 2, 3, 4, 5, 6, 7, 8]
    """
    source = "h = graph  # the hypergraph that you passed to the explorer"
    if graph is None:
        graph = datasets.load("contacts-primary", stand_in=True)
        source = f'h = mnc.datasets.load("contacts-primary"{", stand_in=True" * graph["stand_in"]})'
    h = as_hypergraph(graph)
    if len(np.unique(h.sizes[h.sizes > 1])) < 2:
        raise InputError(
            "Hyperedges can nest only if they differ in size, which the edges of a graph do not. "
            "Pass a hypergraph with pairs and larger groups, as from mnc.read_hypergraph(path)."
        )
    if len(h.members) > MAX_INCIDENCES:
        raise InputError(
            f"This explorer takes hyperedges whose sizes add up to {MAX_INCIDENCES:,} at most. "
            "Pass a part with h.select(...), or call mnc.robustness.growth(h) once."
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
        figure.subplots_adjust(wspace=0.1)
        left.plot(studies[0.0]["curves"]["model"], color=GREY, label="model, q = 0")
        left.plot(data, color=GREEN, linewidth=1.4, label="the data")
        (model,) = left.plot([], [], color=BLUE, label="model, this q")
        (refilled,) = left.plot([], [], **THEORY, label="refilled (tick the box)")
        marker = left.axvline(0, color=RED, linewidth=1)
        left.set(xlim=(0, most), ylim=(0, 1.02), title=literal(graph_name(h.node_graph)))
        left.set(xlabel="hyperedges added", ylabel="share in the largest component")
        left.legend(loc="lower right")
        (across,) = right.plot([], [], "o-", color=BLUE, markersize=4)
        (chosen,) = right.plot([], [], "o", color=BLUE, markersize=12)
        (real,) = right.plot([], [], "D", color=GREEN, markersize=10, clip_on=False)
        right.set(xlim=(0, 1), xlabel="face edit simpliciality")

        def update(result: Result) -> None:
            model.set_data(data.index, result.curves["model"])
            refilled.set(data=(data.index, result.curves["refilled"]), visible=result.control)
            marker.set_xdata([result.edges] * 2)
            across.set_data(fes, [studies[q]["curves"]["model"][result.edges] for q in NESTING])
            chosen.set_data([result.fes], [result.curves["model"][result.edges]])
            real.set_data([data_fes], [data[result.edges]])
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
        readout=lambda result: {
            "share in the largest component": result.curves["model"][result.edges],
            "at q = 0": studies[0.0]["curves"]["model"][result.edges],
            "simpliciality": result.fes,
            "highest degree": f"{result.hub:,} (data: {np.bincount(h.members).max():,})",
        },
        code=lambda result: (
            f"{source}\n"
            f"drawn = [mnc.models.simplicial_chung_lu(h, q={result.q:g}, connected={connected}, "
            f"seed=s) for s in range({HYPERGRAPHS})]\n"
            f"runs = [mnc.robustness.growth(x, edges={most}, runs={ORDERS}, seed=s) "
            f"for s, x in enumerate(drawn)]\n"
            f"(sum(runs) / len(runs)).plot()\n"
            f"mnc.hypergraphs.simpliciality(drawn[0])"
        ),
    )
