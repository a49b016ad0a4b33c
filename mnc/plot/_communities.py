"""Pictures of partitions: a layout by community, the dendrogram and the plane of roles."""

from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import NullLocator

from mnc.communities import Hierarchy
from mnc.communities._hierarchy import cluster_count, leaf_order
from mnc.communities._scores import HUB_ROLES, HUB_Z, NON_HUB_ROLES, ROLES
from mnc.core.arrays import edge_array
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, as_graph, node_index
from mnc.core.partitions import read_partition
from mnc.core.seeds import Seed, seeded
from mnc.plot._drawing import group_colours
from mnc.plot._layout import EXACT_FORCE_NODES, _spread
from mnc.plot._style import THEORY, axes_or_new, literal

GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
MAX_LEAF_LABELS = 60
# Merges before these would be thinner than a pixel.
MAX_DRAWN_MERGES = 400


def community_layout(
    graph: GraphLike, partition: Any, *, springs: bool = False, seed: Seed = 0
) -> pd.DataFrame:
    """Place the nodes of each community together (Figures 5.1 and 5.11).

    Each community gets a disc with its largest degrees in the middle. The discs stand in a circle,
    and nodes labelled −1 go to its centre. Unlike `layout`, this shows groups whether or not the
    edges support them.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    partition
        A label per node.
    springs
        Instead of discs, use a force-directed layout in which edges between communities pull
        less. It takes up to 1,200 nodes.
    seed
        Fixes the force-directed layout.

    Returns
    -------
    pandas.DataFrame
        Columns ``x`` and ``y``, by node.

    Examples
    --------
    >>> mnc.plot.community_layout(mnc.datasets.load("karate"), "community").shape
    (34, 2)
    """
    g = as_graph(graph)
    parts, labels = read_partition(g, partition)
    names, sizes = node_index(g), np.bincount(parts)
    if springs:
        return pd.DataFrame(_springs(g, parts, seed), index=names, columns=["x", "y"])
    order = np.lexsort((np.array(list(map(str, names))), -np.array(g.degree()), parts))
    ranks = np.argsort(order) - (sizes.cumsum() - sizes)[parts]
    points = np.sqrt(ranks + 0.5) * np.exp(1j * GOLDEN_ANGLE * ranks)
    outliers = np.array([label == -1 for label in labels], dtype=bool)
    radii = np.sqrt(sizes) * ~outliers
    if radii.any():
        angles = 2 * np.pi * (radii.cumsum() - radii / 2) / radii.sum()
        inner = 1.6 * np.sqrt(sizes[outliers].sum())
        circle = max(0.48 * radii.sum(), 1.2 * radii.max() + inner)
        points = np.where(
            outliers[parts], 1.5 * points, points + circle * np.exp(1j * angles)[parts]
        )
    return pd.DataFrame({"x": points.real, "y": points.imag}, index=names)


def _springs(g: ig.Graph, parts: np.ndarray, seed: Seed) -> np.ndarray:
    if not 0 < g.vcount() <= EXACT_FORCE_NODES:
        raise InputError(f"springs=True takes 1 to {EXACT_FORCE_NODES:,} nodes. Use the discs.")
    pull = np.where(np.equal(*parts[edge_array(g).T]), 1, 0.12)
    with seeded(seed):
        xy = np.array(g.layout_fruchterman_reingold(weights=pull.tolist(), grid=False).coords)
    return _spread(xy, gap=0.55 * np.ptp(xy, axis=0).max() / np.sqrt(len(xy)))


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


def role_regions(ax: Axes, low: float, high: float) -> None:
    """Divide the plane of participation and z into the seven roles, and name them."""
    ax.set(xlim=(-0.08, 1), ylim=(low, high))
    ax.set(xlabel="participation coefficient p", ylabel="within-module degree z")
    ax.axhline(HUB_Z, color="#999999", linewidth=1, zorder=0)
    # As text of the figure, the names stay in an explorer's background.
    look: dict[str, Any] = {
        "transform": ax.transData,
        "size": 9,
        "color": "#555555",
        "ha": "center",
    }
    margin = 0.01 * (high - low)
    for names, bottom, top in [(NON_HUB_ROLES, low, HUB_Z), (HUB_ROLES, HUB_Z, high)]:
        starts = list(names.values())
        ax.vlines(starts[1:], bottom, top, color="#999999", linewidth=1, zorder=0)
        for name, start, end in zip(names, starts, [*starts[1:], 1], strict=True):
            if names is HUB_ROLES:
                ax.figure.text((start + end) / 2, top, name.replace(" ", "\n"), va="top", **look)
            elif start == 0:
                ax.figure.text(-0.045, bottom + margin, name, va="bottom", rotation=90, **look)
            else:
                ax.figure.text((start + end) / 2, bottom + margin, name, va="bottom", **look)


def roles(scores: pd.DataFrame, *, labels: Any = (), ax: Axes | None = None) -> Axes:
    """Place nodes by participation and within-module degree, among the seven roles (Figure 5.3).

    Nodes with no z are left out.

    Parameters
    ----------
    scores
        A result of `mnc.communities.node_scores`.
    labels
        Nodes to name.
    ax
        Where to draw; a new figure by default.

    Examples
    --------
    >>> scores = mnc.communities.node_scores(mnc.datasets.load("karate"), "community")
    >>> len(mnc.plot.roles(scores, labels=[0, 33]).collections[-1].get_offsets())
    34
    """
    if not isinstance(scores, pd.DataFrame) or not {"z", "participation", "role"} <= set(scores):
        raise InputError("Expected the table that mnc.communities.node_scores gives.")
    if unknown := [node for node in labels if node not in scores.index]:
        raise InputError(f"labels names the node {unknown[0]!r}, which has no row in the table.")
    ax, z = axes_or_new(ax), scores["z"].dropna().to_numpy()
    role_regions(ax, z.min(initial=-1) - 0.7, z.max(initial=3) + 1)
    colours = group_colours(pd.Categorical(scores["role"], ROLES).codes)
    ax.scatter(scores["participation"], scores["z"], 50 if len(z) < 200 else 14, colours)
    points = scores.loc[list(labels), ["participation", "z"]].to_numpy()
    for node, point in zip(labels, points, strict=True):
        across, up = (points - point).T
        side = -1 if ((across > 0) & (across < 0.08) & (abs(up) < 0.3)).any() else 1
        ax.annotate(
            literal(node),
            tuple(point),
            xytext=(6 * side, 0),
            textcoords="offset points",
            ha="left" if side > 0 else "right",
            va="center",
        )
    return ax
