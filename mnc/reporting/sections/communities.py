"""Communities, and whether chance would give as good ones (chapter 5)."""

from functools import partial
from statistics import fmean

import igraph as ig
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from mnc import communities
from mnc.core.arrays import edge_array
from mnc.core.partitions import contingency
from mnc.models.nulls import modelled
from mnc.models.significance import NullTest
from mnc.plot.artists.graph import group_colours
from mnc.reporting import _plane
from mnc.reporting._pictures import panels, svg, whole_ticks
from mnc.reporting._section import Finding
from mnc.reporting._study import COLOURED, LARGE_EDGES, Study
from mnc.reporting._words import amount, copies, percent, score, standing

LISTED = 8
MARGIN = 0.03
STABLE_AMI = 0.8
PLANES = 10


def analyse(study: Study) -> Finding:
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
        notes.append(
            "Leiden and modularity use the weights, except where the text says otherwise. Sizes "
            "and AMI count nodes, and the best-connected members are those with the most edges."
        )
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
    nulls = [_best_modularity(h, study.weight, rng) for h in study.rewired_linked]
    side = standing(real, nulls, margin=MARGIN)
    measure = "weighted modularity" if study.weight else "modularity"
    shuffled = " and shuffled weights" if study.weight and not study.projected else ""
    text = (
        f"Leiden finds {len(sizes):,} communities, and the largest has "
        f"{percent(sizes[0] / study.simple.vcount())} of the nodes. Their {measure} is "
        f"{score(real)}, against {score(fmean(nulls))} in random graphs with the same "
        f"{study.basis}{shuffled}"
    )
    if study.weight and side != "above":
        test = study.against_rewired(lambda h: _best_modularity(h, None, rng), arcs=True)
        real, nulls = test.observed, test.null
        if standing(real, nulls, margin=MARGIN) == "above":
            return f"{len(sizes):,} communities, beyond chance only if weights are ignored", (
                f"{text}, where a few heavy edges can make groups of their own. Without weights "
                f"the graph reaches {score(real)} and they {score(fmean(nulls))}, so its edges do "
                "divide more strongly than chance would give."
            )
    count = f"{len(sizes):,} communities"
    if side == "above":
        doubt, geometry = _against_geometry(study, real, rng)
        return f"{count}, stronger than chance{doubt}", (
            f"{text}. That is more than chance would give.{geometry}"
        )
    return (
        f"{count}, not clearly beyond chance",
        f"{text}. So the score does not show them to be real.",
    )


def _against_geometry(study: Study, real: float, rng: np.random.Generator) -> tuple[str, str]:
    """Return what to add to the headline and the text, from a comparison with points in a plane."""
    g = study.plain
    if study.projected or g.ecount() > LARGE_EDGES:
        return "", ""
    triangles = study.against_rewired(_plane.clustering, arcs=False)
    if triangles.observed - triangles.expected < _plane.SLIGHT:
        return "", ""
    best = partial(_best_modularity, weight=study.weight, rng=rng)
    model = partial(_plane.like, real=triangles.observed, by_chance=triangles.expected)
    drawn = modelled(g, model, min(study.runs, PLANES), rng)
    test = NullTest.of(best(g) if study.directed else real, map(best, drawn), "planes")
    planes = (
        "random points in a plane, joined to near ones so as to give about as many edges and as "
        f"much clustering, reach {score(test.expected)}"
    )
    if study.directed:
        planes += f" (the graph has {score(test.observed)} without direction)"
    if test.observed > max(test.expected + MARGIN, test.null.max()):
        return "", f" It is also more than a plane's geometry gives: {planes}."
    return ", but geometry alone would give as much", (
        f" But geometry alone would give as much: {planes}, and they have no groups. So these may "
        "be regions of a continuous space, and the score cannot tell."
    )


def _best_modularity(g: ig.Graph, weight: str | None, rng: np.random.Generator) -> float:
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
