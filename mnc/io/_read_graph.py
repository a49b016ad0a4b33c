"""`read_graph`: hands a file or a table to the reader of its format."""

from collections.abc import Sequence
from typing import Any, Literal

import igraph as ig

from mnc.core.arguments import integer, one_of
from mnc.core.errors import InputError
from mnc.io import _edge_list, _formats, _matrix, _memory, _node_table, _sheets, files
from mnc.io._assemble import assemble
from mnc.io._draft import Draft
from mnc.io._gexf import from_gexf
from mnc.io._gml import from_gml
from mnc.io._graphml import from_graphml
from mnc.io._matrix_market import from_matrix_market
from mnc.io._naming import choose_names
from mnc.io._pajek import from_pajek
from mnc.io._sif import from_sif
from mnc.io._table import Origin
from mnc.io._text_table import edge_table


def read_graph(
    path: Any,
    directed: bool | None = None,
    *,
    nodes: Any = None,
    format: str | None = None,
    weight: str | int | Literal[False] | None = None,
    repeats: Literal["merge", "keep"] = "merge",
    names: str | None = None,
    header: bool | None = None,
    node_header: bool | None = None,
    columns: Sequence[str | int] | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    comments: str | None = None,
    skip: int = 0,
    encoding: str = "utf-8-sig",
) -> ig.Graph:
    r"""Read a graph from a file, a pandas table or a matrix (section 1.5).

    Names stay text, as written: ``7``, ``007`` and ``NA`` are three nodes, and no number is a
    position. Loops and isolated nodes are kept. One line of notice says how the file was read, and
    each guess has an option that overrides it. Files may have up to 1 GB.

    Parameters
    ----------
    path
        An edge list or adjacency matrix as text or Excel; GraphML, GML, GEXF, Pajek, Matrix Market
        or SIF; any of these compressed; or a pandas DataFrame, a SciPy matrix or a NumPy array.
    directed
        By default the graph is undirected, unless the file says otherwise.
    nodes
        A file or DataFrame with a row per node. It adds the isolated nodes, the attributes and the
        order. By default, a sheet called "Nodes" or the file that `write_graph` puts beside a CSV
        file; False for none.
    format
        ``"edges"``, ``"matrix"``, ``"graphml"``, ``"gml"``, ``"gexf"``, ``"pajek"``, ``"mtx"`` or
        ``"sif"``. By default the content decides.
    weight
        Title or position of the column that becomes ``es["weight"]``, or False for none. By
        default it is one titled like a weight, or a third column of numbers that are no times,
        signs or distances. Other columns keep their titles.
    repeats
        ``"merge"`` makes one edge of rows with the same ends. It adds their weights, records their
        number in ``es["rows"]`` and takes other values from the first. ``"keep"`` leaves them.
    names
        In GraphML, GML, GEXF and Pajek: ``"id"``, or the attribute that names the nodes. By default
        ids such as ``17`` or ``n17`` give way to names or labels, if each node has its own.
    header, node_header
        Whether the edge list, or the node table, has a row of column titles.
    columns
        Titles or positions (from 0) of the source and target columns.
    sheet
        The title of the Excel sheet that has the edges.
    separator, decimal
        The character between cells, and the decimal mark.
    comments
        Characters that start a comment line; ``""`` for none. By default ``#`` and ``%``.
    skip
        Number of lines to pass over at the top of the edge list.
    encoding
        The text encoding of both files. XML declares its own.

    Examples
    --------
    >>> from pathlib import Path
    >>> path = Path("example-friends.csv")
    >>> _ = path.write_text("source,target,weight\nAnn,007,2\n007,NA,0.5\n")
    >>> g = mnc.read_graph(path)
    >>> g.vs["name"], g.es["weight"]
    (['Ann', '007', 'NA'], [2.0, 0.5])
    >>> mnc.read_graph(pd.DataFrame({"from": ["a", "b"], "to": ["b", "c"]})).degree()
    [1, 2, 1]
    """
    for option, value in [("directed", directed), ("header", header), ("node_header", node_header)]:
        one_of(option, value, (None, True, False))
    one_of("format", format, (None, "edges", "matrix", *_formats.NAMES))
    one_of("repeats", repeats, ("merge", "keep"))
    one_of("decimal", decimal, (None, ".", ","))
    options: dict[str, Any] = {"names": names, "header": header, "columns": columns, "sheet": sheet}
    options |= {"separator": separator, "comments": comments, "skip": integer("skip", skip)}
    if _memory.holds(path):
        _refuse_unused("a table in memory", options, "columns")
        draft, own_nodes = _memory.read(path, format, directed, columns), None
    else:
        draft, own_nodes = _from_file(path, format, directed, decimal, encoding, options)
    nodes = own_nodes if nodes is None else nodes
    if nodes is not None and nodes is not False:
        listed = _node_table.load(nodes, draft.names, comments, encoding)
        _node_table.join(draft, listed, node_header, decimal)
    elif draft.titles and not len(draft.edges):
        raise InputError(f"{draft.origin.name} has titles but no edge. Check that it is whole.")
    return assemble(draft, directed, weight=weight, repeats=repeats, decimal=decimal)


def _from_file(
    path: files.PathLike,
    format: str | None,
    directed: bool | None,
    decimal: str | None,
    encoding: str,
    options: dict[str, Any],
) -> tuple[Draft, Any]:
    """Return the file's graph, and the node table that comes with it."""
    file, own_nodes = files.load(path), None
    format = format or _formats.detect(file)
    if format in _formats.NAMES:
        _refuse_unused(_formats.NAMES[format], options, "names")
        draft = _from_own_format(file, format, directed, encoding)
        choose_names(draft, options["names"])
    else:
        if file.is_workbook:
            _refuse_unused("Excel", options, "header", "columns", "sheet", "skip")
            table, own_nodes = _sheets.edge_sheet(file, options["sheet"], options["skip"])
        else:
            splitting = {key: options[key] for key in ("separator", "comments", "skip")}
            _refuse_unused("text", options, "header", "columns", *splitting)
            table = edge_table(Origin(file.name), file.text(encoding), **splitting)
            own_nodes = _node_table.table_beside(path)
        found = None
        if format != "edges" and options["columns"] is None:
            found = _matrix.from_table(table, directed, decimal, sure=format == "matrix")
        draft = found or _edge_list.from_table(table, options["header"], options["columns"])
    draft.attributes["name"] = draft.attributes.get("name") or files.stem(file.name)
    return draft, own_nodes


def _refuse_unused(what: str, options: dict[str, Any], *used: str) -> None:
    for option, value in options.items():
        if value is not None and option not in used and (option, value) != ("skip", 0):
            raise InputError(f"{option}= does not apply to {what}. Leave it out.")


def _from_own_format(file: files.File, format: str, directed: bool | None, encoding: str) -> Draft:
    origin = Origin(file.name, [f"It is {_formats.NAMES[format]}."])
    if format in ("graphml", "gexf"):
        return (from_graphml if format == "graphml" else from_gexf)(origin, file.content)
    if format == "mtx":
        return from_matrix_market(origin, file.text(encoding), directed)
    read = {"gml": from_gml, "pajek": from_pajek, "sif": from_sif}[format]
    return read(origin, file.text(encoding))
