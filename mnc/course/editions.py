"""Makes the student edition of a problem notebook from its one source."""

import copy
import re
from collections.abc import Collection
from typing import NamedTuple

import nbformat

from mnc.core.errors import InputError

SOLUTION_TAG = "solution"
# nbgrader's markers. A slip in their case or spacing must not hand out a solution.
SOLUTION, HIDDEN_TESTS, MARK_SCHEME = "SOLUTION", "HIDDEN TESTS", "MARK SCHEME"
_KINDS = {kind[0]: kind for kind in (SOLUTION, HIDDEN_TESTS, MARK_SCHEME)}
_MARKER = re.compile(
    r"([ \t]*)[#=]+\s*(BEGIN|END)[ _]+(SOLUTIONS?|HIDDEN[ _]+TESTS?|MARK[ _]+SCHEME)\b", re.I
)
_NEAR_MARKER = re.compile(r"(BEGIN|END)[ _]+(SOLUTION|HIDDEN|MARK)|###\s*(BEGIN|END)\b")
WRITE_HERE, CODE_HERE = "*Your answer here.*", "# your code here"
HIDDEN_HERE = "# Hidden tests will check your answer here. There is nothing to write in this cell."


class Region(NamedTuple):
    """The lines from one marker to its partner, counted from 0, as in a slice."""

    kind: str
    start: int
    stop: int
    indent: str


def student_edition(notebook: nbformat.NotebookNode) -> nbformat.NotebookNode:
    """Return a copy with no solutions, hidden tests, cells tagged ``solution`` or outputs."""
    edition = copy.deepcopy(notebook)
    edition.metadata.pop("widgets", None)  # Saved widgets hold what the solutions drew.
    edition.cells = [cell for cell in edition.cells if not is_worked_solution(cell)]
    for cell in edition.cells:
        cell.source = without(cell, _KINDS.values())
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        for name in list(cell.get("attachments", {})):
            if f"attachment:{name}" not in cell.source.replace("%20", " "):
                del cell.attachments[name]
    return edition


def as_file(notebook: nbformat.NotebookNode) -> bytes:
    """Return a notebook as Jupyter saves it."""
    return f"{nbformat.writes(notebook)}\n".encode()


def is_worked_solution(cell: nbformat.NotebookNode) -> bool:
    """Whether the whole cell is kept from students."""
    return SOLUTION_TAG in (tag.lower().removesuffix("s") for tag in cell.metadata.get("tags", []))


def regions(cell: nbformat.NotebookNode) -> list[Region]:
    """Find the marked regions, and refuse markers that do not pair up."""
    lines, found = cell.source.split("\n"), []
    opened: Region | None = None
    for number, line in enumerate(lines):
        marker = _MARKER.match(line)
        if not marker:
            if _NEAR_MARKER.search(line):
                raise _unmatched(cell, line)
            continue
        kind, begins = _KINDS[marker[3][0].upper()], marker[2].upper() == "BEGIN"
        if begins and not opened:
            opened = Region(kind, number, len(lines), marker[1])
        elif not begins and opened and opened.kind == kind:
            found.append(opened._replace(stop=number + 1))
            opened = None
        else:
            raise _unmatched(cell, line)
    if opened:
        raise _unmatched(cell, lines[opened.start])
    # To nbgrader, an answer cell with no solution markers is all solution.
    unmarked = all(region.kind == MARK_SCHEME for region in found)
    if cell.metadata.get("nbgrader", {}).get("solution") and unmarked:
        return [Region(SOLUTION, 0, len(lines), "")]
    return found


def without(cell: nbformat.NotebookNode, kinds: Collection[str]) -> str:
    """Return a cell's source without these kinds of region. A solution leaves a prompt."""
    lines = cell.source.split("\n")
    for region in reversed(regions(cell)):
        if region.kind in kinds:
            lines[region.start : region.stop] = _placeholder(cell, region)
    source = "\n".join(lines)
    emptied = cell.cell_type == "code" and cell.source.strip() and not source.strip()
    return HIDDEN_HERE if emptied else source


def _placeholder(cell: nbformat.NotebookNode, region: Region) -> list[str]:
    if region.kind != SOLUTION:
        return []
    if cell.cell_type != "code":
        return [WRITE_HERE]
    # Inside a function the region may be the whole body, which cannot be empty.
    return [f"{region.indent}...  {CODE_HERE}" if region.indent else CODE_HERE]


def _unmatched(cell: nbformat.NotebookNode, line: str) -> InputError:
    return InputError(
        f"The cell that starts {cell.source[:40]!r} has an unmatched or misspelt marker, "
        f"{line.strip()[:60]!r}. Pair each ### BEGIN SOLUTION with a ### END SOLUTION, and each "
        "### BEGIN HIDDEN TESTS with a ### END HIDDEN TESTS, on lines of their own and not nested."
    )
