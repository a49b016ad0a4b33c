"""The explorer that shows one hypergraph in four ways (section 7.2)."""

from typing import Any

import numpy as np
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure

from mnc import hypergraphs
from mnc.core.arrays import edge_array
from mnc.explore._canvas import Update
from mnc.explore._controls import choice, slider
from mnc.explore._explorer import Explorer, Result
from mnc.explore._hypergraph_panel import Panel
from mnc.explore._hypergraph_subject import hypergraph_subject, small_part
from mnc.plot._hypergraph import bipartite_places, outlines, places
from mnc.plot._style import BLUE, GREY, RED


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
        own = Panel(axes[0], "Hypergraph", xy, list(h.nodes))
        swapped = Panel(axes[1], "Dual", dual_xy, list(range(m)))
        flat = Panel(axes[2], "2-section", xy, list(h.nodes))
        rows = Panel(axes[3], "Incidence graph", bipartite_places(h), [*h.nodes, *range(m)])

        def update(result: Result) -> None:
            nodes, edges = _tints(n, result.node, "#56B4E9"), _tints(m, result.edge, RED)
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
