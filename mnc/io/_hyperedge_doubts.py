"""Refuses rows that only look like hyperedges, where they would give false nodes."""

import re

from mnc.core.errors import InputError
from mnc.io._columns import is_number
from mnc.io._table import Origin, Row
from mnc.io.titles import words


def refuse_doubtful(origin: Origin, rows: list[Row]) -> None:
    """Stop unless every cell can be taken for a node."""
    _refuse_matrix(origin, rows)
    _refuse_counts(origin, rows)
    _refuse_labels(origin, rows)
    _refuse_possible_title(origin, rows)
    _refuse_possible_table(origin, rows)


def _refuse_matrix(origin: Origin, rows: list[Row]) -> None:
    """Stop at an incidence matrix, which would have the nodes 0 and 1."""
    wide = len(rows) > 2 and all(len(row.cells) > 2 for row in rows)
    if wide and all({"0", "1", ""}.issuperset(row.cells[1:]) for row in rows[1:]):
        raise InputError(
            f"{origin.name} looks like an incidence matrix. Make a row of each 1, as pandas' melt "
            "does, and pass that table with columns=. If it is none, pass header=False."
        )


def _refuse_counts(origin: Origin, rows: list[Row]) -> None:
    """Stop at hMETIS's first line, which has the numbers of hyperedges and of nodes."""
    first = list(filter(None, rows[0].cells)) if len(rows) > 2 else []
    if len(first) != 2 or first[0] != str(len(rows) - 1):
        return
    nodes = {cell for row in rows[1:] for cell in row.cells if cell}
    if all(map(str.isdecimal, nodes)) and first[1] == max(nodes, key=int):
        raise origin.error(
            rows[0].line,
            f"this could be a hyperedge, or the numbers of hyperedges and nodes. Pass "
            f"skip={rows[0].line} if it counts them, or header=False if every line is a hyperedge.",
        )


def _refuse_labels(origin: Origin, rows: list[Row]) -> None:
    """Stop where each line starts with a label such as ``e1`` or ``Monday:``, and no node."""

    def kind(cell: str) -> str | None:
        found = re.fullmatch(r".+(:)|(\D+)\d+", cell)
        return found and (found[1] or found[2])

    label = kind(rows[0].cells[0]) if len(rows) > 1 else None
    if (
        label
        and all(
            kind(first) == label and any(rest) and label not in map(kind, rest)
            for _, (first, *rest) in rows
        )
        and len({row.cells[0] for row in rows}) == len(rows)
        and (label == ":" or len(rows) > 2)
    ):
        raise origin.error(
            rows[0].line,
            f"{rows[0].cells[0]!r} could name the hyperedge, and be no node. If so, put the titles "
            "'edge' and 'node' above the first two columns. If not, pass header=False.",
        )


def _refuse_possible_title(origin: Origin, rows: list[Row]) -> None:
    """Stop at a first line that is unlike the rest and whose names never recur."""
    if len(rows) < 2:
        return
    first = list(filter(None, rows[0].cells))
    rest = {cell for row in rows[1:] for cell in row.cells if cell}
    if not rest.isdisjoint(first):
        return
    over_numbers = not all(map(is_number, first)) and all(map(is_number, rest))
    numbered = [re.fullmatch(rf"(\D+){i + 1}", cell) for i, cell in enumerate(first)]
    counts_columns = (
        len(first) > 1 and all(numbered) and not any(words(first[0]) == words(c) for c in rest)
    )
    phrase = len(first) == 1 and " " in first[0]
    set_apart = rows[1].line > rows[0].line + 1 and rows[-1].line - rows[1].line == len(rows) - 2
    if over_numbers or counts_columns or phrase or (set_apart and len(rows) > 2):
        raise origin.error(
            rows[0].line,
            f"{', '.join(first)[:60]!r} could be a title or a hyperedge. Pass "
            f"skip={rows[0].line} if it is a title, or header=False if every line is a hyperedge.",
        )


def _refuse_possible_table(origin: Origin, rows: list[Row]) -> None:
    """Stop where a column seems to hold groups or weights, which would be read as nodes."""
    lines = [list(filter(None, row.cells)) for row in rows]
    if len(lines) < 2 or min(map(len, lines)) < 2:
        return
    otherwise = "or pass header=False if every line is a hyperedge."
    first, *rest = lines
    if all(len(cells) == len(first) for cells in rest):
        columns = [set(column) for column in zip(*rest, strict=True)]
        names = set().union(*columns)
        apart = len(names) == sum(map(len, columns))
        if apart and names.isdisjoint(first) and min(map(len, columns)) < len(rest):
            raise origin.error(
                rows[0].line,
                f"{', '.join(first)[:60]!r} could be the titles of a table of "
                f"memberships. If so, pass columns= with the titles of the groups and the members, "
                f"{otherwise}",
            )
    for side, end, others in [("first", 0, slice(1, None)), ("last", -1, slice(-1))]:
        if all(is_number(cells[end]) and not any(map(is_number, cells[others])) for cells in lines):
            raise InputError(
                f"{origin.name}: the {side} cell of each line is its only number, and may be no "
                f"node. Give that column the title 'weight' or 'edge' and the next 'node', with "
                f"the numbers first, {otherwise}"
            )
