"""Size, components, distances and clustering (chapter 1)."""

import numpy as np
import pandas as pd

from mnc import structure
from mnc.core.notices import plural
from mnc.reporting._pictures import panels, shares, svg
from mnc.reporting._section import Finding
from mnc.reporting._study import SOURCES, Study
from mnc.reporting._words import about, amount, fraction, listed, percent
from mnc.structure.clustering import clustering_coefficients

# Up to here, counting every pair takes a moment.
COUNTED_NODES = 5000


def analyse(study: Study) -> Finding:
    """Describe the graph as Table 1.1 does, with no exact diameter where that would take long."""
    g, n = study.simple, study.simple.vcount()
    sizes = np.bincount(g.connected_components("weak").membership)
    edges = plural(study.given.ecount(), "directed edge" if study.directed else "edge")
    pieces = "in one piece"
    if len(sizes) > 1:
        largest = percent(sizes.max() / n)
        pieces = f"in {len(sizes):,} components, and the largest holds {largest} of the nodes"
    subject = "If direction is ignored, it" if study.directed else "It"
    text = [f"The graph has {plural(n, 'node')} and {edges}. {subject} is {pieces}.", _kind(study)]
    rows = {
        "Nodes": amount(n),
        "Edges": amount(study.given.ecount()),
        "Density": amount(g.density()),
        "Components": amount(len(sizes)),
        "Nodes in the largest": amount(sizes.max()),
        "Isolated nodes": amount(study.isolated),
    }
    notes = study.drawing.notes
    if study.directed:
        strong = np.bincount(g.connected_components("strong").membership)
        rows["Nodes in the largest strong component"] = amount(strong.max())
        rows["Share of arcs that are returned"] = fraction(g.reciprocity())
        notes.append("Distances follow the arcs. Components and clustering ignore direction.")
    notes += study.ignored(direction=False, weights=True, isolated=False)
    counts = pd.Series()
    if g.ecount():
        counted = study.linked.vcount() <= COUNTED_NODES and study.all_pairs_affordable
        counts = structure.distance_counts(study.linked) if counted else study.sampled_distances
        if not counted:
            notes.append(f"To save time, distances are sampled from {SOURCES} random nodes.")
        text.append(_distances(study, counts, counted, rows, notes))
        overall, local = clustering_coefficients(study.plain)
        rows |= {"Global clustering": fraction(overall), "Mean local clustering": fraction(local)}
    widths = [1.8, 1] if len(counts) else [1]
    axes = panels(*widths, height=4.8 if g.ecount() else 3)
    study.drawing.draw(axes[0])
    shown = "the graph" if study.drawing.whole else "a part of the graph"
    caption = f"A drawing of {shown}."
    if len(counts):
        shares(axes[1], counts.index, counts / counts.sum(), "distance", "share of joined pairs")
        axes[1].set_box_aspect(1)
        caption = f"Left: {shown}. Right: how many steps apart the nodes are."
    return Finding(
        f"{plural(n, 'node')}, {edges}, {plural(len(sizes), 'component')}",
        " ".join(filter(None, text)),
        svg(axes[0]),
        caption,
        pd.DataFrame({"": rows}).rename_axis("Statistic"),
        notes,
        "mnc.structure.summary(g)",
    )


def _kind(study: Study) -> str:
    """Name the family that the graph belongs to, if that explains the sections to come."""
    g = study.plain
    if g.ecount() < 2:
        return ""
    aside = [("direction", study.directed), ("isolated nodes", study.isolated)]
    apart = listed([what for what, present in aside if present] + study.left_out)
    subject = f"Apart from {apart}, it" if apart else "It"
    if study.complete:
        return f"{subject} is complete: every two nodes are joined."
    if g.is_acyclic():
        return f"{subject} is a {'tree' if g.is_connected() else 'forest'}: it has no cycle."
    if study.bipartite:
        return f"{subject} is bipartite: it has two sides, and every edge runs between them."
    return (
        "It is acyclic: no path along the arcs returns to its start."
        if study.given.is_dag()
        else ""
    )


def _distances(
    study: Study, counts: pd.Series, counted: bool, rows: dict[str, str], notes: list[str]
) -> str:
    """Word the distances, and add their rows and notes."""
    if counts.empty:
        return "None of the nodes sampled for distances has an arc that leaves it."
    mean = (amount if counted else about)(np.average(counts.index, weights=counts))
    if study.all_pairs_affordable:
        longest = amount(len(counts) if counted else structure.diameter(study.linked))
    else:
        longest = f"at least {len(counts):,}"
        notes.append("The diameter is the longest distance in that sample, so a lower bound.")
    rows |= {"Mean distance": mean, "Diameter": longest}
    if longest == "1":
        return "No shortest path has more than one step."
    start = (
        "A shortest path" if study.simple.is_connected() else "Where a path exists, the shortest"
    )
    return f"{start} has {mean} steps on average, and the longest of these has {longest}."
