"""Finds an adjacency matrix in a table of text."""

import re

import numpy as np
import pandas as pd
from scipy import sparse

from mnc.io._columns import MISSING, as_numbers, is_number
from mnc.io._draft import Draft
from mnc.io._headers import MAX_TITLE_LINES, WIDEST_EDGE_LIST
from mnc.io._sparse import from_sparse
from mnc.io._table import Table
from mnc.io.titles import named_ends

NO_EDGE = {*MISSING, "-", "–", "—", "."}
MARKS = {"x": 1.0, "true": 1.0, "false": 0.0}
EITHER = "Pass format='matrix' or format='edges'."


def from_table(
    table: Table, directed: bool | None, decimal: str | None, *, sure: bool
) -> Draft | None:
    """Read a table as a matrix. Unless that is `sure`, return None if it does not look like one."""
    top = table.top(MAX_TITLE_LINES)
    widths = [sum(map(bool, row)) for row in top]
    # Titles above the matrix are narrower than its row of names.
    start = next(i for i, width in enumerate(widths) if width >= max(widths) - 1)
    start = start if table.frame is None else 0
    table, head, below = table[start:], top[start], top[start + 1 :]
    if sure and (table.width < 2 or not below):
        raise table.error(0, "a matrix needs several rows and columns. Check the separator.")
    # A flow network has nodes called "source" and "target", and they stand down the side too.
    mirrored = len(below) > 1 and [row[0] for row in below] == head[1 : len(below) + 1]
    if not sure and (table.width < 3 or not below or (named_ends(head) and not mirrored)):
        return None
    if not head[-1] and len(table) == table.width and {row[-1] for row in below} <= set(head[:-1]):
        table = table[:, np.roll(np.arange(table.width), 1)]  # The names stand on the right.
        head, *below = table.top(MAX_TITLE_LINES)
    entries = [cell for row in below for cell in row[1:]]
    if not sure and sum(map(_is_entry, entries)) < 0.75 * len(entries):
        return None
    # R and people who type with spaces leave out the corner.
    across = head[:-1] if head[0] and not head[-1] else head[1:]
    if table.frame is not None or _has_names_down(table, across, sure):
        return _labelled(table, across, directed, decimal, sure)
    return _unlabelled(table, directed, decimal, sure)


def _unlabelled(
    table: Table, directed: bool | None, decimal: str | None, sure: bool
) -> Draft | None:
    """Read a matrix that has no names, or has them only along its top."""
    head, *below = table.top(MAX_TITLE_LINES)
    serial = head in ([str(i + start) for i in range(len(head))] for start in (0, 1))
    numbers = all(map(_is_entry, head)) and not (serial and len(table) > table.width)
    names = None if numbers else head
    body = table if names is None else table[1:]
    square = len(body) == body.width and all(_is_entry(row[0]) for row in below)
    binary = len(table) > 2 and all(cell in ("0", "1") for row in below for cell in row)
    wide = numbers and len(table) < table.width > WIDEST_EDGE_LIST
    if not sure and not square and (wide or (binary and not (names and table.width == 3))):
        raise table.error(0, f"this could be a matrix that is cut off, or has two modes. {EITHER}")
    if not sure and not (square and _is_bare_matrix(body, named=names is not None)):
        return None
    if names is not None and (not square or len(set(names) - {""}) < len(names)):
        raise table.error(0, "a matrix needs a row and a column for each name. Complete it.")
    labels = None if names is None else np.array(names, dtype=object)
    return _from_cells(body, labels, directed, decimal)


def _is_entry(cell: str) -> bool:
    return cell in NO_EDGE or cell.lower() in MARKS or is_number(cell)


def _has_names_down(table: Table, across: list[str], sure: bool) -> bool:
    corner = table.top(1)[0][0]
    if len(table) > 2 * table.width and not sure and (corner or is_number(table.top(2)[1][0])):
        return False
    down = table[1:].column(0).tolist()
    shared = len(set(map(_as_r_title, across)) & set(map(_as_r_title, down)))
    if is_number(corner):
        return table.width > WIDEST_EDGE_LIST and sorted(across) == sorted(set(down))
    counted = down[:2] in (["0", "1"], ["1", "2"])
    if len(down) > len(across) and table.width <= WIDEST_EDGE_LIST and counted:
        return False  # pandas and R number both the rows and the columns of an edge list.
    if len(set(down)) < len(down) and all(map(is_number, down)):
        return False
    texts = not any(map(_is_entry, down))
    return shared >= max(2, len(across) / 2) or (texts and (sure or not corner))


def _as_r_title(name: str) -> str:
    """Titles may differ from names in case, and R makes "New.York", "X1" or "V1"."""
    return re.sub(r"^[XV](?=[\d.])", "", re.sub(r"\W", ".", name)).casefold()


def _labelled(
    table: Table, across: list[str], directed: bool | None, decimal: str | None, sure: bool
) -> Draft:
    body, down = table[1:, 1:], table[1:].column(0).tolist()
    for names, where in [(across, [0] * len(across)), (down, range(1, len(table)))]:
        bad = pd.Index(names).duplicated() | (np.array(names, dtype=object) == "")
        if bad.any():
            name = names[bad.argmax()]
            raise table.error(
                where[bad.argmax()],
                f"the name {name!r} is empty or repeated. Give each row and column of the matrix "
                "its own, or pass format='edges'.",
            )
    if {across[-1].lower(), down[-1].lower()} & {"total", "sum", "grand total"}:
        raise table.error(-1, "the matrix seems to end in totals, which are no node. Remove them.")
    if set(across) != set(down):
        spelt = {_as_r_title(name): name for name in down}
        across = [n if n in down else spelt.get(_as_r_title(n), n) for n in across]
    remarks = [
        i
        for i in np.flatnonzero(~pd.Index(across).isin(down)).tolist()
        if not any(map(_is_entry, filter(None, body.column(i)))) and body.codes[:, i].any()
    ]
    if remarks and len(across) - len(remarks) == len(down):
        table.origin.said.append(f"Left out columns of text, such as {across[remarks[0]]!r}.")
        body = body[:, np.delete(np.arange(len(across)), remarks)]
        across = [name for i, name in enumerate(across) if i not in remarks]
    labels = np.array(down, dtype=object)
    if sorted(across) == sorted(down):
        return _from_cells(body[:, pd.Index(across).get_indexer(down)], labels, directed, decimal)
    if table.frame is not None and not set(across).isdisjoint(down):
        # pandas.crosstab lacks the row of a node that no arc leaves.
        everyone = pd.Index(list(dict.fromkeys(down + across)), dtype=object)
        part = _entries(body, decimal)
        places = part.row, everyone.get_indexer(across)[part.col]
        whole = sparse.coo_array((part.data, places), shape=(len(everyone),) * 2)
        return from_sparse(table.origin, whole, directed, everyone.to_numpy())
    if not set(across).isdisjoint(down):
        lone = next(name for name in down + across if (name in down) != (name in across))
        has, lacks = ("row", "column") if lone in down else ("column", "row")
        raise table.error(
            down.index(lone) + 1 if lone in down else 0,
            f"{lone!r} has a {has} of the matrix but no {lacks}. Check its spelling, and that the "
            "file was saved whole.",
        )
    if not sure:
        raise table.error(
            0, f"this could be a matrix whose rows and columns are different nodes. {EITHER}"
        )
    entries = _entries(body, decimal)
    return from_sparse(table.origin, entries, directed, labels, np.array(across, dtype=object))


def _is_bare_matrix(body: Table, *, named: bool) -> bool:
    if body.width > WIDEST_EDGE_LIST:
        return True
    cells = body.texts[body.codes]
    hollow = all(re.fullmatch(r"(0([.,]0*)?(e\+0+)?)?", cell) for cell in cells.diagonal())
    plain = hollow or set(cells.flat) <= {"0", "1"}
    if named or body.width > 3:
        return plain or bool((cells == cells.T).all())
    if plain:
        raise body.error(0, f"this could be an adjacency matrix or three weighted edges. {EITHER}")
    return False


def _entries(body: Table, decimal: str | None) -> sparse.coo_array:
    codes, distinct = pd.factorize(body.codes.ravel())
    first_rows = np.unique(codes, return_index=True)[1] // body.width
    cells = pd.Series(body.texts[distinct], body.lines[first_rows], dtype=object)
    known = cells.map(lambda cell: 0.0 if cell in NO_EDGE else MARKS.get(cell.lower(), np.nan))
    values = known.to_numpy(float, copy=True)
    values[known.isna()] = as_numbers(cells[known.isna().to_numpy()], body.origin, decimal)
    if not (finite := np.isfinite(values)).all():
        cell = cells.iloc[finite.argmin()]
        raise body.error(
            first_rows[finite.argmin()], f"the entry {cell!r} is not a number. Correct it."
        )
    return sparse.coo_array(values[codes].reshape(body.codes.shape))


def _from_cells(
    body: Table, names: np.ndarray | None, directed: bool | None, decimal: str | None
) -> Draft:
    blank = np.array([text in NO_EDGE for text in body.texts])[body.codes]
    # A triangle left blank is the short way to write a symmetric matrix.
    half = len(body) == body.width and not (np.triu(~blank, 1).any() and np.tril(~blank, -1).any())
    ends_early = (body.codes[:, -1] == 0) & (body.codes[:, 0] > 0)
    if not half and ends_early.sum() == 1 and (body.codes[~ends_early] > 0).all():
        row = int(ends_early.argmax())
        raise body.error(row, "this row of the matrix is shorter than the others. Complete it.")
    if half and directed is None and len(body) > 2:
        body.origin.said.append("Only one triangle is filled in (pass directed=True for arcs).")
        directed = False
    draft = from_sparse(body.origin, _entries(body, decimal), directed, names)
    draft.directed = draft.directed if directed is None else directed
    return draft
