"""Builds a graph from an edge list and an optional node table."""

import re
from collections.abc import Sequence
from typing import Literal

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arguments import integer, one_of
from mnc.core.arrays import from_edges
from mnc.core.errors import InputError
from mnc.core.notices import notice, plural
from mnc.io._columns import column_title, distinct_titles
from mnc.io._edge_values import edge_attributes, merge_repeats, weight_column
from mnc.io._headers import MAX_TITLE_LINES, find_header, is_number, named_ends
from mnc.io._node_table import node_attributes
from mnc.io._text_table import SEPARATORS, PathLike, TextTable, read_table


def read_graph(
    path: PathLike,
    directed: bool | None = None,
    *,
    nodes: PathLike | None = None,
    header: bool | None = None,
    node_header: bool | None = None,
    columns: Sequence[str | int] | None = None,
    weight: str | int | Literal[False] | None = None,
    repeats: Literal["merge", "keep"] = "merge",
    separator: str | None = None,
    decimal: str | None = None,
    comments: str | None = None,
    skip: int = 0,
    encoding: str = "utf-8-sig",
) -> ig.Graph:
    r"""Read a graph from an edge list, with one edge on each line (section 1.5).

    Names stay text, as written: ``7``, ``007`` and ``NA`` are three nodes, and no number is a
    position. Loops are kept. One line of notice says how the file was read, and each guess has an
    option that overrides it. Files may have up to 1 GB.

    Parameters
    ----------
    path
        A text file whose cells are separated by commas, semicolons, tabs, bars or spaces.
    directed
        By default the graph is undirected, unless a SNAP or KONECT comment or a Gephi ``Type``
        column says otherwise.
    nodes
        A table with a row per node. It adds the isolated nodes, the attributes and the order.
    header, node_header
        Whether the edge list, or the node table, has a row of column titles.
    columns
        Titles or positions (from 0) of the source and target columns.
    weight
        Title or position of the column that becomes ``es["weight"]``, or False for none. By
        default it is a column titled like a weight, or an untitled third column of positive
        numbers that are not times. Other columns keep their titles.
    repeats
        ``"merge"`` makes one edge of rows with the same ends. It adds their weights, records their
        number in ``es["rows"]`` and takes other values from the first. ``"keep"`` leaves them.
    separator, decimal
        The character between cells, and the decimal mark.
    comments
        Characters that start a comment line; ``""`` for none. By default ``#`` and ``%``.
    skip
        Number of lines to pass over at the top of the edge list.
    encoding
        The text encoding of both files.

    Examples
    --------
    >>> path = getfixture("tmp_path") / "friends.csv"
    >>> _ = path.write_text("source,target,weight\nAnn,007,2\n007,NA,0.5\n")
    >>> g = mnc.read_graph(path)
    >>> g.vs["name"], g.es["weight"]
    (['Ann', '007', 'NA'], [2.0, 0.5])
    """
    one_of("directed", directed, (None, True, False))
    one_of("repeats", repeats, ("merge", "keep"))
    one_of("decimal", decimal, (None, ".", ","))
    table = read_table(
        path, separator=separator, comments=comments, skip=integer("skip", skip), encoding=encoding
    )
    said = [f"Cells are separated by {SEPARATORS.get(table.separator, repr(table.separator))}."]
    if columns is None:
        _refuse_matrix(table)
    rows, titled = _edge_rows(table, header, said)
    source, target = _end_columns(table, rows, titled, columns)
    ends = rows[[source, target]].to_numpy()
    others = rows.drop(columns=[source, target])
    if directed is None:
        directed = _declared_direction(table, others)
    attributes = edge_attributes(
        table, others, weight_column(rows, others, titled, weight), decimal, said
    )
    positions, names = pd.factorize(ends.ravel())
    node_table = pd.DataFrame(index=pd.Index(names, dtype=object))
    if nodes is not None:
        listed = read_table(nodes, separator=None, comments=comments, skip=0, encoding=encoding)
        node_table = _with_listed_nodes(listed, node_table.index, node_header, decimal, said)
        positions = node_table.index.get_indexer(names)[positions]
    _mention_case_twins(node_table.index, said)
    edges = positions.reshape(-1, 2)
    if repeats == "merge":
        edges, attributes = merge_repeats(edges, attributes, directed, said)
    g = from_edges(len(node_table), edges, directed=directed)
    g["name"] = table.name.rsplit(".", 1)[0]
    g.vs["name"] = node_table.index.tolist()
    for sequence, frame in [(g.vs, node_table), (g.es, attributes)]:
        for title in frame:
            sequence[title] = frame[title].tolist()
    if loops := int((edges[:, 0] == edges[:, 1]).sum()):
        said.append(f"Kept {plural(loops, 'loop')}.")
    kind = "directed edge" if directed else "undirected edge"
    notice(
        f"{table.name}: {plural(g.vcount(), 'node')}, {plural(g.ecount(), kind)}. {' '.join(said)}"
    )
    return g


def _refuse_matrix(table: TextTable) -> None:
    cells = table.cells.to_numpy()
    if len(cells) == cells.shape[1] > 2:
        labelled = (cells[0, 1:] == cells[1:, 0]).all() and all(map(is_number, cells[1:, 1:].flat))
        if labelled or (set(cells.diagonal()) <= {"0", "0.0"} and all(map(is_number, cells.flat))):
            raise InputError(
                f"{table.name} looks like an adjacency matrix. Read it with pandas and "
                "igraph.Graph.Weighted_Adjacency or, if its rows are edges, pass columns=(0, 1)."
            )


def _mention_case_twins(names: pd.Index, said: list[str]) -> None:
    if len(set(map(str.lower, names.tolist()))) < len(names):
        lowered = names.str.lower()
        twins = names[lowered == lowered[lowered.duplicated()][0]]
        said.append(f"Letter case matters: {twins[0]!r} and {twins[1]!r} are different nodes.")


def _edge_rows(table: TextTable, header: bool | None, said: list[str]) -> tuple[pd.DataFrame, bool]:
    """Return the rows that are edges under their column titles, and whether the file gave those."""
    cells = table.cells
    if cells.shape[1] < 2:
        raise table.error(
            cells.index[0], "an edge needs two names, and each line has one. Pass separator=."
        )
    if table.comments:
        said.append(f"Skipped {plural(len(table.comments), 'comment')}.")
    position = find_header(table, header)
    if position is None:
        # Without a header, a title is a lone cell on each line above an empty one.
        lone = int(((cells.iloc[:MAX_TITLE_LINES] != "").sum(axis=1) > 1).argmax())
        if lone and cells.index[lone] > cells.index[lone - 1] + 1:
            cells = cells.iloc[lone:]
            said.append(f"Skipped a title above line {cells.index[0]}.")
        first = " and ".join(map(repr, cells.iloc[0, :2]))
        said.append(f"No header: the first edge joins {first} (else pass header=True).")
        titles = [""] * cells.shape[1]
    else:
        above = ", under a title" if position else ""
        said.append(f"Line {cells.index[position]} is the header{above} (else pass header=False).")
        titles, cells = cells.iloc[position].tolist(), cells.iloc[position + 1 :]
        cells = cells[(cells.to_numpy() != np.array(titles, object)).any(axis=1)]
    filled = cells.to_numpy() != ""
    # A rare cell past the titles, or past the other rows, comes from a name split in two.
    for column in range(2, len(titles)):
        if not titles[column] and 0 < filled[:, column].sum() < len(cells):
            rare = filled[:, column] == (position is not None or filled[:, column].mean() <= 0.5)
            raise table.error(
                cells.index[rare.argmax()],
                "this row does not have as many cells as the others. Complete it, put names "
                "with a separator in quotes, or pass over a title with skip=.",
            )
    keep = [i < 2 or bool(title) or filled[:, i].any() for i, title in enumerate(titles)]
    rows = cells.set_axis(distinct_titles(titles), axis=1).loc[:, keep]
    return rows, position is not None


def _end_columns(
    table: TextTable, rows: pd.DataFrame, titled: bool, columns: Sequence[str | int] | None
) -> tuple[str, str]:
    if columns is None:
        # pandas and R write the row numbers first, under no title.
        first = int(titled and rows.columns[0] == "column_1" and rows.shape[1] > 2)
        columns = named_ends(list(rows.columns)) or (first, first + 1)
    chosen = (
        [column_title(rows, "columns", c) for c in columns]
        if pd.api.types.is_list_like(columns)
        else []
    )
    if len(set(chosen)) != 2 or len(chosen) != 2:
        raise InputError("columns must name two different columns, as in ('from', 'to').")
    incomplete = (rows[chosen].to_numpy() == "").any(axis=1)
    if incomplete.any():
        raise table.error(
            rows.index[incomplete.argmax()],
            "an edge needs two names, and this row lacks one. Complete it, pass over a title "
            "with skip=, or list isolated nodes in a second file with nodes=.",
        )
    return chosen[0], chosen[1]


def _declared_direction(table: TextTable, others: pd.DataFrame) -> bool:
    for title in others:
        if title.lower() == "type":
            kinds = {kind.lower() for kind in others[title].unique()}
            if kinds == {"directed", "undirected"}:
                raise InputError(
                    f"{table.name} mixes both kinds of edge. Pass directed=True or False."
                )
            if kinds == {"directed"}:
                return True
    snap_or_konect = r"# Directed graph(?! \(each unordered)|% asym\b"
    return table.arrows or any(re.match(snap_or_konect, comment) for comment in table.comments)


def _with_listed_nodes(
    listed: TextTable, names: pd.Index, header: bool | None, decimal: str | None, said: list[str]
) -> pd.DataFrame:
    table = node_attributes(listed, names, header=header, decimal=decimal)
    unlisted = names[~names.isin(table.index)]
    isolated = len(table) + len(unlisted) - len(names)
    said.append(f"{listed.name} lists {plural(len(table), 'node')}, {isolated:,} with no edge.")
    if len(unlisted):
        said.append(f"It lacks {plural(len(unlisted), 'node')}, such as {unlisted[0]!r}.")
        table = pd.concat([table, pd.DataFrame(dict.fromkeys(table), index=unlisted, dtype=object)])
    return table
