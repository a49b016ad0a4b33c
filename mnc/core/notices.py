"""How mnc talks to its user: notices about a result, and progress bars."""

import contextlib
import contextvars
import html
import sys
from collections.abc import Iterable, Iterator
from typing import Any

from mnc.core.settings import enabled

_collector: contextvars.ContextVar[list[str] | None] = contextvars.ContextVar(
    "notices", default=None
)


def notice(text: str) -> None:
    """Tell the user something about a result, in words that are the same on every machine."""
    collected = _collector.get()
    if collected is not None:
        collected.append(text)
    elif _in_notebook():
        from IPython.display import display

        display({"text/plain": text, "text/html": callout(text)}, raw=True)
    else:
        print(f"mnc: {text}", file=sys.stderr)


@contextlib.contextmanager
def status(text: str, *, when: bool = True) -> Iterator[None]:
    """Say what a step with no progress bar is doing, until it ends, unless ``MNC_QUIET=1``."""
    if not when or enabled("MNC_QUIET"):
        yield
    elif _in_notebook():
        from IPython.display import display

        line = display({"text/plain": text}, raw=True, display_id=True)
        try:
            yield
        finally:
            line.update({"text/plain": ""}, raw=True)
    else:
        from tqdm import tqdm

        with tqdm(desc=text, bar_format="{desc}", leave=False, disable=None):
            yield


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


@contextlib.contextmanager
def collect_notices() -> Iterator[list[str]]:
    """Gather notices in a list instead of showing them."""
    collected: list[str] = []
    token = _collector.set(collected)
    try:
        yield collected
    finally:
        _collector.reset(token)


def as_html(text: str) -> str:
    """Escape text for a page. Each dollar sign gets a span, so that no pair starts a formula."""
    return html.escape(text).replace("$", "<span>$</span>")


def callout(text: str, colour: str = "#E69F00") -> str:
    """Return text as HTML with a coloured bar, readable on light and dark themes."""
    style = f"border-left:4px solid {colour};padding:2px 10px;margin:2px 0;line-height:1.5"
    return f'<div style="{style}">{as_html(text)}</div>'


def progress(steps: Iterable[Any] | None, label: str, *, total: int | None = None) -> Any:
    """Return a tqdm bar that appears after two seconds, unless ``MNC_QUIET=1``."""
    from tqdm.auto import tqdm

    quiet = enabled("MNC_QUIET")
    return tqdm(steps, desc=label, total=total, delay=2, leave=False, disable=quiet)


def plural(count: int, noun: str) -> str:
    """Return a phrase such as "1 edge" or "1,200 edges"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
