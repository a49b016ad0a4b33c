"""Hands an explorer's latest view from the kernel to Jupyter's save hook.

A cell's output holds the first frame for good, so later ones wait in Jupyter's runtime folder,
which only the user can read, under the id of the widget.
"""

import base64
import contextlib
import json
import time
from pathlib import Path

from jupyter_core.paths import jupyter_runtime_dir

KEPT_SECONDS = 7 * 24 * 3600


def _folder() -> Path:
    return Path(jupyter_runtime_dir(), "mnc-views")


def remember(widget_id: str, png: bytes, text: str) -> None:
    """Keep a view. If the disk refuses, the explorer goes on, and an earlier view is saved."""
    view = {"image/png": base64.b64encode(png).decode(), "text/plain": text}
    with contextlib.suppress(OSError):
        _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = _folder() / f"{widget_id}.draft"
        draft.write_text(json.dumps(view), encoding="ascii")
        draft.replace(draft.with_suffix(".json"))


def recall(widget_id: str) -> dict[str, str]:
    """Return the latest view by MIME type, or nothing if the explorer was never moved."""
    with contextlib.suppress(OSError, ValueError):
        if widget_id.isalnum():  # It comes from a notebook, and must not name another folder.
            return json.loads((_folder() / f"{widget_id}.json").read_bytes())
    return {}


def forget_old() -> None:
    """Delete the views that have not changed for a week."""
    with contextlib.suppress(OSError):
        for path in _folder().iterdir():
            if path.stat().st_mtime < time.time() - KEPT_SECONDS:
                path.unlink()
