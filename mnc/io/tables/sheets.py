"""Makes tables of Excel's sheets."""

import io
import re
import warnings
from collections import Counter
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from mnc.core.arguments import one_of
from mnc.core.errors import InputError
from mnc.io.files import File
from mnc.io.origin import Origin
from mnc.io.tables.cells import as_cell, objects
from mnc.io.tables.table import MAX_TITLE_LINES, Table, tabulate
from mnc.io.titles import named_ends, words

# openpyxl pads each row up to its last cell, so a stray one in a far column is costly.
MAX_CELLS, FREE_CELLS, MAX_GAPS_PER_CELL = 20_000_000, 5_000_000, 100
EDGE_SHEETS = {"edges", "edge", "edgelist", "links", "ties", "connections", "matrix", "adjacency"}
NODE_SHEETS = {"nodes", "node", "nodelist", "vertices", "elements"}
Rows = dict[int, dict[int, str]]


def edge_sheet(origin: Origin, file: File) -> tuple[Table, Table | None]:
    """Return the sheet that has the edges, and the one that is called like a node table."""
    sheets, options = _read(origin, file), origin.options
    nodes = next((title for title in sheets if NODE_SHEETS & set(words(title))), None)

    def promise(title: str) -> tuple[bool, ...]:
        top = [list(row.values()) for row in islice(sheets[title].values(), MAX_TITLE_LINES)]
        is_called = bool(EDGE_SHEETS & set(words(title)))
        return any(map(named_ends, top)), is_called, title != nodes, max(map(len, top)) > 1

    wanted = max(sheets, key=promise) if options.sheet is None else options.sheet
    chosen = one_of("sheet", wanted, list(sheets))
    # In notes and in a table of nodes, a row's first cell stands nowhere else.
    counts = {t: Counter(c for row in sheets[t].values() for c in row.values()) for t in sheets}
    likely = [t for t in sheets if any(counts[t][row[min(row)]] > 1 for row in sheets[t].values())]
    if {*likely} - {nodes} and not (options.sheet or chosen in likely or any(promise(chosen)[:2])):
        each = {title: f"the sheet {title!r}" for title in [*likely[:3], chosen]}
        raise origin.error(1, "the edges could be on several sheets.", sheet=each)
    others = ", ".join(repr(title) for title in sheets if title not in (chosen, nodes))
    origin.say(f"Read the sheet {chosen!r}{f', not {others} (else pass sheet=)' * bool(others)}.")
    table = _table(origin, {n: row for n, row in sheets[chosen].items() if n > options.skip})
    if nodes is None or nodes == chosen:
        return table, None
    return table, _table(Origin(f"Its sheet {nodes!r}", options), sheets[nodes])


def node_sheet(origin: Origin, file: File, names: set[str]) -> Table:
    """Return the sheet that is called like a node table, or else the first that lists `names`."""
    sheets = _read(origin, file)

    def promise(title: str) -> tuple[bool, ...]:
        hits = [cell for row in sheets[title].values() for cell in row.values() if cell in names]
        return bool(NODE_SHEETS & set(words(title))), len(hits) < 1.5 * len({*hits}), bool(hits)

    return _table(origin, sheets[max(sheets, key=promise)])


def _read(origin: Origin, file: File) -> dict[str, Rows]:
    """Return the filled cells of each sheet that has any, hidden sheets last."""
    import openpyxl  # It refuses XML entities, since defusedxml is installed.

    sheets, seen, filled = dict[str, Rows](), 0, 0
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it drops
            book = openpyxl.load_workbook(io.BytesIO(file.content), read_only=True, data_only=True)
            for sheet in sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
                sheet.reset_dimensions()  # Programs declare them wrongly.
                for line, row in enumerate(sheet.iter_rows(), 1):
                    cells = {i: _shown(c) for i, c in enumerate(row) if c.value is not None}
                    _check_cells(origin, seen := seen + len(row) + 1, filled := filled + len(cells))
                    if any(map(str.strip, cells.values())):
                        sheets.setdefault(sheet.title, {})[line] = cells
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parts raise.
        raise origin.refusal("is a damaged workbook. Open it, and save it again.") from error
    if not sheets:
        raise origin.refusal("has only empty cells. Check that it was saved whole.")
    return sheets


def _shown(cell: Any) -> str:
    if isinstance(cell.value, bool):
        return str(cell.value).upper()
    # The format 000 is how a spreadsheet keeps the zeros of 007.
    padded = isinstance(cell.value, int) and re.fullmatch("00+", cell.number_format or "")
    return str(cell.value).zfill(len(padded[0])) if padded else as_cell(cell.value)


def _table(origin: Origin, rows: Rows) -> Table:
    used, origin.unit = sorted(set().union(*rows.values())), "row"
    _check_cells(origin, len(rows) * len(used), sum(map(len, rows.values())))
    columns = [pd.factorize(objects([row.get(i, "") for row in rows.values()])) for i in used]
    table = tabulate(origin, columns, np.array(list(rows)))
    return table[:, table.codes.any(axis=0)]


def _check_cells(origin: Origin, count: int, filled: int) -> None:
    if count > min(MAX_CELLS, FREE_CELLS + MAX_GAPS_PER_CELL * filled):
        remedy = "Delete stray cells far from the table, or save it as CSV."
        raise origin.refusal(f"spans over {count - 1:,} cells, which is past the limit. {remedy}")
