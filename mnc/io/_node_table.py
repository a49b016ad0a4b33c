"""Reads the table that lists a graph's nodes and their attributes."""

import pandas as pd

from mnc.core.errors import InputError
from mnc.io._columns import as_attribute, distinct_titles
from mnc.io._headers import MAX_TITLE_LINES, NODE_WORDS, is_number, words
from mnc.io._text_table import TextTable


def node_attributes(
    table: TextTable, edge_names: pd.Index, *, header: bool | None, decimal: str | None
) -> pd.DataFrame:
    """Return the attributes by node name. The names are the column that best matches the edges."""
    cells = table.cells
    matches = [edge_names.isin(cells[column]).sum() for column in cells]
    key = matches.index(max(matches))
    if len(edge_names) and not matches[key]:
        raise InputError(
            f"No column of {table.name} holds the names in the edge list, such as "
            f"{edge_names[0]!r}. Check that the two files belong together."
        )
    position = _header_position(cells, key, edge_names, header)
    titles = [""] * cells.shape[1] if position is None else cells.iloc[position].tolist()
    rows = cells.iloc[0 if position is None else position + 1 :].drop_duplicates()
    # A row number covers the names 0, 1, 2, ... as well as a column that is titled as the id.
    titled = [i for i, title in enumerate(titles) if {"id", "node"} & set(words(title))]
    key = next((i for i in titled if matches[i] == matches[key]), key)
    names = rows[key]
    if (names == "").any():
        raise table.error(names.index[names == ""][0], "the node has no name. Give it one.")
    if len(names) and names.iloc[-1].lower() == "total" and names.iloc[-1] not in edge_names:
        raise table.error(
            names.index[-1], "this looks like a row of totals, not a node. Remove it."
        )
    if names.duplicated().any():
        line = names.index[names.duplicated()][0]
        raise table.error(line, f"node {names[line]!r} has two different rows. Keep one.")
    # igraph keeps "name" for the node's identity.
    titles = distinct_titles([title if title != "name" else "label" for title in titles])
    attributes = {titles[i]: as_attribute(rows[i], table, decimal) for i in rows if i != key}
    return pd.DataFrame(attributes, index=pd.Index(names, dtype=object), dtype=object)


def _header_position(
    cells: pd.DataFrame, key: int, edge_names: pd.Index, header: bool | None
) -> int | None:
    """Find the header. It and any title stand above the first node that has an edge."""
    if header is False:
        return None
    first_linked = int(cells[key].isin(edge_names).to_numpy().argmax()) if len(edge_names) else 1
    top = cells.iloc[: min(first_linked, MAX_TITLE_LINES)].to_numpy().tolist()
    widest = max((sum(map(bool, row)) for row in top), default=0)
    candidates = [i for i, row in enumerate(top) if sum(map(bool, row)) == widest]
    for position, row in enumerate(top):
        parts = words(row[key])
        if parts and set(parts) <= NODE_WORDS and not any(map(str.isdigit, row[key])):
            return position
    if header:
        return candidates[0] if candidates else 0
    for position in candidates[:1]:
        row, below = top[position], cells.iloc[position + 1 : position + 1 + MAX_TITLE_LINES]
        over_numbers = any(row[i] and below[i].map(is_number).all() for i in below)
        # An isolated node would share a value, such as its group, with other nodes.
        unique = len(row) > 1 and not any((cells[i] == row[i]).sum() > 1 for i in cells if row[i])
        if not any(map(is_number, row)) and (over_numbers or unique):
            return position
    return None
