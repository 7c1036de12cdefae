"""What a notebook stores for a figure, and shows wherever the figure is not live."""

import base64
from typing import Any

CSS_PIXELS_PER_INCH = 96

Bundle = tuple[dict[str, Any], dict[str, Any]]


def still_output(png: bytes, caption: str, inches: float) -> Bundle:
    """The data and metadata of a picture this wide."""
    data = {"text/plain": caption, "image/png": base64.b64encode(png).decode()}
    return data, {"image/png": {"width": round(inches * CSS_PIXELS_PER_INCH), "alt": caption}}


def live_output(widget: dict[str, Any], still: Bundle) -> Bundle:
    """The widget, and for wherever there is no kernel, its first frame."""
    data, metadata = still
    return widget | data, metadata
