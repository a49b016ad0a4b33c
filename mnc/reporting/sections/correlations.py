"""Who is joined to whom, beside rewired graphs (chapter 4)."""

import numpy as np
import pandas as pd

from mnc import correlations, plot
from mnc.reporting._pictures import panels, short_log_ticks, svg
from mnc.reporting._section import DoesNotApply, Finding
from mnc.reporting._study import Study
from mnc.reporting._words import copies, percent, score, standing

# An r nearer to 0 is called neutral, and a smaller gap to the rewired graphs is no finding.
NEUTRAL, MARGIN = 0.05, 0.02


def analyse(study: Study) -> Finding:
    """Measure r and k_nn, and say how much of them the degrees force."""
    study.require_edges()
    g = study.linked
    r = correlations.assortativity(g)
    if np.isnan(r):
        cause = "All nodes with an edge have the same degree"
        if study.directed:
            cause = "All arcs start at the same out-degree, or all end at the same in-degree"
        raise DoesNotApply(f"{cause}, so a correlation is undefined.")
    test = study.against_rewired(correlations.summary, arcs=True)
    curves = pd.DataFrame(map(correlations.knn, study.rewired_linked)).sort_index(axis=1)
    (ax,) = panels(1)
    log = curves.columns.max() > 30 * curves.columns.min()
    plot.knn(g, log=log, label="this graph", ax=ax)
    ax.plot(curves.mean(), color=plot.ORANGE, linewidth=1.6, label="rewired", zorder=1)
    ax.lines[1].set_label("no correlation")
    if log:
        if ax.dataLim.ymax < 10 * ax.dataLim.ymin:
            ax.set_yscale("linear")
        short_log_ticks(ax)
    elif np.ptp(ax.get_ylim()) < 1:
        ax.set_ylim(ax.dataLim.ymin - 0.5, ax.dataLim.ymax + 0.5)
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3)
    rows = {
        "Correlation coefficient r": ("r", score),
        "Slope μ of the picture on logarithmic axes": ("mu", score),
        "Nodes with a lower degree than their neighbours' mean": ("paradox_share", percent),
    }
    notes = [f"The comparison is with {copies(study.runs)}, with the same {study.basis}."]
    if study.directed:
        notes.append(
            "Each arc pairs the out-degree of its source with the in-degree of its target."
        )
    columns = {"This graph": test.observed, "Rewired": test.expected}
    return Finding(
        *_verdict(r, test.null["r"], study.basis),
        svg(ax),
        "The mean degree of a node's neighbours, by its own degree. Rising dots are assortative.",
        pd.DataFrame({n: {t: f(c[k]) for t, (k, f) in rows.items()} for n, c in columns.items()}),
        notes + study.ignored(direction=False, weights=True),
        "mnc.correlations.rewired(g, seed=1)",
    )


def _verdict(r: float, rewired: pd.Series, basis: str) -> tuple[str, str]:
    if abs(r) < NEUTRAL:
        kind, meaning = "Nearly neutral", "The degrees at the ends of an edge hardly correlate"
    elif r > 0:
        kind, meaning = "Assortative", "Edges tend to join nodes of similar degree"
    else:
        kind, meaning = "Disassortative", "Edges tend to join a high degree to a low one"
    short, against = {
        "close": ("much like", f"so r shows little beyond what the {basis} force"),
        "unclear": ("not clearly unlike", "and chance could make that difference"),
        "above": ("above", f"so this graph's r is higher than its {basis} explain"),
        "below": ("below", f"so this graph's r is lower than its {basis} explain"),
    }[standing(r, rewired, margin=MARGIN)]
    return f"{kind} (r = {score(r)}), {short} rewired graphs", (
        f"{meaning} (r = {score(r)}, on a scale from −1 to 1). Random graphs with the same {basis} "
        f"have r = {score(rewired.mean())}, {against}."
    )
