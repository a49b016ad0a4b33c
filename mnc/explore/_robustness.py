"""The explorer that takes a network apart (section 10.1)."""

import functools
import math
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy.sparse import csgraph

from mnc import robustness
from mnc.core.arrays import adjacency
from mnc.core.graphs import GraphLike, node_index
from mnc.core.notices import notice
from mnc.explore._canvas import Update
from mnc.explore._controls import choice, slider
from mnc.explore._explorer import Explorer, Result
from mnc.explore._subject import Subject
from mnc.plot._drawing import GraphDrawing, node_area
from mnc.plot._style import BLUE, GREEN, GREY, ORANGE, RED

# Nodes² × edges of a betweenness attack that takes a few seconds at worst.
BETWEENNESS_WORK = 6e9
# Past this many nodes and edges, a frame takes over 50 ms.
QUICK_SIZE = 100_000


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
    subject = Subject(graph, "grid-iberia", simple=True, min_nodes=2)
    g, names, n = subject.graph, node_index(subject.graph), subject.graph.vcount()
    links = adjacency(g)
    styles = {"random": ":", "degree": "--", "betweenness": "-"}
    if n * n * g.ecount() > BETWEENNESS_WORK:
        del styles["betweenness"]
        notice("The betweenness attack is left out, since it would take long on this graph.")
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
        # In a symmetric matrix the strong components are the components, and need no transpose.
        piece = csgraph.connected_components(links[kept][:, kept], connection="strong")[1]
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
            "largest (blue, orange, green)": "; ".join(f"{size:,}" for size in result.sizes[:3])
            or "none",
        },
        code=lambda result: (
            f"{subject.code}\n"
            f'order = mnc.robustness.removal_order(g, "{result.strategy}", '
            f"fraction={fraction}, seed={result.seed})\n"
            f"mnc.robustness.order_parameter(g, order).plot()\n"
            f"mnc.robustness.component_sizes(g, order[:{result.removed}])"
        ),
        random=True,
        slow=n + g.ecount() > QUICK_SIZE,
    )
