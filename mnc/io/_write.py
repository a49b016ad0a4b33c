"""Writes graphs and hypergraphs so that they read back the same."""

import csv
import gzip
import io
import json
import numbers
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arrays import edge_array
from mnc.core.errors import InputError
from mnc.core.files import explained, write_together
from mnc.core.graphs import GraphLike, as_graph, node_index
from mnc.core.hypergraph import Hypergraph, as_hypergraph
from mnc.core.notices import notice
from mnc.core.spreadsheet import as_text
from mnc.io import files
from mnc.io.formats.graphml import lines
from mnc.io.tables.cells import objects, same_text

KEPT = str | numbers.Real | np.bool_ | None


def write_graph(graph: GraphLike, path: files.PathLike, *, overwrite: bool = False) -> None:
    """Save a graph as GraphML or CSV, for `mnc.read_graph`, Gephi and others (section 1.5).

    Names, isolated nodes, direction, loops, repeats, weights and attributes are all written. Names
    become text, and so does a value that is neither a number nor a truth value.

    Parameters
    ----------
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
    (path, suffix), g = _target(path, ".graphml", ".csv"), _with_plain_values(as_graph(graph))
    _save(_edge_tables(g, path) if suffix == ".csv" else {path: "".join(lines(g))}, overwrite)


def write_hypergraph(hypergraph: Any, path: files.PathLike, *, overwrite: bool = False) -> None:
    """Save a hypergraph as HIF or CSV, for `mnc.read_hypergraph`, XGI and others (section 7.2).

    It may be XGI's, or a graph. Names, isolated nodes, repeats, weights and attributes are kept.

    Parameters
    ----------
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
    if suffix == ".csv":
        _save(_membership_tables(h, _with_plain_values(h.node_graph), path), overwrite)
    else:  # JSON has no NaN, so it is read back as null.
        document = json.loads(json.dumps(h.to_hif(), default=_plain), parse_constant=lambda _: None)
        _save({path: json.dumps(document) + "\n"}, overwrite)


def _target(path: Any, *suffixes: str) -> tuple[Path, str]:
    name = os.path.basename(path).lower() if isinstance(path, str | os.PathLike) else ""
    suffix = os.path.splitext(name.removesuffix(".gz"))[1]
    if suffix not in suffixes:
        raise InputError(f"The path must end in {' or '.join(suffixes)}, and it is {path!s:.80}.")
    return Path(path).expanduser(), suffix


def _save(texts: dict[Path, str], overwrite: bool) -> None:
    contents = {path: text.encode() for path, text in texts.items()}
    for path in [path for path in texts if path.suffix.lower() == ".gz"]:
        contents[path] = gzip.compress(contents[path], 6, mtime=0)
    with explained(" and ".join(map(str, texts)), "Check the folder."):
        remedy = "Choose another name, or pass overwrite=True."
        write_together(contents, replace=bool(overwrite), remedy=remedy)


def _edge_tables(g: ig.Graph, path: Path) -> dict[Path, str]:
    """Return the text of each of a graph's two files."""
    attributes = {title: g.es[title] for title in g.es.attributes()}
    if taken := sorted({"Source", "Target", "Type"}.intersection(attributes)):
        raise InputError(f"CSV needs the title {taken[0]!r}. Rename it, or write a .graphml file.")
    if "weight" in attributes:  # as networkx and GraphML understand a missing weight
        attributes["weight"] = [1 if w is None else w for w in attributes["weight"]]
    tails, heads = objects(g.vs["name"])[edge_array(g).T].tolist()
    kinds = ["Directed" if g.is_directed() else "Undirected"] * g.ecount()
    text = _csv({"Source": tails, "Target": heads, "Type": kinds, **attributes}.items())
    if g.is_directed() and not g.ecount():
        text += "# Directed graph\n"
    return {path: text, files.node_table_beside(path): _node_table(g, ".graphml")}


def _membership_tables(h: Hypergraph, nodes: ig.Graph, path: Path) -> dict[Path, str]:
    """Return the text of each of a hypergraph's two files."""
    if not h.sizes.all():
        raise InputError("CSV cannot hold a hyperedge with no node. Write a .hif file.")
    columns = [("edge", (h.owners + 1).tolist()), ("node", objects(nodes.vs["name"])[h.members])]
    if (h.weights != 1).any():
        columns.append(("weight", h.weights[h.owners].tolist()))
    return {path: _csv(columns), files.node_table_beside(path): _node_table(nodes, ".hif")}


def _node_table(g: ig.Graph, other_format: str) -> str:
    spellings: dict[str, str] = {}
    for name in g.vs["name"]:
        is_fragile = re.search(r"^$|^\s|\s\Z|[\0\r\n\xa0\u202f\ufeff]", name)
        if is_fragile or spellings.setdefault(same_text(name), name) != name:
            raise InputError(f"CSV would change the name {name!r}. Write a {other_format} file.")
    return _csv([("Id", g.vs["name"]), *((t, g.vs[t]) for t in g.vs.attributes() if t != "name")])


def _csv(columns: Iterable[tuple[str, Any]]) -> str:
    def cell(value: Any) -> Any:
        return as_text(value) if isinstance(value, str) else None if value != value else value

    out = io.StringIO()
    # Quotes keep a name that starts with # from being a comment.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows(zip(*(map(cell, [title, *values]) for title, values in columns), strict=True))
    text = out.getvalue()
    return text if text.isascii() else "\ufeff" + text  # Excel knows UTF-8 only by this mark.


def _with_plain_values(g: ig.Graph) -> ig.Graph:
    """Return a copy whose names are text, and whose values are of kinds that a file can hold."""
    names = list(map(str, node_index(g) if "name" not in g.vs.attributes() else g.vs["name"]))
    if (repeated := pd.Index(names, dtype=object).duplicated()).any():
        raise InputError(f"Two nodes have the name {names[repeated.argmax()]!r}. Rename one.")
    g, odd = g.copy(), []
    for title in g.attributes():
        g[title] = _plain(g[title])
    for items in (g.vs, g.es):
        for title in items.attributes():
            if not all(issubclass(kind, KEPT) for kind in set(map(type, items[title]))):
                odd.append(repr(title))
            items[title] = list(map(_plain, items[title]))
    if odd:
        notice(f"Values of {', '.join(odd)} were written as text.")
    g.vs["name"] = names
    return g


def _plain(value: Any) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    if type(value) in (type(None), bool, int, float, str):
        return value
    if isinstance(value, numbers.Real):
        return float(value)
    return None if pd.isna(value) is True else str(value)
