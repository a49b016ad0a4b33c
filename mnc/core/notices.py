"""How mnc talks to its user: notices about a result, and progress bars."""

import contextlib
import contextvars
import html
import sys
from collections.abc import Iterable, Iterator, Sized
from typing import Any

from mnc.core.meter import Task, notebook_shell

_collector: contextvars.ContextVar[list[str] | None] = contextvars.ContextVar(
    "notices", default=None
)


def notice(text: str) -> None:
    """Tell the user something about a result, in words that are the same on every machine."""
    collected = _collector.get()
    if collected is not None:
        collected.append(text)
    elif notebook_shell():
        from IPython.display import display

        display({"text/plain": text, "text/html": callout(text)}, raw=True)
    else:
        print(f"mnc: {text}", file=sys.stderr)


def status(
    text: str, *, when: bool = True, at_once: bool = False
) -> contextlib.AbstractContextManager[object]:
    """Say what a step that cannot be counted is doing, from its third second until it ends.

    Nothing can be drawn during a call to igraph, so one that is known to be long needs ``at_once``.
    """
    return Task(text, at_once=at_once) if when else contextlib.nullcontext()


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


def progress(steps: Iterable[Any] | None, label: str, *, total: int | None = None) -> Task:
    """Show a bar from the work's third second until it ends, unless ``MNC_QUIET=1``.

    Loop over the result; or pass no steps, enter it with ``with``, and call its ``update``.
    """
    if total is None and isinstance(steps, Sized):
        total = len(steps)
    return Task(label, () if steps is None else steps, total)


def plural(count: int, noun: str) -> str:
    """Return a phrase such as "1 edge" or "1,200 edges"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
