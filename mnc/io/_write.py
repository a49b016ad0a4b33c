"""Writes graphs and hypergraphs so that they read back the same."""

import csv
import io
import json
import math
import numbers
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape, quoteattr

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arrays import edge_array
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, as_graph, node_index
from mnc.core.hypergraph import as_hypergraph
from mnc.core.notices import notice
from mnc.core.spreadsheet import as_text
from mnc.io import files
from mnc.io._table import same_text

Columns = dict[str, list[Any]]
NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
GRAPHML_TYPES = {bool: "boolean", int: "long", float: "double"}


def write_graph(graph: GraphLike, path: files.PathLike, *, overwrite: bool = False) -> None:
    """Save a graph as GraphML or CSV, for `mnc.read_graph`, Gephi and others (section 1.5).

    Names, isolated nodes, direction, loops, repeats, weights and attributes are all written. Names
    become text, and so does a value that is neither a number nor a truth value.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    path
        Ends in ``.graphml`` or ``.csv``, and then ``.gz`` to compress. Beside ``NAME.csv``, which
        has the edges, goes ``NAME.nodes.csv``. Only GraphML keeps the types of values, and the
        attributes of the graph as a whole.
    overwrite
        Whether a file that exists may be replaced.

    Examples
    --------
    >>> mnc.write_graph(ig.Graph.Formula("a --> b, c"), "example.csv")
    >>> g = mnc.read_graph("example.csv")
    >>> g.vs["name"], g.is_directed()
    (['a', 'b', 'c'], True)
    """
    g = as_graph(graph)
    path, suffix = _target(path, ".graphml", ".csv")
    texts = {path: "".join(_graphml(g))} if suffix == ".graphml" else _edge_tables(g, path)
    files.save(texts, overwrite=overwrite)
    _mention_texts(g)


def write_hypergraph(hypergraph: Any, path: files.PathLike, *, overwrite: bool = False) -> None:
    """Save a hypergraph as HIF or CSV, for `mnc.read_hypergraph`, XGI and others (section 7.2).

    Names, isolated nodes, repeats, weights and the nodes' attributes are all written.

    Parameters
    ----------
    hypergraph
        A `mnc.Hypergraph`, one of XGI's, or a graph.
    path
        Ends in ``.hif``, ``.json`` or ``.csv``, and then ``.gz`` to compress. Beside ``NAME.csv``,
        which has a row per membership, goes ``NAME.nodes.csv``.
    overwrite
        Whether a file that exists may be replaced.

    Examples
    --------
    >>> mnc.write_hypergraph(mnc.Hypergraph(["abc", "cd"], [2, 1]), "example.hif")
    >>> mnc.read_hypergraph("example.hif")
    <Hypergraph: 4 nodes, 2 weighted hyperedges of size 2 to 3>
    """
    h = as_hypergraph(hypergraph)
    path, suffix = _target(path, ".hif", ".json", ".csv")
    if suffix != ".csv":
        texts = {path: json.dumps(_as_json(h.to_hif()), allow_nan=False) + "\n"}
    elif not h.sizes.all():
        raise InputError("CSV cannot hold a hyperedge with no node. Write a .hif file.")
    else:
        names = _csv_names(h.node_graph, ".hif")
        columns = [("edge", (h.owners + 1).tolist()), ("node", names[h.members].tolist())]
        if (h.weights != 1).any():
            columns.append(("weight", h.weights[h.owners].tolist()))
        texts = {path: _csv(columns), **_node_table(h.node_graph, names, path)}
        _mention_texts(h.node_graph)
    files.save(texts, overwrite=overwrite)


def _target(path: Any, *suffixes: str) -> tuple[Path, str]:
    name = os.path.basename(path).lower() if isinstance(path, str | os.PathLike) else ""
    suffix = os.path.splitext(name.removesuffix(".gz"))[1]
    if suffix not in suffixes:
        raise InputError(f"The path must end in {' or '.join(suffixes)}, and it is {path!s:.80}.")
    return Path(path).expanduser(), suffix


def _names(g: ig.Graph) -> list[str]:
    names = list(map(str, node_index(g) if "name" not in g.vs.attributes() else g.vs["name"]))
    if (repeated := pd.Index(names, dtype=object).duplicated()).any():
        raise InputError(f"Two nodes have the name {names[repeated.argmax()]!r}. Rename one.")
    return names


def _plain(value: Any) -> Any:
    """Return a value as None, a truth value, a number or text."""
    if isinstance(value, np.generic):
        value = value.item()
    if type(value) in (type(None), bool, int, float, str):
        return value
    if isinstance(value, numbers.Real):
        return float(value)
    return None if pd.isna(value) is True else str(value)


def _columns(items: Any, *, but: str | None = None) -> Columns:
    return {t: list(map(_plain, items[t])) for t in items.attributes() if t != but}


def _mention_texts(g: ig.Graph) -> None:
    odd = [
        title
        for items in (g.vs, g.es)
        for title in items.attributes()
        if any(
            not issubclass(k, str | numbers.Real | np.bool_ | None)
            for k in set(map(type, items[title]))
        )
    ]
    if odd:
        notice(f"Values of {', '.join(map(repr, odd))} were written as text.")


def _as_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _as_json(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_as_json, value))
    value = _plain(value)
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _csv_names(g: ig.Graph, other: str) -> np.ndarray:
    names, seen = _names(g), set()
    for name in names:
        key = same_text(name)
        if not name or key in seen or re.search(r"^\s|\s\Z|[\0\r\n\xa0\u202f\ufeff]", name):
            raise InputError(
                f"The name {name!r} would not come back from CSV as it is. Write a {other} file."
            )
        seen.add(key)
    return np.array(names, dtype=object)


def _csv(columns: Iterable[tuple[str, list[Any]]]) -> str:
    def cell(value: Any) -> Any:
        return as_text(value) if isinstance(value, str) else None if value != value else value

    out = io.StringIO()
    # Quotes keep a name that starts with # from being a comment.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows(zip(*(map(cell, [title, *values]) for title, values in columns), strict=True))
    text = out.getvalue()
    return text if text.isascii() else "\ufeff" + text  # Excel knows UTF-8 only by this mark.


def _node_table(g: ig.Graph, names: np.ndarray, path: Path) -> dict[Path, str]:
    columns = [("Id", names.tolist()), *_columns(g.vs, but="name").items()]
    return {files.node_table_beside(path): _csv(columns)}


def _edge_tables(g: ig.Graph, path: Path) -> dict[Path, str]:
    names, attributes = _csv_names(g, ".graphml"), _columns(g.es)
    if taken := sorted({"Source", "Target", "Type"}.intersection(attributes)):
        raise InputError(f"CSV needs the title {taken[0]!r}. Rename it, or write a .graphml file.")
    if "weight" in attributes:  # as networkx and GraphML understand a missing weight
        attributes["weight"] = [1 if w is None else w for w in attributes["weight"]]
    tails, heads = names[edge_array(g).T].tolist()
    kinds = ["Directed" if g.is_directed() else "Undirected"] * g.ecount()
    text = _csv({"Source": tails, "Target": heads, "Type": kinds, **attributes}.items())
    if g.is_directed() and not g.ecount():
        text += "# Directed graph\n"
    return {path: text, **_node_table(g, names, path)}


def _graphml(g: ig.Graph) -> Iterator[str]:
    """Igraph's writer rounds floats to 15 digits, and networkx's reorders the edges."""
    names = _names(g)
    parts = {
        "graph": {title: [_plain(g[title])] for title in g.attributes()},
        "node": {"name": names, **_columns(g.vs, but="name")},
        "edge": _columns(g.es),
    }
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    data = {"graph": [""], "node": [""] * g.vcount(), "edge": [""] * g.ecount()}
    for kind, columns in parts.items():
        for i, (title, values) in enumerate(columns.items()):
            types = set(map(type, values)) - {type(None)}
            types = {float} if types == {int, float} else types
            declared = GRAPHML_TYPES.get(types.pop(), "string") if len(types) == 1 else "string"
            key, shown = f"{kind}{i}", quoteattr(_xml_text(title))
            yield f'<key id="{key}" for="{kind}" attr.name={shown} attr.type="{declared}"/>\n'
            for row, value in enumerate(values):
                if value is not None:
                    text = str(value).lower() if declared == "boolean" else _xml_text(str(value))
                    data[kind][row] += (
                        f'<data key="{key}">{escape(text, {chr(13): "&#13;"})}</data>'
                    )
    yield f'<graph edgedefault="{"" if g.is_directed() else "un"}directed">{data["graph"][0]}\n'
    ids = list(map(quoteattr, names))
    for own, inner in zip(ids, data["node"], strict=True):
        yield f"<node id={own}>{inner}</node>\n"
    for (tail, head), inner in zip(g.get_edgelist(), data["edge"], strict=True):
        yield f"<edge source={ids[tail]} target={ids[head]}>{inner}</edge>\n"
    yield "</graph>\n</graphml>\n"


def _xml_text(text: str) -> str:
    if NOT_IN_XML.search(text):
        raise InputError(f"GraphML cannot hold the control character in {text[:60]!r}. Remove it.")
    return text
