"""What a saved notebook leaves out, so that it reopens showing pictures and not dead widgets."""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def strip_widgets(notebook: dict[str, Any]) -> None:
    """Remove, in place, widget views and widget state, which mean nothing without their kernel.

    JupyterLab shows a dead view as "Error displaying widget". Without the view it shows the rest
    of the same output: for a live figure, its picture and caption.
    """
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def pre_save_hook(model: dict[str, Any], **_: Any) -> None:
    """Called by the Jupyter server with every file or folder that it is about to save."""
    if model.get("type") == "notebook" and isinstance(model.get("content"), dict):
        strip_widgets(model["content"])
