"""What a view shows of a graph: which nodes and edges, where, and what the pointer tells."""

import numbers
from dataclasses import dataclass, replace
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arrays import edge_array, from_edges
from mnc.core.graphs import edge_values, graph_name, in_node_order, node_index
from mnc.core.notices import plural
from mnc.core.seeds import Seed, generator
from mnc.plot.artists.graph import node_area
from mnc.plot.layouts import layout, own_positions, read_positions
from mnc.plot.scales import Colouring, node_areas, node_colours, title_of

MAX_NODES, MAX_EDGES = 150_000, 1_500_000
# Past this, the script shades the edges' density (CROWD in kit/web/crowd.js).
MAX_DETAILED_EDGES = 50_000
MAX_ATTRIBUTES, MAX_LETTERS = 12, 200
# In square points: what all the dots together may cover, and the least that one can be seen at.
MAX_COVER, MIN_AREA = 40_000, 1.5


@dataclass(frozen=True, eq=False)
class Content:
    """All has an entry for each node or edge that is shown, except `colouring`: see `nodes`."""

    title: str
    nodes: np.ndarray  # positions in the whole graph
    names: list[Any]
    labels: list[Any] | None
    xy: np.ndarray
    movable: bool
    colouring: Colouring
    areas: np.ndarray
    sized_by: str
    values: dict[str, list[Any]]
    edges: np.ndarray
    directed: bool
    weights: np.ndarray | None  # None unless they differ
    widened_by: str
    edge_values: dict[str, list[Any]]
    left_out: list[str]

    @property
    def census(self) -> str:
        """The numbers of nodes and edges, in words."""
        links = plural(len(self.edges), "arc" if self.directed else "edge")
        return f"{plural(len(self.nodes), 'node')}, {links}"


def gather(
    g: ig.Graph, *, color: Any, size: Any, positions: Any, weight: str | None, seed: Seed
) -> Content:
    """Read the options of `view`. The layout comes last, so that a mistake is told at once."""
    names, rng = node_index(g), generator(seed)
    colouring = node_colours(g, color)
    areas = node_areas(g, size, node_area(min(g.vcount(), MAX_NODES)))
    weights = edge_values(g, weight, "weight")
    xy = own_positions(g) if positions is None else read_positions(g, positions)

    left_out: list[str] = []
    nodes, kept, edges = _within_limits(g, rng, left_out)
    weights = None if weights is None else weights[kept]
    detailed = len(edges) <= MAX_DETAILED_EDGES
    widened = detailed and weights is not None and len(set(weights)) > 1
    if not detailed and g.es.attributes():
        left_out.append(f"Past {MAX_DETAILED_EDGES:,} edges, their widths and values are left out.")
    if not detailed and g.is_directed():
        left_out.append(f"Past {MAX_DETAILED_EDGES:,} arcs, arrowheads show only at the pointer.")

    columns = _attributes(g.vs, "node", left_out)
    arcs = {"in-degree": g.indegree(), "out-degree": g.outdegree()} if g.is_directed() else {}
    columns = {"degree": g.degree()} | arcs | columns
    sized_by = ""
    if not (size is None or isinstance(size, numbers.Real)):
        sizes = in_node_order(g, size, "size").tolist()
        sized_by = title_of(size) or _title_among(columns, sizes, "size")
        areas = np.maximum(areas * MAX_COVER / max(areas.sum(), MAX_COVER), MIN_AREA)
        columns[sized_by] = sizes
    if colouring.values is not None:
        values = colouring.values.tolist()
        title = colouring.title or _title_among(columns, values, "colour")
        colouring, columns[title] = replace(colouring, title=title), values
    told = _attributes(g.es, "edge", left_out) if detailed else {}

    movable = xy is None
    if xy is None:
        part = from_edges(len(nodes), edges)
        if weights is not None:
            part.es["weight"] = weights.tolist()
        xy = layout(part, seed=seed).to_numpy()
    else:
        xy = xy[nodes]
    shown_names, labels = names[nodes].tolist(), None
    if "label" in g.vs.attributes():
        given = _cells(g.vs["label"], nodes)
        labels = [
            name if v in (None, "") else v for name, v in zip(shown_names, given, strict=True)
        ]
    return Content(
        title=graph_name(g),
        nodes=nodes,
        names=shown_names,
        labels=labels,
        xy=xy,
        movable=movable,
        colouring=colouring,
        areas=areas[nodes],
        sized_by=sized_by,
        values={label: _cells(column, nodes) for label, column in columns.items()},
        edges=edges,
        directed=g.is_directed(),
        weights=weights if widened else None,
        widened_by=str(weight) if widened else "",
        edge_values={label: _cells(column, kept) for label, column in told.items()},
        left_out=left_out,
    )


def _within_limits(
    g: ig.Graph, rng: np.random.Generator, left_out: list[str]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the nodes to show, the edges to show, and those edges' ends among the nodes."""
    nodes, kept, edges = np.arange(g.vcount()), np.arange(g.ecount()), edge_array(g)
    if len(nodes) > MAX_NODES:
        nodes = np.sort(np.argsort(-np.array(g.degree()), kind="stable")[:MAX_NODES])
        kept = np.flatnonzero(np.isin(edges, nodes).all(axis=1))
        edges = np.searchsorted(nodes, edges[kept])
        left_out.append(
            f"A view holds {MAX_NODES:,} nodes. Left out the {g.vcount() - MAX_NODES:,} of lowest "
            f"degree, and their {plural(g.ecount() - len(kept), 'edge')}."
        )
    if len(kept) > MAX_EDGES:
        left_out.append(
            f"A view holds {MAX_EDGES:,} edges. Left out {len(kept) - MAX_EDGES:,}, at random."
        )
        sample = np.sort(rng.choice(len(kept), MAX_EDGES, replace=False))
        kept, edges = kept[sample], edges[sample]
    return nodes, kept, edges


def _title_among(columns: dict[str, list[Any]], values: list[Any], otherwise: str) -> str:
    """Name a plain list, such as ``g.degree()``, after the column that it repeats."""
    given = pd.Series(values, dtype=object)
    same = (title for title, c in columns.items() if given.equals(pd.Series(c, dtype=object)))
    return next(same, otherwise)


def _attributes(items: Any, kind: str, left_out: list[str]) -> dict[str, list[Any]]:
    names = [a for a in items.attributes() if kind == "edge" or a not in ("name", "label")]
    if len(names) > MAX_ATTRIBUTES:
        left_out.append(
            f"The pointer tells the first {MAX_ATTRIBUTES} of {len(names):,} {kind} attributes."
        )
    return {name: items[name] for name in names[:MAX_ATTRIBUTES]}


def _cells(column: list[Any], rows: np.ndarray) -> list[Any]:
    """Return some rows of a column: numbers as they are, the missing as None, the rest as text."""
    column = column if len(rows) == len(column) else [column[row] for row in rows]
    if set(map(type, column)) <= {int, float}:
        return column
    return [_cell(value) for value in column]


def _cell(value: Any) -> Any:
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return None
    if isinstance(value, int | float | np.number | np.bool_):
        return value
    text = str(value)
    return text if len(text) <= MAX_LETTERS else text[: MAX_LETTERS - 1] + "…"
