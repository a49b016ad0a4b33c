"""Reads the table that lists a graph's nodes and their attributes."""

from typing import Any

import numpy as np
import pandas as pd

from mnc.core.notices import plural
from mnc.io import files
from mnc.io.draft import Draft
from mnc.io.meaning.header import commented_titles
from mnc.io.origin import Origin
from mnc.io.tables import sheets, text
from mnc.io.tables.cells import as_attribute, is_number, objects
from mnc.io.tables.table import MAX_TITLE_LINES, Table, encoded, from_frame
from mnc.io.titles import NODE_WORDS, distinct_titles, words


def _load(nodes: Any, draft: Draft) -> Table:
    """Get the cells of a node table from a file, a workbook or pandas."""
    origin = Origin("The node table", draft.origin.options).settled(separator=None, skip=0)
    if isinstance(nodes, pd.DataFrame | pd.Series):
        is_numbered = nodes.index.equals(pd.RangeIndex(len(nodes))) and nodes.index.name is None
        frame = pd.DataFrame(nodes).reset_index(drop=is_numbered, allow_duplicates=True)
        return from_frame(origin, frame)
    origin.name = (file := files.load(nodes)).name
    if file.is_workbook:
        return sheets.node_sheet(origin, file, set(draft.names))
    lines, separator = text.delimited(origin, file.text(origin.options.encoding))
    # In a bare list of names, "New York" is one cell.
    spaced = separator == " " and {name for name in draft.names if " " in name}
    is_bare = spaced and not spaced.isdisjoint(map(str.strip, lines.split("\n")))
    return text.split(origin, lines, "\t" if is_bare else separator)


def join(draft: Draft, own: Any) -> bool:
    """Add the nodes of ``nodes=``, or else of the file's `own` table. Say if there was one."""
    origin, names = draft.origin, draft.names
    nodes = own if origin.options.nodes is None else origin.options.nodes
    if nodes is None or nodes is False:
        return False
    table = nodes if isinstance(nodes, Table) else _load(nodes, draft)
    codes, _ = encoded(Origin("", origin.options, "row"), [*names, *table.texts])
    keys, texts = codes[: len(names)], pd.Index(codes[len(names) :])
    rows, titles, key = _node_rows(table, texts.isin(keys), names)
    positions = texts[rows.codes[:, key]].get_indexer(keys)
    unlisted = positions < 0
    positions[unlisted] = len(rows) + np.arange(unlisted.sum())
    listed = np.r_[rows.column(key), names[unlisted]]
    listed[positions], isolated = names, len(listed) - len(names)
    origin.say(f"{table.origin.name} lists {plural(len(rows), 'node')}, {isolated:,} with no edge.")
    if unlisted.any():
        origin.say(f"It lacks {plural(unlisted.sum(), 'node')}, such as {names[unlisted][0]!r}.")
    draft.names, draft.edges, columns = listed, positions[draft.edges], draft.node_columns
    has_sides = set(map(str, columns.get("type", []))) == {"False", "True"}
    for title, values in columns.items():
        columns[title] = np.full(len(listed), None, object)
        columns[title][positions] = objects(values)
    for i, title in enumerate(titles):
        title = "type_column" if title == "type" and has_sides else title
        if i != key:
            values = rows.values(i)
            values = as_attribute(values, table.origin) if rows.frame is None else values
            columns[title] = values.tolist() + [None] * unlisted.sum()
    for title in [title for title in columns if title.lower() in ("label", "name")]:
        columns.setdefault("label", columns[title])  # Pictures and the report look for it here.
    if has_sides and isolated:
        columns["type"] = _sides_of_isolated(table.origin, columns)
    return True


def _sides_of_isolated(origin: Origin, columns: dict[str, Any]) -> list[bool]:
    """Return each node's side, from a column whose every value belongs to one side."""
    table = pd.DataFrame({title: list(map(str, values)) for title, values in columns.items()})
    linked = table[table["type"] != "None"]
    for title in table.columns.drop("type"):
        side_of = linked.drop_duplicates([title, "type"]).set_index(title)["type"]
        if side_of.index.is_unique and table[title].isin(side_of.index).all():
            return (table[title].map(side_of) == "True").tolist()
    raise origin.refusal("has nodes with no edge. Add a column that says which kind each is.")


def _node_rows(table: Table, linked: np.ndarray, names: Any) -> tuple[Table, list[str], int]:
    """Return the rows, their titles, and the column that best matches the names."""
    matches = [linked[pd.unique(column)].sum() for column in table.codes.T]
    if not matches[key := matches.index(max(matches))] and len(names):
        problem = f"has no column with the names in the edge list, such as {names[0]!r}"
        raise table.origin.refusal(f"{problem}. Check that the two files belong together.")
    position = _header_position(table, key, linked) if table.frame is None else 0
    # as in "# index, name, group"
    commented = (t for _, t in commented_titles(table) if {"index", *NODE_WORDS} & {*words(t[key])})
    titles = next(commented, [""] * table.width) if position is None else table[position:].top(1)[0]
    rows = table[0 if position is None else position + 1 :]
    rows = rows[~pd.DataFrame(rows.codes).duplicated().to_numpy()]
    # A row number covers the names 0, 1, 2, ... as well as a column that is titled as the id.
    titled = [i for i, title in enumerate(titles) if {"id", "node"} & set(words(title))]
    key = next((i for i in titled if matches[i] == matches[key]), key)
    if not (codes := rows.codes[:, key]).all():
        raise rows.error(codes.argmin(), "the node has no name. Give it one.")
    for last in rows[-1:].top(1):
        if last[key].lower() == "total" and not linked[codes[-1]] and any(map(is_number, last)):
            raise rows.error(-1, "this looks like a row of totals, not a node. Remove it.")
    if (repeated := pd.Index(codes).duplicated()).any():
        name = rows.texts[codes[repeated.argmax()]]
        raise rows.error(repeated.argmax(), f"node {name!r} has two different rows. Keep one.")
    # igraph keeps "name" for the node's identity.
    titles = ["" if i == key else "label" if t == "name" else t for i, t in enumerate(titles)]
    return rows, distinct_titles(titles), key


def _header_position(table: Table, key: int, linked: np.ndarray) -> int | None:
    """Find the header. It and any title stand above the first node that has an edge."""
    if (header := table.origin.options.node_header) is False:
        return None
    codes = table.codes[:, key]
    # A node may be called like the title of its column.
    is_node = linked[codes] & ~(pd.Index(codes).duplicated("last") & (np.arange(len(codes)) == 0))
    top = table.top(min(int(is_node.argmax()) if is_node.any() else 1, MAX_TITLE_LINES))
    for position, row in enumerate(top):
        if set() < set(words(row[key])) <= NODE_WORDS and not any(map(str.isdigit, row[key])):
            return position
    widest = max(range(len(top)), key=lambda i: sum(map(bool, top[i])), default=0)
    if header or not top:
        return widest if header else None
    row, below = top[widest], table[widest + 1 :].top(MAX_TITLE_LINES)
    filled = [i for i, cell in enumerate(row) if cell]
    over_numbers = any(all(is_number(other[i]) for other in below) for i in filled)
    # An isolated node would share a value, such as its group, with other nodes.
    unique = len(row) > 1 and not any(table[:, [i]].has(row[i]) > 1 for i in filled)
    return widest if (over_numbers or unique) and not any(map(is_number, row)) else None
