"""A view's two pictures: the packet that the script draws, and the still for where none runs."""

import io
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.colors import SymLogNorm, to_hex
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from mnc import plot
from mnc.core.arrays import from_edges
from mnc.core.notices import collect_notices
from mnc.explore.kit.frames import Part, pack
from mnc.explore.kit.scene import Scene
from mnc.explore.view.content import MAX_DETAILED_EDGES, Content
from mnc.plot.artists.graph import GraphDrawing, line_width, relative_length
from mnc.plot.scales import edge_widths
from mnc.plot.style import STYLE

INCHES = 9.6, 5.6
# The edges' total length in a still, in widths of the picture. Agg's time follows it.
STILL_INK = 1500
STILL_LABELS, ALL_LABELLED = 8, 40
MAX_LISTED_GROUPS = 1000


def packet(content: Content, inches: tuple[float, float] = INCHES) -> bytes:
    """Return the frame, and after it all that stands around the canvas."""
    with mpl.rc_context(STYLE):
        figure = Figure(inches, dpi=100)
        drawing = GraphDrawing(figure.add_axes((0, 0, 1, 1)))
        drawing.ax.set_anchor("C")
        drawing.frame(content.xy)
        colours, widths = content.colouring.colours[content.nodes], None
        if content.weights is not None:
            widths = edge_widths(content.weights, min(line_width(content.xy, content.edges), 1))
        drawing.show(
            content.xy, content.edges, color=colours, area=content.areas, edge_width=widths
        )
        drawing.describe(
            content.names,
            content.values,
            content.labels,
            prominence=content.areas if content.sized_by else None,
            directed=content.directed,
            movable=content.movable and len(content.edges) <= MAX_DETAILED_EDGES,
            edge_values=content.edge_values,
        )
        frame = Scene(figure).frame()
    around = {"title": content.title, "census": content.census, "notes": content.left_out}
    return pack([frame, Part(around | _key(content))])


def _key(content: Content) -> dict[str, Any]:
    """Return what the legend says."""
    colouring = content.colouring
    key: dict[str, Any] = {"colouredBy": colouring.title, "sizedBy": content.sized_by}
    key["widenedBy"] = content.widened_by
    if colouring.groups is not None:
        groups = colouring.groups[content.nodes]
        present, first, sizes = np.unique(groups, return_index=True, return_counts=True)
        listed = np.sort(np.argsort(-sizes, kind="stable")[:MAX_LISTED_GROUPS])
        listed = np.roll(listed, -1) if len(listed) and present[listed[0]] < 0 else listed
        names = [*map(str, colouring.names), "no value"]
        colours = colouring.colours[content.nodes[first]]
        key["groups"] = [
            {"number": present[i], "name": names[present[i]], "colour": to_hex(colours[i])}
            | {"size": sizes[i]}
            for i in listed
        ]
        key["unlisted"], key["groupOf"] = len(present) - len(listed), groups
    elif colouring.scale is not None and colouring.scale.norm.scaled():
        low, high = np.array(colouring.scale.get_clim(), dtype=float).tolist()
        norm, ramp = colouring.scale.norm, colouring.scale.cmap(np.linspace(0, int(low < high), 9))
        ticks = np.array(MaxNLocator(4).tick_values(low, high) if low < high else [low], float)
        if isinstance(norm, SymLogNorm):
            ticks = 100.0 ** np.arange(10)
        key["scale"] = {
            "colours": [to_hex(c) for c in ramp],
            "ticks": [
                [np.asarray(norm(tick)).item(), f"{tick:.10g}"]
                for tick in ticks.tolist()
                if low <= tick <= high
            ],
        }
    return key


def still(content: Content) -> bytes:
    """Return a PNG. Where edges would cover it, it has only every so many of them."""
    every = max(1, round(relative_length(content.xy, content.edges) / STILL_INK))
    g = from_edges(len(content.nodes), content.edges[::every], directed=content.directed)
    if content.weights is not None:
        g.es["weight"] = content.weights[::every].tolist()
    texts = content.names if content.labels is None else content.labels
    g.vs["label"] = [str(text).encode(errors="replace").decode() for text in texts]
    labels = min(g.vcount(), STILL_LABELS) if g.vcount() > ALL_LABELLED else True
    colouring, out = content.colouring, io.BytesIO()
    if colouring.values is None:
        color: Any = list(map(tuple, colouring.colours[content.nodes]))
    else:
        color = colouring.values.iloc[content.nodes].reset_index(drop=True).rename(colouring.title)
    with mpl.rc_context(STYLE), collect_notices():
        figure = Figure(INCHES, dpi=100, layout="constrained")
        look = {"color": color, "size": content.areas if content.sized_by else None}
        plot.graph(
            g, positions=content.xy, **look, labels=labels, legend=True, ax=figure.subplots()
        )
        figure.savefig(out, format="png")
    return out.getvalue()
