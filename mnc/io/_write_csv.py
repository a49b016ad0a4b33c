"""Makes the text of CSV files, which a spreadsheet can open safely."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import igraph as ig
import numpy as np

from mnc.core.arrays import edge_array
from mnc.core.errors import InputError
from mnc.core.hypergraph import Hypergraph
from mnc.core.spreadsheet import as_text
from mnc.io import files
from mnc.io._table import same_text
from mnc.io._written_values import columns_of, names_of


def _csv_names(g: ig.Graph, other: str) -> np.ndarray:
    names, seen = names_of(g), set()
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
    columns = [("Id", names.tolist()), *columns_of(g.vs, but="name").items()]
    return {files.node_table_beside(path): _csv(columns)}


def edge_tables(g: ig.Graph, path: Path) -> dict[Path, str]:
    """Return the text of each of a graph's two files."""
    names, attributes = _csv_names(g, ".graphml"), columns_of(g.es)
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


def membership_tables(h: Hypergraph, path: Path) -> dict[Path, str]:
    """Return the text of each of a hypergraph's two files."""
    if not h.sizes.all():
        raise InputError("CSV cannot hold a hyperedge with no node. Write a .hif file.")
    names = _csv_names(h.node_graph, ".hif")
    columns = [("edge", (h.owners + 1).tolist()), ("node", names[h.members].tolist())]
    if (h.weights != 1).any():
        columns.append(("weight", h.weights[h.owners].tolist()))
    return {path: _csv(columns), **_node_table(h.node_graph, names, path)}
