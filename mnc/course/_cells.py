"""Reads the cells of a notebook that may be anything, and never its outputs."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from mnc.core.errors import InputError

MAX_MEGABYTES = 100
MAX_CELLS = 5000


class Cell(NamedTuple):
    """A cell's text, and what identifies it."""

    kind: str
    source: str
    id: str = ""

    @property
    def lines(self) -> list[str]:
        """The lines that are not blank, without their margins."""
        return [line.strip() for line in self.source.splitlines() if line.strip()]

    @property
    def checked(self) -> list[str]:
        """The parts that the cell passes to `check`, even in a comment or a broken line."""
        found = re.findall(r"""\bcheck\(\s*["']([\w.]+)["']""", self.source)
        return found if self.kind == "code" else []


def read_cells(path: Path) -> list[Cell]:
    """Read a notebook, forgiving any damage outside its cells' text."""
    try:
        size = path.stat().st_size
        if not size:
            raise InputError(f"{path.name} is empty.")
        if size > MAX_MEGABYTES * 1e6:
            raise InputError(f"{path.name} is over {MAX_MEGABYTES} MB. Clear its outputs.")
        cells = [
            Cell(cell["cell_type"], "".join(cell.get("source") or ""), str(cell.get("id", "")))
            for cell in json.loads(path.read_bytes())["cells"]
        ]
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{path.name} cannot be read: {error.strerror}.") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(f"{path.name} is damaged, or is not a Jupyter notebook.") from None
    if len(cells) > MAX_CELLS:
        raise InputError(f"{path.name} has over {MAX_CELLS:,} cells.")
    return cells
