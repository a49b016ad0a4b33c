"""The explorer that shows one hypergraph in four ways (section 7.2)."""

from typing import Any

import numpy as np
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure

from mnc import hypergraphs
from mnc.core.arrays import edge_array
from mnc.explore.hypergraphs._panel import Panel, counted, describe_hyperedges
from mnc.explore.hypergraphs._subject import hypergraph_subject, small_part
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.names import Names
from mnc.explore.kit.snippets import listing
from mnc.plot.artists.hypergraph import bipartite_places, outlines, places
from mnc.plot.style import BLUE, GREY, RED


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

    names, edge_names = Names(h.node_graph), counted("hyperedge", h)
    node_names = dict(zip(h.nodes, names.labels, strict=True))

    def compute(edge: int, node: int) -> dict[str, Any]:
        members = [h.nodes[v] for v in np.flatnonzero(holds[:, edge])]
        return {"members": members, "star": np.flatnonzero(holds[node]).tolist()}

    def setup(figure: Figure) -> Update:
        figure.subplots_adjust(0.02, 0.01, 0.98, 0.94, wspace=0.05, hspace=0.16)
        axes = figure.subplots(2, 2).ravel()
        own, swapped = Panel(axes[0], "Hypergraph", xy), Panel(axes[1], "Dual", dual_xy)
        flat = Panel(axes[2], "2-section", xy)
        rows = Panel(axes[3], "Incidence graph", bipartite_places(h))
        degrees = h.degree().to_numpy()
        names.describe(own.graph, np.arange(n), {"degree": degrees}, movable=False)
        names.describe(
            flat.graph, np.arange(n), {"neighbours": np.bincount(pairs.ravel(), minlength=n)}
        )
        swapped.graph.describe(edge_names, {"size": h.sizes}, range(m), movable=False)
        rows.graph.describe(
            [*node_names, *edge_names], {"degree": [*degrees, *h.sizes]}, [*names.labels, *range(m)]
        )
        describe_hyperedges(own.hulls, h, edge_names, node_names)
        describe_hyperedges(swapped.hulls, dual, node_names, edge_names)

        def update(result: Result) -> None:
            nodes, edges = _tints(n, result.node, "#56B4E9"), _tints(m, result.edge, RED)
            for panel, of, outline, chosen, colour in [
                (own, h, shapes, result.edge, RED),
                (swapped, dual, dual_shapes, result.node, BLUE),
            ]:
                picked = np.flatnonzero(of.sizes) == chosen
                panel.hulls.show(outline, to_rgba_array([GREY, colour])[picked.astype(int)])
            own.show(nodes)
            swapped.show(edges)
            flat.show(nodes, pairs, holds[pairs, result.edge].all(axis=1))
            rows.show(np.vstack([nodes, edges]), incidences, h.owners == result.edge)

        return update

    return Explorer(
        "One hypergraph, four views",
        controls={
            "edge": slider("hyperedge (red)", 0, m - 1, min(2, m - 1)),
            "node": choice("node (blue)", names.menu(range(n)), ordered=True),
        },
        compute=compute,
        setup=setup,
        picks={"node": names.position, "edge": {name: e for e, name in enumerate(edge_names)}.get},
        readout=lambda r: {
            f"hyperedge {r.edge} holds": ", ".join(map(str, r.members)) or "nothing",
            f"hyperedges of {h.nodes[r.node]}": ", ".join(map(str, r.star)) or "nothing",
            "sum of degrees": (int(h.degree().sum()), int(h.sizes.sum())),
        },
        code=lambda r: listing(
            code,
            "mnc.plot.hypergraph(h)",
            "mnc.plot.hypergraph(h.dual())",
            'mnc.plot.hypergraph(h, "two_section")',
            'mnc.plot.hypergraph(h, "bipartite")',
            {
                f"hyperedge {r.edge} holds": f"*[v for v in h.nodes if v in h.edges[{r.edge}]]",
                f"hyperedges of {h.nodes[r.node]}": f"*sorted(h.dual().edges[{r.node}])",
                "sum of degrees": "h.degree().sum(), h.sizes.sum()",
            },
        ),
        height=5.2,
    )
