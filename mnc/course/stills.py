"""Saves explorers as pictures. A saved widget reopens as an error, since its kernel is gone."""

import re
from typing import Any

import nbformat

from mnc.core import last_views, meter
from mnc.core.notices import callout

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
SAVE_HOOK = f"{__name__}.before_save"
EXPLORER = re.compile(r"<Explorer: (.*)\. Run this cell.*\n  settings: (.*)")
VIEW = re.compile(r"<View: (.*)\. Run this cell")


def keep_stills(notebook: dict[str, Any]) -> None:
    """Take the widgets out of a notebook, in place. An explorer leaves its last view and a hint."""
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", []):
        if "outputs" in cell:
            cell["outputs"] = [kept for output in cell["outputs"] for kept in _still(output)]


def is_hint(output: dict[str, Any]) -> bool:
    """Tell whether an output is the line that `keep_stills` puts above an explorer's picture."""
    return "mnc_hint" in output.get("metadata", {})


def _still(output: dict[str, Any]) -> list[dict[str, Any]]:
    if output.get("metadata") == meter.METADATA:
        return []
    data = output.get("data", {})
    widget = data.pop(WIDGET_VIEW, None)
    if widget is None:
        return [output]
    data.update(last_views.recall(str(widget.get("model_id"))))
    text = "".join(data.get("text/plain", ""))
    if found := EXPLORER.match(text) or VIEW.match(text):
        wording = "{}. A still picture, at {}. Run this cell to use the controls."
        if found.re is VIEW:
            wording = "{}. A still picture. Run this cell to point, zoom and search."
        # An output of its own, since JupyterLab shows only one form of each.
        hint = wording.format(*found.groups())
        forms = {"text/plain": hint, "text/html": callout(hint)}
        return [nbformat.v4.new_output("display_data", forms, metadata={"mnc_hint": {}}), output]
    return [] if "%|" in text else [output]  # tqdm's bar, from the user's own code


def before_save(model: dict[str, Any], **_context: Any) -> None:
    """Jupyter's pre-save hook. The open page keeps its live widgets."""
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])
        last_views.forget_old()
