"""Lets a file appear whole or not at all."""

import contextlib
import uuid
from collections.abc import Iterator
from pathlib import Path


@contextlib.contextmanager
def draft_beside(target: Path) -> Iterator[Path]:
    """Lend a new, empty file to write and then move onto `target`. It never outlives the block."""
    draft = target.parent / f".{uuid.uuid4().hex}.part"
    draft.touch(exist_ok=False)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)
