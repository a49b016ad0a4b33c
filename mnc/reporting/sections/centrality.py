"""The nodes that lead each ranking (chapter 3)."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from mnc import centrality
from mnc.core.notices import plural
from mnc.plot.style import literal
from mnc.reporting._pictures import panels, svg
from mnc.reporting._section import Finding
from mnc.reporting._study import Study
from mnc.reporting._words import amount, listed

TOP = 10
# Nodes times edges: a few seconds.
BETWEENNESS_WORK = 1.5e9
# PageRank's solver leaves equal nodes this far apart, relatively.
TIE = 1e-6
TITLES = {
    "pagerank": "PageRank",
    "harmonic": "harmonic centrality",
    "betweenness": "betweenness",
    "coreness": "coreness",
}


def analyse(study: Study) -> Finding:
    """Rank the nodes by the measures that the graph's size allows."""
    study.require_edges()
    g, n = study.simple, study.simple.vcount()
    affordable = {
        "harmonic": study.all_pairs_affordable,
        "betweenness": n * (n + g.ecount()) <= BETWEENNESS_WORK,
    }
    measures = [m for m in TITLES if affordable.get(m, True) and (m != "betweenness" or n > 2)]
    scores = centrality.table(g, measures, weight=study.weight).rename(columns=TITLES)
    modes = study.kinds_of_degree
    for place, (kind, mode) in enumerate(modes.items(), 1):
        scores.insert(place, kind, g.degree(mode=mode))
    ranked = scores.drop(columns="coreness")
    by_leaders: dict[tuple[int, ...], list[str]] = {}
    for measure in ranked:
        by_leaders.setdefault(_leaders(ranked[measure]), []).append(measure)
    text = [f"{_who(study, nodes)} {listed(kinds)}." for nodes, kinds in by_leaders.items()]
    core = scores["coreness"].max()
    inner = int((scores["coreness"] == core).sum())
    members = "all the nodes" if inner == n else f"{inner:,} of the {n:,} nodes"
    text.append(f"The innermost core, the {core:,}-core, has {members}.")
    drawn = ["PageRank", "betweenness" if "betweenness" in scores else next(iter(modes))]
    axes = panels(1, 1, height=1 + 0.3 * min(n, TOP))
    for ax, measure in zip(axes, drawn, strict=True):
        _bars(ax, study, scores[measure])
    top = scores.loc[_top(scores["PageRank"])].map(amount)
    top.index = pd.Index([study.name(node) for node in top.index], name="Node")
    return Finding(
        f"{_who(study, _leaders(scores['PageRank']))} PageRank",
        " ".join(text),
        svg(axes[0]),
        "The leading nodes by two measures. The table follows PageRank, and ties keep node order.",
        top.rename(columns=lambda title: title[0].upper() + title[1:]),
        _notes(study, [TITLES[m] for m, cheap in affordable.items() if not cheap]),
        f"mnc.centrality.table(g, {measures}{study.weight_option})",
    )


def _top(values: pd.Series) -> pd.Index:
    levels = (values / (values.max() or 1) / TIE).round()
    return levels.sort_values(ascending=False, kind="stable").index[:TOP]


def _leaders(values: pd.Series) -> tuple[int, ...]:
    return tuple(np.flatnonzero(values >= values.max() * (1 - TIE)).tolist())


def _who(study: Study, leaders: tuple[int, ...]) -> str:
    """Begin a sentence that says who leads. The measure's name completes it."""
    if len(leaders) == study.simple.vcount():
        return "All nodes have the same"
    if len(leaders) > 3:
        return f"{plural(len(leaders), 'node')} tie for the highest"
    names = listed([f"“{study.name(node, 40)}”" for node in leaders])
    return f"{names} {'has' if len(leaders) == 1 else 'share'} the highest"


def _bars(ax: Axes, study: Study, values: pd.Series) -> None:
    top = values[_top(values)]
    ax.barh(range(len(top)), top.to_numpy())
    ax.set_yticks(range(len(top)), [literal(study.name(node, 20)) for node in top.index], size=11)
    ax.tick_params(axis="y", length=0)
    ax.set(xlabel=values.name, xlim=(0, 1.05 * top.max() or 1), ylim=(len(top) - 0.4, -0.6))
    ax.locator_params(axis="x", nbins=3, integer=values.dtype.kind == "i")
    ax.xaxis.set_major_formatter("{x:,g}")


def _notes(study: Study, skipped: list[str]) -> list[str]:
    notes = [
        "PageRank is the share of its time that a random surfer spends at a node. Harmonic "
        "centrality is the mean of 1/distance to the others, and betweenness the share of their "
        "shortest paths that pass through it. The k-core is what remains when nodes of degree "
        "below k are removed again and again."
    ]
    if skipped:
        notes.append(
            f"Skipped: {listed(skipped)}, which would search from every node and take too long on "
            "a graph of this size."
        )
    if study.directed:
        notes.append("PageRank and paths follow the arcs. Coreness counts arcs both in and out.")
    if study.weight:
        notes.append("PageRank uses the weights. The other measures ignore them.")
    return notes
