"""The picture of a hierarchy of partitions."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import NullLocator

from mnc.communities import Hierarchy
from mnc.communities._hierarchy import cluster_count, leaf_order
from mnc.core.errors import InputError
from mnc.plot._drawing import group_colours
from mnc.plot._style import THEORY, axes_or_new, literal

MAX_LEAF_LABELS = 60
# Merges before these would be thinner than a pixel.
MAX_DRAWN_MERGES = 400


class DendrogramDrawing:
    """The branches of a `Hierarchy`, over a logarithmic axis of the number of clusters."""

    def __init__(self, ax: Axes, n: int) -> None:
        self.branches = LineCollection([], linewidths=1.6 if n <= 100 else 0.7)
        ax.add_collection(self.branches)
        self.cut = ax.axvline(1, **THEORY)
        widest = min(n, MAX_DRAWN_MERGES) + 0.5
        ticks = [k for k in (1, 2, 3, 5, 10, 20, 50, 100, 200) if k < widest]
        ax.set(xscale="log", xlim=(widest, 0.9), ylim=(n - 0.5, -0.5), yticks=[])
        ax.set_xticks(ticks, list(map(str, ticks)))
        ax.xaxis.set_minor_locator(NullLocator())
        ax.spines["left"].set_visible(False)

    def show(self, tree: Hierarchy, clusters: int | None) -> np.ndarray:
        """Draw the tree, cut into so many clusters. Return each node's colour number."""
        n = len(tree.nodes)
        heights, sizes = leaf_order(n, tree.merges)[0].tolist(), [1] * n
        lines = []
        for step, (a, b) in enumerate(tree.merges.tolist()):
            heights.append((heights[a] + heights[b]) / 2)
            sizes.append(sizes[a] + sizes[b])
            lines += [(a, n - step - 0.5, heights[-1]), (b, n - step - 0.5, heights[-1])]
        roots = np.setdiff1d(np.arange(len(sizes)), tree.merges).tolist()
        roots.sort(key=lambda root: -sizes[root])
        lines += [(root, 0.9, heights[root]) for root in roots[::-1]]
        lines = lines[-2 * MAX_DRAWN_MERGES :]
        # The larger half of a split keeps its colour, so one more cluster changes little.
        colours = np.zeros(len(sizes), dtype=np.int64)
        colours[roots] = range(len(roots))
        kept = len(tree.merges) if clusters is None else n - clusters
        for step in reversed(range(len(tree.merges))):
            larger, smaller = sorted(tree.merges[step], key=lambda group: -sizes[group])
            colours[larger] = colours[n + step]
            colours[smaller] = n - step - 1 if step >= kept else colours[larger]
        self.branches.set_segments(
            [
                [
                    (min(n, 2 * n - 1 - group) + 0.5, heights[group]),
                    (end, heights[group]),
                    (end, to),
                ]
                for group, end, to in lines
            ]
        )
        groups = np.array([group for group, _, _ in lines], dtype=np.int64)
        self.branches.set_color(
            group_colours(np.where(groups < n + kept, colours[groups], -1)).tolist()
        )
        self.cut.set(xdata=[clusters or 1] * 2, visible=clusters is not None)
        return colours[:n]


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
    return ax
