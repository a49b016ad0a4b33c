"""`read_hypergraph`: gets rows from text, Excel or pandas, or a document from HIF."""

import re
from collections.abc import Sequence
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.errors import InputError
from mnc.core.hypergraph import Hypergraph
from mnc.core.notices import plural
from mnc.io import files
from mnc.io.draft import Draft
from mnc.io.formats import detection, node_link, snap_konect
from mnc.io.meaning import hyperedges, node_table
from mnc.io.naming import mention_lookalikes
from mnc.io.origin import Options, Origin, settle
from mnc.io.tables import cells, sheets, table, typed
from mnc.io.tables.text import text_rows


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
    singleton hyperedges are kept. A notice says how the file, of up to 1 GB, was read.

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
    options = Options(**{name: value for name, value in locals().items() if name != "path"})
    return settle("read_hypergraph", path, options, _read)


def _read(source: Any, options: Options) -> tuple[Hypergraph, str, Origin]:
    if isinstance(source, pd.DataFrame):
        is_titled = not source.columns.equals(pd.RangeIndex(source.shape[1]))
        origin = Origin("The table", options).settled(header=is_titled)
        h = _from_rows(origin, table.from_frame(origin, source).rows()[not is_titled :], None)
    else:
        file = files.load(source)
        h = _from_file(origin := Origin(file.name, options), file)
        if "name" not in h.node_graph.attributes():
            h["name"] = files.stem(file.name)
    mention_lookalikes(origin, cells.objects([v for v in h.nodes if isinstance(v, str)]))
    odd = {
        "repeated hyperedge": len(h.sizes) - len(h.merged().sizes),
        "singleton hyperedge": int((h.sizes == 1).sum()),
        "empty hyperedge": int((h.sizes == 0).sum()),
        "isolated node": int((h.degree() == 0).sum()),
    }
    if kept := [plural(count, kind) for kind, count in odd.items() if count]:
        origin.say(f"Kept {' and '.join(kept)}.")
    return h, f"{plural(len(h.vs), 'node')}, {plural(len(h.sizes), 'hyperedge')}", origin


def _from_file(origin: Origin, file: files.File) -> Hypergraph:
    if file.is_workbook:
        sheet, own_nodes = sheets.edge_sheet(origin, file)
        return _from_rows(origin, sheet.rows(), own_nodes)
    text = file.text(origin.options.encoding)
    if not re.match(typed.NESTED_START, text):
        found = "json" if file.name.lower().endswith((".json", ".hif")) else detection.detect(file)
        if found == "json":
            return _from_hif(origin, text)
        if found:
            raise origin.refusal("holds a graph. Read it with mnc.read_graph.")
    rows, konect = text_rows(origin, text), snap_konect.declared(origin, snap_konect.KONECT)
    if origin.options.columns is None and konect and konect[1] == "bip":  # as in author and paper
        origin.settled(columns=(1, 0), header=False)
    return _from_rows(origin, rows, file.node_table)


def _from_rows(origin: Origin, rows: list[table.Row], own_nodes: Any) -> Hypergraph:
    edges, weights = hyperedges.from_rows(origin, rows) if rows else ([], None)
    members, names = table.encoded(origin, [name for edge in edges for name in edge])
    draft = Draft(origin, names, members)
    if not node_table.join(draft, own_nodes) and not edges:
        raise origin.refusal("has no hyperedges. Check that it was saved whole.")
    g = ig.Graph(len(draft.names), vertex_attrs=draft.node_columns | {"name": draft.names.tolist()})
    return Hypergraph.from_arrays(g, draft.edges, np.array([*map(len, edges)], np.int64), weights)


def _from_hif(origin: Origin, text: str) -> Hypergraph:
    if origin.options.nodes is not None and origin.options.nodes is not False:
        raise InputError("nodes= does not apply to HIF, which lists its own. Leave it out.")
    origin.say("It is HIF.")
    document = node_link.parse_json(origin, text)
    try:
        return Hypergraph.from_hif(document)
    except InputError as error:
        raise InputError(f"{origin.name}: {error}") from None
