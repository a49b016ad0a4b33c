"""Explorers for chapter 3: one centrality measure on a graph, and two against each other."""

import functools
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.text import Annotation, Text

from mnc import centrality
from mnc.core.graphs import GraphLike, node_index
from mnc.explore._canvas import Update
from mnc.explore._controls import choice, slider, toggle
from mnc.explore._explorer import Explorer, Result
from mnc.explore._scores import (
    NamedBars,
    graph_and_plot,
    highest,
    note_estimates,
    sampling_code,
    scores_of,
    short,
    show_scores,
)
from mnc.explore._subject import Subject
from mnc.plot._drawing import node_area
from mnc.plot._style import BACKING, BLUE, GREEN, GREY, ORANGE, RED, THEORY

LEADERS = 8
# How many of the best-connected nodes are offered to follow.
FOLLOWED = 30
NOBODY = -1
# The book's names for pandas' ways of ranking ties.
TIES = {
    "fractional": "average",
    "standard competition": "min",
    "modified competition": "max",
    "dense": "dense",
    "ordinal": "first",
}


def _measures(g: ig.Graph) -> list[str]:
    """Leave out the measures that would repeat another on this graph."""
    twins = [] if g.is_directed() else ["in_degree", "out_degree", "hub", "authority"]
    twins += [] if g.is_weighted() else ["weighted_coreness"]
    return [measure for measure in centrality.MEASURES if measure not in twins]


def _weight_control(g: ig.Graph) -> dict[str, Any]:
    return {"weighted": toggle("weights as strengths")} if g.is_weighted() else {}


def _relative(scores: pd.Series) -> np.ndarray:
    return scores.to_numpy() / (scores.max() or 1)


def _thinned(ranks: np.ndarray) -> np.ndarray:
    """Keep one of the dots that would fall on the same spot of logarithmic axes."""
    spots = np.round(40 * np.log(ranks)) @ [10_000, 1]
    return ranks[np.unique(spots, return_index=True)[1]]


def _name_a_surprise(label: Annotation, name: str, ranks: np.ndarray, *, above: bool) -> None:
    """Put a name on the side of its dot that faces away from the diagonal, where no dot is."""
    ax: Any = label.axes
    label.xy = tuple(ranks)
    label.set(text=name, visible=bool(name))
    across = (ax.transData + ax.transAxes.inverted()).transform(ranks)[0]
    width = Text.get_window_extent(label).width / ax.bbox.width  # Without its pointer.
    level = across - width - 0.07 if above else across + 0.07
    fitted = np.clip(level, 0.02, 1.03 - width)
    rise = 0 if fitted == level else 20 if above else -20
    label.set_position((fitted, rise))


def centralities(graph: "GraphLike | None" = None) -> Explorer:
    """Show any centrality measure on a graph, beside Katz and PageRank (sections 3.2 and 3.3).

    Parameters
    ----------
    graph
        Your own graph; the characters of Les Misérables by default. Distances are in hops.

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
        weight = "weight" if weighted else None
        alpha = reach / max(1, eigenvalue(weight=weight))
        found = {
            "katz": scores("katz", weight=weight, alpha=alpha),
            "pagerank": scores("pagerank", weight=weight, damping=damping),
        }
        note_estimates(g, measure)
        chosen = found[measure] if measure in found else scores(measure, weight=weight)
        return {**found, "scores": chosen, "alpha": alpha, "weight": weight}

    def setup(figure: Figure) -> Update:
        drawing, right = graph_and_plot(figure, subject, width=1.45, gap=0.3)
        drawing.annotate(subject.xy, *subject.names_and_arcs)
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
            show_scores(drawing, subject, shares)
            bars.show(result.scores.index[top], shares[top].tolist())
            katz.set_data(_relative(result.katz)[top], np.arange(count) - 0.12)
            pagerank.set_data(_relative(result.pagerank)[top], np.arange(count) + 0.12)

        return update

    return Explorer(
        "Centrality measures",
        controls={
            "reach": slider("Katz's α, as a share of 1/λ", 0, 0.99, 0.5, step=0.01),
            "damping": slider("PageRank's damping", 0, 0.99, 0.85, step=0.01),
            "measure": choice("measure", _measures(g), "katz"),
            **_weight_control(g),
        },
        compute=compute,
        setup=setup,
        readout=lambda result: {
            "first": str(result.scores.idxmax()),
            "its score": result.scores.max(),
            "λ": eigenvalue(weight=result.weight),
            "α": result.alpha,
        },
        code=lambda result: (
            f"{subject.code}\n"
            f"scores = mnc.centrality.table(\n"
            f"    g, {list(dict.fromkeys([result.measure, 'katz', 'pagerank']))}, "
            f"alpha={result.alpha:.6g}, damping={result.damping:g}, "
            f"weight={result.weight!r}{sampling_code(g)}\n)\n"
            f"mnc.plot.graph(g, size=scores[{result.measure!r}])\n"
            f"scores.nlargest({count}, {result.measure!r})"
        ),
        slow=subject.large,
    )


def two_rankings(graph: "GraphLike | None" = None) -> Explorer:
    """Set two centrality measures against each other, and find where they disagree (3.4).

    Parameters
    ----------
    graph
        Your own graph; the characters of Les Misérables by default. Distances are in hops.

    Examples
    --------
    >>> explorer = mnc.explore.two_rankings(ig.Graph.Star(5))
    >>> round(explorer.result.correlations["kendall"], 9)
    1.0
    """
    subject = Subject(graph, "les-miserables", min_nodes=3)
    g, n = subject.graph, subject.graph.vcount()
    scores = functools.cache(functools.partial(scores_of, g))
    node_names = node_index(g)
    offered = sorted(
        (short(node_names[v]), int(v)) for v in highest(pd.Series(g.degree()), FOLLOWED)
    )

    @functools.cache
    def compare(first: str, second: str, weight: str | None) -> dict[str, Any]:
        both = pd.DataFrame({"x": scores(first, weight=weight), "y": scores(second, weight=weight)})
        methods = ["pearson", "spearman", "kendall"]
        return {"both": both, "correlations": {m: float(both.corr(m).iloc[0, 1]) for m in methods}}

    def compute(
        top: int, first: str, second: str, ties: str, follow: int, weighted: bool = False
    ) -> dict:
        weight = "weight" if weighted else None
        note_estimates(g, first, second)
        found = compare(first, second, weight)
        ranks = found["both"].rank(ascending=False, method=ties).to_numpy()
        # 0: in neither top list; 1: in the first alone; 2: in the second alone; 3: in both.
        return {**found, "ranks": ranks, "kinds": (ranks <= top) @ [1, 2], "weight": weight}

    def setup(figure: Figure) -> Update:
        drawing, right = graph_and_plot(figure, subject, width=1.25, gap=0.17)
        drawing.annotate(subject.xy, *subject.names_and_arcs)
        palette = to_rgba_array([GREY, BLUE, ORANGE, GREEN])
        right.plot([1, n], [1, n], **{**THEORY, "linewidth": 1})
        labels = [None, "first only", "second only", "both"]
        dots = [
            right.plot([], [], "o", color=colour, markersize=6, label=label)[0]
            for colour, label in zip(palette, labels, strict=True)
        ]
        (corner,) = right.plot([], [], color="#555555", linewidth=0.8)
        pointer = {"arrowstyle": "-", "shrinkA": 0, "shrinkB": 3}
        beside: Any = ("axes fraction", "offset points")
        names = [
            right.annotate(
                "", (1, 1), (0, 0), textcoords=beside, va="center", bbox=BACKING, arrowprops=pointer
            )
            for _ in range(2)
        ]
        on_graph, on_plot = (
            ax.plot([], [], "o", color=RED, fillstyle="none", markersize=16, mew=2, zorder=5)[0]
            for ax in (drawing.ax, right)
        )
        # A change of a true axis label would redraw the whole figure.
        place: dict[str, Any] = {"transform": right.transAxes, "ha": "center", "va": "center"}
        across = right.text(0.5, -0.14, "", **place)
        upward = right.text(-0.13, 0.5, "", rotation=90, **place)
        far, near = 1.2 * n, 0.8
        right.set(xscale="log", yscale="log", xlim=(far, near), ylim=(far, near))
        for axis in (right.xaxis, right.yaxis):
            axis.set_major_formatter("{x:,.0f}")
            axis.set_minor_formatter("")
        right.legend(
            loc="lower center", bbox_to_anchor=(0.5, 0.98), ncols=3, columnspacing=0.6,
            handletextpad=0,
        )  # fmt: skip

        def update(result: Result) -> None:
            kinds, ranks, edge = result.kinds[subject.drawn], result.ranks, result.top + 0.5
            area = min(node_area(len(kinds)), 90) * 0.4 + 70 * (kinds > 0)
            drawing.show(subject.xy, subject.edges, color=palette[kinds], area=area)
            for kind, line in enumerate(dots):
                line.set_data(*_thinned(ranks[result.kinds == kind]).T)
            corner.set_data([far, near, np.nan, edge, edge], [edge, edge, np.nan, far, near])
            across.set_text(f"rank by {result.first}")
            upward.set_text(f"rank by {result.second}")
            gain = np.log(ranks[:, 0] / ranks[:, 1])
            for label, sign in zip(names, (1, -1), strict=True):
                node = np.argmax(sign * gain)
                name = short(node_names[node]) * bool(gain[node])
                _name_a_surprise(label, name, ranks[node], above=sign > 0)
            on_graph.set_data(*subject.xy[subject.drawn == result.follow].T)
            on_plot.set_data(*ranks[np.arange(n) == result.follow].T)

        return update

    def readout(result: Result) -> dict[str, Any]:
        values = {name.capitalize(): value for name, value in result.correlations.items()}
        values[f"in the top {result.top} of both"] = int((result.kinds == 3).sum())
        if result.follow != NOBODY:
            ranks = "{:g} and {:g}".format(*result.ranks[result.follow])
            values[f"ranks of {short(node_names[result.follow])}"] = ranks
        return values

    return Explorer(
        "Two rankings",
        controls={
            "top": slider("mark the top", 1, min(n, 50), min(n, 10)),
            "first": choice("first", _measures(g)),
            "second": choice("second", _measures(g), "betweenness"),
            "ties": choice("ties", TIES),
            "follow": choice("follow", {"(nobody)": NOBODY, **dict(offered)}),
            **_weight_control(g),
        },
        compute=compute,
        setup=setup,
        readout=readout,
        code=lambda result: (
            f"{subject.code}\n"
            f"scores = mnc.centrality.table(g, {[result.first, result.second]}, "
            f"weight={result.weight!r}{sampling_code(g)})\n"
            f"ranks = scores.rank(ascending=False, method={result.ties!r})\n"
            f"ranks.plot.scatter({result.first!r}, {result.second!r}, loglog=True)\n"
            'scores.corr("kendall")'
        ),
        slow=subject.large,
    )
