"""Makes tables of Excel's sheets."""

import io
import re
import warnings
from typing import Any

import numpy as np
import pandas as pd

from mnc.core.arguments import one_of
from mnc.core.errors import InputError
from mnc.io._frames import as_cell
from mnc.io._headers import MAX_TITLE_LINES
from mnc.io._table import Origin, Table, tabulate
from mnc.io.files import File
from mnc.io.titles import named_ends, words

MAX_CELLS = 20_000_000
EDGE_SHEETS = {"edges", "edge", "edgelist", "links", "ties", "connections", "matrix", "adjacency"}
NODE_SHEETS = {"nodes", "node", "nodelist", "vertices"}
Rows = dict[int, dict[int, str]]


def edge_sheet(file: File, sheet: str | None, skip: int) -> tuple[Table, Table | None]:
    """Return the sheet that has the edges, and the one that is called like a node table."""
    sheets = _read(file)
    nodes = next((title for title in sheets if _is_called(title, NODE_SHEETS)), None)

    def promise(title: str) -> tuple[bool, ...]:
        top = [
            list(row.values())
            for _, row in zip(range(MAX_TITLE_LINES), sheets[title].values(), strict=False)
        ]
        wide = max(map(len, top)) > 1
        return any(map(named_ends, top)), _is_called(title, EDGE_SHEETS), title != nodes, wide

    chosen = max(sheets, key=promise) if sheet is None else one_of("sheet", sheet, list(sheets))
    nodes = None if nodes == chosen else nodes
    table = _table(file.name, {n: row for n, row in sheets[chosen].items() if n > skip})
    others = ", ".join(repr(title) for title in sheets if title not in (chosen, nodes))
    hint = f", not {others} (else pass sheet=)" if others else ""
    table.origin.said.insert(0, f"Read the sheet {chosen!r}{hint}.")
    return table, None if nodes is None else _table(f"Its sheet {nodes!r}", sheets[nodes])


def node_sheet(file: File, names: set[str]) -> Table:
    """Return the sheet that is called like a node table, or else the first with any of `names`."""
    sheets = _read(file)

    def promise(title: str) -> tuple[bool, ...]:
        cells = (cell for row in sheets[title].values() for cell in row.values())
        return _is_called(title, NODE_SHEETS), not names.isdisjoint(cells)

    return _table(file.name, sheets[max(sheets, key=promise)])


def _is_called(title: str, names: set[str]) -> bool:
    return not names.isdisjoint(words(title))


def _read(file: File) -> dict[str, Rows]:
    """Return the filled cells of each sheet that has any, hidden sheets last."""
    import openpyxl  # It refuses XML entities, since defusedxml is installed.

    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it drops
            book = openpyxl.load_workbook(io.BytesIO(file.content), read_only=True, data_only=True)
            ordered = sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
            sheets = {sheet.title: _rows(file.name, sheet) for sheet in ordered}
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parts raise.
        raise InputError(
            f"{file.name} is a damaged workbook. Open it in a spreadsheet, and save it again."
        ) from error
    if not any(sheets.values()):
        raise InputError(f"{file.name} has only empty cells. Check that it was saved whole.")
    return {title: rows for title, rows in sheets.items() if rows}


def _rows(name: str, sheet: Any) -> Rows:
    sheet.reset_dimensions()  # Programs declare them wrongly.
    rows, seen = {}, 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        _check_cells(name, seen := seen + len(row) + 1)
        cells = {i: _shown(cell) for i, cell in enumerate(row) if cell.value is not None}
        if any(map(str.strip, cells.values())):
            rows[number] = cells
    return rows


def _shown(cell: Any) -> str:
    if isinstance(cell.value, bool):
        return str(cell.value).upper()
    # The format 000 is how a spreadsheet keeps the zeros of 007.
    padded = isinstance(cell.value, int) and re.fullmatch("00+", cell.number_format or "")
    return str(cell.value).zfill(len(padded[0])) if padded else as_cell(cell.value)


def _table(name: str, rows: Rows) -> Table:
    used = sorted(set().union(*rows.values()))
    _check_cells(name, len(rows) * len(used))
    columns = [pd.factorize(np.array([r.get(i, "") for r in rows.values()], object)) for i in used]
    table = tabulate(Origin(name, unit="row"), columns, np.array(list(rows)))
    return table[:, table.codes.any(axis=0)]


def _check_cells(name: str, count: int) -> None:
    if count > MAX_CELLS:
        raise InputError(
            f"{name} has a sheet past the limit of {MAX_CELLS:,} cells. Delete stray cells far "
            "from the table, or save it as CSV."
        )
