"""Explorers that prune a hypergraph, and draw what is left over its 2-section."""

import functools
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from mnc import hypergraphs
from mnc.core.arrays import edge_array
from mnc.core.graphs import graph_name
from mnc.core.hypergraph import Hypergraph
from mnc.explore._canvas import Update
from mnc.explore._controls import slider
from mnc.explore._explorer import Explorer, Result
from mnc.explore._hypergraph_subject import hypergraph_subject
from mnc.explore._subject import DRAWN
from mnc.plot._drawing import GraphDrawing, group_colours, node_area
from mnc.plot._layout import layout
from mnc.plot._style import BLUE, GREY, ORANGE, THEORY, literal

# Past this many, a frame takes over 50 ms.
QUICK_INCIDENCES = 50_000


class _Map:
    """The busiest nodes of a hypergraph, and their pairs from the most shared down."""

    def __init__(self, h: Hypergraph) -> None:
        self.name, self.n = graph_name(h.node_graph), len(h.vs)
        self.by_degree = np.argsort(-h.degree().to_numpy(), kind="stable")
        self.nodes = np.sort(self.by_degree[: DRAWN["max_nodes"]])
        g = hypergraphs.s_graph(h.select(nodes=self.nodes))
        order = np.argsort(-np.array(g.es["shared"]), kind="stable")
        self.pairs, self.shared = edge_array(g)[order], np.array(g.es["shared"])[order]
        # The strongest ties and a spanning tree place the nodes; all ties would make one ball.
        tree = g.spanning_tree(weights=[-count for count in g.es["shared"]], return_tree=False)
        backbone = sorted({*tree, *order[: 3 * len(self.nodes)].tolist()})
        xy = layout(g.subgraph_edges(backbone, delete_vertices=False)).to_numpy()
        # What survives is in the crowded middle, so spread the nodes evenly over a disc.
        x, y = (xy - np.median(xy, axis=0)).T
        radii, angles = np.sqrt(np.argsort(np.argsort(np.hypot(x, y))) + 0.5), np.arctan2(y, x)
        self.xy = np.c_[1.3 * radii * np.cos(angles), radii * np.sin(angles)]

    def start(self, ax: Axes) -> GraphDrawing:
        """Frame and title the picture."""
        drawing = GraphDrawing(ax)
        drawing.frame(self.xy)
        part = f": {len(self.nodes)} of {self.n:,} nodes" * (len(self.nodes) < self.n)
        ax.set_title(literal(self.name) + part)
        return drawing

    def show(self, drawing: GraphDrawing, groups: np.ndarray, linked: np.ndarray) -> None:
        """Draw nodes of negative group small and grey, and the strongest of the linked pairs."""
        groups = groups[self.nodes]
        area = min(node_area(len(groups)), 120) * np.where(groups < 0, 0.35, 1.3)
        pairs = self.pairs[linked][: DRAWN["max_edges"]]
        drawing.show(self.xy, pairs, color=group_colours(groups), area=area)


def _names(h: Hypergraph, positions: np.ndarray) -> str:
    names = [str(h.nodes[v]) for v in positions[:4]]
    return (", ".join(names) or "none") + ", …" * (len(positions) > 4)


def _legend_above(ax: Axes) -> None:
    """Put the legend where no hypergraph's curves can cross it."""
    spacing = {"borderaxespad": 0, "handlelength": 1.4, "handletextpad": 0.4, "columnspacing": 1}
    ax.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=3, **spacing)


def s_components(graph: Any = None) -> Explorer:
    """Demand more shared hyperedges for each step, and watch the components split (section 7.6).

    Parameters
    ----------
    graph
        Your own hypergraph; Game of Thrones by default.

    Examples
    --------
    >>> explorer = mnc.explore.s_components(mnc.datasets.load("toy-hypergraph"))
    >>> explorer.controls["s"].value = 2
    >>> explorer.result.components
    3
    """
    h, code = hypergraph_subject(graph, "got")
    picture, profile, g = _Map(h), hypergraphs.s_profile(h), hypergraphs.s_graph(h)
    shared, n = np.array(g.es["shared"]), len(h.vs)

    def compute(s: int) -> dict[str, Any]:
        linked = g.subgraph_edges(np.flatnonzero(shared >= s).tolist(), delete_vertices=False)
        parts = np.array(linked.connected_components().membership)
        sizes = np.bincount(parts)
        # A component takes the colour of its busiest node, which it keeps as others leave.
        leaders = np.unique(parts[picture.by_degree], return_index=True)[1]
        ranked = parts[picture.by_degree]
        largest = picture.by_degree[ranked == ranked[sizes[ranked].argmax()]]
        return {
            "groups": np.where(sizes[parts] > 1, leaders[parts], -1),
            "components": len(sizes),
            "alone": int((sizes == 1).sum()),
            "largest": largest,
        }

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[1.3, 1])
        drawing = picture.start(left)
        right.plot(profile["components"], color=ORANGE, label="components")
        right.plot(profile["largest"], color=BLUE, label="nodes in the largest")
        (dots,) = right.plot([], [], "o", color="black", clip_on=False)
        right.set(xlabel="shared hyperedges s", ylabel="count", ylim=(0, 1.05 * n))
        right.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        _legend_above(right)

        def update(result: Result) -> None:
            picture.show(drawing, result.groups, picture.shared >= result.s)
            dots.set_data([result.s] * 2, profile.loc[result.s])

        return update

    return Explorer(
        "s-components",
        controls={"s": slider("s", 1, len(profile), max(1, len(profile) // 8))},
        compute=compute,
        setup=setup,
        readout=lambda r: {
            "components": r.components,
            "nodes alone": r.alone,
            f"largest ({len(r.largest):,})": _names(h, r.largest),
        },
        code=lambda r: (
            f"{code}\nparts = mnc.hypergraphs.s_components(h, s={r.s})\n"
            f"mnc.plot.graph(mnc.hypergraphs.s_graph(h, s={r.s}), color=parts)\n"
            "mnc.hypergraphs.s_profile(h).plot()"
        ),
        slow=len(h.members) > QUICK_INCIDENCES,
    )


def hypercore(graph: Any = None) -> Explorer:
    """Peel a hypergraph down to its (k, t)-core (section 7.7).

    Parameters
    ----------
    graph
        Your own hypergraph; Game of Thrones by default.

    Examples
    --------
    >>> explorer = mnc.explore.hypercore(mnc.Hypergraph(["abx", "aby", "abz"]))
    >>> explorer.controls["k"].value, explorer.controls["t"].value = 3, 0.6
    >>> int(explorer.result.kept.sum())
    2
    """
    h, code = hypergraph_subject(graph, "got")
    picture = _Map(h)
    levels = functools.cache(lambda t: hypergraphs.coreness(h, t=t).to_numpy())
    ks = np.arange(1, levels(0.5).max() + 2)

    def sizes(t: float) -> np.ndarray:
        return len(h.vs) - np.searchsorted(np.sort(levels(t)), ks)

    def compute(k: int, t: float) -> dict[str, Any]:
        t = round(t, 2)
        return {"t": t, "kept": levels(t) >= k, "edges": len(hypergraphs.core(h, k=k, t=t).sizes)}

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[1.3, 1])
        drawing = picture.start(left)
        right.plot(ks, sizes(0.5), color=GREY, label="t = 0.5")
        (curve,) = right.plot([], [], color=BLUE, label="your t")
        right.plot(ks, sizes(1), **THEORY, label="t = 1")
        (dot,) = right.plot([], [], "o", color="black")
        right.set(xlabel="smallest degree k", ylabel="nodes in the core")
        right.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        _legend_above(right)

        def update(result: Result) -> None:
            inside = result.kept[picture.nodes][picture.pairs].all(axis=1)
            picture.show(drawing, np.where(result.kept, 0, -1), inside)
            curve.set_data(ks, sizes(result.t))
            dot.set_data([result.k], [result.kept.sum()])

        return update

    return Explorer(
        "The (k, t)-core",
        controls={
            "k": slider("smallest degree k", 1, int(ks[-1]), max(1, int(levels(0.9).max()))),
            "t": slider("share t that a hyperedge must keep", 0.5, 1.0, 0.9, step=0.05),
        },
        compute=compute,
        setup=setup,
        readout=lambda r: {
            "nodes": int(r.kept.sum()),
            "hyperedges": r.edges,
            "largest k at this t": int(levels(r.t).max()),
            "busiest": _names(h, picture.by_degree[r.kept[picture.by_degree]]),
        },
        code=lambda r: (
            f"{code}\ncore = mnc.hypergraphs.core(h, k={r.k}, t={r.t})\n"
            'mnc.plot.hypergraph(core, "two_section")'
        ),
        slow=len(h.members) > QUICK_INCIDENCES,
    )
