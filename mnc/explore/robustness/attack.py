"""The explorer that takes a network apart (section 10.1)."""

import functools
import math
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from scipy.sparse import csgraph

from mnc import robustness
from mnc.core.arrays import adjacency
from mnc.core.graphs import GraphLike, node_index
from mnc.core.notices import notice
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.plot.artists.graph import GraphDrawing, node_area
from mnc.plot.style import BLUE, GREEN, GREY, ORANGE, RED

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
        order = orders[strategy][:removed]
        kept = np.delete(np.arange(n), order)
        # In a symmetric matrix the strong components are the components, and need no transpose.
        piece = csgraph.connected_components(links[kept][:, kept], connection="strong")[1]
        sizes = np.bincount(piece)
        by_size = np.argsort(-sizes, kind="stable")
        rank = np.full(n, -1)
        rank[kept] = np.argsort(by_size)[piece]
        return {
            "order": order,
            "gone": names[order].tolist(),
            "curves": curves,
            "rank": rank,
            "sizes": sizes[by_size],
        }

    most = len(attacks(1)[1]) - 1

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[1.45, 1])
        figure.subplots_adjust(left=0.01, wspace=0.2)
        drawing = GraphDrawing(left)
        drawing.frame(subject.xy, margin=0.03)
        left.set_title(subject.caption)
        area, degrees = max(12, node_area(len(subject.drawn))), np.array(g.degree())
        palette = to_rgba_array([BLUE, ORANGE, GREEN, GREY, "white"])
        (crosses,) = left.plot([], [], "x", color="black", zorder=4)
        (ceiling,) = right.plot([0, 100 * fraction], [1, 1 - fraction], color=GREY, linewidth=1)
        lines = {s: right.plot([], [], styles[s], color="#444444", label=s)[0] for s in styles}
        (dot,) = right.plot([], [], "o", color=RED, markersize=10, clip_on=False, zorder=5)
        right.set(xlim=(0, 100 * fraction), ylim=(0, 1.02))
        right.set(xlabel="nodes removed (%)", ylabel="order parameter")
        right.legend(loc="upper right", handlelength=1.5, borderaxespad=0, labelspacing=0.2)
        dot.set_label("now")
        ceiling.set_label("highest possible")

        def update(result: Result) -> None:
            rank = np.minimum(result.rank[subject.drawn], 3)
            edges = subject.edges[(rank[subject.edges] >= 0).all(axis=1)]
            # A few crosses must stand out, and hundreds must not hide the map.
            boldness = min(1.0, 4 / math.sqrt(1 + (rank < 0).sum()))
            areas = np.where(
                rank < 0, (1 + 11 * boldness) ** 2, area
            )  # Names keep clear of a cross.
            drawing.show(subject.xy, edges, color=palette[rank], area=areas)
            turn = np.zeros(n, dtype=int)
            turn[result.order] = np.arange(result.removed) + 1
            told = {"nodes in its component": np.append(result.sizes, 0)[result.rank]}
            told["removed"] = np.array(
                [f"as number {k}" if k else "no" for k in turn[subject.drawn]]
            )
            first_removed = np.where(turn > 0, degrees.max() + n - turn + 1, degrees)
            subject.describe(drawing, told, prominence=first_removed)
            subject.mark(crosses, result.order, told)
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
        play="removed",
        readout=lambda result: {
            "nodes removed (×)": f"{result.removed / n:.1%}",
            "first removed": ", ".join(map(str, result.gone[:3])) or "none",
            "order parameter": result.sizes[:1].sum() / n,
            "highest possible order parameter": 1 - result.removed / n,
            "components": len(result.sizes),
            "largest components (blue, orange, green)": "; ".join(
                f"{size:,}" for size in result.sizes[:3]
            )
            or "none",
        },
        code=lambda r: listing(
            subject.code,
            f'order = mnc.robustness.removal_order(g, "{r.strategy}", fraction={fraction}, '
            f"seed={r.seed})",
            "mnc.robustness.order_parameter(g, order).plot()",
            f"sizes = list(mnc.robustness.component_sizes(g, order[:{r.removed}]))",
            {
                "nodes removed (×)": f"{r.removed} / g.vcount()",
                "first removed": f"*order[:{min(3, r.removed)}]",
                "order parameter": "max(sizes, default=0) / g.vcount()",
                "components": "len(sizes)",
                "largest components (blue, orange, green)": "*sizes[:3]",
            },
        ),
        random=True,
        slow=n + g.ecount() > QUICK_SIZE,
    )
