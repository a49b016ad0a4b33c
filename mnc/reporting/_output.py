"""Writes a page whole or not at all, and only over an unedited page of its own."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

from mnc.core import files
from mnc.core.errors import InputError

# Far above any report, and it spares reading a large file only to refuse it.
MAX_REPORT_BYTES = 100_000_000
REMEDY = f"It is not a report as mnc wrote it. {files.ANOTHER_NAME}"


def _stamp(page: bytes) -> bytes:
    """Return a page's last line. Later releases must still recognise it."""
    return f"<!-- mnc report {hashlib.sha256(page).hexdigest()} -->\n".encode()


def _is_unedited_report(path: Path) -> bool:
    if path.stat().st_size > MAX_REPORT_BYTES:
        return False
    content, length = path.read_bytes(), len(_stamp(b""))
    return content[-length:] == _stamp(content[:-length])


def check_target(path: str | os.PathLike[str], inputs: Iterable[Path]) -> None:
    """Refuse now what `write` would refuse after all the work."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"The output must be a file name such as 'report.html', not {path!r}.")
    target = Path(path).expanduser()
    with files.explained(path):
        if target.exists() and any(s.exists() and target.samefile(s) for s in inputs):
            raise InputError(f"{path} is the input. Choose another name for the report.")
        if not target.parent.is_dir():
            raise InputError(f"There is no folder {Path(path).parent}. Create it first.")
        files.rehearse(target, replace=_is_unedited_report, remedy=REMEDY)
    if target.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The report is a web page, so end its name in .html, unlike {path}.")


def write(page: str, path: str | os.PathLike[str]) -> Path:
    """Put the page in place in one step."""
    check_target(path, [])
    target, content = Path(path).expanduser(), page.encode()
    with files.explained(path):
        files.write(target, content + _stamp(content), replace=_is_unedited_report, remedy=REMEDY)
    return target
