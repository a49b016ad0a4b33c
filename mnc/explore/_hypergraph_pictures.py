"""Explorers that draw the hyperedges of a small hypergraph."""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.textpath import TextPath

from mnc import hypergraphs
from mnc.core.arrays import edge_array
from mnc.core.errors import InputError
from mnc.core.hypergraph import Hypergraph
from mnc.core.notices import notice
from mnc.explore._canvas import Update
from mnc.explore._controls import choice, slider
from mnc.explore._explorer import Explorer, Result
from mnc.explore._hypergraph_subject import hypergraph_subject, small_part
from mnc.plot._drawing import GraphDrawing
from mnc.plot._hypergraph import HullDrawing, bipartite_places, outlines, places
from mnc.plot._style import BLUE, GREY, ORANGE, RED, literal

NO_PAIRS = np.empty((0, 2), np.int64)
# Forty hyperedges of this size have about 2,000 faces, which is all that a picture holds.
MAX_SIZE = 6
STEPS = 20
FACE_ORDERS = ["one hyperedge at a time", "at random", "pairs first"]
MEASURES = {"sf": "simplicial fraction", "es": "edit", "fes": "face edit"}


class _Panel:
    """Nodes with their names, and under them hyperedges, edges or both."""

    def __init__(self, ax: Axes, title: str, xy: np.ndarray, names: list[Any]) -> None:
        self.xy, self.area = xy, 230 if len(xy) <= 16 else 70
        self.graph, self.hulls = GraphDrawing(ax), HullDrawing(ax)
        self.marked = HullDrawing(ax)
        self.hulls.frame(xy)
        ax.set_title(title)
        short = [str(name)[:2] for name in names]  # Two letters fit into a node.
        if len(xy) <= 16 and len(set(short)) == len(set(map(str, names))):
            # As one set of markers, the names draw ten times as fast as texts would.
            labels = ax.scatter(xy[:, 0], xy[:, 1], s=1, color="black", linewidth=0, zorder=4)
            labels.set_paths([_centred_text(text) for text in short])

    def show(self, colours: Any, edges: np.ndarray = NO_PAIRS, marked: Any = None) -> None:
        """Colour the nodes, and draw edges with those marked in red."""
        marked = np.zeros(len(edges), dtype=bool) if marked is None else marked
        self.graph.show(
            self.xy, edges[~marked], color=colours, area=self.area, highlighted=edges[marked]
        )


def _centred_text(text: str) -> Path:
    shape = TextPath((0, 0), literal(text.strip() or "?"), size=10.5)
    return Path(shape.vertices - [shape.get_extents().intervalx.mean(), 3.6], shape.codes)


def _tints(count: int, chosen: int, colour: str) -> np.ndarray:
    return to_rgba_array(["#D8D8D8", colour])[(np.arange(count) == chosen).astype(int)]


def hypergraph_views(graph: Any = None) -> Explorer:
    """Follow a hyperedge and a node through four views of one hypergraph (sections 7.2 and 7.6).

    Parameters
    ----------
    graph
        Your own hypergraph, of which up to 20 nodes and 20 hyperedges are shown. By default the toy
        of Figure 7.3.

    Examples
    --------
    >>> explorer = mnc.explore.hypergraph_views()
    >>> explorer.controls["edge"].value = 3
    >>> explorer.result.members
    ['A', 'D', 'E', 'F']
    """
    h, code = small_part(*hypergraph_subject(graph, "toy-hypergraph"), 20, 20)
    dual, n, m = h.dual(), len(h.vs), len(h.sizes)
    xy, dual_xy = places(h), places(dual)
    shapes, dual_shapes = outlines(h, xy), outlines(dual, dual_xy)
    pairs = edge_array(hypergraphs.two_section(h))
    incidences, holds = np.c_[h.members, n + h.owners], h.incidence().toarray() > 0

    def compute(edge: int, node: int) -> dict[str, Any]:
        members = [h.nodes[v] for v in np.flatnonzero(holds[:, edge])]
        return {"members": members, "star": np.flatnonzero(holds[node]).tolist()}

    def setup(figure: Figure) -> Update:
        figure.subplots_adjust(0.02, 0.01, 0.98, 0.94, wspace=0.05, hspace=0.16)
        axes = figure.subplots(2, 2).ravel()
        own = _Panel(axes[0], "Hypergraph", xy, list(h.nodes))
        swapped = _Panel(axes[1], "Dual", dual_xy, list(range(m)))
        flat = _Panel(axes[2], "2-section", xy, list(h.nodes))
        rows = _Panel(axes[3], "Incidence graph", bipartite_places(h), [*h.nodes, *range(m)])

        def update(result: Result) -> None:
            nodes, edges = _tints(n, result.node, "#56B4E9"), _tints(m, result.edge, ORANGE)
            for panel, of, outline, chosen, colour in [
                (own, h, shapes, result.edge, RED),
                (swapped, dual, dual_shapes, result.node, BLUE),
            ]:
                picked = np.flatnonzero(of.sizes) == chosen
                panel.hulls.show(outline[~picked], GREY)
                panel.marked.show(outline[picked], colour)
            own.show(nodes)
            swapped.show(edges)
            flat.show(nodes, pairs, holds[pairs, result.edge].all(axis=1))
            rows.show(np.vstack([nodes, edges]), incidences, h.owners == result.edge)

        return update

    return Explorer(
        "One hypergraph, four views",
        controls={
            "edge": slider("hyperedge (red)", 0, m - 1, min(2, m - 1)),
            "node": choice(
                "node (blue)", {repr(v).strip("'"): i for i, v in enumerate(h.nodes)}, ordered=True
            ),
        },
        compute=compute,
        setup=setup,
        readout=lambda r: {
            f"hyperedge {r.edge} holds": ", ".join(map(str, r.members)) or "nothing",
            f"{h.nodes[r.node]} is in": ", ".join(map(str, r.star)) or "nothing",
            "sum of degrees": (int(h.degree().sum()), int(h.sizes.sum())),
        },
        code=lambda r: "\n".join(
            [
                code,
                "mnc.plot.hypergraph(h)",
                "mnc.plot.hypergraph(h.dual())",
                'mnc.plot.hypergraph(h, "two_section")',
                'mnc.plot.hypergraph(h, "bipartite")',
                f"h.edges[{r.edge}], h.dual().edges[{r.node}]",
            ]
        ),
        height=5.2,
    )


def _flower() -> Hypergraph:
    """Five triples around a hyperedge of five nodes."""
    h = Hypergraph(["abcde", "abv", "bcw", "cdx", "dey", "eaz"])
    angles = 2 * np.pi / 5 * np.r_[np.arange(5), np.arange(5) + 0.5]
    radii = np.repeat([1, 1.9], 5)
    h.vs["x"], h.vs["y"] = (radii * np.sin(angles)).tolist(), (radii * np.cos(angles)).tolist()
    return h


def _require_a_triple(h: Hypergraph) -> None:
    if not (h.sizes > 2).any():
        raise InputError(
            f"This explorer needs a hyperedge of 3 to {MAX_SIZE} nodes, and the edges of a graph "
            "have two. Pass a hypergraph, or a part of one such as h.star(node)."
        )


def _missing_faces(h: Hypergraph) -> list[tuple[Any, ...]]:
    """List the faces that are no hyperedge, those of the smallest hyperedges first."""
    ordered = ([v for v in h.nodes if v in edge] for edge in sorted(h.edges, key=len))
    faces = (f for e in ordered for size in range(2, len(e)) for f in combinations(e, size))
    return [face for face in dict.fromkeys(faces) if frozenset(face) not in h.edges]


def simpliciality(graph: Any = None) -> Explorer:
    """Add the missing faces to a hypergraph, and watch three measures rise to 1 (section 7.7).

    Parameters
    ----------
    graph
        Your own hypergraph, of which up to 40 small hyperedges are used. By default, five triples
        around a hyperedge of five nodes.

    Examples
    --------
    >>> explorer = mnc.explore.simpliciality(mnc.Hypergraph(["abc"]))
    >>> explorer.controls["percent"].value = 100
    >>> explorer.result.values.tolist()
    [1.0, 1.0, 1.0]
    """
    h, code = _flower(), 'h = mnc.Hypergraph(["abcde", "abv", "bcw", "cdx", "dey", "eaz"])'
    if graph is not None:
        h, code = hypergraph_subject(graph, "")
        if h.sizes.max() > MAX_SIZE and np.exp2(np.minimum(h.sizes, 50)).sum() > 60 * 2**MAX_SIZE:
            notice(f"Hyperedges of over {MAX_SIZE} nodes are left out: they have too many faces.")
            h, code = h.select(h.sizes <= MAX_SIZE), f"{code}\nh = h.select(h.sizes <= {MAX_SIZE})"
        _require_a_triple(h)
        h, code = small_part(h, code, 40, 40)
        _require_a_triple(h)
    missing, xy = _missing_faces(h), places(h)
    shuffled = [missing[i] for i in np.random.default_rng(0).permutation(len(missing))]
    orders = dict(zip(FACE_ORDERS, [missing, shuffled, sorted(shuffled, key=len)], strict=True))

    def added(order: str, percent: int) -> list[tuple[Any, ...]]:
        return orders[order][: round(len(missing) * percent / 100)]

    def measured(order: str) -> pd.DataFrame:
        percents = range(0, 101, 100 // STEPS)
        grown = (Hypergraph([*h.edges, *added(order, percent)]) for percent in percents)
        return pd.DataFrame(map(hypergraphs.simpliciality, grown), index=percents)

    curves = {order: measured(order) for order in orders}

    def compute(percent: int, order: str) -> dict[str, Any]:
        percent -= percent % (100 // STEPS)
        return {"faces": added(order, percent), "values": curves[order].loc[percent]}

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        panel = _Panel(left, "Added: pairs (red), larger faces (orange)", xy, list(h.nodes))
        panel.hulls.show(outlines(h, xy), BLUE)
        larger = HullDrawing(left, filled=False)
        lines = {key: right.plot([], [], label=label)[0] for key, label in MEASURES.items()}
        (dots,) = right.plot([], [], "o", color="black")
        right.set(xlim=(-3, 103), ylim=(-0.03, 1.3), yticks=np.linspace(0, 1, 6))
        right.set(xlabel="missing faces added (%)", ylabel="simpliciality")
        right.legend(loc="upper left", ncols=3, fontsize=10, handlelength=1, columnspacing=1)

        def update(result: Result) -> None:
            faces = Hypergraph(result.faces, nodes=h.nodes)
            pairs = faces.select(faces.sizes == 2).members.reshape(-1, 2)
            larger.show(outlines(faces.select(faces.sizes > 2), xy), ORANGE)
            panel.show("#D8D8D8", pairs, np.ones(len(pairs), dtype=bool))
            table = curves[result.order]
            for key, line in lines.items():
                line.set_data(table.index, table[key])
            dots.set_data([result.percent] * 3, result.values)

        return update

    return Explorer(
        "Simpliciality as faces are added",
        controls={
            "percent": slider("faces added (%)", 0, 100, 35, step=100 // STEPS),
            "order": choice("order", FACE_ORDERS),
        },
        compute=compute,
        setup=setup,
        readout=lambda r: {
            "faces added": f"{len(r.faces)} of {len(missing)}",
            **{label: r.values[key] for key, label in MEASURES.items()},
        },
        code=lambda r: (
            f"{code}\nfaces = {r.faces!r}\n"
            "mnc.hypergraphs.simpliciality(mnc.Hypergraph([*h.edges, *faces]))"
        ),
    )
