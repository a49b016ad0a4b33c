"""Writes graphs and hypergraphs so that they read back the same."""

import json
import math
import numbers
import os
from pathlib import Path
from typing import Any

import igraph as ig
import numpy as np

from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, as_graph
from mnc.core.hypergraph import as_hypergraph
from mnc.core.notices import notice
from mnc.io import files
from mnc.io._write_csv import edge_tables, membership_tables
from mnc.io._write_graphml import graphml
from mnc.io._written_values import plain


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
    texts = {path: "".join(graphml(g))} if suffix == ".graphml" else edge_tables(g, path)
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
    else:
        texts = membership_tables(h, path)
        _mention_texts(h.node_graph)
    files.save(texts, overwrite=overwrite)


def _target(path: Any, *suffixes: str) -> tuple[Path, str]:
    name = os.path.basename(path).lower() if isinstance(path, str | os.PathLike) else ""
    suffix = os.path.splitext(name.removesuffix(".gz"))[1]
    if suffix not in suffixes:
        raise InputError(f"The path must end in {' or '.join(suffixes)}, and it is {path!s:.80}.")
    return Path(path).expanduser(), suffix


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
    value = plain(value)
    return None if isinstance(value, float) and not math.isfinite(value) else value
