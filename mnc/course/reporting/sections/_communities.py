"""Communities, and whether chance would give as good ones (chapter 5)."""

from statistics import fmean

import igraph as ig
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from mnc import communities
from mnc.core.arrays import edge_array
from mnc.core.partitions import contingency
from mnc.course.reporting._pictures import panels, svg, whole_ticks
from mnc.course.reporting._section import Finding
from mnc.course.reporting._study import COLOURED, LARGE_EDGES, Study
from mnc.course.reporting._words import amount, copies, percent, score, standing
from mnc.plot._drawing import group_colours

LISTED = 8
MARGIN = 0.03
STABLE_AMI = 0.8


def groups(study: Study) -> Finding:
    """Run Leiden on the graph, on it again, and on its rewired copies."""
    study.require_edges()
    g, found, rng = study.linked, study.partition, study.rng("communities")
    sizes = np.bincount(found)
    notes = ["The method is Leiden, which searches for high modularity."]
    if len(sizes) == 1:
        headline, text = "No split found", "Leiden finds no split that beats a single community."
    else:
        headline, text = _verdict(study, sizes, rng)
        notes.append(
            f"The comparison is with {copies(study.runs)}. Beating chance does not prove natural "
            "groups: a lattice beats it too, wherever the borders are drawn."
        )
        if g.ecount() <= LARGE_EDGES:
            again = communities.detect(g, weight=study.weight, seed=rng)
            text += _agreement(communities.compare(g, found, again)["ami"])
        else:
            notes.append("A second run, to see if it agrees, is skipped to save time.")
    if study.directed:
        notes.append("Modularity follows the arcs.")
    if study.weight:
        notes.append("Modularity uses the weights.")
    drawn = study.drawing.whole or len(sizes) == 1
    left, right = panels(1.8 if drawn else 1.2, 1, height=4.8)
    ranks = np.arange(min(len(sizes), COLOURED))
    if drawn:
        study.drawing.draw(left, study.colours)
        caption = f"Left: {'the' if study.drawing.whole else 'some of the'} nodes by community."
    else:
        _flows(left, study, len(ranks))
        caption = "Left: where each community's edges lead, counted without direction or weight."
    right.bar(ranks + 1, sizes[ranks], color=group_colours(ranks))
    right.set(xlabel="community", ylabel="nodes", xlim=(0.3, len(ranks) + 0.7), box_aspect=1)
    whole_ticks(right.xaxis)
    whole_ticks(right.yaxis)
    caption += " Right: the communities' sizes."
    if len(sizes) > COLOURED:
        caption += f" Only the {COLOURED} largest are marked."
    return Finding(
        headline,
        text,
        svg(left),
        caption,
        _members(study, sizes),
        notes + study.ignored(direction=False, weights=False),
        f'mnc.communities.detect(g, "ecg"{study.weight_option}, seed=1)',
    )


def _verdict(study: Study, sizes: np.ndarray, rng: np.random.Generator) -> tuple[str, str]:
    g = study.linked
    real = communities.modularity(g, study.partition, weight=study.weight)
    nulls = [
        _best(_with_shuffled_weights(study, h, rng), study.weight, rng)
        for h in study.rewired_linked
    ]
    side = standing(real, nulls, margin=MARGIN)
    shuffled = " and shuffled weights" if study.weight else ""
    text = (
        f"Leiden finds {len(sizes):,} communities, and the largest has "
        f"{percent(sizes[0] / study.simple.vcount())} of the nodes. Their modularity is "
        f"{score(real)}, against {score(fmean(nulls))} in random graphs with the same "
        f"degrees{shuffled}"
    )
    if study.weight and side != "above":
        real, nulls = _best(g, None, rng), [_best(h, None, rng) for h in study.rewired_linked]
        if standing(real, nulls, margin=MARGIN) == "above":
            return f"{len(sizes):,} communities, beyond chance only if weights are ignored", (
                f"{text}, where a few heavy edges can make groups of their own. Without weights "
                f"the graph reaches {score(real)} and they {score(fmean(nulls))}, so its edges do "
                "divide more strongly than chance would give."
            )
    count = f"{len(sizes):,} communities"
    if side == "above":
        return f"{count}, stronger than chance", f"{text}. That is more than chance would give."
    return (
        f"{count}, not clearly beyond chance",
        f"{text}. So the score does not show them to be real.",
    )


def _with_shuffled_weights(study: Study, copy: ig.Graph, rng: np.random.Generator) -> ig.Graph:
    if study.weight:
        copy = copy.copy()
        copy.es[study.weight] = rng.permutation(study.linked.es[study.weight]).tolist()
    return copy


def _best(g: ig.Graph, weight: str | None, rng: np.random.Generator) -> float:
    return communities.modularity(g, communities.detect(g, weight=weight, seed=rng), weight=weight)


def _agreement(ami: float) -> str:
    if ami > 1 - 1e-9:
        return " A second run finds the same communities."
    if ami >= STABLE_AMI:
        return (
            f" A second run finds much the same communities (AMI {score(ami)}, where 1 is equal)."
        )
    return (
        f" A second run draws other borders (AMI {score(ami)}, where 1 is equal), so do not rely "
        "on these exact groups."
    )


def _flows(ax: Axes, study: Study, count: int) -> None:
    """Draw the share of each large community's edge ends that lead to each other one."""
    ends = study.partition[edge_array(study.plain)]
    between = contingency(ends.ravel(), ends[:, ::-1].ravel()).tocsr()[:count]
    shares = between[:, :count].toarray() / between.sum(axis=1)[:, None]
    edges = np.arange(count + 1) + 0.5
    cells = ax.pcolormesh(edges, edges, shares, cmap="Blues", vmin=0, vmax=1)
    ax.figure.colorbar(cells, ax=ax, shrink=0.7, label="share of the row's edge ends")
    ax.set(xlabel="to community", ylabel="from community", aspect=1, ylim=(count + 0.5, 0.5))
    whole_ticks(ax.xaxis)
    whole_ticks(ax.yaxis)


def _members(study: Study, sizes: np.ndarray) -> pd.DataFrame:
    degrees, rows = pd.Series(study.linked.degree()), {}
    for number, size in enumerate(sizes[:LISTED]):
        leaders = study.kept[degrees[study.partition == number].nlargest(3).index]
        names = " · ".join(study.name(node, 24) for node in leaders)
        rows[str(number + 1)] = {"Nodes": amount(size), "Best-connected members": names}
    return pd.DataFrame(rows).T.rename_axis("Community")
