"""The artists of a hierarchy of partitions."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import NullLocator

from mnc.communities import Hierarchy
from mnc.communities.hierarchies import leaf_order
from mnc.plot.artists.graph import group_colours
from mnc.plot.style import THEORY

# Merges before these would be thinner than a pixel.
MAX_DRAWN_MERGES = 400


class DendrogramDrawing:
    """The branches of a `Hierarchy`, over a logarithmic axis of the number of clusters."""

    def __init__(self, ax: Axes, n: int) -> None:
        self.branches = LineCollection([], linewidths=1.6 if n <= 100 else 0.7)
        ax.add_collection(self.branches)
        self._groups = np.empty(0, dtype=np.int64)
        self.cut = ax.axvline(1, **THEORY)
        widest = min(n, MAX_DRAWN_MERGES) + 0.5
        ticks = [k for k in (1, 2, 3, 5, 10, 20, 50, 100, 200) if k < widest]
        ax.set(xscale="log", xlim=(widest, 0.9), ylim=(n - 0.5, -0.5), yticks=[])
        ax.set_xticks(ticks, list(map(str, ticks)))
        ax.xaxis.set_minor_locator(NullLocator())
        ax.spines["left"].set_visible(False)

    def leaves(self, tree: Hierarchy) -> list[list[int]]:
        """Return the nodes under each branch that `show` last drew."""
        below = [[v] for v in range(len(tree.nodes))]
        for a, b in tree.merges.tolist():
            below.append(below[a] + below[b])
        return [below[group] for group in self._groups]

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
        self._groups = groups = np.array([group for group, _, _ in lines], dtype=np.int64)
        self.branches.set_color(
            group_colours(np.where(groups < n + kept, colours[groups], -1)).tolist()
        )
        self.cut.set(xdata=[clusters or 1] * 2, visible=clusters is not None)
        return colours[:n]
