"""Building blocks for compiled kernels.

numba's cache misses an edit to a function that is called from another file. Every such function
therefore lives in this folder, whose digest is part of each kernel's name in the cache.
"""

import contextlib
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core import config, event

from mnc.core.files import write
from mnc.core.notices import status

_SOURCES = sorted(Path(__file__).parent.glob("[!_]*.py"))
_DIGEST = hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:8]


def kernel(function: Callable[..., Any], **options: Any) -> Callable[..., Any]:
    """Compile a hot loop on first use, and keep it on disk.

    A running kernel cannot be interrupted, so call it on pieces of under a second.
    """
    function.__qualname__ += f"_{_DIGEST}"
    compiled = numba.njit(nogil=True, error_model="numpy", **options)(function)
    # numba tries beside the source, then the user's cache, and raises if both are read-only.
    with contextlib.suppress(RuntimeError, OSError):
        compiled.enable_caching()
        _adopt(function, Path(compiled.stats.cache_path))
    return compiled


def _adopt(function: Callable[..., Any], cache: Path) -> None:
    """Copy what an administrator compiled: numba reads no cache that it cannot also write."""
    source = Path(function.__code__.co_filename)
    prepared = source.parent / "__pycache__"
    if prepared == cache or config.CACHE_DIR:  # type: ignore[attr-defined]
        return
    for index in prepared.glob(f"{source.stem}.{function.__qualname__}-*.nbi"):
        own = cache / index.name
        if not own.exists() or own.stat().st_mtime < index.stat().st_mtime:
            for path in [*prepared.glob(f"{index.stem}.*.nbc"), index]:
                # Another process may be reading, so each file appears whole, and the index last.
                write(cache / path.name, path.read_bytes(), replace=True)


class _Announcer(event.Listener):
    """Says why nothing happens while a kernel compiles. numba compiles one at a time."""

    def __init__(self) -> None:
        self._depth, self._showing = 0, contextlib.ExitStack()

    def on_start(self, compiling: event.Event) -> None:
        if self._depth or compiling.data["dispatcher"].__module__.startswith("mnc."):
            self._depth += 1
            if self._depth == 1:
                self._showing.enter_context(status("Compiling for this machine, once…"))

    def on_end(self, compiling: event.Event) -> None:
        self._depth = max(self._depth - 1, 0)
        if not self._depth:
            self._showing.close()


event.register("numba:compile", _Announcer())
