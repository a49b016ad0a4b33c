"""Set two centrality measures against each other, and find where they disagree (3.4)."""

import functools
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure

from mnc.centrality.weighting import note_weights
from mnc.core.graphs import WEIGHT, GraphLike
from mnc.core.notices import notice
from mnc.explore.centrality._rankings import measures, weight_control
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.names import MENU_NODES
from mnc.explore.kit.scores import (
    graph_and_plot,
    note_estimates,
    sampling_code,
    scores_of,
)
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.plot.artists.graph import node_area
from mnc.plot.style import BLUE, GREEN, GREY, ORANGE, RED, THEORY

NOBODY = -1
# The book's names for pandas' ways of ranking ties.
TIES = {
    "fractional": "average",
    "standard competition": "min",
    "modified competition": "max",
    "dense": "dense",
    "ordinal": "first",
}


def _cut(ties: str) -> str:
    """Return the ranking for a top list: tied nodes get in only if there is room for them all."""
    return "first" if ties == "first" else "max"


def _thinned(ranks: np.ndarray, drawn: np.ndarray) -> np.ndarray:
    """Return the drawn nodes, and one node for each spot of logarithmic axes that has any."""
    spots = np.round(40 * np.log(ranks)) @ [10_000, 1]
    return np.union1d(drawn, np.unique(spots, return_index=True)[1])


def two_rankings(graph: "GraphLike | None" = None) -> Explorer:
    """Set two centrality measures against each other, and find where they disagree (3.4).

    Parameters
    ----------
    graph
        Your own graph; the characters of Les Misérables by default. Distances are in hops.
        Your graph's weights count as strengths, until you untick their box.

    Examples
    --------
    >>> explorer = mnc.explore.two_rankings(ig.Graph.Star(5))
    >>> round(explorer.result.correlations["kendall"], 9)
    1.0
    """
    subject = Subject(graph, "les-miserables", min_nodes=3)
    g, n = subject.graph, subject.graph.vcount()
    scores = functools.cache(functools.partial(scores_of, g))
    names, node_names = subject.names, subject.names.index

    offered = np.arange(n) if n <= MENU_NODES else subject.drawn

    @functools.cache
    def compare(first: str, second: str, weight: str | None) -> dict[str, Any]:
        both = pd.DataFrame({"x": scores(first, weight=weight), "y": scores(second, weight=weight)})
        methods = ["pearson", "spearman", "kendall"]
        return {"both": both, "correlations": {m: float(both.corr(m).iloc[0, 1]) for m in methods}}

    def compute(
        top: int, first: str, second: str, ties: str, follow: int, weighted: bool = False
    ) -> dict:
        weight = WEIGHT if weighted else None
        note_estimates(g, first, second)
        note_weights([first, second], weight)
        found = compare(first, second, weight)
        ranks = found["both"].rank(ascending=False, method=ties).to_numpy()
        inside = found["both"].rank(ascending=False, method=_cut(ties)).to_numpy() <= top
        for measure, count in dict(zip((first, second), inside.sum(axis=0), strict=True)).items():
            if count < top:
                notice(
                    f"By {measure}, nodes tie across place {top}. They are left out, "
                    f"so that list holds {count}."
                )
        # 0: in neither top list; 1: in the first alone; 2: in the second alone; 3: in both.
        return {**found, "ranks": ranks, "kinds": inside @ [1, 2], "weight": weight}

    def setup(figure: Figure) -> Update:
        drawing, right = graph_and_plot(figure, subject, width=1.25, gap=0.17)
        palette = to_rgba_array([GREY, BLUE, ORANGE, GREEN])
        right.plot([1, n], [1, n], **{**THEORY, "linewidth": 1})
        for colour, label in zip(palette[1:], ["first only", "second only", "both"], strict=True):
            right.plot([], [], "o", color=colour, markersize=6, label=label)
        dots = right.scatter([], [], 45, linewidths=0, zorder=3)
        (corner,) = right.plot([], [], color="#555555", linewidth=0.8)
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
            told = {
                f"{result.first} score": result.both["x"].to_numpy(),
                f"{result.second} score": result.both["y"].to_numpy(),
            }
            told |= {
                f"rank by {result.first}": ranks[:, 0],
                f"rank by {result.second}": ranks[:, 1],
            }
            followed = np.arange(n) == result.follow
            subject.show(
                drawing,
                told,
                weighted=result.weight is not None,
                prominence=n * followed - ranks.min(axis=1),
                color=palette[kinds],
                area=area,
            )
            shown = _thinned(ranks, subject.drawn)
            dots.set(offsets=ranks[shown], facecolor=palette[result.kinds[shown]])
            surprise = np.abs(np.log(ranks[:, 0] / ranks[:, 1])) + n * followed
            names.describe(
                dots, shown, {k: v[shown] for k, v in told.items()}, prominence=surprise[shown]
            )
            corner.set_data([far, near, np.nan, edge, edge], [edge, edge, np.nan, far, near])
            across.set_text(f"rank by {result.first}")
            upward.set_text(f"rank by {result.second}")
            subject.mark(on_graph, [result.follow], told)
            on_plot.set_data(*ranks[followed].T)
            names.describe(on_plot, followed, {k: v[followed] for k, v in told.items()})

        return update

    def readout(result: Result) -> dict[str, Any]:
        values = {
            f"{name.capitalize()} correlation": value for name, value in result.correlations.items()
        }
        values[f"nodes in the top {result.top} of both"] = int((result.kinds == 3).sum())
        if result.follow != NOBODY:
            ranks = "{:g} and {:g}".format(*result.ranks[result.follow])
            values[f"ranks of {node_names[result.follow]}"] = ranks
        return values

    return Explorer(
        "Two rankings",
        controls={
            "top": slider("mark the top", 1, min(n, 50), min(n, 10)),
            "first": choice("first", measures(g)),
            "second": choice("second", measures(g), "betweenness"),
            "ties": choice("ties", TIES),
            "follow": choice("follow", {"(nobody)": NOBODY, **names.menu([], offered)}),
            **weight_control(g, on=graph is not None),
        },
        compute=compute,
        setup=setup,
        picks={"follow": names.position},
        readout=readout,
        code=lambda r: listing(
            subject.code,
            f"first, second = {r.first!r}, {r.second!r}",
            f"scores = mnc.centrality.table(g, {list(dict.fromkeys([r.first, r.second]))}, "
            f"weight={r.weight!r}{sampling_code(g)})",
            f"ranks = scores.rank(ascending=False, method={r.ties!r})",
            "ranks.plot.scatter(first, second, loglog=True)",
            f"top = scores.rank(ascending=False, method={_cut(r.ties)!r}) <= {r.top}",
            'for method in ["Pearson", "Spearman", "Kendall"]:',
            '    print(f"{method} correlation:", scores.corr(method.lower()).loc[first, second])',
            {f"nodes in the top {r.top} of both": "top.all(axis=1).sum()"},
            {}
            if r.follow == NOBODY
            else {f"ranks of {node_names[r.follow]}": f"*ranks.iloc[{r.follow}][[first, second]]"},
        ),
        slow=subject.large,
    )
