"""Makes the student edition of a problem notebook from its one source."""

import copy
import re

import nbformat

from mnc.core.errors import InputError

SOLUTION_TAG = "solution"
# nbgrader's markers
_SOLUTION = re.compile(
    r"^([ \t]*)### BEGIN SOLUTION[ \t]*\n.*?^[ \t]*### END SOLUTION[ \t]*$",
    re.MULTILINE | re.DOTALL,
)


def student_edition(notebook: nbformat.NotebookNode) -> nbformat.NotebookNode:
    """Return a copy with no solution regions, no cells tagged ``solution`` and no outputs."""
    edition = copy.deepcopy(notebook)
    edition.cells = [c for c in edition.cells if SOLUTION_TAG not in c.metadata.get("tags", [])]
    for cell in edition.cells:
        cell.source = _SOLUTION.sub(_placeholder if cell.cell_type == "code" else "", cell.source)
        if re.search("(BEGIN|END) SOLUTION", cell.source):
            raise InputError(
                f"The cell that starts {cell.source[:40]!r} has an unmatched solution marker. "
                "Pair each ### BEGIN SOLUTION with a ### END SOLUTION."
            )
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return edition


def _placeholder(region: re.Match[str]) -> str:
    indent = region[1]
    # Inside a function the region may be the whole body, which cannot be empty.
    return f"{indent}...  # your code here" if indent else "# your code here"
