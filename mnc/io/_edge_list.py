"""Finds the edges in a table that has one on each row."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from mnc.io import _snap_konect
from mnc.io._columns import column_title
from mnc.io._draft import Draft
from mnc.io._ends import end_columns
from mnc.io._headers import MAX_TITLE_LINES, WIDEST_EDGE_LIST, find_header
from mnc.io._table import Table
from mnc.io.titles import distinct_titles, is_untitled, named_ends

# Cytoscape's edge table has both ends in one cell.
INTERACTION = r"^(.+?) \([^()]+\) (.+)$"


def from_table(table: Table, header: bool | None, columns: Sequence[str | int] | None) -> Draft:
    """Return the edges of a table, with its other columns as they are."""
    if table.width < 2:
        raise table.error(0, "an edge needs two names, and each line has one. Pass separator=.")
    rows, titles = _edge_rows(table, header)
    from_cytoscape = "shared interaction" in map(str.lower, titles) and not named_ends(titles)
    if columns is None and from_cytoscape:
        ends: list[int] = []
        positions, names = pd.factorize(_interaction_ends(rows, titles).ravel())
    else:
        ends = end_columns(rows, titles, columns)
        positions, used = pd.factorize(rows.codes[:, ends].ravel())
        names = rows.texts[used]
        _refuse_swallowed_rows(rows[:, ends], names)
    others = {title: rows.values(i) for i, title in enumerate(titles) if i not in ends}
    if ends and 0 not in ends and is_untitled(titles[0]):
        del others[titles[0]]  # The row numbers of pandas and R
    draft = Draft(table.origin, names, positions.reshape(-1, 2), table.arrows, {}, others, titles)
    draft.typed = table.frame is not None
    _snap_konect.apply_comments(draft, table)
    _apply_gephi_type(draft)
    return draft


def _edge_rows(table: Table, header: bool | None) -> tuple[Table, list[str]]:
    """Return the rows that are edges, and their column titles."""
    said, unit = table.origin.said, table.origin.unit
    position = find_header(table, header) if table.frame is None else 0
    if position is None:
        # Without a header, a title is a lone cell on each line above an empty one.
        lone = int(((table.codes[:MAX_TITLE_LINES] > 0).sum(axis=1) > 1).argmax())
        if lone and table.lines[lone] > table.lines[lone - 1] + 1:
            table = table[lone:]
            said.append(f"Skipped a title above {unit} {table.lines[0]}.")
        if len(table) == 1 and table.width > WIDEST_EDGE_LIST:
            raise table.error(0, "it is the only row, and too long for an edge. Check the file.")
        first = " and ".join(map(repr, table.top(1)[0][:2]))
        said.append(f"No header: the first edge joins {first} (else pass header=True).")
        titles, rows = [""] * table.width, table
    else:
        titles, rows = table[position:].top(1)[0], table[position + 1 :]
    if position is not None and table.frame is None:
        above = ", under a title" if position else ""
        where = f"{unit.capitalize()} {table.lines[position]}"
        said.append(f"{where} is the header{above} (else pass header=False).")
        repeated = (rows.codes == table.codes[position]).all(axis=1)
        rows = rows[~repeated] if repeated.any() else rows
    filled = rows.codes > 0
    # A rare cell past the titles, or past the other rows, comes from a name split in two.
    declared = _snap_konect.column_titles(table) if position is None else None
    for column in np.flatnonzero(filled.any(axis=0))[2:][-1:]:
        if not (declared or titles)[column] and not filled[:, column].all():
            rare = filled[:, column] == (position is not None or filled[:, column].mean() <= 0.5)
            raise rows.error(
                rare.argmax(),
                "this row does not have as many cells as the others. Complete it, put names "
                "with a separator in quotes, or pass over a title with skip=. If rows are groups, "
                "use mnc.read_hypergraph.",
            )
    titles = declared or titles
    keep = [i for i, title in enumerate(titles) if i < 2 or title or filled[:, i].any()]
    distinct = distinct_titles(titles)
    return rows[:, keep], [distinct[i] for i in keep]


def _refuse_swallowed_rows(ends: Table, names: np.ndarray) -> None:
    """Two stray quotes make one name of all the lines between them."""
    if ends.origin.unit == "line" and "\n" in "".join(names):
        broken = np.array(["\n" in text for text in ends.texts])[ends.codes].any(axis=1)
        raise ends.error(
            broken.argmax(), "a name runs over several lines. Close its quote on this line."
        )


def _interaction_ends(rows: Table, titles: list[str]) -> np.ndarray:
    title = column_title(
        titles, "columns", "name" if "name" in map(str.lower, titles) else "shared name"
    )
    ends = rows.column(titles.index(title)).str.extract(INTERACTION)
    if ends[0].isna().any():
        raise rows.error(ends[0].isna().argmax(), "expected 'a (interacts with) b'. Pass columns=.")
    rows.origin.said.append(f"Both ends come from Cytoscape's column {title!r}.")
    return ends.to_numpy(object)


def _apply_gephi_type(draft: Draft) -> None:
    for title, column in draft.edge_columns.items():
        if title.lower() == "type":
            codes, distinct = pd.factorize(column, use_na_sentinel=False)
            kinds = np.array([str(kind).lower() for kind in distinct], dtype=object)
            if set(kinds) <= {"directed", "undirected", "mutual"}:
                if len(kinds):
                    draft.directed = (kinds == "directed")[codes]
                del draft.edge_columns[title]
                return
