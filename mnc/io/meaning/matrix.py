"""Finds the entries and the names of a matrix in a table, and reads it."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from mnc.io.draft import Draft, from_matrix
from mnc.io.meaning.header import WIDEST_EDGE_LIST
from mnc.io.origin import ONE_MODE_MATRIX, TWO_MODE_MATRIX
from mnc.io.tables.cells import MARKS, MISSING, as_numbers, counts_up, is_number, objects
from mnc.io.tables.table import MAX_TITLE_LINES, Table

NO_EDGE = {*MISSING, "-", "–", "—", "."}
ZERO = re.compile(r"(?i)0([.,]0*)?(e\+0+)?")
ONE = re.compile(r"(?i)1([.,]0*)?(e\+0+)?")
SAMPLE = 100


def is_entry(cell: str) -> bool:
    """Whether a cell could stand in a matrix."""
    return cell in NO_EDGE or cell.lower() in MARKS or is_number(cell)


def _is_zero(cell: str) -> bool:
    return cell in NO_EDGE or ZERO.fullmatch(MARKS.get(cell.lower(), cell)) is not None


def as_r_title(name: str) -> str:
    """Titles may differ from names in case, and R makes "New.York", "X1" or "V1"."""
    return re.sub(r"^[XV](?=[\d.])", "", re.sub(r"\W", ".", name)).casefold()


class Grid(NamedTuple):
    """The entries of a matrix, and the names down its side and across its top, if it has any."""

    body: Table
    down: list[str] | None = None
    across: list[str] | None = None
    corner: str = ""

    def zeros(self) -> np.ndarray:
        """Return where the first rows have no edge."""
        return np.array([list(map(_is_zero, row[:SAMPLE])) for row in self.body.top(SAMPLE)])

    def is_binary(self) -> bool:
        """Whether the first rows only say yes or no."""
        cells = self.body.texts[np.unique(self.body.codes[:SAMPLE])]
        return all(_is_zero(cell) or ONE.fullmatch(MARKS.get(cell.lower(), cell)) for cell in cells)


def find_grid(table: Table, header: bool | None, *, sure: bool) -> Grid | None:
    """Tell a matrix's names from its entries. Unless `sure`, give up if few cells are entries."""
    top = table.top(MAX_TITLE_LINES)
    widths = [sum(map(bool, row)) for row in top]
    # Titles above the matrix are narrower than its row of names.
    start = next(i for i, n in enumerate(widths) if n >= max(widths) - 1 or is_number(top[i][0]))
    table, (head, *below) = table[start:], top[start:]
    if not below or table.width < (2 if sure else 3):
        return None
    texts = [i for i, cells in enumerate(zip(*below, strict=True)) if not all(map(is_entry, cells))]
    if len(texts) == 1 and texts[0] and not is_entry(head[0]):  # The names may stand further right.
        moved = table[:, [*texts, *(i for i in range(table.width) if i not in texts)]]
        if below[0][texts[0]] in head or (table.width > 3 and Grid(moved[1:, 1:]).is_binary()):
            table, (head, *below) = moved, moved.top(MAX_TITLE_LINES)
    entries = [cell for row in below for cell in row[1:SAMPLE] if cell]
    if not sure and sum(map(is_entry, entries)) < 0.7 * len(entries):
        return None
    side = [row[0] for row in table[1:, :1].top(SAMPLE)]
    is_key = all(side) and len(set(side)) == len(side)
    text_side, binary = not all(map(is_entry, side)), Grid(table[1:, 1:]).is_binary()
    if all(head[:-1]) and not head[-1] and (head[:-1][:SAMPLE] == side or not is_entry(head[0])):
        head = ["", *head[:-1]]  # R and people who type with spaces leave out the corner.
    is_full = bool(table.codes[1:, -1].all())
    mirrored = is_key and sorted(head[1 : SAMPLE + 1]) == sorted(side)
    rises = all(map(str.isdecimal, head[1:])) and (np.diff(list(map(float, head[1:]))) > 0).all()
    names_square = counts_up(head) or (table.width > 3 and Grid(table[1:]).zeros().diagonal().all())
    if header is None:
        header = bool(
            not all(map(is_entry, head[1:] if text_side else head))
            or (is_key and not head[0] and all(head[1:]))
            or (mirrored and is_full and table.width > WIDEST_EDGE_LIST)
            or (is_full and len(set(head)) == table.width == len(table) - 1 and names_square)
            or (table.width > 3 and (counts_up(head[1:]) or binary) and rises and is_full)
        )
    body = table[1:] if header else table
    is_ids = is_key and all(map(str.isdecimal, side)) and len(side) > 2
    if header:
        # Ids make a square by chance, but then the first column is unlike the others.
        is_unlike = Grid(body[:, 1:]).zeros().mean() > 0.3 and len(side) > 4
        is_unlike = is_unlike and not np.array_equal(body.codes, body.codes.T)
        has_side = not head[0] or mirrored or (is_ids and (len(body) != body.width or is_unlike))
    else:
        is_square = len(body) == body.width - 1
        has_side = is_ids and is_full and is_square and counts_up([head[0], *side])
    if not (text_side or (is_key and has_side) or (is_ids and binary and table.width > 2)):
        return Grid(body, None, head if header else None)
    if not (sure or is_key or not head[0] or head[1] in side):
        return None
    return Grid(body[:, 1:], body.column(0).tolist(), head[1:] if header else None, head[0])


def read(grid: Grid) -> Draft:
    """Return the graph of a matrix, which has two modes unless its rows are its columns."""
    body, down, across, origin = grid.body, grid.down, grid.across, grid.body.origin
    two_mode = origin.options.two_mode
    for names in filter(None, [across, down]):
        if (bad := pd.Index(names).duplicated() | (objects(names) == "")).any():
            line = body.lines[bad.argmax()] if names is down else body.lines[0] - 1
            raise origin.error(line, f"{names[bad.argmax()]!r} is empty or repeated. Rename it.")
        if names[-1].lower() in ("total", "sum", "grand total"):
            raise body.error(-1, "the matrix seems to end in totals. Remove them.")
    if down and across:
        spelt = {as_r_title(name): name for name in down} | {name: name for name in down}
        if not two_mode:
            across = [spelt.get(name) or spelt.get(as_r_title(name), name) for name in across]
        filled = [set(cells) - {""} for cells in zip(*body.top(SAMPLE), strict=True)]
        # A column of text describes the rows, and so does one of ages among columns of 0 and 1.
        is_trait = [bool(cells) and not any(map(is_entry, cells)) for cells in filled]
        if len(odd := [i for i, c in enumerate(filled) if c - {"0", "1"}]) == 1 < len(filled) - 2:
            is_trait[odd[0]] |= len(filled[odd[0]]) > 2 and filled[odd[0]].isdisjoint("01")
        if kept := [i for i, name in enumerate(across) if name in spelt or not is_trait[i]]:
            origin.left_out(across, set(kept))
            body, across = body[:, kept], [across[i] for i in kept]
    shares_names = bool(down and across and set(down) & set(across))
    by_position = len(body) == body.width and (two_mode is False or not (down and across))
    if two_mode or not (shares_names or by_position):
        if across and not down and two_mode is None:
            raise body.error(0, "a matrix needs a row for each name. Complete it.", TWO_MODE_MATRIX)
        _check_ends(body)
        return from_matrix(origin.settled(two_mode=True), _entries(body), down, across)
    if down and across and shares_names:
        if sorted(down) != sorted(across):
            return _uneven(body, down, across)
        body = body[:, pd.Index(across).get_indexer(down)]
    if np.array_equal(pd.Index(body.texts).isin(["x", "X"])[body.codes], np.eye(len(body))):
        np.fill_diagonal(body.codes, 0)  # It is crossed out.
    has_entry = ~pd.Index(body.texts).isin(NO_EDGE)[body.codes]
    if np.triu(has_entry, 1).any() and np.tril(has_entry, -1).any():
        _check_ends(body)
    elif origin.options.directed is None and len(body) > 2:  # A symmetric matrix, written short
        origin.say("Only one triangle is filled in (pass directed=True for arcs).")
        origin.settled(directed=False)
    return from_matrix(origin, _entries(body), down or across)


def _check_ends(body: Table) -> None:
    ends_early = (body.codes[:, -1] == 0) & (body.codes[:, 0] > 0)
    if ends_early.sum() == 1 and (body.codes[~ends_early] > 0).all():
        raise body.error(ends_early.argmax(), "this row is shorter than the others. Complete it.")


def _uneven(body: Table, down: list[str], across: list[str]) -> Draft:
    """Read a matrix in which some names have only a row, or only a column."""
    everyone = pd.Index(list(dict.fromkeys(down + across)), dtype=object)
    # pandas.crosstab lacks the row of a node that no arc leaves, but a file may be cut off.
    may_be_cut = body.frame is None or (counts_up(across) and counts_up(down))
    if may_be_cut and body.origin.options.two_mode is None:
        name = everyone[(everyone.isin(down) != everyone.isin(across)).argmax()]
        has = "a row of the matrix but no column" if name in down else "a column but no row"
        line = body.lines[down.index(name)] if name in down else body.lines[0] - 1
        problem = f"{name!r} has {has}. Check its spelling, and that the file is whole."
        raise body.origin.error(line, problem, TWO_MODE_MATRIX, ONE_MODE_MATRIX)
    part, columns = _entries(body), everyone.get_indexer(across)
    whole = sparse.coo_array((part.data, (part.row, columns[part.col])), shape=(len(everyone),) * 2)
    return from_matrix(body.origin, whole, everyone)


def _entries(body: Table) -> sparse.coo_array:
    codes, distinct = pd.factorize(body.codes.ravel())
    first_rows = np.unique(codes, return_index=True)[1] // body.width
    cells = pd.Series(body.texts[distinct], body.lines[first_rows], dtype=object)
    values = as_numbers(cells.mask(cells.isin(NO_EDGE), "0"), body.origin).to_numpy()
    if not (finite := np.isfinite(values)).all():
        problem = f"the entry {cells.iloc[finite.argmin()]!r} is not a number. Correct it."
        raise body.error(first_rows[finite.argmin()], problem)
    return sparse.coo_array(values[codes].reshape(body.codes.shape))
