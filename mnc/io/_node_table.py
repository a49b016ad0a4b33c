"""Reads the table that lists a graph's nodes and their attributes."""

import os
import re
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from mnc.core.errors import InputError
from mnc.core.notices import plural
from mnc.io import _sheets, _text_table, files
from mnc.io._columns import as_attribute, is_number, objects
from mnc.io._draft import Draft
from mnc.io._frames import from_frame
from mnc.io._headers import MAX_TITLE_LINES
from mnc.io._table import Origin, Table, same_text
from mnc.io.titles import NODE_WORDS, distinct_titles, words


def table_beside(path: Any) -> Any:
    """Return the node table that `write_graph` puts beside a CSV file, if there is one."""
    if isinstance(path, str | os.PathLike) and ".csv" in os.path.basename(path).lower():
        beside = files.node_table_beside(path)
        return beside if beside.is_file() else None
    return None


def load(nodes: Any, names: np.ndarray, comments: str | None, encoding: str) -> Table:
    """Get the cells of a node table from a file, a workbook or pandas."""
    if isinstance(nodes, Table):
        return nodes
    if isinstance(nodes, pd.DataFrame | pd.Series):
        numbered = nodes.index.equals(pd.RangeIndex(len(nodes))) and nodes.index.name is None
        frame = pd.DataFrame(nodes)
        return from_frame(
            "The node table", frame if numbered else frame.reset_index(allow_duplicates=True)
        )
    file = files.load(nodes)
    if file.is_workbook:
        return _sheets.node_sheet(file, set(names))
    origin = Origin(file.name)
    text, separator, remarks = _text_table.delimited(origin, file.text(encoding), None, comments, 0)
    # In a bare list of names, "New York" is one cell.
    spaced = {name for name in names if " " in name} if separator == " " else None
    if spaced and not spaced.isdisjoint(map(str.strip, text.split("\n"))):
        separator = "\t"
    return replace(_text_table.split(origin, text, separator), comments=remarks)


def join(draft: Draft, table: Table, header: bool | None, decimal: str | None) -> None:
    """Give a draft the nodes of a table, in its order and with its attributes."""
    names, said = draft.names, draft.origin.said
    keys, texts = _keys(names), _keys(table.texts)
    linked = texts.isin(keys)
    rows, titles, key = _node_rows(table, linked, names, header)
    positions = texts[rows.codes[:, key]].get_indexer(keys)
    unlisted = positions < 0
    positions[unlisted] = len(rows) + np.arange(unlisted.sum())
    listed = np.r_[rows.texts[rows.codes[:, key]], names[unlisted]]
    listed[positions] = names
    name = table.origin.name
    said.append(
        f"{name} lists {plural(len(rows), 'node')}, {len(listed) - len(names):,} with no edge."
    )
    if unlisted.any():
        said.append(f"It lacks {plural(unlisted.sum(), 'node')}, such as {names[unlisted][0]!r}.")
    draft.names, draft.edges, columns = listed, positions[draft.edges], draft.node_columns
    for title, own in columns.items():
        columns[title] = np.full(len(listed), None, object)
        columns[title][positions] = objects(own)
    for i, title in enumerate(titles):
        if i != key:
            values = rows.values(i)
            values = as_attribute(values, table.origin, decimal) if rows.frame is None else values
            columns[title] = values.tolist() + [None] * unlisted.sum()


def _keys(texts: np.ndarray) -> pd.Index:
    plain = "".join(texts).isascii()
    return pd.Index(texts if plain else objects(list(map(same_text, texts))), dtype=object)


def _node_rows(
    table: Table, linked: np.ndarray, names: np.ndarray, header: bool | None
) -> tuple[Table, list[str], int]:
    """Return the rows, their titles, and the column that best matches the names."""
    matches = [linked[pd.unique(column)].sum() for column in table.codes.T]
    key = matches.index(max(matches))
    if len(names) and not matches[key]:
        raise InputError(
            f"No column of {table.origin.name} holds the names in the edge list, such as "
            f"{names[0]!r}. Check that the two files belong together."
        )
    position = _header_position(table, key, linked, header) if table.frame is None else 0
    titles = _commented_titles(table, key) if position is None else table[position:].top(1)[0]
    rows = table[0 if position is None else position + 1 :]
    rows = rows[~pd.DataFrame(rows.codes).duplicated().to_numpy()]
    # A row number covers the names 0, 1, 2, ... as well as a column that is titled as the id.
    titled = [i for i, title in enumerate(titles) if {"id", "node"} & set(words(title))]
    key = next((i for i in titled if matches[i] == matches[key]), key)
    codes = rows.codes[:, key]
    if not codes.all():
        raise rows.error(codes.argmin(), "the node has no name. Give it one.")
    if len(rows) and rows.texts[codes[-1]].lower() == "total" and not linked[codes[-1]]:
        last = rows.texts[rows.codes[-1]]
        if any(map(is_number, last)):
            raise rows.error(-1, "this looks like a row of totals, not a node. Remove it.")
    if (repeated := pd.Index(codes).duplicated()).any():
        name = rows.texts[codes[repeated.argmax()]]
        raise rows.error(repeated.argmax(), f"node {name!r} has two different rows. Keep one.")
    # igraph keeps "name" for the node's identity.
    titles = ["" if i == key else "label" if t == "name" else t for i, t in enumerate(titles)]
    return rows, distinct_titles(titles), key


def _commented_titles(table: Table, key: int) -> list[str]:
    """Return the titles in a comment such as ``# index, name, group``, or else empty ones."""
    for comment in table.comments[:MAX_TITLE_LINES]:
        titles = re.split(r"\s*[\t,;]\s*", comment.lstrip("#% \t").rstrip())
        if len(titles) == table.width and set(words(titles[key])) & {"index", *NODE_WORDS}:
            return titles
    return [""] * table.width


def _header_position(table: Table, key: int, linked: np.ndarray, header: bool | None) -> int | None:
    """Find the header. It and any title stand above the first node that has an edge."""
    if header is False:
        return None
    codes = table.codes[:, key]
    # A node may be called like the title of its column.
    is_node = linked[codes] & ~(pd.Index(codes).duplicated("last") & (np.arange(len(codes)) == 0))
    top = table.top(min(int(is_node.argmax()) if is_node.any() else 1, MAX_TITLE_LINES))
    widest = max((sum(map(bool, row)) for row in top), default=0)
    candidates = [i for i, row in enumerate(top) if sum(map(bool, row)) == widest]
    for position, row in enumerate(top):
        parts = words(row[key])
        if parts and set(parts) <= NODE_WORDS and not any(map(str.isdigit, row[key])):
            return position
    if header:
        return candidates[0] if candidates else 0
    for position in candidates[:1]:
        row, below = top[position], table[position + 1 :].top(MAX_TITLE_LINES)
        filled = [i for i, cell in enumerate(row) if cell]
        over_numbers = any(all(is_number(other[i]) for other in below) for i in filled)
        # An isolated node would share a value, such as its group, with other nodes.
        unique = len(row) > 1 and not any(table[:, [i]].uses(row[i]) > 1 for i in filled)
        if not any(map(is_number, row)) and (over_numbers or unique):
            return position
    return None
