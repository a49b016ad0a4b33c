"""Reads the cells of a notebook that may be anything."""

import contextlib
import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from mnc.core.errors import InputError

MAX_MEGABYTES = 100
MAX_CELLS = 5000
CHECK_CALL = r"""\bcheck\(\s*["']([\w.]+)["']"""
T = TypeVar("T")


class Cell(NamedTuple):
    """A cell's text, and what identifies it."""

    kind: str
    source: str
    id: str = ""
    grade_id: str = ""  # nbgrader's

    @property
    def lines(self) -> list[str]:
        """The lines that are not blank, without their margins."""
        return [line.strip() for line in self.source.splitlines() if line.strip()]

    @property
    def checked(self) -> list[str]:
        """The parts that the cell passes to `check`, even in a comment or a broken line."""
        return re.findall(CHECK_CALL, self.source) if self.kind == "code" else []


def as_cell(cell: Any) -> Cell:
    """Take a cell as a notebook's JSON has it."""
    kind, source, grade_id = cell["cell_type"], "".join(cell.get("source") or ""), ""
    with contextlib.suppress(LookupError, TypeError):
        grade_id = str(cell["metadata"]["nbgrader"]["grade_id"])
    return Cell(str(kind), source, str(cell.get("id", "")), grade_id)


def read_cells(path: Path) -> list[Cell]:
    """Read a notebook, forgiving any damage outside its cells' text."""
    return read_each(path, as_cell)


def read_each(path: Path, take: Callable[[Any], T]) -> list[T]:
    """Take something from the JSON of each cell, or say why the file cannot be read."""
    try:
        size = path.stat().st_size
        if not size:
            raise InputError(f"{path.name} is empty.")
        if size > MAX_MEGABYTES * 1e6:
            raise InputError(f"{path.name} is over {MAX_MEGABYTES} MB. Clear its outputs.")
        cells = list(map(take, json.loads(path.read_bytes())["cells"]))
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{path.name} cannot be read: {error.strerror}.") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError(f"{path.name} is damaged, or is not a Jupyter notebook.") from None
    if len(cells) > MAX_CELLS:
        raise InputError(f"{path.name} has over {MAX_CELLS:,} cells.")
    return cells
