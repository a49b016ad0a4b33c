"""Lets go of the explorers that a cell showed, when it runs again.

Jupyter keeps every widget until it is closed, and every cell's value in ``Out``.
"""

from collections.abc import Iterator
from typing import Any

import anywidget
import ipywidgets as widgets
from IPython.core.getipython import get_ipython

# By cell: the run that last showed something, and each thing shown with its widget.
_shown: dict[str, tuple[str, list[tuple[Any, widgets.Widget]]]] = {}


def displayed(owner: Any, widget: widgets.Widget, still: dict[str, str]) -> Any:
    """Return the output that shows a widget, and close what this cell showed in an earlier run."""
    for part in _tree(widget):
        part.open()  # It was closed, if a variable has kept it since its cell last ran.
    shell: Any = get_ipython()
    request = shell.get_parent() if hasattr(shell, "kernel") else {}
    if cell := request.get("metadata", {}).get("cellId"):
        run, (last_run, earlier) = request["header"]["msg_id"], _shown.get(cell, ("", []))
        _shown[cell] = run, [*(earlier if run == last_run else []), (owner, widget)]
        _release(earlier, shell)
    return output(widget, still)


def output(widget: widgets.Widget, still: dict[str, str]) -> Any:
    """Return what ``_repr_mimebundle_`` must, for a widget and the forms that stand in for it."""
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    forms = {"application/vnd.jupyter.widget-view+json": view, **still}
    # Colab draws a canvas only if the whole output has the metadata that anywidget gives its own.
    for part in _tree(widget):
        if isinstance(part, anywidget.AnyWidget) and (own := part._repr_mimebundle_()) and own[1]:
            return forms, own[1]
    return forms


def _release(earlier: list[tuple[Any, widgets.Widget]], shell: Any) -> None:
    in_use = {part for _run, shown in _shown.values() for _, w in shown for part in _tree(w)}
    for owner, widget in earlier:
        if widget in in_use:
            continue
        for part in set(_tree(widget)) - in_use:
            part.close()
        for number in [n for n, value in shell.user_ns["Out"].items() if value is owner]:
            del shell.user_ns["Out"][number]
            for names in (shell.user_ns, shell.user_ns_hidden):
                names.pop(f"_{number}", None)


def _tree(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    """Yield a widget's parts, each before whatever holds it."""
    own = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in (*own, *getattr(widget, "children", ())):
        if isinstance(part, widgets.Widget):
            yield from _tree(part)
    yield widget
