"""`read_graph`: hands a file or a table to the reader of its format."""

from collections.abc import Sequence
from typing import Any, Literal

import igraph as ig

from mnc.core.arguments import one_of
from mnc.core.errors import InputError
from mnc.core.notices import plural
from mnc.io import files
from mnc.io.assembly import assemble
from mnc.io.draft import Draft
from mnc.io.formats import detection, gexf, gml, graphml, matrix_market, node_link, pajek, sif
from mnc.io.meaning import adjacency_list, node_table
from mnc.io.meaning.weighing import read_table
from mnc.io.memory import from_memory
from mnc.io.naming import choose_names, mark_sides
from mnc.io.origin import Options, Origin, settle
from mnc.io.tables import sheets, text

TABLES = (None, "edges", "matrix", "adjlist")
XML = {"graphml": ("GraphML", graphml), "gexf": ("GEXF", gexf)}  # These declare their own encoding.
FORMATS = XML | {"gml": ("GML", gml), "pajek": ("Pajek", pajek), "json": ("JSON", node_link)}
FORMATS |= {"mtx": ("Matrix Market", matrix_market), "sif": ("SIF", sif)}


def read_graph(
    path: Any,
    directed: bool | None = None,
    *,
    nodes: Any = None,
    format: str | None = None,
    two_mode: bool | None = None,
    weight: str | int | Literal[False] | None = None,
    zeros: Literal["keep", "drop"] | None = None,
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
    position. Loops and isolated nodes are kept. One line of notice says how the file was read. If
    it can be read in several ways, the error lists a call for each. Files may have up to 1 GB.

    Parameters
    ----------
    path
        An edge list, matrix or adjacency list as text or Excel; GraphML, GML, GEXF, Pajek, Matrix
        Market, SIF or JSON; any of these compressed; or a DataFrame, SciPy matrix or NumPy array.
    directed
        By default the graph is undirected, unless the file says otherwise.
    nodes
        A file or DataFrame with a row per node, for isolated nodes, attributes and the order. By
        default, a sheet "Nodes" or the file that `write_graph` puts beside a CSV; False for none.
    format
        ``"edges"``, ``"matrix"``, ``"adjlist"``, ``"graphml"``, ``"gml"``, ``"gexf"``, ``"pajek"``,
        ``"mtx"``, ``"sif"`` or ``"json"``. By default the content decides.
    two_mode
        True if the two columns, or the rows and columns, are different kinds of node. They are
        told apart by ``vs["type"]``, which is False for the first. If the sides share an id, all
        names get their column's title (``user 1`` and ``film 1``), or ``left`` and ``right``.
    weight
        Title or position of the column that becomes ``es["weight"]``, or False for none. By
        default it is one titled like a weight, or a third column of numbers that are no times,
        signs or distances. Other columns keep their titles.
    zeros
        ``"drop"`` if a weight of 0 means no edge. The two ends stay nodes.
    repeats
        ``"merge"`` makes one edge of rows with the same ends, adds their weights and counts them in
        ``es["rows"]``. Other values are the earliest row's, and if those of ``year`` differ,
        ``es["year_all"]`` has them all. ``"keep"`` leaves an edge for each row.
    names
        In GraphML, GML, GEXF, Pajek and JSON: ``"id"``, or the attribute that names the nodes. By
        default ids such as ``17`` or ``n17`` give way to names or labels, if each node has its own.
    header, node_header
        Whether the edge list, or the node table, has a row of column titles.
    columns
        Titles or positions (from 0) of the source and target columns. With ``format="adjlist"``,
        a cell of the second may list several nodes, or none.
    sheet
        The title of the Excel sheet that has the edges.
    separator, decimal, comments
        The character between cells, the decimal mark, and the characters that start a comment line
        (``""`` for none; by default ``#`` and ``%``).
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
    options = Options(**{name: value for name, value in locals().items() if name != "path"})
    one_of("format", format, (*TABLES, *FORMATS))
    return settle("read_graph", path, options, _read)


def _read(source: Any, options: Options) -> tuple[ig.Graph, str, Origin]:
    if isinstance(source, list) or hasattr(source, "shape"):
        one_of("format", options.format, TABLES)
        _refuse_unused("a table in memory", options, "columns")
        draft, own_nodes = from_memory(source, options), None
    else:
        file = files.load(source)
        draft, own_nodes = _from_file(file, options)
        draft.attributes["name"] = draft.attributes.get("name") or files.stem(file.name)
    if not node_table.join(draft, own_nodes) and draft.titles and not len(draft.names):
        raise draft.origin.refusal("has titles but no edge. Check that it is whole.")
    g = assemble(draft)
    kind = "directed edge" if g.is_directed() else "undirected edge"
    return g, f"{plural(g.vcount(), 'node')}, {plural(g.ecount(), kind)}", draft.origin


def _from_file(file: files.File, options: Options) -> tuple[Draft, Any]:
    """Return the file's graph, and the node table that comes with it."""
    format, origin = options.format or detection.detect(file), Origin(file.name, options)
    if format in FORMATS and not file.is_workbook:
        called, reader = FORMATS[format]
        _refuse_unused(called, options, "names")
        origin.say(f"It is {called}.")
        content = file.content if format in XML else file.text(options.encoding)
        choose_names(draft := reader.read(origin, content))
        if options.two_mode:
            mark_sides(draft)
        return draft, None
    if file.is_workbook:
        _refuse_unused("Excel", options, "header", "columns", "sheet", "skip")
        table, own_nodes = sheets.edge_sheet(origin, file)
        return read_table(table), own_nodes
    _refuse_unused("text", options, "header", "columns", "separator", "comments", "skip")
    content = file.text(options.encoding)
    is_listed = format == "adjlist" or (format is None and adjacency_list.has_colons(content))
    if is_listed and options.columns is None:
        return adjacency_list.from_text(origin, content), file.node_table
    return read_table(text.edge_table(origin, content)), file.node_table


def _refuse_unused(what: str, options: Options, *used: str) -> None:
    for option in ("names", "header", "columns", "sheet", "separator", "comments", "skip"):
        if option in options.given() and option not in used:
            raise InputError(f"{option}= does not apply to {what}. Leave it out.")
