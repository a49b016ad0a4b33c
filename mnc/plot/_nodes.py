"""What the pictures of graphs, covers and hypergraphs share: which nodes, where, and named how."""

import numbers
from collections.abc import Set
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arguments import integer, suggestion
from mnc.core.errors import InputError
from mnc.core.graphs import in_node_order, node_index
from mnc.core.notices import notice
from mnc.core.seeds import Seed
from mnc.plot.layouts import legible_part, own_positions

MAX_LABELS = 300


def drawn_nodes(g: ig.Graph, positions: Any, seed: Seed) -> np.ndarray:
    """Return the nodes of a still picture, with a notice if they are not all."""
    if positions is not None or own_positions(g) is not None:
        return np.arange(g.vcount())
    part = legible_part(g, seed)
    if len(part) < g.vcount():
        kind = "connected part" if g.induced_subgraph(part).is_connected("weak") else "part"
        notice(f"The picture shows a {kind} of the graph's {g.vcount():,} nodes.")
    return part


def read_labels(
    g: ig.Graph, part: np.ndarray, labels: Any, areas: np.ndarray | None = None
) -> dict[int, str]:
    """Return the text for each labelled node by its position in the drawn part, prominent first.

    Prominence is the area, and among equal areas the degree.
    """
    if labels is None or isinstance(labels, bool | np.bool_):
        labels = len(part) if (len(part) <= 40 if labels is None else labels) else 0
    count = integer("labels", labels) if isinstance(labels, numbers.Real) else None
    if count == 0:
        return {}
    keys = [np.array(g.degree())[part], *([] if areas is None else [areas])]
    order = np.lexsort(np.negative(keys))[:count]
    given = _own_texts(g, part[order]) if count else _chosen_texts(g, labels)
    texts = {int(i): _written(given[part[i]]) for i in order if part[i] in given}
    texts = {i: text for i, text in texts.items() if text}
    if len(texts) > MAX_LABELS:
        raise InputError(
            f"At most {MAX_LABELS} labels are readable. Pass labels=15, or a list of names."
        )
    return texts


def _written(value: Any) -> str:
    return "" if pd.api.types.is_scalar(value) and pd.isna(value) else str(value).strip()


def _own_texts(g: ig.Graph, nodes: Any) -> dict[int, Any]:
    """Return what these nodes are called: their ``label``, or else their name."""
    names = node_index(g)
    labels = g.vs["label"] if "label" in g.vs.attributes() else [None] * g.vcount()
    return {v: _written(labels[v]) or str(names[v]) for v in nodes}


def _chosen_texts(g: ig.Graph, labels: Any) -> dict[int, Any]:
    positions = {name: v for v, name in enumerate(node_index(g))}
    if isinstance(labels, dict | pd.Series):
        return {positions[name]: text for name, text in labels.items() if name in positions}
    if isinstance(labels, str | ig.VertexClustering) or not np.iterable(labels):
        return dict(enumerate(in_node_order(g, labels, "labels")))
    items = list(labels)
    if len(items) == g.vcount() and not isinstance(labels, pd.Index | Set):
        all_names = all(isinstance(item, str) for item in items) and set(items) == set(positions)
        if not all_names:
            return dict(enumerate(items))
    texts = _own_texts(g, range(g.vcount()))
    known = {text: v for v, text in texts.items()} | positions
    nodes = [known.get(item, known.get(str(item))) for item in items]
    if None in nodes:
        unknown = items[nodes.index(None)]
        raise InputError(
            f"labels has {unknown!r}, which is no node.{suggestion(unknown, list(known)[:100_000])}"
            f" Give names of nodes, or a text for each of the {g.vcount():,}."
        )
    return {v: texts[v] for v in nodes if v is not None}
