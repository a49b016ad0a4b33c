"""The explorer that adds the missing faces to a hypergraph (section 7.7)."""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from mnc import hypergraphs
from mnc.core.errors import InputError
from mnc.core.hypergraph import Hypergraph
from mnc.core.notices import notice
from mnc.explore.hypergraphs._panel import Panel, counted, describe_hyperedges
from mnc.explore.hypergraphs._subject import hypergraph_subject, small_part
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.names import Names
from mnc.explore.kit.snippets import listing
from mnc.plot.artists.hypergraph import HullDrawing, outlines, places
from mnc.plot.artists.pointing import describe
from mnc.plot.style import BLUE, ORANGE

# Forty hyperedges of this size have about 2,000 faces, which is all that a picture holds.
MAX_SIZE = 6
STEPS = 20
FACE_ORDERS = ["one hyperedge at a time", "at random", "pairs first"]
MEASURES = {"sf": "simplicial fraction", "es": "edit", "fes": "face edit"}
NAMES = MEASURES | {"es": "edit simpliciality", "fes": "face edit simpliciality"}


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
        panel = Panel(left, "Added: pairs (red), larger faces (orange)", xy)
        panel.hulls.show(outlines(h, xy), BLUE)
        names = Names(h.node_graph)
        node_names = dict(zip(h.nodes, names.labels, strict=True))
        describe_hyperedges(panel.hulls, h, counted("hyperedge", h), node_names)
        larger = HullDrawing(left, filled=False)
        lines = {key: right.plot([], [], label=label)[0] for key, label in MEASURES.items()}
        (dots,) = right.plot([], [], "o", color="black")
        right.set(xlim=(-3, 103), ylim=(-0.03, 1.3), yticks=np.linspace(0, 1, 6))
        right.set(xlabel="missing faces added (%)", ylabel="simpliciality")
        right.legend(loc="upper left", ncols=3, fontsize=10, handlelength=1, columnspacing=1)

        def update(result: Result) -> None:
            faces = Hypergraph(result.faces, nodes=h.nodes)
            pairs = faces.select(faces.sizes == 2).members.reshape(-1, 2)
            groups = faces.select(faces.sizes > 2)
            larger.show(outlines(groups, xy), ORANGE)
            describe_hyperedges(larger, groups, counted("added face", groups), node_names)
            told = {"degree at first": h.degree(), "faces added": faces.degree()}
            names.describe(panel.graph, np.arange(len(xy)), told, movable=False)
            # The outlines of many faces run side by side, and thick ones would merge.
            larger.hulls.set_linewidth(np.clip(8 / max(1, (faces.sizes > 2).sum()), 0.6, 2))
            panel.show("#D8D8D8", pairs, np.ones(len(pairs), dtype=bool))
            table = curves[result.order]
            for key, line in lines.items():
                line.set_data(table.index, table[key])
            dots.set_data([result.percent] * 3, result.values)
            describe(
                dots, values={"value": result.values}, labels=map(NAMES.get, result.values.index)
            )

        return update

    return Explorer(
        "Simpliciality as faces are added",
        controls={
            "percent": slider("faces added (%)", 0, 100, 35, step=100 // STEPS),
            "order": choice("order", FACE_ORDERS),
        },
        compute=compute,
        setup=setup,
        play="percent",
        readout=lambda r: {
            "faces added": f"{len(r.faces)} of {len(missing)}",
            **{label: r.values[key] for key, label in NAMES.items()},
        },
        code=lambda r: listing(
            code,
            f"faces = {r.faces!r}",
            "found = mnc.hypergraphs.simpliciality(mnc.Hypergraph([*h.edges, *faces]))",
            {"faces added": f'len(faces), "of {len(missing)}"'},
            {label: f'found["{key}"]' for key, label in NAMES.items()},
        ),
    )
