"""Switches read from the environment, and the folders that ship with the package."""

import os
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


def enabled(variable: str) -> bool:
    """Whether an environment switch such as ``MNC_QUIET`` is on."""
    return os.environ.get(variable, "").strip().lower() not in {"", "0", "false", "no", "off"}


def sized(quick: T, *, book: T) -> T:
    """Choose a size that keeps a lesson quick, or the book's own under ``MNC_FULL=1``.

    Parameters
    ----------
    quick
        The default.
    book
        What the book used.

    Examples
    --------
    >>> RUNS = mnc.sized(100, book=1000)
    >>> RUNS in (100, 1000)
    True
    """
    return book if enabled("MNC_FULL") else quick


def bundled(folder: str) -> Path:
    """Locate ``notebooks``, ``datasets`` or ``docs``: in a wheel, or beside a checkout's mnc."""
    package = Path(__file__).resolve().parent.parent
    installed = package / "_data" / folder
    return installed if installed.is_dir() else package.parent / folder
