"""The explorer for the pandemic measure of section 3.7."""

import functools
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mnc import centrality
from mnc.core.graphs import GraphLike, node_index, without_edges_at
from mnc.explore._canvas import Update
from mnc.explore._controls import choice, slider
from mnc.explore._explorer import Explorer, Result
from mnc.explore._scores import NamedBars, graph_and_plot, highest, scores_of
from mnc.explore._subject import Subject
from mnc.plot._drawing import node_area
from mnc.plot._style import ORANGE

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
    bound = 1 / max(1, centrality.leading_eigenvalue(g))
    step = float(10 ** np.floor(np.log10(bound / 100)))
    highest_alpha = round(step * np.floor(0.99 * bound / step), 9)
    weight = "weight" if g.is_weighted() else None
    usual = functools.cache(lambda measure: scores_of(g, measure, weight=weight))

    @functools.lru_cache(256)
    def study(alpha: float, closed: tuple[int, ...]) -> tuple[Any, Any]:
        rest = without_edges_at(g, closed)
        return centrality.katz(rest, alpha=alpha), centrality.pandemic_delta(rest, alpha=alpha)

    def compute(count: int, alpha: float, order: str) -> dict[str, Any]:
        before, alone = study(alpha, ())
        closed = highest(alone if order == "delta" else usual(order), count).tolist()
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
            drawing.show(subject.xy, edges, color=ORANGE, area=area)
            crosses.set_data(*subject.xy[shut].T)
            top = [v for v in highest(result.delta, BARS + MOST_CLOSED) if v not in result.closed]
            bars.show(names[top[:BARS]], result.delta.iloc[top[:BARS]].tolist())

        return update

    orders = ["delta", "degree", "pagerank", "betweenness"]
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
            "closed": ", ".join(map(str, names[result.closed])) or "none",
            "P(G)": result.exposure,
            "share prevented": result.prevented,
            "sum of their delta centralities": result.added_up,
        },
        code=lambda result: (
            f"{subject.code}\n"
            f"rest = g.copy()\n"
            f"rest.delete_edges(rest.es.select(_incident={result.closed}))\n"
            f"print(mnc.centrality.pandemic(rest, alpha={result.alpha:g}))\n"
            f"mnc.centrality.pandemic_delta(rest, alpha={result.alpha:g}).nlargest({BARS})"
        ),
        slow=g.vcount() > QUICK_NODES,
    )
