"""Saves explorers as pictures. A saved widget reopens as an error, since its kernel is gone."""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
SAVE_HOOK = f"{__name__}.before_save"


def keep_stills(notebook: dict[str, Any]) -> None:
    """Take the widgets out of a notebook, in place, and leave their pictures or text."""
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", []):
        for output in list(cell.get("outputs", [])):
            data = output.get("data", {})
            was_widget = data.pop(WIDGET_VIEW, None) is not None
            if was_widget and "%|" in "".join(data.get("text/plain", "")):  # a progress bar
                cell["outputs"].remove(output)


def before_save(model: dict[str, Any], **_context: Any) -> None:
    """Jupyter's pre-save hook. The open page keeps its live widgets."""
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])
