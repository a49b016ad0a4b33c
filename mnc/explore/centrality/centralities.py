"""Show any centrality measure on a graph, beside Katz and PageRank (sections 3.2 and 3.3)."""

import functools

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from mnc import centrality
from mnc.centrality.weighting import note_weights
from mnc.core.graphs import WEIGHT, GraphLike
from mnc.explore.centrality._rankings import measures, weight_control
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.scores import (
    NamedBars,
    graph_and_plot,
    highest,
    note_estimates,
    sampling_code,
    scores_of,
    show_scores,
)
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.plot.style import RED

LEADERS = 8


def _leader(scores: pd.Series) -> str:
    others = int((scores == scores.max()).sum()) - 1
    return f"{scores.idxmax()}, tied with {others:,} more" if others else str(scores.idxmax())


def _relative(scores: pd.Series) -> np.ndarray:
    return scores.to_numpy() / (scores.max() or 1)


def centralities(graph: "GraphLike | None" = None) -> Explorer:
    """Show any centrality measure on a graph, beside Katz and PageRank (sections 3.2 and 3.3).

    Parameters
    ----------
    graph
        Your own graph; the characters of Les Misérables by default. Distances are in hops.
        Your graph's weights count as strengths, until you untick their box.

    Examples
    --------
    >>> explorer = mnc.explore.centralities(ig.Graph.Star(5))
    >>> explorer.controls["measure"].value = "betweenness"
    >>> explorer.result.scores.tolist()
    [1.0, 0.0, 0.0, 0.0, 0.0]
    """
    subject = Subject(graph, "les-miserables", min_nodes=2)
    g, count = subject.graph, min(LEADERS, subject.graph.vcount())
    scores = functools.lru_cache(64)(functools.partial(scores_of, g))
    eigenvalue = functools.cache(functools.partial(centrality.leading_eigenvalue, g))

    def compute(measure: str, reach: float, damping: float, weighted: bool = False) -> dict:
        weight = WEIGHT if weighted else None
        alpha = reach / max(1, eigenvalue(weight=weight))
        found = {
            "katz": scores("katz", weight=weight, alpha=alpha),
            "pagerank": scores("pagerank", weight=weight, damping=damping),
        }
        note_estimates(g, measure)
        note_weights(dict.fromkeys([*found, measure]), weight)
        chosen = found[measure] if measure in found else scores(measure, weight=weight)
        return {**found, "scores": chosen, "alpha": alpha, "weight": weight}

    def setup(figure: Figure) -> Update:
        drawing, right = graph_and_plot(figure, subject, width=1.45, gap=0.3)
        bars = NamedBars(right, count, "#9CC3DE")
        (katz,) = right.plot([], [], "o", color=RED, label="Katz")
        (pagerank,) = right.plot([], [], "D", color="black", markersize=5, label="PageRank")
        right.fill([], [], color="#9CC3DE", label="your choice")
        right.set_xlabel("score, as a share of the highest")
        right.legend(
            loc="lower right", bbox_to_anchor=(1.03, 0.98), ncols=3, columnspacing=0.8,
            handlelength=1, handletextpad=0.4,
        )  # fmt: skip

        def update(result: Result) -> None:
            shares, top = _relative(result.scores), highest(result.scores, count)
            scored = {
                result.measure: result.scores,
                "katz": result.katz,
                "pagerank": result.pagerank,
            }
            told = {f"{measure} score": column for measure, column in scored.items()}
            told[f"rank by {result.measure}"] = result.scores.rank(ascending=False, method="min")
            show_scores(drawing, subject, shares, told, weighted=result.weight is not None)
            of_top = {label: column.iloc[top] for label, column in told.items()}
            bars.show(subject.names, top, shares[top], of_top)
            for marks in (katz, pagerank):
                subject.names.describe(marks, top, of_top)
            katz.set_data(_relative(result.katz)[top], np.arange(count) - 0.12)
            pagerank.set_data(_relative(result.pagerank)[top], np.arange(count) + 0.12)

        return update

    return Explorer(
        "Centrality measures",
        controls={
            "reach": slider("Katz's α, as a share of 1/λ", 0, 0.99, 0.5, step=0.01),
            "damping": slider("PageRank's damping", 0, 0.99, 0.85, step=0.01),
            "measure": choice("measure", measures(g), "katz"),
            **weight_control(g, on=graph is not None),
        },
        compute=compute,
        setup=setup,
        readout=lambda result: {
            "top node": _leader(result.scores),
            "its score": result.scores.max(),
            "leading eigenvalue λ": eigenvalue(weight=result.weight),
            "Katz's α": result.alpha,
        },
        code=lambda r: listing(
            subject.code,
            f"eigenvalue = mnc.centrality.leading_eigenvalue(g, weight={r.weight!r})",
            f"alpha = {r.reach:g} / max(1, eigenvalue)",
            f"table = mnc.centrality.table(\n"
            f"    g, {list(dict.fromkeys([r.measure, 'katz', 'pagerank']))}, "
            f"alpha=alpha, damping={r.damping:g}, weight={r.weight!r}{sampling_code(g)}\n)",
            f"scores = table[{r.measure!r}]",
            "mnc.plot.graph(g, size=scores)",
            {
                "top node": 'scores.idxmax(), "tied with:", (scores == scores.max()).sum() - 1',
                "its score": "scores.max()",
                "leading eigenvalue λ": "eigenvalue",
                "Katz's α": "alpha",
            },
            f"table.nlargest({count}, {r.measure!r})",
        ),
        slow=subject.large,
    )
