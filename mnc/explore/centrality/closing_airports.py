"""The explorer for the pandemic measure of section 3.7."""

import functools
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mnc import centrality
from mnc.centrality.weighting import WEIGHTED
from mnc.core.graphs import GraphLike, node_index, without_edges_at
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.scores import NamedBars, graph_and_plot, highest, note_tie, scores_of
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.plot.artists.graph import node_area
from mnc.plot.style import ORANGE

LIMITS = (2000, 50_000)
QUICK_NODES = 300
MOST_CLOSED = 10
BARS = 8
BOOK_ALPHA = 0.1


def closing_airports(graph: "GraphLike | None" = None) -> Explorer:
    """Close the most central airports, and see how much of a pandemic that prevents (3.7).

    Parameters
    ----------
    graph
        Your own graph, or a part with 2,000 of its nodes; the California airports by default.
        Weights serve only to choose the nodes to close.

    Examples
    --------
    >>> explorer = mnc.explore.closing_airports(ig.Graph.Star(5))
    >>> explorer.controls["count"].value = 1
    >>> explorer.result.closed, explorer.result.exposure
    ([0], 1.0)
    """
    subject = Subject(graph, "airports-california", min_nodes=3, limits=LIMITS)
    g, names = subject.graph, node_index(subject.graph)
    bound = 1 / max(1, centrality.leading_eigenvalue(g, weight=None))
    step = float(10 ** np.floor(np.log10(bound / 100)))
    highest_alpha = round(step * np.floor(0.99 * bound / step), 9)
    usual = functools.cache(functools.partial(scores_of, g))

    @functools.lru_cache(256)
    def study(alpha: float, closed: tuple[int, ...]) -> tuple[Any, Any]:
        rest = without_edges_at(g, closed)
        visits = centrality.katz(rest, alpha=alpha, weight=None)
        return visits, centrality.pandemic_delta(rest, alpha=alpha)

    def compute(count: int, alpha: float, order: str) -> dict[str, Any]:
        before, alone = study(alpha, ())
        scores = alone if order == "delta" else usual(order)
        closed = highest(scores, count).tolist()
        note_tie(np.sort(scores)[::-1], count, order)
        visits, delta = study(alpha, tuple(closed))
        return {
            "closed": closed,
            "visits": visits,
            "delta": delta,
            "exposure": float(visits.mean()),
            "prevented": 1 - visits.mean() / before.mean(),
            "added_up": alone.iloc[closed].sum(),
        }

    def setup(figure: Figure) -> Update:
        drawing, right = graph_and_plot(figure, subject, width=1.2, gap=0.3)
        (crosses,) = drawing.ax.plot([], [], "X", color="black", markersize=10, zorder=4)
        bars = NamedBars(right, BARS, ORANGE)
        right.set(xlabel="share of the remaining P(G) prevented", title="Which to close next?")

        def update(result: Result) -> None:
            shut = np.isin(subject.drawn, result.closed)
            visits = result.visits.to_numpy()[subject.drawn]
            area = min(node_area(len(visits)), 30) * np.sqrt(np.minimum(visits, 60))
            edges = subject.edges[~shut[subject.edges].any(axis=1)]
            drawing.show(subject.xy, edges, color=ORANGE, area=np.where(shut, 90, area))
            told = {
                "closed": np.where(shut, "yes", "no"),
                "Katz score": visits,
                "delta": result.delta,
            }
            subject.describe(drawing, told, prominence=visits + shut * visits.max(), directed=False)
            subject.mark(crosses, result.closed, {"closed": told["closed"]})
            top = [v for v in highest(result.delta, BARS + MOST_CLOSED) if v not in result.closed][
                :BARS
            ]
            gains = result.delta.to_numpy()[top]
            bars.show(subject.names, top, gains, {"delta": gains})

        return update

    orders = {
        f"{name} (weighted)" if g.is_weighted() and name in WEIGHTED else name: name
        for name in ["delta", "degree", "pagerank", "betweenness"]
    }
    first_alpha = min(BOOK_ALPHA, round(step * np.floor(0.9 * bound / step), 9))
    return Explorer(
        "Closing airports",
        controls={
            "count": slider("closed", 0, min(MOST_CLOSED, g.vcount()), min(3, g.vcount())),
            "alpha": slider("chance of crossing an edge, α", 0.0, highest_alpha, first_alpha, step),
            "order": choice("close those with the highest", orders),
        },
        compute=compute,
        setup=setup,
        readout=lambda result: {
            "closed nodes": ", ".join(map(str, names[result.closed])) or "none",
            "P(G)": result.exposure,
            "share prevented": result.prevented,
            "sum of their delta centralities": result.added_up,
        },
        code=lambda r: listing(
            subject.code,
            f"alpha, closed = {r.alpha:g}, {r.closed}  # the highest by {r.order}",
            "rest = g.copy()",
            "rest.delete_edges(rest.es.select(_incident=closed))" * bool(r.closed),
            "before, after = (mnc.centrality.pandemic(h, alpha=alpha) for h in (g, rest))",
            "alone = mnc.centrality.pandemic_delta(g, alpha=alpha).iloc[closed]",
            {
                "closed nodes": "*alone.index",
                "P(G)": "after",
                "share prevented": "1 - after / before",
                "sum of their delta centralities": "alone.sum()",
            },
            f"mnc.centrality.pandemic_delta(rest, alpha=alpha).nlargest({BARS})",
        ),
        slow=g.vcount() > QUICK_NODES,
    )
