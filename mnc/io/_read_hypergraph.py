"""`read_hypergraph`: gets rows from text, Excel or pandas, or a document from HIF."""

import json
import re
from collections.abc import Sequence
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arguments import integer, one_of
from mnc.core.errors import InputError
from mnc.core.hypergraph import Hypergraph
from mnc.core.notices import notice, plural
from mnc.io import _formats, _node_table, _sheets, files
from mnc.io._columns import objects
from mnc.io._draft import Draft
from mnc.io._frames import from_frame
from mnc.io._hyperedges import from_rows
from mnc.io._naming import mention_lookalikes
from mnc.io._ragged import NESTED_START, text_rows
from mnc.io._snap_konect import KONECT, declared
from mnc.io._table import Origin, Row, Table, one_spelling, unguarded


def read_hypergraph(
    path: Any,
    *,
    nodes: Any = None,
    header: bool | None = None,
    columns: Sequence[str | int] | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    comments: str | None = None,
    skip: int = 0,
    encoding: str = "utf-8-sig",
) -> Hypergraph:
    r"""Read a hypergraph with one hyperedge on each line, or from a HIF file (section 7.2).

    Names in a text file stay text, and nodes come in order of first appearance. Repeated and
    singleton hyperedges are kept. One line of notice says how the file was read. Files may have up
    to 1 GB.

    A row of titles gives columns their roles. ``weight`` holds weights. Rows with the same ``edge``
    (or ``id``, ``group``, ``paper``, …) form one hyperedge, so a table of memberships works too.
    Nodes are under titles such as ``node`` or ``author 2``, or all in one cell under ``members``.

    Parameters
    ----------
    path
        Text whose cells are separated by commas, semicolons, tabs, bars or spaces; Excel; a JSON
        file in the Hypergraph Interchange Format; any of these compressed; or a pandas DataFrame.
    header
        Whether there is a row of column titles.
    columns
        In a table of memberships: titles or positions (from 0) of the hyperedge and of its member.
    nodes, sheet, separator, decimal, comments, skip, encoding
        As for `mnc.read_graph`.

    Examples
    --------
    >>> from pathlib import Path
    >>> path = Path("example-papers.txt")
    >>> _ = path.write_text("Ann,Bob,007\n007,Cy\nDi\n")
    >>> h = mnc.read_hypergraph(path)
    >>> h.nodes, h.sizes.tolist()
    (('Ann', 'Bob', '007', 'Cy', 'Di'), [3, 2, 1])
    """
    one_of("header", header, (None, True, False))
    one_of("decimal", decimal, (None, ".", ","))
    skip = integer("skip", skip)
    if columns is not None and not (isinstance(columns, list | tuple) and len(columns) == 2):
        raise InputError("columns must name two different columns, as in ('paper', 'author').")
    own_nodes: Any = None
    if isinstance(path, pd.DataFrame):
        table = from_frame("The table", path)
        header = not path.columns.equals(pd.RangeIndex(path.shape[1]))
        origin, rows, title = table.origin, _table_rows(table)[not header :], None
    elif (file := files.load(path)).is_workbook:
        table, own_nodes = _sheets.edge_sheet(file, sheet, skip)
        origin, rows, title = table.origin, _table_rows(table), files.stem(file.name)
    else:
        origin, text, title = Origin(file.name), file.text(encoding), files.stem(file.name)
        if _is_hif(file, text):
            if nodes is not None and nodes is not False:
                raise InputError("nodes= does not apply to HIF, which lists its own. Leave it out.")
            origin.said.append("It is HIF.")
            return _announced(_from_json(file.name, text), origin, title)
        rows, remarks = text_rows(origin, text, separator, comments, skip)
        own_nodes, konect = _node_table.table_beside(path), declared(remarks, KONECT)
        if columns is None and konect and konect[1] == "bip":
            columns, header = (1, 0), False  # as in author and paper, or actor and film
    edges, weights = from_rows(origin, rows, header, columns, decimal)
    nodes = own_nodes if nodes is None else nodes
    if not edges and (nodes is None or nodes is False):
        raise InputError(f"{origin.name} has no hyperedges. Check that it was saved whole.")
    draft = _numbered(origin, edges)
    if nodes is not None and nodes is not False:
        listed = _node_table.load(nodes, draft.names, comments, encoding)
        _node_table.join(draft, listed, None, decimal)
    sizes = np.array(list(map(len, edges)), np.int64)
    g = ig.Graph(len(draft.names), vertex_attrs={"name": draft.names.tolist()} | draft.node_columns)
    h = Hypergraph.from_arrays(g, draft.edges, sizes, weights)
    return _announced(h, origin, title)


def _is_hif(file: files.File, text: str) -> bool:
    """Tell HIF from rows, and refuse the formats of graphs."""
    if re.match(NESTED_START, text):
        return False
    if file.name.lower().endswith((".json", ".hif")) or re.match(_formats.HIF, text):
        return True
    if found := _formats.detect(file):
        raise InputError(f"{file.name} is {_formats.NAMES[found]}. Read it with mnc.read_graph.")
    return False


def _numbered(origin: Origin, edges: list[list[str]]) -> Draft:
    """Return the names, and in `edges` the members of one hyperedge after another."""
    members, names = pd.factorize(objects([name for edge in edges for name in edge]))
    members, names = one_spelling(origin, members, names)
    return Draft(origin, unguarded(origin, names) if origin.unit == "line" else names, members)


def _announced(h: Hypergraph, origin: Origin, title: str | None) -> Hypergraph:
    if title and "name" not in h.node_graph.attributes():
        h["name"] = title
    mention_lookalikes(objects([v for v in h.nodes if isinstance(v, str)]), origin.said)
    odd = {
        "repeated hyperedge": len(h.sizes) - len(h.merged().sizes),
        "singleton hyperedge": int((h.sizes == 1).sum()),
        "empty hyperedge": int((h.sizes == 0).sum()),
        "isolated node": int((h.degree() == 0).sum()),
    }
    if kept := [plural(count, kind) for kind, count in odd.items() if count]:
        origin.said.append(f"Kept {' and '.join(kept)}.")
    counts = f"{plural(len(h.vs), 'node')}, {plural(len(h.sizes), 'hyperedge')}"
    notice(f"{origin.name}: {counts}. {' '.join(origin.said)}")
    return h


def _from_json(name: str, text: str) -> Hypergraph:
    try:
        return Hypergraph.from_hif(json.loads(text))
    except json.JSONDecodeError as error:
        problem = (
            f", line {error.lineno}: broken JSON ({error.msg}). Correct it, or export it again."
        )
    except RecursionError:
        problem = " is nested too deeply to be HIF. Export it again."
    except InputError as error:
        problem = f": {error}"
    raise InputError(name + problem)


def _table_rows(table: Table) -> list[Row]:
    return list(map(Row, table.lines.tolist(), table.top(len(table))))
