"""Writes a page whole or not at all, and only over an unedited page of its own."""

import contextlib
import hashlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from mnc.core.drafts import draft_beside
from mnc.core.errors import InputError

# Far above any report, and it spares reading a large file only to refuse it.
MAX_REPORT_BYTES = 100_000_000


def _stamp(page: bytes) -> bytes:
    """Return a page's last line. Later releases must still recognise it."""
    return f"<!-- mnc report {hashlib.sha256(page).hexdigest()} -->\n".encode()


def _is_unedited_report(path: Path) -> bool:
    if not path.is_file() or path.stat().st_size > MAX_REPORT_BYTES:
        return False
    content, length = path.read_bytes(), len(_stamp(b""))
    return content[-length:] == _stamp(content[:-length])


@contextlib.contextmanager
def _draft(path: str | os.PathLike[str], inputs: Iterable[Path]) -> Iterator[tuple[Path, Path]]:
    """Check the target, and lend it with a new file beside it, which never outlives the block."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"The output must be a file name such as 'report.html', not {path!r}.")
    target = Path(os.path.realpath(os.path.expanduser(path)))
    try:
        with contextlib.suppress(FileNotFoundError):
            target.stat()  # From Python 3.14, `exists` hides that a name is too long.
        if target.is_dir():
            raise InputError(
                f"{path} is a folder. Name a file, such as {Path(path, 'report.html')}."
            )
        if target.exists():
            if any(source.exists() and target.samefile(source) for source in inputs):
                raise InputError(f"{path} is the input. Choose another name for the report.")
            if not _is_unedited_report(target):
                raise InputError(
                    f"{path} exists, and is not a report as mnc wrote it, so it was left alone. "
                    "Choose another name, or move it away."
                )
            if not os.access(target, os.W_OK):
                raise InputError(f"{path} is read-only. Choose another name.")
        if Path(path).suffix.lower() not in (".html", ".htm"):
            raise InputError(f"The report is a web page, so end its name in .html, unlike {path}.")
        if not target.parent.is_dir():
            raise InputError(f"There is no folder {Path(path).parent}. Create it first.")
        with draft_beside(target) as draft:
            yield target, draft
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None


def check_target(path: str | os.PathLike[str], inputs: Iterable[Path]) -> None:
    """Refuse now what `write` would refuse after all the work."""
    with _draft(path, inputs):
        pass


def write(page: str, path: str | os.PathLike[str]) -> Path:
    """Put the page in place in one step."""
    content = page.encode()
    with _draft(path, []) as (target, draft):
        draft.write_bytes(content + _stamp(content))
        draft.replace(target)
    return Path(path).expanduser()
