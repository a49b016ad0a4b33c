"""The picture of a hierarchy of partitions."""

import numpy as np
from matplotlib.axes import Axes

from mnc.communities import Hierarchy
from mnc.communities.hierarchies import cluster_count, leaf_order
from mnc.core.errors import InputError
from mnc.plot.artists.dendrogram import DendrogramDrawing
from mnc.plot.fonts import fit_fonts
from mnc.plot.style import axes_or_new, literal

MAX_LEAF_LABELS = 60


def dendrogram(tree: Hierarchy, *, clusters: int | None = None, ax: Axes | None = None) -> Axes:
    """Draw a hierarchy with its leaves on the left (Figure 5.4).

    A vertical line at k meets the k clusters of that cut. Up to 60 leaves show their names, and
    only the last 400 merges are drawn.

    Parameters
    ----------
    tree
        A result of `mnc.communities.hierarchy`.
    clusters
        Mark and colour the cut into so many clusters.
    ax
        Where to draw; a new figure by default.

    Examples
    --------
    >>> tree = mnc.communities.hierarchy(mnc.datasets.load("karate"), "girvan_newman")
    >>> len(mnc.plot.dendrogram(tree, clusters=5).get_yticklabels())
    34
    """
    if not isinstance(tree, Hierarchy) or not tree.nodes:
        raise InputError("Expected what mnc.communities.hierarchy gives for a graph with nodes.")
    n = len(tree.nodes)
    if clusters is not None:
        clusters = cluster_count(clusters, n, components=n - len(tree.merges))
    ax = axes_or_new(ax, (6.8, np.clip(0.17 * n + 0.6, 3, 9)))
    DendrogramDrawing(ax, n).show(tree, clusters)
    if n <= MAX_LEAF_LABELS:
        ax.set_yticks(leaf_order(n, tree.merges)[0], list(map(literal, tree.nodes)), fontsize=10)
        ax.tick_params(axis="y", length=0)
    ax.set_xlabel("number of clusters")
    fit_fonts(ax)
    return ax
